//! The parts that findings of several kinds have.

use serde::{Deserialize, Serialize};

use crate::problem::Verdict;

/// What a finding does to the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    None,
    /// Something was not checked, which fails only `--strict`.
    Gap,
    Fault,
    Doubt,
    /// A doubt so deep that no fault found beside it can be trusted.
    Refusal,
    /// A doubt that the machine or a checker caused.
    Internal,
}

/// A run that failed, in a command that keeps no rows of verdicts.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedRun {
    pub verdict: Verdict,
    /// A case's name, or where a generated input came from.
    pub place: String,
    pub complaint: String,
    /// The solution has no place in the command's results.
    pub is_left_out: bool,
}

/// An input, as a message shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownInput {
    pub place: String,
    pub excerpt: String,
}

/// What two runs on one input gave: the start of an answer, or a verdict.
#[derive(Clone, Debug, PartialEq)]
pub struct TwoEndings {
    pub first: String,
    pub second: String,
}
