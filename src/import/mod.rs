//! Makes a problem's files from what a user has: a statement, samples, or another tool's JSON.
//!
//! | Module | From | Gives |
//! |---|---|---|
//! | `scaffold` | nothing, or a signature | a `problem.yaml` and a first case |
//! | `statement` | LeetCode's and its starter, or a contest's | a `Pasted` problem and its cases, or a `ContestProblem` |
//! | `beside_sources` | a statement and its solutions | the same, for a problem that is judged as it lies |
//! | `competitive_companion` | that browser extension's JSON | a `ParsedProblem` |
//! | `guess` | sample inputs | a draft of a `format` |
//! | `from_judge` | a `ParsedProblem`, or samples | an `Imported` folder |

pub mod beside_sources;
pub mod competitive_companion;
pub mod from_judge;
mod guess;
pub mod scaffold;
pub mod statement;
