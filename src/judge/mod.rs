//! A solution and a task in, a ruling out. Every command comes through here.
//!
//! `runner` runs a program, `ruling` says whose answers are right, and `helpers` has the problem's
//! own generators, validator and checkers. `inputs` makes the tasks, and `matrix` judges the cases.

mod build;
mod built_problem;
pub mod calibration;
mod check;
mod counted;
pub mod exec;
mod harness;
mod helpers;
mod input_validators;
pub mod inputs;
pub mod interaction;
pub mod matrix;
mod named_files;
mod policy;
mod ruling;
mod run;
mod runnable;
mod runner;
pub mod samples;
pub mod sanitizer;
pub mod stability;
mod task;
mod thread;
mod ulimits;
mod working_files;

pub use build::{Build, BuildFor};
pub use built_problem::{BuiltProblem, SolutionId};
pub use check::{Comparison, excerpt};
pub use harness::Harness;
pub use ruling::{
    Judgement, Ruling, Runs, Standard, rule, rule_and_confirm, run_and_rule, witnesses,
};
pub use run::{Run, RunLog, milliseconds};
pub use runnable::{Calling, Process, RunOptions, Runnable};
pub use task::{Task, read_text};
pub use thread::Judge;
