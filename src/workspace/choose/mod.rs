//! Applies a command line to the problems that were loaded. No other place changes a problem.
//!
//! [`apply`] takes the [`Choices`] that every command has: `-s`, the limits and the check flags.
//! The flags that only some commands have are methods of `LoadedProblem`, such as `with_reference`.

mod by_name;
mod canvas;
pub mod cases;
mod check;
mod class;
pub mod input_sources;
mod libraries;
mod own_output;
mod reference;
mod solutions;

pub use self::by_name::{at_path, one_case, outsider};
pub use self::cases::cases;
pub use self::check::CheckOverrides;
pub use self::input_sources::{generator_files, input_sources};
pub use self::reference::references;
pub use self::solutions::{Choices, apply};
