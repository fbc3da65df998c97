//! Judges solutions on stored cases. Those with an answer come first, since they decide who may vote.

mod pass;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, bail};

pub use self::pass::JudgedCase;
use self::pass::Purpose;
use super::built_problem::{BuiltProblem, SolutionId};
use super::harness::Harness;
use crate::model::problem::Problem;
use crate::model::records::WarningKind;
use crate::model::verdict::Verdict;
use crate::workspace::cases::{Case, CaseAnswer};

/// Judges the chosen solutions on the `chosen` ones among `all` of the problem's cases.
pub fn judge(built: &BuiltProblem, chosen: &[Case], all: &[Case]) -> Result<Vec<JudgedCase>> {
    let solutions: Vec<SolutionId> = built.ids().filter(|id| built[*id].is_chosen).collect();
    let (answered, unanswered): (Vec<&Case>, Vec<&Case>) =
        chosen.iter().partition(|case| has_answer(case));
    let mut of_answered = pass::run(built, &answered, &solutions, Purpose::Verdicts)?.into_iter();
    if answered.len() == all.iter().filter(|case| has_answer(case)).count() {
        mark_complete(built, &solutions);
    }
    if !unanswered.is_empty() {
        qualify(built, all, Qualify::Everyone)?;
    }
    let mut of_unanswered =
        pass::run(built, &unanswered, &solutions, Purpose::Verdicts)?.into_iter();
    let in_order = chosen.iter().filter_map(|case| match has_answer(case) {
        true => of_answered.next(),
        false => of_unanswered.next(),
    });
    Ok(in_order.collect())
}

/// Whose answers are tested on the cases before anyone is held to them.
#[derive(Clone, Copy, PartialEq)]
pub enum Qualify {
    Everyone,
    /// With a reference, it is tested alone. With none, everyone is.
    Reference,
    /// This is the same, but the reference gets only the small cases, and little time for each.
    ReferenceQuickly,
}

/// Runs solutions on the cases that have an answer, so that one which gives a wrong one has no say.
/// No ruling on a task with no answer may be reported before this.
pub fn qualify(built: &BuiltProblem, cases: &[Case], whom: Qualify) -> Result<()> {
    let only = built
        .built_reference()
        .filter(|_| whom != Qualify::Everyone);
    let is_quick = only.is_some() && whom == Qualify::ReferenceQuickly;
    let untested = built.runnable().filter(|id| {
        only.is_none_or(|only| only == *id)
            && !built[*id].solution.expectation.may_be_wrong()
            && !built[*id].record.is_complete.load(Relaxed)
    });
    let untested: Vec<SolutionId> = untested.collect();
    let has_rivals = built.runnable().count() > 1;
    if has_rivals && !untested.is_empty() && !built.lacks_reference() {
        let answered = cases.iter().filter(|case| has_answer(case));
        let mut answered: Vec<&Case> = answered
            .filter(|case| !is_quick || case.is_small())
            .collect();
        answered.sort_by_key(|case| case.bytes.unwrap_or(u64::MAX));
        if is_quick {
            pass::run(built, &answered, &untested, Purpose::HurriedVotes)?;
        } else {
            pass::run(built, &answered, &untested, Purpose::Votes)?;
            mark_complete(built, &untested);
        }
    }
    // These failures have no rows to show them.
    for id in untested
        .into_iter()
        .filter(|id| built[*id].is_chosen && built.built_reference() != Some(*id))
    {
        if let Some(case) = built[id].record.wrong_on.get() {
            let message = format!("it gives a wrong answer on {case}, so it has no vote");
            built.warn(Some(&built[id].name), WarningKind::NoVote, message);
        }
    }
    if let (Some(id), None) = (built.built_reference(), built.reference()) {
        let fault = match built[id].record.wrong_on.get() {
            Some(case) => format!("gives a wrong answer on {case}"),
            None => "is expected to get WA".into(),
        };
        let message =
            format!("the reference {fault}, so nothing is held to it; mend it or name another");
        built.warn(Some(&built[id].name), WarningKind::Contradicted, message);
    }
    Ok(())
}

fn has_answer(case: &Case) -> bool {
    case.answer != CaseAnswer::Missing
}

fn mark_complete(built: &BuiltProblem, solutions: &[SolutionId]) {
    for id in solutions {
        built[*id].record.is_complete.store(true, Relaxed);
    }
}

/// Sets the time limit of a package that states none, as its format says: a multiple of the
/// slowest accepted submission's time, rounded up to a whole second.
pub fn calibrate(harness: &Harness, problem: &mut Problem, cases: &[Case]) -> Result<()> {
    let Some(calibration) = problem.calibration.take() else {
        return Ok(());
    };
    let accepted = Problem {
        solutions: calibration.accepted,
        reference: None,
        ..problem.clone()
    };
    let judged = judge(
        &BuiltProblem::prepare(harness, accepted, &[])?,
        cases,
        cases,
    )?;
    let finished = judged.iter().flat_map(|case| &case.rows).filter(|row| {
        [Verdict::Ac, Verdict::Wa, Verdict::Ie, Verdict::Unchecked].contains(&row.verdict)
    });
    let Some(slowest_ms) = finished.map(|row| row.cpu_ms).reduce(f64::max) else {
        let name = &problem.name;
        bail!(
            "{name} states no time limit, and no accepted submission ran to set one; give --time-limit"
        );
    };
    let seconds = (slowest_ms * calibration.multiplier / 1000.0).ceil();
    problem.limits.time = Duration::from_secs(seconds.clamp(1.0, 3600.0) as u64);
    Ok(())
}
