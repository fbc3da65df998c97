//! The functions that a rule may call, and the rows that a total runs over.

use super::chains::Test;
use super::indexes;
use super::names::FUNCTIONS;
use super::reader::{Sort, TermReader};
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Term, TermKind};
use crate::input::parse::resolved::fields::OVER_TESTS;
use crate::input::schema::algebra::expression::{Access, Expression, Total};
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;
use crate::text::suggest;

impl TermReader<'_> {
    /// The length of a term that is a list or a string.
    pub fn sequence(&mut self, term: &Term) -> Result<Option<Expression>, NotationError> {
        if !matches!(&term.kind, TermKind::Name(name, _) if self.fields.has(name)) {
            return Ok(None);
        }
        let Some(access) = self.value(term, true)?.0.access().cloned() else {
            return Ok(None);
        };
        let field = &self.fields[access.field];
        Ok(match field.ty.kind {
            Kind::List(_) | Kind::String => Some(Expression::Length(access)),
            Kind::Tuple(_) => Some(Expression::Number(field.children.len() as i128)),
            _ => None,
        })
    }

    pub fn call(
        &mut self,
        place: Place,
        name: &str,
        arguments: &[Term],
    ) -> Result<Expression, NotationError> {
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
            ("floor", [inner]) => self.number(inner),
            ("frac", [above, below]) => self.number(&Term::binary(
                Operator::Divide,
                above.clone(),
                below.clone(),
            )),
            ("ceil", [inner]) => match (&inner.kind, &inner.inner()[..]) {
                (TermKind::Binary(Operator::Divide, ..), [above, below]) => {
                    self.divide_up(above, below)
                }
                (TermKind::Call(name, _), [above, below]) if name == "frac" => {
                    self.divide_up(above, below)
                }
                _ => Err(inner.place.fault("expected a division, as in ceil(n / 2)")),
            },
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

    fn divide_up(&mut self, above: &Term, below: &Term) -> Result<Expression, NotationError> {
        let less_one = Term::binary(
            Operator::Subtract,
            above.clone(),
            above.beside(TermKind::Integer(1)),
        );
        Ok(self
            .number(&Term::binary(Operator::Divide, less_one, below.clone()))?
            .plus(1))
    }

    /// A total runs over the indexes that only it has or, with none, over the innermost rows.
    fn fold(&mut self, operator: Operator, inner: &Term) -> Result<Expression, NotationError> {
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
        let deepest = indexes::deepest(&[&term], self.fields);
        if own.is_empty() {
            own.extend(
                deepest
                    .as_ref()
                    .and_then(|access| indexes::index_of(access.indexes().next_back()?)),
            );
        }
        let each = match deepest {
            Some(each) if !own.is_empty() => each,
            _ if operator == Operator::Add && self.fields.tests.is_some() => Access {
                field: OVER_TESTS,
                param: OVER_TESTS,
                steps: Vec::new(),
            },
            _ => {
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
        // The total's own indexes get new names, so that the rule around it may use theirs too.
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

    fn count(&mut self, within: &Term, wanted: &Term) -> Result<Expression, NotationError> {
        let fields = self.fields;
        let named = self.term(within)?.0.access().cloned();
        let (Some(mut access), TermKind::Name(..)) = (named, &within.kind) else {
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
        let wanted_value = match self.fields.constant(wanted) {
            Some(Value::Str(text)) if !has_words && text.chars().count() == 1 => {
                text.chars().next().map(Value::Char)
            }
            Some(Value::Int(flag @ (0 | 1))) if inside.iter().any(|ty| ty.kind == Kind::Bool) => {
                Some(Value::Bool(flag == 1))
            }
            other => other,
        };
        let can_be = |value: &Value| {
            inside[1..].iter().any(|ty| {
                matches!(
                    (value, &ty.kind),
                    (Value::Char(_), Kind::Char)
                        | (Value::Str(_), Kind::String)
                        | (Value::Bool(_), Kind::Bool)
                        | (Value::Int(_), Kind::Int | Kind::Long)
                )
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
    fn count_in_rows(&mut self, within: &Term, wanted: &Term) -> Result<Expression, NotationError> {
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
