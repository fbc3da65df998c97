//! Hunts each solution's slowest legal input. It needs no right answers, and checks none.
//!
//! A `lead` is a way to make an input. A `hunt` ranks leads on small inputs, changes the best of
//! them, and times the most promising at full size.

mod hunt;
mod lead;

use std::time::Duration;

use anyhow::Result;

use self::hunt::{Hunt, Quarry, Timed};
use self::lead::Leads;
use super::catch::{Catch, Evidence, Failure};
use super::counterexample::{self, Reported, Reporter};
use super::minimize::{Shrunk, minimize};
use super::plan::{StressPlan, Stressed};
use crate::judge::{BuiltProblem, Judge, Process, SolutionId, excerpt, inputs, milliseconds};
use crate::problem::Basis;
use crate::process::pool;
use crate::results::findings::{Doubt, Remark};
use crate::results::records::{Counterexample, FEW_INPUTS, Origin, Slowest};
use crate::text;
use crate::workspace::store::regressions::{KeptFor, Regression, Regressions};

const TIME_FOR_EACH_SOLUTION: Duration = Duration::from_secs(15);

/// The plan's time is for all the solutions together, and its inputs are for each.
pub fn hunt_slowest(
    built: &BuiltProblem,
    plan: &StressPlan,
    keep: Option<&Regressions>,
) -> Result<Stressed> {
    inputs::build_generators(built, &plan.sources)?;
    let leads = Leads::new(&built.problem, plan);
    note_unbounded(built, &leads);
    let hunted: Vec<SolutionId> = built
        .runnable()
        .filter(|id| is_hunted(built, *id))
        .collect();
    let harness = built.harness;
    let jobs = harness.jobs.min(hunted.len()).max(1);
    let rounds = hunted.len().div_ceil(jobs).max(1) as u32;
    let time = plan
        .time
        .map_or(TIME_FOR_EACH_SOLUTION, |time| time / rounds);
    harness.progress.begin(
        &format!("hunting in {}", built.problem.name),
        hunted.len() as u64,
    );
    let results = pool::map(
        jobs,
        hunted.len(),
        || Judge::new(built, jobs),
        |judge, at| {
            let quarry = Hunt::new(judge, hunted[at], &leads, time, plan.inputs).run()?;
            harness.progress.advance(1);
            report(judge, hunted[at], quarry, plan, keep)
        },
    )?;
    let mut stressed = Stressed::default();
    for (slowest, failures) in results {
        stressed.totals.inputs += slowest.as_ref().map_or(0, |row| row.trials);
        stressed.slowest.extend(slowest);
        stressed.failures.extend(failures);
    }
    Ok(stressed)
}

/// A reference with a `max` is known to be too slow for large inputs.
fn is_hunted(built: &BuiltProblem, id: SolutionId) -> bool {
    let has_max = built
        .problem
        .reference
        .as_ref()
        .is_some_and(|one| !one.max.is_empty());
    let is_spared = has_max && built.built_reference() == Some(id);
    if is_spared && built[id].is_chosen {
        built.note_of(id, Remark::ReferenceNotHunted);
    }
    built[id].is_chosen && !is_spared
}

fn note_unbounded(built: &BuiltProblem, leads: &Leads) {
    let unbounded = leads.ruler.unbounded();
    if built.problem.interface.schema().is_none() {
        built.note(
            None,
            Remark::Undescribed {
                advice: built.problem.how_to_describe().into(),
            },
        );
    } else if !unbounded.is_empty() {
        built.note(
            None,
            Remark::Unbounded {
                sizes: unbounded.iter().map(ToString::to_string).collect(),
            },
        );
    }
}

fn report(
    judge: &mut Judge,
    id: SolutionId,
    quarry: Quarry,
    plan: &StressPlan,
    keep: Option<&Regressions>,
) -> Result<(Option<Slowest>, Vec<Counterexample>)> {
    let built = judge.built;
    let mut failures = Vec::new();
    if let Some((crash, failure)) = quarry.crash {
        let catch = catch(&crash, failure);
        let shrunk = minimize(judge, &catch, plan.shrinking)?;
        let sanitizer = counterexample::sanitizer_faults(judge, &shrunk)?;
        failures.push(Reporter::new(built, keep).report(&catch, shrunk, sanitizer));
    }
    let Some(timed) = quarry.slowest else {
        if failures.is_empty() {
            built.note_of(
                id,
                Doubt::NoInputTimed {
                    why: quarry.obstacle,
                },
            );
        }
        return Ok((None, counterexamples(failures)));
    };
    if quarry.breach.is_none() && quarry.trials < FEW_INPUTS {
        built.note_of(
            id,
            Remark::FewTrials {
                inputs: quarry.trials,
            },
        );
    }
    let regression = Regression {
        solution: &built[id].name,
        reason: KeptFor::Slowness(&timed.candidate.description),
        input: &timed.candidate.task.input,
        expected: None,
        answered_by: Vec::new(),
    };
    // An input that may break a rule must not become a case, as with any counterexample.
    let keep = if Reporter::new(built, None).doubt(Basis::None).is_none() {
        keep
    } else {
        None
    };
    let saved = keep.and_then(|keep| counterexample::keep(built, keep, &regression));
    let row = Slowest {
        problem: built.problem.name.clone(),
        solution: built[id].name.clone(),
        cpu_ms: milliseconds(timed.cpu),
        past_limit: quarry.breach.as_ref().map(|failure| failure.ruling.verdict),
        description: timed.candidate.description.clone(),
        input: excerpt::of_input(&built.problem.interface, &timed.candidate.task.input),
        saved: saved.as_deref().map(text::shown),
        trials: quarry.trials,
    };
    if let Some(failure) = quarry.breach {
        let catch = catch(&timed, failure);
        let whole = Shrunk::unchanged(&catch, catch.evidence.clone());
        let mut reported = Reporter::new(built, None).report(&catch, whole, Vec::new());
        if let Reported::Failure(failure) = &mut reported {
            failure.saved.clone_from(&row.saved);
        }
        failures.insert(0, reported);
    }
    Ok((Some(row), counterexamples(failures)))
}

fn catch(timed: &Timed, failure: Failure) -> Catch {
    let evidence = Evidence::Failure(failure);
    Catch {
        solutions: evidence.involved(),
        evidence,
        task: timed.candidate.task.clone(),
        origin: Origin::Hunted(timed.candidate.description.clone()),
        generator_call: timed.candidate.generator_call.clone(),
        process: Process::Reused,
    }
}

fn counterexamples(reported: Vec<Reported>) -> Vec<Counterexample> {
    let failures = reported.into_iter().filter_map(|one| match one {
        Reported::Failure(failure) => Some(*failure),
        Reported::Disagreement(_) => None,
    });
    failures.collect()
}
