//! Reads a program's input back into values through its template, and says where a text
//! does not match its description.

use super::conform;
use super::violation::Violation;
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::interface::StdinFormat;
use crate::input::schema::template::{Layout, TemplatePiece, is_letters};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;
use crate::text::{Mismatch, WordCursor};

const MOST_EMPTY_ITEMS: usize = 1 << 20;

/// What a text turns out to be.
pub enum Reading {
    Valid(Vec<Instance>),
    /// Valid words, on lines that are broken in other places than the `format` says.
    Rewrapped(Vec<Instance>, Mismatch),
    /// The described layout, with a value that breaks a constraint.
    Invalid(Vec<Instance>, Mismatch),
    /// Some other layout than the described one.
    Unreadable(Mismatch),
    /// The template does not show where each value ends, so the text may well be valid.
    Ambiguous,
}

enum ReadStop {
    Mismatch(Mismatch),
    /// A list's length is not given before the list, or it has too many items that take no room.
    UnknownLength,
}

pub fn read(format: &StdinFormat, text: &[u8]) -> Reading {
    let text = String::from_utf8_lossy(text);
    let mut reader = StdinReader::new(format, &text, Vec::new());
    let tests = match reader.read_tests() {
        Ok(tests) => tests,
        Err(ReadStop::Mismatch(mismatch))
            if reader.cursor.knows_lines || is_made_of_words(format) =>
        {
            // A line that ended too soon explains a mismatch further on.
            return Reading::Unreadable(reader.cursor.rewrapping.unwrap_or(mismatch));
        }
        Err(ReadStop::Mismatch(_) | ReadStop::UnknownLength) => return Reading::Ambiguous,
    };
    match (
        broken_constraint(&format.schema, &tests),
        reader.cursor.rewrapping,
    ) {
        (None, None) => Reading::Valid(tests),
        (None, Some(mismatch)) => Reading::Rewrapped(tests, mismatch),
        (Some(violation), _) => {
            // Reading it again costs less than keeping the line of every value of every text.
            let mut reader = StdinReader::new(format, &text, violation.path);
            let line = reader.read_tests().map_or(1, |_| reader.sought_line);
            let message = violation.message;
            Reading::Invalid(tests, Mismatch { line, message })
        }
    }
}

/// The violation's path starts with the number of its test, unless it is about them all.
fn broken_constraint(schema: &Schema, tests: &[Instance]) -> Option<Violation> {
    let mut broken = tests.iter().enumerate().filter_map(|(number, test)| {
        let mut violation = conform::check_test(schema, test).err()?;
        violation.path.insert(0, number);
        Some(violation)
    });
    broken
        .next()
        .or_else(|| conform::check_totals(schema, tests).err())
}

