//! Discovers problems, and reads and writes the files that users keep.

pub mod cases;
pub mod choose;
mod find;
pub mod formats;
mod loaded;
mod place;
pub mod problem_file;
mod settings;
pub mod store;
mod yaml;

pub use self::cases::case_file::read_example;
pub use self::find::discover::{IsSource, natural_key};
pub use self::find::settings_name::misnamed_settings;
pub use self::loaded::LoadedProblem;
pub use self::place::Workspace;
