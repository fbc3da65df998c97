//! For each language: how a source, with its driver, is built and run.
//!
//! A source keeps its line numbers, so that every message points into the user's own file.

mod added;
pub mod cpp;
mod csharp;
mod go;
pub mod java;
mod javascript;
mod kotlin;
mod python;
pub mod rust;

pub use self::rust::NOT_DOWNLOADED;
use super::plan::{BuildJob, BuildPlan};
use super::table::Recipe;

/// C, C++ and Rust programs are all linked with this file.
const FORK_SERVER: (&str, &str) = ("fork_server.c", include_str!("../drivers/c/fork_server.c"));

/// An error is the message of a CE that needs no compiler, such as a missing function.
pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    match job.language.recipe {
        Recipe::Rust => rust::plan(job),
        Recipe::Cpp => cpp::plan_cpp(job),
        Recipe::C => cpp::plan_c(job),
        Recipe::Python => python::plan(job),
        Recipe::Java => java::plan(job),
        Recipe::JavaScript => javascript::plan(job),
        Recipe::Go => go::plan(job),
        Recipe::Kotlin => kotlin::plan(job),
        Recipe::CSharp => csharp::plan(job),
        Recipe::Added => added::plan(job),
    }
}
