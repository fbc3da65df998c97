//! Judges solutions on stored cases. Those with an answer come first, since they decide who may vote.

use std::collections::HashMap;

use anyhow::Result;

use super::leaks;
use super::pass::{self, Purpose};
use super::qualify::{Qualify, has_answer, qualify};
use super::rows::{JudgedCase, RowFinisher};
use super::stopping::{Stopper, Stopping};
use crate::judge::inputs::input_validators;
use crate::judge::prepared::{BuiltProblem, SolutionId};
use crate::workspace::cases::{Case, CaseAnswer};

/// The runs that may be left out. By default, none is.
#[derive(Clone, Copy, Default)]
pub struct Shortcuts {
    pub stopping: Stopping,
    /// A foreseen timeout that an earlier command has seen is not waited for again.
    pub remembers_timeouts: bool,
}

/// Judges the chosen solutions on the `chosen` ones among `all` of the problem's cases.
pub fn judge(
    built: &BuiltProblem,
    chosen: &[Case],
    all: &[Case],
    shortcuts: Shortcuts,
) -> Result<Vec<JudgedCase>> {
    let solutions: Vec<SolutionId> = built.ids().filter(|id| built[*id].is_chosen).collect();
    let invalid = input_validators::invalid_cases(built, chosen)?;
    let (answered, unanswered): (Vec<&Case>, Vec<&Case>) =
        chosen.iter().partition(|case| has_answer(built, case));
    let in_order = [&answered[..], &unanswered].concat();
    let originals = originals(&in_order);
    let stopper = Stopper::new(built, shortcuts.stopping, &in_order, &originals, &invalid);
    let purpose = Purpose::Verdicts {
        stopper: &stopper,
        remembers_timeouts: shortcuts.remembers_timeouts,
    };

    let distinct = answered
        .iter()
        .copied()
        .filter(|case| originals[&*case.name] == &*case.name);
    let mut judged = pass::run(built, &Vec::from_iter(distinct), &solutions, purpose)?;
    let never_stops = shortcuts.stopping == Stopping::Never;
    if answered.len() == all.iter().filter(|case| has_answer(built, case)).count() {
        let unstopped = solutions
            .iter()
            .copied()
            .filter(|id| !stopper.has_stopped(*id));
        built.case_evidence.mark_run_on_all(unstopped);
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
        let mut own = finisher.finish(own, case, &solutions);
        own.record.secret = built.problem.is_secret(&case.name);
        own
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
        if case.answer == CaseAnswer::Given
            && let Some(files) = case.identity()
        {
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
