//! Reads a YAML file of cases.

use std::path::Path;

use anyhow::{Context, Result};
use bytes::Bytes;

use super::function_case;
use super::values::{Unfit, WrittenTest};
use crate::input::check::conform;
use crate::input::{Answer, Input, Instance, Interface, Schema};
use crate::problem::{Generator, GeneratorCall, Problem};
use crate::text::{self, suggest};
use crate::workspace::formats::leetcode_text;
use crate::workspace::yaml::{At, Yaml};

const KEYS: &[&str] = &[
    "name",
    "input",
    "expected",
    "output",
    "generate",
    "note",
    "answered_by",
];

/// A case as its file has it, before any list file is read or any generator is run.
#[derive(Clone)]
pub struct WrittenCase {
    /// The case's `name`, or else its position from 1.
    pub name: String,
    pub input: WrittenInput,
    pub expected: Option<Answer>,
    /// Whether it says that its expected answer came from a solution.
    pub has_answered_by: bool,
}

impl WrittenCase {
    /// A case of a program's stdin and its answer, with no name yet.
    pub fn of_text(input: Vec<u8>, answer: Option<Vec<u8>>) -> WrittenCase {
        WrittenCase::of_bytes(text::as_stdin(input), answer.map(text::unix_lines))
    }

    /// A case of texts whose line ends are left as they are.
    pub fn of_bytes(input: Bytes, answer: Option<Vec<u8>>) -> WrittenCase {
        WrittenCase {
            name: String::new(),
            input: WrittenInput::Text(input),
            expected: answer.map(|bytes| Answer::Text(bytes.into())),
            has_answered_by: false,
        }
    }
}

/// The ways in which a case may give its input.
#[derive(Clone)]
pub enum WrittenInput {
    Text(Bytes),
    Typed(Vec<WrittenTest>),
    Generated(GeneratorCall),
}

impl WrittenInput {
    fn first_test(&self) -> Option<&WrittenTest> {
        match self {
            WrittenInput::Typed(tests) => tests.first(),
            WrittenInput::Text(_) | WrittenInput::Generated(_) => None,
        }
    }
}

/// Lists that are in files of their own are read, and checked, only when the case is run.
pub fn read(file: &Yaml, problem: &Problem) -> Result<Vec<WrittenCase>> {
    let mut cases = Vec::new();
    let mut names = std::collections::HashSet::new();
    for document in file.documents() {
        for at in document.one_or_many() {
            let case = read_case(&at, cases.len() + 1, problem)?;
            if !names.insert(case.name.clone()) {
                return Err(at.error(format!("an earlier case is also named {}", case.name)));
            }
            cases.push(case);
        }
    }
    Ok(cases)
}

/// An error at the case's own line, for a fault that shows only once its input has been made.
pub fn error_at_case(path: &Path, position: usize, message: &str) -> anyhow::Error {
    let located = Yaml::read(path).map(|file| {
        let documents: Vec<At> = file.documents().collect();
        documents
            .iter()
            .flat_map(At::one_or_many)
            .nth(position)
            .map(|case| case.error(message))
    });
    located
        .ok()
        .flatten()
        .unwrap_or_else(|| anyhow::anyhow!("{}: {message}", text::shown(path)))
}

fn read_case(at: &At, position: usize, problem: &Problem) -> Result<WrittenCase> {
    let fields = at.fields_in_any_case("a case, with `input` and `expected`", KEYS)?;
    let name = fields
        .read("name", |at| at.text("the case's name"))?
        .map(str::trim)
        .filter(|name| !name.is_empty());
    let input = match (fields.get("input"), fields.get("generate")) {
        (Some(input), None) => read_input(input, &problem.interface)?,
        (None, Some(generator_call)) => {
            WrittenInput::Generated(read_generator_call(generator_call, problem)?)
        }
        _ => return Err(at.error("a case needs either `input` or `generate`")),
    };
    if let Some((_, second)) = fields.get("expected").zip(fields.get("output")) {
        return Err(second.error("`output` means the same as `expected`, so give only one"));
    }
    let key = if fields.get("output").is_some() {
        "output"
    } else {
        "expected"
    };
    let expected = fields.read(key, |at| read_expected(at, &problem.interface, &input))?;
    Ok(WrittenCase {
        name: name.map_or(position.to_string(), String::from),
        input,
        expected,
        has_answered_by: fields.get("answered_by").is_some(),
    })
}

fn read_expected(at: &At, interface: &Interface, input: &WrittenInput) -> Result<Answer> {
    match interface {
        Interface::Function(_, signature) => {
            function_case::read_answer(at, signature, input.first_test())
        }
        Interface::Stdio(_) => {
            let output = at.lines("the output as text (none is \"\")")?;
            Ok(Answer::Text(output.to_string().into()))
        }
    }
}

/// A function's case with no name yet, from LeetCode's own texts. The output may be empty.
pub fn of_texts(input: &str, output: &str, interface: &Interface) -> Result<WrittenCase> {
    let values = Vec::from_iter(leetcode_text::pieces(input).iter().map(|piece| piece.value));
    let input = Yaml::inline(&format!("[{}]", values.join(", ")))?;
    let input = read_input(&input.settings()?.context("it has no input")?, interface)?;
    // YAML takes a bare null for an empty text, and the answer would be lost.
    let output = Yaml::inline(if output.trim() == "null" {
        "'null'"
    } else {
        output
    })?;
    let expected = output
        .settings()?
        .map(|at| read_expected(&at, interface, &input));
    Ok(WrittenCase {
        name: String::new(),
        expected: expected.transpose()?,
        input,
        has_answered_by: false,
    })
}

