//! Chooses how many tests an input has, and the sizes of each.

use smallvec::SmallVec;

use super::outcome::GenerateError;
use super::rng::Rng;
use super::scale::Scale;
use crate::input::repair::sizes::{meet, needs, room};
use crate::input::schema::definition::{Extents, Schema};
use crate::input::schema::types::Type;

/// The most weight that a stress input takes by choice.
pub const FULL_WEIGHT: i64 = 4_000_000;
/// Past this weight an input would take about a gigabyte.
pub const WEIGHT_LIMIT: i64 = 25_000_000;
/// In a sweep, the most that a length which is not swept takes by choice.
const STEADY_LENGTH: i64 = 32;
const EDGES_PER_VERTEX: i64 = 3;
/// After this many failed draws, a sweep lets the sizes that are not swept fall.
const STEADY_DRAWS: usize = 3;

/// The plan of one test. Sizes are settled before values are drawn, since types depend on them.
pub struct TestSizes {
    pub sizes: Vec<i64>,
    /// The weight that lengths which no size fixes may fill.
    pub budget: i64,
}

/// `redraws` counts the earlier plans whose values could not be made to meet the rules.
pub fn plan(
    schema: &Schema,
    rng: &mut Rng,
    scale: Scale,
    redraws: usize,
) -> Result<Vec<TestSizes>, GenerateError> {
    let mut planner = SizePlanner::new(schema);
    if let Scale::Reaching { main, .. } = scale {
        planner.main_reach = main;
    }
    let fewest = schema.tests.as_ref().map_or(1, |tests| tests.count.0);
    match scale {
        Scale::UpTo(level) | Scale::Reaching { level, .. } => {
            let level = level.max(0);
            let budget = planner.budget(level);
            let count = planner.count_tests(rng, level, budget);
            let budget = budget / count.max(1) as i64;
            planner.share(count, |planner, _| {
                let sizes = planner.settle(planner.vary(rng, level, budget))?;
                Ok(TestSizes { sizes, budget })
            })
        }
        Scale::Exactly { size, value } => {
            let Some(&(low, high)) = planner.extents.get(size) else {
                return Err(GenerateError::NoSuchSize);
            };
            if !(low..=high).contains(&value) {
                let name = schema.sizes[size].name.clone();
                return Err(GenerateError::SizeOutOfRange {
                    name,
                    value,
                    low,
                    high,
                });
            }
            // Tests beyond the first are there only if the count demands them, and are the least.
            planner.share(fewest.max(1), |planner, is_first| {
                if !is_first {
                    let sizes = planner.settle(planner.ends(|(low, _)| low))?;
                    return Ok(TestSizes { sizes, budget: 0 });
                }
                let most = planner.extents[size].1;
                if value > most {
                    let name = schema.sizes[size].name.clone();
                    return Err(GenerateError::SizeBeyondSum { name, value, most });
                }
                planner.extents[size] = (value, value);
                let mut wish = planner.around(size, value);
                if redraws >= STEADY_DRAWS && schema.rules.need_repair() {
                    wish = planner.in_turn(|at, low, _| rng.between(low.min(wish[at]), wish[at]));
                }
                let sizes = planner.settle(wish)?;
                let budget = FULL_WEIGHT;
                Ok(TestSizes { sizes, budget })
            })
        }
    }
}

/// Whether the size counts items or vertices, and does not merely bound numbers.
pub fn is_a_count(schema: &Schema, size: usize) -> bool {
    let counts = |ty: &Type| {
        ty.length
            .is_some_and(|span| schema.span_follows(span, size))
            || room::vertex_size(ty) == Some(size)
    };
    schema.params.iter().any(|param| param.ty.any(&counts))
}

/// Knows what sizes weigh, and which of them meet the constraints.
#[derive(Clone)]
pub struct SizePlanner<'a> {
    pub schema: &'a Schema,
    pub extents: Extents,
    main: Option<usize>,
    /// How far the main size may go, where that is beyond the level.
    main_reach: i64,
}

