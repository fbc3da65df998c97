//! Reads the keys of a `problem.yaml` that describe its input as the statement does.

use anyhow::{Result, anyhow};

use crate::input::{
    Declaration, Described, Place, Subject, parse, parse_constructor, parse_signature,
};
use crate::problem::Problem;
use crate::workspace::yaml::{At, Fields};

/// The keys of the typed spelling, which is the other way to describe an input.
const TYPED_KEYS: [&str; 6] = ["function", "sizes", "input", "output", "stdin", "tests"];

/// One line of a description, and where it stands.
struct Line<'a> {
    text: &'a str,
    scalar: At<'a>,
    number: usize,
}

/// Sets the problem's interface, or gives false if the file has no `format`, `signature` or `class`.
pub fn read(fields: &Fields, problem: &mut Problem) -> Result<bool> {
    let constraints = fields.get("constraints");
    let mut subjects = ["format", "signature", "class"]
        .into_iter()
        .filter_map(|key| Some((key, fields.get(key)?)));
    let subject = subjects.next();
    if let Some((_, at)) = subjects.next() {
        return Err(at.error("give `format` for a program, `signature` for a function or `class` for a design problem, but not both"));
    }
    let key = subject.map_or("", |(key, _)| key);
    let needs = [
        (
            "constraints",
            !key.is_empty(),
            "a `format` or a `signature` to be about",
        ),
        ("methods", key == "class", "a `class`"),
        (
            "judged",
            key == "class" || key == "signature",
            "a `signature` or a `class`",
        ),
    ];
    for (own, is_met, what) in needs {
        if let Some(at) = fields.get(own)
            && !is_met
        {
            return Err(at.error(format!("`{own}` needs {what}")));
        }
    }
    let Some((key, at)) = subject else {
        return Ok(false);
    };
    let is_function = key != "format";
    let mut others = TYPED_KEYS.into_iter().chain(is_function.then_some("files"));
    if let Some((other, at)) = others.find_map(|other| Some((other, fields.get(other)?))) {
        return Err(at.error(format!(
            "`{other}` does not go with `{key}`, which describes the input by itself"
        )));
    }
    let mut all = if is_function { Vec::new() } else { lines(at)? };
    let format: Vec<&str> = all.iter().map(|line| line.text).collect();
    let subject = if is_function {
        Subject::Function(read_declaration(fields, key, at)?.into())
    } else {
        Subject::Stdin(&format)
    };
    all.extend(constraints.map(lines).transpose()?.unwrap_or_default());
    let constraints: Vec<&str> = all[format.len()..].iter().map(|line| line.text).collect();
    let shown = |place: Place| match all.get(place.line) {
        Some(line) => line.scalar.place_within(line.number, place.offset),
        None => fields.get("judged").unwrap_or(at).place_within(0, 0),
    };
    match parse::describe(subject, &constraints) {
        Ok(Described::Complete(interface)) => problem.interface = *interface,
        Ok(Described::Draft(place)) if !is_function => {
            problem.unfinished = Some(format!(
                "{}the description is still a draft; check `format` against the statement, and fill in each ?",
                shown(place)
            ));
        }
        Ok(Described::Draft(place)) => return Err(anyhow!("{}fill in this ?", shown(place))),
        Err(fault) => return Err(anyhow!("{}{}", shown(fault.place), fault.message)),
    }
    Ok(true)
}

fn read_declaration(fields: &Fields, key: &str, at: &At) -> Result<Declaration> {
    let signature = |at: &At| at.parse("a signature, in quotes", parse_signature);
    let mut declaration = match key {
        "class" => Declaration {
            entry: at.parse("a constructor, in quotes", parse_constructor)?,
            methods: fields
                .require("methods")?
                .one_or_many()
                .iter()
                .map(signature)
                .collect::<Result<_>>()?,
            judged: None,
        },
        _ => Declaration::of_function(signature(at)?),
    };
    if key == "class" && declaration.methods.is_empty() {
        return Err(at.error("a class needs at least one method"));
    }
    let judged = fields.read("judged", |at| at.text("what is judged, such as nums"))?;
    declaration.judged = judged.map(String::from);
    Ok(declaration)
}

pub fn read_unread(fields: &Fields) -> Result<Vec<String>> {
    let lines = fields
        .get("unread")
        .map(lines)
        .transpose()?
        .unwrap_or_default();
    let rules = lines
        .iter()
        .map(|line| line.text.trim().trim_start_matches("- "));
    Ok(rules
        .filter(|rule| !rule.is_empty())
        .map(String::from)
        .collect())
}

/// A block of text, or a list with a line or more in each item.
fn lines<'a>(at: &'a At<'a>) -> Result<Vec<Line<'a>>> {
    let mut lines = Vec::new();
    for scalar in at.one_or_many().into_iter().filter(|item| !item.is_empty()) {
        let text = scalar.text("lines of text; put | after the key, and indent them below it")?;
        lines.extend(text.lines().enumerate().map(|(number, text)| Line {
            text,
            scalar,
            number,
        }));
    }
    Ok(lines)
}
