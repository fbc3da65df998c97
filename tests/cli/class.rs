//! Marking what a class has handed in.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::checkers::CAT;
use crate::support::{Folder, has};
use crate::test_folders::zipped;

const ONE: &str = "fn main() { println!(\"1\") }";

fn course() -> Folder {
    Folder::with(&[
        ("p/1.in", "1\n"),
        ("p/1.ans", "1\n"),
        ("p/2.in", "2\n"),
        ("p/2.ans", "2\n"),
    ])
}

/// Each row's name, points, verdict and reason.
fn marks(folder: &Folder) -> Vec<[String; 4]> {
    folder.run("judge p --submissions class --csv class/marks.csv --time-limit 60");
    let mut sheet = csv::Reader::from_path(folder.path("class/marks.csv")).unwrap();
    assert_eq!(&sheet.headers().unwrap()[0], "submission");
    let rows = sheet.records().map(Result::unwrap);
    rows.map(|row| [0, 1, 3, 6].map(|column| row[column].to_string()))
        .collect()
}

#[track_caller]
fn check(folder: &Folder, wanted: &[[&str; 4]]) {
    let marks = marks(folder);
    assert_eq!(marks.len(), wanted.len(), "{marks:#?}");
    for (row, wanted) in marks.iter().zip(wanted) {
        assert_eq!(row[..3], wanted[..3], "{row:?}");
        assert!(
            row[3].contains(wanted[3]) && row[3].is_empty() == wanted[3].is_empty(),
            "{row:?}"
        );
    }
}

#[test]
fn everything_handed_in_has_one_row() {
    let folder = course();
    let library = CAT.replace("fn main", "pub fn run");
    let project = [
        ("hw/src/main.rs", "mod cat;\nfn main() { cat::run() }"),
        ("hw/src/cat.rs", &library),
    ];
    for (path, text) in [
        (".DS_Store", ""),
        ("007/a.rs", ONE),
        ("=sum(1).rs", CAT),
        ("HW.RS", CAT),
        ("broken.rs", "fn main( {"),
        ("damaged.zip", "PK"),
        ("essay.pdf", "%PDF"),
        ("notes/README.md", ""),
        ("other.hs", "main = interact id"),
        ("two/a.rs", CAT),
        ("two/b.rs", ONE),
    ] {
        folder.write(&format!("class/{path}"), text);
    }
    folder.write("class/moodle/upload.zip", zipped(&project));
    folder.write("class/zipped.zip", zipped(&project));
    let wanted = [
        ["'007", "1", "WA", ""],
        ["'=sum(1).rs", "2", "AC", ""],
        ["HW.RS", "2", "AC", ""],
        ["broken.rs", "0", "CE", "error"],
        ["damaged.zip", "", "skipped", "as a zip"],
        ["essay.pdf", "", "skipped", "not a source"],
        ["moodle", "2", "AC", ""],
        ["notes", "", "skipped", "no source"],
        ["other.hs", "", "skipped", "language is not known"],
        ["two", "", "skipped", "several programs (a.rs, b.rs)"],
        ["zipped.zip", "2", "AC", ""],
    ];
    check(&folder, &wanted);
    // The sheet now lies among the submissions.
    check(&folder, &wanted);
    let ran = folder
        .json("judge p --submissions class -s 007")
        .scores("007", 1.0, 2.0)
        .exits(1);
    assert_eq!(ran.json["scores"].as_array().unwrap().len(), 1);
    assert!(
        folder
            .run("judge p --submissions class -s 007")
            .repeat()
            .contains("--submissions class")
    );
}

#[test]
fn a_folder_is_one_program_in_each_language() {
    if !has(&["g++", "python3", "javac"]) {
        return;
    }
    let folder = course();
    let copy = "#include <cstdio>\nvoid copy() { putchar(getchar()); }";
    for (path, text) in [
        ("HW.PY", "print(input())"),
        (
            "included/hw.cpp",
            "#include \"copy.cpp\"\nint main() { copy(); }",
        ),
        ("included/copy.cpp", copy),
        (
            "java/src/app/Hw.java",
            "package app; public class Hw { public static void main(String[] a) throws Exception { util.Copy.one(); } }",
        ),
        (
            "java/src/util/Copy.java",
            "package util; public class Copy { public static void one() throws Exception { System.out.println((char) System.in.read()); } }",
        ),
        (
            "linked/src/hw.cpp",
            "#include \"../include/copy.h\"\nint main() { copy(); }",
        ),
        ("linked/src/copy.cpp", copy),
        ("linked/include/copy.h", "void copy();"),
        ("linked/test_copy.cpp", "int main() {}"),
        (
            "python/answer.py",
            "import helper\nprint(helper.read() + open('suffix.txt').read())",
        ),
        ("python/helper.py", "def read():\n    return input()"),
        ("python/suffix.txt", " "),
        ("python/venv/lib/main.py", "print(0)"),
    ] {
        folder.write(&format!("class/{path}"), text);
    }
    check(
        &folder,
        &["HW.PY", "included", "java", "linked", "python"].map(|name| [name, "2", "AC", ""]),
    );
}

