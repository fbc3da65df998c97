//! Reads a `format`: the fields that it declares, and how they are written.

use super::description::{Description, Role};
use super::fields::list_kind;
use super::resolve::Test;
use super::syntax::{FormatLine, Sign, Term, TermKind, Word};
use super::{Fault, Place, grammar};
use crate::model::rules::interval::Operator;
use crate::model::schema::Schema;
use crate::model::template::{Layout, Piece, Template};
use crate::model::text::suggest;
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

const DEEPEST_GROUP: usize = 3;
const MOST_FIELDS: usize = 500;
const KINDS: [(&str, Kind); 7] = [
    ("string", Kind::String),
    ("char", Kind::Char),
    ("float", Kind::Float),
    ("int", Kind::Long),
    ("long", Kind::Long),
    ("str", Kind::String),
    ("double", Kind::Float),
];

/// A line, with the lines that are indented below it.
struct Block {
    place: Place,
    line: FormatLine,
    body: Vec<Block>,
}

/// The lines of a format, with each run of alternatives taken as one.
enum Part {
    Words(Vec<Word>),
    Group(Option<(Place, String)>, Term, Vec<Part>),
    Choice(Place, Vec<Vec<Part>>),
}

fn blocks(
    lines: &mut std::iter::Peekable<impl Iterator<Item = (Place, FormatLine)>>,
    depth: usize,
) -> Result<Vec<Block>, Fault> {
    let mut found: Vec<Block> = Vec::new();
    let Some(indent) = lines.peek().map(|(place, _)| place.offset) else {
        return Ok(found);
    };
    while let Some((place, line)) = lines.next_if(|(place, _)| place.offset >= indent) {
        if depth > 3 * DEEPEST_GROUP {
            return Err(place.fault("this is indented too many times"));
        }
        // A stray space before a line that nothing could hold changes nothing.
        let may_have_body = !matches!(line, FormatLine::Words(_));
        let has_body = lines
            .peek()
            .is_some_and(|(next, _)| next.offset > place.offset.max(indent));
        let body = if may_have_body && has_body {
            blocks(lines, depth + 1)?
        } else {
            Vec::new()
        };
        found.push(Block { place, line, body });
    }
    Ok(found)
}

/// What follows a colon on the same line comes first in the body.
fn body_of(place: Place, inline: Option<Box<FormatLine>>, body: Vec<Block>) -> Vec<Block> {
    let Some(line) = inline else { return body };
    match *line {
        FormatLine::Group { .. } => vec![Block {
            place,
            line: *line,
            body,
        }],
        line => [Block {
            place,
            line,
            body: Vec::new(),
        }]
        .into_iter()
        .chain(body)
        .collect(),
    }
}

fn parts(blocks: Vec<Block>) -> Result<Vec<Part>, Fault> {
    let mut found = Vec::new();
    for Block { place, line, body } in blocks {
        match line {
            FormatLine::Words(words) => found.push(Part::Words(words)),
            FormatLine::Group {
                name,
                count,
                inline,
            } => {
                let body = parts(body_of(place, inline, body))?;
                if body.is_empty() {
                    return Err(
                        place.fault("expected the rows' fields after the colon, or indented below")
                    );
                }
                found.push(Part::Group(name, count, body));
            }
            FormatLine::Alternatives(rows) => {
                let mut rows: Vec<Vec<Part>> = rows
                    .into_iter()
                    .map(|words| vec![Part::Words(words)])
                    .collect();
                let last = rows.len() - 1;
                rows[last].extend(parts(body)?);
                match found.last_mut() {
                    Some(Part::Choice(_, earlier)) => earlier.extend(rows),
                    _ => found.push(Part::Choice(place, rows)),
                }
            }
            FormatLine::Tests { .. } => {
                return Err(place.fault(
                    "`tests:` must be the format's first line; elsewhere, write `t lines:`",
                ));
            }
        }
    }
    Ok(found)
}

fn count_values(parts: &[Part], has_literals: bool) -> usize {
    let count = |part: &Part| match part {
        Part::Words(words) => words
            .iter()
            .filter(|word| has_literals || matches!(word, Word::Field { .. }))
            .count(),
        Part::Group(..) | Part::Choice(..) => 1,
    };
    parts.iter().map(count).sum()
}

