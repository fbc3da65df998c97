//! Sweeps one size, and says how each solution's time and memory grow with it.

mod curve;
pub mod family;
mod point;

use anyhow::Result;

use self::curve::{Curve, crossover, describe};
use self::family::{Family, Sweep};
use super::count;
use super::remembering::Remembering;
use crate::judge::matrix::Qualify;
use crate::judge::{BuiltProblem, Judge, SolutionId, matrix};
use crate::problem::Verdict;
use crate::results::findings::Doubt;
use crate::results::records::{Crossover, Growth, RunCounts};
use crate::workspace::cases::Case;

const SMALLEST_SIZE: f64 = 4.0;
/// For a plain-text problem, whose range is not known, and for ranges that are vast.
const LARGEST_SIZE: u64 = 1 << 22;

/// What a sweep of one problem found.
#[derive(Default)]
pub struct Swept {
    pub growth: Vec<Growth>,
    pub crossovers: Vec<Crossover>,
    pub runs: RunCounts,
}

/// The `cases` show whose answers may be believed.
pub fn scale(built: &BuiltProblem, cases: &[Case], sweep: &Sweep) -> Result<Swept> {
    matrix::qualify(built, cases, Qualify::Everyone)?;
    let schema = built.problem.interface.schema().zip(sweep.size);
    let (low, high) = schema.map_or((1, i64::MAX), |(schema, size)| schema.extents()[size]);
    let high = high.max(1) as u64;
    // Tables and lists grow by doubling, so doubled sizes find them equally full.
    let step = if sweep.counter.is_some() {
        2.0
    } else {
        std::f64::consts::SQRT_2
    };
    let sizes = geometric(low.max(1) as u64, high.min(LARGEST_SIZE), step);
    let mut solutions: Vec<SolutionId> = built.runnable().collect();
    solutions.retain(|id| {
        built[*id].is_chosen
            && !built[*id]
                .solution
                .expectation
                .required
                .contains(&Verdict::Wa)
            && (sweep.counter.is_none() || count::admits(built, *id))
    });
    let share = sweep.time / (solutions.len() * sweep.sources.len()).max(1) as u32;
    let steps = sizes.len() * sweep.sources.len();
    built
        .harness
        .progress
        .begin(&format!("sweeping {}", built.problem.name), steps as u64);
    let mut swept = Swept::default();
    let mut families = Vec::new();
    let mut remembering = Remembering::default();
    for source in &sweep.sources {
        let mut family = Family {
            source,
            sweep,
            curves: solutions.iter().map(|id| Curve::new(*id, share)).collect(),
            wrong: Vec::new(),
            largest_made: 0,
        };
        family.run(
            &mut Judge::new(built, 1),
            &sizes,
            &mut swept.runs,
            &mut remembering,
        )?;
        solutions.retain(|id| !family.wrong.contains(id));
        families.push(family);
    }
    let size_name = schema.map_or("SIZE", |(schema, size)| &schema.sizes[size].name);
    for family in families {
        let whole_range = (high <= LARGEST_SIZE).then_some(family.largest_made);
        let rows: Vec<Growth> = (family.curves.iter())
            .filter(|curve| solutions.contains(&curve.solution) && !curve.points.is_empty())
            .map(|curve| {
                describe(
                    built,
                    curve,
                    family.source.name(),
                    size_name,
                    whole_range,
                    high,
                )
            })
            .collect();
        for faster in &rows {
            swept
                .crossovers
                .extend(rows.iter().filter_map(|slower| crossover(faster, slower)));
        }
        swept.growth.extend(rows);
    }
    if sweep.counter.is_some() && swept.growth.is_empty() {
        built.note(None, Doubt::NothingCounted);
    }
    Ok(swept)
}

/// Sizes that grow by the factor `step`, and end exactly at `high`.
fn geometric(low: u64, high: u64, step: f64) -> Vec<u64> {
    let smallest = SMALLEST_SIZE.min(high as f64 / 8.0).max(low as f64);
    let steps = std::iter::successors(Some(high as f64), |size| Some(size / step));
    let mut sizes: Vec<u64> = steps
        .take_while(|size| *size >= smallest)
        .map(|size| size.round() as u64)
        .collect();
    sizes.reverse();
    sizes.dedup();
    sizes
}
