//! Solutions that talk to an interactor.

use crate::support::{Folder, has};

pub const PUPPET: &str = include_str!("../fixtures/checkers/puppet.rs");

/// Each script is one case.
fn staged(protocol: &str, scripts: &[&str]) -> Folder {
    let settings = format!("interactor: {{ program: talk.rs, protocol: {protocol} }}");
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", &settings),
        ("cases/p/talk.rs", PUPPET),
        ("solutions/p/a.rs", PUPPET),
    ]);
    for (number, script) in scripts.iter().enumerate() {
        folder.write(&format!("cases/p/{number}.in"), script);
    }
    folder
}

fn check_table(protocol: &str, table: &[(&str, &str)], times: usize, flags: &str) {
    let rows = table
        .iter()
        .flat_map(|row| std::iter::repeat_n(*row, times));
    let (scripts, verdicts): (Vec<&str>, Vec<&str>) = rows.unzip();
    staged(protocol, &scripts)
        .json(&format!("judge p {flags}"))
        .gives("a.rs", &verdicts.join(" "));
}

/// More jobs than cores make the scheduler try many orders.
#[test]
fn no_verdict_depends_on_who_runs_first() {
    let table = [
        ("want:1 exit:42 | say:1", "AC"),
        ("exit:42 | say:1 say:2", "AC"),
        ("say:1 say:2 flood:300 exit:42 | exit:0", "AC"),
        ("exit:42 | flood:300", "AC"),
        ("want:1 exit:42 | say:2", "WA"),
        ("want:1 exit:42 | exit:0", "WA"),
        ("want:1 exit:42 | say:2 exit:1", "WA"),
        ("want:1 exit:42 | say:2 want:3", "WA"),
        ("want:1 exit:42 | say:2 spin", "WA"),
        ("want:1 exit:42 | exit:1", "RE"),
        ("want:1 want:2 exit:42 | say:1 close exit:1", "RE"),
        ("want:1 exit:42 | say:1 exit:1", "RE"),
        ("want:1 exit:42 | say:1 want:3", "RE"),
        ("exit:0 | say:1", "IE"),
        ("drain exit:1 | exit:1", "IE"),
    ];
    check_table("icpc", &table, 30, "-j 8 --time-limit 60");
}

#[test]
fn limits_and_sleep_are_charged_to_the_one_at_fault() {
    let table = [
        ("want:1 exit:42 | spin", "TLE"),
        ("want:1 exit:42 | say:1 spin", "TLE"),
        ("want:1 exit:42 | sleep:60000", "TLE"),
        ("want:1 exit:42 | close sleep:60000", "TLE"),
        ("want:1 exit:42 | close sleep:700 exit:1", "RE"),
        ("sleep:2500 say:1 want:2 exit:42 | want:1 say:2", "AC"),
        ("want:1 exit:42 | sleep:700 say:1", "AC"),
        ("want:1 say:2 exit:42 | ponder", "AC"),
        ("drain exit:42 | flood:100000", "OLE"),
        ("say:1 close want:2 exit:42 | drain say:2", "AC"),
        ("drain say:1 exit:42 | say:2 close want:1", "AC"),
    ];
    check_table("icpc", &table, 1, "-j 4 --time-limit 500ms");
}

/// The limit is far longer than the test could wait.
#[test]
fn a_deadlock_is_ended_and_shown() {
    staged(
        "icpc",
        &["want:1 say:2 want:3 exit:42 | say:1 want:2 mumble:3 want:4"],
    )
    .json("judge p --time-limit 1h")
    .gives("a.rs", "TLE")
    .explains("a.rs", "flush")
    .exits(1);
    let folder = staged(
        "icpc",
        &["want:1 say:2 note:too_low want:3 exit:42 | say:1 want:2 say:4"],
    );
    let ran = folder.run("judge p --html r.html --junit r.xml").exits(1);
    let lines: Vec<&str> = ran.text.lines().map(str::trim).collect();
    assert!(
        lines.windows(3).any(|three| three == ["> 1", "< 2", "> 4"]),
        "{}",
        ran.text
    );
    ran.says("the interactor says: too low");
    assert!(
        folder.read("r.xml").contains("&lt; 2") && folder.read("r.html").contains("transcript")
    );
}

#[test]
fn a_missing_flush_is_found_in_each_language() {
    if !has(&["gcc", "python3", "javac", "node"]) {
        return;
    }
    let folder = staged("icpc", &["want:1 say:2 exit:42 | start"]);
    let java = "public class A { public static void main(String[] x) throws Exception {
        var in = new java.util.Scanner(System.in); var out = new java.io.PrintWriter(System.out);
        in.next(); out.println(1); in.next(); } }";
    let programs = [
        (
            "a.c",
            "#include <stdio.h>\nint main() { char s[9]; scanf(\"%s\", s); puts(\"1\"); scanf(\"%s\", s); }",
        ),
        (
            "a.py",
            "import sys\nsys.stdin.readline()\nprint(1)\nsys.stdin.readline()",
        ),
        ("A.java", java),
        ("a.js", "process.stdin.on('data', () => {});"),
    ];
    for (name, text) in programs {
        folder.write(name, text);
        folder
            .json(&format!("judge p -s {name} --time-limit 1h"))
            .gives(name, "TLE")
            .explains(name, "flush");
    }
}

