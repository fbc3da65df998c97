//! Stresses what a change has touched: each edited solution against its old self, and each new one as usual.

use anyhow::Result;

use super::plan::{StressPlan, Stressed};
use super::stress;
use crate::judge::matrix::OldSelves;
use crate::judge::{BuiltProblem, SolutionId};
use crate::workspace::cases::Case;
use crate::workspace::store::regressions::Regressions;

/// An old self is the opponent only where nothing else says what is right. Gives `None` if nothing was searched.
pub fn stress_change(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &StressPlan,
    keep: Option<&Regressions>,
    old: &OldSelves,
) -> Result<Option<Stressed>> {
    let has_judge = |id: SolutionId| {
        built.problem.is_decided_by_interactor()
            || built.problem.reference.is_some() && built.built_reference() != Some(id)
    };
    let mut searches = Vec::new();
    for duel in old.duels.iter().filter(|duel| !has_judge(duel.solution)) {
        searches.extend(stress(&duel.built, cases, plan, keep)?);
        for note in duel.built.take_notes() {
            built.note(note.about.as_deref(), note.finding);
        }
    }
    let is_settled = |id: &SolutionId| old.known.contains(id) && !has_judge(*id);
    if built
        .runnable()
        .any(|id| built[id].is_chosen && !is_settled(&id))
    {
        let left_out = built
            .ids()
            .filter(is_settled)
            .filter(|id| built.built_reference() != Some(*id));
        let plan = StressPlan {
            left_out: left_out.collect(),
            ..plan.clone()
        };
        searches.extend(stress(built, cases, &plan, keep)?);
    }
    Ok(searches.into_iter().reduce(joined))
}

fn joined(mut all: Stressed, more: Stressed) -> Stressed {
    let seconds = all.totals.seconds + more.totals.seconds;
    let opponents =
        [&all, &more].map(|one| one.totals.reference.as_deref().unwrap_or("a majority"));
    all.totals.reference = Some(opponents.join(", ").into());
    all.totals.absorb(more.totals);
    all.totals.seconds = seconds;
    all.failures.extend(more.failures);
    all.failing_tasks.extend(more.failing_tasks);
    all.disagreements.extend(more.disagreements);
    more.reached
        .into_iter()
        .for_each(|row| row.add_to(&mut all.reached));
    all
}
