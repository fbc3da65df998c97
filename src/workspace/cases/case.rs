//! One case of a problem, which is loaded only when it is run.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use parking_lot::Mutex;

use super::case_file::{self, WrittenCase, WrittenInput};
use super::values::{Unfit, WrittenTest};
use crate::input::check::conform;
use crate::input::{Answer, Input, Interface, Schema};
use crate::problem::{CaseSetup, Check, GeneratorCall, Problem};
use crate::text;
use crate::workspace::find::archive::{Archive, Entry, LARGEST_TEXT};
use crate::workspace::find::ownership::AUDIT;
use crate::workspace::yaml::Yaml;

/// A case up to this size costs next to nothing to read or run once more.
const SMALL_BYTES: u64 = 64 << 10;

/// The cases of one YAML file, shared by the handles on them.
pub type CaseFile = Arc<Vec<WrittenCase>>;

/// A handle on a stored input. It is small, so that a problem may have any number of large cases.
#[derive(Clone)]
pub struct Case {
    pub name: Arc<str>,
    /// The problem's check, unless the case is in a package's group that has its own.
    pub check: Arc<Check>,
    pub setup: Arc<CaseSetup>,
    pub answer: CaseAnswer,
    /// Roughly the size of the case's input and answer, which a generated case does not know.
    pub bytes: Option<u64>,
    pub path: Arc<Path>,
    pub stored: Stored,
}

/// Whether a case has an expected answer, and how far that can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum CaseAnswer {
    Missing,
    /// The problem's author gave it.
    Given,
    /// `stress` or `shrink` saved it, so it is only as good as the solution that it came from.
    Saved,
}

impl CaseAnswer {
    pub fn new(has_answer: bool, is_saved: bool) -> CaseAnswer {
        match (has_answer, is_saved) {
            (false, _) => CaseAnswer::Missing,
            (true, false) => CaseAnswer::Given,
            (true, true) => CaseAnswer::Saved,
        }
    }
}

/// Where on disk a case is found when it is loaded.
#[derive(Clone)]
pub enum Stored {
    Pair {
        answer: Option<PathBuf>,
    },
    Zipped {
        archive: Arc<Archive>,
        input: Entry,
        answer: Option<Entry>,
    },
    Yaml {
        position: usize,
        is_text: bool,
        kept: Option<CaseFile>,
        last_read: LastRead,
    },
}

/// Cases run in order, so remembering one file saves reading it again for each of its cases.
pub type LastRead = Arc<Mutex<Option<(Arc<Path>, CaseFile)>>>;

/// A loaded case's input, or how to make it.
pub enum CaseInput {
    Ready(Input),
    Generated(GeneratorCall),
}

impl Case {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn file(&self) -> &Path {
        &self.path
    }