#[test]
fn testlibs_interactor_is_followed_by_the_checker() {
    let table = [
        ("want:1 | say:1", "AC"),
        ("want:1 | say:2", "WA"),
        ("want:1 | exit:1", "RE"),
        ("exit:3 | say:1", "IE"),
        ("exit:42 | say:1", "IE"),
    ];
    check_table("testlib", &table, 5, "");

    let folder = staged("testlib", &["tout:7 | say:1", "tout:8 | say:1"]);
    let ran = folder
        .json("judge p")
        .exits(2)
        .gives("a.rs", "unchecked unchecked");
    assert_eq!(ran.warning_kinds(), ["interactor"]);
    folder.write("cases/p/0.ans", "7");
    folder.write("cases/p/1.ans", "7");
    folder.json("judge p").gives("a.rs", "AC WA");
    let blank = staged(
        "testlib",
        &["tout: | say:1", "drain | exit:0", "want:1 | say:1"],
    );
    (0..3).for_each(|case| blank.write(&format!("cases/p/{case}.ans"), "7"));
    blank.json("judge p").gives("a.rs", "WA WA AC");
    let wants_more = "fn main() { let read = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        std::process::exit(i32::from(read(2) <= read(3))) }";
    folder.write("more.rs", wants_more);
    folder
        .json("judge p --checker more.rs")
        .gives("a.rs", "WA AC");
}

#[test]
fn the_flag_works_on_plain_tests_and_the_input_stays_hidden() {
    let folder = Folder::with(&[
        ("talk.rs", PUPPET),
        ("a.rs", PUPPET),
        ("test/problem.yaml", "interactive: true"),
    ]);
    let input = folder.path("test/1.in");
    folder.write(
        "test/1.in",
        format!("want:refused exit:42 | peek:{}", input.display()),
    );
    folder
        .run("judge test -s a.rs")
        .exits(2)
        .says("problem.yaml:1:14: it is interactive");
    let flags = "-s a.rs --interactor talk.rs --protocol icpc";
    let ran = folder
        .json(&format!("judge test {flags}"))
        .gives("a.rs", "AC")
        .exits(0);
    assert_eq!(ran.json["results"][0]["basis"], "checker");
    let ran = folder
        .run(&format!("judge test {flags} --no-sandbox"))
        .exits(1);
    assert!(
        ran.repeat()
            .contains("--interactor talk.rs --protocol icpc")
    );
    for (more, why) in [
        ("--tolerance 1", "decides alone"),
        ("--files a", "named files"),
    ] {
        folder
            .run(&format!("judge test {flags} {more}"))
            .exits(2)
            .says(why);
    }
    folder
        .run(&format!("exec test {flags} --case 1"))
        .exits(2)
        .says("you play the interactor");
}

#[test]
fn an_interactor_may_ask_for_further_passes() {
    let again = |next: &str| format!("write:nextpass.in={next} exit:42 | say:1");
    let scripts = [
        again("want:2_exit:42!say:2"),
        again("want:2_exit:42!say:3"),
        again("write:nextpass.in=x_exit:42!say:2"),
        "write:nextpass.in=x exit:43 | say:1".into(),
    ];
    staged("icpc, passes: 2", &scripts.each_ref().map(String::as_str))
        .json("judge p")
        .gives("a.rs", "AC WA IE IE")
        .explains("a.rs", "in pass 2, the interactor refuses")
        .explains("a.rs", "at most 2 may be run");
}

#[test]
fn stress_shrinks_the_hidden_input_and_saves_it() {
    let folder = Folder::bundled();
    let right = folder.read("solutions/hidden-ladder/bidirectional.rs");
    folder.write("a.rs", right.replace("length += 1", "length += 2"));
    let ran = folder
        .json("stress hidden-ladder -s a.rs --seed 1 --inputs 200")
        .exits(1);
    let failure = ran.rows("failures", "a.rs")[0];
    assert_eq!([&failure["verdict"], &failure["basis"]], ["WA", "checker"]);
    assert_eq!(
        failure["input"]["words"].as_array().unwrap().len(),
        1,
        "{failure}"
    );
    assert!(
        failure["detail"]["transcript"]
            .as_str()
            .unwrap()
            .ends_with("> ! 4\n")
    );
    folder
        .json("judge hidden-ladder -s a.rs --case regressions")
        .gives("a.rs", "WA");
    folder
        .run("compare hidden-ladder -s bidirectional.rs --case example")
        .exits(0);
}

#[test]
fn stress_does_not_trust_an_interactor_that_needs_an_answer_file() {
    let folder = staged("icpc", &["answer:7 exit:42 | say:1"]);
    folder.write("cases/p/0.ans", "7\n");
    folder.write(
        "cases/p/generators/g.rs",
        r#"fn main() { println!("answer:7 exit:42 | say:1") }"#,
    );
    folder.run("judge p").exits(0);
    folder
        .run("stress p --inputs 5")
        .exits(2)
        .says("answer file")
        .never_says("WA");
}

#[test]
fn stress_compares_what_the_interactor_writes_where_the_cases_do() {
    let relay = r#"fn main() {
        let heard = std::io::read_to_string(std::io::stdin()).unwrap();
        std::fs::write(std::env::args().nth(2).unwrap(), heard).unwrap();
    }"#;
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "format: n\nconstraints: 1 <= n <= 9\ninteractor: relay.rs\nreference: a.rs",
        ),
        ("cases/p/relay.rs", relay),
        ("cases/p/1.in", "1"),
        ("cases/p/1.ans", "1"),
        ("solutions/p/a.rs", "fn main() { println!(\"1\") }"),
        ("solutions/p/b.rs", "fn main() { println!(\"2\") }"),
    ]);
    assert_eq!(
        folder.json("stress p --inputs 20 --no-save").blamed(),
        ["b.rs"]
    );
}
