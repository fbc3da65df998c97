//! Says which solutions of a problem a change bears on. In doubt it says all.

use std::path::{Path, PathBuf};

use super::Changes;
use crate::language::Languages;
use crate::workspace::depends;
use crate::workspace::find::discover::is_unremarkable;
use crate::workspace::loaded::LoadedProblem;
use crate::workspace::statement;

/// What a change does to one problem.
pub enum Touched {
    Nothing,
    /// The files of the solutions whose code differs.
    Solutions(Vec<PathBuf>),
    /// Something differs that every verdict rests on.
    Everything,
}

impl Changes {
    pub fn touched(&self, loaded: &LoadedProblem, languages: &Languages) -> Touched {
        let problem = &loaded.problem;
        let shared = depends::shared_files(loaded)
            .into_iter()
            .chain(problem.case_files.iter());
        // A file that is passed over may be a case whose new name hides it.
        let passed_over = loaded
            .passed_over
            .iter()
            .filter(|one| one.is_doubt())
            .flat_map(|one| &one.files);
        if shared
            .chain(&loaded.unused_files)
            .any(|file| self.touches(file, languages))
            || passed_over.map(Path::new).any(|file| self.has(file))
            || loaded
                .folders
                .iter()
                .any(|folder| self.has_lost_data(folder, languages))
        {
            return Touched::Everything;
        }
        let mut edited = Vec::from_iter(problem.solutions.iter().map(|one| one.path.clone()));
        edited.retain(|path| self.touches(path, languages));
        match edited.is_empty() {
            true => Touched::Nothing,
            false => Touched::Solutions(edited),
        }
    }

    /// Whether the file differs or, if it is a program, anything that goes into it.
    pub fn touches(&self, file: &Path, languages: &Languages) -> bool {
        let of_toolchain = languages
            .of(file)
            .map(|language| language.named_paths())
            .unwrap_or_default();
        (depends::of_file(file, languages)
            .iter()
            .chain(&of_toolchain))
        .any(|path| self.has(path))
    }

    /// Whether a file is gone that may have been a case, a statement or settings. No problem names it any more.
    pub fn has_lost_data(&self, folder: &Path, languages: &Languages) -> bool {
        let mut lost = self
            .below(folder)
            .filter(|path| self.deleted.binary_search(path).is_ok());
        lost.any(|path| {
            !languages.is_source(path)
                && (!is_unremarkable(path) || statement::rank(path).is_some())
        })
    }
}
