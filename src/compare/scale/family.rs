//! Measures the solutions on one source's inputs, size by size.

use anyhow::Result;

use super::curve::Curve;
use super::point::TimedPoint;
use crate::compare::count;
use crate::compare::remembering::Remembering;
use crate::input::{Input, Scale};
use crate::judge::inputs::{self, Made};
use crate::judge::{Judge, Ruling, Runs, SolutionId, Standard, Task, rule_and_confirm};
use crate::problem::InputSource;
use crate::process::{Counter, Stopwatch};
use crate::results::records::RunCounts;
use crate::text::grouped;
use std::time::Duration;

/// A source is asked with this many seeds before a size is given up.
const SEEDS_TRIED: u64 = 10;
/// A reference that is not being measured is asked only up to this size, since it may be slow.
const LARGEST_FOR_REFERENCE: u64 = 1000;

/// The curves of all the solutions on one source's inputs.
pub struct Family<'a> {
    pub source: &'a InputSource,
    pub sweep: &'a Sweep,
    pub curves: Vec<Curve>,
    pub wrong: Vec<SolutionId>,
    /// The size of the input made for the end of the range, which a program may fall short of.
    pub largest_made: u64,
}

impl Family<'_> {
    pub fn run(
        &mut self,
        judge: &mut Judge,
        sizes: &[u64],
        counts: &mut RunCounts,
        remembering: &mut Remembering,
    ) -> Result<()> {
        let mut last_size = 0;
        for (step, wanted) in sizes.iter().enumerate() {
            if self.curves.iter().any(|curve| curve.is_running) {
                match self.make(judge, *wanted) {
                    Ok(Some((size, task))) if size > last_size => {
                        last_size = size;
                        self.largest_made = if step + 1 == sizes.len() { size } else { 0 };
                        self.measure(judge, size, &task, counts, remembering)?;
                    }
                    Ok(_) => {}
                    Err(error) => {
                        return inputs::note_broken_source(judge.built, self.source, error);
                    }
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
            .sweep
            .size
            .map_or(Scale::UpTo(value), |size| Scale::Exactly { size, value });
        for seed in (0..SEEDS_TRIED).map(|tried| self.sweep.seed.wrapping_add(tried)) {
            let task = match inputs::make_from_seed(judge, self.source, seed, scale, Some(wanted))?
            {
                Made::Task(task, _) => task,
                Made::Refused { .. } => continue,
                Made::Impossible(_) => break,
            };
            let size = match (&task.input, self.sweep.size) {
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
        remembering: &mut Remembering,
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
        let is_unforeseen = |ruling: &Ruling| {
            let is_foreseen = built[ruling.solution]
                .solution
                .expectation
                .permits(ruling.verdict);
            ruling.is_disputed
                || ruling.verdict.is_failure() && !ruling.verdict.is_over_limit() && !is_foreseen
        };
        if let Some(doubt) = built.doubt_of_generated()
            && judgement.rulings.iter().any(is_unforeseen)
        {
            built.note(None, doubt);
            counts.unchecked += run_times.len() as u64;
            return Ok(());
        }
        judgement.note_if_undecided(built, task, &place);
        if let Standard::SetAside(_) = judgement.standard {
            counts.unchecked += run_times.len() as u64;
            return Ok(());
        }
        for ruling in &judgement.rulings {
            if built[ruling.solution].is_chosen && !ruling.verdict.is_over_limit() {
                ruling.note_if_failed(built, &place, true);
            }
        }
        let mut timed = Vec::new();
        let running = self.curves.iter_mut().filter(|curve| curve.is_running);
        for ((curve, ruling), run_time) in running.zip(&judgement.rulings).zip(run_times) {
            counts.add(ruling.verdict);
            if ruling.verdict.is_over_limit() {
                curve.is_running = false;
                curve.failed_at = Some(size);
            } else if ruling.has_failed() {
                curve.is_running = false;
                self.wrong.push(curve.solution);
            } else if let Some(mut point) =
                TimedPoint::take(judge, curve, size, task, &judgement, remembering)?
            {
                point.took += run_time;
                timed.push((curve, point));
            }
        }
        if let Some(counter) = self.sweep.counter {
            let samplers = timed.iter_mut().map(|(_, point)| &mut point.sampler);
            count::add_rounds(built, samplers.collect(), task, counter, 1)?;
        }
        for (curve, point) in timed {
            point.add_to(curve, built, self.sweep.counter.is_some());
        }
        Ok(())
    }
}

/// What `scale` is asked to measure.
pub struct Sweep {
    pub sources: Vec<InputSource>,
    /// A position in the schema's sizes, which a plain-text problem does not have.
    pub size: Option<usize>,
    pub seed: u64,
    /// The whole sweep takes roughly this long.
    pub time: Duration,
    pub counter: Option<&'static Counter>,
}
