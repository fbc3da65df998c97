//! Reads cargo-compete's test files, such as `testcases/a.yml`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use globset::{GlobBuilder, GlobMatcher};

use crate::problem::{Check, Spacing, TextRules, Tolerance};
use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::text::{self, parse_duration};
use crate::workspace::cases::case_file::WrittenCase;
use crate::workspace::find::discover::{name_below, some_files_below};
use crate::workspace::problem_file::typed_spelling::read_tolerance;
use crate::workspace::yaml::{At, Fields, Yaml};

/// The values of `type` that mark a file as cargo-compete's.
pub const TYPES: &[&str] = &["Batch", "Interactive", "Unsubmittable"];
pub const KEYS: &[&str] = &["type", "timelimit", "match", "cases", "extend"];

/// Which of a test file's settings `problem.yaml` has too. Those of `problem.yaml` win.
#[derive(Clone, Copy, Default)]
pub struct Overruled {
    pub check: bool,
    pub time: bool,
    pub memory: bool,
}

/// One problem's tests. A check or a limit is `None` where the problem's own counts.
#[derive(Default)]
pub struct Suite {
    pub time: Option<Duration>,
    pub check: Option<Arc<Check>>,
    pub cases: Vec<(WrittenCase, Option<Arc<Check>>)>,
    /// `extend` names these inputs and answers.
    pub files: Vec<(PathBuf, Option<Arc<Check>>)>,
    pub passed_over: Option<PassedOver>,
}

pub fn read(file: &Yaml, overruled: Overruled) -> Result<Suite> {
    let mut suite = Suite::default();
    let Some(root) = file.settings()? else {
        return Ok(suite);
    };
    let fields = root.fields("a test suite", Some(KEYS))?;
    let kind = fields.require("type")?;
    match kind.text("a type")?.trim() {
        "Batch" => {}
        other => {
            return Err(kind.error(format!(
                "{} problems are not supported",
                other.to_lowercase()
            )));
        }
    }
    suite.time = time_limit(&fields, overruled)?;
    suite.check = check(&fields, overruled)?;
    let items = |key| given(&fields, key).map(At::one_or_many).unwrap_or_default();
    for (position, at) in (1..).zip(items("cases")) {
        let keys = ["name", "in", "out", "timelimit", "match"];
        let case = at.fields("a case, with `in` and `out`", Some(&keys))?;
        suite.check_same_time(&case, overruled)?;
        suite
            .cases
            .push((read_case(&case, position)?, check(&case, overruled)?));
    }
    for at in items("extend") {
        let keys = ["type", "path", "in", "out", "timelimit", "match", "problem"];
        suite.extend(file, &at.fields("more tests", Some(&keys))?, overruled)?;
    }
    Ok(suite)
}

impl Suite {
    fn check_same_time(&self, fields: &Fields, overruled: Overruled) -> Result<()> {
        match time_limit(fields, overruled)? {
            Some(time) if Some(time) != self.time => Err(fields.require("timelimit")?.error(
                "a `timelimit` for some of the cases is not supported; keep only the one at the top",
            )),
            _ => Ok(()),
        }
    }

    fn extend(&mut self, file: &Yaml, fields: &Fields, overruled: Overruled) -> Result<()> {
        let kind = fields.require("type")?;
        match kind.text("a type")?.trim() {
            "Text" => {}
            "SystemTestCases" => {
                self.passed_over =
                    PassedOver::of(WhyPassedOver::SystemTests, [text::shown(&file.path)]);
                return Ok(());
            }
            _ => return Err(kind.unwanted("Text or SystemTestCases")),
        }
        self.check_same_time(fields, overruled)?;
        let own_check = check(fields, overruled)?;
        let written = fields.require("path")?.text("a folder")?.trim();
        // The folder may be missing, since git keeps no empty one.
        let folder: PathBuf = file.path.with_file_name(written).components().collect();
        let globs = [glob(fields.require("in")?)?, glob(fields.require("out")?)?];
        for path in some_files_below(&folder, |_, _| true)? {
            if globs
                .iter()
                .any(|glob| glob.is_match(name_below(&folder, &path)))
            {
                self.files.push((path, own_check.clone()));
            }
        }
        Ok(())
    }
}

/// The key's value, unless it is null.
fn given<'a>(fields: &'a Fields, key: &str) -> Option<&'a At<'a>> {
    // An output may be the word "null", but no setting may.
    let is_null = |text| text == "~" || text == "null" && key != "out";
    (fields.get(key)).filter(|at| !at.is_empty() && !at.scalar().is_some_and(is_null))
}

fn read_case(fields: &Fields, position: usize) -> Result<WrittenCase> {
    let name = given(fields, "name").map(|at| at.text("the case's name"));
    let input = fields.require("in")?.lines("the input as text")?;
    let output = given(fields, "out").map(|at| at.lines("the output as text"));
    Ok(WrittenCase {
        name: name
            .transpose()?
            .map_or(position.to_string(), |name| name.trim().into()),
        ..WrittenCase::of_text(input.into(), output.transpose()?.map(Vec::from))
    })
}

fn time_limit(fields: &Fields, overruled: Overruled) -> Result<Option<Duration>> {
    let at = if !overruled.time {
        given(fields, "timelimit")
    } else {
        None
    };
    at.map(|at| at.parse("a length of time", parse_duration))
        .transpose()
}

fn check(fields: &Fields, overruled: Overruled) -> Result<Option<Arc<Check>>> {
    let Some(at) = given(fields, "match").filter(|_| !overruled.check) else {
        return Ok(None);
    };
    let wanted = "Exact, SplitWhitespace, Lines or Float";
    let mut rules = TextRules::default();
    if at.is_map() {
        let kinds = at.fields(wanted, Some(&["Float", "Checker"]))?;
        if kinds.get("Checker").is_some() {
            return Err(at.error(
                "a Checker is a shell command, which ladder does not run; put \
                 `check: { program: FILE, protocol: testlib }` in a problem.yaml beside the source",
            ));
        }
        let keys = ["absolute_error", "relative_error"];
        let errors = kinds.require("Float")?.fields("the errors", Some(&keys))?;
        let error = |key| given(&errors, key).map_or(Ok(0.0), read_tolerance);
        rules.tolerance = Some(Tolerance {
            absolute: error("absolute_error")?,
            relative: error("relative_error")?,
            is_strict: false,
        });
    } else {
        rules.spacing = match at.text(wanted)?.trim() {
            "Exact" => Spacing::Exact,
            "SplitWhitespace" => Spacing::Tokens,
            "Lines" => Spacing::Lines,
            _ => return Err(at.unwanted(wanted)),
        };
    }
    Ok(Some(Check::Builtin(rules).into()))
}

/// Globs are written as in `.gitignore`, where one with no slash matches at any depth.
fn glob(at: &At) -> Result<GlobMatcher> {
    at.parse("a glob", |written| {
        let whole = match written.trim() {
            anchored if anchored.contains('/') => anchored.trim_start_matches('/').into(),
            name => format!("**/{name}"),
        };
        let glob = GlobBuilder::new(&whole).literal_separator(true).build();
        glob.map(|glob| glob.compile_matcher())
    })
}
