//! Reads written terms and comparisons as expressions and conditions.

use std::collections::BTreeMap;

use super::chains::Test;
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Sign, Term, TermKind, one_or};
use crate::input::parse::resolved::drafts::RuleRole;
use crate::input::parse::resolved::fields::FieldTable;
use crate::input::schema::algebra::condition::{Condition, Relation, RuleComparison};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::{Interval, Operator};
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

const MOST_STEPS: usize = 5000;

/// What a term is, which decides what may be done with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Number,
    Letter,
    Real,
    Text,
    List,
}

/// One reading of a test, in which each name that several fields have stands for one of them.
pub struct TermReader<'a> {
    pub fields: &'a FieldTable,
    pub role: RuleRole,
    pub test: Option<&'a Test>,
    /// Which of its possible fields each doubtful name or index takes, and out of how many.
    pub choices: BTreeMap<String, (usize, usize)>,
    /// Each index has its name here. That of an unwritten one is `#` and the list's field.
    pub indexes: Vec<String>,
    /// Some terms are looked at twice, so this count is what bounds the work on deep ones.
    steps: usize,
}

impl FieldTable {
    /// The condition of a test in which each name stands for one field, or for one of these indexes.
    pub fn condition_with(
        &self,
        test: &Test,
        indexes: Vec<String>,
    ) -> Result<Condition, NotationError> {
        let count = indexes.len();
        let mut reading = TermReader::new(self, RuleRole::Stated, Some(test));
        reading.indexes = indexes;
        let condition = reading.condition(test)?;
        match reading.indexes.len() > count {
            true => Err(test.terms()[0]
                .place
                .fault("this may name only counts of calls, single values and lengths")),
            false => Ok(condition),
        }
    }

    pub fn constant(&self, term: &Term) -> Option<Value> {
        let mut reading = TermReader::new(self, RuleRole::Stated, None);
        match term.is_constant().then(|| reading.term(term))?.ok()?.0 {
            Expression::Number(number) => Some(Value::Int(number.try_into().ok()?)),
            Expression::Constant(value) => Some(value),
            _ => None,
        }
    }
}

