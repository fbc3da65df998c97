//! Makes a failing input small: by shrinking its values, or for plain text by searching for another.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::search::Found;
use super::trial::{Claim, Failure};
use crate::judge::{Process, Runner, Task};
use crate::model::limits::Limits;
use crate::model::schema::{Input, Instance, Schema};
use crate::model::verdict::Verdict;
use crate::shrink::shrink;
use crate::workspace::Recipe;

/// While a hang is shrunk, this much CPU time counts as one. The result must then meet the real limit.
const HANG_TIME: Duration = Duration::from_millis(40);
const HANG_TIME_WITH_JIT: Duration = Duration::from_millis(500);
const TEXT_SEARCH_TIME: Duration = Duration::from_secs(2);
const SEEDS_FOR_EACH_SIZE: u64 = 60;

pub struct Minimized {
    pub task: Task,
    /// `None` if the task is the one that was found.
    pub failure: Option<Failure>,
    pub is_minimal: bool,
}

enum Stop {
    OutOfTime,
    Failed(anyhow::Error),
}

struct Minimizer<'a, 'b> {
    runner: &'a mut Runner<'b>,
    found: &'a Found,
    limits: Limits,
    process: Process,
    deadline: Instant,
    smallest: Option<Task>,
}

pub fn minimize(runner: &mut Runner, found: &Found, time: Duration) -> Result<Minimized> {
    let (problem, mut limits) = (
        &runner.built_problem.problem,
        runner.built_problem.problem.limits,
    );
    let (mut time, mut processes) = (time, vec![found.process, Process::Fresh]);
    if let Claim::Fails {
        suspect,
        verdict: Verdict::Tle,
        ..
    } = found.claim
    {
        let has_jit = runner.built_problem.entrants[suspect]
            .program
            .as_ref()
            .is_ok_and(|program| program.has_jit());
        limits.time = limits.time.min(if has_jit {
            HANG_TIME_WITH_JIT
        } else {
            HANG_TIME
        });
        time /= 3;
        processes.pop();
    }
    processes.dedup();
    // A result that holds only in a reused process came from state, so shrink again without any.
    for process in processes {
        let mut minimizer = Minimizer {
            runner,
            found,
            limits,
            process,
            deadline: Instant::now() + time,
            smallest: None,
        };
        let ending = match (&found.task.input, problem.interface.schema()) {
            (Input::Typed(tests), Some(schema)) => minimizer.shrink_values(schema, tests),
            _ => minimizer.search_text(),
        };
        let is_minimal = match ending {
            Ok(()) => matches!(found.task.input, Input::Typed(_)),
            Err(Stop::OutOfTime) => false,
            Err(Stop::Failed(error)) => return Err(error),
        };
        let Some(task) = minimizer.smallest else {
            return Ok(Minimized {
                task: found.task.clone(),
                failure: None,
                is_minimal,
            });
        };
        if let Some(failure) = found
            .claim
            .test(runner, &task, &problem.limits, Process::Fresh)?
        {
            return Ok(Minimized {
                task,
                failure,
                is_minimal,
            });
        }
    }
    Ok(Minimized {
        task: found.task.clone(),
        failure: None,
        is_minimal: false,
    })
}

impl Minimizer<'_, '_> {
    fn shrink_values(&mut self, schema: &Schema, tests: &[Instance]) -> Result<(), Stop> {
        let deadline = self.deadline;
        shrink(
            schema,
            tests.to_vec(),
            &mut |tests| self.accept_if_it_fails(Input::Typed(tests.to_vec())),
            &|| check_time(deadline),
        )
        .map(drop)
    }

    /// Tries sizes from the smallest up, until one of them gives a failure.
    fn search_text(&mut self) -> Result<(), Stop> {
        let Some(recipe) = &self.found.recipe else {
            return Ok(());
        };
        self.deadline = self.deadline.min(Instant::now() + TEXT_SEARCH_TIME);
        let sizes = std::iter::successors(Some(1), |size| Some(size + 1 + size / 8));
        for size in sizes.take_while(|size| Some(*size) <= recipe.size.max(Some(4))) {
            let had_one = self.smallest.is_some();
            for seed in 0..SEEDS_FOR_EACH_SIZE {
                check_time(self.deadline)?;
                let recipe = Recipe {
                    seed: seed + size * SEEDS_FOR_EACH_SIZE,
                    size: Some(size),
                    ..recipe.clone()
                };
                let shortest = self
                    .smallest
                    .as_ref()
                    .unwrap_or(&self.found.task)
                    .payload
                    .len();
                if let Ok(Input::Text(text)) = self.runner.generate(&recipe, true)
                    && text.len() < shortest
                {
                    self.accept_if_it_fails(Input::Text(text))?;
                }
            }
            // One more size is tried, for generators that go by the seed alone.
            if had_one && size >= 4 {
                break;
            }
        }
        Ok(())
    }

    fn accept_if_it_fails(&mut self, input: Input) -> Result<bool, Stop> {
        if self
            .runner
            .validate(&input)
            .map_err(Stop::Failed)?
            .is_some()
        {
            return Ok(false);
        }
        let task = Task::new(&self.runner.built_problem.problem.interface, input);
        let holds = self
            .found
            .claim
            .test(self.runner, &task, &self.limits, self.process)
            .map_err(Stop::Failed)?
            .is_some();
        if holds {
            self.smallest = Some(task);
        }
        Ok(holds)
    }
}

fn check_time(deadline: Instant) -> Result<(), Stop> {
    crate::process::interrupt::check().map_err(|interrupted| Stop::Failed(interrupted.into()))?;
    if Instant::now() > deadline {
        Err(Stop::OutOfTime)
    } else {
        Ok(())
    }
}
