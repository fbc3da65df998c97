//! cargo-compete's test files.

use crate::support::Folder;
use crate::test_folders::{SUM, cases};

const SUITE: &str = "---
type: Batch
timelimit: 12s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      3 4
    out: |
      7
  - in: 1 1
    out: 2.001
    timelimit: ~
    match:
      Float:
        relative_error: ~
        absolute_error: 1e-2

extend:
  - type: Text
    path: \"./a\"
    in: /in/*.txt
    out: /out/*.txt
";

fn project() -> Folder {
    Folder::with(&[
        (
            "Cargo.toml",
            "[package]\nname = \"abc\"\nedition = \"2021\"\n",
        ),
        ("src/bin/a.rs", SUM),
        ("src/bin/b.rs", SUM),
        ("testcases/a.yml", SUITE),
        ("testcases/a/in/big.txt", "50 50"),
        ("testcases/a/out/big.txt", "100"),
        ("testcases/b.yml", "type: Interactive\ntimelimit: 2s\n"),
    ])
}

#[test]
fn a_binarys_tests_are_found_with_their_limit_and_their_match() {
    let folder = project();
    let ran = folder
        .json("judge src/bin/a.rs --strict")
        .exits(0)
        .says("12.5");
    let names = ["testcases/a/sample1", "testcases/a/2", "testcases/a/in/big"];
    assert_eq!(cases(&ran, "src/bin/a.rs"), names);
    folder
        .json("-C src/bin judge a.rs")
        .gives("a.rs", "AC AC AC");
    folder.write("testcases/a/out/big.txt", "\n100");
    let line = "judge testcases/a.yml -s src/bin/a.rs";
    folder.json(line).gives("src/bin/a.rs", "AC AC WA");
    folder
        .json(&format!("{line} --check tokens"))
        .gives("src/bin/a.rs", "AC WA AC");
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let folder = project();
    folder
        .run("judge src/bin/b.rs")
        .exits(2)
        .says("b.yml:1:7: interactive problems are not supported");
    folder
        .run("judge testcases -s src/bin/a.rs")
        .exits(2)
        .says("tests of two problems");
    for (right, wrong, message) in [
        (
            "timelimit: ~",
            "timelimit: 1s",
            "14:16: a `timelimit` for some of the cases",
        ),
        (
            "match: Lines",
            "match: Words",
            "4:8: expected Exact, SplitWhitespace",
        ),
        (
            "    out: |",
            "    otu: |",
            "10:5: \"otu\" is not a key here",
        ),
        (
            "match: Lines",
            "match: { Checker: { cmd: x, shell: Bash } }",
            "4:8: a Checker is a shell command",
        ),
    ] {
        folder.write("testcases/a.yml", SUITE.replace(right, wrong));
        folder
            .run("judge src/bin/a.rs")
            .exits(2)
            .says(&format!("testcases/a.yml:{message}"));
    }
    folder.write("problem.yaml", "check: { tolerance: 0.1 }");
    folder
        .json("judge src/bin/a.rs")
        .exits(0)
        .gives("src/bin/a.rs", "AC AC AC");
    folder.write(
        "testcases/a.yml",
        format!("{SUITE}  - type: SystemTestCases\n"),
    );
    folder
        .run("judge src/bin/a.rs")
        .exits(2)
        .says("passed over the SystemTestCases");
}
