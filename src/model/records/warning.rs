//! What weakens a result, or keeps a part of it from being had.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Something that the user should know, and that is not a row of any result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub problem: Arc<str>,
    /// The solution, generator or validator that it is about, if it is about one.
    pub solution: Option<Arc<str>>,
    pub kind: WarningKind,
    pub message: String,
    /// A `reference`, `baseline` or `uncounted` warning has this set when the command could not do its job.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fatal: bool,
    /// These are all the files that it is about, where the message names only the first few.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

/// The kinds are public interface, and `docs/warnings.md` says what each one means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarningKind {
    BadFile,
    Baseline,
    Checker,
    Constraints,
    Contradicted,
    Distinct,
    Empty,
    FewInputs,
    Files,
    Filtered,
    Foreseen,
    Generator,
    Guarantee,
    Interactor,
    InvalidInput,
    Machine,
    NoGenerator,
    NoVote,
    PassedOver,
    Passes,
    Recursion,
    Reference,
    Repeated,
    SameAnswer,
    Sanitizer,
    Score,
    SetAside,
    State,
    Toolchain,
    Unbounded,
    Uncounted,
    Unexpected,
    Unread,
    Unrepeatable,
    Unsaved,
    Unstable,
    Untimed,
    Validator,
}

impl WarningKind {
    /// The kind as the JSON spells it.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

impl Warning {
    pub fn new(
        problem: &Arc<str>,
        about: Option<&str>,
        kind: WarningKind,
        message: String,
    ) -> Warning {
        Warning {
            problem: problem.clone(),
            solution: about.map(Arc::from),
            kind,
            message,
            fatal: false,
            files: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_kind() {
        let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/warnings.md");
        let manual = std::fs::read_to_string(manual).unwrap();
        // serde's complaint about an unknown kind names all the known ones, in backticks.
        let complaint = serde_json::from_str::<WarningKind>("\"\"").unwrap_err();
        let complaint = complaint.to_string();
        let kinds: Vec<&str> = complaint.split('`').skip(3).step_by(2).collect();
        let listed = manual.lines().filter_map(|line| line.strip_prefix("| `"));
        let listed: Vec<&str> = listed.filter_map(|row| row.split('`').next()).collect();
        assert_eq!(listed, kinds);
    }
}
