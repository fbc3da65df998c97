//! `audit`: each hole is real, `--save` closes it, and nothing doubtful is shown or saved.

use serde_json::Value;

use crate::support::{Folder, Ran, has};

/// However slow the machine is, the audit ends because it has tried everything.
const AUDIT: &str = "audit p --for 20m";
const LARGER: &str = "signature: 'f(a: int, b: int) -> int'\nconstraints: ['0 <= a, b <= 6']\n";
const RIGHT: &str = "def f(a, b):\n    if a < b:\n        return b\n    return a\n";

/// One case, in which the first number is the larger.
fn larger(settings: &str, solutions: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("cases/p/problem.yaml", &format!("{LARGER}{settings}")),
        ("cases/p/one.yaml", "input: { a: 4, b: 2 }\nexpected: 4"),
    ]);
    for (name, source) in solutions {
        folder.write(&format!("solutions/p/{name}"), source);
    }
    folder.unoptimised()
}

fn holes<'a>(ran: &'a Ran, kind: &str) -> Vec<&'a Value> {
    let all = ran.json["holes"].as_array().unwrap().iter();
    all.filter(|hole| hole["kind"] == kind).collect()
}

#[test]
fn every_slip_passes_the_cases_until_save_has_closed_its_hole() {
    if !has(&["python3"]) {
        return;
    }
    let folder = larger("", &[("right.py", RIGHT)]);
    let ran = folder
        .json(AUDIT)
        .exits(1)
        .says("+ if False:")
        .says("no case has a = 0");
    // This edit passes the cases too, but it is right.
    let ran = ran.never_says("if a <= b");
    assert_eq!(folder.files("cases").len(), 2);
    let slips = holes(&ran, "slip");
    assert!(slips.len() >= 2, "{}", ran.text);
    for (at, slip) in slips.iter().enumerate() {
        let [before, after] = [0, 1].map(|side| slip["edit"][side].as_str().unwrap());
        assert_eq!(
            RIGHT
                .lines()
                .nth(slip["line"].as_u64().unwrap() as usize - 1),
            Some(before)
        );
        folder.write(&format!("slips/{at}.py"), RIGHT.replace(before, after));
    }
    let judge_slip = |at| folder.run(&format!("judge p -s slips/{at}.py"));
    (0..slips.len()).for_each(|at| drop(judge_slip(at).exits(0)));

    let ran = folder
        .json(&format!("{AUDIT} --save"))
        .exits(0)
        .says("the holes are closed");
    let saved = folder.files("cases/p/audit");
    assert!((1..=4).contains(&saved.len()), "{saved:?}");
    assert!(
        holes(&ran, "bound")
            .iter()
            .all(|hole| saved.iter().any(|file| hole["saved"] == **file))
    );
    assert!(
        saved
            .iter()
            .all(|file| folder.read(file).starts_with("note: \"This case guards: "))
    );
    (0..slips.len()).for_each(|at| drop(judge_slip(at).exits(1)));
    folder.run("judge p").exits(0);
    folder.run(AUDIT).exits(0).says("no hole was found: ");
}

#[test]
fn each_language_with_functions_has_its_slips() {
    for (tool, file, source) in [
        ("g++", "a.cpp", "int f(int x, int z) { return x + z; }"),
        ("rustc", "a.rs", "fn f(x: i32, z: i32) -> i32 { x + z }"),
        (
            "javac",
            "Solution.java",
            "class Solution { int f(int x, int z) { return x + z; } }",
        ),
        (
            "go",
            "a.go",
            "func f(x int, z int) int {\n\treturn x + z\n}\n",
        ),
        ("node", "a.js", "function f(x, z) { return x + z; }"),
    ] {
        if has(&[tool]) {
            let folder = larger("", &[(file, source)]);
            folder.write("cases/p/one.yaml", "input: { a: 4, b: 0 }\nexpected: 4");
            let ran = folder.json(AUDIT).exits(1).says("x - z");
            assert_eq!(holes(&ran, "slip")[0]["solution"], file);
        }
    }
}

#[test]
fn a_solution_that_only_stress_breaks_is_a_hole_and_is_not_edited() {
    if !has(&["python3"]) {
        return;
    }
    let solutions = [
        ("right.py", RIGHT),
        ("first.py", "def f(a, b):\n    return a + 0\n"),
        ("zero.py", "def f(a, b):\n    return 0\n"),
    ];
    let folder = larger("reference: right.py", &solutions);
    let ran = folder
        .json(&format!("{AUDIT} --save"))
        .exits(0)
        .says("the cases stop zero.py");
    assert_eq!(
        Vec::from_iter(holes(&ran, "solution").iter().map(|hole| &hole["solution"])),
        ["first.py"]
    );
    assert!(
        holes(&ran, "slip")
            .iter()
            .all(|hole| hole["solution"] == "right.py")
    );
    folder.run("judge p -s first.py").exits(1);
}

