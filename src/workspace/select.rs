//! Applies the flags that choose by name: `-s`, `--reference`, `--max` and `--case`.

use std::path::Path;

use anyhow::{Result, bail};
use globset::{Glob, GlobMatcher};

use super::cases::case::Case;
use super::find::discover::{IsSource, real_place};
use super::find::globs;
use crate::problem::{Problem, Reference, Solution};
use crate::text::{self, suggest};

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

/// Makes the solution or file that `--reference` names the problem's reference.
pub fn set_reference(problem: &mut Problem, written: &str) -> Result<()> {
    let solutions = [&problem.solutions[..], &problem.unchosen].concat();
    let solution = match named(&solutions, written).as_slice() {
        [] => outsider(written).ok_or_else(|| unknown_solution(written, &solutions))?,
        [only] => only.clone(),
        many => bail!(
            "--reference {written} matches {} solutions; name one",
            many.len()
        ),
    };
    let mut reference = Reference::named(solution);
    if let Some(old) = problem.reference.take()
        && old.solution.path.canonicalize().ok() == reference.solution.path.canonicalize().ok()
    {
        reference.max = old.max;
    }
    problem.reference = Some(reference);
    Ok(())
}

/// Applies one `--max`, which may hold several bounds with commas between.
pub fn set_max(problem: &mut Problem, written: &str) -> Result<()> {
    let Some(reference) = &mut problem.reference else {
        bail!(
            "--max bounds the reference's inputs, but {} has no reference; name one with --reference",
            problem.name
        );
    };
    for bound in written.split(',') {
        let Some((name, most)) = bound.split_once('=') else {
            bail!("--max {written}: write a name and its bound, as in --max n=8");
        };
        let set = reference
            .max
            .set(problem.interface.schema(), name.trim_end_matches('<'), most);
        set.map_err(|message| anyhow::anyhow!("--max {written}: {message}"))?;
    }
    Ok(())
}

/// The cases that a pattern names: by the whole name, its last part, or its file or folder.
/// A pattern that is exactly one case's name stands for that case alone.
pub fn cases(cases: &[Case], patterns: &[String]) -> Vec<Case> {
    let glob = |written: &String| {
        let is_exact = cases.iter().any(|case| *case.name == **written);
        (!is_exact).then(|| pattern(written.trim_end_matches('/')))
    };
    let globs: Vec<_> = patterns.iter().filter_map(glob).collect();
    let is_chosen = |case: &&Case| {
        let name = &*case.name;
        let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
        let mut forms = folders.chain([name]).chain(name.rsplit('/').next());
        patterns.iter().any(|written| written == name)
            || forms.any(|form| {
                globs
                    .iter()
                    .any(|glob| glob.glob().glob() == form || glob.is_match(form))
            })
    };
    cases
        .iter()
        .filter(|case| patterns.is_empty() || is_chosen(case))
        .cloned()
        .collect()
}

pub fn one_case(cases: &[Case], name: &str) -> Result<Case> {
    let names = |cases: &[Case]| {
        cases
            .iter()
            .map(|case| case.name.to_string())
            .collect::<Vec<_>>()
    };
    match self::cases(cases, &[name.into()]).as_slice() {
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