impl<'a> SizePlanner<'a> {
    pub fn new(schema: &'a Schema) -> SizePlanner<'a> {
        SizePlanner {
            schema,
            extents: schema.extents(),
            main: schema.main_size(),
            main_reach: 0,
        }
    }

    /// The least sizes that meet the constraints. One that measures values has its greatest, as
    /// the room that those values may fill.
    pub fn least(&self) -> Result<Vec<i64>, GenerateError> {
        self.settle(self.in_turn(|_, low, _| low))
    }

    pub fn counts_edges(&self, size: usize) -> bool {
        self.any_type(|ty| {
            room::vertex_size(ty).is_some_and(|vertices| vertices != size)
                && ty.length.is_some_and(|span| span.names(size))
        })
    }

    pub fn weight(&self, sizes: &[i64], length: i64) -> i64 {
        let params = self.schema.params.iter();
        let weights = params.map(|param| room::weight(&param.ty, sizes, length));
        weights.fold(0, i64::saturating_add).max(1)
    }

    fn any_type(&self, test: impl Fn(&Type) -> bool) -> bool {
        self.schema.params.iter().any(|param| param.ty.any(&test))
    }

    fn ends(&self, end: fn((i64, i64)) -> i64) -> Vec<i64> {
        self.extents.iter().copied().map(end).collect()
    }

    /// The level at which an input is as large as the problem allows.
    fn top_level(&self) -> i64 {
        fn longest(ty: &Type) -> Option<i64> {
            let own = ty.length.map(|span| span.high.int(&[]));
            ty.parts().iter().map(longest).fold(own, Option::max)
        }
        let lengths = self.schema.params.iter().map(|param| longest(&param.ty));
        match self.main {
            Some(main) => self.extents[main].1.max(1),
            None => lengths.max().flatten().unwrap_or(i64::MAX).max(1),
        }
    }

    /// Linear in the level at first, then rising to the weight of the largest input.
    fn budget(&self, level: i64) -> i64 {
        let highs: SmallVec<[i64; 4]> = self.extents.iter().map(|(_, high)| *high).collect();
        let full = self.weight(&highs, i64::MAX);
        let top = i128::from(self.top_level());
        let part = |whole: i128| whole * i128::from(level).min(top) / top;
        let rising = part(part(full.min(FULL_WEIGHT).into())) as i64;
        (level.min(FULL_WEIGHT) * 16 + 64).clamp(rising, FULL_WEIGHT)
    }

    fn count_tests(&self, rng: &mut Rng, level: i64, budget: i64) -> usize {
        let Some(tests) = &self.schema.tests else {
            return 1;
        };
        let wish = match rng.below(8) {
            0..=3 => 1,
            4..=6 => rng.between(2, 4),
            _ => {
                let is_top = level >= self.top_level() && rng.one_in(4);
                let room = if is_top {
                    FULL_WEIGHT
                } else {
                    budget.min(level.saturating_mul(4))
                };
                rng.extent(1, room / self.weight(&self.ends(|(low, _)| low), 1))
            }
        };
        let least = self.settle(self.ends(|(low, _)| low)).unwrap_or_default();
        let fitting = tests.sums.iter().filter_map(|&(size, limit)| {
            least
                .get(size)
                .filter(|low| **low > 0)
                .map(|low| limit / low)
        });
        let wish = fitting.fold(wish, i64::min).max(1) as usize;
        wish.min(tests.count.1).max(tests.count.0)
    }

    /// Plans `count` tests, leaving enough of each `sum` for the tests still to come.
    fn share(
        &mut self,
        count: usize,
        mut plan_one: impl FnMut(&mut Self, bool) -> Result<TestSizes, GenerateError>,
    ) -> Result<Vec<TestSizes>, GenerateError> {
        let Some(tests) = &self.schema.tests else {
            return Ok(vec![plan_one(self, true)?]);
        };
        let least = self.settle(self.ends(|(low, _)| low))?;
        refuse_heavy(
            self.weight(&least, 0)
                .saturating_mul(count.min(1 << 40) as i64),
        )?;
        let mut sums = tests.sums.clone();
        let mut plans = Vec::with_capacity(count);
        for later in (0..count as i64).rev() {
            let mut planner = self.clone();
            for &(size, left) in &sums {
                let spare = left.saturating_sub(least[size].saturating_mul(later));
                // A sum of values is known only once they are drawn, so each test gets an even share.
                let is_measured = self.schema.sizes[size].formula.is_some()
                    && !self.schema.sizes[size].is_derived();
                let spare = if is_measured {
                    left / (later + 1)
                } else {
                    spare
                };
                planner.extents[size].1 = spare.min(self.extents[size].1).max(least[size]);
            }
            let plan = plan_one(&mut planner, plans.is_empty())?;
            for (size, left) in &mut sums {
                *left = left.saturating_sub(plan.sizes[*size]);
            }
            plans.push(plan);
        }
        Ok(plans)
    }

    /// Chooses each size in turn, given the range that the earlier ones leave it.
    fn in_turn(&self, mut choose: impl FnMut(usize, i64, i64) -> i64) -> Vec<i64> {
        let mut sizes = Vec::with_capacity(self.extents.len());
        for (at, (size, &(least, most))) in self.schema.sizes.iter().zip(&self.extents).enumerate()
        {
            let (low, high) = size.range.ints(&sizes);
            let wish = match &size.formula {
                Some(_) => self.schema.derived_value(at, &sizes).unwrap_or(most),
                None => choose(at, low.max(least), high.min(most)),
            };
            sizes.push(wish.max(low).min(high).max(least).min(most));
        }
        sizes
    }

    fn vary(&self, rng: &mut Rng, level: i64, budget: i64) -> Vec<i64> {
        let is_largest = rng.one_in(8);
        let mut sizes = self.in_turn(|size, low, high| {
            let reach = match self.main == Some(size) {
                true => level.max(self.main_reach),
                false if !is_a_count(self.schema, size) && rng.one_in(4) => high,
                // Small secondary sizes make values meet, as short words do.
                false if !is_largest && rng.one_in(3) => low.saturating_add(level.min(4)),
                false => level.max(low.saturating_add(level / 2)),
            };
            let low = low.max(-level).min(high);
            let high = high.min(reach);
            if is_largest {
                high
            } else {
                rng.extent(low, high)
            }
        });
        self.lighten(&mut sizes, budget, |count| rng.index(count));
        if needs::unmet_rule(self.schema, &sizes, &self.extents).is_some() {
            self.give_way(rng, &mut sizes);
        }
        sizes
    }

    /// Under a rule such as `n * m <= 10^5` the sizes fall together, or one falls first. Otherwise
    /// the main one would always stay, and a grid would never be square or wide.
    fn give_way(&self, rng: &mut Rng, sizes: &mut Vec<i64>) {
        let counts: Vec<usize> = (0..sizes.len())
            .filter(|size| self.can_fall(sizes, *size))
            .collect();
        let alone = counts.get(rng.index(2 * counts.len())).copied();
        let mut trial = sizes.clone();
        loop {
            let falling = counts
                .iter()
                .copied()
                .filter(|size| alone.is_none_or(|alone| alone == *size));
            let falling = falling.filter(|size| self.can_fall(&trial, *size));
            let Some(largest) = falling.max_by_key(|size| trial[*size]) else {
                return;
            };
            trial[largest] -= 1 + trial[largest] / 16;
            trial[largest] = trial[largest].max(self.extents[largest].0);
            self.schema.derive_sizes(&mut trial);
            if needs::unmet_rule(self.schema, &trial, &self.extents).is_none() {
                return *sizes = trial;
            }
        }
    }

    fn can_fall(&self, sizes: &[i64], size: usize) -> bool {
        sizes[size] > self.extents[size].0.max(1)
            && self.schema.sizes[size].formula.is_none()
            && is_a_count(self.schema, size)
    }

    /// The sizes of a sweep. They depend on no seed, and only ratios follow `value`.
    fn around(&self, swept: usize, value: i64) -> Vec<i64> {
        let mut sizes = self.in_turn(|size, low, high| {
            let is_graph = |vertices, edges| {
                self.any_type(|ty| {
                    room::vertex_size(ty) == Some(vertices)
                        && ty.length.is_some_and(|span| span.names(edges))
                })
            };
            let follows = self.schema.sizes[size].range.names(swept);
            if is_graph(swept, size) {
                value.saturating_mul(EDGES_PER_VERTEX)
            } else if is_graph(size, swept) {
                value / EDGES_PER_VERTEX
            } else if self.schema.sizes[swept].range.high.size() == Some(size) {
                value.saturating_mul(2)
            } else if follows || !is_a_count(self.schema, size) {
                low.midpoint(high)
            } else {
                low.midpoint(high).min(STEADY_LENGTH)
            }
        });
        self.lighten(&mut sizes, WEIGHT_LIMIT, |_| 0);
        sizes
    }

    /// Lowers the sizes that add weight, in the order that `choose` gives, until `budget` is met.
    fn lighten(&self, sizes: &mut [i64], budget: i64, mut choose: impl FnMut(usize) -> usize) {
        self.schema.derive_sizes(sizes);
        while self.weight(sizes, 0) > budget {
            let heavy: Vec<usize> = (0..sizes.len())
                .filter(|size| self.can_fall(sizes, *size))
                .collect();
            let Some(&size) = heavy.get(choose(heavy.len())) else {
                return;
            };
            sizes[size] = (sizes[size] - 1 - sizes[size] / 4).max(self.extents[size].0.max(1));
            self.schema.derive_sizes(sizes);
        }
    }

    /// Sizes near `wish` that meet every constraint; failing that, near the ends of their ranges.
    fn settle(&self, wish: Vec<i64>) -> Result<Vec<i64>, GenerateError> {
        let settle = |mut sizes: Vec<i64>| {
            meet(self.schema, &mut sizes, &self.extents, self.main)
                .map_err(|need| GenerateError::NoRoom(need.explain(self.schema, &sizes)))?;
            refuse_heavy(self.weight(&sizes, 0)).map(|()| sizes)
        };
        settle(wish).or_else(|fault| {
            let starts = [0, 1, 2, 4, STEADY_LENGTH, i64::MAX].into_iter();
            let mut settled = starts.map(|start| settle(self.in_turn(|_, _, _| start)));
            settled.find_map(Result::ok).ok_or(fault)
        })
    }
}

fn refuse_heavy(weight: i64) -> Result<(), GenerateError> {
    if weight > WEIGHT_LIMIT {
        return Err(GenerateError::TooHeavy {
            limit: WEIGHT_LIMIT,
        });
    }
    Ok(())
}
