//! Folders and zips of tests, as judges and other tools write them.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, Ran};

pub const SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}"#;
pub const PRINTS_TWELVE: &str = r#"fn main() { println!("12") }"#;

/// Each is an input, its answer, and the case's name.
const LAYOUTS: &[[&str; 3]] = &[
    ["1.in", "1.ans", "1"],
    ["2.in", "2.sol", "2"],
    ["3.in", "3.a", "3"],
    ["4.IN", "4.OUT", "4"],
    ["01", "01.a", "01"],
    ["I.1", "O.1", "I.1"],
    ["a_input0.txt", "a_output0.txt", "a_input0"],
    ["in/x.in", "out/x.out", "in/x"],
    ["in/y.txt", "out/y.txt", "in/y"],
    ["in1.txt", "ans1.txt", "in1"],
    ["in_1.txt", "out_1.txt", "in_1"],
    ["input2.txt", "output2.txt", "input2"],
    ["sample-1.in", "sample-1.out", "sample-1"],
];

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The cases that a solution was run on, in order.
pub fn cases<'a>(ran: &'a Ran, solution: &str) -> Vec<&'a str> {
    let rows = ran.rows("results", solution).into_iter();
    rows.map(|row| row["case"].as_str().unwrap()).collect()
}

fn with_solutions(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("a.rs", SUM), ("wrong.rs", PRINTS_TWELVE)], files].concat())
}

#[test]
fn every_layout_is_read_from_a_folder_and_from_a_zip() {
    for [input, answer, name] in LAYOUTS {
        let files = [(*input, "\u{feff}3 4\r\n"), (*answer, "7\r\n")];
        let folder = with_solutions(&[]);
        folder.write("all.zip", zipped(&files));
        for (path, text) in files {
            folder.write(&format!("loose/{path}"), text);
        }
        for (problem, case) in [
            ("loose", name.to_string()),
            ("all.zip", format!("all.zip/{name}")),
        ] {
            let ran = folder.json(&format!("judge {problem} -s a.rs -s wrong.rs"));
            let ran = ran.exits(1).gives("a.rs", "AC").gives("wrong.rs", "WA");
            assert_eq!(cases(&ran, "a.rs"), [case]);
            assert_eq!(ran.json["results"][0]["basis"], "expected");
            assert_eq!(ran.json["warnings"], json!([]));
            folder.json(ran.repeat()).exits(1).gives("wrong.rs", "WA");
        }
    }
}

#[test]
fn layouts_may_share_a_folder() {
    let folder = with_solutions(&[]);
    for (number, [input, answer, _]) in LAYOUTS.iter().enumerate() {
        folder.write(&format!("test/{input}"), format!("{number} 1"));
        folder.write(&format!("test/{answer}"), (number + 1).to_string());
    }
    let ran = folder.json("judge test -s a.rs --strict").exits(0);
    assert_eq!(cases(&ran, "a.rs").len(), LAYOUTS.len());
}

#[test]
fn answers_in_their_own_folder_beat_a_vote() {
    let folder = with_solutions(&[
        ("test/in/e1.in", "3 4"),
        ("test/out/e1.out", "7"),
        ("same.rs", PRINTS_TWELVE),
    ]);
    let ran = folder.json("judge test -s wrong.rs -s same.rs").exits(1);
    ran.gives("wrong.rs", "WA").gives("same.rs", "WA");
}

#[test]
fn two_possible_answers_are_never_chosen_between_in_silence() {
    let folder = with_solutions(&[("t/1.in", "3 4"), ("t/1.ans", "7"), ("t/1.out", "12")]);
    let ran = folder
        .json("judge t -s a.rs")
        .exits(0)
        .says("gives the answer: t/1.out");
    assert_eq!(ran.warning_kinds(), ["passed-over"]);
    assert_eq!(ran.json["warnings"][0]["files"], json!(["t/1.out"]));
    for file in ["t/2.in", "t/2.sol", "t/2.a"] {
        folder.write(file, "1");
    }
    folder
        .run("judge t -s a.rs")
        .exits(2)
        .says("two pairings are possible: t/2.in with t/2.a, or t/2.in with t/2.sol");
}

#[test]
fn an_input_alone_is_a_case_and_an_answer_alone_is_a_doubt() {
    for [input, answer, name] in LAYOUTS {
        let folder = with_solutions(&[(&format!("t/{input}"), "3 4")]);
        let ran = folder.json("judge t -s a.rs -s wrong.rs");
        assert_eq!(cases(&ran, "a.rs"), [*name]);
        let folder = with_solutions(&[("t/9.in", "3 4"), ("t/9.ans", "7")]);
        folder.write(&format!("t/{answer}"), "7");
        let ran = folder.json("judge t -s a.rs").exits(2).gives("a.rs", "AC");
        ran.says(&format!("no input goes with t/{answer}"));
    }
}

#[test]
fn cases_in_a_zips_yaml_are_not_dropped() {
    let folder = with_solutions(&[("t/1.in", "3 4"), ("t/1.ans", "7")]);
    folder.write(
        "t/more.zip",
        zipped(&[("c.yaml", "{ input: 1, expected: 2 }")]),
    );
    let ran = folder.run("judge t -s a.rs").exits(2);
    ran.says("t/more.zip has to be unpacked");
}

