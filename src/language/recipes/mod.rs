//! For each language: how a source, with its driver, is built and run.
//!
//! A source keeps its line numbers, so that every message points into the user's own file.

pub mod added;
pub mod cpp;
pub mod java;
pub mod javascript;
pub mod python;
pub mod rust;

use super::plan::Job;

fn stdin_only(job: &Job) -> Result<(), String> {
    match job.function {
        None => Ok(()),
        Some(_) => Err(format!(
            "{}: {} is for stdin/stdout programs; a function is written in Rust, C++, Python, Java or JavaScript",
            job.source.path, job.language.name
        )),
    }
}
