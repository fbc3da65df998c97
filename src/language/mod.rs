//! What the harness knows of programming languages. Nothing here runs a program; `build/` does.
//!
//! - A [`Source`] is a program's text, with the files that go with it.
//! - [`Languages`] is the table that finds a source's [`Language`] by its extension. A language is a
//!   `Recipe` with the user's [`LanguageSettings`] applied.
//! - `recipes/` has each language's `Recipe`, and is the only place that knows one language from another.
//! - A recipe reads the source through `lexer/` and `reading/`, and turns a [`BuildJob`] into a
//!   [`BuildPlan`]: files to write and commands to run. Both types are in `plan/`.
//! - `slips/` edits a source as a careless person would, for `audit`.
//! - A function solution is built together with its language's *driver*, which calls it. [`wire`] has
//!   the lines that the harness and a driver exchange, and [`draws`] those of a generator's driver.
//!
//! ```text
//! let language = languages.of(Path::new(&source.path))?;
//! let plan = language.plan(&BuildJob { source, setup: &language.setup, toolchain, .. })?;
//! ```

mod customs;
pub mod draws;
mod error;
pub mod lexer;
pub mod paths;
pub mod plan;
mod reading;
mod recipe;
pub mod recipes;
mod row;
mod search_path;
mod settings;
pub mod slips;
mod source;
mod source_file;
pub mod starter;
mod table;
mod versions;
pub mod wire;

pub use self::customs::stack_for;
pub use self::error::{MissingToolchain, Unjudgeable};
pub use self::paths::{relative, shared_folder, tidy};
pub use self::plan::{BuildAttempt, BuildJob, BuildPlan, SharedParts, Toolchain, Unbuildable};
pub use self::reading::declared::{Declared, DeclaredParam};
pub use self::reading::imports::{ImportingFile, Wanted};
pub use self::reading::literals::Literals;
pub use self::reading::names::same_name;
pub use self::reading::repeats::{self, Repeats};
pub use self::reading::trace::SWITCH;
pub use self::recipe::FileGate;
pub use self::row::Language;
pub use self::settings::LanguageSettings;
pub use self::source::{RefusedFile, Source};
pub use self::source_file::read_text;
pub use self::table::Languages;
pub use self::versions::{ToolVersion, Versions};
pub use self::wire::TraceEvent;
