//! The internals of the `ladder` command. The binary is the product: this library promises nothing.
//!
//! docs/architecture.md says what each folder is for, and which may import which.

mod audit;
mod build;
mod cli;
mod compare;
mod explain;
mod import;
mod input;
mod judge;
mod language;
mod problem;
mod process;
mod report;
mod results;
mod stress;
mod text;
mod workspace;

#[doc(hidden)]
pub use cli::main;
