//! Decides which files a build may have: a library's sources, but never a case, another submission
//! or a private file. The harness can read more than a solution's author can.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

use super::load;
use crate::input::Interface;
use crate::language::{Language, Languages, entry_point, shared_folder, tidy};
use crate::problem::Problem;
use crate::process::Hidden;
use crate::text;

const HEADERS: &[&str] = &[
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp",
];
/// A header with no extension, such as `atcoder/all`, starts with one of these.
const DIRECTIVES: &[&str] = &["#include", "#pragma", "#ifndef", "#define", "#if "];
/// A file or folder whose name ends so is a library, even if it has a `main` that tests it.
const LIBRARY_NAMES: &[&str] = &["lib", "libs", "library", "util", "utils", "common"];

/// This says whose program is being loaded, which decides what it may bring with it.
#[derive(Clone, Copy)]
pub enum Trust<'a> {
    Solution(&'a OffLimits<'a>),
    /// A student's submission may have its `own` files and the libraries, and nothing else.
    HandedIn {
        off_limits: &'a OffLimits<'a>,
        own: &'a Path,
        /// This folder holds everybody's submissions.
        class: &'a Path,
    },
    /// A generator, validator or checker may use the problem's other programs too.
    Problem,
}

/// The files of one problem that its solutions must not see.
pub struct OffLimits<'a> {
    problem: &'a Problem,
    languages: &'a Languages,
    /// Most sources include nothing, so this is found only when it is needed.
    guarded: OnceLock<Guarded>,
}

#[derive(Default)]
struct Guarded {
    /// Each is a device and an inode, which all the names of a file have in common.
    cases: HashSet<(u64, u64)>,
    programs: HashSet<PathBuf>,
    /// Each holds a case or a submission, whose other files may lie beside it.
    folders: HashSet<PathBuf>,
}

/// Why a build may not have a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    Case,
    Submission,
    NotSource,
    Link,
    Private,
    BesideOthers,
    WholeProgram,
    NotHandedIn,
}