#[test]
fn it_says_what_it_needs() {
    if !has(&["python3"]) {
        return;
    }
    let plain = Folder::adding(&[("a.py", "print(7)")]);
    plain
        .run("audit a.py")
        .exits(2)
        .says("an audit needs a description");
    let wrong = larger("", &[("zero.py", "def f(a, b):\n    return 0\n")]);
    wrong
        .run(AUDIT)
        .exits(2)
        .says("an audit needs a right solution");
    let disputed = larger(
        "",
        &[
            ("right.py", RIGHT),
            ("first.py", "def f(a, b):\n    return a\n"),
        ],
    );
    disputed
        .run(&format!("{AUDIT} --save"))
        .exits(1)
        .says("disagreement")
        .says("--reference");
    let crashing = larger(
        "",
        &[("a.py", "def f(a, b):\n    return max(a, b) + 0 // a\n")],
    );
    crashing
        .run(&format!("{AUDIT} --save"))
        .exits(1)
        .says("it passes every case, but gets RE");
    for folder in [wrong, disputed, crashing] {
        assert_eq!(folder.files("cases").len(), 2);
    }
}

#[test]
fn an_input_in_doubt_is_not_saved_and_neither_is_the_answer_of_a_vote() {
    if !has(&["python3"]) {
        return;
    }
    let unread = larger("unread: [The numbers differ.]", &[("right.py", RIGHT)]);
    unread
        .run(&format!("{AUDIT} --save"))
        .exits(2)
        .says("The numbers differ.");
    assert_eq!(unread.files("cases").len(), 2);

    let voting = larger(
        "",
        &[
            ("right.py", RIGHT),
            ("short.py", "def f(a, b):\n    return max(a, b)\n"),
        ],
    );
    voting.run(&format!("{AUDIT} --save")).exits(0);
    assert!(
        voting
            .files("cases/p/audit")
            .iter()
            .all(|file| !voting.read(file).contains("expected"))
    );
    voting.run("judge p -s short.py --strict").exits(0);
    voting.run(AUDIT).exits(0).says("no hole was found: ");
}

#[test]
fn an_edit_that_hangs_is_no_hole_and_a_sources_cases_are_its_own() {
    if !has(&["python3"]) {
        return;
    }
    let counting = "a, b = map(int, input().split())\nwhile b:\n    a += 1\n    b -= 1\nprint(a)\n";
    let settings = "format: a b\nconstraints: ['0 <= a, b <= 4']";
    let folder = Folder::adding(&[
        ("a.py", counting),
        ("b.py", counting),
        ("problem.yaml", settings),
    ]);
    let ran = folder.json("audit a.py --for 20m --save").exits(0);
    assert!(
        ran.json["problems"][0]["audit"]["slips"]["unusable"].as_u64() > Some(0),
        "{}",
        ran.text
    );
    assert!(holes(&ran, "slip").iter().all(|hole| hole["got"] != "TLE"));
    let cases = |source| {
        folder.json(&format!("judge {source}")).exits(0).json["results"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        (cases("a.py"), cases("b.py")),
        (1 + folder.files("audit/a").len(), 1)
    );
}

#[test]
fn a_solution_that_is_not_chosen_still_disputes_an_answer() {
    if !has(&["python3"]) {
        return;
    }
    let first = ("first.py", "def f(a, b):\n    return a + 0\n");
    let folder = larger("reference: right.py", &[("right.py", RIGHT), first]);
    folder
        .run(&format!("{AUDIT} -s first.py --save"))
        .exits(0)
        .says("solution first.py");
    folder.run("judge p -s right.py").exits(0);
    let folder = larger("", &[("right.py", RIGHT), first]);
    folder
        .run(&format!("{AUDIT} -s first.py --save"))
        .exits(1)
        .says("disagreement");
    assert_eq!(folder.files("cases").len(), 2);
}

#[test]
fn a_case_that_nothing_checks_closes_no_hole_until_it_has_an_answer() {
    if !has(&["python3"]) {
        return;
    }
    let folder = larger("", &[("a.py", "def f(a, b):\n    return max(a, b)\n")]);
    folder.write("cases/p/audit/old.yaml", "input: { a: 0, b: 0 }");
    folder
        .run(&format!("{AUDIT} --save"))
        .exits(0)
        .says("no case with an answer has a = 0");
    folder.run(AUDIT).exits(0).says("no hole was found");
}

#[test]
fn a_slow_solution_that_passes_every_case_is_a_hole_though_expect_foresees_it() {
    if !has(&["python3"]) {
        return;
    }
    let slow = (
        "slow.py",
        "def f(a, b):\n    while a + b == 12: pass\n    return max(a, b)\n",
    );
    let settings = "expect: { slow.py: TLE }\nlimits: { time: 300ms }";
    let folder = larger(
        settings,
        &[("a.py", "def f(a, b):\n    return max(b, a)\n"), slow],
    );
    folder
        .run(&format!("{AUDIT} --save"))
        .exits(0)
        .says("it passes every case, but gets TLE");
    folder.run("judge p").exits(0);
    folder.run(AUDIT).exits(0).says("no hole was found");
}

#[test]
fn its_cases_are_timed_only_when_they_are_named() {
    if !has(&["python3"]) {
        return;
    }
    let folder = larger("", &[("a.py", RIGHT)]);
    folder.write(
        "cases/p/audit/top.yaml",
        "input: { a: 6, b: 6 }\nexpected: 6",
    );
    let is_timed = |flags| {
        let ran = folder
            .json(&format!("compare p --for 200ms {flags}"))
            .exits(0);
        ran.rows("timings", "a.py")
            .iter()
            .any(|row| row["case"] == "audit/top/1")
    };
    assert_eq!((is_timed(""), is_timed("--case audit")), (false, true));
}
