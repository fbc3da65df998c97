//! Turns source files into runnable programs: the language table, the drivers and the build cache.

mod blame;
mod build;
mod cache;
mod companions;
mod outline;
mod plan;
mod program;
mod recipes;
pub mod starter;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod toolchain;
mod trouble;
pub mod wire;

pub use build::{Builder, Built, Target};
pub use cache::Cache;
pub use companions::Trust;
pub use program::Program;
pub use table::Languages;
