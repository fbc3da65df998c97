//! Reads the tests that CPH, the editor extension, keeps for a source: `.cph/.a.cpp_HASH.prob`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::cargo_compete::Overruled;
use crate::problem::Problem;
use crate::text::{self, MIB};
use crate::workspace::cases::case_file::WrittenCase;
use crate::workspace::find::test_name::has_extension;

pub const FOLDER: &str = ".cph";
const EXTENSION: &str = "prob";
const LARGEST_FILE: u64 = 64 * MIB;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    #[serde(default)]
    interactive: bool,
    tests: Vec<CphTest>,
    #[serde(default)]
    src_path: PathBuf,
}

#[derive(Deserialize, PartialEq)]
struct CphTest {
    input: String,
    output: String,
}

pub fn is_used_in(folder: &Path) -> bool {
    folder.join(FOLDER).is_dir()
}

pub fn is_tests(name: &str) -> bool {
    Path::new(name)
        .parent()
        .is_some_and(|folder| folder.ends_with(FOLDER))
        && has_extension(name, &[EXTENSION])
}

/// The hash is of the source's path when the tests were made, so a moved folder keeps an old one.
pub fn files_of(source: &Path) -> Vec<PathBuf> {
    let start = format!(
        ".{}_",
        text::name_of(source.file_name().unwrap_or_default())
    );
    let is_own = |file: &PathBuf| {
        let name = text::name_of(file.file_name().unwrap_or_default());
        let hash = name
            .strip_prefix(&start)
            .and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.chars().all(|digit| digit.is_ascii_hexdigit()))
    };
    let entries = std::fs::read_dir(source.with_file_name(FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()).filter(is_own));
    files.sort();
    files
}

/// The one of a source's `files` that counts, with its cases. Its limits become the problem's.
pub fn read<'a>(
    files: &'a [PathBuf],
    problem: &mut Problem,
    overruled: Overruled,
) -> Result<Option<(&'a PathBuf, Vec<WrittenCase>)>> {
    let mut all = Vec::new();
    for file in files {
        let read: CphProblem = serde_json::from_str(&text::read(file, LARGEST_FILE)?)
            .with_context(|| format!("{} is not a file of CPH's tests", text::shown(file)))?;
        all.push((file, read));
    }
    let is_current = |(file, read): &(&PathBuf, CphProblem)| {
        let folder = read.src_path.with_file_name(FOLDER).canonicalize();
        folder.is_ok_and(|folder| file.starts_with(folder))
    };
    if all.iter().any(is_current) {
        all.retain(is_current);
    }
    let Some((file, read)) = all.pop() else {
        return Ok(None);
    };
    let shown = text::shown(file);
    if let Some((other, _)) = all.iter().find(|(_, other)| other.tests != read.tests) {
        let other = text::shown(other);
        bail!(
            "{other} and {shown} have different tests for one source; delete the one that is out of date"
        );
    }
    let is_given = |limit: &f64| *limit > 0.0;
    if let Some(ms) = read.time_limit.filter(is_given).filter(|_| !overruled.time) {
        problem.limits.time = Duration::try_from_secs_f64(ms / 1000.0)
            .with_context(|| format!("{shown}: timeLimit"))?;
    }
    if let Some(mib) = read
        .memory_limit
        .filter(is_given)
        .filter(|_| !overruled.memory)
    {
        problem.limits.memory = (mib * MIB as f64) as u64;
    }
    if read.interactive {
        problem.needs_interactor = Some(format!(
            "{shown}: it is interactive, so it needs an interactor: give --interactor"
        ));
    }
    let case = |(number, test): (usize, CphTest)| {
        // A test that is added in the editor starts with no answer.
        let answer = (!test.output.trim().is_empty()).then(|| test.output.into_bytes());
        WrittenCase {
            name: number.to_string(),
            ..WrittenCase::of_text(test.input.into_bytes(), answer)
        }
    };
    Ok(Some((file, (1..).zip(read.tests).map(case).collect())))
}
