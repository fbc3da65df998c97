//! What has been measured of one program, and how that compares with another's.

use std::time::Duration;

use super::statistics::{Ratio, median};

/// Two builds of the same code differ in time by about this much, however often they are timed.
const TIME_NOISE: f64 = 1.02;
/// Counts that differ by less than this are as good as equal.
const COUNT_NOISE: f64 = 1.001;

/// The unit of a cost.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Unit {
    #[default]
    Milliseconds,
    Instructions,
}

/// One program's costs on one input, with one figure for each round. The round is the unit of
/// evidence, since a process keeps its luck (its core, its memory layout) for life.
#[derive(Clone, Default)]
pub struct Samples {
    pub unit: Unit,
    pub rounds: Vec<f64>,
    /// Taking them has taken this long.
    pub spent: Duration,
}

impl Samples {
    pub fn median(&self) -> f64 {
        median(&self.rounds)
    }

    fn least(&self) -> f64 {
        self.rounds.iter().copied().fold(f64::MAX, f64::min)
    }

    fn most(&self) -> f64 {
        self.rounds.iter().copied().fold(0.0, f64::max)
    }

    /// The greatest cost over the least.
    pub fn spread(&self) -> f64 {
        self.most() / self.least()
    }

    pub fn is_exact(&self) -> bool {
        self.unit == Unit::Instructions && self.spread() <= COUNT_NOISE
    }

    /// The ratio is that of the medians, so a reader can check it. Its interval comes from the
    /// ratios within each round, in which a slow spell of the machine falls on both alike.
    pub fn against(&self, other: &Samples) -> Ratio {
        let centre = self.median() / other.median();
        if self.is_exact() && other.is_exact() {
            return Ratio {
                centre,
                low: self.least() / other.most(),
                high: self.most() / other.least(),
            };
        }
        let rounds = match self.unit {
            Unit::Milliseconds => self.rounds.len().min(other.rounds.len()),
            // An exact count stands for as many rounds as the other has had.
            Unit::Instructions => self.rounds.len().max(other.rounds.len()),
        };
        let pairs = self.rounds.iter().cycle().zip(other.rounds.iter().cycle());
        Ratio::of_rounds(pairs.take(rounds).map(|(own, theirs)| own / theirs)).around(centre)
    }

    /// Whether it costs more than the other beyond all noise.
    pub fn exceeds(&self, other: &Samples) -> bool {
        let noise = match self.unit {
            Unit::Milliseconds => TIME_NOISE,
            Unit::Instructions => COUNT_NOISE,
        };
        self.against(other).low > noise
    }
}

/// The place of the one with the least median. Those with no rounds are out of the race.
pub fn cheapest(all: &[&Samples]) -> Option<usize> {
    let measured = (0..all.len()).filter(|at| !all[*at].rounds.is_empty());
    measured.min_by(|a, b| all[*a].median().total_cmp(&all[*b].median()))
}
