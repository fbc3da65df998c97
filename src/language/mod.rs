//! Turns source files into runnable programs: the language table, the drivers and the build cache.

mod declared;
pub mod directives;
pub mod draws;
pub mod entry_point;
mod error;
pub mod imports;
mod literals;
pub mod outline;
pub mod paths;
pub mod plan;
mod recipe;
pub mod recipes;
mod repeats;
pub mod sanitizer;
mod source;
pub mod starter;
mod table;
mod trace;
pub mod wire;

pub use self::error::{MissingToolchain, Unjudgeable};
pub use self::imports::{ImportingFile, Wanted};
pub use self::paths::{relative, shared_folder, tidy};
pub use self::plan::{BuildAttempt, BuildJob, BuildPlan, Debugger, Server, SharedParts};
pub use self::source::{FOLDER_FLAGS, LanguageSettings, RefusedFile, Source};
pub use self::table::Language;
pub use self::trace::SWITCH;
pub use self::wire::TraceEvent;
pub use declared::{Declared, DeclaredParam};
pub use outline::same_name;
pub use table::Languages;
