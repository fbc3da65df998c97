//! The records of `audit`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stress::Excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HoleKind {
    Solution,
    Slip,
    Bound,
}

/// Something that the cases would let through, with the input that proves it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hole {
    pub problem: Arc<str>,
    pub kind: HoleKind,
    pub description: String,
    /// As a case file has it. Several holes may share one.
    pub input: serde_json::Value,
    pub excerpt: Excerpt,
    /// The start of the right answer, and of what the slip or the solution gives instead.
    pub expected: Option<String>,
    pub got: Option<String>,
    /// The solution that gave the right answer, unless that rests on a vote.
    pub answered_by: Option<Arc<str>>,
    /// The case that now closes it.
    pub saved: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// A slip's lines, as they are and as it makes them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<(String, String)>,
    /// The input may be illegal, so there may be no hole.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_doubt: bool,
}

impl Hole {
    pub fn is_open(&self) -> bool {
        self.saved.is_none() && !self.in_doubt
    }
}

/// How much an audit tried.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AuditTotals {
    pub seconds: f64,
    /// The generated inputs that had a right answer.
    pub inputs: u64,
    /// The time ran out before there were enough of those.
    pub has_few_inputs: bool,
    /// Some hole's input is too large for the reference, and has one other solution's answer.
    pub is_beyond_reference: bool,
    /// The solutions that were edited.
    pub edited: Vec<Arc<str>>,
    /// The solutions that some case stops already.
    pub caught_solutions: Vec<Arc<str>>,
    pub slips: SlipCounts,
    /// The ends of sizes that neither a case nor an answered input has.
    pub unreached: Vec<String>,
}

impl AuditTotals {
    /// Whether it checked less than it should, apart from the slips that it had no time for.
    pub fn has_gaps(&self) -> bool {
        self.has_few_inputs
            || self.is_beyond_reference
            || !self.unreached.is_empty()
            || self.slips.tried() == 0
    }
}

/// What became of the slips.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SlipCounts {
    /// A case stops these.
    pub caught: u64,
    /// These pass every case, and some input exposes them.
    pub exposed: u64,
    /// These pass every case and every input that was tried, so they may well be right.
    pub unexposed: u64,
    /// These did not build, or hung.
    pub unusable: u64,
    /// The time ran out first.
    pub untried: u64,
}

impl SlipCounts {
    pub fn tried(&self) -> u64 {
        self.caught + self.exposed + self.unexposed + self.unusable
    }
}