impl<'a> TermReader<'a> {
    pub fn new(fields: &'a FieldTable, role: RuleRole, test: Option<&'a Test>) -> TermReader<'a> {
        TermReader {
            fields,
            role,
            test,
            choices: BTreeMap::new(),
            indexes: Vec::new(),
            steps: 0,
        }
    }

    pub fn condition(&mut self, test: &Test) -> Result<Condition, NotationError> {
        let mut each = |tests: &[Test]| {
            tests
                .iter()
                .map(|test| self.condition(test))
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(match test {
            Test::Compare(left, sign, right) => {
                Condition::Compare(self.comparison(left, *sign, right)?)
            }
            Test::All(tests) => one_or(Condition::All, each(tests)?),
            Test::Any(tests) => one_or(Condition::Any, each(tests)?),
            Test::Where(test, qualifier) if self.has_unused_index(test, qualifier) => {
                self.condition(test)?
            }
            Test::Where(test, qualifier) => Condition::Any(vec![
                self.condition(test)?,
                self.condition(qualifier)?.negated(),
            ]),
        })
    }

    /// In `1 <= a_i <= n <= 9 (1 <= i <= n)`, the range of `i` has no bearing on `n <= 9`.
    fn has_unused_index(&self, test: &Test, qualifier: &Test) -> bool {
        let used: Vec<&Term> = test.terms().into_iter().flat_map(Term::all).collect();
        let mut names = qualifier.terms().into_iter();
        names.any(|name| self.fields.is_index(name) && !used.contains(&name))
    }

    fn comparison(
        &mut self,
        left: &Term,
        sign: Sign,
        right: &Term,
    ) -> Result<RuleComparison, NotationError> {
        let (left, relation, right) = match sign {
            Sign::Less => (left, Relation::Less, right),
            Sign::AtMost => (left, Relation::AtMost, right),
            Sign::Equal => (left, Relation::Equal, right),
            Sign::Unequal => (left, Relation::Unequal, right),
            Sign::AtLeast => (right, Relation::AtMost, left),
            Sign::Greater => (right, Relation::Less, left),
        };
        // A fraction is exact, so it is rounded the way that keeps the comparison's meaning.
        let rounded = |side: &Term, is_up: bool| match &side.kind {
            TermKind::Call(name, _) if name == "frac" && is_up => {
                side.beside(TermKind::Call("ceil".into(), vec![side.clone()]))
            }
            _ => side.clone(),
        };
        let left = &rounded(left, relation == Relation::AtMost);
        let right = &rounded(right, relation == Relation::Less);
        let mut sides = [self.term(left)?, self.term(right)?];
        for (own, other) in [(0, 1), (1, 0)] {
            // A list that is compared with a single value stands for each of its items.
            if sides[own].1 == Sort::List && sides[other].1 != Sort::List {
                sides[own] = self.items_of(sides[own].0.clone(), left.place)?;
            }
        }
        for (own, other) in [(0, 1), (1, 0)] {
            if let (Expression::Constant(Value::Str(text)), Sort::Letter) =
                (&sides[own].0, sides[other].1)
                && let Ok(letter) = text.parse::<char>()
            {
                sides[own] = (Expression::Number(u32::from(letter).into()), Sort::Letter);
            }
        }
        let is_output = |side: &(Expression, Sort)| {
            !self.fields.is_function
                && side
                    .0
                    .access()
                    .is_some_and(|access| access.field == self.fields.answer)
        };
        let is_numeric = match (sides[0].1, sides[1].1) {
            (Sort::Number, Sort::Number) | (Sort::Letter, Sort::Letter) => true,
            (Sort::Number | Sort::Real, Sort::Number | Sort::Real)
            | (Sort::Text, Sort::Text)
            | (Sort::List, Sort::List) => false,
            (Sort::Text, _) | (_, Sort::Text) if sides.iter().any(is_output) => false,
            (Sort::Text, Sort::Number) | (Sort::Number, Sort::Text)
                if sides
                    .iter()
                    .all(|side| !matches!(side.0, Expression::Constant(_))) =>
            {
                return Err(left.place.fault(
                    "a string cannot be compared with a number; for its length, write len(s)",
                ));
            }
            _ => return Err(left.place.fault(
                "these two cannot be compared: one is a number, and the other a letter or a text",
            )),
        };
        let [(left, _), (right, _)] = sides;
        Ok(RuleComparison {
            left,
            relation,
            right,
            is_numeric,
        })
    }

    pub fn term(&mut self, term: &Term) -> Result<(Expression, Sort), NotationError> {
        let place = term.place;
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(place.fault("this expression is nested too deeply"));
        }
        Ok(match &term.kind {
            TermKind::Integer(number) => (Expression::Number(*number), Sort::Number),
            TermKind::Real(real) => real_constant(*real),
            TermKind::Text(text) => (Expression::Constant(Value::Str(text.into())), Sort::Text),
            TermKind::Name(name, indexes) if !self.fields.has(name) => {
                match self.bare_index(term, name) {
                    Some(index) if indexes.is_empty() => (index, Sort::Number),
                    _ => return Err(self.fields.unknown_name(place, name)),
                }
            }
            TermKind::Name(..) => self.value(term, false)?,
            TermKind::Bars(inner) => match self.sequence(inner)? {
                Some(length) => (length, Sort::Number),
                None => (self.number(inner)?.absolute(), Sort::Number),
            },
            TermKind::Call(name, arguments) => (self.call(place, name, arguments)?, Sort::Number),
            TermKind::Binary(operator, left, right) => self.binary(*operator, left, right)?,
            TermKind::Tuple(_) => {
                return Err(place.fault("a pair can be compared only with another pair"));
            }
            TermKind::Dots | TermKind::Blank => {
                return Err(place.fault(
                    "expected a number or a name; for a sum of all the items, write sum(a)",
                ));
            }
        })
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: &Term,
        right: &Term,
    ) -> Result<(Expression, Sort), NotationError> {
        let (a, b) = (self.term(left)?, self.term(right)?);
        let real = |side: &Expression| match side {
            Expression::Number(number) => Some(*number as f64),
            Expression::Constant(Value::Float(real)) => Some(*real),
            _ => None,
        };
        let is_fraction =
            operator == Operator::Power && real(&b.0).is_some_and(|exponent| exponent < 0.0);
        if let (Some(x), Some(y)) = (real(&a.0), real(&b.0))
            && (is_fraction || a.1 == Sort::Real || b.1 == Sort::Real)
        {
            let result = match operator {
                Operator::Add => x + y,
                Operator::Subtract => x - y,
                Operator::Multiply => x * y,
                Operator::Divide => x / y,
                Operator::Power if y < 0.0 => 1.0 / x.powf(-y),
                Operator::Power => x.powf(y),
                Operator::Min => x.min(y),
                Operator::Max => x.max(y),
                Operator::Remainder | Operator::Gcd | Operator::NextPrime => f64::NAN,
            };
            // Fifteen digits undo the rounding in 1.1 * 10^5, which is meant to be whole.
            let result = format!("{result:.14e}")
                .parse()
                .ok()
                .filter(|result: &f64| result.is_finite());
            return result
                .map(real_constant)
                .ok_or_else(|| left.place.fault("this has no value"));
        }
        let whole = Expression::binary(
            operator,
            self.as_number(a, left.place)?,
            self.as_number(b, right.place)?,
        );
        match &whole {
            Expression::Number(number) if number.abs() == Interval::ALL.high => {
                Err(left.place.fault("this number has more than 38 digits"))
            }
            Expression::Binary(..) if whole.leaves().is_empty() => {
                Err(right.place.fault("this divides by zero"))
            }
            _ => Ok((whole, Sort::Number)),
        }
    }

    pub fn number(&mut self, term: &Term) -> Result<Expression, NotationError> {
        let resolved = self.term(term)?;
        self.as_number(resolved, term.place)
    }

    fn as_number(
        &mut self,
        resolved: (Expression, Sort),
        place: Place,
    ) -> Result<Expression, NotationError> {
        let resolved = if resolved.1 == Sort::List {
            self.items_of(resolved.0, place)?
        } else {
            resolved
        };
        match resolved.1 {
            Sort::Number | Sort::Letter => Ok(resolved.0),
            Sort::Real => Err(place
                .fault("arithmetic is exact, so a float can only be compared, as in -1 <= x <= 1")),
            Sort::Text | Sort::List => Err(place
                .fault("expected a number, but this is a string; for its length, write len(s)")),
        }
    }
}

pub fn sort_of(kind: &Kind) -> Sort {
    match kind {
        Kind::Int | Kind::Long | Kind::Bool => Sort::Number,
        Kind::Float => Sort::Real,
        Kind::Char => Sort::Letter,
        Kind::String => Sort::Text,
        Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => Sort::List,
    }
}

fn real_constant(real: f64) -> (Expression, Sort) {
    match real.fract() == 0.0 && real.abs() < 1e30 {
        true => (
            Expression::Number(format!("{real:.0}").parse().unwrap_or(0)),
            Sort::Number,
        ),
        false => (Expression::Constant(Value::Float(real)), Sort::Real),
    }
}
