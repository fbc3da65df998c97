//! Judges solutions on stored cases. Those with an answer come first, since they decide who may vote.

mod leaks;
mod pass;
mod rows;
mod stopping;
mod timeouts;

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

pub use self::pass::JudgedCase;
use self::pass::Purpose;
use self::rows::RowFinisher;
use self::stopping::Stopper;
use super::built_problem::{BuiltProblem, SolutionId};
use super::input_validators;
use crate::problem::Stopping;
use crate::results::findings::{Doubt, Fault, WrongReference};
use crate::workspace::cases::case::{Case, CaseAnswer};

/// Judges the chosen solutions on the `chosen` ones among `all` of the problem's cases.
pub fn judge(built: &BuiltProblem, chosen: &[Case], all: &[Case]) -> Result<Vec<JudgedCase>> {
    let solutions: Vec<SolutionId> = built.ids().filter(|id| built[*id].is_chosen).collect();
    let invalid = input_validators::invalid_cases(built, chosen)?;
    let (answered, unanswered): (Vec<&Case>, Vec<&Case>) =
        chosen.iter().partition(|case| has_answer(built, case));
    let in_order = [&answered[..], &unanswered].concat();
    let originals = originals(&in_order);
    let stopper = Stopper::new(built, &in_order, &originals, &invalid);
    let purpose = Purpose::Verdicts(&stopper);

    let distinct = answered
        .iter()
        .copied()
        .filter(|case| originals[&*case.name] == &*case.name);
    let mut judged = pass::run(built, &Vec::from_iter(distinct), &solutions, purpose)?;
    let never_stops = built.problem.stopping == Stopping::Never;
    if answered.len() == all.iter().filter(|case| has_answer(built, case)).count() {
        let unstopped = solutions
            .iter()
            .copied()
            .filter(|id| !stopper.has_stopped(*id));
        mark_complete(built, &Vec::from_iter(unstopped));
    }
    if !unanswered.is_empty() {
        qualify(built, all, Qualify::Everyone)?;
    }
    // Who votes on a case depends on who has been stopped, which must not depend on a race.
    for cases in unanswered.chunks(if never_stops { usize::MAX } else { 1 }) {
        judged.extend(pass::run(built, cases, &solutions, purpose)?);
    }

    leaks::find(built, all, &solutions, &mut judged)?;

    let places: HashMap<_, usize> = judged
        .iter()
        .map(|case| case.record.case.clone())
        .zip(0..)
        .collect();
    let mut uses_left = vec![0; judged.len()];
    originals
        .values()
        .for_each(|name| uses_left[places[*name]] += 1);
    let mut finisher = RowFinisher::new(built, &stopper, &invalid);
    let finish = |case: &Case| {
        let at = places[originals[&*case.name]];
        uses_left[at] -= 1;
        // A class's rows are too many to copy without need.
        let own = if uses_left[at] == 0 {
            std::mem::take(&mut judged[at])
        } else {
            judged[at].clone()
        };
        finisher.finish(own, case, &solutions)
    };
    Ok(chosen.iter().map(finish).collect())
}

/// For each case's name, this has that of the first case which is the same in all but its name.
/// Groups share their cases by links, and each is run only once.
fn originals<'a>(cases: &[&'a Case]) -> HashMap<&'a str, &'a str> {
    let mut by_files: HashMap<_, Vec<&Case>> = HashMap::new();
    let mut originals = HashMap::new();
    for &case in cases {
        let mut original = case;
        if let Some(files) = case.identity().filter(|_| case.answer == CaseAnswer::Given) {
            let twins = by_files
                .entry((files, &case.setup.arguments, &case.setup.files))
                .or_default();
            match twins.iter().find(|twin| twin.check == case.check) {
                Some(twin) => original = twin,
                None => twins.push(case),
            }
        }
        originals.insert(&*case.name, &*original.name);
    }
    originals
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
            && built[*id].solution.handed_in().is_none()
            && !built[*id].record.is_complete.load(Relaxed)
    });
    let untested: Vec<SolutionId> = untested.collect();
    let has_rivals = built.runnable().count() > 1;
    if has_rivals && !untested.is_empty() && !built.lacks_reference() {
        let answered = cases.iter().filter(|case| has_answer(built, case));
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
            built.note_of(id, Fault::WrongOnUnshownCase { case: case.clone() });
        }
    }
    if let (Some(id), None) = (built.built_reference(), built.reference()) {
        let case = built[id].record.wrong_on.get().cloned();
        let how = case.map_or(WrongReference::ByExpect, WrongReference::OnCase);
        built.note_of(id, Doubt::ReferenceWrong(how));
    }
    Ok(())
}

fn has_answer(built: &BuiltProblem, case: &Case) -> bool {
    case.answer_in(&built.problem) != CaseAnswer::Missing
}

fn mark_complete(built: &BuiltProblem, solutions: &[SolutionId]) {
    for id in solutions {
        built[*id].record.is_complete.store(true, Relaxed);
    }
}
