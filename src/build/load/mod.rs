//! Reads a program from the disk into a `Source`, with every other file that its build may have.
//!
//! The steps are methods of `Languages`, which `program.rs` takes in this order:
//!
//! 1. `files.rs` lists a file or a folder as `ProgramFiles`.
//! 2. `start.rs` finds the one that the program starts from.
//! 3. `assemble.rs` says what part each of the others plays.
//! 4. `included.rs` follows its imports to files elsewhere. Each must pass a `Gate`, which goes by the
//!    program's [`Trust`] and by what its problem has put [`OffLimits`].

mod assemble;
mod files;
mod gate;
mod included;
mod off_limits;
mod program;
mod start;
#[cfg(test)]
mod tests;

pub use self::files::is_leftover_folder;
pub use self::gate::Trust;
pub use self::off_limits::OffLimits;
