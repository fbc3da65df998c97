//! `stress` and `shrink`: finding, blaming, shrinking and keeping.

use serde_json::{Value, json};

use crate::support::{Folder, Ran};

pub const SUM: &str = "a.iter().sum()";
const SKIPS_LARGE: &str = "a.iter().filter(|x| **x < 900).sum()";
pub const REFERENCE: &str = "reference: sum.rs";

/// The problem of adding up a list. Each solution is the body of `f(a)`, and `sum.rs` is right.
pub fn sums(settings: &str, solutions: &[(&str, &str)]) -> Folder {
    let problem = "function: f\nsizes: { N: 0..5000 }\ninput: { a: { type: list, length: N, of: { type: long, range: -1000..1000 } } }\noutput: long";
    let folder =
        Folder::with(&[("cases/p/problem.yaml", &format!("{problem}\n{settings}"))]).unoptimised();
    for (name, body) in solutions.iter().chain(&[("sum.rs", SUM)]) {
        if !folder.path(&format!("solutions/p/{name}")).exists() {
            folder.write(
                &format!("solutions/p/{name}"),
                format!("fn f(a: &[i64]) -> i64 {{ {body} }}"),
            );
        }
    }
    folder
}

#[track_caller]
pub fn failure<'a>(ran: &'a Ran, solution: &str) -> &'a Value {
    ran.rows("failures", solution)
        .first()
        .unwrap_or_else(|| panic!("{solution} was not caught:\n{}", ran.text))
}

