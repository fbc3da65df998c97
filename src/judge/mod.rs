//! A solution and a case in, a verdict out.

mod built_problem;
mod check;
mod inputs;
mod matrix;
mod run;
mod runner;
pub mod vote;

pub use built_problem::{BuiltProblem, BuiltSolution, Harness};
pub use check::{Ruling, excerpt};
pub use inputs::{Task, generator_size};
pub use matrix::{Judged, calibrate, judge};
pub use run::{Run, milliseconds};
pub use runner::{Process, Runner};
