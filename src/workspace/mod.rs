//! Finds problems, and reads and writes the files that users keep.
//!
//! A [`Workspace`] is where a command is run. Its `load` turns a name into a [`LoadedProblem`]: a `Problem`,
//! its cases, and an account of every file in its folders. `choose/` then applies the command line, and
//! after that the problem is fixed.
//!
//! | Folder | Its one job |
//! |---|---|
//! | `find/` | what a file or a folder is, going by its name and place |
//! | `yaml/` | reads YAML and JSON into a tree that knows its lines |
//! | `problem_file/` | reads `problem.yaml`; `settings.rs` reads `ladder.yaml`, and `statement.rs` what stands in for the first |
//! | `cases/` | reads and writes cases |
//! | `formats/` | reads other tools' packages and tests |
//! | `history/` | asks git what differs from a revision, and for the old sources; `depends.rs` says what that touches |
//! | `choose/` | applies `-s`, `--case` and the other flags |
//! | `store/` | writes what is kept: regressions, baselines, the bundled problems |

pub mod cases;
pub mod choose;
pub mod depends;
mod find;
pub mod formats;
pub mod history;
mod loaded;
mod naming;
mod place;
pub mod problem_file;
mod settings;
pub mod statement;
pub mod store;
mod yaml;

pub use self::cases::case_file::read_example;
pub use self::find::discover::{IsSource, natural_key};
pub use self::find::settings_name::misnamed_settings;
pub use self::loaded::{LoadedProblem, NoProblemThere};
pub use self::naming::Named;
pub use self::place::Workspace;
pub use self::yaml::LARGEST_FILE as LARGEST_YAML;
