//! The files that a problem's verdicts rest on. `--watch` and `--since` both go by these.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::loaded::LoadedProblem;
use crate::build::Trust;
use crate::language::Languages;

/// The file itself and, if it is a program, every path at which a change may change that program.
pub fn of_file(path: &Path, languages: &Languages) -> Vec<PathBuf> {
    let mut files = vec![path.to_path_buf()];
    let inside = WalkDir::new(path).min_depth(1).into_iter().flatten();
    files.extend(inside.map(|entry| entry.into_path()));
    // A source that cannot be read includes nothing, and is reported when it is built.
    if (path.is_dir() || languages.is_source(path))
        && let Ok(source) = languages.load(path, Trust::Problem)
    {
        files.extend(source.looked_for);
    }
    files
}

/// The settings, the reference and the problem's own programs, but neither the cases nor the solutions.
pub fn shared_files(loaded: &LoadedProblem) -> Vec<&PathBuf> {
    let problem = &loaded.problem;
    let solutions = problem.solutions.iter().chain(&problem.unchosen);
    let apart: HashSet<&PathBuf> = (solutions.map(|solution| &solution.path))
        .chain(problem.case_files.iter())
        .collect();
    let used = loaded
        .used_files
        .iter()
        .filter(|file| !apart.contains(file));
    let reference = problem.reference.iter().map(|one| &one.solution.path);
    used.chain(reference)
        .chain(problem.models.iter().map(|model| &model.path))
        .collect()
}
