//! The flags that say how answers are checked, and their twins in `problem.yaml`.

use crate::support::Folder;

const ECHO: &str =
    r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()) }"#;
const PRINTS_NO: &str = r#"fn main() { println!("no") }"#;

/// The solution prints its input, so each case is an output and its answer.
fn outputs() -> Folder {
    let folder = Folder::with(&[("a.rs", ECHO)]);
    for (number, (output, answer)) in (1..).zip([
        ("yes", "YES\n"),
        ("0.5000001", "0.5\n"),
        ("1000000001", "1000000000\n"),
        ("1\n2", "1 2\n"),
        ("1 ", "1\n"),
    ]) {
        folder.write(&format!("test/{number}.in"), output);
        folder.write(&format!("test/{number}.ans"), answer);
    }
    folder
}

#[test]
fn each_flag_gives_the_verdicts_of_its_twin_and_is_repeated() {
    for (flags, twin, verdicts) in [
        ("--check tokens", "tokens", "WA WA WA AC AC"),
        ("--check lines", "lines", "WA WA WA WA AC"),
        ("--check exact", "{ spacing: exact }", "WA WA WA WA WA"),
        ("--ignore-case", "{ ignore_case: true }", "AC WA WA AC AC"),
        ("--tolerance 1e-6", "{ tolerance: 1e-6 }", "WA AC AC AC AC"),
        (
            "--ignore-case --tolerance 1e-6 --exact-integers",
            "{ ignore_case: true, tolerance: 1e-6, exact_integers: true }",
            "AC AC WA AC AC",
        ),
        (
            "--check lines --ignore-case --tolerance 1e-6",
            "{ spacing: lines, ignore_case: true, tolerance: 1e-6 }",
            "AC AC AC WA AC",
        ),
    ] {
        let folder = outputs();
        let ran = folder
            .json(&format!("judge a.rs {flags}"))
            .gives("a.rs", verdicts);
        for flag in flags.split(' ') {
            assert!(ran.repeat().contains(flag), "{}", ran.repeat());
        }
        folder.json(ran.repeat()).exits(1).gives("a.rs", "WA");
        folder.write("problem.yaml", format!("check: {twin}"));
        folder.json("judge a.rs").gives("a.rs", verdicts);
    }
}

#[test]
fn check_replaces_the_problems_own_and_the_other_flags_add_to_it() {
    let folder = outputs();
    folder.write("problem.yaml", "check: { tolerance: 1e-6 }");
    folder
        .json("judge a.rs --ignore-case")
        .gives("a.rs", "AC AC AC AC AC");
    folder
        .json("judge a.rs --check tokens")
        .gives("a.rs", "WA WA WA AC AC");
}

#[test]
fn flags_reach_generated_inputs_and_a_packages_groups() {
    let folder = Folder::with(&[
        ("a.rs", PRINTS_NO),
        ("brute.rs", &PRINTS_NO.replace("no", "NO")),
        (
            "gen.rs",
            r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()) }"#,
        ),
        (
            "k/data/secret/testdata.yaml",
            "output_validator_flags: case_sensitive",
        ),
        ("k/problem.yaml", "name: k"),
        ("k/data/secret/1.in", "1"),
        ("k/data/secret/1.ans", "NO"),
    ]);
    for line in [
        "stress a.rs --reference brute.rs --generator gen.rs --inputs 20 --no-save",
        "stress -s a.rs --reference brute.rs --generator gen.rs --inputs 20 --no-save",
        "judge k -s a.rs --time-limit 20",
    ] {
        folder.run(line).exits(1);
        folder.run(&format!("{line} --ignore-case")).exits(0);
    }
}

