//! The internals of the `ladder` command. The binary is the product: this library promises nothing.

mod cli;
mod compare;
mod explain;
mod generate;
mod judge;
mod language;
mod model;
mod paste;
mod process;
mod repair;
mod report;
mod shrink;
mod statement;
mod stress;
mod workspace;

#[doc(hidden)]
pub use cli::main;
