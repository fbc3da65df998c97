//! Rules on the answers to one task. This is the only place that decides whether an answer is right.
//!
//! `standard` finds what the answers are held to, `doubt` says when the input itself is suspect,
//! `unaided` whether a checker needs no right answer, and `judgement` gives each solution its ruling.

mod doubt;
mod judgement;
mod runs;
mod standard;
mod unaided;

pub use judgement::{Judgement, Ruling, rule, rule_and_confirm, run_and_rule};
pub use runs::Runs;
pub use standard::Standard;
