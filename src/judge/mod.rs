//! A solution and a case in, a verdict out.

mod check;
mod contest;
mod inputs;
mod matrix;
mod run;
mod runner;
pub mod vote;

pub use check::{Ruling, excerpt};
pub use contest::{Contest, Entrant, Workshop};
pub use inputs::{Task, generator_size};
pub use matrix::{Judged, calibrate, judge};
pub use run::{Run, milliseconds};
pub use runner::{Process, Runner};
