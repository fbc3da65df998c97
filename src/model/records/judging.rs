//! The records of `judge`, `stress` and `shrink`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::verdict::{Basis, Verdict};

/// One solution's verdict on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub case: Arc<str>,
    pub verdict: Verdict,
    /// Only a row that was merged from the first release's results has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    pub cpu_ms: f64,
    pub memory_kib: u64,
    /// False for a verdict that `expect` does not permit, and in a tie between different answers.
    pub as_expected: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
}

/// A case that was judged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseRecord {
    pub case: Arc<str>,
    /// Clipped, and kept only where a solution failed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub input: String,
}

/// Why a run got its verdict. Each text is clipped, and empty where it does not apply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    pub message: String,
    /// The part of the right answer around the first difference.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub expected: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub got: String,
    /// A function's debug prints, or what a program printed before it failed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stdout: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The solutions whose votes decided the verdict, and without which it does not repeat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Arc<str>>,
}

impl Detail {
    /// What went wrong, in a line or a few.
    pub fn complaint(&self) -> String {
        format!("{}\n{}", self.message, self.stderr).trim().into()
    }

    pub fn saying(message: impl Into<String>) -> Detail {
        Detail {
            message: message.into(),
            ..Detail::default()
        }
    }
}

/// An input on which a solution fails, as `stress` or `shrink` reports it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub verdict: Verdict,
    /// Only a row that was merged from the first release's results has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    /// This is the input after shrinking, as a case file has it.
    pub input: serde_json::Value,
    pub expected: serde_json::Value,
    pub got: serde_json::Value,
    /// The file that holds it.
    pub saved: Option<String>,
    /// The solution that gave the expected answer.
    pub answered_by: Option<Arc<str>>,
    /// Whether `expect` permits the verdict.
    pub foreseen: bool,
    /// Whether shrinking ran to its end.
    pub minimal: bool,
    pub origin: Origin,
    /// The input before and after shrinking.
    pub before: Excerpt,
    pub after: Excerpt,
    pub detail: Detail,
}

/// Where a failing input came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The input's number under the run's seed, from 0.
    Generated {
        generator: String,
        index: u64,
    },
    Case(Arc<str>),
}

/// The start of an input, and the size of the whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    /// Clipped.
    pub text: String,
    pub bytes: usize,
}

/// An input on which no answer had a majority, so nobody is blamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disagreement {
    pub problem: Arc<str>,
    pub input: serde_json::Value,
    pub after: Excerpt,
    pub answers: Vec<AnswerGroup>,
}

/// The solutions on one side of a disagreement.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerGroup {
    pub solutions: Vec<Arc<str>>,
    pub answer: serde_json::Value,
}

/// A solution that was checked on fewer inputs than this has hardly been tested.
pub const FEW_INPUTS: u64 = 10;

/// How much a stress run tried, and how much of that it could check.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StressTotals {
    pub inputs: u64,
    /// The bound on the inputs of all the shards together.
    pub planned: Option<u64>,
    /// On this many inputs, a chosen solution was passed or failed.
    pub checked: u64,
    /// This many inputs broke a guarantee, or seemed to, so they count against nobody.
    pub set_aside: u64,
    /// `auto` drew and dropped this many more, since it could not make them meet a rule.
    pub filtered: u64,
    /// These chosen solutions did not fail, but nothing ever confirmed an answer of theirs.
    pub unchecked_solutions: Vec<Arc<str>>,
    pub seconds: f64,
    pub generators: Vec<String>,
    pub reference: Option<Arc<str>>,
}

/// How many runs were checked by a command that keeps no row for each, such as `scale`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct RunCounts {
    pub checked: u64,
    pub unchecked: u64,
}

impl RunCounts {
    pub fn add(&mut self, verdict: Verdict) {
        if verdict == Verdict::Ac || verdict.is_failure() {
            self.checked += 1;
        } else {
            self.unchecked += 1;
        }
    }
}
