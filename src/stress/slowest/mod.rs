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
use super::counterexample::{self, Reported};
use super::finding::{Evidence, Failure, Finding};
use super::minimize::{Shrunk, minimize};
use super::plan::StressPlan;
use super::{SHRINKING_TIME, Stressed};
use crate::judge::{BuiltProblem, Judge, Process, SolutionId, excerpt, inputs, milliseconds};
use crate::model::records::{Counterexample, FEW_INPUTS, Origin, Slowest, WarningKind};
use crate::model::text::{self, counted, listed};
use crate::process::pool;
use crate::workspace::regressions::{KeptFor, Regression, Regressions};

const TIME_FOR_EACH_SOLUTION: Duration = Duration::from_secs(15);

/// The plan's time is for all the solutions together, and its inputs are for each.
pub fn hunt_slowest(
    built: &BuiltProblem,
    plan: &StressPlan,
    keep: Option<&Regressions>,
) -> Result<Stressed> {
    inputs::build_generators(built, &plan.sources)?;
    let leads = Leads::new(&built.problem, plan);
    warn_of_unbounded(built, &leads);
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
            report(judge, hunted[at], quarry, keep)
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
        let message = "it was not hunted, since its `max` keeps it to small inputs";
        built.warn(
            Some(&built[id].name),
            WarningKind::Reference,
            message.into(),
        );
    }
    built[id].is_chosen && !is_spared
}

fn warn_of_unbounded(built: &BuiltProblem, leads: &Leads) {
    let unbounded = leads.ruler.unbounded();
    let message = if built.problem.interface.schema().is_none() {
        format!(
            "nothing says how large an input may be, so these times hold only for what the generator prints; {}",
            built.problem.how_to_describe()
        )
    } else if !unbounded.is_empty() {
        format!(
            "no upper bound is stated for {}, so a real input may be larger and slower; state one in problem.yaml",
            listed(&unbounded)
        )
    } else {
        return;
    };
    built.warn(None, WarningKind::Unbounded, message);
}

fn report(
    judge: &mut Judge,
    id: SolutionId,
    quarry: Quarry,
    keep: Option<&Regressions>,
) -> Result<(Option<Slowest>, Vec<Counterexample>)> {
    let built = judge.built;
    let mut failures = Vec::new();
    if let Some((crash, failure)) = quarry.crash {
        let finding = finding(&crash, failure);
        let shrunk = minimize(judge, &finding, SHRINKING_TIME)?;
        let sanitizer = counterexample::sanitizer_findings(judge, &shrunk)?;
        failures.push(counterexample::report(
            built, &finding, shrunk, sanitizer, keep,
        ));
    }
    let Some(timed) = quarry.slowest else {
        if failures.is_empty() {
            let why = quarry.obstacle.unwrap_or("the time ran out first".into());
            built.warn(
                Some(&built[id].name),
                WarningKind::Generator,
                format!("it was timed on no input: {why}"),
            );
        }
        return Ok((None, counterexamples(failures)));
    };
    if quarry.breach.is_none() && quarry.trials < FEW_INPUTS {
        let message = format!(
            "it was timed on only {}, so a slower one is likely; give the hunt more with --for or --inputs",
            counted(quarry.trials, "input")
        );
        built.warn(Some(&built[id].name), WarningKind::FewInputs, message);
    }
    let regression = Regression {
        solution: &built[id].name,
        reason: KeptFor::Slowness(&timed.candidate.description),
        input: &timed.candidate.task.input,
        expected: None,
        answered_by: Vec::new(),
    };
    // An input that may break a rule must not become a case, as with any counterexample.
    let keep = keep.filter(|_| built.problem.unread.is_empty());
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
        let finding = finding(&timed, failure);
        let whole = Shrunk::unchanged(&finding, finding.evidence.clone());
        let mut reported = counterexample::report(built, &finding, whole, Vec::new(), None);
        if let Reported::Failure(failure) = &mut reported {
            failure.saved.clone_from(&row.saved);
        }
        failures.insert(0, reported);
    }
    Ok((Some(row), counterexamples(failures)))
}

fn finding(timed: &Timed, failure: Failure) -> Finding {
    let evidence = Evidence::Failure(failure);
    Finding {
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
