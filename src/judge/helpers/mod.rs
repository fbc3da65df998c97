//! The problem's own programs: its generators, its validator and its checkers.

mod accepted;
pub mod checker;
pub mod generator;
mod programs;
pub mod protocol;
pub mod validator;

pub use programs::{HelperRole, Helpers};
