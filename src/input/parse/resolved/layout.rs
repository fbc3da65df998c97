//! Declares the fields of a `format`, and notes how they are written.

use super::drafts::RuleRole;
use super::fields::list_kind;
use super::resolver::Resolver;
use super::terms::chains::Test;
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::format::{DEEPEST_GROUP, ParsedFormat, Part, count_values};
use crate::input::parse::parsed::syntax::{Sign, Term, TermKind, Word};
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::template::{Layout, TemplatePiece};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;
use crate::input::schema::words::plain_number;
use crate::text::suggest;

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

impl Resolver {
    /// Gives the pieces of one test.
    pub fn read_format(
        &mut self,
        format: ParsedFormat,
    ) -> Result<Vec<TemplatePiece>, NotationError> {
        if let Some(name) = format.tests {
            let field = self.fields.add(None, Kind::Long, 0);
            self.fields[field].name = Some(name);
            self.fields.tests = Some(field);
        }
        let pieces = self.lay_out(&format.parts, None)?;
        self.fields.answer = self.fields.add(None, Kind::Long, 0);
        self.name_answer();
        Ok(pieces)
    }

    /// Declares the parts' values inside `holder`, or as parameters.
    fn lay_out(
        &mut self,
        parts: &[Part],
        holder: Option<usize>,
    ) -> Result<Vec<TemplatePiece>, NotationError> {
        let mut pieces = Vec::new();
        for part in parts {
            match part {
                Part::Words(words) => {
                    for (at, word) in words.iter().enumerate() {
                        pieces.extend((at > 0).then(|| TemplatePiece::Literal(" ".into())));
                        pieces.push(self.lay_out_word(word, holder)?);
                    }
                    pieces.push(TemplatePiece::LineEnd);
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
                    pieces.push(TemplatePiece::Value { at, layout });
                }
                Part::Choice(place, rows) => {
                    let (choice, at) = self.declare(holder, Kind::Choice(Vec::new()));
                    let mut layouts = Vec::new();
                    for row in rows {
                        let tuple = self.fields.add(Some(choice), Kind::Tuple(Vec::new()), 0);
                        layouts.push(self.lay_out(row, Some(tuple))?);
                    }
                    self.check_alternatives(*place, choice)?;
                    pieces.push(TemplatePiece::Value {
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

    fn lay_out_word(
        &mut self,
        word: &Word,
        holder: Option<usize>,
    ) -> Result<TemplatePiece, NotationError> {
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
                    return Ok(TemplatePiece::Literal(text));
                }
                // `"1"` and `1` are the same word in the input, so they must be the same value.
                let (kind, value) = match plain_number(&text) {
                    Some(number) => (Kind::Long, Value::Int(number)),
                    None => (Kind::String, value.clone()),
                };
                let (field, at) = self.declare(holder, kind);
                self.fields[field].ty.one_of = vec![value];
                Ok(TemplatePiece::Value { at, layout })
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
                Ok(TemplatePiece::Value { at, layout })
            }
        }
    }

    fn first_index(&self, first: &Term) -> Result<i64, NotationError> {
        let index = self.fields.constant(first).and_then(|value| value.as_int());
        index.filter(|index| index.abs() <= 1 << 30).ok_or_else(|| {
            first
                .place
                .fault("the first index must be a number, as in p[2..n]")
        })
    }

    /// Two fields may share a name only if no rule could take them for parts of one row.
    pub fn give_name(
        &mut self,
        field: usize,
        place: Place,
        name: &str,
    ) -> Result<(), NotationError> {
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

    fn set_length(&mut self, list: usize, count: &Term) -> Result<(), NotationError> {
        let mut count = count.clone();
        self.fields.respell(&mut count);
        for term in count.all() {
            let is_single = |name: &str| {
                let is_own = |field: &usize| {
                    self.fields.is_integer(*field) && Some(*field) != self.fields.tests
                };
                !self.fields.has(name) || self.fields.named(name).iter().any(is_own)
            };
            let is_plain = match &term.kind {
                TermKind::Name(name, indexes) => indexes.is_empty() && is_single(name),
                TermKind::Call(name, arguments) => {
                    arguments.len() > 1 && name != "count"
                        || ["abs", "floor", "ceil"].contains(&&**name)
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
        let added = self.add_test(&test, RuleRole::LengthOf(list));
        self.fields[list].name = None;
        added
    }

    fn check_alternatives(&self, place: Place, choice: usize) -> Result<(), NotationError> {
        let rows = &self.fields[choice].children;
        if rows.len() < 2 {
            return Err(place
                .fault("expected a second alternative, on a line of its own that starts with |"));
        }
        for (at, &row) in rows.iter().enumerate() {
            if let Some(other) = rows[..at]
                .iter()
                .position(|other| self.look_alike(row, *other))
            {
                return Err(place.fault(format!(
                    "alternatives {} and {} cannot be told apart; start each with its own number or quoted word",
                    other + 1,
                    at + 1
                )));
            }
        }
        Ok(())
    }

    /// Whether one line of an input could be either of two alternatives.
    fn look_alike(&self, row: usize, other: usize) -> bool {
        let [own, others] = [row, other].map(|row| {
            let fields = self.fields[row].children.iter();
            Vec::from_iter(fields.map(|field| &self.fields[*field].ty))
        });
        let are_fixed = own
            .iter()
            .chain(&others)
            .all(|ty| !matches!(ty.kind, Kind::List(_) | Kind::Choice(_)));
        let differ_in_length = are_fixed && own.len() != others.len();
        !differ_in_length && !own.iter().zip(&others).any(|(a, b)| never_match(a, b))
    }
}

/// Whether no word of an input can be read as both.
fn never_match(a: &Type, b: &Type) -> bool {
    match (a.literal(), b.literal()) {
        (Some(a), Some(b)) => a != b,
        (Some(Value::Str(_)), None) => matches!(b.kind, Kind::Long | Kind::Float),
        (None, Some(Value::Str(_))) => matches!(a.kind, Kind::Long | Kind::Float),
        _ => false,
    }
}

fn read_kind((place, written): &(Place, String)) -> Result<Kind, NotationError> {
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
