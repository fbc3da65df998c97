//! A solution and a task in, a ruling out. Every command comes through here.
//!
//! A [`BuiltProblem`] has a problem's solutions, built. Each thread makes a [`Judge`] of it, and takes
//! a [`Task`] through four steps, always in this order:
//!
//! ```text
//! let task = inputs::load_case(&mut judge, case, &[])?;         // or inputs::make, from a generator
//! runs.add(solution, judge.run_fairly(solution, &task)?)?;      // a Run: an answer, or a crash
//! let judgement = rule(&mut judge, &task, runs)?;               // a Ruling for each solution
//! let confirmation = confirm(&mut judge, &task, &judgement, |_| true)?;
//! ```
//!
//! `matrix` does that for every pair of a stored case and a solution. Below those steps lie `check`,
//! which compares two answers, `helpers`, the problem's own programs, and `running`, which runs any
//! program. `policy` has the rules of judging as pure functions.

mod check;
pub mod confirm;
pub mod exec;
mod helpers;
pub mod inputs;
pub mod matrix;
mod policy;
mod prepared;
mod ruling;
mod running;
mod task;

pub use self::check::{Comparison, excerpt};
pub use self::confirm::{Confirmation, confirm, rule_and_confirm, sanitizer, stability};
pub use self::prepared::{BuiltProblem, Judge, SolutionId};
pub use self::ruling::{Judgement, Ruling, Runs, Standard, rule, run_and_rule};
pub use self::running::{
    Build, BuildFor, Calling, Ending, Harness, Process, Run, RunLog, RunOptions, Runnable,
    milliseconds,
};
pub use self::task::{Task, read_text};
