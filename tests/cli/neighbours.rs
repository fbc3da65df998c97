//! What lies beside a source neither fails a right solution nor hides a test.

use crate::support::{Folder, has};

const SUM: &str = "print(sum(map(int, input().split())))\n";

/// Each of the files holds `9`, on which the solution would fail.
fn beside(source: &str, files: &str) -> Folder {
    let folder = Folder::with(&[("a.py", source)]);
    for file in files.split(',') {
        folder.write(file, if file.contains(".in") { "x\n" } else { "9\n" });
    }
    folder
}

#[test]
fn leftovers_and_unsolved_problems_are_named_but_fail_nothing() {
    if !has(&["python3"]) {
        return;
    }
    for files in [
        "b.1.in,b.1.ans",
        "c/1.in,c/1.ans",
        "requirements.in",
        "input format.txt",
        "in1.txt",
        "out1.txt,out2.txt",
        "sol.txt",
        "tests.jsonl",
    ] {
        let folder = beside(SUM, files);
        folder.write("a/1.in", "3 4\n");
        folder.write("a/1.ans", "7\n");
        folder
            .json("judge a.py")
            .exits(0)
            .gives("a.py", "AC")
            .says("passed over");
    }
    for scratch in ["big.in", "test/1.my.out"] {
        let folder = Folder::with(&[
            ("a.py", SUM),
            ("a.in", "3 4\n"),
            ("a.ans", "7\n"),
            (scratch, "1\n"),
        ]);
        folder.json("judge a.py").exits(0).says(scratch);
    }
    let folder = Folder::adding(&[("a.py", SUM), ("brute.py", SUM), ("brute.in", "1 1\n")]);
    folder
        .json("judge a.py")
        .exits(0)
        .gives("a.py", "AC")
        .says("brute.in");
}

#[test]
fn what_may_be_another_problems_test_or_the_programs_output_decides_nothing() {
    if !has(&["python3"]) {
        return;
    }
    for (quoted, files) in [
        ("", "b.1.in,b.1.ans"),
        ("", "test/big/1.in,test/big/1.ans,test/big/gen.py"),
        ("paint", "paint.in,paint.out"),
        ("./data/x.out", "data/x.in,data/x.out"),
        ("answer.txt", "input.txt,answer.txt"),
    ] {
        let folder = beside(&format!("name = '{quoted}'\nprint(7)\n"), files);
        folder
            .run("judge a.py")
            .exits(2)
            .never_says("WA")
            .never_says("AC");
    }
}

#[test]
fn a_named_folder_of_tests_has_the_settings_beside_it() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::adding(&[
        ("a.py", "print(7.01)\n"),
        ("problem.yaml", "check: { tolerance: 0.1 }\n"),
    ]);
    folder
        .json("judge test -s a.py")
        .exits(0)
        .gives("a.py", "AC");
}
