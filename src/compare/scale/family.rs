//! Measures the solutions on one generator's inputs, size by size.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Sweep;
use super::curve::Curve;
use crate::compare::statistics::median;
use crate::generate::{Rng, Scale, generate};
use crate::judge::vote::Truth;
use crate::judge::{Process, Run, Runner, Task, milliseconds};
use crate::model::error::is_fatal;
use crate::model::problem::{Answer, Generator};
use crate::model::records::{Point, Warning};
use crate::model::schema::Input;
use crate::model::text::grouped;
use crate::model::verdict::Verdict;
use crate::workspace::Recipe;

pub struct Family<'a> {
    pub runner: Runner<'a>,
    pub sweep: &'a Sweep,
    pub generator: &'a Option<Generator>,
    pub curves: Vec<Curve>,
    pub wrong: Vec<usize>,
    /// The size of the input made for the end of the range, which a program may fall short of.
    pub largest_made: u64,
}

impl Family<'_> {
    pub fn run(&mut self, sizes: &[u64]) -> Result<()> {
        let (built_problem, mut last_size) = (self.runner.built_problem, 0);
        for (step, wanted) in sizes.iter().enumerate() {
            if self.curves.iter().any(|curve| curve.is_running)
                && let Some((size, task)) =
                    self.make(*wanted)?.filter(|(size, _)| *size > last_size)
            {
                last_size = size;
                self.largest_made = if step + 1 == sizes.len() { size } else { 0 };
                self.measure(size, &task)?;
            }
            built_problem.harness.progress.advance(1);
        }
        Ok(())
    }

    /// An input of about that size, and its true size.
    fn make(&mut self, wanted: u64) -> Result<Option<(u64, Task)>> {
        const DRAWS: u64 = 10;
        let (built_problem, sweep) = (self.runner.built_problem, self.sweep);
        let interface = &built_problem.problem.interface;
        for seed in (0..DRAWS).map(|draw| sweep.seed.wrapping_add(draw)) {
            let input = match (self.generator, interface.schema().zip(sweep.size)) {
                (Some(generator), _) => match self.runner.generate(
                    &Recipe {
                        generator: generator.clone(),
                        seed,
                        size: Some(wanted),
                    },
                    false,
                ) {
                    Err(error) if !is_fatal(&error) => {
                        built_problem.warn(
                            Some(&generator.name),
                            Warning::GENERATOR,
                            format!("{error:#}"),
                        );
                        self.curves
                            .iter_mut()
                            .for_each(|curve| curve.is_running = false);
                        return Ok(None);
                    }
                    made => made?,
                },
                (None, Some((schema, size))) => match generate(
                    schema,
                    &mut Rng::new(seed, 0),
                    Scale::Exactly {
                        size,
                        value: wanted as i64,
                    },
                ) {
                    Ok(tests) => Input::Typed(tests),
                    Err(_) => return Ok(None),
                },
                (None, None) => return Ok(None),
            };
            if self.runner.validate(&input)?.is_none() {
                let size = match (&input, sweep.size) {
                    (Input::Typed(tests), Some(size)) => tests
                        .iter()
                        .map(|test| test.sizes[size].max(0) as u64)
                        .sum(),
                    _ => wanted,
                };
                return Ok(Some((size, Task::new(interface, input))));
            }
        }
        Ok(None)
    }

    fn measure(&mut self, size: u64, task: &Task) -> Result<()> {
        let (built_problem, limits) = (
            self.runner.built_problem,
            self.runner.built_problem.problem.limits,
        );
        let mut answers: Vec<Option<Answer>> = vec![None; built_problem.entrants.len()];
        for at in 0..self.curves.len() {
            let entrant = self.curves[at].entrant;
            let (true, Ok(program)) = (
                self.curves[at].is_running,
                &built_problem.entrants[entrant].program,
            ) else {
                continue;
            };
            let began = Instant::now();
            let run = self
                .runner
                .run(program, &task.payload, &limits, Process::Fresh)?;
            match &run.answer {
                Ok(_) => {
                    let median_ms = self.median_ms(at, task, &run)?;
                    self.curves[at].add(
                        Point {
                            size,
                            median_ms,
                            memory_kib: run.memory / 1024,
                        },
                        began.elapsed(),
                        limits.time,
                    );
                }
                Err(Verdict::Tle | Verdict::Mle) => {
                    (self.curves[at].is_running, self.curves[at].failed_at) = (false, Some(size))
                }
                Err(verdict) => self.put_out(entrant, *verdict, size),
            }
            answers[entrant] = run.answer.ok();
        }
        if let Some(reference) = built_problem
            .working_reference()
            .filter(|at| !built_problem.entrants[*at].is_chosen && size <= 1000)
            && let Ok(program) = &built_problem.entrants[reference].program
        {
            answers[reference] = self
                .runner
                .run(program, &task.payload, &limits, Process::Fresh)?
                .answer
                .ok();
        }
        let answers: Vec<Option<&Answer>> = answers.iter().map(Option::as_ref).collect();
        let truth = self.runner.truth(task, &answers)?;
        for (entrant, got) in truth.unvouched(&answers) {
            if !self.runner.is_sound(task, got)? {
                self.put_out(entrant, Verdict::Wa, size);
            }
        }
        match truth {
            Truth::Given(givers) => {
                for (entrant, got) in answers.iter().enumerate() {
                    if let Some((expected, got)) = answers[givers[0]].zip(*got)
                        && !self.runner.accepts(task, expected, got)?
                    {
                        self.put_out(entrant, Verdict::Wa, size);
                    }
                }
            }
            Truth::Tied(_) => built_problem.warn(
                None,
                Warning::UNEXPECTED,
                format!(
                    "the solutions disagree at size {}; run `ladder stress`",
                    grouped(size)
                ),
            ),
            Truth::Unknown => {}
        }
        Ok(())
    }

    /// Samples for about a fiftieth of the curve's time; a long first run is a sample itself.
    fn median_ms(&mut self, curve: usize, task: &Task, first: &Run) -> Result<f64> {
        const MOST_SAMPLES: usize = 15;
        let built_problem = self.runner.built_problem;
        let (
            Curve {
                entrant, time_left, ..
            },
            limits,
        ) = (&self.curves[curve], &built_problem.problem.limits);
        let Ok(program) = &built_problem.entrants[*entrant].program else {
            return Ok(0.0);
        };
        let (mut times, began) = (vec![milliseconds(first.time)], Instant::now());
        let fewest = if first.time * 12 < *time_left { 3 } else { 1 };
        while times.len() < fewest
            || times.len() < MOST_SAMPLES && began.elapsed() + first.time < *time_left / 50
        {
            let run = match built_problem.problem.interface.signature() {
                Some(signature) => {
                    let repeats =
                        if first.time < Duration::from_micros(100) && task.payload.len() < 4096 {
                            16
                        } else {
                            1
                        };
                    self.runner
                        .call(
                            program,
                            &[&task.payload],
                            repeats,
                            &signature.returns,
                            limits,
                        )?
                        .remove(0)
                }
                None => self
                    .runner
                    .run(program, &task.payload, limits, Process::Fresh)?,
            };
            // A worker that has seen this input could answer from memory, or from stale state.
            if run.answer != first.answer
                || !program.has_jit()
                    && first.time > Duration::from_millis(1)
                    && run.time * 30 < first.time
            {
                break;
            }
            times.push(milliseconds(run.time));
        }
        // Of a function's calls, the first was cold.
        Ok(
            median(&times[usize::from(times.len() > 3 || times.len() > 1 && program.has_jit())..])
                .max(1e-6),
        )
    }

    fn put_out(&mut self, entrant: usize, verdict: Verdict, size: u64) {
        let (built_problem, solution) = (
            self.runner.built_problem,
            &self.runner.built_problem.entrants[entrant].solution,
        );
        let kind = if solution.expectation.permits(verdict) {
            "untimed"
        } else {
            Warning::UNEXPECTED
        };
        let generator = self
            .generator
            .as_ref()
            .map_or("auto", |program| &program.name);
        built_problem.warn(
            Some(&solution.name),
            kind,
            format!(
                "left out: it got {verdict} on {generator} at size {}",
                grouped(size)
            ),
        );
        self.curves
            .iter_mut()
            .filter(|curve| curve.entrant == entrant)
            .for_each(|curve| curve.is_running = false);
        self.wrong.push(entrant);
    }
}
