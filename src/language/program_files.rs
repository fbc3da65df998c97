//! Makes one program of the files of a folder: finds where it starts, and what part each other file plays.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::access::{Trust, is_header};
use super::table::Languages;
use super::{directives, entry_point, included, load, outline, paths};
use crate::model::error::Unjudgeable;
use crate::model::limits::MIB;
use crate::model::package::{Submission, language_name};
use crate::model::source::Source;
use crate::model::text;

/// Editors and build tools leave these folders in a project, and they are full of other people's sources.
const LEFTOVERS: &[&str] = &[
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "venv",
    "target",
    "CMakeFiles",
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

/// One of the files that the program might start from.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    name: &'a Path,
    text: &'a str,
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
            let is_code = self.is_source(entry.path()) || is_header(entry.path());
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

    /// The name of the language that the program would be built in.
    pub(super) fn language_among(&self, files: &ProgramFiles) -> Option<String> {
        let start = self.starts(files).into_iter().next()?;
        Some(language_name(&self.of(start.name)?.name))
    }

    pub(super) fn assemble(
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
                // Compiling these as well would define things twice.
                Some(text)
                    if self.has_main(name, text)
                        || texts.iter().any(|one| includes(one, &file_name)) =>
                {
                    source.included.insert(staged, text.clone());
                }
                Some(text) => drop(source.companions.insert(staged, text.clone())),
                None if name.extension().is_some()
                    && texts.iter().any(|one| one.contains(&file_name)) =>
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
            included::gather(&mut source, &first.path, language, trust)?;
        }
        Ok(source)
    }

    fn start(&self, files: &ProgramFiles, submission: &Submission) -> Result<PathBuf> {
        if let Some(wanted) = submission
            .entry_point
            .as_deref()
            .filter(|_| files.len() > 1)
        {
            // The entry point of a program for the JVM is a class, which Kotlin names after its file.
            let class = wanted.rsplit('.').next().unwrap_or(wanted);
            let stems = [class, class.trim_end_matches("Kt")];
            let is_class = |name: &&PathBuf| {
                self.is_source(name)
                    && stems.iter().any(|stem| {
                        name.file_stem()
                            .is_some_and(|own| own.eq_ignore_ascii_case(stem))
                    })
            };
            let found = files
                .keys()
                .find(|name| name.ends_with(wanted))
                .or(files.keys().find(is_class));
            return found
                .cloned()
                .with_context(|| format!("it has no file for its entry point {wanted}"));
        }
        match &self.starts(files)[..] {
            [only] => Ok(only.name.into()),
            [] => bail!(Unjudgeable("it holds no source in a known language".into())),
            many => {
                let names = Vec::from_iter(many.iter().map(|one| text::name_of(one.name)));
                bail!(Unjudgeable(format!(
                    "it holds several programs ({}); rename the one to run as main",
                    text::listed(&names)
                )))
            }
        }
    }

    /// The likeliest files to start from. Each sign narrows them down, unless no file has it.
    fn starts<'a>(&self, files: &'a ProgramFiles) -> Vec<Candidate<'a>> {
        let texts = files.iter().filter_map(|(name, file)| {
            Some(Candidate {
                name,
                text: file.text.as_deref()?,
            })
        });
        let all: Vec<Candidate> = texts.collect();
        let mut left = all.clone();
        left.retain(|one| !is_header(one.name) || files.len() == 1);
        // A file that the problem adds is a library, unless it is a driver.
        left.retain(|one| {
            !files[one.name].is_added
                || stem(one.name).trim_matches('_') == "main"
                || self.has_main(one.name, one.text)
        });
        let signs: [&dyn Fn(&Candidate) -> bool; 7] = [
            &|one| stem(one.name) == "__main__",
            &|one| stem(one.name) == "main",
            &|one| {
                self.of(one.name)
                    .is_some_and(|language| entry_point::is_in(language, one.text, None))
            },
            &|one| {
                !all.iter()
                    .any(|other| other.name != one.name && imports(other.text, one.name))
            },
            &|one| !stem(one.name).starts_with("test") && !stem(one.name).ends_with("test"),
            &|one| {
                self.of(one.name)
                    .is_some_and(|language| language.recipe.libraries.is_some())
                    || self.has_main(one.name, one.text)
            },
            &|one| {
                self.of(one.name)
                    .is_some_and(|language| entry_point::reads_stdin(language, one.text))
            },
        ];
        for sign in signs {
            if left.len() > 1 && left.iter().any(sign) {
                left.retain(sign);
            }
        }
        left
    }

    /// Whether it defines the function that a compiled program starts from.
    fn has_main(&self, name: &Path, text: &str) -> bool {
        match self.of(name).map(|language| language.recipe.syntax) {
            None => false,
            Some(Some(syntax)) => entry_point::has_main(text, syntax),
            Some(None) => text.contains(" main(") || text.contains(" Main("),
        }
    }
}

fn is_leftover(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || entry.file_type().is_dir() && LEFTOVERS.contains(&&*name)
}

fn stem(name: &Path) -> String {
    name.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether a C or C++ source includes a file of this name.
fn includes(text: &str, file_name: &str) -> bool {
    directives::all(text)
        .any(|one| one.is_include() && one.rest.split(['"', '/']).any(|part| part == file_name))
}

/// Whether the text has a line that imports the file. A module is known by its stem.
fn imports(text: &str, name: &Path) -> bool {
    let module = name.file_stem().unwrap_or_default();
    text.lines().any(|line| {
        let has = |wanted: &dyn Fn(&str) -> bool| outline::words(line).any(wanted);
        has(&|word| ["import", "require", "mod"].contains(&word)) && has(&|word| module == word)
    })
}
