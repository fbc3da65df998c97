//! Reads a pass-fail ICPC (Kattis) problem package in the legacy format.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::case_folder::{self, CaseFolder, Formats, Listing};
use super::cases::Case;
use super::discover::{IsSource, entries, files_below, name_below};
use super::settings::words;
use super::yaml::{At, Fields, Yaml};
use crate::model::limits::{Limits, MIB, parse_bytes, parse_duration};
use crate::model::problem::{
    Calibration, Check, Problem, Protocol, Reference, Solution, Spacing, TextRules, Tolerance,
};
use crate::model::text;
use crate::model::verdict::Expectation;
use crate::model::verdict::Verdict::{Mle, Ole, Re, Tle, Wa};

/// The format's typical system defaults. The time is only what calibration may take.
const USUAL_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 2048 * MIB,
    output: 8 * MIB,
};
const USUAL_TIME_MULTIPLIER: f64 = 5.0;

#[derive(Default)]
struct Metadata {
    title: Option<String>,
    is_custom: bool,
    flags: Vec<String>,
    time: Option<Duration>,
    time_multiplier: Option<f64>,
    memory: Option<u64>,
    output: Option<u64>,
}

pub fn read(folder: &Path, name: &str, is_source: IsSource) -> Result<(Problem, CaseFolder)> {
    let metadata = read_metadata(&folder.join("problem.yaml"))?;
    if !entries(&folder.join("include")).is_empty() {
        bail!(
            "{}: code that is included in every submission is not supported",
            text::shown(&folder.join("include"))
        );
    }
    let validators = if metadata.is_custom {
        output_validators(folder, is_source)?
    } else {
        Vec::new()
    };
    let check = |flags: Vec<String>| match metadata.is_custom {
        true => Ok(Check::Programs {
            files: validators.clone(),
            protocol: Protocol::Icpc,
            flags,
        }),
        false => default_validator(&flags).map(Check::Builtin),
    };
    let solutions = submissions(&folder.join("submissions"), is_source);
    let time = stated_time_limit(folder)?.or(metadata.time);
    let calibration = Calibration {
        accepted: solutions
            .iter()
            .filter(|solution| solution.name.starts_with("accepted/"))
            .cloned()
            .collect(),
        multiplier: metadata.time_multiplier.unwrap_or(USUAL_TIME_MULTIPLIER),
    };
    let mut problem = Problem {
        name: name.into(),
        title: metadata.title.clone(),
        check: check(metadata.flags.clone())
            .with_context(|| text::shown(&folder.join("problem.yaml")))?
            .into(),
        limits: Limits {
            time: time.unwrap_or(USUAL_LIMITS.time),
            memory: metadata.memory.unwrap_or(USUAL_LIMITS.memory),
            output: metadata.output.unwrap_or(USUAL_LIMITS.output),
        },
        reference: likeliest_to_run(&calibration.accepted).map(|solution| Reference {
            is_named: false,
            ..Reference::named(solution)
        }),
        calibration: time.is_none().then_some(calibration),
        solutions,
        ..Problem::default()
    };
    let listing = Listing::of_folder(&folder.join("data"))?;
    let mut data = case_folder::read(listing, &mut problem, Formats::Package)?;
    // Other folders hold inputs that are invalid on purpose.
    if data.cases.iter().any(is_test_data) {
        data.cases.retain(is_test_data);
    }
    let mut groups = HashMap::new();
    for path in data
        .files
        .iter()
        .filter(|path| path.ends_with("testdata.yaml"))
    {
        data.named.push(path.clone());
        if let Some(flags) = group_flags(path)? {
            let check = check([metadata.flags.clone(), flags].concat())
                .with_context(|| text::shown(path))?;
            groups.insert(path.parent().unwrap_or(path).to_path_buf(), Arc::new(check));
        }
    }
    for case in &mut data.cases {
        let group_check = case
            .folder()
            .ancestors()
            .find_map(|group| groups.get(group));
        case.check = group_check.unwrap_or(&problem.check).clone();
    }
    data.files.extend(files_below(&folder.join("submissions"))?);
    Ok((problem, data))
}

/// A package's first submission may well be in a language that is not installed.
fn likeliest_to_run(accepted: &[Solution]) -> Option<Solution> {
    let with = |wanted: &&str| {
        let has_it = |solution: &&Solution| solution.path.extension() == Some(wanted.as_ref());
        accepted.iter().find(has_it)
    };
    let usual = ["cpp", "cc", "c", "rs", "py", "java"];
    usual.iter().find_map(with).or(accepted.first()).cloned()
}

fn is_test_data(case: &Case) -> bool {
    case.name.starts_with("sample/") || case.name.starts_with("secret/")
}

/// Reads a YAML file that may be missing or blank.
fn read_optional<T: Default>(path: &Path, read: impl Fn(&Fields) -> Result<T>) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    Yaml::read(path)?
        .settings()?
        .map_or(Ok(T::default()), |root| read(&root.fields("a map", None)?))
}

