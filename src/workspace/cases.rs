//! Finds a problem's cases, and loads one at a time.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};

use super::case_file::{self, Recipe, WrittenCase, WrittenInput};
use super::discover::{files_below, name_below};
use super::select::pattern;
use super::values::{Unfit, WrittenTest};
use super::yaml::{Yaml, suggest};
use crate::model::limits::MIB;
use crate::model::problem::{Answer, Check, Interface, Problem};
use crate::model::schema::{Input, Schema};
use crate::model::{conform, text};

const LARGEST_TEXT: u64 = 256 * MIB;
/// Case files are kept once read, up to this many values in all. The rest are read again when run.
const VALUES_KEPT: usize = 1_000_000;

type CaseFile = Arc<Vec<WrittenCase>>;

#[derive(Clone)]
pub struct Case {
    pub name: Arc<str>,
    /// Replaces the problem's, for a group of an ICPC package.
    pub check: Option<Arc<Check>>,
    path: Arc<Path>,
    stored: Stored,
}

#[derive(Clone)]
enum Stored {
    Pair {
        answer: Option<PathBuf>,
    },
    Yaml {
        position: usize,
        kept: Option<CaseFile>,
        last_read: LastRead,
    },
}

/// Cases run in order, so remembering one file saves reading it again for each of its cases.
type LastRead = Arc<Mutex<Option<(Arc<Path>, CaseFile)>>>;

pub enum CaseInput {
    Ready(Input),
    Generated(Recipe),
}

/// All the cases below `folder`. Every YAML file is read, so that a fault shows before any work.
pub fn discover(folder: &Path, problem: &Problem, reads_yaml: bool) -> Result<Vec<Case>> {
    let (mut cases, mut values_kept, last_read) = (Vec::new(), 0, LastRead::default());
    for path in files_below(folder)? {
        let (relative, path) = (name_below(folder, &path), Arc::<Path>::from(path));
        let Some((stem, extension)) = relative
            .rsplit_once('.')
            .filter(|_| !relative.starts_with("generators/"))
        else {
            continue;
        };
        let case = |name: String, stored| Case {
            name: name.into(),
            check: None,
            path: path.clone(),
            stored,
        };
        match extension.to_ascii_lowercase().as_str() {
            "in" if problem.interface.signature().is_some() => {
                bail!(
                    "{}: a .in file is a program's stdin, but this is a function problem",
                    text::shown(&path)
                );
            }
            "in" => {
                let answers =
                    ["ans", "out", "ANS", "OUT"].map(|extension| path.with_extension(extension));
                cases.push(case(
                    stem.into(),
                    Stored::Pair {
                        answer: answers.into_iter().find(|path| path.exists()),
                    },
                ));
            }
            "json" if !reads_yaml || !case_file::is_json_of_cases(&path) => {}
            "yaml" | "yml" | "json" if reads_yaml && !["problem", "ladder"].contains(&stem) => {
                let written = Arc::new(case_file::read(&path, problem)?);
                values_kept += written.iter().map(weight).sum::<usize>();
                let kept = (values_kept <= VALUES_KEPT).then(|| written.clone());
                cases.extend(written.iter().enumerate().map(|(position, written)| {
                    let stored = Stored::Yaml {
                        position,
                        kept: kept.clone(),
                        last_read: last_read.clone(),
                    };
                    case(format!("{stem}/{}", written.name), stored)
                }));
            }
            _ => {}
        }
    }
    let mut paths = std::collections::HashMap::new();
    for case in &cases {
        if let Some(other) = paths.insert(&case.name, &case.path) {
            return Err(case.error(&format!(
                "{} also has a case named {}",
                text::shown(other),
                case.name
            )));
        }
    }
    Ok(cases)
}

fn weight(case: &WrittenCase) -> usize {
    let input = match &case.input {
        WrittenInput::Text(bytes) => bytes.len() / 16,
        WrittenInput::Typed(tests) => tests.iter().map(WrittenTest::weight).sum(),
        WrittenInput::Generated(_) => 0,
    };
    input
        + match &case.expected {
            Some(Answer::Text(bytes)) => bytes.len() / 16,
            Some(Answer::Value(value)) => value.weight(),
            _ => 0,
        }
}

