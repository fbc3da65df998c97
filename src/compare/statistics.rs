//! Medians, and the confidence interval of a ratio.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::{Data, Median};

const CONFIDENCE: f64 = 0.99;
/// The share cut from each end. One round in five may be disturbed without moving the result.
const TRIMMED: f64 = 0.2;
/// Two builds of the same code differ by about this much, however often they are timed.
const NOISE_FLOOR: f64 = 1.02;
/// Stands for "no bound" in an interval, since JSON has no infinity.
const WIDEST: f64 = 1000.0;

/// One program's time over another's, with its confidence interval.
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
        let cut = (logs.len() as f64 * TRIMMED) as usize;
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
        let factor = reach.exp().min(WIDEST);
        Ratio {
            centre,
            low: centre / factor,
            high: centre * factor,
        }
    }

    pub fn is_slower(self) -> bool {
        self.low > NOISE_FLOOR
    }

    /// Whether more rounds could hardly change what is said of it.
    pub fn is_settled(self) -> bool {
        self.is_slower() || self.high < 1.0 / NOISE_FLOOR || self.high / self.low < 1.15
    }

    /// For a ratio to the fastest, where the two were compared over different rounds.
    pub fn at_least_one(self) -> Ratio {
        Ratio {
            centre: self.centre.max(1.0),
            high: self.high.max(1.0),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Rng;

    /// Ten rounds with 5% of noise, one of them disturbed by half.
    fn rounds(rng: &mut Rng, gap: f64) -> Ratio {
        let noise =
            |rng: &mut Rng| (0..3).map(|_| rng.between(-50, 50)).sum::<i64>() as f64 / 1000.0;
        Ratio::of_rounds(
            (0..10).map(|round| gap * noise(rng).exp() * if round == 3 { 1.5 } else { 1.0 }),
        )
    }

    #[test]
    fn equals_tie_and_a_gap_is_seen_through_noise() {
        let mut rng = Rng::new(1, 0);
        let mut winners = |gap| {
            (0..200)
                .filter(|_| rounds(&mut rng, gap).is_slower())
                .count()
        };
        assert!(winners(1.0) <= 2);
        assert!(winners(1.25) >= 195);
    }

    #[test]
    fn one_round_proves_nothing() {
        let ratio = Ratio::of_rounds([5.0].into_iter());
        assert!(!ratio.is_slower() && ratio.high.is_finite() && (ratio.centre - 5.0).abs() < 1e-9);
    }
}
