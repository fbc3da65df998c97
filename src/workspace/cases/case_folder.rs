//! Finds the cases among a folder's files, and notes every file, so that none is dropped in silence.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::case::{Case, CaseAnswer, LastRead, Stored};
use super::case_file::{self, WrittenCase, WrittenInput};
use super::case_pairs;
use super::found::{CaseFolder, Formats, was_saved_by_ladder};
use super::values::WrittenTest;
use crate::input::{Answer, Interface};
use crate::problem::{Check, Problem};
use crate::process::interrupt;
use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::text;
use crate::workspace::find::discover::{name_below, natural_key};
use crate::workspace::find::listing::Listing;
use crate::workspace::find::test_name::{case_name, is_yaml_or_json};
use crate::workspace::find::yaml_kind::{self, YamlKind};
use crate::workspace::formats::cargo_compete::{self, Overruled, Suite};
use crate::workspace::formats::{cph, leetgo};
use crate::workspace::yaml::Yaml;

/// Case files are kept once read, up to this many values in all. The rest are read again when run.
const VALUES_KEPT: usize = 1_000_000;
/// A byte of text counts for this fraction of a value, which takes 16 bytes or more.
const TEXT_BYTES_IN_A_VALUE: usize = 16;

/// Every YAML file is read now, so that a fault shows before any work. One of cargo-compete's
/// gives `problem` its time limit and its check.
pub fn read(mut listing: Listing, problem: &mut Problem, formats: Formats) -> Result<CaseFolder> {
    let mut reader = CaseReader {
        folder: listing.folder.clone(),
        found: CaseFolder::default(),
        values_kept: 0,
        last_read: LastRead::default(),
    };
    let mut suite = Suite::default();
    if let Formats::All(overruled) = formats {
        suite = reader.add_yaml_files(&listing.files, problem, overruled)?;
        reader.add_leetgo_files(&listing.files, problem)?;
        reader.add_cph_files(&mut listing, problem, overruled)?;
    }
    if let Some(examples) = listing.examples.take() {
        let cases = case_file::read(&examples, problem)?;
        reader.add_cases("examples", &examples.path, cases, &problem.check, true);
    }
    problem.limits.time = suite.time.unwrap_or(problem.limits.time);
    if let Some(check) = suite.check {
        problem.check = check;
    }
    let extended: HashMap<PathBuf, Option<Arc<Check>>> = suite.files.into_iter().collect();
    if !extended.is_empty() {
        listing.files.retain(|path| !extended.contains_key(path));
        listing.files.extend(extended.keys().cloned());
    }
    let mut found = reader.found;
    found.passed_over.append(&mut listing.passed_over);
    found.passed_over.extend(suite.passed_over);
    case_pairs::add(&listing, problem, formats, &mut found)?;
    for case in &mut found.cases {
        if let Some(Some(check)) = extended.get(case.file()) {
            case.check = check.clone();
        }
    }
    (found.cases).sort_by_cached_key(|case| natural_key(&text::name_of(case.file())));
    check_names_differ(&found.cases)?;
    found.files = listing.files;
    Ok(found)
}

struct CaseReader {
    folder: PathBuf,
    found: CaseFolder,
    values_kept: usize,
    last_read: LastRead,
}

impl CaseReader {
    /// Gives what is left of cargo-compete's file once its cases are added, if there is one.
    fn add_yaml_files(
        &mut self,
        files: &[PathBuf],
        problem: &Problem,
        overruled: Overruled,
    ) -> Result<Suite> {
        let mut suites: Vec<Yaml> = Vec::new();
        for path in files {
            interrupt::check()?;
            let name = name_below(&self.folder, path);
            if !is_yaml_or_json(&name) || name.starts_with("generators/") {
                continue;
            }
            match yaml_kind::of(path)? {
                YamlKind::Cases(file) => {
                    let cases = case_file::read(&file, problem)?;
                    self.values_kept += cases.iter().map(weight).sum::<usize>();
                    self.add_cases(
                        &name,
                        path,
                        cases,
                        &problem.check,
                        self.values_kept <= VALUES_KEPT,
                    );
                }
                YamlKind::CargoCompete(file) => suites.push(file),
                YamlKind::Settings => self.found.passed_over.push(PassedOver {
                    why: WhyPassedOver::UnreadSettings,
                    files: vec![text::shown(path)],
                }),
                YamlKind::Interchange | YamlKind::Foreign => {}
            }
        }
        match (&suites[..], &problem.interface) {
            ([], _) => Ok(Suite::default()),
            ([file], Interface::Stdio(_)) => self.add_suite(file, problem, overruled),
            ([file], Interface::Function(..)) => bail!(
                "{}: these tests are a program's stdin, but this is a function problem",
                text::shown(&file.path)
            ),
            ([first, second, ..], _) => bail!(
                "{} and {} are cargo-compete's tests of two problems; name one of them, or a source",
                text::shown(&first.path),
                text::shown(&second.path)
            ),
        }
    }

