//! Takes one program's costs on one task. `compare`, `scale` and `explain` get every figure from here.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::deadline::{Deadline, OUT_OF_TIME};
use super::samples::Samples;
use super::statistics::median;
use super::workload::Workload;
use crate::input::Answer;
use crate::judge::stability::two_endings;
use crate::judge::{
    Calling, Comparison, Judge, Process, Run, RunLog, RunOptions, Runnable, Task, milliseconds,
};
use crate::problem::Verdict;
use crate::process::limits::Limits;
use crate::process::{Counter, Stopwatch};
use crate::results::findings::{Doubt, Fault, Finding, Remark};

const WARM_UP: Duration = Duration::from_millis(1);
const WARM_UP_WITH_JIT: Duration = Duration::from_millis(400);
/// Caches and page faults are nothing to a compiled call this long, so it needs no warming up.
const LONG_CALL_MS: f64 = 50.0;
/// A call shorter than this would be slowed by the wait before it, so it follows the warming calls at once.
const SHORT_CALL_MS: f64 = 2.0;
const CALLS_JUST_BEFORE: usize = 3;
/// Nothing has judged the warming inputs, so a solution may hang on one.
const LONGEST_WARMING_CALL: Duration = Duration::from_secs(2);
/// No program runs faster than this fraction of its speed under valgrind.
const LEAST_SLOWDOWN: u32 = 10;
/// A clock may read zero, and ratios divide by a time.
const SHORTEST_MS: f64 = 1e-6;

/// Measures one program. It stops for good once the program fails or changes its answer.
#[derive(Clone)]
pub struct Sampler {
    pub name: Arc<str>,
    pub program: Arc<Runnable>,
    /// With this, a function's process is kept for the next workload, and is warmed up only for so long.
    pub kept_process_warm_up: Option<Duration>,
    /// It warms up on at most this many of the inputs. The next one made it fail, or took too long.
    usable_warming: usize,
    /// The time of its first call in a new process.
    cold_ms: Option<f64>,
    /// Whether its samples were of short calls with no warming up.
    pub takes_first_calls: bool,
    /// The solution's first answer, which every later one must match.
    pub answer: Option<Answer>,
    /// Why it stopped.
    pub failure: Option<Finding>,
    pub times: Samples,
    pub counts: Option<Samples>,
    pub processes: usize,
}

impl Sampler {
    pub fn new(name: Arc<str>, program: &Arc<Runnable>) -> Sampler {
        Sampler {
            name,
            program: program.clone(),
            kept_process_warm_up: None,
            usable_warming: usize::MAX,
            cold_ms: None,
            takes_first_calls: false,
            answer: None,
            failure: None,
            times: Samples::default(),
            counts: None,
            processes: 0,
        }
    }