impl Description {
    /// Gives the pieces of one test.
    pub fn read_format(&mut self, format: &[&str]) -> Result<Vec<Piece>, Fault> {
        let mut lines = Vec::new();
        for (line, text) in format.iter().enumerate() {
            let offset = text.len() - text.trim_start().len();
            lines.extend(
                grammar::format_line(line, text)?.map(|parsed| (Place { line, offset }, parsed)),
            );
        }
        let start = lines
            .first()
            .map_or(Place { line: 0, offset: 0 }, |(place, _)| *place);
        let mut lines = lines.into_iter().peekable();
        let mut top = Vec::new();
        while lines.peek().is_some() {
            top.extend(blocks(&mut lines, 0)?);
        }
        if let Some(Block {
            line: FormatLine::Tests { .. },
            ..
        }) = top.first()
        {
            top = self.read_tests(top)?;
        }
        let top = parts(top)?;
        if count_values(&top, false) == 0 {
            return Err(
                start.fault("expected the input's fields, a line of them for each of its lines")
            );
        }
        let pieces = self.lay_out(&top, None)?;
        self.answer = self.fields.add(None, Kind::Long, 0);
        self.name_answer();
        Ok(pieces)
    }

    /// Gives the lines of one test, which need not be indented.
    fn read_tests(&mut self, mut top: Vec<Block>) -> Result<Vec<Block>, Fault> {
        let Block {
            place,
            line: FormatLine::Tests { name, inline },
            body,
        } = top.remove(0)
        else {
            return Ok(top);
        };
        let field = self.fields.add(None, Kind::Long, 0);
        self.fields[field].name = Some(name.1);
        self.tests = Some(field);
        let body = body_of(place, inline, body);
        match top.first() {
            Some(after) if !body.is_empty() => Err(after.place.fault(
                "nothing can follow the tests; indent this line, or write `t` and then `t lines:`",
            )),
            Some(_) => Ok(top),
            None => Ok(body),
        }
    }

    /// Declares the parts' values inside `holder`, or as parameters.
    fn lay_out(&mut self, parts: &[Part], holder: Option<usize>) -> Result<Vec<Piece>, Fault> {
        let mut pieces = Vec::new();
        for part in parts {
            match part {
                Part::Words(words) => {
                    for (at, word) in words.iter().enumerate() {
                        pieces.extend((at > 0).then(|| Piece::Literal(" ".into())));
                        pieces.push(self.lay_out_word(word, holder)?);
                    }
                    pieces.push(Piece::LineEnd);
                }
                Part::Group(name, count, body) => {
                    let (list, at) = self.declare(holder, list_kind());
                    if self.fields.lists_around(list).len() >= DEEPEST_GROUP {
                        return Err(count
                            .place
                            .fault(format!("groups may be nested {DEEPEST_GROUP} deep")));
                    }
                    self.set_length(list, count)?;
                    if let Some((place, name)) = name {
                        self.give_name(list, *place, name)?;
                    }
                    let row = match count_values(body, false) {
                        1 => list,
                        _ => self.fields.add(Some(list), Kind::Tuple(Vec::new()), 0),
                    };
                    let layout = Layout::Rows(self.lay_out(body, Some(row))?);
                    pieces.push(Piece::Value { at, layout });
                }
                Part::Choice(place, rows) => {
                    let (choice, at) = self.declare(holder, Kind::Choice(Vec::new()));
                    let mut layouts = Vec::new();
                    for row in rows {
                        let tuple = self.fields.add(Some(choice), Kind::Tuple(Vec::new()), 0);
                        layouts.push(self.lay_out(row, Some(tuple))?);
                    }
                    self.check_alternatives(*place, choice)?;
                    pieces.push(Piece::Value {
                        at,
                        layout: Layout::Alternatives(layouts),
                    });
                }
            }
        }
        Ok(pieces)
    }

    /// Gives the new field, and its position in its row. The only value of a row has none.
    fn declare(&mut self, holder: Option<usize>, kind: Kind) -> (usize, Option<usize>) {
        let field = self.fields.add(holder, kind, 1);
        let siblings = match holder {
            Some(list) if self.fields.is_sequence(list) => return (field, None),
            Some(tuple) => &self.fields[tuple].children,
            None => {
                self.fields.params.push(field);
                &self.fields.params
            }
        };
        (field, Some(siblings.len() - 1))
    }