    /// leetgo keeps its cases beside each solution, wherever that lies.
    fn add_leetgo_files(&mut self, files: &[PathBuf], problem: &Problem) -> Result<()> {
        let Interface::Function(..) = &problem.interface else {
            return Ok(());
        };
        let own = files
            .iter()
            .filter(|path| path.ends_with(leetgo::FILE_NAME))
            .cloned();
        let beside = problem
            .solutions
            .iter()
            .map(|solution| solution.path.with_file_name(leetgo::FILE_NAME));
        let mut seen = HashSet::new();
        for path in own.chain(beside).filter(|path| path.is_file()) {
            if seen.insert(path.canonicalize()?) {
                let cases = leetgo::read(&path, &problem.interface)?;
                self.add_cases(
                    &name_below(&self.folder, &path),
                    &path,
                    cases,
                    &problem.check,
                    true,
                );
            }
        }
        Ok(())
    }

    fn add_cph_files(
        &mut self,
        listing: &mut Listing,
        problem: &mut Problem,
        overruled: Overruled,
    ) -> Result<()> {
        let is_cphs = |path: &mut PathBuf| cph::is_tests(&name_below(&self.folder, path));
        let files = Vec::from_iter(listing.files.extract_if(.., is_cphs));
        if let Some((path, cases)) = cph::read(&files, problem, overruled)? {
            ensure!(
                matches!(problem.interface, Interface::Stdio(_)),
                "{}: these tests are a program's stdin, but this is a function problem",
                text::shown(path)
            );
            self.add_cases("cph", path, cases, &problem.check, true);
        }
        self.found.named.extend(files);
        Ok(())
    }

    fn add_suite(&mut self, file: &Yaml, problem: &Problem, overruled: Overruled) -> Result<Suite> {
        let mut suite = cargo_compete::read(file, overruled)?;
        let (cases, checks): (Vec<_>, Vec<_>) =
            std::mem::take(&mut suite.cases).into_iter().unzip();
        // The suite's check becomes the problem's, and so that of the cases that were read before.
        let usual = suite.check.as_ref().unwrap_or(&problem.check);
        self.found
            .cases
            .iter_mut()
            .for_each(|case| case.check = usual.clone());
        let first = self.found.cases.len();
        self.add_cases(
            &name_below(&self.folder, &file.path),
            &file.path,
            cases,
            usual,
            true,
        );
        for (case, check) in self.found.cases[first..].iter_mut().zip(checks) {
            case.check = check.unwrap_or(usual.clone());
        }
        self.found.named.push(file.path.clone());
        Ok(suite)
    }

    /// `name` is the file's, as its cases' names start.
    fn add_cases(
        &mut self,
        name: &str,
        path: &Path,
        cases: Vec<WrittenCase>,
        check: &Arc<Check>,
        keeps: bool,
    ) {
        let file = Arc::new(cases);
        let path = Arc::<Path>::from(path);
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
            let is_saved = written.has_answered_by || was_saved_by_ladder(name, &path);
            self.found.cases.push(Case {
                name: format!("{}/{}", case_name(name), written.name).into(),
                check: check.clone(),
                setup: Arc::default(),
                answer: CaseAnswer::new(written.expected.is_some(), is_saved),
                bytes,
                path: path.clone(),
                stored: Stored::Yaml {
                    position,
                    is_text: matches!(written.input, WrittenInput::Text(_)),
                    kept: keeps.then(|| file.clone()),
                    last_read: self.last_read.clone(),
                },
            });
        }
    }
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
        Some(Answer::Huge(_) | Answer::Malformed(_) | Answer::Approved) | None => 0,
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
