//! Turns written comparisons into rules: names become fields, and terms expressions.

use std::collections::BTreeMap;

use super::description::{Description, DraftRule, Role};
use super::syntax::{Sign, Term, TermKind, one_or};
use super::{Fault, Place, indexes};
use crate::input::schema::algebra::condition::{Comparison, Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::{Interval, Operator};
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

const MOST_READINGS: usize = 256;
const MOST_STEPS: usize = 5000;
const MOST_RULES: usize = 2000;
/// A sum over the tests is marked by this as the field that it runs over.
pub const OVER_TESTS: usize = usize::MAX;

/// A condition as it is written.
#[derive(Clone)]
pub enum Test {
    Compare(Term, Sign, Term),
    All(Vec<Test>),
    Any(Vec<Test>),
    /// The first holds wherever the second does.
    Where(Box<Test>, Box<Test>),
}

/// What a term is, which decides what may be done with it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Number,
    Letter,
    Real,
    Text,
    List,
}

/// One reading of a test, in which each name that several fields have stands for one of them.
pub(super) struct Reading<'a> {
    pub description: &'a Description,
    pub role: Role,
    pub test: Option<&'a Test>,
    /// Which of its possible fields each doubtful name or index takes, and out of how many.
    pub choices: BTreeMap<String, (usize, usize)>,
    /// Each index has its name here. That of an unwritten one is `#` and the list's field.
    pub indexes: Vec<String>,
    /// Some terms are looked at twice, so this count is what bounds the work on deep ones.
    steps: usize,
}

impl Test {
    pub fn terms_mut(&mut self) -> Vec<&mut Term> {
        match self {
            Test::Compare(left, _, right) => vec![left, right],
            Test::All(tests) | Test::Any(tests) => {
                tests.iter_mut().flat_map(Test::terms_mut).collect()
            }
            Test::Where(test, qualifier) => test
                .terms_mut()
                .into_iter()
                .chain(qualifier.terms_mut())
                .collect(),
        }
    }

    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Test::Compare(left, _, right) => vec![left, right],
            Test::All(tests) | Test::Any(tests) => tests.iter().flat_map(Test::terms).collect(),
            Test::Where(test, qualifier) => [test.terms(), qualifier.terms()].concat(),
        }
    }
}

impl Description {
    /// Adds a rule for each reading whose fields can stand in one row.
    pub fn add_test(&mut self, test: &Test, role: Role) -> Result<(), Fault> {
        let place = test.terms()[0].place;
        let mut readings = Vec::new();
        let mut choices = BTreeMap::new();
        for count in 0.. {
            let mut reading = Reading {
                description: self,
                role,
                test: Some(test),
                choices,
                indexes: Vec::new(),
                steps: 0,
            };
            readings.push(
                reading
                    .condition(test)
                    .map(|condition| (condition, reading.indexes.clone())),
            );
            choices = reading.choices;
            // The choices are counted through as the digits of a number are.
            let has_more = choices.values_mut().any(|(taken, count)| {
                *taken = (*taken + 1) % *count;
                *taken > 0
            });
            if !has_more {
                break;
            } else if count >= MOST_READINGS || self.rules.len() > MOST_RULES {
                return Err(place.fault("too many fields share the names in this rule"));
            }
        }
        let mut rules = Vec::new();
        let mut first_fault = None;
        for reading in readings {
            let rule = reading.and_then(|(mut condition, names)| {
                self.check_indexes(place, &condition)?;
                if role == Role::Stated && self.read_as_shape(place, &condition, &names)? {
                    return Ok(None);
                }
                let each = indexes::number(&mut condition, &names, &self.fields)
                    .map_err(|why| place.fault(why))?;
                Ok(Some(DraftRule {
                    place,
                    condition,
                    each,
                    role,
                }))
            });
            match rule {
                Ok(rule) => rules.push(rule),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        if let Some(fault) = first_fault
            && rules.is_empty()
            && role != Role::Implied
        {
            return Err(fault);
        }
        // `a[i] < b[i]` compares two groups only if no one group has both an `a` and a `b`.
        let fewest = rules.iter().flatten().map(indexes::count_lists).min();
        self.rules.extend(
            rules
                .into_iter()
                .flatten()
                .filter(|rule| Some(indexes::count_lists(rule)) == fewest),
        );
        match self.rules.len() > MOST_RULES {
            true => Err(place.fault(format!(
                "the constraints may make at most {MOST_RULES} comparisons"
            ))),
            false => Ok(()),
        }
    }

    /// The condition of a test in which each name stands for one field, or for one of these indexes.
    pub fn condition_with(&self, test: &Test, indexes: Vec<String>) -> Result<Condition, Fault> {
        let count = indexes.len();
        let mut reading = Reading {
            description: self,
            role: Role::Stated,
            test: Some(test),
            choices: BTreeMap::new(),
            indexes,
            steps: 0,
        };
        let condition = reading.condition(test)?;
        match reading.indexes.len() > count {
            true => Err(test.terms()[0]
                .place
                .fault("this may name only counts of calls, single values and lengths")),
            false => Ok(condition),
        }
    }

    pub fn constant(&self, term: &Term) -> Option<Value> {
        let mut reading = Reading {
            description: self,
            role: Role::Stated,
            test: None,
            choices: BTreeMap::new(),
            indexes: Vec::new(),
            steps: 0,
        };
        match term.is_constant().then(|| reading.term(term))?.ok()?.0 {
            Expression::Number(number) => Some(Value::Int(number.try_into().ok()?)),
            Expression::Constant(value) => Some(value),
            _ => None,
        }
    }
}

impl Reading<'_> {
    fn condition(&mut self, test: &Test) -> Result<Condition, Fault> {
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
        names.any(|name| self.description.is_index(name) && !used.contains(&name))
    }

    fn comparison(&mut self, left: &Term, sign: Sign, right: &Term) -> Result<Comparison, Fault> {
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
            !self.description.is_function
                && side
                    .0
                    .access()
                    .is_some_and(|access| access.field == self.description.answer)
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
        Ok(Comparison {
            left,
            relation,
            right,
            is_numeric,
        })
    }

    pub(super) fn term(&mut self, term: &Term) -> Result<(Expression, Sort), Fault> {
        let place = term.place;
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(place.fault("this expression is nested too deeply"));
        }
        Ok(match &term.kind {
            TermKind::Integer(number) => (Expression::Number(*number), Sort::Number),
            TermKind::Real(real) => real_constant(*real),
            TermKind::Text(text) => (Expression::Constant(Value::Str(text.into())), Sort::Text),
            TermKind::Name(name, indexes) if !self.description.fields.has(name) => {
                match self.bare_index(term, name) {
                    Some(index) if indexes.is_empty() => (index, Sort::Number),
                    _ => return Err(self.description.unknown_name(place, name)),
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
    ) -> Result<(Expression, Sort), Fault> {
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
                Operator::Remainder | Operator::Gcd => f64::NAN,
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

    pub(super) fn number(&mut self, term: &Term) -> Result<Expression, Fault> {
        let resolved = self.term(term)?;
        self.as_number(resolved, term.place)
    }

    fn as_number(
        &mut self,
        resolved: (Expression, Sort),
        place: Place,
    ) -> Result<Expression, Fault> {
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

pub(super) fn sort_of(kind: &Kind) -> Sort {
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
