//! Makes a failing input small: by shrinking its values, or for plain text by searching for another.

use std::time::Duration;

use anyhow::Result;

use super::finding::{Evidence, Finding};
use crate::judge::inputs::{self, InputRequest, Made};
use crate::judge::{Judge, Process, Runs, SolutionId, Task, rule, run_and_rule};
use crate::model::error::is_fatal;
use crate::model::schema::{Input, Instance, Schema};
use crate::model::verdict::Verdict;
use crate::process::{Stopwatch, interrupt};
use crate::shrink::shrink;
use crate::workspace::GeneratorCall;

/// While a hang is shrunk, this much CPU time counts as one. The result must then meet the real limit.
const HANG_TIME: Duration = Duration::from_millis(40);
const HANG_TIME_WITH_JIT: Duration = Duration::from_millis(500);
const TEXT_SEARCH_TIME: Duration = Duration::from_secs(2);
const SEEDS_FOR_EACH_SIZE: u64 = 60;

/// The smallest task that was found, and what it shows when it is judged from the start.
pub struct Shrunk {
    pub task: Task,
    pub evidence: Evidence,
    pub is_minimal: bool,
}

impl Shrunk {
    pub fn unchanged(finding: &Finding, evidence: Evidence) -> Shrunk {
        Shrunk {
            task: finding.task.clone(),
            evidence,
            is_minimal: false,
        }
    }
}

/// Why a minimizer ends before it has run out of moves.
enum Halt {
    OutOfTime,
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Halt {
        Halt::Failed(error)
    }
}

struct Minimizer<'a, 'b> {
    judge: &'a mut Judge<'b>,
    finding: &'a Finding,
    solutions: Vec<SolutionId>,
    process: Process,
    smallest: Option<Task>,
}

pub fn minimize(judge: &mut Judge, finding: &Finding, mut time: Duration) -> Result<Shrunk> {
    // The quick attempt asks only those involved. If its result does not hold when everyone judges
    // it afresh, it came from state or from a change of majority, and the slow attempt has neither.
    let mut attempts = vec![
        (finding.evidence.involved(), finding.process),
        (finding.solutions.clone(), Process::Fresh),
    ];
    attempts.dedup();
    if let Evidence::Unstable(_) = finding.evidence {
        attempts.clear();
    } else if hanging(finding).is_some() {
        attempts.truncate(1);
        time /= 3;
    }
    let interface = &judge.built.problem.interface;
    for (solutions, process) in attempts {
        let mut minimizer = Minimizer {
            judge,
            finding,
            solutions,
            process,
            smallest: None,
        };
        let ending = match (&finding.task.input, interface.schema()) {
            (Input::Typed(tests), Some(schema)) => minimizer.shrink_values(schema, tests, time),
            _ => minimizer.search_text(time.min(TEXT_SEARCH_TIME)),
        };
        let is_minimal = match ending {
            Ok(()) => matches!(finding.task.input, Input::Typed(_)),
            Err(Halt::OutOfTime) => false,
            Err(Halt::Failed(error)) => return Err(error),
        };
        let Some(task) = minimizer.smallest else {
            return Ok(Shrunk {
                is_minimal,
                ..Shrunk::unchanged(finding, finding.evidence.clone())
            });
        };
        let judgement = run_and_rule(judge, &task, &finding.solutions)?;
        if let Some(evidence) = finding.evidence.again_in(&judgement, &task)? {
            return Ok(Shrunk {
                task,
                evidence,
                is_minimal,
            });
        }
    }
    Ok(Shrunk::unchanged(finding, finding.evidence.clone()))
}

/// The solution that ran out of time, if that is what was found.
fn hanging(finding: &Finding) -> Option<SolutionId> {
    let ruling = finding.ruling()?;
    (ruling.verdict == Verdict::Tle).then_some(ruling.solution)
}

impl Minimizer<'_, '_> {
    fn shrink_values(
        &mut self,
        schema: &Schema,
        tests: &[Instance],
        time: Duration,
    ) -> Result<(), Halt> {
        let clock = Stopwatch::start();
        let mut fails = |tests: &[Instance]| match inputs::if_valid(
            self.judge,
            Input::Typed(tests.to_vec()),
        )? {
            Some(task) => Ok(self.accept_if_it_fails(task)?),
            None => Ok(false),
        };
        shrink(schema, tests.to_vec(), &mut fails, &|| {
            check_time(clock, time)
        })
        .map(drop)
    }

    /// Tries sizes from the smallest up, until one of them gives a failure.
    fn search_text(&mut self, time: Duration) -> Result<(), Halt> {
        let Some(found_by) = &self.finding.generator_call else {
            return Ok(());
        };
        let clock = Stopwatch::start();
        let sizes = std::iter::successors(Some(1), |size| Some(size + 1 + size / 8));
        for size in sizes.take_while(|size| Some(*size) <= found_by.size.max(Some(4))) {
            let had_one = self.smallest.is_some();
            for seed in 0..SEEDS_FOR_EACH_SIZE {
                check_time(clock, time)?;
                let generator_call = GeneratorCall {
                    seed: seed + size * SEEDS_FOR_EACH_SIZE,
                    size: Some(size),
                    ..found_by.clone()
                };
                let shortest = self
                    .smallest
                    .as_ref()
                    .unwrap_or(&self.finding.task)
                    .payload
                    .len();
                match inputs::make(
                    self.judge,
                    InputRequest::Program(&generator_call, Process::Reused),
                ) {
                    Ok(Made::Task { task, .. }) if task.payload.len() < shortest => {
                        self.accept_if_it_fails(task)?;
                    }
                    Err(error) if is_fatal(&error) => return Err(error.into()),
                    // A generator need not work at sizes that the search itself never asked for.
                    Ok(_) | Err(_) => {}
                }
            }
            // One more size is tried, for generators that go by the seed alone.
            if had_one && size >= 4 {
                break;
            }
        }
        Ok(())
    }

    fn accept_if_it_fails(&mut self, task: Task) -> Result<bool> {
        let mut runs = Runs::default();
        for &id in &self.solutions {
            let mut options = self.judge.options(self.process);
            if hanging(self.finding) == Some(id) {
                let has_jit = self.judge.built[id]
                    .program()
                    .is_some_and(|one| one.program.has_jit());
                options.limits.time = options.limits.time.min(if has_jit {
                    HANG_TIME_WITH_JIT
                } else {
                    HANG_TIME
                });
            }
            runs.add(id, self.judge.run(id, &task, &options)?)?;
        }
        let judgement = rule(self.judge, &task, runs)?;
        let holds = self.finding.evidence.again_in(&judgement, &task)?.is_some();
        if holds {
            self.smallest = Some(task);
        }
        Ok(holds)
    }
}

fn check_time(clock: Stopwatch, time: Duration) -> Result<(), Halt> {
    interrupt::check().map_err(anyhow::Error::from)?;
    if clock.elapsed() > time {
        Err(Halt::OutOfTime)
    } else {
        Ok(())
    }
}