fn read_metadata(path: &Path) -> Result<Metadata> {
    read_optional(path, |fields| {
        if let Some(at) = fields.get("problem_format_version") {
            let version = at.text("a version")?;
            if !["legacy", "legacy-icpc"].contains(&version) {
                return Err(at.error(format!(
                    "version {version} of the package format is not supported, only legacy"
                )));
            }
        }
        let mut metadata = Metadata::default();
        for at in ["type", "validation"]
            .iter()
            .filter_map(|key| fields.get(key))
        {
            for word in words(at)? {
                match word.as_str() {
                    "pass-fail" | "default" => {}
                    "custom" => metadata.is_custom = true,
                    "score" => return Err(at.error("scoring problems are not supported")),
                    _ => return Err(at.error(format!("{word} problems are not supported"))),
                }
            }
        }
        metadata.title = fields
            .get("name")
            .and_then(|at| at.text("a name").ok())
            .map(String::from);
        metadata.flags = fields.read("validator_flags", words)?.unwrap_or_default();
        if let Some(limits) = fields.get("limits").filter(|limits| !limits.is_empty()) {
            let limits = limits.fields("a map of limits", None)?;
            let seconds = |key| limits.read(key, |at| at.parse("a number", parse_duration));
            metadata.time = seconds("time_limit")?;
            metadata.time_multiplier =
                seconds("time_multiplier")?.map(|factor| factor.as_secs_f64());
            metadata.memory = limits.read("memory", |at| at.parse("MiB", parse_bytes))?;
            metadata.output = limits.read("output", |at| at.parse("MiB", parse_bytes))?;
        }
        Ok(metadata)
    })
}

fn group_flags(path: &Path) -> Result<Option<Vec<String>>> {
    let flags = |at: &At| match at.is_map() {
        true => Ok(at
            .fields("flags", None)?
            .read("flags", words)?
            .unwrap_or_default()),
        false => words(at),
    };
    read_optional(path, |fields| fields.read("output_validator_flags", flags))
}

/// The format has no time limit of its own, but DOMjudge keeps one in either of two files.
fn stated_time_limit(folder: &Path) -> Result<Option<Duration>> {
    for (file, prefix) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = folder.join(file);
        let text = if path.exists() {
            text::read(&path, MIB)?
        } else {
            String::new()
        };
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(value) = line.strip_prefix(prefix).filter(|_| !line.is_empty()) {
                let limit = parse_duration(value.trim_matches([' ', '=', '\'', '"']));
                return limit
                    .map(Some)
                    .map_err(|message| anyhow!("{}:{number}: {message}", text::shown(&path)));
            }
        }
    }
    Ok(None)
}

fn default_validator(flags: &[String]) -> Result<TextRules> {
    let mut rules = TextRules {
        ignores_case: true,
        ..TextRules::default()
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut error = || {
            flags
                .next()
                .and_then(|error| error.parse().ok())
                .with_context(|| format!("{flag} needs a number after it"))
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignores_case = false,
            "space_change_sensitive" => rules.spacing = Spacing::Exact,
            "float_tolerance" => rules.tolerance = Some(Tolerance::either(error()?)),
            "float_absolute_tolerance" => {
                rules.tolerance.get_or_insert_default().absolute = error()?
            }
            "float_relative_tolerance" => {
                rules.tolerance.get_or_insert_default().relative = error()?
            }
            _ => bail!(
                "{flag} is not a flag of the default validator; is `validation: custom` missing?"
            ),
        }
    }
    Ok(rules)
}

/// A file, or a folder that holds one program's files.
fn programs(folder: &Path, is_source: IsSource) -> Vec<PathBuf> {
    let has_source = |path: &PathBuf| {
        files_below(path).is_ok_and(|files| files.iter().any(|file| is_source(file)))
    };
    entries(folder)
        .into_iter()
        .filter(|path| {
            if path.is_dir() {
                has_source(path)
            } else {
                is_source(path)
            }
        })
        .collect()
}

fn output_validators(folder: &Path, is_source: IsSource) -> Result<Vec<PathBuf>> {
    let mut validators = programs(&folder.join("output_validators"), is_source);
    // Some tools already keep it where later versions of the format do.
    let single = folder.join("output_validator");
    if validators.is_empty() && !programs(&single, is_source).is_empty() {
        validators.push(single);
    }
    if validators.is_empty() {
        let path = text::shown(&folder.join("problem.yaml"));
        bail!("{path} says `validation: custom`, but output_validators/ holds no program's source");
    }
    Ok(validators)
}

fn submissions(folder: &Path, is_source: IsSource) -> Vec<Solution> {
    let of_group = |group: PathBuf| {
        let expectation = expectation(&name_below(folder, &group));
        let solution = move |path: PathBuf| Solution {
            name: name_below(folder, &path).into(),
            path,
            expectation: expectation.clone(),
        };
        programs(&group, is_source).into_iter().map(solution)
    };
    entries(folder).into_iter().flat_map(of_group).collect()
}

/// The format's four folders, and the other names that published packages use.
fn expectation(group: &str) -> Expectation {
    let anything = vec![Wa, Tle, Mle, Ole, Re];
    let (permitted, required) = match group.to_ascii_lowercase().replace(['_', '-'], "").as_str() {
        "accepted" | "correct" | "ac" => (vec![], vec![]),
        "wronganswer" | "wa" => (vec![Wa], vec![Wa]),
        "timelimitexceeded" | "timelimit" | "tle" => (vec![Wa, Tle], vec![Tle]),
        // The format counts running out of memory as a crash.
        "runtimeerror"
        | "runerror"
        | "rte"
        | "re"
        | "memorylimit"
        | "memorylimitexceeded"
        | "mle" => (anything, vec![Re, Mle]),
        "slowaccepted" | "slow" => (vec![Tle], vec![]),
        "rejected" => (anything.clone(), anything),
        _ => (anything, vec![]),
    };
    Expectation {
        permitted,
        required,
    }
}
