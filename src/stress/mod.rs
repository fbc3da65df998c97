//! Finds inputs on which a solution fails, makes them small, and keeps them.

mod case;
mod counterexample;
mod finding;
mod minimize;
mod plan;
mod policy;
mod schedule;
mod search;
mod supply;
mod tally;

use std::time::Duration;

use anyhow::Result;

pub use self::case::shrink_case;
use self::counterexample::Reported;
use self::finding::{Evidence, Failure, Finding};
pub use self::plan::StressPlan;
use crate::judge::matrix::{self, Qualify};
use crate::judge::{BuiltProblem, Judge, Ruling, stability};
use crate::model::records::{Counterexample, Disagreement, StressTotals};
use crate::model::verdict::Verdict;
use crate::process::pool;
use crate::workspace::cases::Case;
use crate::workspace::regressions::Regressions;

const SHRINKING_TIME: Duration = Duration::from_secs(15);

/// What a stress run of one problem found.
#[derive(Default)]
pub struct Stressed {
    pub totals: StressTotals,
    pub failures: Vec<Counterexample>,
    pub disagreements: Vec<Disagreement>,
}

/// The `cases` show who may be believed. Failures that `expect` does not foresee are saved in `keep`.
/// Gives `None` if the reference cannot be used, which a warning then says.
pub fn stress(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &StressPlan,
    keep: Option<&Regressions>,
) -> Result<Option<Stressed>> {
    let has_reference = built.reference().is_some();
    if !has_reference {
        matrix::qualify(built, cases, Qualify::Everyone)?;
    }
    if built.lacks_reference() {
        return Ok(None);
    }
    let (findings, totals) = search::run(built, plan)?;
    if has_reference {
        // The large cases are worth the reference's time only if somebody is blamed on its word.
        let is_blaming = findings.iter().any(|finding| finding.is_surprise(built));
        let whom = if is_blaming {
            Qualify::Reference
        } else {
            Qualify::ReferenceQuickly
        };
        matrix::qualify(built, cases, whom)?;
        if built.reference().is_none() {
            return Ok(None);
        }
    }
    let harness = built.harness;
    harness.progress.begin("shrinking", findings.len() as u64);
    let jobs = harness.jobs.min(findings.len());
    let shrunk = pool::map(
        jobs,
        findings.len(),
        || Judge::new(built, jobs),
        |judge, at| {
            let shrunk = shrink_if_witness_holds(judge, &findings[at]);
            harness.progress.advance(1);
            shrunk
        },
    )?;
    let mut stressed = Stressed {
        totals,
        ..Stressed::default()
    };
    for (finding, shrunk) in findings.iter().zip(shrunk) {
        match counterexample::report(built, finding, shrunk, keep) {
            Reported::Disagreement(disagreement) => stressed.disagreements.push(disagreement),
            Reported::Failure(failure) => {
                // The solution was taken out of the search on the word of an unstable witness.
                if let Some(suspect) = finding.suspect().map(|id| &built[id].name)
                    && *suspect != failure.solution
                {
                    stressed.totals.unchecked_solutions.push(suspect.clone());
                }
                if !stressed
                    .failures
                    .iter()
                    .any(|other| other.solution == failure.solution)
                {
                    stressed.failures.push(*failure);
                }
            }
        }
    }
    Ok(Some(stressed))
}

/// A witness that answers at random could agree with itself twice by chance, so it is asked again.
fn shrink_if_witness_holds(judge: &mut Judge, finding: &Finding) -> Result<minimize::Shrunk> {
    if let Evidence::Failure(Failure {
        ruling,
        expected: Some(answer),
        ..
    }) = &finding.evidence
        && let Some(witness) = ruling.sole_accuser(judge.built)
    {
        let gave = Ok(answer.clone());
        if let Some(other) = stability::other_ending(judge, &finding.task, witness, &gave)? {
            let unstable = Failure::of_unstable(Ruling::new(witness, Verdict::Wa), gave, other);
            return Ok(minimize::Shrunk::unchanged(
                finding,
                Evidence::Unstable(unstable),
            ));
        }
    }
    minimize::minimize(judge, finding, SHRINKING_TIME)
}
