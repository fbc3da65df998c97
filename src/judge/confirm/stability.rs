//! Tells a solution that answers at random from one that keeps state between calls.
//!
//! Both can fail once and pass the next time. But a solution with state does the same in every new
//! process that gets the same calls, and a random one does not.

use std::time::Duration;

use anyhow::Result;

use crate::input::{Answer, Interface};
use crate::judge::check::Comparison;
use crate::judge::prepared::{Judge, SolutionId};
use crate::judge::running::{Ending, Process};
use crate::judge::task::Task;
use crate::problem::Verdict;
use crate::process::Stopwatch;
use crate::results::findings::TwoEndings;

/// A solution that has once been seen to change gets up to this many more processes.
const PROCESSES_FOR_A_PROGRAM: usize = 500;
const WORKERS_FOR_A_FUNCTION: usize = 10;
/// A function that failed once in a usual search is nearly sure to fail again in this many calls a worker.
const MOST_CALLS_IN_A_WORKER: usize = 10_000;
const MOST_BYTES_FOR_A_WORKER: usize = 4 << 20;
/// A witness that nothing speaks against gets only this many, since every failure pays for them.
const PROCESSES_FOR_A_WITNESS: usize = 8;
const FEWEST_PROCESSES: usize = 4;
const LONGEST_TRIAL: Duration = Duration::from_secs(3);

/// The end of the message about a function that fails only after other calls.
pub const KEEPS_STATE: &str = "It does so only after other calls in the same process, as LeetCode makes them. \
    Reset any global or static variable at the start of each call.";

/// Passing a limit is no sign of randomness: it can come from the machine, or from a worker's age.
pub fn differ(judge: &mut Judge, task: &Task, first: &Ending, second: &Ending) -> Result<bool> {
    Ok(match (first, second) {
        (Ok(first), Ok(second)) => matches!(
            judge.compare_both_ways(task, first, second)?,
            Comparison::Wrong(_)
        ),
        (Ok(_), Err(verdict)) | (Err(verdict), Ok(_)) => {
            matches!(verdict, Verdict::Re | Verdict::Wa)
        }
        (Err(_), Err(_)) => false,
    })
}

/// Whether new processes differ among themselves. `usual` is what one of them gave.
pub fn is_random(judge: &mut Judge, task: &Task, id: SolutionId, usual: &Ending) -> Result<bool> {
    let (processes, calls) = match judge.built.problem.interface {
        Interface::Stdio(_) => (PROCESSES_FOR_A_PROGRAM, 1),
        Interface::Function(..) => {
            let one_call = judge
                .run(id, task, &judge.options(id, Process::Fresh))?
                .log
                .time;
            let by_time =
                LONGEST_TRIAL.div_duration_f64(one_call) as usize / WORKERS_FOR_A_FUNCTION;
            let by_size = MOST_BYTES_FOR_A_WORKER / task.payload.len().max(1);
            (
                WORKERS_FOR_A_FUNCTION,
                by_time.min(by_size).clamp(1, MOST_CALLS_IN_A_WORKER),
            )
        }
    };
    Ok(odd_ending(judge, task, id, usual, processes, calls)?.is_some())
}

/// What else a witness gives, if the answer that it `gave` does not hold in new processes.
pub fn other_ending(
    judge: &mut Judge,
    task: &Task,
    witness: SolutionId,
    gave: &Ending,
) -> Result<Option<Ending>> {
    odd_ending(judge, task, witness, gave, PROCESSES_FOR_A_WITNESS, 1)
}

pub fn two_endings(first: &Ending, second: &Ending) -> TwoEndings {
    let [first, second] = [first, second].map(|ending| {
        ending
            .as_ref()
            .map_or_else(Verdict::to_string, Answer::brief)
    });
    TwoEndings { first, second }
}

/// An ending unlike `usual` that comes in one new process and not in another.
fn odd_ending(
    judge: &mut Judge,
    task: &Task,
    id: SolutionId,
    usual: &Ending,
    processes: usize,
    calls: usize,
) -> Result<Option<Ending>> {
    let Some(program) = judge.built[id].program() else {
        return Ok(None);
    };
    let options = judge.options(
        id,
        if calls > 1 {
            Process::Reused
        } else {
            Process::Fresh
        },
    );
    let tasks = vec![task; calls];
    let clock = Stopwatch::start();
    let mut odd = None;
    // For each process, this has the first call that ended oddly, if one did.
    let mut first_odd_calls = Vec::new();
    while first_odd_calls.len() < processes
        && (first_odd_calls.len() < FEWEST_PROCESSES || clock.elapsed() < LONGEST_TRIAL)
    {
        judge.runner.restart(program)?;
        let mut first_odd_call = None;
        for (call, run) in judge
            .run_many(program, &tasks, &options)?
            .into_iter()
            .enumerate()
        {
            if differ(judge, task, usual, &run.answer)? {
                first_odd_call = Some(call);
                odd = Some(run.answer);
                break;
            }
        }
        first_odd_calls.push(first_odd_call);
        // State cannot explain an oddity in a process's very first call.
        if first_odd_call == Some(0) || first_odd_call != first_odd_calls[0] {
            return Ok(odd);
        }
    }
    Ok(None)
}
