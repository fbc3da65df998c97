use super::total::share_of_best;
use crate::problem::Aggregation::{Average, Max, Min, PassFail, Sum};
use crate::problem::Verdict;
use crate::problem::*;
use crate::results::records::CaseResult;

fn cases(names: &str) -> Vec<Member> {
    names
        .chars()
        .map(|name| Member::Case(name.to_string().into()))
        .collect()
}

/// `verdicts` has a letter for each of the cases a, b, c and so on: accepted, wrong or skipped.
fn totals(root: Group, objective: Option<Objective>, verdicts: &str) -> Vec<Option<f64>> {
    let row = |(name, letter): (char, char)| {
        let verdict = match letter {
            'A' => Verdict::Ac,
            'W' => Verdict::Wa,
            _ => Verdict::Skipped,
        };
        let row = serde_json::json!({
            "problem": "p", "solution": "s", "case": name, "verdict": verdict,
            "cpu_ms": 0, "memory_kib": 0, "as_expected": true,
        });
        serde_json::from_value(row).unwrap()
    };
    let rows: Vec<CaseResult> = ('a'..).zip(verdicts.chars()).map(row).collect();
    let totals = Scoring::of(root, objective).totals(&Vec::from_iter(&rows), &[]);
    totals.iter().map(|group| group.score).collect()
}

#[test]
fn a_group_has_a_score_only_where_its_verdicts_settle_it() {
    for (aggregation, stops_at_failure, verdicts, score) in [
        (Sum, false, "AWA", Some(20.0)),
        (Sum, true, "AWA", Some(10.0)),
        (Sum, true, "AW-", Some(10.0)),
        (Sum, false, "AW-", None),
        (Average, false, "AWA", Some(20.0)),
        (Max, false, "WWA", Some(30.0)),
        (Min, false, "AAA", Some(30.0)),
        (Min, false, "-WA", Some(0.0)),
        (PassFail, false, "AAA", Some(30.0)),
        (PassFail, false, "AW-", Some(0.0)),
        (PassFail, false, "AA-", None),
        (PassFail, false, "AA", None),
    ] {
        let group = Group {
            stops_at_failure,
            ..Group::worth_up_to("g", cases("abc"), aggregation, Some(30.0))
        };
        assert_eq!(
            totals(group, None, verdicts),
            [score],
            "{aggregation:?} {verdicts}"
        );
    }
}

#[test]
fn a_group_scores_nothing_without_those_that_it_needs() {
    let group = |name, needs: &[&str]| {
        Member::Group(Group {
            needs: needs.iter().map(|name| (*name).into()).collect(),
            ..Group::worth_up_to(name, cases(name), PassFail, Some(1.0))
        })
    };
    let groups = vec![group("a", &[]), group("b", &["a"]), group("c", &["b"])];
    let root = Group::worth_up_to("", groups, Sum, Some(3.0));
    assert_eq!(
        totals(root.clone(), None, "AWA"),
        [1.0, 1.0, 0.0, 0.0].map(Some)
    );
    assert_eq!(totals(root.clone(), None, "WAA"), [Some(0.0); 4]);
    assert_eq!(totals(root, None, "-AA"), [None; 4]);
}

#[test]
fn failing_is_no_way_to_a_low_total() {
    let root = Group::worth_up_to("", cases("ab"), Sum, Some(2.0));
    assert_eq!(totals(root, Some(Objective::Minimize), "AW"), [None]);
}

#[test]
fn shares_run_from_nothing_to_one() {
    for (score, best, share) in [
        (5.0, 10.0, 0.5),
        (20.0, 10.0, 0.5),
        (0.0, 0.0, 1.0),
        (3.0, 0.0, 0.0),
        (-8.0, -2.0, 0.25),
        (-1.0, 4.0, 0.0),
    ] {
        assert_eq!(share_of_best(score, best), share);
    }
}
