//! Measures the solutions on one source's inputs, size by size.

use std::time::Duration;

use anyhow::Result;

use super::curve::Curve;
use crate::compare::sampler::{Sampler, sample_ms};
use crate::compare::statistics::median;
use crate::generate::Scale;
use crate::judge::inputs::{self, Made};
use crate::judge::{Judge, Judgement, Runs, SolutionId, Standard, Task, rule_and_confirm};
use crate::model::generator::InputSource;
use crate::model::records::{Point, RunCounts, WarningKind};
use crate::model::schema::Input;
use crate::model::text::grouped;
use crate::process::Stopwatch;

/// A source is asked with this many seeds before a size is given up.
const SEEDS_TRIED: u64 = 10;
/// A reference that is not being measured is asked only up to this size, since it may be slow.
const LARGEST_FOR_REFERENCE: u64 = 1000;
const MOST_SAMPLES: usize = 15;

/// The curves of all the solutions on one source's inputs.
pub struct Family<'a> {
    pub source: &'a InputSource,
    pub seed: u64,
    /// This is the size that is swept, as a position in the schema's sizes.
    pub size: Option<usize>,
    pub curves: Vec<Curve>,
    pub wrong: Vec<SolutionId>,
    /// This is the size of the input made for the end of the range, which a program may fall short of.
    pub largest_made: u64,
}

impl Family<'_> {
    pub fn run(&mut self, judge: &mut Judge, sizes: &[u64], counts: &mut RunCounts) -> Result<()> {
        let mut last_size = 0;
        for (step, wanted) in sizes.iter().enumerate() {
            if self.curves.iter().any(|curve| curve.is_running) {
                match self.make(judge, *wanted) {
                    Ok(Some((size, task))) if size > last_size => {
                        last_size = size;
                        self.largest_made = if step + 1 == sizes.len() { size } else { 0 };
                        self.measure(judge, size, &task, counts)?;
                    }
                    Ok(_) => {}
                    Err(error) => return inputs::warn_of_source(judge.built, self.source, error),
                }
            }
            judge.built.harness.progress.advance(1);
        }
        Ok(())
    }

    /// An input of about that size, and its true size.
    fn make(&self, judge: &mut Judge, wanted: u64) -> Result<Option<(u64, Task)>> {
        let value = wanted as i64;
        let scale = self
            .size
            .map_or(Scale::UpTo(value), |size| Scale::Exactly { size, value });
        for seed in (0..SEEDS_TRIED).map(|tried| self.seed.wrapping_add(tried)) {
            let task = match inputs::make_from_seed(judge, self.source, seed, scale, Some(wanted))?
            {
                Made::Task(task, _) => task,
                Made::Refused { .. } => continue,
                Made::Impossible(_) => break,
            };
            let size = match (&task.input, self.size) {
                (Input::Typed(tests), Some(size)) => tests
                    .iter()
                    .map(|test| test.sizes[size].max(0) as u64)
                    .sum(),
                _ => wanted,
            };
            return Ok(Some((size, task)));
        }
        Ok(None)
    }

    fn measure(
        &mut self,
        judge: &mut Judge,
        size: u64,
        task: &Task,
        counts: &mut RunCounts,
    ) -> Result<()> {
        let built = judge.built;
        let mut runs = Runs::default();
        let mut run_times = Vec::new();
        for curve in &mut self.curves {
            curve.is_running &= !built.is_spared(curve.solution, task);
        }
        for curve in self.curves.iter().filter(|curve| curve.is_running) {
            let clock = Stopwatch::start();
            runs.add(curve.solution, judge.run_fairly(curve.solution, task)?)?;
            run_times.push(clock.elapsed());
        }
        if let Some(reference) = built.reference().filter(|id| {
            !built[*id].is_chosen && size <= LARGEST_FOR_REFERENCE && !task.is_beyond_reference
        }) {
            runs.add(reference, judge.run_fairly(reference, task)?)?;
        }
        let judgement = rule_and_confirm(judge, task, runs)?;
        let place = format!("{} at size {}", self.source.name(), grouped(size));
        judgement.warn_if_undecided(built, task, &place);
        if let Standard::SetAside(_) = judgement.standard {
            counts.unchecked += run_times.len() as u64;
            return Ok(());
        }
        for ruling in &judgement.rulings {
            if built[ruling.solution].is_chosen && !ruling.verdict.is_over_limit() {
                ruling.warn_if_failed(built, WarningKind::Untimed, "left out", &place);
            }
        }
        let running = self.curves.iter_mut().filter(|curve| curve.is_running);
        for ((curve, ruling), run_time) in running.zip(&judgement.rulings).zip(run_times) {
            counts.add(ruling.verdict);
            if ruling.verdict.is_over_limit() {
                curve.is_running = false;
                curve.failed_at = Some(size);
            } else if ruling.has_failed() {
                curve.is_running = false;
                self.wrong.push(curve.solution);
            } else {
                let clock = Stopwatch::start();
                if let Some(point) = point(judge, curve, size, task, &judgement)? {
                    curve.add(
                        point,
                        run_time + clock.elapsed(),
                        built.limits(curve.solution).time,
                    );
                }
            }
        }
        Ok(())
    }
}

/// Samples for about a fiftieth of the curve's time. The run that was judged is a sample itself.
fn point(
    judge: &mut Judge,
    curve: &Curve,
    size: u64,
    task: &Task,
    judgement: &Judgement,
) -> Result<Option<Point>> {
    let solution = &judge.built[curve.solution];
    let (Some(program), Some(run)) = (solution.program(), judgement.runs.of(curve.solution)) else {
        return Ok(None);
    };
    let first = run.log.time;
    let mut sampler = Sampler::new(solution.name.clone(), program);
    sampler.answer = judgement
        .runs
        .answer_of(curve.solution)?
        .map(|answer| answer.into_owned());
    if first < Duration::from_micros(100) && task.payload.len() < 4096 {
        sampler.repeats = 16;
    }
    let fewest = if first * 12 < curve.time_left { 3 } else { 1 };
    let mut times = vec![sample_ms(first)];
    while times.len() < fewest
        || times.len() < MOST_SAMPLES && sampler.spent + first < curve.time_left / 50
    {
        match sampler.sample(judge, task)? {
            Some(time) if !sampler.seems_remembered(times[0], time) => times.push(time),
            _ => break,
        }
    }
    if let Some((kind, why)) = &sampler.failure {
        judge.built.warn(
            Some(&solution.name),
            *kind,
            format!("it has fewer samples: {why}"),
        );
    }
    // The first call was a cold one, so it is left out where there are enough others.
    if times.len() > 3 || times.len() > 1 && sampler.has_jit() {
        times.remove(0);
    }
    Ok(Some(Point {
        size,
        median_ms: median(&times),
        memory_kib: run.log.memory / 1024,
    }))
}
