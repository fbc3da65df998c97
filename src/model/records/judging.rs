//! The records of `judge`, `stress` and `shrink`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::verdict::Verdict;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub case: Arc<str>,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub memory_kib: u64,
    /// False for a verdict that `expect` does not permit, and in a tie between different answers.
    pub as_expected: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
}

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
    pub fn saying(message: impl Into<String>) -> Detail {
        Detail {
            message: message.into(),
            ..Detail::default()
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    pub verdict: Verdict,
    /// After shrinking, as a case file has it.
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerGroup {
    pub solutions: Vec<Arc<str>>,
    pub answer: serde_json::Value,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StressTotals {
    pub inputs: u64,
    /// The bound on the inputs of all the shards together.
    pub planned: Option<u64>,
    /// The inputs on which some answer was compared with another.
    pub checked: u64,
    pub seconds: f64,
    pub generators: Vec<String>,
    pub reference: Option<Arc<str>>,
}