/// A gate answers for one source.
pub struct Gate<'a> {
    pub language: &'a Language,
    pub trust: Trust<'a>,
    /// The source's folder has no links in it.
    pub source: &'a Path,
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
        match (self.languages.of(path), load::read(path)) {
            (Some(language), Ok(text)) => entry_point::is_in(language, &text, function),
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

    /// The checkers and the reference.
    fn answer_givers(&self) -> impl Iterator<Item = &PathBuf> {
        let reference = self.problem.reference.iter().map(|one| &one.solution.path);
        self.problem.check.checkers().iter().chain(reference)
    }

    fn guarded(&self) -> &Guarded {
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

impl Gate<'_> {
    /// `None` if the build may have the file, which exists.
    pub fn refusal(&self, path: &Path) -> Result<Option<Refusal>> {
        let real = path.canonicalize()?;
        if let Trust::HandedIn { own, class, .. } = self.trust {
            if real.starts_with(own.canonicalize()?) {
                return Ok(None);
            } else if real.starts_with(class.canonicalize()?) {
                return Ok(Some(Refusal::Submission));
            }
        }
        if let Trust::Solution(off_limits) | Trust::HandedIn { off_limits, .. } = self.trust {
            let guarded = off_limits.guarded();
            let own = self.source.canonicalize()?;
            let is_another = |one: &Path| guarded.programs.contains(one) && !own.starts_with(one);
            if identity(&real).is_some_and(|file| guarded.cases.contains(&file)) {
                return Ok(Some(Refusal::Case));
            } else if real.ancestors().any(is_another) {
                return Ok(Some(Refusal::Submission));
            }
        }
        let mut libraries = self.language.settings.libraries.iter();
        let is_granted = libraries.any(|library| {
            let below = library.canonicalize().ok();
            let below = below.and_then(|library| real.strip_prefix(library).ok());
            below.is_some_and(|below| !is_hidden(below))
        });
        Ok(match self.trust {
            _ if is_granted => None,
            _ if !self.is_code(&real) && path.is_symlink() => Some(Refusal::Link),
            _ if !self.is_code(&real) => Some(Refusal::NotSource),
            _ if self.is_private(&real)? => Some(Refusal::Private),
            Trust::Problem => None,
            Trust::HandedIn { .. } => {
                let mut search_path = self.language.libraries.iter();
                (!search_path.any(|library| real.starts_with(library)))
                    .then_some(Refusal::NotHandedIn)
            }
            Trust::Solution(off_limits) => self.refusal_as_others_work(&real, off_limits),
        })
    }

    fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn refusal_as_others_work(&self, real: &Path, off_limits: &OffLimits) -> Option<Refusal> {
        let own = self.folder();
        if is_header(real) && real.starts_with(own) {
            return None;
        }
        let apart = real.strip_prefix(shared_folder(own, real)).unwrap_or(real);
        let mut folders = real.ancestors().take_while(|one| !own.starts_with(one));
        if folders.any(|folder| off_limits.guarded().folders.contains(folder)) {
            return Some(Refusal::BesideOthers);
        }
        let is_named_library = apart.with_extension("").iter().any(|part| {
            let part = part.to_string_lossy().to_lowercase();
            LIBRARY_NAMES.iter().any(|name| part.ends_with(name))
        });
        (!is_named_library && off_limits.is_whole_program(real)).then_some(Refusal::WholeProgram)
    }

    fn is_code(&self, real: &Path) -> bool {
        match real.extension() {
            Some(_) => is_header(real) || self.language.can_include(real),
            None => load::read(real).is_ok_and(|text| starts_as_header(&text)),
        }
    }

    /// A file is private if the way to it is hidden, or closed to others while the source is not.
    fn is_private(&self, real: &Path) -> Result<bool> {
        const OTHERS_MAY_READ_OR_ENTER: u32 = 0o005;
        let is_open = |path: &Path| -> Result<bool> {
            Ok(path.metadata()?.mode() & OTHERS_MAY_READ_OR_ENTER != 0)
        };
        // The user's own search path may well lead through `~/.local`.
        let mut libraries = self.language.libraries.iter();
        let library = libraries.find(|library| real.starts_with(library));
        let start = library.map_or(shared_folder(self.folder(), real), PathBuf::as_path);
        if is_hidden(real.strip_prefix(start)?) {
            return Ok(true);
        }
        if real.starts_with(self.folder()) && is_header(real) || !is_open(self.source)? {
            return Ok(false);
        }
        for step in real.ancestors().take_while(|step| *step != start) {
            if !is_open(step)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Refusal {
    pub fn message(self, path: &Path, language: &Language) -> String {
        let what = match self {
            Refusal::Case => "is part of a case",
            Refusal::Submission => "is another submission, or one of the problem's own programs",
            Refusal::NotSource => "is not a header or a source in this language",
            Refusal::Link => "is a link to something that is not a header or a source",
            Refusal::Private => "is hidden or private",
            Refusal::BesideOthers => "lies with the cases or with another submission",
            Refusal::WholeProgram => "is a whole program, and so may be another submission",
            Refusal::NotHandedIn => "is no part of what was handed in",
        };
        let advice = match self {
            Refusal::Case | Refusal::Submission => {
                "not even `libraries` in ladder.yaml opens it".into()
            }
            Refusal::NotSource
            | Refusal::Link
            | Refusal::Private
            | Refusal::BesideOthers
            | Refusal::NotHandedIn
            | Refusal::WholeProgram => format!(
                "to allow it, add its folder to ladder.yaml: `languages: {{ {}: {{ libraries: [FOLDER] }} }}`",
                language.name
            ),
        };
        let path = text::shown(&tidy(path));
        format!("the sandbox refused a file: {path} {what}\n{advice}")
    }
}

pub fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    HEADERS
        .iter()
        .any(|header| extension.eq_ignore_ascii_case(header))
}

/// Keys and settings have no extension either, and may have `#` comments.
fn starts_as_header(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(['/', '*']));
    first.is_some_and(|line| DIRECTIVES.iter().any(|word| line.starts_with(word)))
}

fn is_hidden(path: &Path) -> bool {
    let mut parts = path.iter();
    parts.any(|part| part.as_encoded_bytes().starts_with(b"."))
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

fn real_folder(file: &Path) -> Option<PathBuf> {
    file.parent()?.canonicalize().ok()
}
