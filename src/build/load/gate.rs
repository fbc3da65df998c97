//! Decides which files a build may have: a library's sources, but never a case, another submission
//! or a private file. The harness can read more than a solution's author can.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::off_limits::OffLimits;
use crate::language::recipes::{customs, is_header};
use crate::language::{FileGate, Language, read_text, shared_folder, tidy};
use crate::text;

/// A file or folder whose name ends so is a library, even if it has a `main` that tests it.
const LIBRARY_NAMES: &[&str] = &["lib", "libs", "library", "util", "utils", "common"];

/// Whose program is being loaded, which decides what it may bring with it.
#[derive(Clone, Copy)]
pub enum Trust<'a> {
    Solution(&'a OffLimits<'a>),
    /// A student's submission may have its `own` files and the libraries, and nothing else.
    HandedIn {
        off_limits: &'a OffLimits<'a>,
        own: &'a Path,
        /// The folder that holds everybody's submissions.
        class: &'a Path,
    },
    /// A generator, validator or checker may use the problem's other programs too.
    Problem,
}

/// Why a build may not have a file.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FileRefusal {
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

impl FileGate for Gate<'_> {
    fn source(&self) -> &Path {
        self.source
    }

    fn objection(&self, file: &Path) -> Result<Option<String>> {
        Ok(self
            .refusal(file)?
            .map(|refusal| refusal.message(file, self.language)))
    }
}

impl Gate<'_> {
    /// `None` if the build may have the file, which exists.
    fn refusal(&self, path: &Path) -> Result<Option<FileRefusal>> {
        let real = path.canonicalize()?;
        if let Trust::HandedIn { own, class, .. } = self.trust {
            if real.starts_with(own.canonicalize()?) {
                return Ok(None);
            } else if real.starts_with(class.canonicalize()?) {
                return Ok(Some(FileRefusal::Submission));
            }
        }
        if let Trust::Solution(off_limits) | Trust::HandedIn { off_limits, .. } = self.trust {
            let guarded = off_limits.guarded();
            let own = self.source.canonicalize()?;
            let is_another = |one: &Path| guarded.programs.contains(one) && !own.starts_with(one);
            if guarded.is_case(&real) {
                return Ok(Some(FileRefusal::Case));
            } else if real.ancestors().any(is_another) {
                return Ok(Some(FileRefusal::Submission));
            }
        }
        let mut libraries = self.language.setup.settings.libraries.iter();
        let is_granted = libraries.any(|library| {
            let below = library.canonicalize().ok();
            let below = below.and_then(|library| real.strip_prefix(library).ok());
            below.is_some_and(|below| !is_hidden(below))
        });
        Ok(match self.trust {
            _ if is_granted => None,
            _ if !self.is_code(&real) && path.is_symlink() => Some(FileRefusal::Link),
            _ if !self.is_code(&real) => Some(FileRefusal::NotSource),
            _ if self.is_private(&real)? => Some(FileRefusal::Private),
            Trust::Problem => None,
            Trust::HandedIn { .. } => {
                let mut search_path = self.language.setup.libraries.iter();
                (!search_path.any(|library| real.starts_with(library)))
                    .then_some(FileRefusal::NotHandedIn)
            }
            Trust::Solution(off_limits) => self.refusal_as_others_work(&real, off_limits),
        })
    }

    fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn refusal_as_others_work(&self, real: &Path, off_limits: &OffLimits) -> Option<FileRefusal> {
        let own = self.folder();
        if is_header(real) && real.starts_with(own) {
            return None;
        }
        let apart = real.strip_prefix(shared_folder(own, real)).unwrap_or(real);
        let mut folders = real.ancestors().take_while(|one| !own.starts_with(one));
        if folders.any(|folder| off_limits.guarded().folders.contains(folder)) {
            return Some(FileRefusal::BesideOthers);
        }
        let is_named_library = apart.with_extension("").iter().any(|part| {
            let part = part.to_string_lossy().to_lowercase();
            LIBRARY_NAMES.iter().any(|name| part.ends_with(name))
        });
        (!is_named_library && off_limits.is_whole_program(real))
            .then_some(FileRefusal::WholeProgram)
    }

    fn is_code(&self, real: &Path) -> bool {
        match real.extension() {
            Some(_) => is_header(real) || self.language.can_include(real),
            None => read_text(real)
                .is_ok_and(|text| customs().any(|customs| (customs.is_bare_header)(&text))),
        }
    }

    /// A file is private if the way to it is hidden, or closed to others while the source is not.
    fn is_private(&self, real: &Path) -> Result<bool> {
        const OTHERS_MAY_READ_OR_ENTER: u32 = 0o005;
        let is_open = |path: &Path| -> Result<bool> {
            Ok(path.metadata()?.mode() & OTHERS_MAY_READ_OR_ENTER != 0)
        };
        // The user's own search path may well lead through `~/.local`.
        let mut libraries = self.language.setup.libraries.iter();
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

impl FileRefusal {
    fn message(self, path: &Path, language: &Language) -> String {
        let what = match self {
            FileRefusal::Case => "is part of a case",
            FileRefusal::Submission => {
                "is another submission, or one of the problem's own programs"
            }
            FileRefusal::NotSource => "is not a header or a source in this language",
            FileRefusal::Link => "is a link to something that is not a header or a source",
            FileRefusal::Private => "is hidden or private",
            FileRefusal::BesideOthers => "lies with the cases or with another submission",
            FileRefusal::WholeProgram => "is a whole program, and so may be another submission",
            FileRefusal::NotHandedIn => "is no part of what was handed in",
        };
        let advice = match self {
            FileRefusal::Case | FileRefusal::Submission => {
                "not even `libraries` in ladder.yaml opens it".into()
            }
            FileRefusal::NotSource
            | FileRefusal::Link
            | FileRefusal::Private
            | FileRefusal::BesideOthers
            | FileRefusal::NotHandedIn
            | FileRefusal::WholeProgram => format!(
                "to allow it, add its folder to ladder.yaml: `languages: {{ {}: {{ libraries: [FOLDER] }} }}`",
                language.name
            ),
        };
        let path = text::shown(&tidy(path));
        format!("the sandbox refused a file: {path} {what}\n{advice}")
    }
}

fn is_hidden(path: &Path) -> bool {
    let mut parts = path.iter();
    parts.any(|part| part.as_encoded_bytes().starts_with(b"."))
}