#[test]
fn a_checker_is_called_by_testlibs_protocol_unless_another_is_named() {
    let accepts_short = |read: &str, [right, wrong]: [u8; 2]| {
        format!(
            "fn main() {{ std::process::exit(if {read}.unwrap().len() < 6 {{ {right} }} else {{ {wrong} }}) }}"
        )
    };
    let folder = outputs();
    let from_file = "std::fs::read(std::env::args().nth(2).unwrap())";
    folder.write("test/testlib.rs", accepts_short(from_file, [0, 1]));
    folder.write(
        "icpc.rs",
        accepts_short("std::io::read_to_string(std::io::stdin())", [42, 43]),
    );
    folder.write("test/2.ans", "1");
    let ran = folder
        .json("judge a.rs --checker test/testlib.rs")
        .gives("a.rs", "AC WA WA AC AC");
    assert_eq!(ran.json["results"][0]["basis"], "checker");
    assert!(ran.warning_kinds().is_empty());
    let ran = folder
        .json("judge a.rs --checker icpc.rs --protocol icpc")
        .gives("a.rs", "AC WA WA AC AC");
    folder.json(ran.repeat()).exits(1).gives("a.rs", "WA");
}

#[test]
fn a_function_takes_a_tolerance_or_a_check_function() {
    let folder = Folder::with(&[
        (
            "problem.yaml",
            "{ function: f, input: { n: int }, output: { type: list, of: { type: float, tolerance: 1e-9 } } }",
        ),
        ("cases.yaml", "{ input: { n: 1 }, expected: [1.0] }"),
        ("a.rs", "fn f(_: i32) -> Vec<f64> { vec![1.001] }"),
        (
            "check.rs",
            "fn check(_: i32, a: Vec<f64>, b: Vec<f64>) -> bool { a.len() == b.len() }",
        ),
    ]);
    for (flags, verdict) in [
        ("", "WA"),
        ("--tolerance 0.01", "AC"),
        ("--checker check.rs", "AC"),
    ] {
        folder
            .json(&format!("judge a.rs {flags}"))
            .gives("a.rs", verdict);
    }
    for (flags, message) in [
        ("--ignore-case", "--ignore-case is for text"),
        ("--check lines", "--check is for text"),
        ("--files paint", "--files is for stdin/stdout problems"),
        (
            "--checker check.rs --protocol icpc",
            "--protocol is not for a function problem",
        ),
    ] {
        folder
            .run(&format!("judge a.rs {flags}"))
            .exits(2)
            .says(message);
    }
    folder.write(
        "problem.yaml",
        "{ function: f, input: { n: int }, output: 'int[]' }",
    );
    folder.write("cases.yaml", "{ input: { n: 1 }, expected: [1] }");
    folder
        .run("judge a.rs --tolerance 0.1")
        .exits(2)
        .says("--tolerance is for floats");
}

#[test]
fn what_contradicts_or_cannot_apply_is_refused_by_name() {
    let folder = outputs();
    for (line, message) in [
        (
            "judge a.rs --checker a.rs --tolerance 1",
            "--tolerance cannot go with a checker",
        ),
        (
            "judge a.rs --checker a.rs --check lines",
            "--check cannot go with a checker",
        ),
        (
            "judge a.rs --checker none.rs",
            "--checker none.rs: No such file",
        ),
        (
            "judge a.rs --protocol icpc",
            "--protocol says how a checker is called",
        ),
        ("judge a.rs --tolerance -1", "write a number from 0"),
        ("judge a.rs --tolerance nan", "write a number from 0"),
        ("judge a.rs --files ../paint", "is not a plain file name"),
        ("judge a.rs --files paint.in", "leave the extension out"),
        ("judge a.rs --files x,x", "different names"),
        (
            "new p --ignore-case",
            "--ignore-case is only for the commands that judge",
        ),
    ] {
        folder.run(line).exits(2).says(message);
    }
    for (settings, message) in [
        (
            "check: { program: a.rs, ignore_case: true }",
            "1:38: `ignore_case` cannot go with a checker",
        ),
        (
            "check: { ignore_case: maybe }",
            "1:23: expected true or false",
        ),
        (
            "files: { input: .., output: b }",
            "1:17: \"..\" is not a plain file name",
        ),
        ("files: a/b", "1:8: \"a/b\" is not a plain file name"),
        (
            "{ files: paint, function: f }",
            "1:10: `files` is for stdin/stdout problems",
        ),
    ] {
        folder.write("problem.yaml", settings);
        folder
            .run("judge a.rs")
            .exits(2)
            .says(&format!("problem.yaml:{message}"));
    }
    folder.write(
        "problem.yaml",
        "check: { program: a.rs, protocol: testlib }",
    );
    folder
        .run("judge a.rs --ignore-case")
        .exits(2)
        .says("--ignore-case has no effect");
}
