//! `expect`, cases with no expected answer, and what `judge` prints.

use crate::running::{functions, programs};
use crate::support::{Folder, Ran};

const RIGHT: &str = "n";
const WRONG_ABOVE_ONE: &str = "n.min(1)";

#[test]
fn an_expected_verdict_must_occur_only_when_all_cases_run() {
    let folder = functions(
        "expect: { '*': WA, a.rs: AC }",
        &[("a.rs", RIGHT), ("wrong/b.rs", WRONG_ABOVE_ONE)],
    );
    folder
        .run("judge p")
        .exits(1)
        .says("wrong/b.rs is expected to get WA, but never did");
    folder.write(
        "cases/p/more.yaml",
        "- { name: two, input: { n: 2 }, expected: 2 }",
    );
    folder.json("judge p").exits(0).gives("wrong/b.rs", "AC WA");
    folder
        .json("judge p --case c")
        .exits(0)
        .gives("wrong/b.rs", "AC");
    let ran = folder
        .json("judge p --case two -s 'wrong/*'")
        .exits(0)
        .gives("wrong/b.rs", "WA")
        .gives("a.rs", "");
    assert_eq!(ran.json["results"][0]["case"], "more/two");
    assert_eq!(ran.json["schema"], 1);
}

#[test]
fn an_answer_that_nothing_confirms_is_unchecked() {
    let solutions = [
        ("a.rs", RIGHT),
        ("b.rs", "n + 0"),
        ("c.rs", WRONG_ABOVE_ONE),
    ];
    let (with_reference, without) = (
        functions("reference: a.rs", &solutions),
        functions("", &solutions),
    );
    for folder in [&with_reference, &without] {
        folder.write("cases/p/c.yaml", "input: { n: 5 }");
        folder
            .json("judge p")
            .exits(1)
            .gives("a.rs", "AC")
            .gives("b.rs", "AC")
            .gives("c.rs", "WA");
        folder
            .json("judge p -s a.rs")
            .exits(2)
            .gives("a.rs", "unchecked")
            .says("nothing was checked");
    }
    with_reference
        .json("judge p -s b.rs")
        .exits(0)
        .gives("b.rs", "AC");
    with_reference
        .json("judge p -s a.rs -s c.rs")
        .exits(1)
        .gives("a.rs", "unchecked")
        .gives("c.rs", "WA");
    without
        .json("judge p -s a.rs -s c.rs")
        .exits(1)
        .gives("a.rs", "unchecked")
        .gives("c.rs", "unchecked")
        .says("no answer has a majority");
}

#[test]
fn a_failure_shows_its_input_its_diff_and_how_to_repeat_it() {
    let folder = functions("", &[("a.rs", "n + 1")]);
    let text = folder.run("judge p --time-limit 30").exits(1).text;
    let failure = "WA a.rs on c/1
  expected 1, got 2
  input    n = 1
  diff     - expected  + got
           - 1
           + 2
  repeat   ladder judge p -s a.rs --case c/1 --time-limit 30s
";
    assert!(text.contains(failure), "{text}");
}

#[test]
fn the_matrix_fits_80_columns_with_many_cases_and_long_names() {
    let folder = functions(
        "expect: { '*': WA }",
        &[(
            &format!("{}.rs", "一个很长的名字".repeat(8)),
            WRONG_ABOVE_ONE,
        )],
    );
    folder.write(
        "cases/p/c.yaml",
        (0..500)
            .map(|n| format!("- {{ input: {{ n: {n} }}, expected: {n} }}\n"))
            .collect::<String>(),
    );
    let ran = folder
        .run("judge p")
        .exits(0)
        .says("each mark is the worst of");
    assert!(
        ran.text
            .lines()
            .all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80),
        "{}",
        ran.text
    );
}

#[test]
fn colour_is_only_ours_and_only_where_it_is_wanted() {
    let folder = programs(
        "{}",
        &[(
            "a\u{1b}[31m.rs",
            r#"eprintln!("\x1b]0;title\x07\u{9b}2J"); println!("\x1b[2J");"#,
        )],
    );
    folder
        .run("judge p")
        .exits(1)
        .never_says("\u{1b}")
        .says(r"\x1b[2J");
    let forced = |no_color: &str| {
        Ran::of(
            folder
                .command("judge p")
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", no_color)
                .output()
                .unwrap(),
        )
    };
    forced("")
        .says("\u{1b}[1m")
        .never_says("\u{1b}[2J")
        .never_says("\u{1b}]0")
        .never_says("\u{9b}")
        .never_says("a\u{1b}[31m");
    forced("1").never_says("\u{1b}");
}

#[test]
fn junit_is_well_formed_whatever_a_solution_prints() {
    let noise = r#"use std::io::Write; let bytes = b"]]><a b=\"&\x00\x1b\xff\xef\xbf\xbe\xef\xbf\xbf";
        std::io::stdout().write_all(bytes).unwrap(); std::io::stderr().write_all(bytes).unwrap();"#;
    let folder = programs(
        "{}",
        &[
            ("<noisy>.rs", noise),
            ("right.rs", r#"println!("1");"#),
            ("other.hs", ""),
        ],
    );
    folder.run("judge p --junit out.xml").exits(1);
    let xml = folder.read("out.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let count = |tag: &str| {
        document
            .descendants()
            .filter(|node| node.has_tag_name(tag))
            .count()
    };
    assert_eq!(
        [
            count("testcase"),
            count("failure"),
            count("skipped"),
            count("a")
        ],
        [3, 1, 1, 0]
    );
    // Jenkins's junit-10 schema allows no others.
    let allows = |tag: &str, attribute: &str| match tag {
        "testsuites" => ["name", "time", "tests", "failures", "errors"].contains(&attribute),
        "testsuite" => {
            ["name", "time", "tests", "failures", "errors", "skipped"].contains(&attribute)
        }
        "testcase" => ["name", "time", "classname"].contains(&attribute),
        _ => ["type", "message"].contains(&attribute),
    };
    for node in document.descendants() {
        for attribute in node.attributes() {
            assert!(allows(node.tag_name().name(), attribute.name()), "{node:?}");
        }
    }
}

#[test]
fn an_unwritable_output_is_refused_before_any_work() {
    let folder = programs("{}", &[("a.rs", "")]);
    folder
        .run("judge p --json cases/p/c.yaml/out.json")
        .exits(2)
        .says("cannot write")
        .never_says("judge p:");
}

#[test]
fn a_folder_of_pairs_needs_no_workspace() {
    let folder = Folder::with(&[
        ("test/10.in", "10"),
        ("test/10.out", "10"),
        ("test/2.in", "2"),
        ("test/2.ans", "3"),
        ("test/3.in", "3"),
        (
            "a.rs",
            r#"fn main() { println!("{}", std::io::read_to_string(std::io::stdin()).unwrap()) }"#,
        ),
    ]);
    let before = folder.files("");
    folder
        .json("judge test/ -s a.rs")
        .exits(1)
        .gives("a.rs", "WA unchecked AC");
    assert_eq!(folder.files(""), before);
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        Folder::with(&[])
            .run(&format!("completions {shell}"))
            .exits(0)
            .says("stress")
            .says("save-baseline");
    }
}
