//! What could make a verdict, a mark or a ranking wrong. Each fails the command, and blames nobody.

use std::path::PathBuf;
use std::sync::Arc;

use super::parts::{Effect, FailedRun, ShownInput, TwoEndings};
use super::{PassedOver, WhyPassedOver};

/// A `why` holds the words of a compiler, of one of the problem's programs, or of an error.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    // The problem's files.
    BadFile {
        why: String,
    },
    PassedOver(PassedOver),
    /// A solution failed while a `ladder.yaml` was not obeyed.
    FailsWithoutSettings,
    NoSolutions,
    NoCases {
        is_beside_source: bool,
    },
    /// A solution failed on a case that may itself be at fault.
    FlawedCase(CaseFlaw),
    InvalidCase {
        why: String,
    },
    ScoreAboveFull {
        score: f64,
        full: f64,
    },

    // The problem's own programs.
    CheckerAcceptsAnything {
        checker: PathBuf,
        said: String,
    },
    /// A run got IE: a checker failed, or a limit of the machine ended it.
    NotJudged(FailedRun),
    CheckerFailed {
        why: String,
    },
    InteractorOutputUnjudged,
    InteractorNeedsAnswers,
    GeneratorFailed {
        why: String,
    },
    /// The search's only generator printed next to no different inputs.
    GeneratorIgnoresSeed {
        runs: u64,
        distinct: usize,
    },
    NoInputTimed {
        why: Option<String>,
    },

    // An audit.
    AuditNeedsDescription {
        advice: String,
    },
    AuditNeedsRightSolution,
    /// The right solutions do not stand by one answer on an input that would show a hole.
    AuditAnswerUnsound {
        why: String,
        input: String,
    },

    // The reference.
    ReferenceUnbuilt {
        why: String,
    },
    ReferenceFailed(FailedRun),
    ReferenceWrong(WrongReference),

    // The inputs.
    Input {
        input: ShownInput,
        cause: InputDoubt,
    },
    /// A failure's input may break one of the statement's rules that nothing enforces.
    UnreadRules {
        rules: Vec<String>,
    },
    /// A failure's input was generated from a format that does not fit a stored case.
    FormatContradicted {
        case: Arc<str>,
    },
    /// A failure's input may break the guarantee that others of the same search seem to.
    AmongIllegalInputs,

    // The runs.
    ChangedOnlyInServer {
        endings: TwoEndings,
        excerpt: String,
    },
    NeedsPypy,

    // A gate that did not compare.
    OldVersionUnbuilt {
        baseline: String,
        why: String,
    },
    NothingCompared {
        baseline: String,
    },
    NothingCounted,
    NotCountedForBaseline,
}

impl Doubt {
    pub fn effect(&self) -> Effect {
        match self {
            Doubt::NotJudged(_) | Doubt::CheckerFailed { .. } | Doubt::NeedsPypy => {
                Effect::Internal
            }
            Doubt::BadFile { .. }
            | Doubt::FailsWithoutSettings
            | Doubt::PassedOver(PassedOver {
                why: WhyPassedOver::UnreadSettings | WhyPassedOver::InnerSettings,
                ..
            })
            | Doubt::InvalidCase { .. }
            | Doubt::ReferenceUnbuilt { .. }
            | Doubt::ReferenceFailed(_) => Effect::Refusal,
            _ => Effect::Doubt,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum WrongReference {
    OnCase(Arc<str>),
    ByExpect,
}

/// What may be wrong with a stored case.
#[derive(Clone, Debug, PartialEq)]
pub enum CaseFlaw {
    /// `mismatch` starts with the file and the line.
    BreaksDescription { mismatch: String },
    /// A character that a copy from a web page leaves, and that looks like another or like nothing.
    PastedCharacter {
        file: String,
        is_in_answer: bool,
        line: usize,
        character: char,
    },
    /// The statement allows several answers, and no checker has been written yet.
    NeedsChecker { rule: String },
}

/// Why the input, or the answer that would be taken as right, is more suspect than any solution.
#[derive(Clone, Debug, PartialEq)]
pub enum InputDoubt {
    AnswerIsInFile {
        giver: Arc<str>,
        file: String,
    },
    MostFail {
        solutions: Vec<Arc<str>>,
        has_empty_answers: bool,
        /// One of them, and how it ended, since the crash may be a bug that they share.
        crash: Option<(Arc<str>, String)>,
    },
    /// A crash would mean that no answer exists, but another solution has found one.
    CrashThoughAnswered {
        crashed: Arc<str>,
        complaint: String,
        other: Arc<str>,
        answer: String,
    },
    TooLargeForType {
        giver: Arc<str>,
        answer: String,
    },
    OnlyOneBreaksGuarantee {
        giver: Arc<str>,
        answer: String,
        broken: String,
        other: Arc<str>,
        other_answer: String,
    },
    MayHaveOverflowed {
        giver: Arc<str>,
        answer: String,
        is_reference: bool,
        other: Arc<str>,
        other_answer: String,
    },
    SavedAnswerContradicted {
        saved: String,
        reference: Arc<str>,
        answer: String,
    },
    WitnessIsRandom {
        witness: Arc<str>,
        endings: TwoEndings,
    },
    WitnessHasFault {
        witness: Arc<str>,
        fault: String,
        /// For the reference, the size that `--max` could bound.
        size: Option<String>,
    },
}

impl InputDoubt {
    /// The solution whose word is in doubt, if there is just one.
    pub fn suspect(&self) -> Option<&Arc<str>> {
        match self {
            InputDoubt::MostFail { .. } => None,
            InputDoubt::AnswerIsInFile { giver: one, .. }
            | InputDoubt::CrashThoughAnswered { crashed: one, .. }
            | InputDoubt::TooLargeForType { giver: one, .. }
            | InputDoubt::OnlyOneBreaksGuarantee { giver: one, .. }
            | InputDoubt::MayHaveOverflowed { giver: one, .. }
            | InputDoubt::SavedAnswerContradicted { reference: one, .. }
            | InputDoubt::WitnessIsRandom { witness: one, .. }
            | InputDoubt::WitnessHasFault { witness: one, .. } => Some(one),
        }
    }

    /// Whether it suggests that the description allows inputs which the statement does not.
    pub fn suggests_illegal_inputs(&self) -> bool {
        matches!(
            self,
            InputDoubt::MostFail { .. }
                | InputDoubt::TooLargeForType { .. }
                | InputDoubt::OnlyOneBreaksGuarantee { .. }
                | InputDoubt::MayHaveOverflowed { .. }
        )
    }
}
