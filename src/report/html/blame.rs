//! The solutions that make a report's conclusion red, for its heading and its verdict matrix.

use crate::report::culprits::{Charge, Culprit};
use crate::results::conclusion::Conclusion;
use crate::results::records::{Report, SolutionRecord};

const MOST_NAMED: usize = 3;

/// The words that follow a solution's verdict on the cases, if it is at fault. They are none where that says it all.
pub fn fault(culprits: &[Culprit], problem: &str, solution: &SolutionRecord) -> Option<String> {
    let is_it = |one: &&Culprit| {
        *one.problem == *problem && one.solution.as_ref() == Some(&solution.solution)
    };
    Some(match culprits.iter().find(is_it)?.charge {
        Charge::Cases => String::new(),
        Charge::Unmet => format!(", but expected {}", solution.expect),
        Charge::Stress(verdict) => format!(", but {verdict} under stress"),
        Charge::Disagreement => ", but its answers have changed".into(),
        Charge::Regressed => ", but regressed".into(),
        Charge::Finding => ", but see its error".into(),
        Charge::Doubt => return None,
    })
}

/// The end of the conclusion's headline, such as ": a.py, b.py". Several problems have a list instead.
pub fn names(report: &Report, culprits: &[Culprit]) -> String {
    let at_fault = culprits.iter().filter(|one| one.is_at_fault());
    let mut names = Vec::from_iter(
        at_fault
            .filter_map(|one| one.solution.as_deref())
            .map(String::from),
    );
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED);
        names.push(format!("and {} more", others.len()));
    }
    if culprits
        .iter()
        .any(|one| one.charge == Charge::Disagreement && one.solution.is_none())
    {
        names.push("solutions disagree".into());
    }
    match names.is_empty()
        || report.problems.len() > 1
        || report.conclusion() != Conclusion::Unexpected
    {
        true => String::new(),
        false => format!(": {}", names.join(", ")),
    }
}
