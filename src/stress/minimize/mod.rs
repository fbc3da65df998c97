//! Makes a failing input small: by shrinking its values, or for plain text through its generator.

mod through_generator;

use std::time::Duration;

use anyhow::Result;

use super::catch::{Catch, Evidence, Failure};
use crate::input::{Input, Instance, Schema, shrink};
use crate::judge::{
    Confirmation, Judge, Process, Ruling, Runs, SolutionId, Task, confirm, excerpt, inputs, rule,
    run_and_rule,
};
use crate::problem::Verdict;
use crate::process::{Stopwatch, interrupt};
use crate::results::records::ShrunkBy;

/// While a hang is shrunk, this much CPU time counts as one. The result must then meet the real limit.
const HANG_TIME: Duration = Duration::from_millis(40);
const HANG_TIME_WITH_JIT: Duration = Duration::from_millis(500);

/// The smallest task that was found, and what it shows when it is judged from the start.
pub struct Shrunk {
    pub task: Task,
    pub evidence: Evidence,
    pub is_minimal: bool,
    pub by: Option<ShrunkBy>,
}

impl Shrunk {
    pub fn unchanged(catch: &Catch, evidence: Evidence) -> Shrunk {
        Shrunk {
            task: catch.task.clone(),
            evidence,
            is_minimal: false,
            by: None,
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
    catch: &'a Catch,
    solutions: Vec<SolutionId>,
    process: Process,
    smallest: Option<Task>,
    by: Option<ShrunkBy>,
}

pub fn minimize(judge: &mut Judge, catch: &Catch, mut time: Duration) -> Result<Shrunk> {
    // The quick attempt asks only those involved. If its result does not hold when everyone judges
    // it afresh, it came from state or from a change of majority, and the slow attempt has neither.
    let mut attempts = vec![
        (catch.evidence.involved(), catch.process),
        (catch.solutions.clone(), Process::Fresh),
    ];
    attempts.dedup();
    if let Evidence::Unstable(_) = catch.evidence {
        attempts.clear();
    } else if hanging(catch).is_some() {
        attempts.truncate(1);
        time /= 3;
    }
    let interface = &judge.built.problem.interface;
    for (solutions, process) in attempts {
        let mut minimizer = Minimizer {
            judge,
            catch,
            solutions,
            process,
            smallest: None,
            by: None,
        };
        let ending = match (&catch.task.input, interface.schema()) {
            (Input::Typed(tests), Some(schema)) => minimizer.shrink_values(schema, tests, time),
            _ => minimizer.shrink_text(time),
        };
        let by = minimizer.by;
        let is_minimal = match ending {
            Ok(()) => matches!(by, Some(ShrunkBy::Values | ShrunkBy::Draws)),
            Err(Halt::OutOfTime) => false,
            Err(Halt::Failed(error)) => return Err(error),
        };
        let Some(task) = minimizer.smallest else {
            return Ok(Shrunk {
                is_minimal,
                by,
                ..Shrunk::unchanged(catch, catch.evidence.clone())
            });
        };
        let judgement = run_and_rule(judge, &task, &catch.solutions)?;
        let Some(evidence) = catch.evidence.again_in(&judgement, &task)? else {
            continue;
        };
        let suspect = evidence.ruling().map(|ruling| ruling.solution);
        let is_suspects = |ruling: &Ruling| Some(ruling.solution) == suspect;
        let evidence = match confirm(judge, &task, &judgement, is_suspects)? {
            Confirmation::Holds => evidence,
            Confirmation::WitnessHasFault { .. } => continue,
            Confirmation::WitnessIsRandom {
                witness,
                gave,
                other,
            } => Evidence::Unstable(Failure::of_witness(witness, gave, other)),
        };
        return Ok(Shrunk {
            task,
            evidence,
            is_minimal,
            by,
        });
    }
    Ok(Shrunk::unchanged(catch, catch.evidence.clone()))
}

/// The solution that ran out of time, if that is what was found.
fn hanging(catch: &Catch) -> Option<SolutionId> {
    let ruling = catch.ruling()?;
    (ruling.verdict == Verdict::Tle).then_some(ruling.solution)
}

impl Minimizer<'_, '_> {
    fn shrink_values(
        &mut self,
        schema: &Schema,
        tests: &[Instance],
        time: Duration,
    ) -> Result<(), Halt> {
        self.by = Some(ShrunkBy::Values);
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

    /// Fewer values may take more bytes, as when two numbers become their sum. Such a step is taken
    /// only while the input stays within its first length.
    fn accept_if_it_fails(&mut self, task: Task) -> Result<bool> {
        let interface = &self.judge.built.problem.interface;
        let first = &self.catch.task;
        let is_far_shorter = 2 * task.payload.len() < first.payload.len();
        let shown_bytes = |task: &Task| excerpt::of_input(interface, &task.input).bytes;
        if !is_far_shorter && shown_bytes(&task) > shown_bytes(first) {
            return Ok(false);
        }
        let mut runs = Runs::default();
        for &id in &self.solutions {
            if self.judge.built.is_spared(id, &task) {
                continue;
            }
            let mut options = self.judge.options(id, self.process);
            if hanging(self.catch) == Some(id) {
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
        let holds = self.catch.evidence.again_in(&judgement, &task)?.is_some();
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