#[test]
fn another_tools_yaml_is_passed_over_and_mistyped_cases_are_not() {
    let folder = with_solutions(&[("t/1.in", "3 4"), ("t/1.ans", "7")]);
    for foreign in [
        "time: 1s\nmemory: 256m\n",
        "name: sum\ntime_limit: 1\ninput: sum.in\noutput: sum.out\n",
        "subtasks:\n  - score: 100\n    cases: [{ input: 1.in, output: 1.ans }]\n",
        "type: Batch\nmemory: 256\ngenerator: gen.cpp\n",
        "test_cases:\n  - { in: 1.in, out: 1.ans, points: 5 }\n",
        "limit: {{ templated }\n",
    ] {
        folder.write("t/config.yaml", foreign);
        let ran = folder.json("judge t -s a.rs").exits(0).gives("a.rs", "AC");
        assert_eq!(ran.json["warnings"][0]["files"], json!(["t/config.yaml"]));
    }
    for mistyped in [
        "inptu: 1\nexpected: 1\n",
        "Input: 1\nexpectd: 1\n",
        "- in: 1\n  out: 1\n",
        "input: 1\nexpected: 1\ntime: 1s\n",
        "cases:\n  - { input: 1, expected: 1 }\n",
        "- input: [1\n",
        "input:1\nexpected:1\n",
    ] {
        folder.write("t/config.yaml", mistyped);
        folder
            .run("judge t -s a.rs")
            .exits(2)
            .says("error: t/config.yaml:");
    }
}

#[test]
fn names_in_a_zip_are_only_text() {
    let files = [
        ("../up/1.in", "3 4"),
        ("../up/1.out", "7"),
        ("dos\\\x1b[2J.in", "1 1"),
        ("dos\\\x1b[2J.out", "3"),
        ("__MACOSX/._1.in", "junk"),
        ("config.yaml", "time: 1s"),
        ("README.md", ""),
    ];
    let folder = with_solutions(&[]);
    folder.write("t/all.zip", zipped(&files));
    let before = folder.files("t");
    let ran = folder
        .json("judge t -s a.rs")
        .exits(1)
        .gives("a.rs", "AC WA")
        .never_says("\x1b");
    assert_eq!(
        ran.json["warnings"][0]["files"],
        json!(["t/all.zip/config.yaml"])
    );
    assert_eq!(folder.files("t"), before);
    assert!(!folder.path("up").exists());
    folder
        .run("judge t -s a.rs --json t/all.zip")
        .exits(2)
        .says("will not write results over");
}

#[test]
fn a_zip_that_is_broken_or_lies_is_refused() {
    let folder = with_solutions(&[]);
    let sound = zipped(&[("1.in", "3 4 0 0 0 0"), ("1.out", "7")]);
    let directory = sound
        .windows(4)
        .position(|start| start == b"PK\x01\x02")
        .unwrap();
    let changed = |offset: usize, value: u32| {
        let mut bytes = sound.clone();
        bytes[directory + offset..][..4].copy_from_slice(&value.to_le_bytes());
        bytes
    };
    const CHECKSUM: usize = 16;
    const SIZE: usize = 24;
    for (bytes, message) in [
        (
            sound[..sound.len() / 2].to_vec(),
            "cannot read t.zip as a zip",
        ),
        (changed(CHECKSUM, 1), "cannot read t.zip/1.in"),
        (changed(SIZE, 3), "t.zip/1.in"),
        (
            changed(SIZE, 1 << 30),
            "t.zip/1.in is larger than the limit of 256 MiB",
        ),
        (
            zipped(&[("problem.yaml", ""), ("data/1.in", "")]),
            "has to be unpacked",
        ),
    ] {
        folder.write("t.zip", bytes);
        folder.run("judge t.zip -s a.rs").exits(2).says(message);
    }
}

#[test]
fn a_problem_adds_solutions_by_glob() {
    let settings = "solutions: ['../../*/0001-*']\nexpect: { 'old/*': WA }\n";
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", settings),
        ("cases/p/c.yaml", "{ input: 3 4, expected: 7 }"),
        ("solutions/p/own.rs", SUM),
        ("rust/0001-sum.rs", SUM),
        ("rust/0002-other.rs", ""),
        ("notes/0001-sum.md", ""),
        ("old/0001-sum/first.rs", PRINTS_TWELVE),
    ]);
    let ran = folder
        .json("judge p --strict")
        .exits(0)
        .gives("own.rs", "AC");
    let ran = ran
        .gives("rust/0001-sum.rs", "AC")
        .gives("old/0001-sum/first.rs", "WA");
    assert_eq!(ran.json["results"].as_array().unwrap().len(), 3);
    folder.write("cases/p/problem.yaml", "solutions:\n  - ../../*/0003-*\n");
    folder
        .run("judge p")
        .exits(2)
        .says("problem.yaml:2:5: ../../*/0003-* matches no source file");
}

#[test]
fn a_quoted_glob_names_files() {
    let folder = Folder::with(&[
        ("t/1.in", "3 4"),
        ("t/1.ans", "7"),
        ("sol/a.rs", SUM),
        ("sol/b.rs", PRINTS_TWELVE),
        ("sol/notes.txt", ""),
    ]);
    let ran = folder.json("judge t -s 'sol/*' -s sol/a.rs").exits(1);
    ran.gives("sol/a.rs", "AC").gives("sol/b.rs", "WA");
    folder
        .run("judge t -s 'sol/*.py'")
        .exits(2)
        .says("sol/*.py is neither");
}
