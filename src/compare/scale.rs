//! Sweeps one size, and says how each solution's time and memory grow with it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::fit::Fit;
use super::statistics::median;
use crate::generate::{Rng, Scale, generate};
use crate::judge::vote::Truth;
use crate::judge::{Contest, Process, Run, Runner, Task, milliseconds};
use crate::model::error::{HarnessFault, Interrupted};
use crate::model::problem::{Answer, Generator};
use crate::model::records::{Crossover, Growth, Point, Reach, Warning};
use crate::model::schema::Input;
use crate::model::text::grouped;
use crate::model::verdict::Verdict;
use crate::workspace::Recipe;

const SMALLEST_SIZE: f64 = 4.0;
/// For a plain-text problem, whose range is not known, and for ranges that are vast.
const LARGEST_SIZE: u64 = 1 << 22;
/// A lead counts from this ratio on, and only if it lasts for two sizes.
const CLEAR_LEAD: f64 = 1.15;
const FEWEST_POINTS: usize = 8;

pub struct Sweep {
    /// `None` stands for `auto`.
    pub generators: Vec<Option<Generator>>,
    /// A position in the schema's sizes; `None` for a plain-text problem.
    pub size: Option<usize>,
    pub seed: u64,
    /// Roughly how long the whole sweep takes.
    pub time: Duration,
}

/// One solution on one generator's inputs.
struct Curve {
    entrant: usize,
    points: Vec<Point>,
    time_left: Duration,
    is_running: bool,
    /// The size at which it ran out of time or memory.
    failed_at: Option<u64>,
}

pub fn scale(contest: &Contest, sweep: &Sweep) -> Result<(Vec<Growth>, Vec<Crossover>)> {
    let schema = contest.problem.shape.schema().zip(sweep.size);
    let (low, high) = schema.map_or((1, i64::MAX), |(schema, size)| schema.extents()[size]);
    let sizes = geometric(low.max(1) as u64, (high.max(1) as u64).min(LARGEST_SIZE));
    let is_swept = |at: &usize| {
        let entrant = &contest.entrants[*at];
        entrant.is_chosen
            && entrant.program.is_ok()
            && !entrant.solution.expectation.required.contains(&Verdict::Wa)
    };
    let mut entrants: Vec<usize> = (0..contest.entrants.len()).filter(is_swept).collect();
    let share = sweep.time / (entrants.len() * sweep.generators.len()).max(1) as u32;
    contest.workshop.progress.begin(
        &format!("sweeping {}", contest.problem.name),
        (sizes.len() * sweep.generators.len()) as u64,
    );
    let mut families = Vec::new();
    for generator in &sweep.generators {
        let curve = |at: &usize| Curve {
            entrant: *at,
            points: Vec::new(),
            time_left: share,
            is_running: true,
            failed_at: None,
        };
        let curves = entrants.iter().map(curve).collect();
        let mut family = Family {
            runner: Runner::new(contest),
            sweep,
            generator,
            curves,
            wrong: Vec::new(),
            largest_made: 0,
        };
        family.run(&sizes)?;
        entrants.retain(|at| !family.wrong.contains(at));
        families.push((
            generator.as_ref().map_or("auto", |program| &program.name),
            family.curves,
            family.largest_made,
        ));
    }
    let size_name = schema.map_or("SIZE", |(schema, size)| &schema.sizes[size].name);
    let (mut growth, mut crossovers) = (Vec::new(), Vec::new());
    for (generator, mut curves, largest_made) in families {
        curves.retain(|curve| entrants.contains(&curve.entrant) && !curve.points.is_empty());
        let whole_range = (high as u64 <= LARGEST_SIZE).then_some(largest_made);
        let rows: Vec<Growth> = curves
            .iter()
            .map(|curve| {
                describe(
                    contest,
                    curve,
                    generator,
                    size_name,
                    whole_range,
                    high as u64,
                )
            })
            .collect();
        crossovers.extend(
            rows.iter()
                .flat_map(|faster| rows.iter().filter_map(|slower| crossover(faster, slower))),
        );
        growth.extend(rows);
    }
    Ok((growth, crossovers))
}

