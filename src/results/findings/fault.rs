//! What a solution is to blame for, where no row of verdicts shows it. Each gives exit code 1.

use std::sync::Arc;

use super::parts::{FailedRun, TwoEndings};
use crate::problem::Verdict;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// A case that was run only to learn who may vote.
    WrongOnUnshownCase {
        case: Arc<str>,
    },
    Failed(FailedRun),
    Disagreement {
        place: String,
    },
    DiffersFromOldSelf {
        case: Arc<str>,
        revision: String,
    },
    ChangedWhileTimed {
        endings: TwoEndings,
        /// The calls shared one process, so state is the likely cause.
        is_reused: bool,
    },
    RegressedPastLimit {
        verdict: Verdict,
        case: Arc<str>,
        baseline: String,
    },
}
