//! Says what a file or a folder is, going by its name and its place.
//!
//! `folder_kind` tells a workspace's problem from a package or a plain folder, and `discover` finds its
//! programs. `test_name` reads a test's name, `pairing` finds its answer, and `beside` and `ownership`
//! find the tests of one source. `tree` finds the problems below a folder.

pub mod archive;
pub mod beside;
pub mod discover;
pub mod folder_kind;
pub mod globs;
pub mod listing;
pub mod ownership;
pub mod pairing;
pub mod settings_name;
pub mod test_name;
pub mod tree;
pub mod unpack;
pub mod yaml_kind;
