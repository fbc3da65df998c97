//! Sweeps one size, and says how each solution's time and memory grow with it.

mod curve;
mod family;

use std::time::Duration;

use anyhow::Result;

use self::curve::{Curve, crossover, describe};
use self::family::Family;
use crate::judge::{BuiltProblem, Runner};
use crate::model::problem::Generator;
use crate::model::records::{Crossover, Growth};
use crate::model::verdict::Verdict;

const SMALLEST_SIZE: f64 = 4.0;
/// For a plain-text problem, whose range is not known, and for ranges that are vast.
const LARGEST_SIZE: u64 = 1 << 22;

pub struct Sweep {
    /// `None` stands for `auto`.
    pub generators: Vec<Option<Generator>>,
    /// A position in the schema's sizes; `None` for a plain-text problem.
    pub size: Option<usize>,
    pub seed: u64,
    /// Roughly how long the whole sweep takes.
    pub time: Duration,
}

pub fn scale(built_problem: &BuiltProblem, sweep: &Sweep) -> Result<(Vec<Growth>, Vec<Crossover>)> {
    let schema = built_problem.problem.interface.schema().zip(sweep.size);
    let (low, high) = schema.map_or((1, i64::MAX), |(schema, size)| schema.extents()[size]);
    let sizes = geometric(low.max(1) as u64, (high.max(1) as u64).min(LARGEST_SIZE));
    let is_swept = |at: &usize| {
        let entrant = &built_problem.entrants[*at];
        entrant.is_chosen
            && entrant.program.is_ok()
            && !entrant.solution.expectation.required.contains(&Verdict::Wa)
    };
    let mut entrants: Vec<usize> = (0..built_problem.entrants.len()).filter(is_swept).collect();
    let share = sweep.time / (entrants.len() * sweep.generators.len()).max(1) as u32;
    built_problem.harness.progress.begin(
        &format!("sweeping {}", built_problem.problem.name),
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
            runner: Runner::new(built_problem),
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
                    built_problem,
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
