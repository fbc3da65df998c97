//! Rules on the answers to one task. No other place decides whether an answer is right.
//!
//! [`rule`] takes the [`Runs`] of several solutions. It finds the [`Standard`] that their answers are
//! held to, unless `doubt` finds the input itself suspect, and gives a [`Judgement`] with a [`Ruling`]
//! for each. `unaided` lets a checker pass an answer where there is no standard.

mod doubt;
mod judgement;
mod runs;
mod solution_ruling;
mod standard;
mod unaided;

pub use judgement::{Judgement, rule, run_and_rule};
pub use runs::Runs;
pub use solution_ruling::Ruling;
pub use standard::Standard;
