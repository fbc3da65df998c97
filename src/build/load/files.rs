//! Lists the files of a program, and reads those that are code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::gate::Trust;
use crate::language::recipes::{customary, is_header};
use crate::language::{Languages, Unjudgeable, read_text};
use crate::text::{self, MIB};

const MOST_SOURCES: usize = 1_000;
const MOST_BYTES: usize = 64 * MIB as usize;

/// A program's files, by their paths from its folder.
pub type ProgramFiles = BTreeMap<PathBuf, ProgramFile>;

pub struct ProgramFile {
    pub path: PathBuf,
    /// Only sources and headers are read.
    pub text: Option<String>,
    /// Whether the problem adds the file to every submission.
    pub is_added: bool,
}

impl Languages {
    /// A program that is one file has just that, whatever its name.
    pub(super) fn program_files(&self, path: &Path, trust: Trust) -> Result<ProgramFiles> {
        // A link that is named like a source must lead to one, and not to a folder.
        if !path.is_dir() || path.is_symlink() && self.is_source(path) {
            let file = ProgramFile {
                path: path.into(),
                text: Some(self.read_source(path)?),
                is_added: false,
            };
            return Ok([(path.file_name().unwrap_or_default().into(), file)].into());
        }
        let mut files = ProgramFiles::new();
        let mut sizes = Vec::new();
        let walk = WalkDir::new(path).min_depth(1);
        // A student's link could lead to another's work.
        let walk = walk.follow_links(!matches!(trust, Trust::HandedIn { .. }));
        for entry in walk.into_iter().filter_entry(|entry| !is_leftover(entry)) {
            let entry = match entry {
                Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
                entry => entry.with_context(|| format!("cannot read {}", text::shown(path)))?,
            };
            let is_code = self.is_code(entry.path());
            if is_code && entry.file_type().is_symlink() {
                bail!(Unjudgeable(format!(
                    "{} is a link, which is not followed",
                    text::shown(entry.path())
                )));
            } else if entry.file_type().is_file() {
                let text = is_code
                    .then(|| self.read_source(entry.path()))
                    .transpose()?;
                sizes.extend(text.as_ref().map(String::len));
                ensure!(
                    sizes.len() <= MOST_SOURCES && sizes.iter().sum::<usize>() <= MOST_BYTES,
                    Unjudgeable(
                        "it has more than the limit of 1,000 sources or 64 MiB of them".into()
                    )
                );
                let name = entry.path().strip_prefix(path)?.into();
                files.insert(
                    name,
                    ProgramFile {
                        path: entry.into_path(),
                        text,
                        is_added: false,
                    },
                );
            }
        }
        Ok(files)
    }

    fn is_code(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.is_source(path)
            || is_header(path)
            || customary(|customs| customs.unrunnable).any(|own| extension == own)
    }

    fn read_source(&self, path: &Path) -> Result<String> {
        self.check_link(path)?;
        read_text(path)
    }

    /// Compilers' messages and the report show a source's text, and the harness can read more than
    /// the source's author can. So a link may not lead to an answer, or to any other kind of file.
    fn check_link(&self, path: &Path) -> Result<()> {
        if !path.is_symlink() {
            return Ok(());
        }
        let shown = text::shown(path);
        let real = path
            .canonicalize()
            .with_context(|| format!("{shown} is a link that cannot be followed"))?;
        if is_header(path) {
            ensure!(
                is_header(&real),
                "{shown} is a link to something that is not a header"
            );
        } else {
            ensure!(
                real.is_file() && self.are_in_one_language(path, &real),
                "{shown} is a link to something that is not a source file of the same language"
            );
        }
        Ok(())
    }

    fn are_in_one_language(&self, first: &Path, second: &Path) -> bool {
        match (self.of(first), self.of(second)) {
            (Some(first), Some(second)) => first.name == second.name,
            (None, None) => first.extension().is_some() && first.extension() == second.extension(),
            (Some(_), None) | (None, Some(_)) => false,
        }
    }
}

/// Editors, archivers and build tools leave folders in a project that are full of other people's sources.
fn is_leftover(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
        || entry.file_type().is_dir() && is_leftover_folder(entry.path())
}

pub fn is_leftover_folder(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    name == "__MACOSX"
        || customary(|customs| customs.leftover_folders).any(|own| name == own)
        || customary(|customs| customs.leftover_marks).any(|mark| folder.join(mark).exists())
}
