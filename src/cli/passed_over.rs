//! Accounts for the files in a problem's folders that the command does not use.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::language::{Languages, Trust};
use crate::model::records::{Warning, WarningKind};
use crate::model::text::{self, counted, listed};
use crate::workspace::LoadedProblem;

/// `also_used` are the files that the command line names.
pub fn of(loaded: &LoadedProblem, languages: &Languages, also_used: &[PathBuf]) -> Vec<Warning> {
    let omitted = loaded
        .omissions
        .iter()
        .cloned()
        .map(|omission| row(loaded, omission.message, omission.files));
    let unused = unused(loaded, languages, also_used);
    unused.into_iter().chain(omitted).collect()
}

/// The warning about the problem's files that nothing uses. `also_used` are the files that the
/// command line names.
fn unused(loaded: &LoadedProblem, languages: &Languages, also_used: &[PathBuf]) -> Option<Warning> {
    if loaded.unused_files.is_empty() {
        return None;
    }
    let problem = &loaded.problem;
    let reference = problem
        .reference
        .iter()
        .map(|reference| &reference.solution);
    let solutions = problem
        .solutions
        .iter()
        .chain(reference)
        .filter(|solution| solution.handed_in().is_none())
        .map(|solution| &solution.path);
    let mut used = HashSet::new();
    for path in loaded.used_files.iter().chain(solutions).chain(also_used) {
        used.extend(identity(path));
        // A source that cannot be read includes nothing, and is reported when it is built.
        if languages.is_source(path)
            && let Ok(source) = languages.load(path, Trust::Problem)
        {
            used.extend(source.looked_for.iter().filter_map(|file| identity(file)));
        }
    }
    let unused = loaded
        .unused_files
        .iter()
        .filter(|file| identity(file).is_none_or(|id| !used.contains(&id)));
    let files: Vec<String> = unused.map(|file| text::shown(file)).collect();
    if files.is_empty() {
        return None;
    }
    let message = format!(
        "passed over {} that no case or program uses: {}",
        counted(files.len(), "file"),
        listed(&files)
    );
    Some(row(loaded, message, files))
}

fn row(loaded: &LoadedProblem, message: String, files: Vec<String>) -> Warning {
    Warning {
        problem: loaded.problem.name.clone(),
        solution: None,
        kind: WarningKind::PassedOver,
        message,
        fatal: false,
        files,
    }
}
fn identity(path: &std::path::Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}
