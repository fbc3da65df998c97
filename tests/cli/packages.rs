//! ICPC problem packages in the legacy format.

use std::os::unix::fs::symlink;

use crate::checkers::CAT;
use crate::support::{Folder, has};

/// Its one submission prints its input. Each case is its name, what is printed, and the answer.
pub fn package(metadata: &str, cases: &[(&str, &str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("p/problem.yaml", metadata),
        ("p/submissions/accepted/cat.rs", CAT),
    ]);
    for (name, printed, answer) in cases {
        folder.write(&format!("p/data/{name}.in"), printed);
        folder.write(&format!("p/data/{name}.ans"), answer);
    }
    folder
}

pub const ONE_CASE: &[(&str, &str, &str)] = &[("secret/1", "1", "1")];

#[test]
fn folders_give_the_expected_verdicts_and_nothing_is_written() {
    let cases = [
        ("sample/1", "1", "1"),
        ("secret/group/1", "2", "2"),
        ("invalid_inputs/1", "x", "y"),
    ];
    let folder = package("name: Cat\nlimits:\n  # memory: 1\n", &cases);
    let module = "fn main() { cat::run() }\nmod cat;";
    for (path, text) in [
        (".timelimit", "0.5\n"),
        ("data/secret/group/1.desc", "a description"),
        ("submissions/accepted/cat", "\x7fELF"),
        ("submissions/accepted/cat.hs", "main = interact id"),
        ("submissions/accepted/several/main.rs", module),
        (
            "submissions/accepted/several/cat.rs",
            &CAT.replace("fn main", "pub fn run"),
        ),
        ("submissions/wrong_answer/silent.rs", "fn main() {}"),
        ("submissions/time_limit/spins.rs", "fn main() { loop {} }"),
        (
            "submissions/runtime_error/panics.rs",
            "fn main() { panic!() }",
        ),
        ("submissions/slow_accepted/README", ""),
    ] {
        folder.write(&format!("p/{path}"), text);
    }
    for (target, link) in [
        ("../accepted/cat.rs", "submissions/slow_accepted/cat.rs"),
        ("gone.rs", "submissions/accepted/broken_link.rs"),
        ("../sample/1.in", "data/secret/linked.in"),
        ("../sample/1.ans", "data/secret/linked.ans"),
    ] {
        symlink(target, folder.path(&format!("p/{link}"))).unwrap();
    }
    let before = folder.files("p");
    let ran = folder
        .json("judge p")
        .gives("accepted/cat.rs", "AC AC AC")
        .gives("accepted/cat.hs", "skipped skipped skipped")
        .gives("accepted/several", "AC AC AC")
        .gives("slow_accepted/cat.rs", "AC AC AC")
        .gives("wrong_answer/silent.rs", "WA WA WA")
        .gives("time_limit/spins.rs", "TLE TLE TLE")
        .gives("runtime_error/panics.rs", "RE RE RE")
        .exits(0);
    assert_eq!(ran.json["problems"][0]["time_limit_ms"], 500.0);
    let passed_over = [
        "p/data/invalid_inputs/1.ans",
        "p/data/invalid_inputs/1.in",
        "p/submissions/accepted/broken_link.rs",
        "p/submissions/accepted/cat",
    ];
    assert_eq!(ran.warning_kinds(), ["passed-over"]);
    assert_eq!(
        ran.json["warnings"][0]["files"],
        serde_json::json!(passed_over)
    );
    folder.run("-C p judge . -s accepted/cat.rs").exits(0);
    assert_eq!(folder.files("p"), before);

    folder.write("p/submissions/wrong_answer/right.rs", CAT);
    folder.run("judge p -s wrong_answer/right.rs").exits(1);
}

#[test]
fn limits_are_read_and_a_missing_time_limit_is_derived() {
    let folder = package("limits: { memory: 512, output: 1 }", ONE_CASE);
    let flood = r#"fn main() { print!("{}", " ".repeat(2 << 20)); }"#;
    folder.write("p/submissions/other/flood.rs", flood);
    let ran = folder
        .json("judge p")
        .gives("other/flood.rs", "OLE")
        .exits(0);
    let problem = &ran.json["problems"][0];
    assert_eq!(problem["memory_limit_kib"], 512 * 1024);
    // A multiple of almost nothing, rounded up to a whole second.
    assert_eq!(problem["time_limit_ms"], 1000.0);

    folder.write("p/domjudge-problem.ini", "name='Cat'\ntimelimit='7'\n");
    assert_eq!(
        folder.json("judge p").json["problems"][0]["time_limit_ms"],
        7000.0
    );
}

