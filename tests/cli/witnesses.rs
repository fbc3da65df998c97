//! Who may vote, and what a verdict then rests on.

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::running::functions;
use crate::stress::{REFERENCE, failure, sums};
use crate::support::Ran;

pub const ABSOLUTE: &str = "a.iter().map(|x| x.abs()).sum()";
pub const ABSOLUTE_TOO: &str = "a.iter().rev().map(|x| x.abs()).sum()";
pub const NEGATIVE_CASE: &str = "{ input: { a: [-1, 2] }, expected: 1 }";
pub const STRESS: &str = "stress p --seed 1 --inputs 100";

fn bases(ran: &Ran, solution: &str) -> String {
    let rows = ran.rows("results", solution).into_iter();
    Vec::from_iter(rows.map(|row| row["basis"].as_str().unwrap())).join(" ")
}

#[test]
fn each_verdict_says_what_it_rests_on() {
    let solutions = [
        ("a.rs", "n"),
        ("b.rs", "n + 0"),
        ("crash.rs", "[n][n as usize]"),
    ];
    for (settings, of_a, of_b) in [
        ("", "expected agreement", "expected agreement"),
        (
            "reference: a.rs",
            "expected agreement",
            "expected reference",
        ),
        (
            "check: { program: check.rs }",
            "checker agreement",
            "checker agreement",
        ),
    ] {
        let folder = functions(settings, &solutions);
        folder.write(
            "cases/p/check.rs",
            "fn check(_: i32, a: i32, b: i32) -> bool { a == b }",
        );
        folder.write("cases/p/open.yaml", "input: { n: 5 }");
        let ran = folder.json("judge p").gives("crash.rs", "RE RE");
        assert_eq!(
            [
                bases(&ran, "a.rs"),
                bases(&ran, "b.rs"),
                bases(&ran, "crash.rs")
            ],
            [of_a, of_b, "none none"]
        );
        let alone = folder
            .json("judge p -s a.rs --case open")
            .gives("a.rs", "unchecked");
        assert_eq!(bases(&alone, "a.rs"), "none");
    }
}

#[test]
fn a_solution_that_fails_a_case_has_no_vote_in_any_command() {
    let folder = sums("", &[("abs_a.rs", ABSOLUTE), ("abs_b.rs", ABSOLUTE_TOO)]);
    folder.write("cases/p/negative.yaml", NEGATIVE_CASE);
    folder.write("cases/p/open.yaml", "input: { a: [-5] }");
    for chosen in ["--case open", "--shard 2/2"] {
        let ran = folder.json(&format!("judge p {chosen}")).exits(1);
        ran.gives("sum.rs", "unchecked").gives("abs_a.rs", "WA");
    }
    for line in ["run p --no-save", STRESS] {
        let ran = folder
            .json(line)
            .exits(1)
            .says("nothing confirms the answers of sum.rs");
        assert_eq!(ran.blamed(), ["abs_a.rs", "abs_b.rs"]);
        assert_eq!(failure(&ran, "abs_a.rs")["expected"], -1);
    }
    folder
        .run("scale p --for 1s")
        .exits(1)
        .never_says("sum.rs: left out");
    // Two that agree prove nothing once both have failed a case.
    folder
        .run(&format!("{STRESS} -s 'abs*'"))
        .exits(1)
        .says("so it has no vote")
        .says("100 inputs unchecked");
}

#[test]
fn nobody_is_confirmed_by_a_solution_that_is_expected_to_be_wrong() {
    let folder = sums("expect: { 'wrong/*': WA }", &[("wrong/abs.rs", ABSOLUTE)]);
    folder.write("cases/p/open.yaml", "input: { a: [1] }");
    for line in [&format!("{STRESS} -s sum.rs"), STRESS, "judge p"] {
        folder
            .run(line)
            .exits(2)
            .says("nothing was checked")
            .never_says("no failure found");
    }
}

#[test]
fn a_file_is_not_its_own_witness_under_another_name() {
    for settings in ["", REFERENCE] {
        let folder = sums(settings, &[]);
        std::fs::hard_link(
            folder.path("solutions/p/sum.rs"),
            folder.path("solutions/p/hard.rs"),
        )
        .unwrap();
        symlink("sum.rs", folder.path("solutions/p/alias.rs")).unwrap();
        folder.write("cases/p/open.yaml", "input: { a: [1] }");
        let ran = folder.json("judge p").exits(2);
        ran.gives("alias.rs", "unchecked")
            .gives("sum.rs", "unchecked");
        folder.run(STRESS).exits(2).says("nothing was checked");
    }
}

#[test]
fn a_crash_is_saved_without_an_answer_that_nothing_confirms() {
    let folder = sums("", &[("crash.rs", "assert!(a.len() < 3); a.iter().sum()")]);
    folder.write("cases/p/negative.yaml", NEGATIVE_CASE);
    let ran = folder.json(STRESS).exits(1);
    let saved = folder.read(failure(&ran, "crash.rs")["saved"].as_str().unwrap());
    assert!(saved.ends_with("input:\n  a: [0, 0, 0]\n"), "{saved}");
}

#[test]
fn a_shrunk_input_must_keep_the_majority_of_all_the_voters() {
    // Below 100, the three who are right on the first failing input are outvoted by the four others.
    let early = "if n < 100 { 1 } else { n }";
    let late = "if n < 100 { 2 } else { n }";
    let mut solutions = vec![("wrong.rs", "if n < 100 { 2 } else { 0 }")];
    solutions.extend(["a.rs", "b.rs", "c.rs"].map(|name| (name, early)));
    solutions.extend(["d.rs", "e.rs", "f.rs"].map(|name| (name, late)));
    let folder = functions("", &solutions);
    folder.write("cases/p/c.yaml", "input: { n: 900 }");
    let ran = folder
        .json("shrink p -s wrong.rs --case c --no-save")
        .exits(1);
    assert_eq!(failure(&ran, "wrong.rs")["input"], json!({ "n": 100 }));
}

#[test]
fn a_majority_cannot_outvote_an_answer_that_the_checker_finds_better() {
    let solutions = [("a.rs", "n"), ("b.rs", "n + 0"), ("better.rs", "n + 1")];
    let folder = functions("check: { program: check.rs }", &solutions);
    folder.write(
        "cases/p/check.rs",
        "fn check(_: i32, best: i32, got: i32) -> bool { got >= best }",
    );
    folder.write("cases/p/c.yaml", "input: { n: 5 }");
    folder.json("judge p").exits(1).gives("a.rs", "unchecked");
}

#[test]
fn a_checker_may_fail_on_a_wrong_answer_given_as_the_expected_one() {
    let folder = functions(
        "check: { program: check.rs }",
        &[("a.rs", "n"), ("b.rs", "n + 0"), ("wrong.rs", "-1")],
    );
    let checker =
        "fn check(_: i32, jury: i32, got: i32) -> bool { assert!(jury >= 0); got == jury }";
    folder.write("cases/p/check.rs", checker);
    folder.write("cases/p/c.yaml", "input: { n: 5 }");
    folder.json("judge p").exits(1).gives("wrong.rs", "WA");
}
