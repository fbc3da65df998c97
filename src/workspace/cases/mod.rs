//! Reads and writes cases.
//!
//! `case_folder` finds a folder's cases: in YAML files, which `case_file` reads, and in pairs of files, which
//! `case_pairs` does. Each becomes a `Case`, which is loaded only when it is run. `case_writer` writes one back.

mod case;
pub mod case_file;
pub mod case_folder;
mod case_pairs;
pub mod case_writer;
pub mod form;
pub mod found;
mod function_case;
pub mod generated;
pub mod matching;
#[cfg(test)]
mod round_trip;
mod values;
pub use self::case::{Case, CaseAnswer, CaseInput, Stored};
