//! Turns a path into a program that can be run, in the same way for every language.
//!
//! - `load/` reads a file or a folder into a `Source`, with the files that it includes. [`Trust`] says
//!   whose it is, and so what it may bring with it; [`OffLimits`] is what no solution may have.
//! - A [`Builder`] finds the toolchain (`lookup.rs`), and asks the language for a plan to build the
//!   source as a [`Target`].
//! - The [`Cache`] may have the result already, unless a file that it read has changed (`reads.rs`).
//!   If not, `compile/` carries the plan out in the sandbox.
//! - The outcome is [`Built`]: a [`Program`], or a message in the user's terms (`messages.rs`).
//! - Before a source is blamed, `lacks.rs` looks for a sign that it needs more than is installed, and
//!   `trial.rs` tries the toolchain on an empty program. `failed.rs` keeps the complaints that stand.
//!
//! ```text
//! let source = builder.languages.load(path, Trust::Problem)?;
//! if let Built::Ready(program) = builder.build(&source, Target::default())? {
//!     slot.run(&program.command(&limits), &streams, &limits)?;
//! }
//! ```

mod builder;
mod cache;
mod compile;
mod debug;
mod failed;
mod lacks;
mod load;
mod lookup;
mod messages;
mod program;
mod reads;
mod trial;

pub use self::builder::{Builder, Built, Target};
pub use self::cache::Cache;
pub use self::debug::SavedInput;
pub use self::load::{OffLimits, Trust, is_leftover_folder};
pub use self::program::Program;
pub use self::reads::last_change;
pub use self::trial::ToolchainHealth;