/// Whether each value is one word, with whitespace around it. Only then is a text that cannot be
/// read word by word sure to be wrong.
fn is_made_of_words(format: &StdinFormat) -> bool {
    let pieces = &format.template.0;
    let touches_a_value = pieces.iter().enumerate().any(|(at, piece)| match piece {
        TemplatePiece::Literal(text) if at == 0 => {
            text.ends_with(|last: char| !last.is_whitespace())
        }
        TemplatePiece::Literal(text) => {
            !text.starts_with(char::is_whitespace) || !text.ends_with(char::is_whitespace)
        }
        TemplatePiece::LineEnd | TemplatePiece::Size(_) | TemplatePiece::Value { .. } => false,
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

struct StdinReader<'a> {
    format: &'a StdinFormat,
    cursor: WordCursor<'a>,
    /// The sizes that the current test has given so far.
    sizes: Vec<Option<i64>>,
    /// The latest value of each field that gives a local length.
    counts: Vec<i64>,
    /// The numbers of the rows that are being read, as the statement counts them.
    rows: Vec<i64>,
    /// The way to the value that is being read: the test, the parameter, and then each position.
    path: Vec<usize>,
    sought_path: Vec<usize>,
    sought_line: usize,
    /// An empty row takes no text, so only this bounds the work that a short text can ask for.
    items_left: usize,
}

impl<'a> StdinReader<'a> {
    fn new(format: &'a StdinFormat, text: &'a str, sought_path: Vec<usize>) -> StdinReader<'a> {
        StdinReader {
            format,
            cursor: WordCursor::new(text, format.template.knows_lines()),
            sizes: Vec::new(),
            counts: vec![0; format.schema.rules.labels.len()],
            rows: Vec::new(),
            path: Vec::new(),
            sought_path,
            sought_line: 1,
            items_left: 8 * text.len() + MOST_EMPTY_ITEMS,
        }
    }

    fn schema(&self) -> &'a Schema {
        &self.format.schema
    }

    fn read_tests(&mut self) -> Result<Vec<Instance>, ReadStop> {
        let mut count: usize = 1;
        if self.schema().tests.is_some() {
            count = self.read_word("the number of tests", |word| word.parse().ok())?;
            self.cursor.end_line();
        }
        let mut tests = Vec::new();
        for number in 0..count {
            tests.push(self.inside(Some(number), Self::read_test)?);
        }
        match self.cursor.next_word() {
            None => Ok(tests),
            extra => Err(self.mismatch("the end of the input", extra)),
        }
    }

    /// Reads what lies one step further along the path, and notes its line if it is sought.
    fn inside<T>(
        &mut self,
        step: Option<usize>,
        read: impl FnOnce(&mut Self) -> Result<T, ReadStop>,
    ) -> Result<T, ReadStop> {
        self.items_left = (self.items_left.checked_sub(1)).ok_or(ReadStop::UnknownLength)?;
        let depth = self.path.len();
        self.path.extend(step);
        if self.sought_path.starts_with(&self.path) {
            self.sought_line = self.cursor.line_of_next_word();
        }
        let read = read(self);
        self.path.truncate(depth);
        read
    }

    fn read_test(&mut self) -> Result<Instance, ReadStop> {
        let schema = self.schema();
        self.sizes = vec![None; schema.sizes.len()];
        let mut args = vec![Value::Int(0); schema.params.len()];
        for piece in &self.format.template.0 {
            let Some((Some(at), layout)) = self.read_fixed(piece)? else {
                continue;
            };
            let param = &schema.params[at];
            args[at] = self.inside(Some(at), |reader| {
                reader.read_value(&param.ty, layout, &param.name)
            })?;
            if let Some(size) = schema.sizes.iter().position(|size| size.param == Some(at)) {
                self.sizes[size] = args[at].as_int();
            }
        }
        Ok(conform::instance(schema, args, &self.sizes))
    }

    /// Reads the piece, unless it is a value. That it hands back.
    fn read_fixed(
        &mut self,
        piece: &'a TemplatePiece,
    ) -> Result<Option<(Option<usize>, &'a Layout)>, ReadStop> {
        match piece {
            TemplatePiece::Literal(text) => {
                for wanted in text.split_ascii_whitespace() {
                    self.read_word(wanted, |word| (word == wanted).then_some(()))?;
                }
            }
            TemplatePiece::LineEnd => self.cursor.end_line(),
            TemplatePiece::Size(size) => {
                let wanted = format!("a whole number for {}", self.schema().sizes[*size].name);
                self.sizes[*size] = Some(self.read_word(&wanted, |word| word.parse().ok())?);
            }
            TemplatePiece::Value { at, layout } => return Ok(Some((*at, layout))),
        }
        Ok(None)
    }

    fn read_value(
        &mut self,
        ty: &'a Type,
        layout: &'a Layout,
        name: &str,
    ) -> Result<Value, ReadStop> {
        let length = match (&ty.kind, layout) {
            (_, Layout::Alternatives(alternatives)) => {
                return self.read_choice(ty, alternatives, name);
            }
            (_, Layout::RestOfLine) => return Ok(Value::Str(self.cursor.rest_of_line().into())),
            (Kind::Tuple(fields), _) => fields.len() as i64,
            (Kind::List(_), _) if *layout != Layout::ByType || !is_letters(ty) => {
                self.length_of(ty)?
            }
            _ => {
                let word = self.cursor.next_word();
                let value = word.and_then(|word| value_of_word(word, ty));
                let value = value.ok_or_else(|| self.mismatch(&wanted(ty, name), word))?;
                if let (Some(field), Value::Int(count)) = (ty.count_field, &value) {
                    self.counts[field] = *count;
                }
                return Ok(value);
            }
        };
        let mut items = Vec::new();
        for at in 0..length.max(0) as usize {
            let item_type = ty.item(at).unwrap_or(ty);
            self.rows.push(ty.first_index + at as i64);
            let item = self.inside(Some(at), |reader| match layout {
                Layout::Rows(pieces) => reader.read_row(item_type, pieces, name),
                _ => reader.read_value(item_type, &Layout::ByType, name),
            });
            self.rows.pop();
            items.push(item?);
        }
        Ok(Value::List(items))
    }

    fn read_row(
        &mut self,
        ty: &'a Type,
        pieces: &'a [TemplatePiece],
        name: &str,
    ) -> Result<Value, ReadStop> {
        let mut fields = Vec::with_capacity(ty.parts().len());
        let mut whole = None;
        for piece in pieces {
            let Some((at, layout)) = self.read_fixed(piece)? else {
                continue;
            };
            let field = at.and_then(|at| ty.item(at)).unwrap_or(ty);
            let value = self.inside(at, |reader| reader.read_value(field, layout, name))?;
            match at {
                Some(_) => fields.push(value),
                None => whole = Some(value),
            }
        }
        Ok(whole.unwrap_or(Value::List(fields)))
    }

    /// An alternative that fills its line is taken before one that does not.
    fn read_choice(
        &mut self,
        ty: &'a Type,
        alternatives: &'a [Vec<TemplatePiece>],
        name: &str,
    ) -> Result<Value, ReadStop> {
        let earlier = self.cursor.rewrapping.take();
        let start = self.cursor.clone();
        let mut best: Option<(_, Result<Value, ReadStop>, WordCursor)> = None;
        for (row, pieces) in ty.parts().iter().zip(alternatives) {
            let first = self.cursor.rest.split_ascii_whitespace().next();
            let first_field = row.item(0).filter(|field| field.literal().is_some());
            if first_field
                .is_some_and(|field| first.and_then(|word| value_of_word(word, field)).is_none())
            {
                continue;
            }
            let read = self.read_row(row, pieces, name);
            let end = std::mem::replace(&mut self.cursor, start.clone());
            let merit = (
                read.is_ok(),
                end.rewrapping.is_none(),
                start.rest.len() - end.rest.len(),
            );
            if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
                best = Some((merit, read, end));
            }
        }
        let read = match best {
            Some((_, read, end)) => {
                self.cursor = end;
                read
            }
            None => {
                let word = self.cursor.next_word();
                Err(self.mismatch(&format!("a row of {name}, which is {ty}"), word))
            }
        };
        self.cursor.rewrapping = earlier.or(self.cursor.rewrapping.take());
        read
    }

    fn length_of(&self, list: &Type) -> Result<i64, ReadStop> {
        let size = |at: usize| match &self.schema().sizes[at].formula {
            Some(formula) => formula.of_sizes(|at| self.sizes[at]),
            None => self.sizes[at],
        };
        let length = match (&list.local_length, list.exact_length(), list.length) {
            (Some(formula), ..) => formula.of_known(|leaf| match leaf {
                Expression::Size(at) => size(*at),
                Expression::Index(level) => self.rows.get(*level).copied(),
                other => Some(self.counts[other.access()?.field]),
            }),
            (_, Some((at, offset)), _) => size(at).map(|size| size.saturating_add(offset)),
            (_, None, Some(span)) if span.low == span.high => Some(span.low.int(&[])),
            (_, None, _) => None,
        };
        length.ok_or(ReadStop::UnknownLength)
    }

    fn read_word<T>(
        &mut self,
        wanted: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ReadStop> {
        let word = self.cursor.next_word();
        word.and_then(read)
            .ok_or_else(|| self.mismatch(wanted, word))
    }

    fn mismatch(&self, wanted: &str, found: Option<&str>) -> ReadStop {
        ReadStop::Mismatch(self.cursor.mismatch(wanted, found))
    }
}

