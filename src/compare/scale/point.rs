//! Measures one solution at one size.

use std::time::Duration;

use anyhow::Result;

use super::curve::Curve;
use crate::compare::remembering::{self, Remembering};
use crate::compare::sampler::{Sampler, sample_ms};
use crate::compare::statistics::median;
use crate::judge::{BuiltProblem, Judge, Judgement, Task};
use crate::process::Stopwatch;
use crate::results::records::Point;

const MOST_SAMPLES: usize = 15;

/// A point that has its time, and whose instructions may still be counted through its sampler.
pub struct TimedPoint {
    point: Point,
    pub sampler: Sampler,
    pub took: Duration,
}

impl TimedPoint {
    /// The run that was judged is a sample itself.
    pub fn take(
        judge: &mut Judge,
        curve: &Curve,
        size: u64,
        task: &Task,
        judgement: &Judgement,
        remembering: &mut Remembering,
    ) -> Result<Option<TimedPoint>> {
        let solution = &judge.built[curve.solution];
        let (Some(program), Some(run)) = (solution.program(), judgement.runs.of(curve.solution))
        else {
            return Ok(None);
        };
        let first = run.log.time;
        let mut sampler = Sampler::new(solution.name.clone(), program);
        let answer = judgement.runs.answer_of(curve.solution)?;
        sampler.answer = answer.map(|answer| answer.into_owned());
        if first < Duration::from_micros(100) && task.payload.len() < 4096 {
            sampler.repeats = 16;
        }
        let clock = Stopwatch::start();
        let mut times = more_times(&mut sampler, judge, task, first, curve.time_left)?;
        let took = clock.elapsed();
        if times
            .iter()
            .any(|later| remembering::is_suspicious(sample_ms(first), *later))
        {
            remembering.check(judge.built, &mut sampler, task)?;
        }
        if sampler.takes_first_calls {
            times = more_times(&mut sampler, judge, task, first, curve.time_left)?;
        }
        // The first call was a cold one, so it is left out where there are enough others.
        if times.len() < if sampler.has_jit() { 1 } else { 3 } {
            times.push(sample_ms(first));
        }
        let point = Point {
            size,
            median_ms: median(&times),
            instructions: None,
            memory_kib: run.log.memory / 1024,
        };
        Ok(Some(TimedPoint {
            point,
            sampler,
            took,
        }))
    }

    /// A curve of counts ends at the first size that has none.
    pub fn add_to(self, curve: &mut Curve, built: &BuiltProblem, needs_count: bool) {
        let sampler = &self.sampler;
        if let Some(failure) = &sampler.failure {
            built.note(Some(&sampler.name), failure.clone());
            if needs_count {
                curve.is_running = false;
                return;
            }
        }
        let point = Point {
            instructions: sampler.instructions(),
            ..self.point
        };
        let counting = sampler.counts.as_ref().map(|counts| counts.spent);
        curve.add(
            point,
            self.took,
            counting.unwrap_or_default(),
            built.limits(curve.solution).time,
        );
    }
}

/// Samples for about a fiftieth of the time that is left. The `first` run shows how long one takes.
fn more_times(
    sampler: &mut Sampler,
    judge: &mut Judge,
    task: &Task,
    first: Duration,
    time_left: Duration,
) -> Result<Vec<f64>> {
    let fewest = if first * 12 < time_left { 2 } else { 0 };
    let clock = Stopwatch::start();
    let mut times = Vec::new();
    while times.len() < fewest
        || times.len() + 1 < MOST_SAMPLES && clock.elapsed() + first < time_left / 50
    {
        let Some(time) = sampler.sample(judge, task)? else {
            break;
        };
        times.push(time);
    }
    Ok(times)
}
