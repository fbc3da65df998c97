//! Takes one program's costs on one task. `compare`, `scale` and `explain` get every figure from here.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::samples::Samples;
use crate::input::Answer;
use crate::judge::stability::two_endings;
use crate::judge::{
    Calling, Comparison, Judge, Process, Run, RunLog, RunOptions, Runnable, Task, milliseconds,
};
use crate::problem::Verdict;
use crate::process::limits::Limits;
use crate::process::{Counter, Stopwatch};
use crate::results::findings::{Doubt, Fault, Finding, Remark};

const WARM_UP: Duration = Duration::from_millis(2);
const WARM_UP_WITH_JIT: Duration = Duration::from_millis(400);
/// Caches and page faults are nothing to a compiled call this long, so it needs no warming up.
pub const LONG_CALL_MS: f64 = 50.0;
/// A clock may read zero, and ratios divide by a time.
const SHORTEST_MS: f64 = 1e-6;

/// Measures one program. It stops for good once the program fails or changes its answer.
#[derive(Clone)]
pub struct Sampler {
    pub name: Arc<str>,
    pub program: Arc<Runnable>,
    /// A function is called this many times in one sample.
    pub repeats: usize,
    /// A function that keeps work between calls is started afresh for each sample.
    pub takes_first_calls: bool,
    /// The quickest call of the last warm-up.
    pub warm_ms: f64,
    /// The solution's first answer, which every later one must match.
    pub answer: Option<Answer>,
    /// Why it stopped.
    pub failure: Option<Finding>,
    pub times: Samples,
    pub counts: Option<Samples>,
    /// The number of processes that were started for only one use.
    fresh_processes: usize,
}

impl Sampler {
    pub fn new(name: Arc<str>, program: &Arc<Runnable>) -> Sampler {
        Sampler {
            name,
            program: program.clone(),
            repeats: 1,
            takes_first_calls: false,
            warm_ms: 0.0,
            answer: None,
            failure: None,
            times: Samples::default(),
            counts: None,
            fresh_processes: 0,
        }
    }

    /// A function is sampled in its worker. A program's start-up is part of what is timed.
    pub fn process(&self) -> Process {
        match self.program.calling {
            Calling::Function(_) if !self.takes_first_calls => Process::Reused,
            Calling::Function(_) | Calling::Stdio | Calling::Files(_) => Process::Fresh,
        }
    }

    pub fn has_jit(&self) -> bool {
        self.program.program.has_jit()
    }

    /// Generous limits: the solution has been judged already, and a slow spell should not put it out.
    fn limits(&self, judge: &Judge) -> Limits {
        let limits = judge.built.limits_of(&self.program);
        Limits {
            time: limits.time * 3,
            memory: limits.memory * 2,
            ..limits
        }
    }

    /// The milliseconds of one call or run.
    pub fn sample(&mut self, judge: &mut Judge, task: &Task) -> Result<Option<f64>> {
        let is_reused = self.process() == Process::Reused;
        let options = RunOptions {
            repeats: if is_reused { self.repeats } else { 1 },
            ..RunOptions::new(self.limits(judge), self.process())
        };
        self.fresh_processes += usize::from(!is_reused);
        let clock = Stopwatch::start();
        let log = self.run(judge, task, &options)?;
        self.times.spent += clock.elapsed();
        Ok(log.map(|log| sample_ms(log.time)))
    }

    /// The instructions of a program's run, or of each of a function's first `calls` in a new process.
    pub fn count(
        &mut self,
        judge: &mut Judge,
        task: &Task,
        counter: &Counter,
        calls: usize,
    ) -> Result<Option<Vec<u64>>> {
        let mut options = RunOptions {
            repeats: calls,
            ..RunOptions::new(self.limits(judge), Process::Fresh)
        };
        if let Counter::Valgrind(_) = counter {
            // valgrind can hang, so it gets a multiple of what the program needs, not of the time limit.
            let plain = judge.run_program(&self.program, task, &options)?;
            options.limits.time = options.limits.time.min(3 * plain.log.cpu);
        }
        options.limits = counter.widen(options.limits);
        options.counter = Some(counter);
        Ok(self.run(judge, task, &options)?.map(|log| log.instructions))
    }

