//! What the readers of a folder of cases are asked for, and what they fill in.

use std::path::{Path, PathBuf};

use super::case::Case;
use crate::results::findings::PassedOver;
use crate::workspace::find::ownership::{REGRESSIONS, is_among_saved};
use crate::workspace::formats::cargo_compete::Overruled;

/// What a folder of cases holds.
#[derive(Default)]
pub struct CaseFolder {
    pub cases: Vec<Case>,
    /// All the folder's files, whether they are cases or not.
    pub files: Vec<PathBuf>,
    /// The cases name these files, such as lists and generators. They may lie elsewhere.
    pub named: Vec<PathBuf>,
    pub passed_over: Vec<PassedOver>,
    /// Only a statement describes the problem.
    pub is_from_statement: bool,
}

/// Which files may be cases.
#[derive(Clone, Copy)]
pub enum Formats {
    All(Overruled),
    /// A package's format fixes its cases' names, and its YAML files are settings.
    Package,
}

/// Pairs, and the files that the first release saved, have no `answered_by` to tell them by.
/// `name` is the path from the problem's folder.
pub fn was_saved_by_ladder(name: &str, path: &Path) -> bool {
    is_among_saved(name) && name.contains('/')
        || path
            .parent()
            .is_some_and(|folder| folder.ends_with(REGRESSIONS))
}
