//! The records of `judge`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::problem::{Basis, CheckerScore, Verdict};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checker_score: Option<CheckerScore>,
    /// In an optimisation problem, this is its share of the best score on the case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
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
    /// Students may see its name and their verdict, and nothing more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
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
    /// Answers that are small trees are drawn here as text.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub drawing: String,
    /// What a solution (`>`) and an interactor (`<`) said to each other.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub transcript: String,
    /// A function's debug prints, or what a program printed before it failed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stdout: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// What the sanitizers find in the solution on this input, with its file and line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub sanitizer: String,
    /// The run failed only after calls on other cases in the same process.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub follows_other_calls: bool,
    /// The words that a package seeks, and that are in `judgemessage.txt`. Results of the first
    /// releases lack this, and have only `message` to go by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard: Option<Vec<String>>,
    /// The solutions whose votes decided the verdict, and without which it does not repeat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Arc<str>>,
}

impl Detail {
    /// What went wrong, in a line or a few.
    pub fn complaint(&self) -> String {
        format!("{}\n{}", self.message, self.stderr).trim().into()
    }

    /// Whether there are two answers that differ to show. Otherwise `got` is shown by itself.
    pub fn has_difference(&self) -> bool {
        !self.expected.is_empty() && self.expected != self.got
    }

    pub fn saying(message: impl Into<String>) -> Detail {
        Detail {
            message: message.into(),
            ..Detail::default()
        }
    }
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
