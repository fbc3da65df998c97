//! Reads `problem.yaml`.

pub mod check_choice;
pub mod groups;
pub mod interactor_choice;
mod notation_spelling;
pub mod typed_spelling;
mod unconfirmed;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use globset::GlobMatcher;

pub use self::unconfirmed::digest_of_description;
use super::find::discover::{IsSource, name_below, real_place};
use super::find::globs::{self, pattern};
use super::formats::cargo_compete::Overruled;
use super::yaml::{At, Yaml};
use crate::input::{Interface, Usage};
use crate::language::LanguageSettings;
use crate::problem::{Check, Expectation, NamedFiles, Problem, Reference, Solution};
use crate::process::limits::Limits;
use crate::text::{self, parse_bytes, parse_duration, suggest};

pub const KEYS: &[&str] = &[
    "title",
    "function",
    "sizes",
    "input",
    "output",
    "stdin",
    "tests",
    "check",
    "validator",
    "limits",
    "reference",
    "expect",
    "explain",
    "interactive",
    "interactor",
    "groups",
    "score",
    "secret",
    "files",
    "solutions",
    "format",
    "signature",
    "constraints",
    "unread",
    "unconfirmed",
    "class",
    "methods",
    "judged",
];

/// Any of these says how solutions are called.
const DESCRIBING_KEYS: [&str; 6] = ["format", "signature", "class", "function", "input", "stdin"];

pub fn has_description(file: &Yaml) -> Result<bool> {
    has_any_key(file, &DESCRIBING_KEYS)
}

/// Whether the text of a problem's file says anything that an import would say too.
pub fn describes_or_checks(path: &Path, text: &str) -> Result<bool> {
    let file = Yaml::parse(path, Some(text::shown(path)), text.into())?;
    Ok(has_description(&file)? || has_any_key(&file, &["constraints", "unread", "check"])?)
}

fn has_any_key(file: &Yaml, keys: &[&str]) -> Result<bool> {
    let root = file.settings()?;
    let mut entries = root.iter().flat_map(At::entries);
    Ok(entries.any(|(key, _)| keys.contains(&key)))
}

/// The globs under `solutions`. A file that cannot be read has none, and is reported when it is loaded.
fn solution_globs(path: &Path) -> Option<Vec<String>> {
    let file = Yaml::read(path).ok()?;
    let root = file.settings().ok()??;
    let entries = root.entries();
    let (_, globs) = entries.iter().find(|(key, _)| *key == "solutions")?;
    Some(
        globs
            .one_or_many()
            .iter()
            .flat_map(At::scalar)
            .map(|glob| glob.trim().into())
            .collect(),
    )
}

pub fn names_solutions(path: &Path) -> bool {
    solution_globs(path).is_some()
}

/// Whether `solutions` matches the source, whose path has no links in its folders.
pub fn names_solution(path: &Path, source: &Path) -> bool {
    let folder = path.parent().unwrap_or(path);
    let is_it = |file: &Path| real_place(file).is_ok_and(|real| real == source);
    let mut written = solution_globs(path).into_iter().flatten();
    written.any(|glob| globs::sources(folder, &glob, &is_it).is_ok_and(|found| !found.is_empty()))
}

/// Fills in `problem`, whose solutions and generators have been discovered. Of two `files` that have
/// a key, the first wins.
pub fn read(files: &[&Yaml], problem: &mut Problem, is_source: IsSource) -> Result<Overruled> {
    let mut roots = Vec::new();
    for file in files {
        roots.extend(file.settings()?);
    }
    let Some((first, others)) = roots.split_first() else {
        return Ok(Overruled::default());
    };
    let path = &files[0].path;
    let wanted = "keys such as `format`, `signature` and `constraints`";
    let mut fields = first.fields(wanted, Some(KEYS))?;
    for (key, at) in others.iter().flat_map(At::entries) {
        if fields.get(key).is_none() {
            fields.entries.push((key, at));
        }
    }
    if fields.flag("interactive")? {
        let advice = "it is interactive, so it needs an interactor: add `interactor: FILE` here, or give --interactor";
        problem.needs_interactor = Some(fields.require("interactive")?.error(advice).to_string());
    }
    problem.title = fields
        .read("title", |at| at.text("a title"))?
        .map(String::from);
    problem.showcase = fields
        .read("explain", |at| at.text("a case's name"))?
        .map(String::from);
    if !notation_spelling::read(&fields, problem)? {
        problem.interface = typed_spelling::read_interface(&fields)?;
    }
    problem.unread = notation_spelling::read_unread(&fields)?;
    problem.unconfirmed = unconfirmed::read(&fields)?;
    problem.check = fields
        .read("check", |at| check_choice::read(at, &problem.interface))?
        .unwrap_or_default()
        .into();
    if let (Check::Builtin(rules), Interface::Function(_, signature)) =
        (&*problem.check, &mut problem.interface)
    {
        let answer = &mut Arc::make_mut(signature).answer;
        answer.tolerance = answer
            .tolerance
            .or(rules.tolerance.map(|either| either.absolute));
    }
    if let Interface::Function(_, signature) = &problem.interface
        && let Usage::Calls(_) = signature.usage
        && let Some(at) = fields.get("validator").or(fields
            .get("check")
            .filter(|_| !problem.check.checkers().is_empty()))
    {
        return Err(at.error("a design problem takes no validator or checker; state what its calls need with `before`"));
    }
    problem.validator = fields.read("validator", At::file)?;
    fields.read("limits", |at| read_limits(at, problem))?;
    problem.files = fields.read("files", read_files)?.unwrap_or_default();
    problem.interactor = fields.read("interactor", |at| interactor_choice::read(at, problem))?;
    for at in fields
        .get("solutions")
        .map(At::one_or_many)
        .unwrap_or_default()
    {
        add_solutions(&at, path.parent().unwrap_or(path), problem, is_source)?;
    }
    for (pattern, expectation) in fields.read("expect", read_expect)?.unwrap_or_default() {
        let named = problem
            .solutions
            .iter_mut()
            .filter(|solution| pattern.is_match(&*solution.name));
        named.for_each(|solution| solution.expectation = expectation.clone());
    }
    problem.reference = fields.read("reference", |at| read_reference(at, problem))?;
    let limits = fields.get("limits").map(At::entries).unwrap_or_default();
    Ok(Overruled {
        check: fields.get("check").is_some(),
        time: limits.iter().any(|(key, _)| *key == "time"),
        memory: limits.iter().any(|(key, _)| *key == "memory"),
    })
}

