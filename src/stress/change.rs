//! Stresses what a change has touched: each edited solution against its old self, and each new one as usual.

use anyhow::Result;

use super::plan::{StressPlan, Stressed};
use super::stress;
use crate::judge::matrix::OldSelves;
use crate::judge::{BuiltProblem, Judge, SolutionId, Task, run_and_rule};
use crate::problem::Verdict;
use crate::workspace::cases::Case;
use crate::workspace::store::regressions::Regressions;

/// An old self has the last word only where nothing else says what is right. Gives `None` if nothing was searched.
pub fn stress_change(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &StressPlan,
    keep: Option<&Regressions>,
    old: &OldSelves,
) -> Result<Option<Stressed>> {
    let search = |part: &BuiltProblem, keep| {
        let stressed = stress(part, cases, plan, keep);
        for note in part.take_notes() {
            built.note(note.about.as_deref(), note.finding);
        }
        stressed
    };
    let has_interactor = built.problem.is_decided_by_interactor();
    let has_judge = |id: SolutionId| {
        has_interactor || built.problem.reference.is_some() && built.built_reference() != Some(id)
    };
    let mut searches = Vec::new();
    let mut unsettled = Vec::from_iter(built.runnable().filter(|id| built[*id].is_chosen));
    unsettled.retain(|id| has_judge(*id) || !old.settled.contains(id));
    if !unsettled.is_empty() {
        // Witnesses take a build each, which an edit that has an old self is spared.
        let mut problem = (*built.problem).clone();
        problem.choose_only(|one| unsettled.iter().any(|id| built[*id].solution == *one));
        let witnesses = problem.witnesses();
        searches.extend(search(
            &BuiltProblem::prepare(built.harness, problem, &witnesses)?,
            keep,
        )?);
    }
    for duel in old.duels.iter().filter(|_| !has_interactor) {
        let id = duel.solution;
        let mut failures = searches.iter().flat_map(|one| &one.failures);
        if !has_judge(id) {
            searches.extend(search(&duel.built, keep)?);
        } else if failures.all(|failure| failure.solution != built[id].name)
            && let Some(stressed) = search(&duel.built, None)?
            && let Some(task) = stressed.disputed_tasks.first()
            && !is_upheld(built, id, task)?
        {
            searches.push(stressed);
        }
    }
    Ok(searches.into_iter().reduce(joined))
}

/// Whether the reference gives the new answer. A brute force cannot, on an input that is too large for it.
fn is_upheld(built: &BuiltProblem, id: SolutionId, disputed: &Task) -> Result<bool> {
    let task = Task::new(&built.problem, disputed.input.clone());
    let Some(reference) = built.reference().filter(|_| !task.is_beyond_reference) else {
        return Ok(false);
    };
    let judgement = run_and_rule(&mut Judge::new(built, 1), &task, &[id, reference])?;
    Ok(judgement
        .ruling(id)
        .is_some_and(|ruling| ruling.verdict == Verdict::Ac))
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
    all.disputed_tasks.extend(more.disputed_tasks);
    more.reached
        .into_iter()
        .for_each(|row| row.add_to(&mut all.reached));
    all
}
