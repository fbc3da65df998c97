//! Makes one program of the files of a folder: says what part each of them plays.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::access::{Trust, is_header};
use super::start::is_unit_test;
use super::{included, load};
use crate::language::{Language, Languages, Source, Unjudgeable, directives, outline, paths};
use crate::problem::Submission;
use crate::text;
use crate::text::units::MIB;

/// Editors and build tools leave these folders in a project, and they are full of other people's sources.
const LEFTOVERS: &[&str] = &[
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "venv",
    "target",
    "CMakeFiles",
    "obj",
];
const MOST_SOURCES: usize = 1_000;
const MOST_BYTES: usize = 64 * MIB as usize;

/// A program's files, by their paths from its folder.
pub type ProgramFiles = BTreeMap<PathBuf, ProgramFile>;

pub struct ProgramFile {
    pub path: PathBuf,
    /// Only sources and headers are read.
    pub text: Option<String>,
    /// The problem adds this file to every submission.
    pub is_added: bool,
}

impl Languages {
    /// A program that is one file has just that, whatever its name.
    pub fn program_files(&self, path: &Path, trust: Trust) -> Result<ProgramFiles> {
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
            // A notebook cannot be run, but it may be the program that is meant.
            let is_notebook = entry.path().extension() == Some("ipynb".as_ref());
            let is_code = self.is_source(entry.path()) || is_header(entry.path()) || is_notebook;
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

    pub fn assemble(
        &self,
        mut files: ProgramFiles,
        submission: &Submission,
        trust: Trust,
    ) -> Result<Source> {
        let start = self.start(&files, submission)?;
        let first = files
            .remove(&start)
            .context("the first file is one of the files")?;
        let mut source = Source {
            path: text::shown(&first.path),
            text: first.text.unwrap_or_default(),
            language: submission.language.clone(),
            ..Source::default()
        };
        let texts: Vec<&str> = files
            .values()
            .flat_map(|file| file.text.as_deref())
            .chain([&*source.text])
            .collect();
        let root = Path::new("/");
        let folder = root.join(start.parent().unwrap_or(root));
        for (name, file) in &files {
            let file_name = text::name_of(name.file_name().unwrap_or_default());
            let staged = paths::relative(&folder, &root.join(name))
                .display()
                .to_string();
            match &file.text {
                // It needs a framework that is not here.
                Some(text)
                    if is_unit_test(name)
                        && !is_unit_test(&start)
                        && !is_used(name, text, &texts) => {}
                // Compiling these as well would define things twice.
                Some(text)
                    if self.has_main(name, text)
                        || texts.iter().any(|one| includes(one, &file_name)) =>
                {
                    source.included.insert(staged, text.clone());
                }
                Some(text) => drop(source.companions.insert(staged, text.clone())),
                None if name.extension().is_some()
                    && (file.is_added || !is_local_test(&file_name))
                    && texts.iter().any(|one| names(one, &file_name)) =>
                {
                    source.companions.insert(staged, load::read(&file.path)?);
                    source
                        .data_files
                        .push((name.display().to_string(), file.path.clone()));
                }
                None => {}
            }
        }
        if let Some(language) = self.of(&first.path) {
            if let Some(why) = unsupported_layout(&source, language) {
                bail!(Unjudgeable(why.into()));
            }
            let headers = (source.companions.keys().chain(source.included.keys()))
                .map(Path::new)
                .filter(|name| is_header(name));
            let header_folders: BTreeSet<String> = headers
                .filter_map(|name| Some(name.parent()?.to_str()?.into()))
                .collect();
            included::gather(&mut source, &first.path, language, trust)?;
            if language.libraries_recipe().has_preprocessor {
                source.search_path.extend(
                    header_folders
                        .into_iter()
                        .filter(|folder| folder.ends_with("include")),
                );
            }
        }
        Ok(source)
    }
}

fn is_leftover(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.')
        || entry.file_type().is_dir()
            && (LEFTOVERS.contains(&&*name) || entry.path().join("pyvenv.cfg").exists())
}

/// Whether a C or C++ source includes a file of this name.
fn includes(text: &str, file_name: &str) -> bool {
    directives::all(text)
        .any(|one| one.is_include() && one.rest.split(['"', '/']).any(|part| part == file_name))
}

/// Whether another text mentions a file that only its name makes a test, such as `PrimeTest.java`.
fn is_used(name: &Path, own_text: &str, texts: &[&str]) -> bool {
    let stem = name.file_stem().unwrap_or_default();
    let mut others = texts.iter().filter(|text| **text != own_text);
    is_unit_test(name.file_name().unwrap_or_default().as_ref())
        && others.any(|text| outline::words(text).any(|word| stem == word))
}

/// Whether the text has the file's name in quotes, alone or at the end of a path.
fn names(text: &str, file_name: &str) -> bool {
    text.match_indices(file_name).any(|(at, _)| {
        text[..at].ends_with(['"', '\'', '/'])
            && text[at + file_name.len()..].starts_with(['"', '\''])
    })
}

/// Contestants read such a file if it is there, and stdin if it is not.
fn is_local_test(file_name: &str) -> bool {
    let mut words = file_name.split(|letter: char| !letter.is_alphabetic());
    words
        .any(|word| ["in", "input", "out", "output", "ans"].contains(&word.to_lowercase().as_str()))
}

/// What the builds here cannot do, though the program may well be right.
fn unsupported_layout(source: &Source, language: &Language) -> Option<&'static str> {
    let is_elsewhere =
        |name: &String| name.contains('/') && language.has_extension_of(name.as_ref());
    let has_relative_import = source.text.lines().any(|line| line.starts_with("from ."));
    match language.name.as_str() {
        "go" if source.companions.keys().any(is_elsewhere) => {
            Some("a Go program of several packages is not supported")
        }
        "python" if has_relative_import && !source.companions.is_empty() => {
            Some("a Python package that is run with -m is not supported")
        }
        _ => None,
    }
}
