//! Each language's own folder: how a source is read, built and run, and its driver.
//!
//! A source keeps its line numbers, so that every message points into the user's own file.

mod added;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
pub mod python;
mod rust;
pub mod script;
mod typescript;

pub use self::added::ADDED;
use super::plan::{BuildJob, BuildPlan};
use super::recipe::Recipe;

pub static BUILT_IN: [&Recipe; 11] = [
    &rust::RUST,
    &cpp::CPP,
    &cpp::C,
    &python::PYTHON,
    &python::PYPY,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &typescript::TYPESCRIPT,
    &go::GO,
    &kotlin::KOTLIN,
    &csharp::CSHARP,
];

/// An error is the message of a CE that needs no compiler, such as a missing function.
pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let recipe = job.language.recipe;
    if job.function.is_some() && recipe.functions.is_none() {
        return Err(format!(
            "{}: {} is for stdin/stdout programs; a function is written in {}",
            job.source.path,
            job.language.name,
            names(|recipe| recipe.functions.is_some())
        ));
    }
    (recipe.plan)(job)
}

/// The names of the built-in languages that `is_wanted` picks, for a message.
pub fn names(is_wanted: impl Fn(&Recipe) -> bool) -> String {
    let wanted = BUILT_IN.into_iter().filter(|recipe| is_wanted(recipe));
    Vec::from_iter(wanted.map(|recipe| recipe.name)).join(", ")
}
