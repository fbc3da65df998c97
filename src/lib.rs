//! The internals of the `ladder` command. The binary is the product: this library promises nothing.

mod cli;
mod compare;
mod explain;
mod generate;
mod judge;
mod language;
mod model;
mod process;
mod report;
mod shrink;
mod stress;
mod workspace;

#[doc(hidden)]
pub use cli::main;
