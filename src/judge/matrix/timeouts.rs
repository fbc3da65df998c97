//! Remembers the runs that `expect` foresees to time out, and that are far past the limit.
//!
//! Most of a second `run` would go into watching them time out again. Only a whole run can show a
//! wrong answer, so none is spared unless this very build has failed to finish this very input.

use anyhow::Result;

use crate::judge::prepared::{Judge, SolutionId};
use crate::judge::running::{Process, Run, RunOptions};
use crate::judge::task::Task;
use crate::problem::Verdict;
use crate::process;

/// A run that is unfinished at this multiple of the limit would not finish in time on a quieter day.
const FAR_PAST: f64 = 1.5;

pub fn run(judge: &mut Judge, id: SolutionId, task: &Task) -> Result<Run> {
    let built = judge.built;
    let solution = &built[id];
    let has_other_inputs = built.problem.interactor.is_some()
        || task.setup.files.is_some()
        || !solution.source.data_files.is_empty();
    let is_foreseen = solution.solution.expectation.permits(Verdict::Tle);
    let (Some(runnable), true) = (solution.program(), is_foreseen && !has_other_inputs) else {
        return judge.run_fairly(id, task);
    };
    let limits = built.limits(id);
    let question = format!(
        "timeout of {} on {} {:?} {:?} under {limits:?} on {}",
        runnable.program.identity(),
        blake3::hash(&task.payload),
        task.setup.arguments,
        built.problem.files,
        process::machine()
    );
    let cache = &built.harness.builder.cache;
    let too_slow = format!("it used more than {:?} of CPU time", limits.time);
    if cache.recall(&question).is_some() {
        let why =
            format!("{too_slow} when this build last ran on this input; `judge` runs it again");
        let mut run = Run::never_started(Verdict::Tle, &why);
        run.log.cpu = limits.time;
        return Ok(run);
    }
    let options = RunOptions {
        grace: FAR_PAST,
        ..RunOptions::new(limits, Process::Fresh)
    };
    let mut run = judge.run(id, task, &options)?;
    if run.log.cpu >= limits.time.mul_f64(FAR_PAST) {
        cache.remember(&question, "yes");
    }
    if run.log.cpu > limits.time {
        run.answer = Err(Verdict::Tle);
        run.log.detail.get_or_insert_default().message = too_slow;
    }
    Ok(run)
}
