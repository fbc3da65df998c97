//! A finding as a report keeps it: in words, with what it does to the exit code.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::results::findings::Effect;

/// One row of `warnings`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredWarning")]
pub struct Warning {
    pub problem: Arc<str>,
    /// The solution, generator or validator that it is about, if it is about one.
    pub solution: Option<Arc<str>>,
    /// One of the names in `docs/findings.md`.
    pub kind: String,
    pub effect: Effect,
    pub message: String,
    /// Set where the kind alone does not tell that the command could not do its job.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fatal: bool,
    /// All the files that it is about, where the message names only the first few.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

impl Warning {
    /// Whether it changes the exit code.
    pub fn is_error(&self) -> bool {
        !matches!(self.effect, Effect::None | Effect::Gap)
    }
}

/// A row of any release. The first two wrote no `effect`.
#[derive(Deserialize)]
struct StoredWarning {
    problem: Arc<str>,
    solution: Option<Arc<str>>,
    kind: String,
    effect: Option<Effect>,
    message: String,
    #[serde(default)]
    fatal: bool,
    #[serde(default)]
    files: Vec<String>,
}

impl From<StoredWarning> for Warning {
    fn from(row: StoredWarning) -> Warning {
        Warning {
            effect: row
                .effect
                .unwrap_or(effect_of_old_row(&row.kind, row.fatal)),
            problem: row.problem,
            solution: row.solution,
            kind: row.kind,
            message: row.message,
            fatal: row.fatal,
            files: row.files,
        }
    }
}

/// The exit code that the kind gave in the release that wrote it.
fn effect_of_old_row(kind: &str, is_fatal: bool) -> Effect {
    match (kind, is_fatal) {
        ("checker", _) => Effect::Internal,
        ("bad-file" | "invalid-input", _) | ("reference", true) => Effect::Refusal,
        ("unexpected", _) => Effect::Fault,
        ("contradicted" | "empty" | "generator" | "guarantee" | "sanitizer", _) | (_, true) => {
            Effect::Doubt
        }
        (
            "baseline" | "distinct" | "few-inputs" | "interactor" | "no-generator" | "no-vote"
            | "passed-over" | "recursion" | "same-answer" | "score" | "state" | "toolchain"
            | "unbounded" | "uncounted" | "unstable",
            _,
        ) => Effect::Gap,
        _ => Effect::None,
    }
}