fn value_of_word(word: &str, ty: &Type) -> Option<Value> {
    let is_allowed = |value: &Value| ty.literal().is_none_or(|literal| literal == value);
    any_value_of_word(word, ty).filter(is_allowed)
}

fn any_value_of_word(word: &str, ty: &Type) -> Option<Value> {
    match (&ty.kind, word) {
        (Kind::Bool, "1") => Some(Value::Bool(true)),
        (Kind::Bool, "0") => Some(Value::Bool(false)),
        (Kind::Bool, _) => None,
        (Kind::List(_), _) => Some(Value::List(word.chars().map(Value::Char).collect())),
        (
            Kind::Int
            | Kind::Long
            | Kind::Float
            | Kind::Char
            | Kind::String
            | Kind::Tuple(_)
            | Kind::Choice(_),
            _,
        ) => Value::from_text(word, ty),
    }
}

fn wanted(ty: &Type, name: &str) -> String {
    if let Some(literal) = ty.literal() {
        return format!("{literal} in {name}");
    }
    let what = match ty.kind {
        Kind::Int | Kind::Long => "a whole number",
        Kind::Float => "a number",
        Kind::Bool => "1 or 0",
        Kind::Char => "one character",
        Kind::String | Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => "a word",
    };
    format!("{what} for {name}")
}
