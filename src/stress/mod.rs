//! Finds inputs on which a solution fails, makes them small, and keeps them.
//!
//! [`stress`] follows a [`StressPlan`]. `supply/` makes the input that `schedule` gives each index, and
//! `search/` runs the solutions on it until it has a confirmed `Catch`. `minimize/` shrinks that, and
//! `counterexample` reports and saves it. [`stress_change`] holds edited solutions to their old selves,
//! [`shrink_case`] starts from a stored case instead, and
//! [`hunt_slowest`] looks for slow inputs, not failing ones.

mod case;
mod catch;
mod change;
mod counterexample;
mod minimize;
mod plan;
mod policy;
mod schedule;
mod search;
mod slowest;
mod supply;
mod tally;

use anyhow::Result;

pub use self::case::shrink_case;
use self::catch::Catch;
pub use self::change::stress_change;
use self::counterexample::{Reported, Reporter};
use self::minimize::Shrunk;
pub use self::plan::{AnsweredTask, StressPlan, Stressed};
pub use self::slowest::hunt_slowest;
use crate::input::Drawing;
use crate::judge::inputs::{self, InputRequest, Made};
use crate::judge::matrix::{self, Qualify};
use crate::judge::{BuiltProblem, Judge, Process, SolutionId};
use crate::process::fault::is_fatal;
use crate::process::pool;
use crate::results::findings::{Doubt, Remark};
use crate::results::records::Counterexample;
use crate::workspace::cases::Case;
use crate::workspace::store::regressions::Regressions;

/// The `cases` show who may be believed. Failures that `expect` does not foresee are saved in `keep`.
/// Gives `None` if the reference cannot be used, which a finding then says.
pub fn stress(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &StressPlan,
    keep: Option<&Regressions>,
) -> Result<Option<Stressed>> {
    if inputs::needs_answer_file(&mut Judge::new(built, 1), cases)? {
        built.note(None, Doubt::InteractorNeedsAnswers);
        return Ok(None);
    }
    let has_reference = built.reference().is_some();
    if !has_reference {
        matrix::qualify(built, cases, Qualify::Everyone)?;
    }
    if built.lacks_reference() {
        return Ok(None);
    }
    note_bounded_values(built);
    let (catches, mut stressed) = search::run(built, cases, plan)?;
    if has_reference {
        // The large cases are worth the reference's time only if somebody is blamed on its word.
        let is_blaming = catches.iter().any(|catch| catch.is_surprise(built));
        let whom = if is_blaming {
            Qualify::Reference
        } else {
            Qualify::ReferenceQuickly
        };
        matrix::qualify(built, cases, whom)?;
        if built.reference().is_none() {
            return Ok(None);
        }
        let is_uncaught =
            |id: &SolutionId| catches.iter().all(|catch| catch.suspect() != Some(*id));
        let survivors = Vec::from_iter(
            built
                .ids()
                .filter(|id| built[*id].is_chosen)
                .filter(is_uncaught),
        );
        matrix::qualify(built, cases, Qualify::Quickly(&survivors))?;
    }
    let mut random: Vec<SolutionId> = (catches.iter())
        .filter_map(|catch| catch.evidence.random_solution())
        .collect();
    let harness = built.harness;
    harness.progress.begin("shrinking", catches.len() as u64);
    let jobs = harness.jobs.min(catches.len());
    let shrunk = pool::map(
        jobs,
        catches.len(),
        || Judge::new(built, jobs),
        |judge, at| {
            let catch = &catches[at];
            if catch.rests_on(&random, built) {
                return Ok((Shrunk::unchanged(catch, catch.evidence.clone()), Vec::new()));
            }
            note_if_unrepeatable(judge, catch)?;
            let shrunk = minimize::minimize(judge, catch, plan.shrinking)?;
            let is_foreseen = catch.suspect().is_some() && !catch.is_surprise(built);
            let mut sanitizer = Vec::new();
            if plan.explains_foreseen || !is_foreseen {
                sanitizer = counterexample::sanitizer_faults(judge, &shrunk)?;
            }
            harness.progress.advance(1);
            Ok((shrunk, sanitizer))
        },
    )?;
    random.extend(
        shrunk
            .iter()
            .filter_map(|(shrunk, _)| shrunk.evidence.random_solution()),
    );
    for (catch, (shrunk, sanitizer)) in catches.iter().zip(shrunk) {
        // A witness that was random on any input may have agreed with itself by chance on this one.
        if catch.rests_on(&random, built) {
            let suspect = catch.suspect().map(|id| built[id].name.clone());
            stressed.totals.unchecked_solutions.extend(suspect);
            if shrunk.evidence.random_solution().is_none() {
                continue;
            }
        }
        if let Some(old) = shrunk
            .evidence
            .ruling()
            .map(|ruling| ruling.solution)
            .filter(|id| built.is_old_self(*id))
        {
            built.note_of(old, Remark::OldSelfUnstable);
            continue;
        }
        let reporter = Reporter {
            built,
            keep,
            has_met_illegal_inputs: stressed.has_met_illegal_inputs,
        };
        let task = shrunk.task.clone();
        match reporter.report(catch, shrunk, sanitizer) {
            Reported::Disagreement(disagreement) => {
                stressed.disagreements.push(disagreement);
                stressed.disputed_tasks.push(task);
            }
            Reported::Failure(failure) => {
                // Several shrinks can find out the same witness.
                let is_known = |other: &Counterexample| other.solution == failure.solution;
                if !stressed.failures.iter().any(is_known) {
                    stressed.failures.push(*failure);
                    stressed.failing_tasks.push(task);
                }
            }
        }
    }
    if built.distrusts_checker() {
        let chosen = stressed.totals.solutions.iter();
        stressed.totals.unchecked_solutions = chosen.map(|one| one.solution.clone()).collect();
        stressed.totals.checked = 0;
    }
    Ok(Some(stressed))
}

/// A sum that overflows shows only on large values, and the reference has vouched for none of those.
fn note_bounded_values(built: &BuiltProblem) {
    let reference = built.problem.reference.iter();
    for (name, most) in reference.flat_map(|reference| &reference.max.on_values) {
        built.note(
            None,
            Remark::ReferenceBounded {
                name: name.clone(),
                most: *most,
            },
        );
    }
}

/// The command that the report gives would find another input, or none.
fn note_if_unrepeatable(judge: &mut Judge, catch: &Catch) -> Result<()> {
    let Some(call) = &catch.generator_call else {
        return Ok(());
    };
    let again = inputs::make(
        judge,
        InputRequest::Program(call, Process::Fresh, Drawing::Unrecorded),
    );
    match again {
        Ok(Made::Task(task, _)) if task.payload == catch.task.payload => {}
        Err(error) if is_fatal(&error) => return Err(error),
        Ok(_) | Err(_) => judge
            .built
            .note(Some(&call.generator.name), Remark::Unrepeatable),
    }
    Ok(())
}
