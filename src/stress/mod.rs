//! Finds inputs on which a solution fails, makes them small, and keeps them.

mod case;
mod counterexample;
mod finding;
mod minimize;
mod plan;
mod policy;
mod reach;
mod schedule;
mod search;
mod slowest;
mod supply;
mod tally;

use std::time::Duration;

use anyhow::Result;

pub use self::case::shrink_case;
use self::counterexample::Reported;
use self::finding::{Evidence, Failure, Finding};
pub use self::plan::StressPlan;
pub use self::slowest::hunt_slowest;
use crate::judge::inputs::{self, InputRequest, Made};
use crate::judge::matrix::{self, Qualify};
use crate::judge::{BuiltProblem, Judge, Process, Ruling, interaction, stability};
use crate::model::draws::Drawing;
use crate::model::error::is_fatal;
use crate::model::records::{
    Counterexample, Disagreement, Reached, Slowest, StressTotals, WarningKind,
};
use crate::model::text::grouped;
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
    pub reached: Vec<Reached>,
    pub slowest: Vec<Slowest>,
}

/// The `cases` show who may be believed. Failures that `expect` does not foresee are saved in `keep`.
/// Gives `None` if the reference cannot be used, which a warning then says.
pub fn stress(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &StressPlan,
    keep: Option<&Regressions>,
) -> Result<Option<Stressed>> {
    if interaction::needs_answer_file(&mut Judge::new(built, 1), cases)? {
        let message = "its interactor goes by a case's answer file, which a generated input does not have; \
            make it work the answer out for itself";
        built.warn(None, WarningKind::Generator, message.into());
        return Ok(None);
    }
    let has_reference = built.reference().is_some();
    if !has_reference {
        matrix::qualify(built, cases, Qualify::Everyone)?;
    }
    if built.lacks_reference() {
        return Ok(None);
    }
    warn_of_bounded_values(built);
    let (findings, mut stressed) = search::run(built, plan)?;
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
            let finding = &findings[at];
            warn_if_unrepeatable(judge, finding)?;
            let shrunk = shrink_if_witness_holds(judge, finding)?;
            let is_foreseen = finding.suspect().is_some() && !finding.is_surprise(built);
            let mut sanitizer = Vec::new();
            if plan.explains_foreseen || !is_foreseen {
                sanitizer = counterexample::sanitizer_findings(judge, &shrunk)?;
            }
            harness.progress.advance(1);
            Ok((shrunk, sanitizer))
        },
    )?;
    for (finding, (shrunk, sanitizer)) in findings.iter().zip(shrunk) {
        match counterexample::report(built, finding, shrunk, sanitizer, keep) {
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

/// A sum that overflows shows only on large values, and the reference has vouched for none of those.
fn warn_of_bounded_values(built: &BuiltProblem) {
    let reference = built.problem.reference.iter();
    for (name, most) in reference.flat_map(|reference| &reference.max.on_values) {
        let message = format!(
            "the reference checked only inputs in which {name} is within {}",
            grouped(*most as u64)
        );
        built.warn(None, WarningKind::Reference, message);
    }
}

/// The command that the report gives would find another input, or none.
fn warn_if_unrepeatable(judge: &mut Judge, finding: &Finding) -> Result<()> {
    let Some(call) = &finding.generator_call else {
        return Ok(());
    };
    let again = inputs::make(
        judge,
        InputRequest::Program(call, Process::Fresh, Drawing::Unrecorded),
    );
    match again {
        Ok(Made::Task(task, _)) if task.payload == finding.task.payload => {}
        Err(error) if is_fatal(&error) => return Err(error),
        Ok(_) | Err(_) => {
            let message = "it printed another input when it was run again with the same arguments, \
                so `repeat` will not repeat; seed it from its arguments";
            (judge.built).warn(
                Some(&call.generator.name),
                WarningKind::Unrepeatable,
                message.into(),
            );
        }
    }
    Ok(())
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