    fn lay_out_word(&mut self, word: &Word, holder: Option<usize>) -> Result<Piece, Fault> {
        let layout = Layout::Words;
        match word {
            Word::Literal(place, value) => {
                let text = match value {
                    Value::Str(text) => text.to_string(),
                    number => number.to_string(),
                };
                if text.is_empty() || text.contains(char::is_whitespace) {
                    return Err(place.fault("a quoted word may not be empty or have spaces"));
                }
                let choice = holder.and_then(|row| self.fields[row].parent);
                if !choice
                    .is_some_and(|choice| matches!(self.fields[choice].ty.kind, Kind::Choice(_)))
                {
                    return Ok(Piece::Literal(text));
                }
                // `"1"` and `1` are the same word in the input, so they must be the same value.
                let (kind, value) = match text.parse::<i64>() {
                    Ok(number) if number.to_string() == text => (Kind::Long, Value::Int(number)),
                    _ => (Kind::String, value.clone()),
                };
                let (field, at) = self.declare(holder, kind);
                self.fields[field].ty.one_of = vec![value];
                Ok(Piece::Value { at, layout })
            }
            Word::Field {
                place,
                name,
                kind,
                extent,
            } => {
                if self.fields.all.len() > MOST_FIELDS {
                    return Err(place.fault("the format has too many fields"));
                }
                let kind = kind.as_ref().map_or(Ok(Kind::Long), read_kind)?;
                let (field, at) = self.declare(
                    holder,
                    if extent.is_some() {
                        list_kind()
                    } else {
                        kind.clone()
                    },
                );
                if let Some((first, last)) = extent {
                    let first = first
                        .as_ref()
                        .map_or(Ok(1), |first| self.first_index(first))?;
                    self.fields[field].ty.first_index = first;
                    self.fields.add(Some(field), kind, 1);
                    let skipped = last.beside(TermKind::Integer(i128::from(first) - 1));
                    self.set_length(
                        field,
                        &Term::binary(Operator::Subtract, last.clone(), skipped),
                    )?;
                }
                self.give_name(field, *place, name)?;
                Ok(Piece::Value { at, layout })
            }
        }
    }

    fn first_index(&self, first: &Term) -> Result<i64, Fault> {
        let index = self.constant(first).and_then(|value| value.as_int());
        index.filter(|index| index.abs() <= 1 << 30).ok_or_else(|| {
            first
                .place
                .fault("the first index must be a number, as in p[2..n]")
        })
    }

    /// Two fields may share a name only if no rule could take them for parts of one row.
    pub fn give_name(&mut self, field: usize, place: Place, name: &str) -> Result<(), Fault> {
        let row_of = |field: usize| {
            let mut line = self.fields.line(field);
            line.pop();
            line
        };
        let own = row_of(field);
        let mut others = self.fields.named(name).into_iter().map(row_of);
        if others.any(|other| own.starts_with(&other) || other.starts_with(&own)) {
            return Err(place.fault(format!("{name} is the name of another field already")));
        }
        self.fields[field].name = Some(name.into());
        Ok(())
    }

    fn set_length(&mut self, list: usize, count: &Term) -> Result<(), Fault> {
        let mut count = count.clone();
        self.respell(&mut count);
        for term in count.all() {
            let is_single = |name: &str| {
                let is_own =
                    |field: &usize| self.fields.is_integer(*field) && Some(*field) != self.tests;
                !self.fields.has(name) || self.fields.named(name).iter().any(is_own)
            };
            let is_plain = match &term.kind {
                TermKind::Name(name, indexes) => indexes.is_empty() && is_single(name),
                TermKind::Call(name, arguments) => {
                    arguments.len() > 1 && name != "count" || name == "abs"
                }
                _ => true,
            };
            if !is_plain {
                return Err(term.place.fault(
                    "a length may name only whole numbers that stand alone, earlier in the test",
                ));
            }
        }
        // The list has no name yet, and this one cannot be typed.
        self.fields[list].name = Some("#".into());
        let length = TermKind::Call(
            "len".into(),
            vec![count.beside(TermKind::Name("#".into(), Vec::new()))],
        );
        let test = Test::Compare(count.beside(length), Sign::Equal, count);
        let added = self.add_test(&test, Role::LengthOf(list));
        self.fields[list].name = None;
        added
    }

