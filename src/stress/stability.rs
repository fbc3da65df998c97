//! Tells a solution that answers at random from one that keeps state between calls.
//!
//! Both can fail once and pass the next time. But a solution with state does the same in every new
//! process that gets the same calls, and a random one does not.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;

use super::finding::Failure;
use crate::judge::{
    Calling, Comparison, Judge, Judgement, Process, Ruling, SolutionId, Task, excerpt,
};
use crate::model::answer::Answer;
use crate::model::records::Detail;
use crate::model::verdict::{Basis, Verdict};
use crate::process::Stopwatch;

/// A solution that has once been seen to change gets up to this many more runs or calls.
const RUNS_FOR_A_SUSPECT: usize = 500;
/// A witness that nothing speaks against gets only this many, since every failure pays for them.
const RUNS_FOR_A_WITNESS: usize = 8;
const CALLS_IN_A_WORKER: usize = 50;
const FEWEST_PROCESSES: usize = 4;
const LONGEST_TRIAL: Duration = Duration::from_secs(3);

/// A run's answer, or the verdict that says why it has none.
pub type Ending = Result<Answer, Verdict>;

/// How the solution's run in a judgement ended.
pub fn ending_of(judgement: &Judgement, id: SolutionId) -> Result<Option<Ending>> {
    Ok(match judgement.runs.of(id).map(|run| run.answer) {
        None => None,
        Some(Err(verdict)) => Some(Err(verdict)),
        Some(Ok(answer)) => Some(Ok(Cow::into_owned(judgement.runs.answer(answer)?))),
    })
}

/// Passing a limit is no sign of randomness: it can come from the machine, or from a worker's age.
pub fn differ(judge: &mut Judge, task: &Task, first: &Ending, second: &Ending) -> Result<bool> {
    Ok(match (first, second) {
        (Ok(first), Ok(second)) => matches!(
            judge.compare_both_ways(task, first, second)?,
            Comparison::Wrong(_)
        ),
        (Ok(_), Err(verdict)) | (Err(verdict), Ok(_)) => *verdict == Verdict::Re,
        (Err(_), Err(_)) => false,
    })
}

/// Whether new processes differ among themselves. `usual` is what one of them gave.
pub fn is_random(judge: &mut Judge, task: &Task, id: SolutionId, usual: &Ending) -> Result<bool> {
    Ok(odd_ending(judge, task, id, usual, RUNS_FOR_A_SUSPECT)?.is_some())
}

/// The failure of the witness whose answer `failure` was held to, if that answer does not hold.
pub fn of_witness(judge: &mut Judge, task: &Task, failure: &Failure) -> Result<Option<Failure>> {
    let (Some(&witness), Some(answer)) = (failure.ruling.witnesses.first(), &failure.expected)
    else {
        return Ok(None);
    };
    let given = Ok(answer.clone());
    let other = odd_ending(judge, task, witness, &given, RUNS_FOR_A_WITNESS)?;
    Ok(other.map(|other| unstable(Ruling::new(witness, Verdict::Wa), given, other)))
}

/// The failure of a solution that ended in two different ways. `ruling` is on the `first`.
pub fn unstable(mut ruling: Ruling, first: Ending, second: Ending) -> Failure {
    let describe = |ending: &Ending| {
        ending
            .as_ref()
            .map_or_else(Verdict::to_string, Answer::brief)
    };
    let mut detail = match (&first, &second) {
        (Ok(first), Ok(second)) => excerpt::of_answers(second, first),
        _ => ruling
            .detail
            .as_deref()
            .cloned()
            .unwrap_or_else(Detail::default),
    };
    detail.message = format!(
        "on this input it gave {} once and {} when it was run again; is it random, or is its behaviour undefined?",
        describe(&first),
        describe(&second)
    );
    if !ruling.verdict.is_failure() {
        let verdict = second.as_ref().err().copied().unwrap_or(Verdict::Wa);
        ruling = Ruling::new(ruling.solution, verdict);
    }
    ruling.detail = Some(detail.into());
    Failure {
        ruling,
        got: first.ok(),
        expected: second.ok(),
        expected_basis: Basis::None,
    }
}

/// An ending unlike `usual` that comes in one new process and not in another.
fn odd_ending(
    judge: &mut Judge,
    task: &Task,
    id: SolutionId,
    usual: &Ending,
    runs: usize,
) -> Result<Option<Ending>> {
    let Some(program) = judge.built[id].program() else {
        return Ok(None);
    };
    let (process, mut calls) = match program.calling {
        Calling::Function { .. } if runs > CALLS_IN_A_WORKER => {
            (Process::Reused, CALLS_IN_A_WORKER)
        }
        Calling::Function { .. } | Calling::Stdio => (Process::Fresh, 1),
    };
    let clock = Stopwatch::start();
    // One call shows whether the function is too slow to be called many times.
    let first = judge.run(id, task, &judge.options(Process::Fresh))?;
    if differ(judge, task, usual, &first.answer)? {
        return Ok(Some(first.answer));
    }
    if first.log.time * runs as u32 > LONGEST_TRIAL {
        calls = 1;
    }
    let mut first_oddities: Option<Vec<(usize, Ending)>> = None;
    for processes in 1..runs / calls {
        judge.runner.restart(program)?;
        let payloads = vec![&task.payload[..]; calls];
        let mut oddities = Vec::new();
        for (call, run) in judge
            .runner
            .run_many(program, &payloads, &judge.options(process))?
            .into_iter()
            .enumerate()
        {
            if differ(judge, task, usual, &run.answer)? {
                oddities.push((call, run.answer));
            }
        }
        let known = first_oddities.get_or_insert_with(|| oddities.clone());
        let calls_of =
            |oddities: &[(usize, Ending)]| Vec::from_iter(oddities.iter().map(|(call, _)| *call));
        // State cannot explain an oddity in a process's very first call.
        if calls_of(known) != calls_of(&oddities) || calls_of(known).contains(&0) {
            return Ok(oddities.pop().or(known.pop()).map(|(_, ending)| ending));
        }
        if processes >= FEWEST_PROCESSES && clock.elapsed() > LONGEST_TRIAL {
            break;
        }
    }
    Ok(None)
}
