//! Accounts for the files in a problem's folders that the command does not use.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::build::Trust;
use crate::language::Languages;
use crate::results::findings::{PassedOver, WhyPassedOver};

use crate::text;

use crate::workspace::{LoadedProblem, misnamed_settings};

/// `also_used` are the files that the command line names, and the places of `ladder.yaml`.
/// There is one record for each reason, and no file is in two of them.
pub fn of(loaded: &LoadedProblem, languages: &Languages, also_used: &[PathBuf]) -> Vec<PassedOver> {
    let misnamed = also_used.iter().flat_map(|file| misnamed_settings(file));
    let misnamed = PassedOver::of(WhyPassedOver::UnreadSettings, misnamed);
    let unused = PassedOver::of(WhyPassedOver::Unused, unused(loaded, languages, also_used));
    let named: HashSet<_> = also_used.iter().filter_map(|file| identity(file)).collect();
    let solutions = loaded.problem.solutions.iter();
    let handed_in: HashSet<_> = (solutions.chain(&loaded.problem.unchosen))
        .filter_map(|solution| identity(&solution.handed_in()?.place))
        .collect();
    let is_accounted_for = |file: &Path| {
        let mut places = file.ancestors().filter_map(identity);
        identity(file).is_some_and(|file| named.contains(&file))
            || places.any(|place| handed_in.contains(&place))
    };
    let mut seen = HashSet::new();
    let mut records: Vec<PassedOver> = Vec::new();
    let found = loaded.passed_over.iter().cloned();
    for PassedOver { why, mut files } in found.chain(misnamed).chain(unused) {
        files.retain(|file| !is_accounted_for(file.as_ref()) && seen.insert(file.clone()));
        match records.iter_mut().find(|record| record.why == why) {
            Some(record) => record.files.append(&mut files),
            None => records.extend(PassedOver::of(why, files)),
        }
    }
    records
}

/// The problem's unused files, but for those that a program includes.
fn unused(loaded: &LoadedProblem, languages: &Languages, also_used: &[PathBuf]) -> Vec<String> {
    if loaded.unused_files.is_empty() {
        return Vec::new();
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
    unused.map(|file| text::shown(file)).collect()
}

/// What all the names of one file have in common.
fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}
