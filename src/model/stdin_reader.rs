//! Reads a program's input back into values through its `stdin` template, and says where a text
//! does not match its description.

use super::conform;
use super::interface::StdinFormat;
use super::schema::{Instance, Schema};
use super::template::{Piece, is_letters};
use super::text::clip;
use super::types::{Kind, Type};
use super::value::Value;

const MOST_EMPTY_ITEMS: usize = 1 << 20;

/// What a text turns out to be.
pub enum Reading {
    Valid(Vec<Instance>),
    /// It has the described layout, but a value breaks a constraint.
    Invalid(Vec<Instance>, Mismatch),
    /// It does not have the described layout.
    Unreadable(Mismatch),
    /// The template does not show where each value ends, so the text may well be valid.
    Ambiguous,
}

/// Where a text differs from its description, and how.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Mismatch {
    pub line: usize,
    pub message: String,
}

enum ReadStop {
    Mismatch(Mismatch),
    /// A list's length is not given before the list, or it has too many items that take no room.
    UnknownLength,
}

pub fn read(format: &StdinFormat, text: &[u8]) -> Reading {
    let text = String::from_utf8_lossy(text);
    let mut reader = StdinReader {
        format,
        rest: &text,
        line: 1,
        sizes: Vec::new(),
        lines: Vec::new(),
        items_left: 8 * text.len() + MOST_EMPTY_ITEMS,
    };
    match reader.read_tests() {
        Ok(tests) => match reader.broken_constraint(&tests) {
            None => Reading::Valid(tests),
            Some(mismatch) => Reading::Invalid(tests, mismatch),
        },
        Err(ReadStop::Mismatch(mismatch)) if is_made_of_words(format) => {
            Reading::Unreadable(mismatch)
        }
        Err(ReadStop::Mismatch(_) | ReadStop::UnknownLength) => Reading::Ambiguous,
    }
}

/// Whether each value is one word, with whitespace around it. Only then is a text that cannot be
/// read word by word sure to be wrong.
fn is_made_of_words(format: &StdinFormat) -> bool {
    let pieces = &format.template.0;
    let touches_a_value = pieces.iter().enumerate().any(|(at, piece)| match piece {
        Piece::Literal(text) if at == 0 => text.ends_with(|last: char| !last.is_whitespace()),
        Piece::Literal(text) => {
            !text.starts_with(char::is_whitespace) || !text.ends_with(char::is_whitespace)
        }
        Piece::Size(_) | Piece::Param { .. } => false,
    });
    let least_sizes: Vec<i64> = format.schema.extents().iter().map(|ends| ends.0).collect();
    let may_not_be_a_word = |ty: &Type| {
        let is_text = ty.kind == Kind::String || is_letters(ty);
        let may_be_empty = ty.length.is_some_and(|span| span.low.int(&least_sizes) < 1);
        let may_have_spaces = match &ty.alphabet {
            Some(alphabet) => alphabet.contains(' '),
            None => ty.kind == Kind::String,
        };
        is_text && may_be_empty || may_have_spaces
    };
    let mut params = format.schema.params.iter();
    !touches_a_value && !params.any(|param| param.ty.any(&may_not_be_a_word))
}

/// The lines on which one test's values stand.
struct TestLines {
    first: usize,
    /// For each parameter this has the line of each of its items, or its own line if it has none.
    params: Vec<Vec<u32>>,
}

struct StdinReader<'a> {
    format: &'a StdinFormat,
    rest: &'a str,
    line: usize,
    /// These are the sizes that the current test has given so far.
    sizes: Vec<Option<i64>>,
    lines: Vec<TestLines>,
    /// An empty row takes no text, so only this bounds the work that a short text can ask for.
    items_left: usize,
}

