//! One solution's measurements across sizes, and what can be said from them.

use std::time::Duration;

use crate::compare::fit::Fit;
use crate::input::Interface;
use crate::judge::{BuiltProblem, SolutionId, milliseconds};
use crate::results::records::{Crossover, Growth, Point, Reach};

/// A lead counts from this ratio on, and only if it lasts for two sizes.
const CLEAR_LEAD: f64 = 1.15;
const FEWEST_POINTS: usize = 8;

/// One solution on one generator's inputs.
pub struct Curve {
    pub solution: SolutionId,
    pub points: Vec<Point>,
    pub time_left: Duration,
    pub is_running: bool,
    /// The size at which it ran out of time or memory.
    pub failed_at: Option<u64>,
    counter_start_up: Option<Duration>,
}

impl Curve {
    pub fn new(solution: SolutionId, time: Duration) -> Curve {
        Curve {
            solution,
            points: Vec::new(),
            time_left: time,
            is_running: true,
            failed_at: None,
            counter_start_up: None,
        }
    }

    /// Stops the curve if the next size would take it near the time limit, or past its share of time.
    /// Counting took `counting`, on top of what the rest `took`.
    pub fn add(&mut self, point: Point, took: Duration, counting: Duration, limit: Duration) {
        let (least_growth, most_growth) = match point.instructions {
            Some(_) => (2.0, 8.0),
            None => (1.4, 4.0),
        };
        let growth = self
            .points
            .last()
            .map_or(2.0, |last| point.cost() / last.cost());
        let growth = growth.clamp(least_growth, most_growth);
        // valgrind takes seconds to start, which would use up the share before the sizes had grown.
        let counting = counting.saturating_sub(*self.counter_start_up.get_or_insert(counting));
        let next_run = Duration::from_secs_f64(point.median_ms * growth / 1000.0);
        let next = next_run + counting.mul_f64(growth);
        self.points.push(point);
        self.time_left = self.time_left.saturating_sub(took + counting);
        // A curve goes on until it has risen well above its start-up cost, or the sweep would say
        // nothing.
        let has_shown_enough =
            self.points.len() >= FEWEST_POINTS && point.cost() > 10.0 * self.points[0].cost();
        self.is_running = next_run < limit && (next < self.time_left || !has_shown_enough);
    }
}

pub fn describe(
    built: &BuiltProblem,
    curve: &Curve,
    generator: &str,
    size: &str,
    whole_range: Option<u64>,
    most: u64,
) -> Growth {
    let problem = &built.problem;
    let costs = |cost: fn(&Point) -> f64| {
        curve
            .points
            .iter()
            .map(|point| (point.size as f64, cost(point)))
            .collect::<Vec<_>>()
    };
    // A flat curve means something only where it has no start-up in it.
    let flat = |points: &[(f64, f64)]| match problem.interface {
        Interface::Function(..) => Fit::of_flat(points),
        Interface::Stdio(_) => None,
    };
    let times = costs(|point| point.median_ms);
    let time = Fit::of(&times).or_else(|| flat(&times));
    let counts = costs(Point::cost);
    let counted = Fit::of_counts(&counts).or_else(|| flat(&counts));
    let is_counted = curve
        .points
        .iter()
        .any(|point| point.instructions.is_some());
    let fit = if is_counted { &counted } else { &time };
    let memory = Fit::of_peaks(&costs(|point| point.memory_kib as f64));
    let reached = curve.points.last().map_or(0, |point| point.size);
    let limits = [
        (&time, milliseconds(built.limits(curve.solution).time)),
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
        solution: built[curve.solution].name.clone(),
        size: size.into(),
        exponent: fit.as_ref().map(|fit| fit.exponent),
        exponent_error: fit.as_ref().map(|fit| fit.error),
        class: fit.as_ref().and_then(Fit::class).map(String::from),
        memory_exponent: memory.map(|fit| fit.exponent),
        largest_size: Some(largest_size),
        largest_is,
        points: curve.points.clone(),
    }
}

/// Where `faster` takes the lead for good, if `slower` clearly had it before.
pub fn crossover(faster: &Growth, slower: &Growth) -> Option<Crossover> {
    let leads: Vec<(f64, f64)> = faster
        .points
        .iter()
        .zip(&slower.points)
        .map(|(a, b)| (a.size as f64, b.cost() / a.cost()))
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
