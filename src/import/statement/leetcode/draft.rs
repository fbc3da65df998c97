//! Keeps each reading of the statement that makes sense and that the examples bear out.

use anyhow::{Result, anyhow, bail};

use super::sections::Example;
use super::types::widened;
use crate::import::statement::paraphrase::{
    AS_RULE, Ground, Paraphrase, Refusal, gap_line, sift, unread_lines, why_not_generated,
};
use crate::input::rules::broken;
use crate::input::{
    Answer, Declaration, Described, Input, Interface, Kind, Subject, Type, Value, parse,
};
use crate::workspace::read_example;

const AS_PRECONDITION: &str =
    "Write it under `constraints`, perhaps as a `before` rule, and then delete this line";

/// A problem, as far as it has been understood.
pub struct ProblemDraft {
    pub declaration: Declaration,
    pub kept: Vec<Paraphrase>,
    pub interface: Interface,
    pub cases: Vec<(Input, Option<Answer>)>,
    pub unread: Vec<String>,
    examples: Vec<Example>,
}

impl ProblemDraft {
    pub fn check(
        declaration: Declaration,
        examples: &[Example],
        readings: Vec<Paraphrase>,
    ) -> Result<ProblemDraft> {
        let (kept, mut pending): (Vec<_>, Vec<_>) = readings
            .into_iter()
            .partition(|one| one.ground == Ground::Needed);
        let mut draft = ProblemDraft {
            interface: describe(&declaration, &kept, &[])?,
            declaration,
            kept,
            cases: Vec::new(),
            unread: Vec::new(),
            examples: Vec::new(),
        };
        draft.keep_readable(examples)?;
        // A hint comes after what is stated, unless that needs it. A rule may need a name that a later one gives.
        pending.sort_by_key(|one| one.ground == Ground::Hint && one.lines[0].contains(" == "));
        let refused = sift(pending, |reading| {
            draft.try_reading(reading)?;
            draft.kept.push(reading.clone());
            Ok(())
        });
        let remedy = match draft.declaration.methods.is_empty() {
            true => AS_RULE,
            false => AS_PRECONDITION,
        };
        draft.unread.extend(unread_lines(&refused, remedy));
        draft.note_gaps();
        Ok(draft)
    }

    fn keep_readable(&mut self, examples: &[Example]) -> Result<()> {
        let mut first_error = None;
        for (number, example) in (1..).zip(examples) {
            match read_example(&example.input, &example.output, &self.interface) {
                Ok(case) => {
                    self.cases.push(case);
                    self.examples.push(example.clone());
                }
                Err(error) => {
                    let why = format!("example {number} cannot be read: {error:#}");
                    self.unread.push(format!(
                        "{why}. Add it to the cases yourself, and then delete this line"
                    ));
                    first_error.get_or_insert(why);
                }
            }
        }
        match first_error {
            Some(why) if self.cases.is_empty() => bail!(why),
            _ => Ok(()),
        }
    }

    /// Python and JavaScript do not say how wide a number is, so a bound may show that.
    fn try_reading(&mut self, reading: &Paraphrase) -> Result<(), Refusal> {
        match reading.ground {
            Ground::Unread(_) => return Err(Refusal::NotUnderstood),
            Ground::Implied | Ground::Likely if reading.lines.is_empty() => {
                return Err(Refusal::NotUnderstood);
            }
            Ground::Hint if self.says_already(&reading.lines[0]) => {
                return Err(Refusal::NotUnderstood);
            }
            Ground::Needed | Ground::Stated | Ground::Implied | Ground::Likely | Ground::Hint => {}
        }
        let mut declarations = [self.declaration.clone()]
            .into_iter()
            .chain(widenings(self.declaration.clone()));
        let described = declarations
            .find_map(|own| Some((describe(&own, &self.kept, &reading.lines).ok()?, own)));
        let (interface, declaration) = described.ok_or(Refusal::NotUnderstood)?;
        let read = |example: &Example| {
            let case = read_example(&example.input, &example.output, &interface)
                .map_err(|error| format!("{error:#}"))?;
            match (interface.schema(), &case) {
                (Some(schema), (Input::Typed(tests), Some(answer))) => {
                    broken::guarantee(schema, &tests[0], answer).map_or(Ok(case), Err)
                }
                _ => Ok(case),
            }
        };
        self.cases = self
            .examples
            .iter()
            .map(read)
            .collect::<Result<_, _>>()
            .map_err(Refusal::Broken)?;
        self.interface = interface;
        self.declaration = declaration;
        Ok(())
    }

