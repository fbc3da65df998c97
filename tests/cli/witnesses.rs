//! Whose answers others are held to: votes, the reference, saved regressions and unstable solutions.

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::running::functions;
use crate::stress::{REFERENCE, SUM, failure, sums};
use crate::support::Ran;

const ABSOLUTE: &str = "a.iter().map(|x| x.abs()).sum()";
const ABSOLUTE_TOO: &str = "a.iter().rev().map(|x| x.abs()).sum()";
const NEGATIVE_CASE: &str = "{ input: { a: [-1, 2] }, expected: 1 }";
const STRESS: &str = "stress p --seed 1 --inputs 100";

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
        .exits(2)
        .says("nothing was checked");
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
        symlink("sum.rs", folder.path("solutions/p/alias.rs")).unwrap();
        folder.write("cases/p/open.yaml", "input: { a: [1] }");
        let ran = folder.json("judge p").exits(2);
        ran.gives("alias.rs", "unchecked")
            .gives("sum.rs", "unchecked");
        folder.run(STRESS).exits(2).says("nothing was checked");
    }
}

#[test]
fn a_named_reference_that_cannot_run_is_never_replaced_by_a_vote() {
    for reference in ["broken.rs", "other.hs"] {
        let solutions = [
            (reference, "not Rust"),
            ("abs_a.rs", ABSOLUTE),
            ("abs_b.rs", ABSOLUTE_TOO),
        ];
        let folder = sums(&format!("reference: {reference}"), &solutions);
        folder.write("cases/p/open.yaml", "input: { a: [-5] }");
        let ran = folder
            .json("judge p")
            .exits(2)
            .says("the reference cannot run");
        ran.gives("sum.rs", "unchecked")
            .gives("abs_a.rs", "unchecked");
        assert!(folder.json(STRESS).exits(2).blamed().is_empty());
    }
}

#[test]
fn a_reference_that_fails_a_case_blames_nobody() {
    let wrong_when_long = "if a.len() > 5 { 0 } else { a.iter().sum() }";
    let folder = sums("reference: short.rs", &[("short.rs", wrong_when_long)]);
    // The case is a large one, which is tried only once somebody is about to be blamed.
    folder.write(
        "cases/p/long.yaml",
        format!("{{ input: {{ a: {:?} }}, expected: 5000 }}", [1; 5000]),
    );
    folder.write("cases/p/open.yaml", "input: { a: [1, 1, 1, 1, 1, 1] }");
    let ran = folder
        .json(STRESS)
        .exits(2)
        .says("the reference gives a wrong answer on long/1");
    assert!(ran.blamed().is_empty() && !folder.path("cases/p/regressions").exists());
    let ran = folder.json("judge p").exits(1);
    ran.gives("short.rs", "WA unchecked")
        .gives("sum.rs", "AC unchecked");
}

#[test]
fn a_saved_answer_names_its_source_and_yields_to_the_reference() {
    let folder = sums("", &[("abs_a.rs", ABSOLUTE), ("abs_b.rs", ABSOLUTE_TOO)]);
    let ran = folder.json(STRESS).exits(1);
    let saved = failure(&ran, "sum.rs")["saved"].as_str().unwrap();
    assert!(
        folder
            .read(saved)
            .contains(r#"answered_by: ["abs_a.rs", "abs_b.rs"]"#)
    );

    folder.write(
        "cases/p/problem.yaml",
        folder.read("cases/p/problem.yaml") + REFERENCE,
    );
    // One file is as the first release saved it, and the other has been moved out of its folder.
    folder.write(
        "cases/p/regressions/old.yaml",
        "{ input: { a: [-2] }, expected: 2 }",
    );
    std::fs::rename(folder.path(saved), folder.path("cases/p/moved.yaml")).unwrap();
    for solution in ["sum.rs", "abs_a.rs"] {
        folder
            .json(&format!("judge p -s {solution}"))
            .exits(2)
            .gives(solution, "unchecked unchecked")
            .says("cases/p/moved.yaml: its saved answer 1 is contradicted by the reference sum.rs")
            .says("cases/p/regressions/old.yaml: its saved answer 2");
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

/// An expression that is true at random, once in `times`.
fn once_in(times: u32) -> String {
    format!("(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % {times} == 0)")
}

#[test]
fn a_random_solution_fails_with_its_input_and_both_answers() {
    let flaky = format!("a.iter().sum::<i64>() + i64::from{}", once_in(20));
    let ran = sums(REFERENCE, &[("flaky.rs", &flaky)])
        .json("stress p --inputs 2000 --no-save")
        .exits(1);
    let failure = failure(&ran, "flaky.rs");
    let sum: i64 = failure["input"]["a"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item.as_i64().unwrap())
        .sum();
    assert_eq!([&failure["expected"], &failure["got"]], [sum, sum + 1]);
    assert!(!ran.warning_kinds().contains(&"state"), "{}", ran.text);
}

#[test]
fn a_random_reference_is_blamed_and_the_right_solution_is_not() {
    let flaky = format!("a.iter().sum::<i64>() + i64::from{}", once_in(5));
    let folder = sums(
        "reference: flaky.rs",
        &[("flaky.rs", &flaky), ("right.rs", SUM)],
    );
    for seed in 0..5 {
        let ran = folder
            .json(&format!("stress p --seed {seed} --inputs 2000"))
            .exits(1);
        assert_eq!(ran.blamed(), ["flaky.rs"], "{}", ran.text);
    }
    assert!(!folder.path("cases/p/regressions").exists());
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
fn a_short_search_says_how_little_it_checked() {
    let folder = sums(REFERENCE, &[("right.rs", SUM)]);
    folder
        .run("stress p --inputs 1")
        .exits(0)
        .ends_with("✓ as expected, but on very few inputs: 1 input checked");
    let slow = "std::thread::sleep(std::time::Duration::from_millis(300)); a.iter().sum()";
    let folder = sums(REFERENCE, &[("slow.rs", slow)]);
    let ran = folder
        .json("stress p --for 1ms -j 1")
        .exits(0)
        .says("next to nothing");
    assert_eq!(ran.warning_kinds(), ["few-inputs"]);
    folder.run("stress p --for 1ms -j 1 --strict").exits(2);
}

#[test]
fn the_time_to_search_starts_after_start_up() {
    let slow_start = "static START: std::sync::Once = std::sync::Once::new();
        START.call_once(|| std::thread::sleep(std::time::Duration::from_millis(1500))); a.iter().sum()";
    let ran = sums(REFERENCE, &[("slow.rs", slow_start)])
        .json("stress p --for 1s -j 1")
        .exits(0);
    assert!(ran.json["inputs"].as_u64().unwrap() > 1, "{}", ran.text);
}
