//! The files of one problem that its solutions must not see.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::input::Interface;
use crate::language::recipes::is_header;
use crate::language::{Languages, read_text};
use crate::problem::Problem;
use crate::process::Hidden;

pub struct OffLimits<'a> {
    problem: &'a Problem,
    languages: &'a Languages,
    /// Most sources include nothing, so it is found only when it is needed.
    guarded: OnceLock<Guarded>,
}

#[derive(Default)]
pub struct Guarded {
    /// Each is a device and an inode, which all the names of a file have in common.
    cases: HashSet<(u64, u64)>,
    pub programs: HashSet<PathBuf>,
    /// Each holds a case or a submission, whose other files may lie beside it.
    pub folders: HashSet<PathBuf>,
}

impl<'a> OffLimits<'a> {
    pub fn new(problem: &'a Problem, languages: &'a Languages) -> OffLimits<'a> {
        OffLimits {
            problem,
            languages,
            guarded: OnceLock::new(),
        }
    }

    /// Whether the file or folder could be run by itself, and is not just a part of others.
    pub fn is_whole_program(&self, path: &Path) -> bool {
        let function = match &self.problem.interface {
            Interface::Function(_, signature) => Some(signature.first_function().name.as_str()),
            Interface::Stdio(_) => None,
        };
        // A template often has the `main` that calls what its includer defines.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if is_header(path) || stem.to_lowercase().contains("template") {
            return false;
        }
        match (self.languages.of(path), read_text(path)) {
            (Some(language), Ok(text)) => language.is_whole_program(&text, function),
            (None, Ok(_)) => path.extension().is_some(),
            (_, Err(_)) => true,
        }
    }

    /// What the sandbox keeps from solutions and their builds, whatever the settings open.
    pub fn hidden(&self) -> Hidden {
        let programs = self.whole_solutions().chain(self.answer_givers());
        Hidden::new(self.problem.case_files.iter().chain(programs))
    }

    fn whole_solutions(&self) -> impl Iterator<Item = &PathBuf> {
        let solutions = self.problem.solutions.iter().chain(&self.problem.unchosen);
        let paths = solutions.map(|solution| &solution.path);
        paths.filter(|path| self.is_whole_program(path))
    }

    /// The checkers, the reference and the models.
    fn answer_givers(&self) -> impl Iterator<Item = &PathBuf> {
        let reference = self.problem.reference.iter().map(|one| &one.solution.path);
        let models = self.problem.models.iter().map(|model| &model.path);
        self.problem
            .check
            .checkers()
            .iter()
            .chain(reference)
            .chain(models)
    }

    pub(super) fn guarded(&self) -> &Guarded {
        self.guarded.get_or_init(|| {
            let mut guarded = Guarded::default();
            for file in self.problem.case_files.iter() {
                guarded.cases.extend(identity(file));
                guarded.folders.extend(real_folder(file));
            }
            for path in self.whole_solutions() {
                guarded.programs.extend(path.canonicalize());
                guarded.folders.extend(real_folder(path));
            }
            (guarded.programs).extend(self.answer_givers().flat_map(|path| path.canonicalize()));
            guarded
        })
    }
}

impl Guarded {
    pub fn is_case(&self, path: &Path) -> bool {
        identity(path).is_some_and(|file| self.cases.contains(&file))
    }
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

fn real_folder(file: &Path) -> Option<PathBuf> {
    file.parent()?.canonicalize().ok()
}