    /// Whether some kept line has both sides of the equation.
    fn says_already(&self, equation: &str) -> bool {
        let mut lines = self.kept.iter().flat_map(|reading| &reading.lines);
        lines.any(|line| {
            equation
                .split(" == ")
                .all(|side| line.split("==").any(|own| own.trim() == side))
        })
    }

    /// What the statement leaves open is generated freely, which its examples may show to be wrong.
    fn note_gaps(&mut self) {
        if !self.unread.is_empty() {
            return;
        }
        let Some(schema) = self.interface.schema() else {
            return;
        };
        for (at, param) in schema.params.iter().enumerate() {
            let mut values = self.cases.iter().filter_map(|(input, _)| match input {
                Input::Typed(tests) => Some(&tests[0].args[at]),
                Input::Text(_) => None,
            });
            let gap = values.find_map(|value| gap(&param.ty, value));
            self.unread
                .extend(gap.map(|what| gap_line(what, &param.name)));
        }
        self.unread.extend(why_not_generated(schema));
    }
}

pub fn describe(
    declaration: &Declaration,
    kept: &[Paraphrase],
    more: &[String],
) -> Result<Interface> {
    let lines = kept.iter().flat_map(|reading| &reading.lines).chain(more);
    let lines: Vec<&str> = lines.map(String::as_str).collect();
    match parse::describe(Subject::Function(declaration.clone().into()), &lines) {
        Ok(Described::Complete(interface)) => Ok(*interface),
        Ok(Described::Draft(_)) => bail!("a constraint has a ?"),
        Err(fault) => Err(anyhow!(fault.message)),
    }
}

/// The declaration with each one of its parameters widened, and then with more and more of them.
fn widenings(declaration: Declaration) -> impl Iterator<Item = Declaration> {
    let count = declaration.entry.params.len()
        + declaration
            .methods
            .iter()
            .map(|method| method.params.len())
            .sum::<usize>();
    let singles = (0..count).map(|at| at..at + 1);
    let pairs = (1..count).map(|at| at - 1..at + 1);
    singles
        .chain(pairs)
        .chain(std::iter::once(0..count))
        .filter_map(move |range| {
            let mut wider = declaration.clone();
            let functions = [&mut wider.entry].into_iter().chain(&mut wider.methods);
            let params = functions
                .flat_map(|function| &mut function.params)
                .take(range.end)
                .skip(range.start);
            let changed = params
                .filter_map(|param| widened(&param.ty).map(|ty| param.ty = ty))
                .count();
            (changed > 0).then_some(wider)
        })
}

/// What the type leaves open, where this value of an example shows that to matter.
fn gap(ty: &Type, value: &Value) -> Option<&'static str> {
    let ty = ty.chosen(value);
    let is_usual = |letter: char| letter.is_ascii_lowercase();
    let is_free = ty.letters().is_none() && ty.one_of.is_empty();
    match (&ty.kind, value) {
        _ if ty.node_rows().is_some() => None,
        (_, Value::Str(text)) if is_free && !text.chars().all(is_usual) => Some("the letters"),
        (_, Value::Char(letter)) if is_free && !is_usual(*letter) => Some("the letters"),
        (Kind::List(row), _)
            if matches!(row.kind, Kind::List(_)) && row.length.is_none() && !row.has_nodes() =>
        {
            Some("the length of the rows")
        }
        _ => value
            .items()
            .iter()
            .enumerate()
            .find_map(|(at, item)| gap(ty.item(at)?, item)),
    }
}
