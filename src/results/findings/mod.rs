//! What a command finds that is no row of its results.
//!
//! A [`Finding`] is one of three things, and its type says which: a [`Fault`] of a solution, a
//! [`Doubt`] about the result, or a [`Remark`] that changes none. Code decides on these records, and
//! only `report/findings/` words them. A [`Note`] is a finding with the program that it is about.

mod doubt;
mod fault;
mod passed_over;
mod remark;

use std::sync::Arc;

pub use self::doubt::{CaseFlaw, Doubt, InputDoubt, WrongReference};
pub use self::fault::Fault;
pub use self::passed_over::{PassedOver, WhyPassedOver};
pub use self::remark::{BrokenGuarantee, Remark, Sameness};
use serde::{Deserialize, Serialize};

use crate::problem::Verdict;

/// A finding, and what it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub problem: Arc<str>,
    /// A solution, a generator or a validator; none for the problem as a whole.
    pub about: Option<Arc<str>>,
    pub finding: Finding,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Fault(Fault),
    Doubt(Doubt),
    Remark(Remark),
}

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

impl Finding {
    pub fn effect(&self) -> Effect {
        match self {
            Finding::Fault(_) => Effect::Fault,
            Finding::Doubt(doubt) => doubt.effect(),
            Finding::Remark(remark) if remark.leaves_a_gap() => Effect::Gap,
            Finding::Remark(_) => Effect::None,
        }
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Finding {
        Finding::Fault(fault)
    }
}

impl From<Doubt> for Finding {
    fn from(doubt: Doubt) -> Finding {
        Finding::Doubt(doubt)
    }
}

impl From<Remark> for Finding {
    fn from(remark: Remark) -> Finding {
        Finding::Remark(remark)
    }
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

/// Why an input counts for and against nobody.
#[derive(Clone, Debug, PartialEq)]
pub enum SetAside {
    RuledOut(BrokenGuarantee),
    InDoubt(InputDoubt),
}

impl SetAside {
    pub fn finding(self, input: ShownInput) -> Finding {
        match self {
            SetAside::RuledOut(broken) => Remark::RuledOut { input, broken }.into(),
            SetAside::InDoubt(cause) => Doubt::Input { input, cause }.into(),
        }
    }

    /// Whether one example can stand for both, since only the inputs' own values differ.
    pub fn has_cause_of(&self, other: &SetAside) -> bool {
        match (self, other) {
            (SetAside::RuledOut(_), SetAside::RuledOut(_)) => true,
            (SetAside::InDoubt(own), SetAside::InDoubt(other)) => {
                std::mem::discriminant(own) == std::mem::discriminant(other)
                    && own.suspect() == other.suspect()
            }
            _ => false,
        }
    }
}
