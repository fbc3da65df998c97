//! On random small problems, every command gives one solution the same verdict for the same input.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, Ran};

const PROBLEMS: u64 = 60;

/// The constraints allow one input alone, so that `stress` and `scale` must make the stored one.
const PROBLEM: &str = "function: f
sizes: { N: 4..4 }
input: { a: { type: list, length: N, of: { type: long, range: 7..7 } } }
output: long
limits: { time: 20s }
";
const INPUT: &str = "input: { a: [7, 7, 7, 7] }";

const SOLUTIONS: [(&str, &str); 7] = [
    ("right_a.rs", "a.iter().sum()"),
    ("right_b.rs", "a.iter().rev().sum()"),
    ("wrong_a.rs", "a[0]"),
    ("wrong_b.rs", "a[1]"),
    ("wrong_c.rs", "-a[0]"),
    ("crash_a.rs", "a[9]"),
    ("crash_b.rs", "a[10]"),
];

/// The last two work on every answer, and fail on a negative one.
const CHECKERS: [Option<&str>; 5] = [
    None,
    None,
    Some("panic!(\"{a:?} {expected} {got}\")"),
    Some("got > 0 && got == expected && !a.is_empty()"),
    Some("assert!(got > 0); got == expected && !a.is_empty()"),
];

struct Random {
    folder: Folder,
    solutions: Vec<&'static str>,
    reference: Option<&'static str>,
    has_answer: bool,
}

fn random_problem(seed: u64) -> Random {
    let hash = blake3::hash(&seed.to_le_bytes());
    let mut dice = hash.as_bytes().iter().map(|byte| usize::from(*byte));
    let mut roll = |sides: usize| dice.next().unwrap() % sides;
    let folder = Folder::with(&[("cases/p/open.yaml", INPUT)]).unoptimised();
    let mut left = SOLUTIONS.to_vec();
    let mut solutions = Vec::new();
    for _ in 0..=roll(5) {
        let (name, body) = left.remove(roll(left.len()));
        folder.write(
            &format!("solutions/p/{name}"),
            format!("fn f(a: &[i64]) -> i64 {{ {body} }}"),
        );
        solutions.push(name);
    }
    let mut problem = PROBLEM.to_string();
    let reference = (roll(3) == 0).then(|| solutions[0]);
    if let Some(name) = reference {
        problem += &format!("reference: {name}\n");
    }
    if let Some(body) = CHECKERS[roll(CHECKERS.len())] {
        problem += "check: { program: check.rs }\n";
        let checker = format!("fn check(a: &[i64], expected: i64, got: i64) -> bool {{ {body} }}");
        folder.write("cases/p/check.rs", checker);
    }
    folder.write("cases/p/problem.yaml", problem);
    let has_answer = roll(2) == 0;
    if has_answer {
        folder.write("cases/p/answered.yaml", format!("{INPUT}\nexpected: 28"));
    }
    Random {
        folder,
        solutions,
        reference,
        has_answer,
    }
}

fn row_on_open<'a>(ran: &'a Ran, solution: &str) -> &'a Value {
    let mut rows = ran.rows("results", solution).into_iter();
    rows.find(|row| row["case"] == "open/1").unwrap()
}

fn verdict_of_stress(ran: &Ran, solution: &str) -> String {
    let totals = &ran.json["problems"][0]["stress"];
    let is_unconfirmed = totals["unchecked_solutions"]
        .as_array()
        .is_none_or(|names| names.contains(&solution.into()));
    match ran.rows("failures", solution).first() {
        Some(failure) => failure["verdict"].as_str().unwrap().into(),
        None if is_unconfirmed || totals["checked"] == 0 => "unchecked".into(),
        None => "AC".into(),
    }
}

fn verdict_of_shrink(folder: &Folder, solution: &str) -> String {
    let ran = folder.run(&format!("shrink p -s {solution} --case open --no-save"));
    let heading = ran
        .text
        .lines()
        .find_map(|line| line.strip_suffix(&format!(" {solution}")));
    match heading.filter(|verdict| verdict.len() == 2) {
        Some(verdict) => verdict.into(),
        None if ran.text.contains("so there is nothing to shrink") => "AC".into(),
        None => "unchecked".into(),
    }
}

/// `scale` names only failures.
fn failure_of_scale(ran: &Ran, solution: &str) -> Option<String> {
    let mut messages = ran
        .rows("warnings", solution)
        .into_iter()
        .map(|row| row["message"].as_str().unwrap());
    messages.find_map(|message| Some(message.split_once("it got ")?.1[..2].into()))
}

#[test]
fn every_command_gives_the_same_verdict() {
    let mut seen = BTreeSet::new();
    for seed in 0..PROBLEMS {
        let Random {
            folder,
            solutions,
            reference,
            has_answer,
        } = random_problem(seed);
        let judge = folder.json("judge p");
        let compare = folder.json("compare p --case open");
        let stress = folder.json("stress p --inputs 1 --no-save");
        let scale = folder.json("scale p --for 100ms");
        // `stress` and `shrink` hold nobody to a vote where the reference cannot answer or be believed.
        let reference_fails = reference.is_some_and(|name| {
            let mut verdicts = judge
                .rows("results", name)
                .into_iter()
                .map(|row| &row["verdict"]);
            name.starts_with("crash") || verdicts.any(|verdict| verdict == "WA" || verdict == "IE")
        });
        for solution in solutions {
            let context = format!(
                "{solution} in problem {seed}\n{}{}{}",
                judge.text, stress.text, scale.text
            );
            let row = row_on_open(&judge, solution);
            let verdict = row["verdict"].as_str().unwrap();
            let has_failed = ["WA", "RE", "IE"].contains(&verdict);
            seen.insert(format!("{verdict} {}", row["basis"].as_str().unwrap()));

            assert_eq!(
                row_on_open(&compare, solution)["verdict"],
                verdict,
                "compare, {context}"
            );
            assert!(
                !has_failed || compare.rows("timings", solution).is_empty(),
                "timed, {context}"
            );
            assert_eq!(
                failure_of_scale(&scale, solution).as_deref(),
                has_failed.then_some(verdict),
                "scale, {context}"
            );
            for (command, found) in [
                ("stress", verdict_of_stress(&stress, solution)),
                ("shrink", verdict_of_shrink(&folder, solution)),
            ] {
                // Neither tests the reference's own answers against the others'.
                let may_abstain = reference_fails || reference == Some(solution);
                let is_passed_reference =
                    reference == Some(solution) && !has_failed && found == "AC";
                assert!(
                    found == verdict || may_abstain && found == "unchecked" || is_passed_reference,
                    "{command} gave {found}, {context}"
                );
            }
            if has_answer {
                let false_verdict = if solution.starts_with("right") {
                    "WA"
                } else {
                    "AC"
                };
                assert_ne!(verdict, false_verdict, "{context}");
            }
        }
    }
    for wanted in [
        "AC agreement",
        "AC reference",
        "WA agreement",
        "WA checker",
        "WA reference",
        "RE none",
        "IE none",
        "unchecked none",
    ] {
        assert!(seen.contains(wanted), "no problem gave {wanted}: {seen:?}");
    }
    assert!(!seen.contains("AC none"));
}