#[track_caller]
pub fn warned(ran: &Ran, kind: &str) -> Value {
    let warning = ran.json["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|warning| warning["kind"] == kind);
    warning.unwrap_or_else(|| panic!("no warning of kind {kind}:\n{}", ran.text))["solution"]
        .clone()
}

#[test]
fn each_failure_is_found_shrunk_saved_once_and_judged_from_then_on() {
    let folder = sums(
        &format!("{REFERENCE}\nlimits: {{ time: 300ms }}"),
        &[
            ("large.rs", SKIPS_LARGE),
            ("crash.rs", "assert!(a.len() < 3); a.iter().sum()"),
            (
                "hang.rs",
                "while a.iter().any(|x| std::hint::black_box(*x) <= -7) {} a.iter().sum()",
            ),
            ("right.rs", "a.iter().rev().sum()"),
        ],
    );
    let ran = folder
        .json("stress p --seed 1 --inputs 500")
        .exits(1)
        .says("no failure found in right.rs");
    for (solution, verdict, input) in [
        ("large.rs", "WA", json!([900])),
        ("crash.rs", "RE", json!([0, 0, 0])),
        ("hang.rs", "TLE", json!([-7])),
    ] {
        let failure = failure(&ran, solution);
        assert_eq!(
            (&failure["verdict"], &failure["input"]["a"]),
            (&json!(verdict), &input)
        );
    }
    assert_eq!(
        (
            &failure(&ran, "large.rs")["expected"],
            &failure(&ran, "large.rs")["got"]
        ),
        (&json!(900), &json!(0))
    );
    let saved = folder.read(failure(&ran, "large.rs")["saved"].as_str().unwrap());
    assert!(
        saved.contains("from sum.rs") && saved.ends_with("input:\n  a: [900]\nexpected: 900\n"),
        "{saved}"
    );

    let kept = folder.files("cases/p/regressions");
    std::fs::rename(
        folder.path(&kept[2]),
        folder.path("cases/p/regressions/renamed.yaml"),
    )
    .unwrap();
    let again = folder
        .json("stress p --seed 2 --inputs 500 -s large.rs")
        .exits(1);
    assert_eq!(
        failure(&again, "large.rs")["saved"],
        "cases/p/regressions/renamed.yaml"
    );
    assert_eq!(
        (kept.len(), folder.files("cases/p/regressions").len()),
        (3, 3)
    );
    folder
        .json("judge p -s large.rs")
        .exits(1)
        .gives("large.rs", "AC AC WA");
}

#[test]
fn foreseen_failures_and_no_save_leave_no_file() {
    let folder = sums(
        &format!("{REFERENCE}\nexpect: {{ 'wrong/*': WA }}"),
        &[("wrong/large.rs", SKIPS_LARGE), ("large.rs", SKIPS_LARGE)],
    );
    let ran = folder.json("stress p --seed 1 -s 'wrong/*'").exits(0);
    assert_eq!(failure(&ran, "wrong/large.rs")["saved"], Value::Null);
    folder
        .json("stress p --seed 1 -s large.rs --no-save")
        .exits(1);
    assert!(!folder.path("cases/p/regressions").exists());
}

#[test]
fn a_seed_finds_the_same_input_with_any_number_of_jobs_and_by_the_repeat_command() {
    let folder = sums(
        REFERENCE,
        &[(
            "rare.rs",
            "a.iter().sum::<i64>() + i64::from(a.len() == 23 && a[5] > 0)",
        )],
    );
    let found =
        |ran: &Ran| ["origin", "before", "input"].map(|key| failure(ran, "rare.rs")[key].clone());
    let first = folder.json("stress p --seed 9 -j 1 --no-save");
    assert_eq!(
        found(&first),
        found(&folder.json("stress p --seed 9 -j 5 --no-save"))
    );
    assert_eq!(found(&first), found(&folder.json(first.repeat())));
}

#[test]
fn without_a_reference_the_majority_judges_and_a_tie_blames_nobody() {
    let folder = sums(
        "",
        &[
            ("large.rs", SKIPS_LARGE),
            ("right.rs", "a.iter().rev().sum()"),
        ],
    );
    for choice in ["", "-s large.rs"] {
        let ran = folder
            .json(&format!(
                "stress p --seed 1 --inputs 500 --no-save {choice}"
            ))
            .exits(1);
        assert_eq!(
            (
                failure(&ran, "large.rs")["input"].clone(),
                ran.json["failures"].as_array().unwrap().len()
            ),
            (json!({ "a": [900] }), 1)
        );
    }
    let tie = folder
        .json("stress p --seed 1 -s large.rs -s sum.rs")
        .exits(1)
        .says("nobody is blamed");
    assert_eq!(
        (
            &tie.json["failures"],
            &tie.json["disagreements"][0]["input"]["a"]
        ),
        (&json!([]), &json!([900]))
    );
    assert!(!folder.path("cases/p/regressions").exists());
    sums("", &[])
        .run("stress p --inputs 50")
        .exits(2)
        .says("nothing was checked");
}

#[test]
fn state_between_calls_fails_only_a_solution_that_is_judged() {
    let stateful = "static mut TOTAL: i64 = 0; unsafe { TOTAL += a.iter().sum::<i64>(); TOTAL }";
    for (reference, solutions, blamed) in [
        ("sum.rs", "state.rs", &["state.rs"][..]),
        ("state.rs", "sum.rs", &[]),
    ] {
        let folder = sums(
            &format!("reference: {reference}"),
            &[("state.rs", stateful)],
        );
        let ran = folder
            .json(&format!("stress p --seed 1 --inputs 60 -s {solutions}"))
            .exits(blamed.len() as i32);
        assert_eq!(ran.blamed(), blamed);
        assert_eq!(ran.warning_kinds().contains(&"state"), blamed.is_empty());
    }
}

#[test]
fn a_crashing_reference_is_blamed_by_name() {
    let folder = sums(
        REFERENCE,
        &[
            ("sum.rs", "assert!(a.len() != 2); a.iter().sum()"),
            ("other.rs", "a.iter().rev().sum()"),
        ],
    );
    let ran = folder
        .json("stress p --seed 1 --inputs 200")
        .exits(1)
        .says("RE sum.rs (the reference)");
    assert_eq!(ran.blamed(), ["sum.rs"]);
    assert!(!folder.path("cases/p/regressions").exists());
}

#[test]
fn a_slow_reference_makes_inputs_smaller_and_a_slow_solution_sits_out() {
    let slow = "while std::hint::black_box(a.len()) > 40 {} a.iter().sum()";
    let limits = "limits: { time: 100ms }";
    let ran = sums(
        &format!("{REFERENCE}\n{limits}"),
        &[("sum.rs", slow), ("fast.rs", SUM)],
    )
    .json("stress p --seed 1 --inputs 1000")
    .exits(0);
    assert_eq!(warned(&ran, "reference"), "sum.rs");
    let expected = sums(
        &format!("{REFERENCE}\n{limits}\nexpect: {{ slow.rs: TLE }}"),
        &[("slow.rs", slow)],
    );
    assert_eq!(
        expected
            .json("stress p --seed 1 --inputs 1000")
            .exits(0)
            .json["failures"],
        json!([])
    );
}

#[test]
fn shrinking_a_large_case_keeps_it_valid() {
    let folder = sums(
        &format!("{REFERENCE}\nvalidator: valid.rs"),
        &[("large.rs", SKIPS_LARGE), ("right.rs", SUM)],
    );
    folder.write(
        "cases/p/valid.rs",
        "fn validate(a: &[i64]) -> bool { a.len() % 2 == 0 }",
    );
    folder.write(
        "cases/p/big.yaml",
        format!(
            "input: {{ a: {:?} }}",
            (0..5000).map(|at| at % 997).collect::<Vec<_>>()
        ),
    );
    let ran = folder.json("shrink p -s large.rs --case big").exits(1);
    assert_eq!(failure(&ran, "large.rs")["input"]["a"], json!([0, 900]));
    folder
        .run("shrink p -s right.rs --case big")
        .exits(2)
        .says("nothing to shrink");
}
