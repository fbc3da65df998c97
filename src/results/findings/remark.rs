//! What is worth knowing, and changes no result.

use std::sync::Arc;

use super::PassedOver;
use super::parts::{FailedRun, ShownInput};
use crate::problem::Verdict;

/// A `why` holds the words of a compiler, of one of the problem's programs, or of an error.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    // The cases and the sources.
    PassedOver(PassedOver),
    CasesBreakDescription {
        mismatch: String,
        others: usize,
    },
    CasesTooLargeToRead {
        cases: Vec<Arc<str>>,
        mib: u64,
    },
    CaseNotValidated {
        case: Arc<str>,
    },
    DefinedTwice {
        name: String,
        judged_line: usize,
        other_lines: Vec<usize>,
    },
    StrayFile {
        file: String,
    },
    ScoreBelowFull {
        score: f64,
        full: f64,
    },
    NotMarked {
        group: Arc<str>,
        why: Unweighed,
    },
    UntrueTrace,
    /// A failure rests on a description that nobody has checked against its statement.
    Unconfirmed {
        not_read: Vec<String>,
    },
    Foreseen(FailedRun),
    NothingToShrink {
        case: Arc<str>,
    },

    // What could not run.
    ToolchainMissing {
        why: String,
    },
    ValidatorNotRun {
        why: String,
    },
    NotSanitized {
        why: String,
    },
    /// The reference that was picked for a package, which can do without one.
    PickedReferenceUnbuilt {
        why: String,
    },

    // How far a search went.
    NoGenerator {
        is_for_sizes: bool,
        advice: String,
    },
    RuledOut {
        input: ShownInput,
        broken: BrokenGuarantee,
    },
    Filtered {
        made: u64,
        /// Each rule, with the draws that were dropped for breaking it.
        dropped: Vec<(String, u64)>,
        given_up: Option<(u64, String)>,
    },
    ValidatorRefused {
        refused: u64,
        draws: u64,
    },
    SameInputs(Sameness),
    SameAnswer {
        answer: String,
        count: u64,
        inputs: u64,
    },
    FewInputs {
        inputs: u64,
    },
    FewTrials {
        inputs: u64,
    },
    ReferenceOverLimit(FailedRun),
    ReferenceTooSlow {
        verdict: Verdict,
        size: u64,
    },
    ReferenceBounded {
        name: String,
        most: i64,
    },
    ReferenceNotHunted,
    Undescribed {
        advice: String,
    },
    Unbounded {
        sizes: Vec<String>,
    },
    WitnessKeepsState,
    /// A program's server did not last from one input to the next.
    Restarts,
    Unrepeatable,
    Unsaved {
        is_slowest: bool,
        why: String,
    },

    // Timings and counts.
    OutOfTime,
    NoInputToTime {
        source: String,
    },
    Unprofiled {
        why: String,
    },
    ClassedByTime {
        why: String,
    },
    Untimed(Verdict),
    Uncountable {
        why: String,
    },
    UnsteadyCount {
        percent: f64,
    },
    NotInBaseline {
        baseline: String,
    },
    OldAnswerDiffers {
        case: Arc<str>,
        is_wrong: bool,
    },
    Noisy {
        case: Arc<str>,
    },

    // A solution's old self.
    OldSelfFails {
        revision: String,
        /// It is wrong on this case, or else it crashes on some.
        case: Option<Arc<str>>,
    },
    OldSelfUnbuilt {
        revision: String,
        why: String,
    },
    OldSelfUnstable,
    OldSelfUnstressed {
        advice: String,
    },
}

impl Remark {
    /// Whether less was checked than was asked for.
    pub fn leaves_a_gap(&self) -> bool {
        matches!(
            self,
            Remark::PassedOver(_)
                | Remark::ScoreBelowFull { .. }
                | Remark::NotMarked { .. }
                | Remark::UntrueTrace
                | Remark::ToolchainMissing { .. }
                | Remark::ValidatorNotRun { .. }
                | Remark::NotSanitized { .. }
                | Remark::NoGenerator { .. }
                | Remark::SameInputs(_)
                | Remark::SameAnswer { .. }
                | Remark::FewInputs { .. }
                | Remark::FewTrials { .. }
                | Remark::Undescribed { .. }
                | Remark::Unbounded { .. }
                | Remark::OutOfTime
                | Remark::Unprofiled { .. }
                | Remark::Uncountable { .. }
                | Remark::UnsteadyCount { .. }
                | Remark::NotInBaseline { .. }
                | Remark::OldAnswerDiffers { .. }
                | Remark::Noisy { .. }
                | Remark::OldSelfUnbuilt { .. }
                | Remark::OldSelfUnstable
                | Remark::OldSelfUnstressed { .. }
        )
    }
}

/// How an input shows that it breaks a guarantee which the description states.
#[derive(Clone, Debug, PartialEq)]
pub enum BrokenGuarantee {
    Rule(String),
    ReferenceCrashes,
    MostFindNoAnswer,
}

/// How a generator's inputs repeat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sameness {
    OneForEachSize,
    Few { runs: u64, distinct: usize },
}

/// Why a solution has no mark for efficiency.
#[derive(Clone, Debug, PartialEq)]
pub enum Unweighed {
    NearTheLine {
        is_counted: bool,
    },
    NoModel {
        language: String,
    },
    ModelFails {
        model: Arc<str>,
    },
    /// It passed when it was judged, and not when it was measured.
    Unrepeatable,
}