#[test]
fn the_default_validator_takes_its_flags() {
    let cases = [
        ("secret/1", "YES", "yes"),
        ("secret/2", "a  b", "a b"),
        ("secret/3", "1000.5", "1000"),
        ("secret/4", "0.0005", "0"),
    ];
    for (flags, verdicts) in [
        ("", "AC AC WA WA"),
        ("case_sensitive", "WA AC WA WA"),
        ("space_change_sensitive", "AC WA WA WA"),
        ("float_relative_tolerance 1e-3", "AC AC AC WA"),
        ("float_absolute_tolerance 1e-3", "AC AC WA AC"),
        ("float_tolerance 1e-3", "AC AC AC AC"),
    ] {
        let folder = package(&format!("validator_flags: {flags}"), &cases);
        folder.json("judge p").gives("accepted/cat.rs", verdicts);
    }
}

#[test]
fn a_groups_flags_reach_the_groups_below_it() {
    let names = ["sample/1", "secret/a/1", "secret/b/1"];
    let folder = package("", &names.map(|name| (name, "YES", "yes")));
    folder.write(
        "p/data/secret/testdata.yaml",
        "output_validator_flags: case_sensitive",
    );
    folder.write(
        "p/data/secret/b/testdata.yaml",
        "output_validator_flags: ''",
    );
    folder.json("judge p").gives("accepted/cat.rs", "AC WA AC");
}

#[test]
fn a_custom_validator_gets_the_flags() {
    let cases = [("secret/1", "42", "answer"), ("secret/2", "43", "answer")];
    for place in [
        "output_validators/check.rs",
        "output_validators/check/a.rs",
        "output_validator/a.rs",
    ] {
        let folder = package("validation: custom\nvalidator_flags: my flags", &cases);
        folder.write(
            &format!("p/{place}"),
            include_str!("../fixtures/checkers/obedient.rs"),
        );
        folder
            .json("judge p")
            .gives("accepted/cat.rs", "AC WA")
            .explains("accepted/cat.rs", "told to exit with 43 my flags");
    }
}

#[test]
fn submissions_of_several_files_work_and_python_2_is_skipped() {
    if !has(&["g++", "python3", "javac"]) {
        return;
    }
    let folder = package("limits: { time_limit: 20 }", ONE_CASE);
    let java = "public class Cat { public static void main(String[] a) { Answer.say(); } }";
    for (path, text) in [
        (
            "cpp/answer.cc",
            "#include <cstdio>\nvoid say() { puts(\"1\"); }",
        ),
        ("cpp/answer.h", "void say();"),
        ("cpp/cat.cc", "#include \"answer.h\"\nint main() { say(); }"),
        ("python/__main__.py", "import answer"),
        ("python/answer.py", "print(1)"),
        ("java/Cat.java", java),
        (
            "java/Answer.java",
            "public class Answer { static void say() { System.out.print(1); } }",
        ),
        ("older.py", "read = raw_input\nprint(read())"),
        ("old.py", "#!/usr/bin/env python2\nprint 1"),
    ] {
        folder.write(&format!("p/submissions/accepted/{path}"), text);
    }
    folder
        .json("judge p")
        .gives("accepted/cpp", "AC")
        .gives("accepted/python", "AC")
        .gives("accepted/java", "AC")
        .gives("accepted/old.py", "skipped")
        .gives("accepted/older.py", "skipped")
        .exits(0);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (metadata, why) in [
        ("problem_format_version: 2031-01", "version 2031-01"),
        ("type: submit-answer", "submit-answer problems"),
        ("validation: custom interactive", "holds no program"),
        ("validation: custom", "output_validators/ holds no program"),
        ("validator_flags: float_tolerance", "needs a number"),
        ("validator_flags: lenient", "lenient is not a flag"),
    ] {
        package(metadata, ONE_CASE)
            .run("judge p")
            .exits(2)
            .says("problem.yaml")
            .says(why);
    }
}
