//! Turns written comparisons into rules: names become fields, and terms expressions.

use std::collections::BTreeMap;

use super::description::{Description, DraftRule, Role};
use super::names::FUNCTIONS;
use super::syntax::{Sign, Term, TermKind};
use super::{Fault, Place, indexes};
use crate::model::rules::expression::{Access, Expression, Total};
use crate::model::rules::interval::{Interval, Operator};
use crate::model::rules::{Comparison, Condition, Relation};
use crate::model::text::suggest;
use crate::model::types::Kind;
use crate::model::value::Value;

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
enum Sort {
    Number,
    Letter,
    Real,
    Text,
    List,
}

/// One reading of a test, in which each name that several fields have stands for one of them.
struct Reading<'a> {
    description: &'a Description,
    role: Role,
    test: Option<&'a Test>,
    /// This has which of its possible fields each doubtful name or index takes, and out of how many.
    choices: BTreeMap<String, (usize, usize)>,
    /// Each index has its name here. That of an unwritten one is `#` and the list's field.
    indexes: Vec<String>,
    /// Some terms are looked at twice, so this count is what bounds the work on deep ones.
    steps: usize,
}

impl Test {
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
        if let Some(fault) = first_fault.filter(|_| rules.is_empty() && role != Role::Implied) {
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
        let one_or = |join: fn(Vec<Condition>) -> Condition, mut all: Vec<Condition>| {
            if all.len() == 1 {
                all.remove(0)
            } else {
                join(all)
            }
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

    fn term(&mut self, term: &Term) -> Result<(Expression, Sort), Fault> {
        let place = term.place;
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(place.fault("this expression is nested too deeply"));
        }
        Ok(match &term.kind {
            TermKind::Integer(number) => (Expression::Number(*number), Sort::Number),
            TermKind::Real(real) => real_constant(*real),
            TermKind::Text(text) => (Expression::Constant(Value::Str(text.into())), Sort::Text),
            TermKind::Name(name, indexes) if !self.description.fields.has(name) => (
                self.bare_index(term, name)
                    .filter(|_| indexes.is_empty())
                    .ok_or_else(|| self.description.unknown_name(place, name))?,
                Sort::Number,
            ),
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
                return Err(place.fault("expected a number or a name"));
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
            Expression::Number(number) if number.abs() >= Interval::ALL.high => {
                Err(left.place.fault("this number has more than 38 digits"))
            }
            Expression::Binary(..) if whole.leaves().is_empty() => {
                Err(right.place.fault("this divides by zero"))
            }
            _ => Ok((whole, Sort::Number)),
        }
    }

    fn number(&mut self, term: &Term) -> Result<Expression, Fault> {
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

    /// The length of a term that is a list or a string.
    fn sequence(&mut self, term: &Term) -> Result<Option<Expression>, Fault> {
        if !matches!(&term.kind, TermKind::Name(name, _) if self.description.fields.has(name)) {
            return Ok(None);
        }
        let Some(access) = self.value(term, true)?.0.access().cloned() else {
            return Ok(None);
        };
        let field = &self.description.fields[access.field];
        Ok(match field.ty.kind {
            Kind::List(_) | Kind::String => Some(Expression::Length(access)),
            Kind::Tuple(_) => Some(Expression::Number(field.children.len() as i128)),
            _ => None,
        })
    }

    fn call(&mut self, place: Place, name: &str, arguments: &[Term]) -> Result<Expression, Fault> {
        let operator = match name {
            "min" => Operator::Min,
            "max" => Operator::Max,
            "gcd" => Operator::Gcd,
            _ => Operator::Add,
        };
        match (name, arguments) {
            ("len", [inner]) => self.sequence(inner)?.map_or_else(
                || {
                    self.term(inner).and(Err(inner
                        .place
                        .fault("only a list or a string has a length")))
                },
                Ok,
            ),
            ("abs", [inner]) => Ok(self.number(inner)?.absolute()),
            ("sum" | "min" | "max", [inner]) => self.fold(operator, inner),
            ("min" | "max" | "gcd", [first, rest @ ..]) if !rest.is_empty() => {
                let first = self.number(first)?;
                rest.iter().try_fold(first, |so_far, next| {
                    Ok(Expression::binary(operator, so_far, self.number(next)?))
                })
            }
            ("count", [within, wanted]) => self.count(within, wanted),
            ("count" | "gcd", _) => Err(place.fault(format!("{name} takes two arguments"))),
            _ if FUNCTIONS.contains(&name) => {
                Err(place.fault(format!("{name} takes one argument")))
            }
            _ => Err(place.fault(format!(
                "{name} is not a function{}",
                suggest(name, &FUNCTIONS)
            ))),
        }
    }

    /// It runs over the indexes that only it has or, with none, over the innermost rows.
    fn fold(&mut self, operator: Operator, inner: &Term) -> Result<Expression, Fault> {
        let term = self.number(inner)?;
        let used: Vec<usize> = (0..self.indexes.len())
            .filter(|id| term.any(&|part| *part == Expression::Index(*id)))
            .collect();
        let count_in = |terms: Vec<&Term>, name: &str| {
            terms
                .into_iter()
                .flat_map(Term::all)
                .filter(|term| term.bare_name() == Some(name))
                .count()
        };
        let is_bare_list =
            matches!(inner.kind, TermKind::Name(..)) && self.term(inner)?.1 == Sort::List;
        let mut own: Vec<usize> = used
            .iter()
            .copied()
            .filter(|id| self.indexes[*id].starts_with('@'))
            .collect();
        if !is_bare_list {
            let is_own = |id: &usize| {
                let name = &self.indexes[*id];
                let everywhere = self.test.map_or(0, |test| count_in(test.terms(), name));
                everywhere > 0
                    && self.test.map_or(0, |test| count_in(totals_in(test), name)) >= everywhere
            };
            own.extend(used.iter().copied().filter(is_own));
        }
        let deepest = indexes::deepest(&[&term], &self.description.fields);
        if own.is_empty() {
            own.extend(
                deepest
                    .as_ref()
                    .and_then(|access| indexes::index_of(access.indexes().next_back()?)),
            );
        }
        let each = match deepest.filter(|_| !own.is_empty()) {
            Some(each) => each,
            None if operator == Operator::Add && self.description.tests.is_some() => Access {
                field: OVER_TESTS,
                param: OVER_TESTS,
                steps: Vec::new(),
            },
            None => {
                return Err(inner.place.fault(
                    "this is a single value, but only a list or a row's field has a total",
                ));
            }
        };
        let mut total = Expression::Total(Box::new(Total::Fold {
            operator,
            term,
            each,
            first_index: 0,
        }));
        // Its own indexes get new names, so that the rule around it may use theirs too.
        let first_new = self.indexes.len();
        for id in &own {
            self.indexes
                .push(format!("{}{}", indexes::OWN, self.indexes[*id]));
        }
        total.rewrite(&mut |part| match part {
            Expression::Index(id) => Some(Expression::Index(
                first_new + own.iter().position(|one| one == id)?,
            )),
            _ => None,
        });
        if let Expression::Total(total) = &mut total
            && let Total::Fold { first_index, .. } = &mut **total
        {
            *first_index = first_new;
        }
        Ok(total)
    }

    fn count(&mut self, within: &Term, wanted: &Term) -> Result<Expression, Fault> {
        let fields = &self.description.fields;
        let Some(mut access) = self
            .term(within)?
            .0
            .access()
            .cloned()
            .filter(|_| matches!(within.kind, TermKind::Name(..)))
        else {
            return Err(within
                .place
                .fault("expected the name of a list or a string"));
        };
        // The count of a row's only field, or of a list's items, is that of the whole list.
        while !fields.is_sequence(access.field) {
            let list = fields[access.field]
                .parent
                .filter(|list| fields.is_sequence(*list));
            let Some(list) = list else {
                return self.count_in_rows(within, wanted);
            };
            access.field = list;
            access.steps.pop();
        }
        let inside: Vec<_> = fields
            .below(access.field)
            .into_iter()
            .map(|field| &fields[field].ty)
            .collect();
        let has_words = inside
            .iter()
            .any(|ty| ty.kind == Kind::String && !ty.one_of.is_empty());
        let wanted_value = match self.description.constant(wanted) {
            Some(Value::Str(text)) if !has_words && text.chars().count() == 1 => {
                text.chars().next().map(Value::Char)
            }
            Some(Value::Int(flag @ (0 | 1))) if inside.iter().any(|ty| ty.kind == Kind::Bool) => {
                Some(Value::Bool(flag == 1))
            }
            other => other,
        };
        let can_be = |value: &Value| {
            inside[1..].iter().any(|ty| match (value, &ty.kind) {
                (Value::Char(_), Kind::Char)
                | (Value::Str(_), Kind::String)
                | (Value::Bool(_), Kind::Bool) => true,
                (Value::Int(_), Kind::Int | Kind::Long) => true,
                _ => false,
            })
        };
        let wanted = wanted_value.filter(can_be).ok_or_else(|| {
            wanted.place.fault(format!(
                "expected a fixed letter, number or word that {} can hold",
                fields.spell(access.field)
            ))
        })?;
        Ok(Expression::Total(Box::new(Total::Count {
            within: access,
            wanted,
        })))
    }

    /// Among other fields, a count is the sum of `1 - min(1, abs(x - wanted))` over the rows.
    fn count_in_rows(&mut self, within: &Term, wanted: &Term) -> Result<Expression, Fault> {
        let wanted = match &wanted.kind {
            TermKind::Text(text)
                if text.chars().count() == 1 && self.term(within)?.1 == Sort::Letter =>
            {
                wanted.beside(TermKind::Integer(
                    text.chars()
                        .map(|letter| i128::from(u32::from(letter)))
                        .sum(),
                ))
            }
            _ => wanted.clone(),
        };
        let one = within.beside(TermKind::Integer(1));
        let distance = within.beside(TermKind::Call(
            "abs".into(),
            vec![Term::binary(Operator::Subtract, within.clone(), wanted)],
        ));
        let is_other = Term::binary(Operator::Min, one.clone(), distance);
        self.fold(
            Operator::Add,
            &Term::binary(Operator::Subtract, one, is_other),
        )
    }

    /// A name that no field has is an index if it stands in brackets. In a length it is the row's number.
    fn bare_index(&mut self, term: &Term, name: &str) -> Option<Expression> {
        if let Role::LengthOf(list) = self.role {
            let rows = self
                .description
                .fields
                .lists_around(list)
                .pop()
                .filter(|_| name == "i")?;
            return Some(self.index(format!("#{rows}")));
        }
        let terms = self.test?.terms().into_iter().flat_map(Term::all);
        let indexed = terms.filter(|other| matches!(other.kind, TermKind::Name(..)));
        let is_in_brackets = indexed
            .flat_map(Term::inner)
            .flat_map(Term::all)
            .any(|index| index == term);
        is_in_brackets.then(|| self.index(name.into()))
    }

    fn index(&mut self, name: String) -> Expression {
        let known = self.indexes.iter().position(|known| *known == name);
        Expression::Index(known.unwrap_or_else(|| {
            self.indexes.push(name);
            self.indexes.len() - 1
        }))
    }

    fn choose(&mut self, key: String, options: &[usize]) -> usize {
        let (taken, count) = self.choices.entry(key).or_insert((0, options.len()));
        *count = (*count).max(options.len());
        options[*taken % options.len()]
    }

    /// Written indexes lead into the field as far as they can, and any others are of the rows around it.
    fn value(&mut self, term: &Term, wants_length: bool) -> Result<(Expression, Sort), Fault> {
        let fields = &self.description.fields;
        let TermKind::Name(name, written) = &term.kind else {
            return Err(term.place.fault("expected a name"));
        };
        let named = self.choose(name.clone(), &fields.named(name));
        let around = fields.lists_around(named);
        let depth = std::iter::successors(Some(named), |field| {
            let opens = fields.is_sequence(*field) || self.description.is_function;
            fields[*field].children.first().copied().filter(|_| opens)
        });
        let mut depth = depth.count() - 1;
        if wants_length && fields[named].ty.kind == Kind::String && !around.is_empty() {
            depth = 0;
        }
        let outer_count = written.len().saturating_sub(depth);
        if outer_count > around.len() {
            return Err(written[0].place.fault(format!(
                "{name} has too many indexes; it is not a list of that depth"
            )));
        }
        let mut given = BTreeMap::new();
        for (list, index) in around[around.len() - outer_count..].iter().zip(written) {
            given.insert(*list, self.number(index)?);
        }
        let mut field = named;
        for index in &written[outer_count..] {
            let children = &fields[field].children;
            field = match (fields.is_sequence(field), self.description.constant(index)) {
                (true, _) => {
                    given.insert(field, self.number(index)?);
                    children[0]
                }
                (false, Some(Value::Int(column))) => {
                    let column = usize::try_from(column)
                        .ok()
                        .and_then(|column| children.get(column));
                    *column.ok_or_else(|| {
                        index
                            .place
                            .fault(format!("{} has no such item", fields.spell(field)))
                    })?
                }
                (false, _) if self.description.is_index(index) && !children.is_empty() => self
                    .choose(
                        format!("[{}]", index.bare_name().unwrap_or_default()),
                        children,
                    ),
                (false, _) => {
                    return Err(index
                        .place
                        .fault("expected a number, or a new letter for every item"));
                }
            };
        }
        let access = fields.access(field, |list| {
            given
                .remove(&list)
                .unwrap_or_else(|| self.index(format!("#{list}")))
        });
        Ok((Expression::Value(access), sort_of(&fields[field].ty.kind)))
    }

    /// Every number, letter or string below a list.
    fn items_of(&mut self, list: Expression, place: Place) -> Result<(Expression, Sort), Fault> {
        let fields = &self.description.fields;
        let Some(list) = list.access() else {
            return Err(place.fault("expected a list"));
        };
        let mut field = list.field;
        while matches!(fields[field].ty.kind, Kind::List(_)) {
            field = fields[field].children[0];
        }
        if sort_of(&fields[field].ty.kind) == Sort::List {
            return Err(place.fault(format!(
                "{} has rows of several fields; name one of them",
                fields.spell(list.field)
            )));
        }
        let mut known = list.indexes().cloned();
        let mut level = 0;
        let access = fields.access(field, |_| {
            known.next().unwrap_or_else(|| {
                level += 1;
                self.index(format!("@{level}"))
            })
        });
        Ok((Expression::Value(access), sort_of(&fields[field].ty.kind)))
    }
}

/// The arguments of the test's totals.
fn totals_in(test: &Test) -> Vec<&Term> {
    let terms = test.terms().into_iter().flat_map(Term::all);
    let arguments = terms.filter_map(|term| match &term.kind {
        TermKind::Call(name, arguments)
            if ["sum", "min", "max"].contains(&&**name) && arguments.len() == 1 =>
        {
            arguments.first()
        }
        _ => None,
    });
    arguments.collect()
}

fn sort_of(kind: &Kind) -> Sort {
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
