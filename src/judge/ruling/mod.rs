//! Rules on the answers to one task. This is the only place that decides whether an answer is right.
//!
//! `standard` finds what the answers are held to, `doubt` says when the input itself is suspect,
//! `unaided` whether a checker needs no right answer, and `judgement` gives each solution its ruling.
//! `witnesses` then makes sure of those on whose word anybody is blamed.

mod doubt;
mod judgement;
mod runs;
mod solution_ruling;
mod standard;
mod unaided;
pub mod witnesses;

pub use judgement::{Judgement, rule, rule_and_confirm, run_and_rule};
pub use runs::Runs;
pub use solution_ruling::Ruling;
pub use standard::Standard;
