//! Applies `-s`, `--reference` and `--generator`, each of which takes a name or a file's path.

use std::path::Path;

use anyhow::{Result, bail};
use globset::{Glob, GlobMatcher};

use super::yaml::suggest;
use crate::model::problem::{Generator, Problem, Solution};
use crate::model::verdict::Expectation;

/// `*` also matches `/`. What is not a well-formed glob stands for itself.
pub fn pattern(written: &str) -> GlobMatcher {
    let glob =
        Glob::new(written).or_else(|_| Glob::new(&globset::escape(&written.replace('\\', "?"))));
    glob.expect("an escaped text is a valid glob")
        .compile_matcher()
}

/// The solutions that a name, a name without its extension, a glob or a file's path stands for.
pub fn named(solutions: &[Solution], written: &str) -> Vec<Solution> {
    if let Some(exact) = solutions.iter().find(|solution| &*solution.name == written) {
        return vec![exact.clone()];
    }
    let (glob, file) = (pattern(written), Path::new(written).canonicalize().ok());
    let is_named = |solution: &&Solution| {
        let name = Path::new(&*solution.name);
        glob.is_match(name)
            || glob.is_match(name.with_extension(""))
            || file.is_some() && solution.path.canonicalize().ok() == file
    };
    solutions.iter().filter(is_named).cloned().collect()
}

/// A file that is not among the problem's own solutions.
pub fn outsider(written: &str) -> Option<Solution> {
    let path = std::path::absolute(written)
        .ok()
        .filter(|path| path.is_file())?;
    Some(Solution {
        name: written.into(),
        path,
        expectation: Expectation::default(),
    })
}

pub fn unknown_solution(written: &str, solutions: &[Solution]) -> anyhow::Error {
    let names: Vec<&str> = solutions.iter().map(|solution| &*solution.name).collect();
    anyhow::anyhow!(
        "{written} is neither a solution's name nor a file{}",
        suggest(written, &names)
    )
}

pub fn reference(solutions: &[Solution], written: &str) -> Result<Solution> {
    match named(solutions, written).as_slice() {
        [] => outsider(written).ok_or_else(|| unknown_solution(written, solutions)),
        [only] => Ok(only.clone()),
        many => bail!(
            "--reference {written} matches {} solutions; name one",
            many.len()
        ),
    }
}

/// `None` stands for `auto`.
pub fn generator(problem: &Problem, written: &str) -> Result<Option<Generator>> {
    if let Some(known) = problem
        .generators
        .iter()
        .find(|generator| generator.is_called(written))
    {
        return Ok(Some(known.clone()));
    }
    let has_auto = problem.interface.schema().is_some();
    match outsider(written) {
        _ if written == "auto" && has_auto => Ok(None),
        Some(file) => Ok(Some(Generator {
            name: written.into(),
            path: file.path,
        })),
        None if written == "auto" => bail!(
            "auto needs an `input` in problem.yaml, which {} does not have",
            problem.name
        ),
        None => {
            let own = problem
                .generators
                .iter()
                .map(|generator| generator.name.as_str());
            let names: Vec<&str> = has_auto.then_some("auto").into_iter().chain(own).collect();
            bail!(
                "{written} is neither a generator of {} nor a file{}",
                problem.name,
                suggest(written, &names)
            )
        }
    }
}