impl<'a> StdinReader<'a> {
    fn schema(&self) -> &'a Schema {
        &self.format.schema
    }

    fn read_tests(&mut self) -> Result<Vec<Instance>, ReadStop> {
        let count: u64 = match self.schema().tests {
            Some(_) => self.read_word("the number of tests", |word| word.parse().ok())?,
            None => 1,
        };
        let mut tests = Vec::new();
        for _ in 0..count {
            self.spend_item()?;
            tests.push(self.read_test()?);
        }
        match self.next_word() {
            None => Ok(tests),
            extra => Err(self.mismatch("the end of the input", extra)),
        }
    }

    fn read_test(&mut self) -> Result<Instance, ReadStop> {
        let schema = self.schema();
        self.sizes = vec![None; schema.sizes.len()];
        let mut args = vec![Value::Int(0); schema.params.len()];
        let mut lines = TestLines {
            first: self.skip_whitespace(),
            params: vec![Vec::new(); schema.params.len()],
        };
        for piece in &self.format.template.0 {
            match piece {
                Piece::Literal(text) => {
                    for wanted in text.split_ascii_whitespace() {
                        self.read_word(wanted, |word| (word == wanted).then_some(()))?;
                    }
                }
                Piece::Size(size) => {
                    let wanted = format!("a whole number for {}", schema.sizes[*size].name);
                    self.sizes[*size] = Some(self.read_word(&wanted, |word| word.parse().ok())?);
                }
                Piece::Param { at, item_a_line } => {
                    let param = &schema.params[*at];
                    let place = ParamLayout {
                        name: &param.name,
                        item_a_line: *item_a_line,
                    };
                    args[*at] = self.read_value(&param.ty, place, &mut lines.params[*at])?;
                    let held_size = schema.sizes.iter().position(|size| size.param == Some(*at));
                    if let Some(size) = held_size {
                        self.sizes[size] = args[*at].as_int();
                    }
                }
            }
        }
        self.lines.push(lines);
        Ok(Instance {
            sizes: conform::read_sizes(schema, &args, &self.sizes),
            args,
        })
    }

    /// Adds to `lines` the line of each of the value's items, or its own line if it has none.
    fn read_value(
        &mut self,
        ty: &Type,
        place: ParamLayout,
        lines: &mut Vec<u32>,
    ) -> Result<Value, ReadStop> {
        let length = match &ty.kind {
            Kind::Tuple(fields) => fields.len() as i64,
            Kind::List(_) if place.item_a_line || !is_letters(ty) => self.length_of(ty)?,
            Kind::List(_)
            | Kind::Int
            | Kind::Long
            | Kind::Float
            | Kind::Bool
            | Kind::Char
            | Kind::String => {
                lines.push(self.skip_whitespace() as u32);
                let word = self.next_word();
                let value = word.and_then(|word| value_of_word(word, ty));
                return value.ok_or_else(|| self.mismatch(&wanted(ty, place.name), word));
            }
        };
        let inner_place = ParamLayout {
            item_a_line: false,
            ..place
        };
        let mut items = Vec::new();
        for at in 0..length.max(0) as usize {
            self.spend_item()?;
            let known_lines = lines.len();
            let first_line = self.skip_whitespace() as u32;
            items.push(self.read_value(ty.item(at).unwrap_or(ty), inner_place, lines)?);
            lines.truncate(known_lines);
            lines.push(first_line);
        }
        Ok(Value::List(items))
    }

    fn spend_item(&mut self) -> Result<(), ReadStop> {
        self.items_left = self
            .items_left
            .checked_sub(1)
            .ok_or(ReadStop::UnknownLength)?;
        Ok(())
    }

    fn length_of(&self, list: &Type) -> Result<i64, ReadStop> {
        let length = match (list.exact_length(), list.length) {
            (Some((size, offset)), _) => self.sizes[size].map(|size| size.saturating_add(offset)),
            (None, Some(span)) if span.low == span.high => Some(span.low.int(&[])),
            (None, _) => None,
        };
        length.ok_or(ReadStop::UnknownLength)
    }

    fn read_word<T>(
        &mut self,
        wanted: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ReadStop> {
        let word = self.next_word();
        word.and_then(read)
            .ok_or_else(|| self.mismatch(wanted, word))
    }

    /// Gives the line of the next word, or of the last one if there are no more.
    fn skip_whitespace(&mut self) -> usize {
        let rest = self.rest.trim_ascii_start();
        if !rest.is_empty() {
            let skipped = &self.rest[..self.rest.len() - rest.len()];
            self.line += skipped.bytes().filter(|byte| *byte == b'\n').count();
        }
        self.rest = rest;
        self.line
    }

    fn next_word(&mut self) -> Option<&'a str> {
        self.skip_whitespace();
        let word = self.rest.split_ascii_whitespace().next()?;
        self.rest = &self.rest[word.len()..];
        Some(word)
    }

    fn mismatch(&self, wanted: &str, found: Option<&str>) -> ReadStop {
        let message = match found {
            Some(word) => format!("expected {wanted}, but found {:?}", clip(word, 40)),
            None => format!("expected {wanted}, but the input ended"),
        };
        ReadStop::Mismatch(Mismatch {
            line: self.line,
            message,
        })
    }

    fn broken_constraint(&self, tests: &[Instance]) -> Option<Mismatch> {
        for (test, lines) in tests.iter().zip(&self.lines) {
            if let Err(violation) = conform::check_test(self.schema(), test) {
                let line = match violation.path[..] {
                    [] => None,
                    [param] => lines.params[param].first(),
                    [param, item, ..] => {
                        let own = &lines.params[param];
                        own.get(item).or(own.first())
                    }
                };
                return Some(Mismatch {
                    line: line.map_or(lines.first, |line| *line as usize),
                    message: violation.message,
                });
            }
        }
        let violation = conform::check_totals(self.schema(), tests).err()?;
        Some(Mismatch {
            line: 1,
            message: violation.message,
        })
    }
}

/// The parameter that a value belongs to, and how the template lays it out.
#[derive(Clone, Copy)]
struct ParamLayout<'a> {
    name: &'a str,
    item_a_line: bool,
}

fn value_of_word(word: &str, ty: &Type) -> Option<Value> {
    match (&ty.kind, word) {
        (Kind::Bool, "1") => Some(Value::Bool(true)),
        (Kind::Bool, "0") => Some(Value::Bool(false)),
        (Kind::Bool, _) => None,
        (Kind::List(_), _) => Some(Value::List(word.chars().map(Value::Char).collect())),
        (Kind::Int | Kind::Long | Kind::Float | Kind::Char | Kind::String | Kind::Tuple(_), _) => {
            Value::from_text(word, ty)
        }
    }
}

fn wanted(ty: &Type, name: &str) -> String {
    let what = match ty.kind {
        Kind::Int | Kind::Long => "a whole number",
        Kind::Float => "a number",
        Kind::Bool => "1 or 0",
        Kind::Char => "one character",
        Kind::String | Kind::List(_) | Kind::Tuple(_) => "a word",
    };
    format!("{what} for {name}")
}