    fn check_alternatives(&self, place: Place, choice: usize) -> Result<(), Fault> {
        let rows = &self.fields[choice].children;
        if rows.len() < 2 {
            return Err(place
                .fault("expected a second alternative, on a line of its own that starts with |"));
        }
        let types = |row: usize| {
            self.fields[row]
                .children
                .iter()
                .map(|field| &self.fields[*field].ty)
        };
        let is_word_beside_number = |word: &Type, number: &Type| {
            matches!(word.literal(), Some(Value::Str(_)))
                && matches!(number.kind, Kind::Long | Kind::Float)
        };
        let differ = |(a, b): (&Type, &Type)| {
            a.literal().zip(b.literal()).is_some_and(|(a, b)| a != b)
                || is_word_beside_number(a, b)
                || is_word_beside_number(b, a)
        };
        let is_fixed =
            |row: usize| types(row).all(|ty| !matches!(ty.kind, Kind::List(_) | Kind::Choice(_)));
        for (at, &row) in rows.iter().enumerate() {
            let is_like = |other: &usize| {
                let differ_in_length =
                    is_fixed(row) && is_fixed(*other) && types(row).len() != types(*other).len();
                !differ_in_length && !types(row).zip(types(*other)).any(differ)
            };
            if let Some(other) = rows[..at].iter().position(is_like) {
                return Err(place.fault(format!(
                    "alternatives {} and {} cannot be told apart; start each with its own number or quoted word",
                    other + 1,
                    at + 1
                )));
            }
        }
        Ok(())
    }

    /// A string that may be empty or have spaces is not one word, so it must end its line.
    pub fn template(&self, mut pieces: Vec<Piece>, schema: &Schema) -> Result<Template, Fault> {
        let least: Vec<i64> = schema.extents().iter().map(|ends| ends.0).collect();
        self.mark_whole_lines(&mut pieces, None, &least)?;
        Ok(Template(pieces))
    }

    fn mark_whole_lines(
        &self,
        pieces: &mut [Piece],
        holder: Option<usize>,
        least: &[i64],
    ) -> Result<(), Fault> {
        let siblings = holder.map_or(&self.fields.params, |holder| &self.fields[holder].children);
        for position in 0..pieces.len() {
            let ends_line = pieces.get(position + 1) == Some(&Piece::LineEnd);
            let Piece::Value { at, layout } = &mut pieces[position] else {
                continue;
            };
            let field = siblings[at.unwrap_or(0)];
            let children = &self.fields[field].children;
            match layout {
                Layout::Rows(inner) => {
                    let is_tuple = matches!(self.fields[children[0]].ty.kind, Kind::Tuple(_));
                    self.mark_whole_lines(
                        inner,
                        Some(if is_tuple { children[0] } else { field }),
                        least,
                    )?;
                }
                Layout::Alternatives(rows) => {
                    for (inner, row) in rows.iter_mut().zip(children) {
                        self.mark_whole_lines(inner, Some(*row), least)?;
                    }
                }
                _ => {
                    let is_no_word = |field: &usize| is_no_word(&self.fields[*field].ty, least);
                    match self.fields.below(field).into_iter().find(is_no_word) {
                        Some(own)
                            if own == field
                                && ends_line
                                && self.fields[own].ty.kind == Kind::String =>
                        {
                            *layout = Layout::RestOfLine;
                        }
                        Some(own) => {
                            return Err(self.place_of(own).fault(format!(
                                "{} may be empty or have a space, so it must be a string that ends its line",
                                self.fields.spell(own)
                            )));
                        }
                        None => {}
                    }
                }
            }
        }
        Ok(())
    }
}

fn is_no_word(ty: &Type, least: &[i64]) -> bool {
    let is_split = |member: &Value| matches!(member, Value::Str(text) if text.is_empty() || text.contains(char::is_whitespace));
    ty.letters().is_some_and(|alphabet| {
        alphabet
            .letters()
            .iter()
            .any(|letter| letter.is_whitespace())
    }) || ty.one_of.iter().any(is_split)
        || ty.kind == Kind::String
            && ty.one_of.is_empty()
            && ty.length.is_none_or(|span| span.low.int(least) < 1)
}

fn read_kind((place, written): &(Place, String)) -> Result<Kind, Fault> {
    let known = KINDS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(written));
    known.map(|(_, kind)| kind.clone()).ok_or_else(|| {
        place.fault(format!(
            "{written} is not a type{}",
            suggest(written, &["string", "char", "float"])
        ))
    })
}
