//! Takes one program's times on one task. `compare`, `scale` and `explain` get every time from here.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::statistics::{Ratio, median};
use crate::judge::{
    Calling, Comparison, Judge, Process, Run, RunOptions, Runnable, Task, milliseconds,
};
use crate::model::answer::Answer;
use crate::model::limits::Limits;
use crate::model::records::WarningKind;
use crate::process::Stopwatch;

const WARM_UP: Duration = Duration::from_millis(2);
const WARM_UP_WITH_JIT: Duration = Duration::from_millis(400);
/// Caches and page faults are nothing to a compiled call this long, so it needs no warming up.
const LONG_CALL_MS: f64 = 50.0;
/// A clock may read zero, and ratios divide by a time.
const SHORTEST_MS: f64 = 1e-6;

/// One program's samples, round by round. It stops sampling once the program fails or changes its answer.
pub struct Sampler {
    pub name: Arc<str>,
    pub program: Arc<Runnable>,
    /// A function is called this many times in one sample.
    pub repeats: usize,
    pub spent: Duration,
    /// This is the quickest call of the last warm-up.
    pub warm_ms: f64,
    /// This is its first answer, which every later one must match.
    pub answer: Option<Answer>,
    /// This says why it stopped.
    pub failure: Option<(WarningKind, String)>,
    /// These are the milliseconds of each sample.
    pub rounds: Vec<Vec<f64>>,
    /// These are of the first call in each new process.
    cold_ms: Vec<f64>,
}

impl Sampler {
    pub fn new(name: Arc<str>, program: &Arc<Runnable>) -> Sampler {
        Sampler {
            name,
            program: program.clone(),
            repeats: 1,
            spent: Duration::ZERO,
            warm_ms: 0.0,
            answer: None,
            failure: None,
            rounds: Vec::new(),
            cold_ms: Vec::new(),
        }
    }

    /// A function is sampled in its worker. A program's start-up is part of what is timed.
    pub fn process(&self) -> Process {
        match self.program.calling {
            Calling::Function(_) => Process::Reused,
            Calling::Stdio | Calling::Files(_) => Process::Fresh,
        }
    }

    pub fn has_jit(&self) -> bool {
        self.program.program.has_jit()
    }

    /// The milliseconds of one call or run.
    pub fn sample(&mut self, judge: &mut Judge, task: &Task) -> Result<Option<f64>> {
        if self.failure.is_some() {
            return Ok(None);
        }
        // It has been judged already, and a slow spell should not put it out.
        let limits = judge.built.limits_of(&self.program);
        let limits = Limits {
            time: limits.time * 3,
            memory: limits.memory * 2,
            ..limits
        };
        let options = RunOptions {
            repeats: self.repeats,
            ..RunOptions::new(limits, self.process())
        };
        let clock = Stopwatch::start();
        let Run { answer, log } = judge.run_program(&self.program, task, &options)?;
        self.spent += clock.elapsed();
        // A worker may keep state, but a fresh process that changes its answer is at fault.
        let change_kind = if log.is_reused {
            WarningKind::State
        } else {
            WarningKind::Unexpected
        };
        match (answer, &self.answer) {
            (Ok(first), None) => self.answer = Some(first),
            (Ok(got), Some(first)) if got == *first => {}
            (Ok(got), Some(first)) => {
                self.failure = match judge.compare(task, first, &got)? {
                    Comparison::Accepted(_) => None,
                    Comparison::Wrong(_) => {
                        let why = format!(
                            "its answer changed from {} to {} when it was run again",
                            first.brief(),
                            got.brief()
                        );
                        Some((change_kind, why))
                    }
                    Comparison::Broken(why) => Some((WarningKind::Checker, why)),
                    Comparison::Unavailable(why) => Some((WarningKind::Untimed, why)),
                };
            }
            (Err(verdict), first) if verdict.is_over_limit() || first.is_none() => {
                self.failure = Some((WarningKind::Untimed, format!("it got {verdict}")));
            }
            (Err(verdict), _) => {
                self.failure = Some((
                    change_kind,
                    format!("it got {verdict} when it was run again"),
                ));
            }
        }
        Ok(self.failure.is_none().then(|| sample_ms(log.time)))
    }

    /// Warms up a new process. Gives the first call's time if that will do as a sample.
    pub fn warm_up(&mut self, judge: &mut Judge, task: &Task) -> Result<Option<f64>> {
        let repeats = std::mem::replace(&mut self.repeats, 1);
        let first = self.sample(judge, task)?;
        self.cold_ms.extend(first);
        self.repeats = repeats;
        let compiles = self.has_jit() && self.process() == Process::Reused;
        let mut fastest = first.unwrap_or(f64::MAX);
        // A second call is made once, in case the first left something behind for it.
        let is_long = !compiles && fastest > LONG_CALL_MS && self.warm_ms > LONG_CALL_MS;
        let clock = Stopwatch::start();
        while !is_long && let Some(time) = self.sample(judge, task)? {
            fastest = fastest.min(time);
            if clock.elapsed() > if compiles { WARM_UP_WITH_JIT } else { WARM_UP } {
                break;
            }
        }
        self.warm_ms = fastest;
        Ok(first.filter(|_| !compiles && fastest > LONG_CALL_MS))
    }

    /// A function that remembers its last answer would seem to take no time at all.
    pub fn seems_remembered(&self, cold_ms: f64, warm_ms: f64) -> bool {
        let (least_ms, factor) = if self.has_jit() {
            (100.0, 500.0)
        } else {
            (1.0, 30.0)
        };
        cold_ms > least_ms && cold_ms > factor * warm_ms
    }

    /// Falls back on the first calls if later ones seem remembered, and gives how much faster those were.
    pub fn discard_remembered(&mut self) -> Option<f64> {
        let cold_ms = median(&self.cold_ms);
        let warm_ms = self.median_ms();
        if !self.has_finished() || !self.seems_remembered(cold_ms, warm_ms) {
            return None;
        }
        self.rounds = self.cold_ms.iter().map(|cold| vec![*cold]).collect();
        Some(cold_ms / warm_ms)
    }

    pub fn has_finished(&self) -> bool {
        self.failure.is_none() && !self.rounds.is_empty()
    }

    pub fn median_ms(&self) -> f64 {
        median(&self.rounds.concat())
    }

    pub fn processes(&self) -> usize {
        match self.process() {
            Process::Reused => self.rounds.len(),
            Process::Fresh | Process::Alone => self.rounds.iter().map(Vec::len).sum(),
        }
    }

    /// Samples are paired pass by pass, since those were taken closest together.
    pub fn against(&self, other: &Sampler) -> Ratio {
        Ratio::of_rounds(self.rounds.iter().zip(&other.rounds).map(|(own, theirs)| {
            median(&Vec::from_iter(own.iter().zip(theirs).map(|(a, b)| a / b)))
        }))
    }
}

pub fn sample_ms(time: Duration) -> f64 {
    milliseconds(time).max(SHORTEST_MS)
}