/// Steps of √2 that end exactly at `high`.
fn geometric(low: u64, high: u64) -> Vec<u64> {
    let smallest = SMALLEST_SIZE.min(high as f64 / 8.0).max(low as f64);
    let steps = std::iter::successors(Some(high as f64), |size| {
        Some(size / std::f64::consts::SQRT_2)
    });
    let mut sizes: Vec<u64> = steps
        .take_while(|size| *size >= smallest)
        .map(|size| size.round() as u64)
        .collect();
    sizes.reverse();
    sizes.dedup();
    sizes
}

struct Family<'a> {
    runner: Runner<'a>,
    sweep: &'a Sweep,
    generator: &'a Option<Generator>,
    curves: Vec<Curve>,
    wrong: Vec<usize>,
    /// The size of the input made for the end of the range, which a program may fall short of.
    largest_made: u64,
}

impl Family<'_> {
    fn run(&mut self, sizes: &[u64]) -> Result<()> {
        let (contest, mut last_size) = (self.runner.contest, 0);
        for (step, wanted) in sizes.iter().enumerate() {
            if self.curves.iter().any(|curve| curve.is_running)
                && let Some((size, task)) =
                    self.make(*wanted)?.filter(|(size, _)| *size > last_size)
            {
                last_size = size;
                self.largest_made = if step + 1 == sizes.len() { size } else { 0 };
                self.measure(size, &task)?;
            }
            contest.workshop.progress.advance(1);
        }
        Ok(())
    }

    /// An input of about that size, and its true size.
    fn make(&mut self, wanted: u64) -> Result<Option<(u64, Task)>> {
        const DRAWS: u64 = 10;
        let (contest, sweep) = (self.runner.contest, self.sweep);
        let shape = &contest.problem.shape;
        for seed in (0..DRAWS).map(|draw| sweep.seed.wrapping_add(draw)) {
            let input = match (self.generator, shape.schema().zip(sweep.size)) {
                (Some(generator), _) => match self.runner.generate(
                    &Recipe {
                        generator: generator.clone(),
                        seed,
                        size: Some(wanted),
                    },
                    false,
                ) {
                    Err(error) if !error.is::<Interrupted>() && !error.is::<HarnessFault>() => {
                        contest.warn(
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
            if self.runner.refusal(&input)?.is_none() {
                let size = match (&input, sweep.size) {
                    (Input::Typed(tests), Some(size)) => tests
                        .iter()
                        .map(|test| test.sizes[size].max(0) as u64)
                        .sum(),
                    _ => wanted,
                };
                return Ok(Some((size, Task::new(shape, input))));
            }
        }
        Ok(None)
    }

    fn measure(&mut self, size: u64, task: &Task) -> Result<()> {
        let (contest, limits) = (self.runner.contest, self.runner.contest.problem.limits);
        let mut answers: Vec<Option<Answer>> = vec![None; contest.entrants.len()];
        for at in 0..self.curves.len() {
            let entrant = self.curves[at].entrant;
            let (true, Ok(program)) = (
                self.curves[at].is_running,
                &contest.entrants[entrant].program,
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
        if let Some(reference) = contest
            .working_reference()
            .filter(|at| !contest.entrants[*at].is_chosen && size <= 1000)
            && let Ok(program) = &contest.entrants[reference].program
        {
            answers[reference] = self
                .runner
                .run(program, &task.payload, &limits, Process::Fresh)?
                .answer
                .ok();
        }
        let answers: Vec<Option<&Answer>> = answers.iter().map(Option::as_ref).collect();
        match self.runner.truth(task, &answers)? {
            Truth::Given(givers) => {
                for (entrant, got) in answers.iter().enumerate() {
                    if let Some((expected, got)) = answers[givers[0]].zip(*got)
                        && !self.runner.agree(task, expected, got)?
                    {
                        self.put_out(entrant, Verdict::Wa, size);
                    }
                }
            }
            Truth::Tied(_) => contest.warn(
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
        let contest = self.runner.contest;
        let (
            Curve {
                entrant, time_left, ..
            },
            limits,
        ) = (&self.curves[curve], &contest.problem.limits);
        let Ok(program) = &contest.entrants[*entrant].program else {
            return Ok(0.0);
        };
        let (mut times, began) = (vec![milliseconds(first.time)], Instant::now());
        let fewest = if first.time * 12 < *time_left { 3 } else { 1 };
        while times.len() < fewest
            || times.len() < MOST_SAMPLES && began.elapsed() + first.time < *time_left / 50
        {
            let run = match contest.problem.shape.signature() {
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
        let (contest, solution) = (
            self.runner.contest,
            &self.runner.contest.entrants[entrant].solution,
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
        contest.warn(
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

impl Curve {
    /// Stops the curve if the next size would take it near the time limit, or past its share of time.
    fn add(&mut self, point: Point, took: Duration, limit: Duration) {
        let growth = self
            .points
            .last()
            .map_or(2.0, |last| point.median_ms / last.median_ms)
            .clamp(1.4, 4.0);
        let next = Duration::from_secs_f64(point.median_ms * growth / 1000.0);
        self.points.push(point);
        self.time_left = self.time_left.saturating_sub(took);
        // It goes on until it has risen well above its start-up cost, or the sweep would say nothing.
        let has_shown_enough =
            self.points.len() >= FEWEST_POINTS && point.median_ms > 10.0 * self.points[0].median_ms;
        self.is_running = next < limit && (next < self.time_left || !has_shown_enough);
    }
}

fn describe(
    contest: &Contest,
    curve: &Curve,
    generator: &str,
    size: &str,
    whole_range: Option<u64>,
    most: u64,
) -> Growth {
    let problem = &contest.problem;
    let costs = |cost: fn(&Point) -> f64| {
        curve
            .points
            .iter()
            .map(|point| (point.size as f64, cost(point)))
            .collect::<Vec<_>>()
    };
    let times = costs(|point| point.median_ms);
    // A flat curve means something only where it has no start-up in it.
    let time = Fit::of(&times)
        .or_else(|| Fit::of_flat(&times).filter(|_| problem.shape.signature().is_some()));
    let memory = Fit::of(&costs(|point| point.memory_kib as f64));
    let reached = curve.points.last().map_or(0, |point| point.size);
    let limits = [
        (&time, milliseconds(problem.limits.time)),
        (&memory, (problem.limits.memory / 1024) as f64),
    ];
    let estimate = limits
        .iter()
        .filter_map(|(fit, limit)| fit.as_ref()?.size_at(*limit))
        .reduce(f64::min)
        .filter(|_| time.is_some());
    let (largest_size, largest_is) = match estimate {
        _ if whole_range == Some(reached) => (reached, Reach::Maximum),
        Some(size) => (
            (size as u64)
                .min(curve.failed_at.map_or(most, |failed| failed - 1))
                .max(reached),
            Reach::Estimated,
        ),
        None => (reached, Reach::Measured),
    };
    Growth {
        problem: problem.name.clone(),
        generator: generator.into(),
        solution: contest.entrants[curve.entrant].solution.name.clone(),
        size: size.into(),
        exponent: time.as_ref().map(|fit| fit.exponent),
        exponent_error: time.as_ref().map(|fit| fit.error),
        class: time.as_ref().and_then(Fit::class).map(String::from),
        memory_exponent: memory.map(|fit| fit.exponent),
        largest_size: Some(largest_size),
        largest_is,
        points: curve.points.clone(),
    }
}

/// Where `faster` takes the lead for good, if `slower` clearly had it before.
fn crossover(faster: &Growth, slower: &Growth) -> Option<Crossover> {
    let leads: Vec<(f64, f64)> = faster
        .points
        .iter()
        .zip(&slower.points)
        .map(|(a, b)| (a.size as f64, b.median_ms / a.median_ms))
        .collect();
    let last_behind = leads.iter().rposition(|(_, lead)| *lead < 1.0)?;
    let (before, after) = leads.split_at(last_behind + 1);
    let lasts = |leads: &[(f64, f64)], is_clear: fn(f64) -> bool| {
        leads
            .windows(2)
            .any(|pair| pair.iter().all(|(_, lead)| is_clear(*lead)))
    };
    if !lasts(before, |lead| lead < 1.0 / CLEAR_LEAD) || !lasts(after, |lead| lead > CLEAR_LEAD) {
        return None;
    }
    let ((small, behind), (large, ahead)) = (before[last_behind], after[0]);
    Some(Crossover {
        problem: faster.problem.clone(),
        generator: faster.generator.clone(),
        faster: faster.solution.clone(),
        slower: slower.solution.clone(),
        size: (small * (large / small).powf(behind.ln() / (behind.ln() - ahead.ln()))).round()
            as u64,
    })
}
