//! Gives each hole a small input, and lets holes share one wherever they can.

use std::slice;

use anyhow::Result;

use super::StageEnd;
use super::slips::{Exposed, Survivor};
use super::trials::{LIGHT, Mutant, Stumble, Trials};
use crate::input::{Input, Instance, shrink};
use crate::judge::{Judge, Process, SolutionId, Task};
use crate::language::slips::Slip;
use crate::problem::Verdict;
use crate::process::{Stopwatch, interrupt, pool};
use crate::stress::AnsweredTask;
use std::cmp::Reverse;

/// An input, and the holes that it would close as a case.
pub struct Proof {
    /// Has the right answer, if that is known.
    pub task: Task,
    pub gaps: Vec<Gap>,
}

/// A hole, apart from its input.
pub enum Gap {
    Solution {
        solution: SolutionId,
        verdict: Verdict,
        message: String,
    },
    Slip {
        solution: SolutionId,
        slip: Slip,
        verdict: Verdict,
        got: Option<String>,
    },
    /// What is `missing`, such as `n = 1`, may be in a case that has no answer.
    Bound {
        missing: String,
        has_unchecked_cases: bool,
    },
}

/// Makes one of those that have the same input.
pub fn merged(proofs: Vec<Proof>) -> Vec<Proof> {
    let mut merged: Vec<Proof> = Vec::new();
    for proof in proofs {
        match merged
            .iter_mut()
            .find(|earlier| earlier.task.payload == proof.task.payload)
        {
            Some(earlier) => earlier.gaps.extend(proof.gaps),
            None => merged.push(proof),
        }
    }
    merged
}

/// Gives the number of slips that a fresh process did not show to be wrong after all.
pub fn add_slips(
    trials: &Trials,
    mut exposed: Vec<Exposed>,
    proofs: &mut Vec<Proof>,
    end: StageEnd,
) -> Result<u64> {
    // The slips that took the longest to expose go first, since their inputs often expose the others too.
    let is_heavy = |one: &Exposed| trials.generated[one.trial].task.input.weight() > LIGHT;
    exposed.sort_by_key(|one| {
        (
            is_heavy(one),
            Reverse(one.trial),
            one.survivor.solution,
            one.survivor.slip.line,
        )
    });
    let mut inputs = inputs_for(trials, &exposed, end)?;
    // Each slip then takes the smallest that serves, which leaves some of the first inputs unneeded.
    inputs.sort_by_key(|input| input.task.payload.len());
    exposed.sort_by_key(|one| {
        (
            one.survivor.solution,
            one.survivor.slip.line,
            one.survivor.slip.kind,
        )
    });
    let jobs = trials.answering.harness.jobs;
    let stumbles = pool::map(
        jobs,
        exposed.len(),
        || (),
        |(), at| confirmed_stumble(trials, &exposed[at].survivor.mutant, &inputs),
    )?;

    let mut own = Vec::from_iter(inputs.into_iter().map(|input| Proof {
        task: input.task,
        gaps: Vec::new(),
    }));
    let mut unconfirmed = 0;
    for (one, stumble) in exposed.into_iter().zip(stumbles) {
        let Survivor { solution, slip, .. } = one.survivor;
        match stumble {
            Some(Stumble { at, verdict, got }) => own[at].gaps.push(Gap::Slip {
                solution,
                slip,
                verdict,
                got,
            }),
            None => unconfirmed += 1,
        }
    }
    proofs.extend(own.into_iter().filter(|proof| !proof.gaps.is_empty()));
    Ok(unconfirmed)
}

/// Shrinks the input of each slip that no earlier one's input exposes.
fn inputs_for(trials: &Trials, exposed: &[Exposed], end: StageEnd) -> Result<Vec<AnsweredTask>> {
    /// Most of the slips that are left will share an input, and need no time.
    const MOST_SHARES: usize = 5;
    let progress = trials.answering.harness.progress;
    progress.begin("shrinking", exposed.len() as u64);
    let mut inputs = Vec::new();
    let mut answerer = trials.judge();
    for (done, one) in exposed.iter().enumerate() {
        interrupt::check()?;
        let (mutant, judge) = (&one.survivor.mutant, &mut trials.judge());
        if !mutant
            .try_on(judge, &inputs, Process::Reused)?
            .is_some_and(|stumble| stumble.is_wrong())
        {
            let share = end.left() / (exposed.len() - done).min(MOST_SHARES) as u32;
            let own_end = StageEnd {
                clock: Stopwatch::start(),
                at: share,
            };
            inputs.push(smallest(
                trials,
                [&mut answerer, judge],
                mutant,
                &trials.generated[one.trial],
                own_end,
            )?);
        }
        progress.advance(1);
    }
    Ok(inputs)
}

/// The first of the inputs on which it is wrong. Nothing rests on a kept process alone.
fn confirmed_stumble(
    trials: &Trials,
    mutant: &Mutant,
    inputs: &[AnsweredTask],
) -> Result<Option<Stumble>> {
    let judge = &mut trials.judge();
    let mut start = 0;
    while let Some(kept) = mutant.try_on(judge, &inputs[start..], Process::Reused)? {
        let at = start + kept.at;
        let fresh = mutant.try_on(judge, &inputs[at..=at], Process::Fresh)?;
        if let Some(stumble) = fresh.filter(Stumble::is_wrong) {
            return Ok(Some(Stumble { at, ..stumble }));
        }
        start = at + 1;
    }
    Ok(None)
}

/// The error of a shrink that has only run out of time is `None`.
fn smallest(
    trials: &Trials,
    [answerer, judge]: [&mut Judge; 2],
    mutant: &Mutant,
    first: &AnsweredTask,
    end: StageEnd,
) -> Result<AnsweredTask> {
    let mut smallest = first.clone();
    let (Some(schema), Input::Typed(tests)) = (
        trials.answering.problem.interface.schema(),
        &first.task.input,
    ) else {
        return Ok(smallest);
    };
    let mut exposes = |tests: &[Instance]| {
        let Some(candidate) = trials.answer(answerer, Input::Typed(tests.to_vec()))? else {
            return Ok(false);
        };
        let stumble = mutant.try_on(judge, slice::from_ref(&candidate), Process::Reused)?;
        let is_exposed = stumble.is_some_and(|stumble| stumble.is_wrong());
        if is_exposed {
            smallest = candidate;
        }
        Ok::<_, Option<anyhow::Error>>(is_exposed)
    };
    let may_go_on = || match interrupt::check() {
        Err(interrupted) => Err(Some(interrupted.into())),
        Ok(()) if end.has_come() => Err(None),
        Ok(()) => Ok(()),
    };
    match shrink(schema, tests.clone(), &mut exposes, &may_go_on) {
        Err(Some(error)) => Err(error),
        Ok(_) | Err(None) => Ok(smallest),
    }
}
