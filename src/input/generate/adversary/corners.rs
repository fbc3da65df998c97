//! Settles a blueprint's sizes: each goes as far as it is asked to, and as the others leave it room.

use super::blueprint::{Blueprint, Ceiling, Reach};
use crate::input::generate::outcome::GenerateError;
use crate::input::generate::sizes::{SizePlanner, TestSizes};
use crate::input::repair::sizes::meet;
use crate::input::schema::definition::Schema;
use crate::input::schema::dimension::{Dimension, Quantity};

/// A rule such as `n % 4 == 0` may keep a size this far short of where it is asked to go.
const SLACK: i64 = 8;

/// Raises sizes from their least values.
struct Climber<'a> {
    planner: SizePlanner<'a>,
    /// For each size, this is where the blueprint wants it. A size that follows others has none.
    targets: Vec<Option<i64>>,
    budget: i64,
    sizes: Vec<i64>,
}

/// Gives the number of tests, and the sizes that each of them has.
pub fn plan(
    schema: &Schema,
    dimensions: &[Dimension],
    blueprint: &Blueprint,
    ceiling: Ceiling,
) -> Result<(usize, TestSizes), GenerateError> {
    let mut planner = SizePlanner::new(schema);
    let least = planner.least()?;
    let mut count = schema
        .tests
        .as_ref()
        .map_or(1, |tests| tests.count.0 as i64);
    let sums = schema.tests.as_ref().map_or(&[][..], |tests| &tests.sums);
    let mut targets = vec![None; least.len()];
    for (dimension, reach) in dimensions.iter().zip(&blueprint.reaches) {
        match dimension.quantity {
            Quantity::Tests => {
                let fitting = sums.iter().filter(|(size, _)| least[*size] > 0);
                let fitting = fitting.map(|(size, limit)| limit / least[*size]);
                let room = fitting.fold(ceiling.weight / planner.weight(&least, 1), i64::min);
                count = reach.within(count, dimension.high.min(ceiling.size).min(room));
            }
            Quantity::Size(size) => {
                let for_each_vertex = if planner.counts_edges(size) { 2 } else { 1 };
                let high = dimension
                    .high
                    .min(ceiling.size.saturating_mul(for_each_vertex));
                targets[size] = Some(reach.within(dimension.low, high));
            }
            Quantity::Length(_) | Quantity::Number(_) => {}
        }
    }
    for &(size, limit) in sums {
        let share = (limit / count).max(least[size]);
        planner.extents[size].1 = planner.extents[size].1.min(share);
    }
    let mut climber = Climber {
        sizes: planner.least()?,
        planner,
        targets,
        budget: ceiling.weight / count,
    };
    let size_of = |at: usize| match dimensions[at].quantity {
        Quantity::Size(size) => Some(size),
        _ => None,
    };
    if let Some(first) = blueprint.first.and_then(size_of) {
        climber.raise(&[first], &[]);
    }
    let (low, rising): (Vec<usize>, Vec<usize>) =
        (0..dimensions.len()).partition(|at| blueprint.reaches[*at] == Reach::Least);
    let [low, rising] =
        [low, rising].map(|ats| Vec::from_iter(ats.into_iter().filter_map(size_of)));
    // Sizes rise together, so that a product gives a square. Then each takes what room is left,
    // twice over, since one may have had to wait for another.
    climber.raise(&rising, &low);
    for size in rising.iter().chain(&rising) {
        climber.raise(&[*size], &low);
    }
    let Climber { sizes, budget, .. } = climber;
    Ok((count as usize, TestSizes { sizes, budget }))
}

impl Climber<'_> {
    /// Takes the `rising` sizes to the highest common level that the constraints allow. Others may
    /// be drawn up with them, unless they are `held`.
    fn raise(&mut self, rising: &[usize], held: &[usize]) {
        let wanted = rising.iter().filter_map(|size| self.targets[*size]);
        let reached = rising.iter().map(|size| self.sizes[*size]);
        let (Some(mut good), Some(mut bad)) = (reached.min(), wanted.max()) else {
            return;
        };
        let mut best = self.at_level(bad, rising, held);
        if best.is_none() {
            while good < bad && good.abs_diff(bad) > 1 {
                let middle = good.midpoint(bad);
                match self.at_level(middle, rising, held) {
                    Some(sizes) => (good, best) = (middle, Some(sizes)),
                    None => bad = middle,
                }
            }
        }
        if let Some(sizes) = best {
            self.sizes = sizes;
        }
    }

    fn at_level(&self, level: i64, rising: &[usize], held: &[usize]) -> Option<Vec<i64>> {
        let SizePlanner {
            schema, extents, ..
        } = &self.planner;
        let mut wish = self.sizes.clone();
        for &size in rising {
            let target = self.targets[size]?.min(level).min(extents[size].1);
            wish[size] = wish[size].max(target);
        }
        let mut sizes = wish.clone();
        meet(schema, &mut sizes, extents, rising.first().copied()).ok()?;
        let has_kept_place = |size: usize| match self.targets[size] {
            None => true,
            Some(_) if held.contains(&size) => sizes[size] == self.sizes[size],
            Some(_) => sizes[size] >= wish[size].saturating_sub(SLACK).max(self.sizes[size]),
        };
        let fits = self.planner.weight(&sizes, 0) <= self.budget;
        (fits && (0..sizes.len()).all(has_kept_place)).then_some(sizes)
    }
}
