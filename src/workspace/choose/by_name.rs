//! Finds the solutions and the cases that a name, a glob or a path on the command line stands for.

use std::path::Path;

use anyhow::{Result, bail};

use crate::problem::Solution;
use crate::text::{self, suggest};
use crate::workspace::cases::Case;
use crate::workspace::cases::matching::matching_cases;
use crate::workspace::find::discover::{IsSource, real_place};
use crate::workspace::find::globs::{self, pattern};

/// The solutions that a name, a name without its extension, a glob or a file's path stands for.
pub fn named(solutions: &[Solution], written: &str) -> Vec<Solution> {
    if let Some(exact) = solutions.iter().find(|solution| &*solution.name == written) {
        return vec![exact.clone()];
    }
    let glob = pattern(written);
    let file = Path::new(written).canonicalize().ok();
    let is_named = |solution: &&Solution| {
        let name = Path::new(&*solution.name);
        glob.is_match(name)
            || glob.is_match(name.with_extension(""))
            || file.is_some() && solution.path.canonicalize().ok() == file
    };
    solutions.iter().filter(is_named).cloned().collect()
}

/// The solution whose file this is. Of a file and a link to it, the one that is named wins.
pub fn at_path(solutions: &[Solution], written: &str) -> Option<Solution> {
    let place = real_place(written.as_ref()).ok()?;
    let is_there = |solution: &&Solution| real_place(&solution.path).is_ok_and(|own| own == place);
    solutions.iter().find(is_there).cloned()
}

/// The sources that a glob matches on disk, for one that the shell did not expand.
pub fn files_matching(written: &str, is_source: IsSource) -> Result<Vec<String>> {
    if !globs::is_glob(written) || Path::new(written).exists() {
        return Ok(Vec::new());
    }
    let files = globs::sources(Path::new(""), written, is_source)?;
    Ok(files.iter().map(text::name_of).collect())
}

/// A file that is not among the problem's own solutions.
pub fn outsider(written: &str) -> Option<Solution> {
    let path = std::path::absolute(written)
        .ok()
        .filter(|path| path.is_file())?;
    Some(Solution::new(written, path))
}

pub fn unknown_solution(written: &str, solutions: &[Solution]) -> anyhow::Error {
    let names: Vec<&str> = solutions.iter().map(|solution| &*solution.name).collect();
    anyhow::anyhow!(
        "{written} is neither a solution's name nor a file{}",
        suggest(written, &names)
    )
}

pub fn one_case(cases: &[Case], name: &str) -> Result<Case> {
    let names = |cases: &[Case]| {
        cases
            .iter()
            .map(|case| case.name.to_string())
            .collect::<Vec<_>>()
    };
    match matching_cases(cases, &[name.into()]).as_slice() {
        [only] => Ok(only.clone()),
        [] => bail!(
            "no case is named {name}{}",
            suggest(
                name,
                &names(cases).iter().map(String::as_str).collect::<Vec<_>>()
            )
        ),
        many => bail!(
            "{name} could be any of {}",
            text::clip(&names(many).join(", "), 300)
        ),
    }
}
