//! Medians, and the confidence interval of a ratio.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::{Data, Median};

/// A race may be ended for what its samples show only after these rounds.
pub const LOOKS: [usize; 5] = [3, 6, 12, 24, 60];
/// Each look is a chance to be wrong, so they share the 1% that an interval may miss by (Bonferroni).
const CONFIDENCE: f64 = 1.0 - 0.01 / LOOKS.len() as f64;
/// Stands for "no bound" in an interval, since JSON has no infinity.
const WIDEST: f64 = 1000.0;
/// One round has no scatter to go by. A busy machine may halve a speed, and this allows for twice that.
const REACH_OF_ONE_ROUND: f64 = 4.0;

/// One program's cost over another's, with its confidence interval.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub centre: f64,
    pub low: f64,
    pub high: f64,
}

pub fn median(values: &[f64]) -> f64 {
    Data::new(values.to_vec()).median()
}

/// How many standard errors an interval reaches on each side.
pub fn t_quantile(confidence: f64, freedom: usize) -> f64 {
    StudentsT::new(0.0, 1.0, freedom as f64)
        .map_or(f64::INFINITY, |t| t.inverse_cdf(0.5 + confidence / 2.0))
}

impl Ratio {
    pub const SAME: Ratio = Ratio {
        centre: 1.0,
        low: 1.0,
        high: 1.0,
    };

    /// From one ratio for each round: the trimmed mean of their logarithms, with the interval of
    /// Tukey and McLaughlin (1963), which takes its variance from the winsorized values.
    pub fn of_rounds(ratios: impl Iterator<Item = f64>) -> Ratio {
        let mut logs: Vec<f64> = ratios.map(f64::ln).collect();
        logs.sort_by(f64::total_cmp);
        let count = logs.len();
        // About a fifth is cut from each end, so that a disturbed round does not move the result.
        // Fewer than seven rounds have none to spare.
        let cut = count.saturating_sub(2) / 5;
        let kept = &logs[cut..count - cut];
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len().max(1) as f64;
        let winsorized: Vec<f64> = logs
            .iter()
            .map(|log| log.clamp(kept[0], kept[kept.len() - 1]))
            .collect();
        let squares: f64 = winsorized
            .iter()
            .map(|log| (log - mean(&winsorized)).powi(2))
            .sum();
        let freedom = kept.len().saturating_sub(1);
        let reach =
            t_quantile(CONFIDENCE, freedom) * (squares / (kept.len() * freedom) as f64).sqrt();
        let centre = mean(kept).exp();
        let factor = if count == 1 {
            REACH_OF_ONE_ROUND
        } else {
            reach.exp().min(WIDEST)
        };
        Ratio {
            centre,
            low: centre / factor,
            high: centre * factor,
        }
    }

    /// The same interval around another centre, widened if that lies outside it.
    pub fn around(self, centre: f64) -> Ratio {
        Ratio {
            centre,
            low: self.low.min(centre),
            high: self.high.max(centre),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_round_shows_only_a_vast_gap() {
        let [near, far] = [3.0, 50.0].map(|ratio| Ratio::of_rounds([ratio].into_iter()));
        assert!(near.low < 1.0 && far.low > 1.0 && far.high > 2.0 * far.low);
    }
}