    /// The file that holds its input, and the one that holds its answer if that is another.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let answer = match &self.stored {
            Stored::Pair { answer } => answer.as_deref(),
            Stored::Zipped { .. } | Stored::Yaml { .. } => None,
        };
        [&*self.path].into_iter().chain(answer)
    }

    /// An interactor that decides alone is as good as an answer.
    pub fn answer_in(&self, problem: &Problem) -> CaseAnswer {
        match problem.is_decided_by_interactor() {
            true => CaseAnswer::Given,
            false => self.answer,
        }
    }

    /// Pairs that are links to the same two files have this in common.
    pub fn identity(&self) -> Option<Vec<(u64, u64)>> {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        self.is_loose_pair()
            .then(|| self.files().map(identity).collect())?
    }

    /// The hash of the files that it is stored in.
    pub fn digest(&self) -> Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        for path in self.files() {
            let read = File::open(path).and_then(|file| hasher.update_reader(file).map(drop));
            read.with_context(|| format!("cannot read {}", text::shown(path)))?;
            hasher.update(&hasher.count().to_le_bytes());
        }
        Ok(hasher.finalize())
    }

    /// What a warning calls it: a saved case goes by its file, which the user may have to delete.
    pub fn place(&self) -> String {
        match self.answer {
            CaseAnswer::Saved => text::shown(&self.path),
            CaseAnswer::Given | CaseAnswer::Missing => self.name.to_string(),
        }
    }

    /// Whether its input is a file of its own, and not a part of one.
    fn is_loose_pair(&self) -> bool {
        matches!(self.stored, Stored::Pair { .. })
    }

    pub fn is_from_audit(&self) -> bool {
        self.name.split('/').next() == Some(AUDIT)
    }

    pub fn is_small(&self) -> bool {
        self.bytes.is_some_and(|bytes| bytes <= SMALL_BYTES)
    }

    /// A case whose size is not known lies in a YAML file, and those are limited.
    pub fn is_within(&self, bytes: u64) -> bool {
        self.bytes.is_none_or(|own| own <= bytes)
    }

    /// Whether its input is stored as a program's stdin, and not as values.
    pub fn is_text(&self) -> bool {
        match self.stored {
            Stored::Pair { .. } | Stored::Zipped { .. } => true,
            Stored::Yaml { is_text, .. } => is_text,
        }
    }

    /// The input and the expected answer. `changes` are `NAME=VALUE`, and void that answer.
    pub fn load(
        &self,
        problem: &Problem,
        changes: &[String],
    ) -> Result<(CaseInput, Option<Answer>)> {
        let written = self.written(problem)?;
        let source = match (written.input, problem.interface.schema()) {
            (WrittenInput::Generated(generator_call), _) => CaseInput::Generated(generator_call),
            (WrittenInput::Typed(tests), Some(schema)) => {
                CaseInput::Ready(self.resolve(tests, schema, changes)?)
            }
            (WrittenInput::Text(bytes), _) if changes.is_empty() => {
                CaseInput::Ready(Input::Text(bytes))
            }
            _ => bail!(
                "--set changes typed values, but {} is plain text",
                self.name
            ),
        };
        Ok((source, written.expected.filter(|_| changes.is_empty())))
    }

    /// Applies `changes` to an input that a generator made.
    pub fn change(&self, input: Input, interface: &Interface, changes: &[String]) -> Result<Input> {
        match (&input, interface.schema()) {
            _ if changes.is_empty() => Ok(input),
            (Input::Typed(tests), Some(schema)) => self.resolve(
                tests
                    .iter()
                    .map(|test| WrittenTest::of(test, schema))
                    .collect(),
                schema,
                changes,
            ),
            _ => bail!(
                "--set changes typed values, but {} is plain text",
                self.name
            ),
        }
    }

    /// An error that starts with the case's file and line.
    pub fn error(&self, message: &str) -> anyhow::Error {
        match &self.stored {
            Stored::Pair { .. } => anyhow!("{}: {message}", text::shown(&self.path)),
            Stored::Zipped { archive, input, .. } => anyhow!("{}: {message}", archive.shown(input)),
            Stored::Yaml { position, .. } => {
                case_file::error_at_case(&self.path, *position, message)
            }
        }
    }

    /// A message about one line of the case's text, with its place in front.
    pub fn at_line(&self, line: usize, message: &str) -> String {
        match &self.stored {
            Stored::Pair { .. } => format!("{}:{line}: {message}", text::shown(&self.path)),
            Stored::Zipped { archive, input, .. } => {
                format!("{}:{line}: {message}", archive.shown(input))
            }
            Stored::Yaml { .. } => {
                let message = format!("on line {line} of the input, {message}");
                self.error(&message).to_string()
            }
        }
    }

    fn resolve(
        &self,
        mut tests: Vec<WrittenTest>,
        schema: &Schema,
        changes: &[String],
    ) -> Result<Input> {
        for change in changes {
            let mut apply = || {
                let (name, value) = change.split_once('=').context("write it as NAME=VALUE")?;
                let value = Yaml::inline(value)?;
                let value = value.settings()?.context("the value is missing")?;
                tests
                    .iter_mut()
                    .try_for_each(|test| test.set(name.trim(), &value, schema))
            };
            apply().with_context(|| format!("--set {change}"))?;
        }
        let invalid = |message: String| {
            if changes.is_empty() {
                self.error(&message)
            } else {
                anyhow!("after --set, {message}")
            }
        };
        let resolve = |test: WrittenTest| {
            test.resolve(schema).map_err(|unfit| match unfit {
                Unfit::Inline(violation) => invalid(violation.message),
                Unfit::Elsewhere(error) => error,
            })
        };
        let tests: Vec<_> = tests.into_iter().map(resolve).collect::<Result<_>>()?;
        conform::check_totals(schema, &tests).map_err(|violation| invalid(violation.message))?;
        Ok(Input::Typed(tests))
    }

    fn written(&self, problem: &Problem) -> Result<WrittenCase> {
        let (position, file) = match &self.stored {
            Stored::Pair { answer } => {
                let read = |path: &Path| text::read_bytes(path, LARGEST_TEXT);
                let input = read(&self.path)?;
                let answer = answer.as_deref().map(read).transpose()?;
                return Ok(match self.setup.is_verbatim {
                    true => WrittenCase::of_bytes(input.into(), answer),
                    false => WrittenCase::of_text(input, answer),
                });
            }
            Stored::Zipped {
                archive,
                input,
                answer,
            } => {
                let answer = answer.as_ref().map(|answer| archive.read(answer));
                return Ok(WrittenCase::of_text(
                    archive.read(input)?,
                    answer.transpose()?,
                ));
            }
            Stored::Yaml {
                position,
                kept: Some(file),
                ..
            } => (position, file.clone()),
            Stored::Yaml {
                position,
                last_read,
                ..
            } => {
                let mut last = last_read.lock();
                let remembered = last
                    .take()
                    .filter(|(path, _)| *path == self.path)
                    .map(|(_, file)| Ok(file));
                let file = remembered.unwrap_or_else(|| {
                    case_file::read(&Yaml::read(&self.path)?, problem).map(Arc::new)
                })?;
                *last = Some((self.path.clone(), file.clone()));
                (position, file)
            }
        };
        file.get(*position)
            .cloned()
            .with_context(|| format!("{} changed during the run", text::shown(&self.path)))
    }
}