    fn run(
        &mut self,
        judge: &mut Judge,
        task: &Task,
        options: &RunOptions,
    ) -> Result<Option<RunLog>> {
        if self.failure.is_some() {
            return Ok(None);
        }
        let Run { answer, log } = judge.run_program(&self.program, task, options)?;
        let failure: Finding = match (answer, &self.answer) {
            (Ok(first), None) => {
                self.answer = Some(first);
                return Ok(Some(log));
            }
            (Ok(got), Some(first)) if got == *first => return Ok(Some(log)),
            // valgrind has its own arithmetic and lacks some instructions, so nothing under it is a fault.
            (Err(verdict), _) if options.counter.is_some() => {
                let why = match verdict {
                    Verdict::Skipped => log.complaint(),
                    _ => format!("it got {verdict} under the counter: {}", log.complaint()),
                };
                Remark::Uncountable { why }.into()
            }
            (Err(verdict), None) => Remark::Untimed(verdict).into(),
            (Err(verdict), _) if verdict.is_over_limit() => Remark::Untimed(verdict).into(),
            (Err(verdict), Some(first)) => Fault::ChangedWhileTimed {
                endings: two_endings(&Ok(first.clone()), &Err(verdict)),
                is_reused: log.is_reused,
            }
            .into(),
            (Ok(got), Some(first)) => match judge.compare(task, first, &got)? {
                Comparison::Accepted(_) => return Ok(Some(log)),
                Comparison::Wrong(_) if options.counter.is_some() => {
                    let why = format!(
                        "its answer changed from {} to {} under the counter",
                        first.brief(),
                        got.brief()
                    );
                    Remark::Uncountable { why }.into()
                }
                Comparison::Wrong(_) => Fault::ChangedWhileTimed {
                    endings: two_endings(&Ok(first.clone()), &Ok(got)),
                    is_reused: log.is_reused,
                }
                .into(),
                Comparison::Broken(why) => Doubt::CheckerFailed { why }.into(),
                Comparison::Unavailable(why) => Remark::ToolchainMissing { why }.into(),
            },
        };
        self.fail(failure);
        Ok(None)
    }

    pub fn is_uncountable(&self) -> bool {
        matches!(
            self.failure,
            Some(Finding::Remark(Remark::Uncountable { .. }))
        )
    }

    pub fn fail(&mut self, failure: Finding) {
        self.failure = Some(failure);
        self.times.rounds.clear();
        self.counts = None;
    }

    /// Warms up a new process. Gives the first call's time if that will do as a sample.
    pub fn warm_up(&mut self, judge: &mut Judge, task: &Task) -> Result<Option<f64>> {
        let repeats = std::mem::replace(&mut self.repeats, 1);
        let first = self.sample(judge, task)?;
        self.repeats = repeats;
        let compiles = self.has_jit() && self.process() == Process::Reused;
        self.warm_ms = first.unwrap_or(f64::MAX);
        if !compiles && self.warm_ms > LONG_CALL_MS {
            return Ok(first);
        }
        let clock = Stopwatch::start();
        while let Some(time) = self.sample(judge, task)? {
            self.warm_ms = self.warm_ms.min(time);
            if clock.elapsed() > if compiles { WARM_UP_WITH_JIT } else { WARM_UP } {
                break;
            }
        }
        Ok(None)
    }

    pub fn has_finished(&self) -> bool {
        !self.times.rounds.is_empty()
    }

    /// What it is ranked by.
    pub fn costs(&self) -> &Samples {
        self.counts.as_ref().unwrap_or(&self.times)
    }

    pub fn instructions(&self) -> Option<u64> {
        self.counts.as_ref().map(|counts| counts.median() as u64)
    }

    pub fn processes(&self) -> usize {
        self.fresh_processes.max(self.times.rounds.len())
    }
}

pub fn sample_ms(time: Duration) -> f64 {
    milliseconds(time).max(SHORTEST_MS)
}
