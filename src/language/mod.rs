//! Turns source files into runnable programs: the language table, the drivers and the build cache.

mod access;
mod attempts;
mod blame;
mod build;
mod cache;
mod debug;
mod declared;
mod directives;
pub mod draws;
mod entry_point;
mod imports;
mod included;
mod literals;
mod load;
mod messages;
mod outline;
mod paths;
mod plan;
mod program;
mod program_files;
mod reads;
mod recipe;
mod recipes;
mod repeats;
mod sanitizer;
mod search_path;
mod start;
pub mod starter;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod toolchain;
mod trace;
mod trouble;
pub mod wire;

pub use access::{OffLimits, Trust};
pub use build::{Builder, Built, Target};
pub use cache::Cache;
pub use debug::SavedInput;
pub use declared::{Declared, DeclaredParam};
pub use outline::same_name;
pub use program::Program;
pub use reads::last_change;
pub use table::Languages;
