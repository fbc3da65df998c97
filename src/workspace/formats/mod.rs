//! Other tools' formats, each in a file or a folder of its own.
//!
//! A package (`icpc`, `polygon`) gives a whole problem, and is chosen in `LoadedProblem::of_package`. A file
//! of tests (`cargo_compete`, `cph`, `leetgo`) gives only cases, and is chosen in `cases/case_folder.rs`.

pub mod cargo_compete;
pub mod cph;
pub mod icpc;
pub mod leetcode_text;
pub mod leetgo;
pub mod polygon;