fn read_files(at: &At) -> Result<NamedFiles> {
    let wanted = "a name such as paint, or { input: paint.in, output: paint.out }";
    if !at.is_map() {
        return at.parse(wanted, NamedFiles::parse);
    }
    let fields = at.fields(wanted, Some(&["input", "output"]))?;
    let name = |key| fields.read(key, |at| at.parse("a file's name", NamedFiles::plain_name));
    NamedFiles::new(name("input")?, name("output")?).map_err(|message| at.error(message))
}

/// Adds the sources that one glob matches. Each is named by its path, less the `../` in front.
fn add_solutions(at: &At, folder: &Path, problem: &mut Problem, is_source: IsSource) -> Result<()> {
    let written = at.text("a glob, in quotes")?.trim();
    let files = globs::sources(folder, written, is_source)
        .map_err(|error| at.error(format!("{error:#}")))?;
    if files.is_empty() {
        return Err(at.error(format!("{written} matches no source file")));
    }
    let known = problem
        .helpers()
        .chain(problem.solutions.iter().map(|solution| &solution.path));
    let mut known: Vec<PathBuf> = known.flat_map(|path| path.canonicalize()).collect();
    for file in files {
        let real = file.canonicalize()?;
        if known.contains(&real) {
            continue;
        }
        known.push(real);
        let whole = name_below(folder, &file);
        let short = whole.trim_start_matches("../");
        let is_taken = problem.solutions.iter().any(|other| &*other.name == short);
        let name = match is_taken {
            true => text::shown(&file),
            false => short.into(),
        };
        problem
            .solutions
            .push(Solution::new(name, real_place(&file)?));
    }
    Ok(())
}

fn read_limits(at: &At, problem: &mut Problem) -> Result<()> {
    let fields = at.fields(
        "limits, as { time: 2s, memory: 256MiB }",
        Some(&["time", "memory", "output"]),
    )?;
    let duration = |at: &At| at.parse("a length of time", parse_duration);
    let bytes = |key| fields.read(key, |at| at.parse("an amount of memory", parse_bytes));
    let usual = Limits::default();
    let mut time = None;
    match fields.get("time") {
        Some(at) if at.is_map() => {
            let known = [vec!["default"], LanguageSettings::built_in_names()].concat();
            for (name, at) in &at.fields("a time for each language", Some(&known))?.entries {
                match *name {
                    "default" => time = Some(duration(at)?),
                    _ => problem
                        .language_times
                        .push((name.to_string(), duration(at)?)),
                }
            }
        }
        other => time = other.map(duration).transpose()?,
    }
    problem.limits = Limits {
        time: time.unwrap_or(usual.time),
        memory: bytes("memory")?.unwrap_or(usual.memory),
        output: bytes("output")?.unwrap_or(usual.output),
        ..usual
    };
    Ok(())
}

fn read_expect(at: &At) -> Result<Vec<(GlobMatcher, Expectation)>> {
    let rule = |(name, named): &(&str, At)| {
        let verdicts = named
            .one_or_many()
            .iter()
            .map(|at| at.parse("a verdict", str::parse))
            .collect::<Result<_>>()?;
        Ok((pattern(name), Expectation::naming(verdicts)))
    };
    at.fields("solutions' names, each with its verdict", None)?
        .entries
        .iter()
        .map(rule)
        .collect()
}

fn read_reference(at: &At, problem: &Problem) -> Result<Reference> {
    if !at.is_map() {
        return read_solution(at, &problem.solutions).map(Reference::named);
    }
    let wanted = "a solution's name, or { solution: brute.py, max: { n: 8 } }";
    let fields = at.fields(wanted, Some(&["solution", "max"]))?;
    let solution = read_solution(fields.require("solution")?, &problem.solutions)?;
    let mut reference = Reference::named(solution);
    if let Some(max) = fields.get("max") {
        for (name, most) in &max
            .fields("sizes with their bounds, such as { n: 8 }", None)?
            .entries
        {
            most.parse("a bound", |most| {
                reference.max.set(problem.interface.schema(), name, most)
            })?;
        }
    }
    Ok(reference)
}

/// A solution's name, or for a folder that stands alone, a file beside `problem.yaml`.
fn read_solution(at: &At, solutions: &[Solution]) -> Result<Solution> {
    let name = at.text("a solution's name")?.trim();
    if let Some(solution) = solutions.iter().find(|solution| &*solution.name == name) {
        return Ok(solution.clone());
    }
    let names: Vec<&str> = solutions.iter().map(|solution| &*solution.name).collect();
    let path = at.file().ok().filter(|path| path.is_file());
    let path = path.ok_or_else(|| {
        at.error(format!(
            "no solution is named {name}{}",
            suggest(name, &names)
        ))
    })?;
    Ok(Solution::new(name, path))
}
