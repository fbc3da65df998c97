//! Tests solutions on the cases that have an answer, before anybody is held to their word.

use anyhow::Result;

use super::pass::{self, Purpose};
use crate::judge::prepared::{BuiltProblem, SolutionId};
use crate::results::findings::{Doubt, Fault, WrongReference};
use crate::workspace::cases::{Case, CaseAnswer};

/// Whose answers are tested on the cases before anyone is held to them.
#[derive(Clone, Copy, PartialEq)]
pub enum Qualify<'a> {
    Everyone,
    /// With a reference, it is tested alone. With none, everyone is.
    Reference,
    /// Like `Reference`, but the reference gets only the small cases, and little time for each.
    ReferenceQuickly,
    /// These solutions are tested as quickly, so that one which fails a sample is not called right.
    Quickly(&'a [SolutionId]),
}

/// Runs solutions on the cases that have an answer, so that one which gives a wrong one has no say.
/// No ruling on a task with no answer may be reported before this.
pub fn qualify(built: &BuiltProblem, cases: &[Case], whom: Qualify) -> Result<()> {
    let reference = built.built_reference();
    let (only, is_quick) = match (whom, &reference) {
        (Qualify::Quickly(some), _) => (Some(some), true),
        (Qualify::Everyone, _) | (_, None) => (None, false),
        (_, Some(reference)) => (
            Some(std::slice::from_ref(reference)),
            whom == Qualify::ReferenceQuickly,
        ),
    };
    let untested = built.runnable().filter(|id| {
        only.is_none_or(|only| only.contains(id))
            && built[*id].solution.is_meant_to_be_right()
            && !built.case_evidence.has_run_on_all(*id)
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
            built
                .case_evidence
                .mark_run_on_all(untested.iter().copied());
        }
    }
    // A failure in this pass has no row to show it.
    for id in untested
        .into_iter()
        .filter(|id| built[*id].is_chosen && built.built_reference() != Some(*id))
    {
        if let Some(case) = built.case_evidence.wrong_on(id) {
            built.note_of(id, Fault::WrongOnUnshownCase { case: case.clone() });
        }
    }
    if let (Some(id), None) = (built.built_reference(), built.reference()) {
        let case = built.case_evidence.wrong_on(id).cloned();
        let how = case.map_or(WrongReference::ByExpect, WrongReference::OnCase);
        built.note_of(id, Doubt::ReferenceWrong(how));
    }
    Ok(())
}

pub fn has_answer(built: &BuiltProblem, case: &Case) -> bool {
    case.answer_in(&built.problem) != CaseAnswer::Missing
}