    pub fn compiles_as_it_runs(&self) -> bool {
        self.program.program.has_jit() && matches!(self.program.calling, Calling::Function(_))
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

    /// The milliseconds of one call or run, from a new process. A program's start-up is part of it.
    pub fn sample(&mut self, judge: &mut Judge, workload: &Workload) -> Result<Option<f64>> {
        let clock = Stopwatch::start();
        let time = match self.program.calling {
            Calling::Function(_) => self.time_calls(judge, workload)?,
            Calling::Stdio | Calling::Files(_) => {
                let options = RunOptions::new(self.limits(judge), Process::Fresh);
                self.run(judge, workload.task(), &options)?
                    .map(|log| sample_ms(log.time))
            }
        };
        self.processes += 1;
        self.times.spent += clock.elapsed();
        Ok(time)
    }

    /// The median of one call on each timed input.
    fn time_calls(&mut self, judge: &mut Judge, workload: &Workload) -> Result<Option<f64>> {
        if self.cold_ms.is_none()
            || self.cold_ms > Some(LONG_CALL_MS) && !self.compiles_as_it_runs()
        {
            // The answer that later ones must match comes from a process that has seen nothing else.
            let options = RunOptions::new(self.limits(judge), Process::Fresh);
            self.cold_ms = self
                .run(judge, workload.task(), &options)?
                .map(|log| sample_ms(log.time));
            if self.cold_ms > Some(LONG_CALL_MS) && !self.compiles_as_it_runs() {
                return Ok(self.cold_ms);
            }
        }
        let (Some(cold_ms), None) = (self.cold_ms, &self.failure) else {
            return Ok(None);
        };
        let warming = self.warm_up(judge, &workload.warming, cold_ms)?;
        self.takes_first_calls = warming.is_empty();
        let is_short = cold_ms < SHORT_CALL_MS;
        let lead = if is_short {
            warming.len().min(CALLS_JUST_BEFORE)
        } else {
            0
        };
        let tasks = Vec::from_iter(warming[..lead].iter().chain(&workload.timed));
        let options = RunOptions::new(self.limits(judge), Process::Reused);
        let mut runs = Vec::new();
        for batch in tasks.chunks(if is_short { tasks.len() } else { 1 }) {
            runs.extend(judge.run_many(&self.program, batch, &options)?);
        }
        if self.kept_process_warm_up.is_none() {
            judge.runner.restart(&self.program)?;
        }
        let times = Vec::from_iter(runs.iter().skip(lead).map(|run| sample_ms(run.log.time)));
        // Only the first timed input has an answer to match, so a failure on another is no proof of a fault.
        let failed = runs.iter().position(|run| run.answer.is_err());
        if let Some(Err(verdict)) = failed.filter(|at| *at != lead).map(|at| &runs[at].answer) {
            self.fail(Remark::Untimed(*verdict).into());
            return Ok(None);
        }
        let log = self.accept(judge, workload.task(), runs.swap_remove(lead), &options)?;
        Ok(log.map(|_| median(&times)))
    }

    /// Gives the inputs that it could warm up on.
    fn warm_up<'a>(
        &mut self,
        judge: &mut Judge,
        inputs: &'a [Task],
        cold_ms: f64,
    ) -> Result<&'a [Task]> {
        let usual = if self.compiles_as_it_runs() {
            WARM_UP_WITH_JIT
        } else {
            WARM_UP
        };
        let mut options = RunOptions::new(self.limits(judge), Process::Reused);
        options.limits.time = options.limits.time.min(LONGEST_WARMING_CALL);
        // The first call waits for the process to start, so the clock starts after it.
        let mut clock: Option<Stopwatch> = None;
        for turn in 0.. {
            let usable = self.usable_warming.min(inputs.len());
            let is_warm = clock
                .as_ref()
                .is_some_and(|clock| clock.elapsed() > self.kept_process_warm_up.unwrap_or(usual));
            if usable == 0 || is_warm {
                return Ok(&inputs[..usable.min(turn)]);
            }
            let run = judge.run_program(&self.program, &inputs[turn % usable], &options)?;
            if run.answer.is_err() || sample_ms(run.log.time) > LONG_CALL_MS + cold_ms {
                self.usable_warming = turn % usable;
                // What it made of an input that is too large for it may answer the timed one.
                judge.runner.restart(&self.program)?;
                return self.warm_up(judge, inputs, cold_ms);
            }
            clock.get_or_insert_with(Stopwatch::start);
        }
        Ok(&[])
    }

    /// The instructions of a program's run on one task, or of a function's call on each in one new process.
    pub fn count(
        &mut self,
        judge: &mut Judge,
        tasks: &[&Task],
        counter: &Counter,
        deadline: &Deadline,
    ) -> Result<Option<Vec<u64>>> {
        Ok(self
            .counted_run(judge, tasks, counter, deadline)?
            .map(|log| log.instructions))
    }

    pub fn counted_run(
        &mut self,
        judge: &mut Judge,
        tasks: &[&Task],
        counter: &Counter,
        deadline: &Deadline,
    ) -> Result<Option<RunLog>> {
        let (Some((task, earlier)), None) = (tasks.split_last(), &self.failure) else {
            return Ok(None);
        };
        let earlier = Vec::from_iter(earlier.iter().map(|task| &task.payload[..]));
        let mut options = RunOptions {
            earlier_calls: &earlier,
            ..RunOptions::new(self.limits(judge), Process::Fresh)
        };
        let mut least_time = Duration::ZERO;
        if let (Counter::Valgrind(_), false) = (counter, deadline.left().is_zero()) {
            // valgrind can hang, so it gets a multiple of what the program needs, not of the time limit.
            let plain = judge.run_program(&self.program, task, &options)?;
            options.limits.time = options.limits.time.min(3 * plain.log.cpu);
            least_time = LEAST_SLOWDOWN * plain.log.cpu;
        }
        options.limits = counter.widen(options.limits);
        options.counter = Some(counter);
        let left = deadline.left();
        let is_cut_short = left < options.limits.time;
        options.limits.time = options.limits.time.min(left);
        let run = (left > least_time).then(|| judge.run_program(&self.program, task, &options));
        match run
            .transpose()?
            .filter(|run| !is_cut_short || run.answer != Err(Verdict::Tle))
        {
            Some(run) => self.accept(judge, task, run, &options),
            None => {
                self.fail(
                    Remark::Uncountable {
                        why: OUT_OF_TIME.into(),
                    }
                    .into(),
                );
                Ok(None)
            }
        }
    }

    /// One run in a new process, with no warming up.
    pub fn cold_run(&mut self, judge: &mut Judge, task: &Task) -> Result<Option<RunLog>> {
        self.run(
            judge,
            task,
            &RunOptions::new(self.limits(judge), Process::Fresh),
        )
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
        let run = judge.run_program(&self.program, task, options)?;
        self.accept(judge, task, run, options)
    }

    /// Gives the run's log, unless it failed or changed its answer.
    fn accept(
        &mut self,
        judge: &mut Judge,
        task: &Task,
        run: Run,
        options: &RunOptions,
    ) -> Result<Option<RunLog>> {
        let Run { answer, log } = run;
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
}

pub fn sample_ms(time: Duration) -> f64 {
    milliseconds(time).max(SHORTEST_MS)
}