/// An example of a statement, whose values go by their positions.
pub fn read_example(
    input: &str,
    output: &str,
    interface: &Interface,
) -> Result<(Input, Option<Answer>)> {
    let case = of_texts(input, output, interface)?;
    let test = case.input.first_test().zip(interface.schema());
    let test = test.and_then(|(test, schema)| test.clone().resolve(schema).ok());
    Ok((
        Input::Typed(vec![test.context("it has no values")?]),
        case.expected,
    ))
}

fn read_input(at: &At, interface: &Interface) -> Result<WrittenInput> {
    let is_text = !at.is_map() && !at.is_list();
    let schema = match interface {
        Interface::Function(schema, _) => schema,
        Interface::Stdio(Some(format)) if !is_text => &format.schema,
        Interface::Stdio(_) => {
            let wanted = "the input as text, since problem.yaml does not describe its values";
            return Ok(WrittenInput::Text(text::as_stdin(at.lines(wanted)?.into())));
        }
    };
    let written = if schema.tests.is_some() {
        at.one_or_many()
    } else {
        vec![*at]
    };
    let tests: Vec<WrittenTest> = written
        .iter()
        .map(|at| match interface {
            Interface::Function(_, signature) => {
                function_case::read_input(at, interface, schema, signature)
            }
            Interface::Stdio(_) => WrittenTest::read(at, interface, schema),
        })
        .collect::<Result<_>>()?;
    if tests.iter().flat_map(WrittenTest::files).next().is_none() {
        let checked = tests
            .iter()
            .zip(&written)
            .map(|(test, at)| check(test.clone(), at, schema));
        conform::check_totals(schema, &checked.collect::<Result<Vec<_>>>()?)
            .map_err(|fault| at.error(fault.message))?;
    }
    Ok(WrittenInput::Typed(tests))
}

fn check(test: WrittenTest, at: &At, schema: &Schema) -> Result<Instance> {
    let violation = match test.resolve(schema) {
        Ok(test) => return Ok(test),
        Err(Unfit::Elsewhere(error)) => return Err(error),
        Err(Unfit::Inline(violation)) => violation,
    };
    let Some((param, below)) = violation.path.split_first() else {
        return Err(at.error(violation.message));
    };
    let has_space = violation
        .message
        .split('"')
        .nth(1)
        .is_some_and(|word| word.contains(' '));
    let hint = if has_space && !below.is_empty() {
        "; is a comma missing?"
    } else {
        ""
    };
    if !at.is_map() {
        return Err(at.error(violation.message));
    }
    let fields = at.fields("the input", None)?;
    Err(fields
        .get(&schema.params[*param].name)
        .unwrap_or(at)
        .error_below(below, &format!("{violation}{hint}")))
}

fn read_generator_call(at: &At, problem: &Problem) -> Result<GeneratorCall> {
    let fields = at.fields_in_any_case(
        "{ generator: NAME, seed: 1, size: 100 }",
        &["generator", "seed", "size", "args"],
    )?;
    let named = fields.require("generator")?;
    let name = named.text("a generator's name")?.trim();
    if name == "auto" {
        return Err(named.error("a case cannot name auto, whose inputs may change between releases; save one with `ladder gen`"));
    }
    let known = problem
        .generators
        .iter()
        .find(|generator| generator.is_called(name))
        .cloned();
    let names: Vec<&str> = problem
        .generators
        .iter()
        .map(|generator| generator.name.as_str())
        .collect();
    let generator = known.or_else(|| Some(Generator::new(name.into(), named.file().ok()?)));
    let mut generator = generator.ok_or_else(|| {
        named.error(format!(
            "generators/ has no {name}{}",
            suggest(name, &names)
        ))
    })?;
    if let Some(args) = fields.get("args") {
        let words = args.items("a list of arguments, such as [10, \"{seed}\"]")?;
        generator = generator
            .with_arguments(
                words
                    .map(|word| read_argument(&word))
                    .collect::<Result<_>>()?,
            )
            .map_err(|message| args.error(message))?;
        match (generator.needs_size(), fields.get("size")) {
            (true, None) => return Err(args.error("{size} needs a `size` to be filled in with")),
            (false, Some(size)) => {
                return Err(
                    size.error("`args` has no {size}, so this would not reach the generator")
                );
            }
            _ => {}
        }
    }
    let size = |at: &At| {
        let size = crate::input::parse_integer(at.text("a size")?);
        size.and_then(|size| size.try_into().ok())
            .ok_or_else(|| at.unwanted("a size"))
    };
    Ok(GeneratorCall {
        generator,
        seed: fields
            .read("seed", |at| {
                at.read("a seed, which is a whole number from 0")
            })?
            .unwrap_or(0),
        size: fields.read("size", size)?,
    })
}

/// YAML takes a bare `{seed}` for a map with one empty key, but its writer can mean only the word.
fn read_argument(at: &At) -> Result<String> {
    match &at.entries()[..] {
        [(name, value)] if value.is_empty() => Ok(format!("{{{name}}}")),
        _ => Ok(at.text("an argument")?.into()),
    }
}