#[test]
fn no_submission_can_use_another() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let folder = course();
    let header = folder.path("class/author/work.h");
    let absolute = format!("#include \"{}\"", header.display());
    let reads = format!("print(open('{}').read() and input())", header.display());
    for (path, text) in [
        ("author/main.c", "#include \"work.h\""),
        (
            "author/work.h",
            "#include <stdio.h>\nint main() { putchar(getchar()); }",
        ),
        ("by_absolute.c", &absolute),
        ("by_import.py", "import utils"),
        ("by_reading.py", &reads),
        ("by_relative/main.c", "#include \"../author/work.h\""),
        ("utils.py", "print(input())"),
    ] {
        folder.write(&format!("class/{path}"), text);
    }
    folder.write("ladder.yaml", "languages: { c: { libraries: [class] } }");
    symlink("utils.py", folder.path("class/by_link.py")).unwrap();
    std::fs::create_dir(folder.path("class/by_inner_link")).unwrap();
    symlink("../utils.py", folder.path("class/by_inner_link/a.py")).unwrap();
    for [name, _, verdict, _] in marks(&folder) {
        assert_eq!(verdict == "AC", !name.starts_with("by_"), "{name}");
    }
}

#[test]
fn archives_are_unpacked_within_limits() {
    let folder = course();
    let names: Vec<String> = (0..5001).map(|number| number.to_string()).collect();
    let many: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), "")).collect();
    let escaped = folder.path("escaped.rs");
    folder.write(
        "class/absolute.zip",
        zipped(&[(escaped.to_str().unwrap(), CAT)]),
    );
    folder.write(
        "class/large.zip",
        zipped(&[("a.rs", &" ".repeat(33 << 20))]),
    );
    folder.write("class/many.zip", zipped(&many));
    folder.write("class/up.zip", zipped(&[("a/../../up.rs", CAT)]));
    check(
        &folder,
        &[
            ["absolute.zip", "", "skipped", "leads out of the zip"],
            ["large.zip", "", "skipped", "limit of 32 MiB"],
            ["many.zip", "", "skipped", "limit of 5,000 files"],
            ["up.zip", "", "skipped", "leads out of the zip"],
        ],
    );
    assert!(!escaped.exists());
}

#[test]
fn work_is_taken_as_it_is_handed_in() {
    if !has(&["python3", "g++", "tar"]) {
        return;
    }
    let folder = course();
    let echo = "print(input())";
    let cpp = |include: &str| format!("#include \"{include}\"\nint main() {{ echo(); }}");
    let header = "#include <iostream>\nvoid echo() { int n; std::cin >> n; std::cout << n; }";
    for (path, text) in [
        (
            "class/canvas_LATE_1001_5001_main-1.py",
            "import part\npart.echo(input())",
        ),
        ("class/canvas_LATE_1001_5002_part.py", "echo = print"),
        ("class/canvat_1002_5003_main.cpp", &cpp("echo-2.h")),
        ("class/canvat_1002_5004_echo-2.h", header),
        ("class/case/main.cpp", &cpp("echo.h")),
        ("class/case/Echo.h", header),
        ("class/slash/main.cpp", &cpp("lib\\echo.h")),
        ("class/slash/lib/echo.h", header),
        ("loose/main.py", echo),
    ] {
        folder.write(path, text);
    }
    let tar = |line: &str| {
        let mut tar = Command::new("tar");
        assert!(
            tar.args(line.split(' '))
                .current_dir(folder.path(""))
                .status()
                .unwrap()
                .success()
        );
    };
    tar("czf class/tar.tar.gz loose");
    folder.write("inner.zip", zipped(&[("main.py", echo)]));
    tar("cf class/twice.tar inner.zip");
    let names = [
        "canvas",
        "canvat",
        "case",
        "slash",
        "tar.tar.gz",
        "twice.tar",
    ];
    check(&folder, &names.map(|name| [name, "2", "AC", ""]));

    folder.write(
        "all.zip",
        zipped(&[("é/main.py", echo), ("b.py", "print(input('Number? '))")]),
    );
    let judge = "judge p --submissions all.zip --csv marks.csv --excel";
    folder
        .run(&format!("{judge} -s b.py"))
        .exits(1)
        .says("--prompts");
    folder.run(&format!("{judge} --prompts")).exits(0);
    let sheet = folder.read("marks.csv");
    assert!(
        sheet.starts_with("\u{feff}submission") && sheet.contains("é,2,2,AC"),
        "{sheet}"
    );
}

