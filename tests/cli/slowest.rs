//! `stress --slowest`, and the adversaries by name.
//!
//! The slow solutions count their steps and never return once they have taken too many, so the
//! machine's speed decides nothing.

use serde_json::json;

use crate::stress::{failure, sums};
use crate::support::Folder;

const LIMIT: &str = "limits: { time: 500ms }";
const HUNT: &str = "stress p --slowest --seed 1 --for 10m";
const TWO_WAY_QUICKSORT: &str = "
    fn sort(a: &[i64], depth: u32) {
        while std::hint::black_box(depth) > 1000 {}
        if let Some(pivot) = a.get(a.len() / 2).filter(|_| a.len() > 1) {
            let others = a.iter().enumerate().filter(|(at, _)| *at != a.len() / 2).map(|(_, x)| *x);
            let (low, high): (Vec<i64>, Vec<i64>) = others.partition(|x| x < pivot);
            sort(&low, depth + 1);
            sort(&high, depth + 1);
        }
    }
    sort(a, 0);
    a.iter().sum()";

#[test]
fn the_hunt_finds_describes_and_saves_an_input_past_the_limit() {
    let folder = sums(LIMIT, &[("quick.rs", TWO_WAY_QUICKSORT)]).optimised();
    let ran = folder.json(&format!("{HUNT} -s quick.rs")).exits(1);
    let row = ran.rows("slowest", "quick.rs")[0];
    assert_eq!(row["past_limit"], "TLE");
    assert!(
        row["description"].as_str().unwrap().contains("; a: "),
        "{row}"
    );
    assert_eq!(failure(&ran, "quick.rs")["saved"], row["saved"]);
    assert!(folder.path(row["saved"].as_str().unwrap()).is_file());
    folder
        .json("judge p -s quick.rs")
        .exits(1)
        .gives("quick.rs", "TLE");
}

#[test]
fn a_quick_solution_gets_its_worst_time_and_no_claim_that_it_is_right() {
    let folder = sums(LIMIT, &[("wrong.rs", "a.len() as i64")]).optimised();
    let ran = folder
        .json(&format!("{HUNT} -s wrong.rs --inputs 30 --no-save"))
        .exits(0)
        .says("no answer was checked");
    let row = ran.rows("slowest", "wrong.rs")[0];
    assert!(row["cpu_ms"].is_number() && row["past_limit"].is_null() && row["saved"].is_null());
    assert_eq!(folder.files("cases"), ["cases/p/problem.yaml"]);
}

#[test]
fn a_crash_on_the_way_is_a_failure_too() {
    let folder = sums(LIMIT, &[("crash.rs", "assert!(a.len() < 3); 0")]).optimised();
    let ran = folder
        .json(&format!("{HUNT} -s crash.rs --inputs 30"))
        .exits(1);
    assert_eq!(failure(&ran, "crash.rs")["input"], json!({"a": [0, 0, 0]}));
    let (_, rest) = ran.text.split_once("repeat   ladder ").unwrap();
    let repeat = rest.lines().next().unwrap();
    folder.json(repeat).exits(1).gives("crash.rs", "RE");
}

#[test]
fn a_size_with_no_bound_is_named() {
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "signature: \"f(a: long[]) -> long\"",
        ),
        (
            "solutions/p/a.rs",
            "fn f(a: &[i64]) -> i64 { a.len() as i64 }",
        ),
    ]);
    let ran = folder.json(&format!("{HUNT} --inputs 10"));
    assert_eq!(ran.warning_kinds(), ["unbounded"]);
}

#[test]
fn gen_and_scale_take_an_adversary_by_name() {
    let folder = sums("", &[]).optimised();
    let list = |name: &str| -> Vec<i64> {
        let ran = folder
            .run(&format!("gen p --generator {name} --size 50"))
            .exits(0);
        let input: serde_json::Value = serde_json::from_str(&ran.text).unwrap();
        serde_json::from_value(input["a"].clone()).unwrap()
    };
    assert!(list("sorted").len() == 50 && list("sorted").is_sorted());
    assert!(list("reversed").iter().rev().is_sorted() && !list("reversed").is_sorted());
    assert_eq!(list("largest"), [1000; 50]);
    let ran = folder.json("scale p --generator equal --for 1s").exits(0);
    assert_eq!(ran.json["growth"][0]["generator"], "equal");
    folder.run("gen p --generator star").exits(2).says("sorted");
}

#[test]
fn a_hunt_of_a_few_inputs_says_that_it_proves_little() {
    let ran = sums(LIMIT, &[])
        .optimised()
        .json(&format!("{HUNT} --inputs 1 --no-save"));
    assert_eq!(ran.warning_kinds(), ["few-inputs"]);
}

#[test]
fn an_input_that_breaks_a_guarantee_is_never_the_slowest() {
    let folder = Folder::with(&[
        (
            "cases/p/problem.yaml",
            "signature: \"f(n: int) -> int\"\nreference: a.rs\nconstraints: |\n  1 <= n <= 1000\n  answer <= 0",
        ),
        ("solutions/p/a.rs", "fn f(n: i32) -> i32 { n }"),
    ]);
    let ran = folder.json(&format!("{HUNT} --inputs 20"));
    assert!(ran.rows("slowest", "a.rs").is_empty(), "{}", ran.text);
    assert_eq!(folder.files("cases"), ["cases/p/problem.yaml"]);
}
