//! Judges solutions on stored cases.
//!
//! [`judge`] gives a [`JudgedCase`] for each case, with a row for each solution. A `pass` shares the pairs
//! among the threads, `rows` makes each ruling a row, and `leaks` then calls each function again in one
//! process. [`qualify`] runs the same pass for a command that only needs to know who may vote.

mod calibration;
mod cases;
mod leaks;
mod old_selves;
mod pass;
pub mod qualify;
mod rows;
mod stopping;
mod timeouts;

pub use self::calibration::with_time_limit;
pub use self::cases::{Shortcuts, judge};
pub use self::old_selves::OldSelves;
pub use self::qualify::{Qualify, qualify};
pub use self::rows::JudgedCase;
pub use self::stopping::Stopping;
