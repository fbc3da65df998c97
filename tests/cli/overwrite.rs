//! An output flag replaces only what `ladder` wrote, and a class's marks are not changed unasked.

use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, has};

const SUM: &str = "print(sum(map(int, input().split())))\n";

#[test]
fn a_file_that_ladder_did_not_write_is_replaced_only_by_force() {
    let own = [
        ("class/di.zip", "PK"),
        ("class/ed/data.txt", "1 2 3\n"),
        ("grades.csv", "name,mark\n"),
        ("README.md", "# Notes\n"),
        (
            "table.md",
            "| Problem | Case | Solution | Median |\n\nWhat it shows.\n",
        ),
        ("package.json", "{\n  \"name\": \"x\"\n}\n"),
        (
            "baseline.json",
            "{\n  \"schema\": 1,\n  \"solutions\": {}\n}",
        ),
        ("statement.html", "<!doctype html>\n<title>Sum</title>\n"),
        (
            "pom.xml",
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<project/>\n",
        ),
    ];
    let folder = Folder::adding(&own);
    for (path, text) in own {
        for command in [
            "judge test --csv",
            "judge test --html",
            "run --junit",
            "compare --markdown",
            "doctor --json",
        ] {
            folder
                .run(&format!("{command} {path}"))
                .exits(2)
                .says(&format!("will not write results over {path}"));
            assert_eq!(folder.read(path), text);
        }
    }
    folder.run("doctor --json package.json --force").exits(0);
    assert!(folder.read("package.json").contains("toolchains"));
    folder
        .run("judge test --json same --html ./same")
        .exits(2)
        .says("two flags would write");
}

#[test]
fn its_own_results_are_replaced_until_somebody_edits_a_table() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::adding(&[("a.py", SUM), ("out/empty.json", "")]);
    for _ in 0..2 {
        folder.run("judge a.py --csv out/marks.csv --json out/empty.json --junit out/r.xml --html out/r.html").exits(0);
        folder
            .run("compare a.py --csv out/t.csv --markdown out/t.md")
            .exits(0);
        folder.run("list a.py --json out/list.json").exits(0);
        folder.run("doctor --json out/doctor.json").exits(0);
    }
    let edited = folder.read("out/marks.csv").replace("a.py,1,", "a.py,0.5,");
    folder.write("out/marks.csv", &edited);
    folder
        .run("judge a.py --csv out/marks.csv")
        .exits(2)
        .says("has been edited since ladder wrote it");
    assert_eq!(folder.read("out/marks.csv"), edited);
}

#[test]
fn stressing_a_class_adds_a_case_only_when_asked() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "format: x\nconstraints: -5 <= x <= 5\nreference: model.py\n",
        ),
        ("cases/p/one.yaml", "{ input: '2', expected: '4' }"),
        ("solutions/p/model.py", "print(int(input()) ** 2)\n"),
        ("class/ann.py", "print(int(input()) * 2)\n"),
    ]);
    for command in ["stress p --seed 1 --inputs 30", "run p"] {
        folder
            .run(&format!("{command} --submissions class"))
            .exits(1);
        assert!(folder.files("cases/p/regressions").is_empty());
    }
    folder
        .run("stress p --seed 1 --inputs 30 --submissions class --save")
        .exits(1);
    assert_eq!(folder.files("cases/p/regressions").len(), 1);
}

#[test]
fn a_moved_sheet_is_known_by_its_marks_and_a_private_one_stays_private() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::adding(&[("a.py", SUM)]);
    folder.run("judge a.py --csv first.csv").exits(0);
    let sheet = folder.read("first.csv");
    for edited in [
        sheet.replace("a.py,1,", "a.py,0,"),
        sheet.replace('\n', ",late\n"),
        sheet.replace(",,,", ",late,,"),
    ] {
        folder.write("moved.csv", edited);
        folder
            .run("judge a.py --csv moved.csv")
            .exits(2)
            .says("has been edited");
    }
    folder.write("moved.csv", &sheet);
    let set_mode =
        |mode| set_permissions(folder.path("moved.csv"), Permissions::from_mode(mode)).unwrap();
    set_mode(0o600);
    folder.run("judge a.py --csv moved.csv").exits(0);
    assert_eq!(
        folder
            .path("moved.csv")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );
    set_mode(0o400);
    folder
        .run("judge a.py --csv moved.csv")
        .exits(2)
        .says("is read-only");
}

#[test]
fn nothing_that_is_handed_in_is_a_case() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::adding(&[
        ("class/ann/a.py", SUM),
        ("class/ann/9.in", "1 1\n"),
        ("class/ann/9.ans", "3\n"),
    ]);
    folder
        .json("judge . --submissions class")
        .exits(0)
        .gives("ann", "AC");
}
