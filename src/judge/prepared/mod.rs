//! A problem that is ready to be judged.
//!
//! A [`BuiltProblem`] is shared by all threads, and is fixed once it is made. What a command learns on
//! the way is kept in three parts of it, each with its own writer:
//!
//! | Part | What it holds | Who writes it |
//! |---|---|---|
//! | `CaseEvidence` | what the stored cases have shown, which decides who has a vote | `matrix`, `inputs::samples` |
//! | `CheckerTrials` | whether the checker has refused anything | `Judge::compare`, `interaction` |
//! | the notes | findings for the report; nothing here reads them | anybody, through `note` |
//!
//! A [`Judge`] is that problem with one thread's own processes.

mod built_problem;
mod built_solution;
mod case_evidence;
mod interaction;
mod record;
mod thread;
mod voters;
pub use self::built_problem::BuiltProblem;
pub use self::built_solution::{FewSolutions, SolutionId};
pub use self::thread::Judge;
