mod access;
mod attempts;
mod blame;
mod builder;
mod cache;
mod debug;
mod included;
pub mod load;
mod messages;
mod program;
mod program_files;
mod reads;
mod search_path;
mod start;
mod steps;
#[cfg(test)]
mod tests;
mod toolchain;
mod trouble;

pub use self::access::{Gate, OffLimits, Trust, is_header};
pub use self::builder::{Builder, Built, Target};
pub use self::cache::Cache;
pub use self::debug::SavedInput;
pub use self::program::Program;
pub use self::reads::last_change;
pub use self::toolchain::Toolchain;
