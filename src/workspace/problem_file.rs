//! Reads `problem.yaml`.

use std::path::Path;

use anyhow::Result;
use globset::GlobMatcher;

use super::schema_file::{read_output, read_schema, read_tolerance};
use super::select::pattern;
use super::yaml::{At, Fields, Yaml, suggest};
use crate::model::interface::{Interface, StdinFormat};
use crate::model::limits::{Limits, parse_bytes, parse_duration};
use crate::model::notation::is_identifier;
use crate::model::problem::{
    Check, Problem, Protocol, Reference, Solution, Spacing, TextRules, Tolerance,
};
use crate::model::source::Signature;
use crate::model::template::Template;
use crate::model::verdict::Expectation;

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
];

/// Fills in `problem`, whose solutions have been discovered.
pub fn read(path: &Path, problem: &mut Problem) -> Result<()> {
    let file = Yaml::read(path)?;
    let Some(root) = file.settings()? else {
        return Ok(());
    };
    let fields = root.fields("keys such as `function`, `input` and `output`", Some(KEYS))?;
    if fields.flag("interactive")? {
        return Err(fields
            .require("interactive")?
            .error("interactive problems are not supported"));
    }
    problem.title = fields
        .read("title", |at| at.text("a title"))?
        .map(String::from);
    problem.showcase = fields
        .read("explain", |at| at.text("a case's name"))?
        .map(String::from);
    problem.interface = read_interface(&fields)?;
    problem.check = fields
        .read("check", |at| read_check(at, &problem.interface))?
        .unwrap_or_default()
        .into();
    if let (Check::Builtin(rules), Interface::Function(_, signature)) =
        (&*problem.check, &mut problem.interface)
    {
        signature.returns.tolerance = signature
            .returns
            .tolerance
            .or(rules.tolerance.map(|either| either.absolute));
    }
    problem.validator = fields.read("validator", At::file)?;
    problem.limits = fields.read("limits", read_limits)?.unwrap_or_default();
    for (pattern, expectation) in fields.read("expect", read_expect)?.unwrap_or_default() {
        let named = problem
            .solutions
            .iter_mut()
            .filter(|solution| pattern.is_match(&*solution.name));
        named.for_each(|solution| solution.expectation = expectation.clone());
    }
    problem.reference = fields
        .read("reference", |at| read_reference(at, &problem.solutions))?
        .map(Reference::named);
    Ok(())
}

fn read_interface(fields: &Fields) -> Result<Interface> {
    let refuse = |keys: &[&str], why: &str| {
        let found = keys.iter().find_map(|key| Some((key, fields.get(key)?)));
        found.map_or(Ok(()), |(key, at)| Err(at.error(format!("`{key}` {why}"))))
    };
    if let Some(function) = fields.get("function") {
        refuse(
            &["stdin", "tests"],
            "is for stdin/stdout problems, but this one has a `function`",
        )?;
        let wanted = "the function's name";
        let name = Some(function.text(wanted)?.trim()).filter(|name| is_identifier(name));
        let schema = read_schema(fields, fields.require("input")?)?;
        let signature = Signature {
            name: name.ok_or_else(|| function.unwanted(wanted))?.into(),
            params: schema.params.iter().map(|param| param.ty.clone()).collect(),
            returns: read_output(fields.require("output")?, &schema)?,
        };
        return Ok(Interface::Function(schema, Box::new(signature)));
    }
    refuse(
        &["output"],
        "needs a `function`; a program's output is compared as `check` says",
    )?;
    let Some(input) = fields.get("input") else {
        refuse(&["sizes", "stdin", "tests"], "needs an `input` to describe")?;
        return Ok(Interface::Stdio(None));
    };
    let schema = read_schema(fields, input)?;
    let stdin = fields.get("stdin").ok_or_else(|| {
        input.error("an `input` needs a `function` to go to, or a `stdin` template")
    })?;
    let wanted = "a template; start it with | on a line of its own, since YAML takes { for a map";
    let template = stdin.parse(wanted, |text| Template::parse(text, &schema))?;
    Ok(Interface::Stdio(Some(StdinFormat { schema, template })))
}

fn read_check(at: &At, interface: &Interface) -> Result<Check> {
    let is_function = match interface {
        Interface::Function(..) => true,
        Interface::Stdio(_) => false,
    };
    if !at.is_map() {
        let spacing = match at.text("a way to check")?.trim().to_lowercase().as_str() {
            _ if is_function => {
                return Err(at.unwanted("{ program: FILE }, since a function's answer is not text"));
            }
            "tokens" => Spacing::Tokens,
            "lines" => Spacing::Lines,
            "exact" => Spacing::Exact,
            _ => return Err(at.unwanted(
                "tokens, lines, exact, { tolerance: 1e-6 } or { program: FILE, protocol: testlib }",
            )),
        };
        return Ok(Check::Builtin(TextRules {
            spacing,
            ..TextRules::default()
        }));
    }
    let fields = at.fields(
        "a way to check",
        Some(&["tolerance", "program", "protocol"]),
    )?;
    if let Some(tolerance) = fields.read("tolerance", read_tolerance)? {
        if fields.entries.len() > 1 {
            return Err(at.error("give a `tolerance` or a `program`, not both"));
        }
        return Ok(Check::Builtin(TextRules {
            tolerance: Some(Tolerance::either(tolerance)),
            ..TextRules::default()
        }));
    }
    let protocol = match fields.get("protocol") {
        None if is_function => Protocol::Function,
        None => {
            return Err(
                at.error("say how the checker is called: `protocol: testlib` or `protocol: icpc`")
            );
        }
        Some(at) if is_function => {
            return Err(at.error("a function problem's checker has no protocol: it is check(inputs..., expected, got)"));
        }
        Some(at) => match at.text("a protocol")?.trim().to_lowercase().as_str() {
            "testlib" => Protocol::Testlib,
            "icpc" => Protocol::Icpc,
            _ => return Err(at.unwanted("testlib or icpc")),
        },
    };
    Ok(Check::Programs {
        files: vec![fields.require("program")?.file()?],
        protocol,
        flags: Vec::new(),
    })
}

fn read_limits(at: &At) -> Result<Limits> {
    let fields = at.fields(
        "limits, as { time: 2s, memory: 256MiB }",
        Some(&["time", "memory", "output"]),
    )?;
    let bytes = |key| fields.read(key, |at| at.parse("an amount of memory", parse_bytes));
    let usual = Limits::default();
    Ok(Limits {
        time: fields
            .read("time", |at| at.parse("a length of time", parse_duration))?
            .unwrap_or(usual.time),
        memory: bytes("memory")?.unwrap_or(usual.memory),
        output: bytes("output")?.unwrap_or(usual.output),
    })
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

/// A solution's name, or for a folder that stands alone, a file beside `problem.yaml`.
fn read_reference(at: &At, solutions: &[Solution]) -> Result<Solution> {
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
    Ok(Solution {
        name: name.into(),
        path,
        expectation: Expectation::default(),
    })
}