/// The cases that a pattern names: by the whole name, its last part, or its file or folder.
/// A pattern that is exactly one case's name stands for that case alone.
pub fn choose(cases: &[Case], patterns: &[String]) -> Vec<Case> {
    let glob = |written: &String| {
        let is_exact = cases.iter().any(|case| *case.name == **written);
        (!is_exact).then(|| pattern(written.trim_end_matches('/')))
    };
    let globs: Vec<_> = patterns.iter().filter_map(glob).collect();
    let is_chosen = |case: &&Case| {
        let name = &*case.name;
        let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
        let mut forms = folders.chain([name]).chain(name.rsplit('/').next());
        patterns.iter().any(|written| written == name)
            || forms.any(|form| {
                globs
                    .iter()
                    .any(|glob| glob.glob().glob() == form || glob.is_match(form))
            })
    };
    cases
        .iter()
        .filter(|case| patterns.is_empty() || is_chosen(case))
        .cloned()
        .collect()
}

pub fn choose_one(cases: &[Case], name: &str) -> Result<Case> {
    let names = |cases: &[Case]| {
        cases
            .iter()
            .map(|case| case.name.to_string())
            .collect::<Vec<_>>()
    };
    match choose(cases, &[name.into()]).as_slice() {
        [only] => Ok(only.clone()),
        [] => bail!(
            "no case is named {name}{}",
            suggest(
                name,
                &names(cases).iter().map(String::as_str).collect::<Vec<_>>()
            )
        ),
        many => bail!(
            "{name} could be any of {}",
            text::clip(&names(many).join(", "), 300)
        ),
    }
}

impl Case {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn file(&self) -> &Path {
        &self.path
    }

    /// The input and the expected answer. `changes` are `NAME=VALUE`, and void that answer.
    pub fn load(
        &self,
        problem: &Problem,
        changes: &[String],
    ) -> Result<(CaseInput, Option<Answer>)> {
        let written = self.written(problem)?;
        let source = match (written.input, problem.interface.schema()) {
            (WrittenInput::Generated(recipe), _) => CaseInput::Generated(recipe),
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
        match self.stored {
            Stored::Pair { .. } => anyhow!("{}: {message}", text::shown(&self.path)),
            Stored::Yaml { position, .. } => {
                case_file::error_at_case(&self.path, position, message)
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
                return Ok(WrittenCase {
                    name: String::new(),
                    input: WrittenInput::Text(text::as_stdin(read(&self.path)?)),
                    expected: answer
                        .as_deref()
                        .map(read)
                        .transpose()?
                        .map(|bytes| Answer::Text(text::unix_lines(bytes))),
                });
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
                let mut last = last_read.lock().unwrap_or_else(PoisonError::into_inner);
                let remembered = last
                    .take()
                    .filter(|(path, _)| *path == self.path)
                    .map(|(_, file)| Ok(file));
                let file = remembered
                    .unwrap_or_else(|| case_file::read(&self.path, problem).map(Arc::new))?;
                *last = Some((self.path.clone(), file.clone()));
                (position, file)
            }
        };
        file.get(*position)
            .cloned()
            .with_context(|| format!("{} changed during the run", text::shown(&self.path)))
    }
}

/// What a generator printed, as a valid input.
pub fn generated_input(printed: Vec<u8>, interface: &Interface) -> Result<Input> {
    let Some(schema) = interface.schema() else {
        return Ok(Input::Text(text::as_stdin(printed)));
    };
    let json: serde_json::Value = match serde_json::from_slice(&printed) {
        Ok(json @ (serde_json::Value::Object(_) | serde_json::Value::Array(_))) => json,
        unreadable => {
            let why = unreadable
                .err()
                .map(|error| format!(" ({error})"))
                .unwrap_or_default();
            return as_values(&Input::Text(printed), interface)
                .with_context(|| format!("it is not a JSON object{why}"));
        }
    };
    let objects = json
        .as_array()
        .filter(|_| schema.tests.is_some())
        .map_or(std::slice::from_ref(&json), Vec::as_slice);
    let test = |object| {
        WrittenTest::from_json(object, interface, schema)?
            .resolve(schema)
            .map_err(|unfit| match unfit {
                Unfit::Inline(violation) => violation.into(),
                Unfit::Elsewhere(error) => error,
            })
    };
    let tests: Vec<_> = objects.iter().map(test).collect::<Result<_>>()?;
    conform::check_totals(schema, &tests)?;
    Ok(Input::Typed(tests))
}

/// A text read back through the `stdin` template, where that can be done.
pub fn as_values(input: &Input, interface: &Interface) -> Option<Input> {
    match (input, interface) {
        (Input::Text(bytes), Interface::Stdin(schema, template)) => template
            .read(schema, str::from_utf8(bytes).ok()?)
            .map(Input::Typed),
        _ => None,
    }
}