#[test]
fn files_that_only_look_like_canvass_keep_their_rows() {
    let by_time = ["lab_20240115_103045_a.rs", "lab_20240116_114512_b.rs"];
    for names in [by_time, ["cs_101_2024_a.rs", "ee_101_2024_b.rs"]] {
        let folder = course();
        names
            .iter()
            .for_each(|name| folder.write(&format!("class/{name}"), CAT));
        check(&folder, &names.map(|name| [name, "2", "AC", ""]));
    }
}

#[test]
fn void_main_gets_a_hint() {
    if has(&["gcc"]) {
        let source = "#include <stdio.h>\nvoid main() { printf(\"7\\n\"); printf(\"%s\", getchar() ? \"  \" : \" \"); }";
        Folder::adding(&[("a.c", source)])
            .run("judge a.c")
            .exits(1)
            .says("write `int main`");
    }
}

#[test]
fn a_class_cannot_vote_an_answer_in() {
    let folder = Folder::with(&[
        ("cases/p/1.in", "1\n"),
        ("cases/p/1.ans", "1\n"),
        ("cases/p/2.in", "2\n"),
        ("solutions/p/README.md", ""),
        ("class/a.rs", ONE),
        ("class/b.rs", ONE),
        ("class/c.rs", CAT),
    ]);
    check(
        &folder,
        &["a.rs", "b.rs", "c.rs"].map(|name| [name, "", "unchecked", "unchecked on 2"]),
    );
    folder.write("solutions/p/teacher.rs", CAT);
    check(
        &folder,
        &[
            ["a.rs", "1", "WA", ""],
            ["b.rs", "1", "WA", ""],
            ["c.rs", "2", "AC", ""],
        ],
    );
}

#[test]
fn a_folder_is_judged_only_where_it_is_clear_what_to_run() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let folder = course();
    let right = "print(input())";
    let selftest = "#include <stdio.h>\nvoid copy() { putchar(getchar()); }\n#ifdef TEST\nint main() {}\n#endif";
    for (path, text) in [
        ("a-generator/shortest.py", right),
        ("a-generator/gen.py", "print(0)"),
        ("b-template/main.py", "print('Hi')"),
        ("b-template/hw.py", right),
        (
            "c-leftovers/hw.py",
            "import os\nprint(open('input.txt').read() if os.path.exists('input.txt') else input())",
        ),
        ("c-leftovers/input.txt", "9"),
        ("c-leftovers/env/pyvenv.cfg", ""),
        ("c-leftovers/env/pip/__main__.py", "input()"),
        (
            "d-project/src/main.c",
            "#include \"copy.h\"\nint main() { copy(); }",
        ),
        ("d-project/src/copy.c", selftest),
        ("d-project/include/copy.h", "void copy();"),
        ("d-project/test/copy.c", "#include <framework.h>"),
        (
            "e.C",
            "#include <stdio.h>\nint main() { int new = getchar(); putchar(new); }",
        ),
        ("f-versions/final.py", right),
        ("f-versions/v1/main.py", "print(input() * 2)"),
        ("g-foreign/hw.rb", "puts gets"),
        ("g-foreign/gen.py", "print(0)"),
        ("h-again/old.py", right),
        ("h-again/new.zip", ""),
    ] {
        folder.write(&format!("class/{path}"), text);
    }
    let wanted = [
        ["a-generator", "2", "AC", ""],
        ["b-template", "2", "AC", ""],
        ["c-leftovers", "2", "AC", ""],
        ["d-project", "2", "AC", ""],
        ["e.C", "2", "AC", ""],
        ["f-versions", "", "skipped", "several programs"],
        ["g-foreign", "", "skipped", "language is not known"],
        ["h-again", "", "skipped", "new.zip"],
    ];
    check(&folder, &wanted);
    assert!(
        folder
            .read("class/marks.csv")
            .contains("class/a-generator/shortest.py")
    );
}

#[test]
fn cases_that_were_not_run_are_not_counted_as_failed() {
    let folder = course();
    folder.write("class/two.rs", ONE.replace('1', "2"));
    let ran = folder.json("judge p --submissions class --fail-fast");
    ran.gives("two.rs", "WA skipped")
        .scores("two.rs", None, 2.0);
}
