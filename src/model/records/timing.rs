//! The records of `compare` and `scale`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One solution's time on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    pub problem: Arc<str>,
    pub case: Arc<str>,
    pub solution: Arc<str>,
    pub median_ms: f64,
    /// To the fastest on the case, with its confidence interval.
    pub ratio: f64,
    pub ratio_low: f64,
    pub ratio_high: f64,
    /// Only where the gap is beyond noise.
    pub slower: bool,
    pub memory_kib: u64,
    /// For a stdin program: what an empty program in its language takes. It is part of `median_ms`.
    pub startup_ms: Option<f64>,
    pub processes: usize,
}

impl Timing {
    /// Not slower, but with an interval so wide that it shows only a noisy machine, not a tie.
    pub fn is_unclear(&self) -> bool {
        !self.slower && self.ratio_high > 1.5
    }
}

/// A solution raced against its own source from a baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BaselineChange {
    pub problem: Arc<str>,
    pub case: Arc<str>,
    pub solution: Arc<str>,
    pub baseline: String,
    pub old_ms: f64,
    pub new_ms: f64,
    /// New over old.
    pub ratio: f64,
    pub ratio_low: f64,
    pub ratio_high: f64,
    pub regressed: bool,
    pub improved: bool,
}

/// How one solution's time and memory grow on one generator's inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Growth {
    pub problem: Arc<str>,
    pub generator: String,
    pub solution: Arc<str>,
    /// The name of the size that was swept.
    pub size: String,
    /// `None` where too few points rise above the fixed cost.
    pub exponent: Option<f64>,
    /// Half the width of its interval.
    pub exponent_error: Option<f64>,
    /// Such as "n²", where the data rules out the other usual classes.
    pub class: Option<String>,
    pub memory_exponent: Option<f64>,
    pub largest_size: Option<u64>,
    /// How `largest_size` is known.
    pub largest_is: Reach,
    pub points: Vec<Point>,
}

/// How the largest size that a solution can take is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// It ran within the limits at the largest size that the problem allows.
    Maximum,
    /// Where the fitted curves meet the time or memory limit.
    Estimated,
    /// The largest at which it ran; the sweep says nothing beyond.
    Measured,
}

/// One measurement on a growth curve.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Point {
    pub size: u64,
    pub median_ms: f64,
    pub memory_kib: u64,
}

/// From about `size` on, `faster` stays ahead of `slower`, which led before.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crossover {
    pub problem: Arc<str>,
    pub generator: String,
    pub faster: Arc<str>,
    pub slower: Arc<str>,
    pub size: u64,
}
