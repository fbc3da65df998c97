//! A finding of any of the three sorts.

use std::sync::Arc;

use super::doubt::{Doubt, InputDoubt};
use super::fault::Fault;
use super::parts::{Effect, ShownInput};
use super::passed_over::PassedOver;
use super::remark::{BrokenGuarantee, Remark};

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

impl From<PassedOver> for Finding {
    fn from(files: PassedOver) -> Finding {
        match files.is_doubt() {
            true => Doubt::PassedOver(files).into(),
            false => Remark::PassedOver(files).into(),
        }
    }
}

impl From<Remark> for Finding {
    fn from(remark: Remark) -> Finding {
        Finding::Remark(remark)
    }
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
