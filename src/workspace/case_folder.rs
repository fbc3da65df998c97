//! Finds the cases below a folder, and notes every file there, so that none is dropped in silence.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::case_file::{self, WrittenCase, WrittenInput};
use super::cases::{Case, CaseAnswer, LastRead, Stored};
use super::discover::{files_below, name_below};
use super::values::WrittenTest;
use crate::model::answer::Answer;
use crate::model::interface::Interface;
use crate::model::problem::Problem;
use crate::model::text;
use crate::process::interrupt;

/// Case files are kept once read, up to this many values in all. The rest are read again when run.
const VALUES_KEPT: usize = 1_000_000;
/// A byte of text counts for this fraction of a value, which takes 16 bytes or more.
const TEXT_BYTES_IN_A_VALUE: usize = 16;

/// What a folder of cases holds.
#[derive(Default)]
pub struct CaseFolder {
    pub cases: Vec<Case>,
    /// These are all its files, whether they are cases or not.
    pub files: Vec<PathBuf>,
    /// The cases name these files, such as lists and generators. They may lie elsewhere.
    pub named: Vec<PathBuf>,
}

/// Which files may be cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Formats {
    All,
    /// In a package, YAML files are settings.
    PairsOnly,
}

/// Every YAML file is read now, so that a fault shows before any work.
pub fn read(folder: &Path, problem: &Problem, formats: Formats) -> Result<CaseFolder> {
    let files = files_below(folder)?;
    let mut reader = CaseReader {
        problem,
        answers: answer_files(&files),
        found: CaseFolder::default(),
        values_kept: 0,
        last_read: LastRead::default(),
    };
    for path in &files {
        interrupt::check()?;
        let name = name_below(folder, path);
        let Some((stem, extension)) = name.rsplit_once('.') else {
            continue;
        };
        let may_be_yaml = formats == Formats::All && !["problem", "ladder"].contains(&stem);
        match extension.to_ascii_lowercase().as_str() {
            _ if name.starts_with("generators/") => {}
            "in" => reader.add_pair(stem, path)?,
            "yaml" | "yml" if may_be_yaml => reader.add_yaml(stem, path)?,
            "json" if may_be_yaml => {
                size_of_file(path)?;
                if case_file::is_json_of_cases(path)? {
                    reader.add_yaml(stem, path)?;
                }
            }
            _ => {}
        }
    }
    let found = reader.found;
    check_names_differ(&found.cases)?;
    Ok(CaseFolder { files, ..found })
}

/// Whether a file is named as a case, an answer or a problem's settings, wherever it lies.
pub fn looks_like_case(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("in" | "ans") => true,
        Some("out") => path.with_extension("in").exists(),
        Some("yaml" | "yml") => path.file_stem().is_some_and(|stem| stem == "problem"),
        _ => false,
    }
}

/// The answer files by their paths without the extension. A `.ans` file wins over a `.out` file.
fn answer_files(files: &[PathBuf]) -> HashMap<PathBuf, &Path> {
    let mut answers = HashMap::new();
    for wanted in ["out", "ans"] {
        for path in files {
            if path
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
            {
                answers.insert(path.with_extension(""), path.as_path());
            }
        }
    }
    answers
}

struct CaseReader<'a> {
    problem: &'a Problem,
    answers: HashMap<PathBuf, &'a Path>,
    found: CaseFolder,
    values_kept: usize,
    last_read: LastRead,
}

impl CaseReader<'_> {
    fn add_pair(&mut self, name: &str, path: &Path) -> Result<()> {
        match self.problem.interface {
            Interface::Stdio(_) => {}
            Interface::Function(..) => bail!(
                "{}: a .in file is a program's stdin, but this is a function problem",
                text::shown(path)
            ),
        }
        let answer = self.answers.get(&path.with_extension("")).copied();
        let bytes = size_of_file(path)? + answer.map_or(Ok(0), size_of_file)?;
        self.found.cases.push(Case {
            name: name.into(),
            check: self.problem.check.clone(),
            answer: case_answer(answer.is_some(), is_regression(path)),
            bytes: Some(bytes),
            path: path.into(),
            stored: Stored::Pair {
                answer: answer.map(PathBuf::from),
            },
        });
        Ok(())
    }

    fn add_yaml(&mut self, stem: &str, path: &Path) -> Result<()> {
        let file = Arc::new(case_file::read(path, self.problem)?);
        let path = Arc::<Path>::from(path);
        self.values_kept += file.iter().map(weight).sum::<usize>();
        let kept = (self.values_kept <= VALUES_KEPT).then(|| file.clone());
        for (position, written) in file.iter().enumerate() {
            let mut bytes = Some((weight(written) * TEXT_BYTES_IN_A_VALUE) as u64);
            match &written.input {
                WrittenInput::Text(_) => {}
                WrittenInput::Typed(tests) => {
                    let lists = tests.iter().flat_map(WrittenTest::files);
                    self.found.named.extend(lists.map(PathBuf::from));
                }
                WrittenInput::Generated(generator_call) => {
                    self.found.named.push(generator_call.generator.path.clone());
                    bytes = None;
                }
            }
            let is_saved = written.has_answered_by || is_regression(&path);
            self.found.cases.push(Case {
                name: format!("{stem}/{}", written.name).into(),
                check: self.problem.check.clone(),
                answer: case_answer(written.expected.is_some(), is_saved),
                bytes,
                path: path.clone(),
                stored: Stored::Yaml {
                    position,
                    is_text: matches!(written.input, WrittenInput::Text(_)),
                    kept: kept.clone(),
                    last_read: self.last_read.clone(),
                },
            });
        }
        Ok(())
    }
}

/// Pairs, and the files that the first release saved, have no `answered_by` to tell them by.
fn is_regression(path: &Path) -> bool {
    path.parent()
        .is_some_and(|folder| folder.ends_with("regressions"))
}

fn case_answer(has_answer: bool, is_saved: bool) -> CaseAnswer {
    match (has_answer, is_saved) {
        (false, _) => CaseAnswer::Missing,
        (true, false) => CaseAnswer::Given,
        (true, true) => CaseAnswer::Saved,
    }
}

/// Fails for what is named like a case's file but is a broken link, a pipe or the like.
fn size_of_file(path: &Path) -> Result<u64> {
    let what = if path.is_symlink() { "the link " } else { "" };
    let metadata = path
        .metadata()
        .with_context(|| format!("cannot read {what}{}", text::shown(path)))?;
    if !metadata.is_file() {
        bail!("{} is not a file", text::shown(path));
    }
    Ok(metadata.len())
}

fn weight(case: &WrittenCase) -> usize {
    let input = match &case.input {
        WrittenInput::Text(bytes) => bytes.len() / TEXT_BYTES_IN_A_VALUE,
        WrittenInput::Typed(tests) => tests.iter().map(WrittenTest::weight).sum(),
        WrittenInput::Generated(_) => 0,
    };
    let answer = match &case.expected {
        Some(Answer::Text(bytes)) => bytes.len() / TEXT_BYTES_IN_A_VALUE,
        Some(Answer::Value(value)) => value.weight(),
        Some(Answer::Huge(_) | Answer::Malformed(_)) | None => 0,
    };
    input + answer
}

fn check_names_differ(cases: &[Case]) -> Result<()> {
    let mut paths = HashMap::new();
    for case in cases {
        if let Some(other) = paths.insert(&case.name, case.file()) {
            let other = text::shown(other);
            return Err(case.error(&format!("{other} also has a case named {}", case.name)));
        }
    }
    Ok(())
}
