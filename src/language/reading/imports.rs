//! The files that a text may be asking for.
//!
//! Recipes guess too much on purpose. A file that does not exist costs nothing, and among those that
//! do, the compiler chooses by its own rules.

use std::path::{Path, PathBuf};

/// A file whose text is searched for the names of others.
pub struct ImportingFile<'a> {
    pub text: &'a str,
    /// The file's path from `folder`, unless it was named by an absolute one.
    pub name: &'a Path,
    /// The folder of the program's first file.
    pub folder: &'a Path,
    /// The search path's folders, by their paths from `folder`.
    pub roots: &'a [PathBuf],
}

/// One place where a file may be.
pub struct Wanted {
    /// The name by which a compiler would report it missing.
    pub name: String,
    /// A path from the program's folder, or an absolute one.
    pub path: PathBuf,
}

impl ImportingFile<'_> {
    pub fn own_folder(&self) -> &Path {
        self.name.parent().unwrap_or(Path::new(""))
    }

    /// The program's folder, and then the search path.
    pub fn all_roots(&self) -> impl Iterator<Item = &Path> {
        let roots = self.roots.iter().map(PathBuf::as_path);
        [Path::new("")].into_iter().chain(roots)
    }
}

impl Wanted {
    pub fn new(name: &str, path: PathBuf) -> Wanted {
        let name = name.into();
        Wanted { name, path }
    }
}
