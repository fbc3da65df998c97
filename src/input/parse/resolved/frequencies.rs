//! Reads the claims on how often values occur: `x in a`, `count(a, x)` for each `x`, and distinct cells.

use super::drafts::RuleRole;
use super::resolver::Resolver;
use super::terms::chains::Test;
use super::terms::indexes;
use super::terms::reader::{Sort, TermReader, sort_of};
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::parsed::syntax::{Claim, Sign, Term, TermKind};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::frequency::{Frequency, FrequencyKeys, Series};
use crate::input::schema::nodes::structure::Handover;
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

const ONCE: Expression = Expression::Number(1);
const NEVER: Expression = Expression::Number(0);

impl Resolver {
    /// A node that is given by its value must be the only one with that value.
    pub fn add_membership(&mut self, subject: &Term, list: &Term) -> Result<(), NotationError> {
        let (keys, counted) = self.keys_and_items(subject, list)?;
        let key_field = keys.terms[0].access().map(|access| access.field);
        if key_field
            .is_some_and(|field| matches!(self.fields[field].ty.handover, Handover::NodeOf(..)))
        {
            let holder = self.fields.subject_fields(list)?[0];
            self.set_word(subject.place, &[holder], "distinct")?;
        }
        self.add_frequency(
            subject.place,
            counted,
            FrequencyKeys::Of(keys),
            [ONCE, Frequency::OFTEN],
        )
    }

    pub fn add_distinct_cells(&mut self, place: Place, field: usize) -> Result<(), NotationError> {
        self.add_frequency(
            place,
            self.series_of(&[field]),
            FrequencyKeys::Occurring,
            [NEVER, ONCE],
        )
    }

    pub fn add_frequency(
        &mut self,
        place: Place,
        counted: Series,
        keys: FrequencyKeys,
        times: [Expression; 2],
    ) -> Result<(), NotationError> {
        let mut frequency = Frequency::new(counted, keys, times, place.line);
        let mut fields = Vec::new();
        frequency.rewrite(&mut |part| {
            fields.extend(part.subject().map(|access| access.field));
            None
        });
        if fields.iter().any(|field| {
            *field >= self.fields.all.len()
                || self.fields.is_of_answer(*field)
                || Some(*field) == self.fields.tests
        }) {
            return Err(place.fault("this can be said only of the values of one test's input"));
        }
        self.shaped
            .extend(fields.into_iter().map(|field| (place, field)));
        self.frequencies.push(frequency);
        Ok(())
    }

    /// Reads `count(a, x) <= 2` where `x` is no fixed value, and says whether the claim was one.
    pub fn read_count_of_each(&mut self, claim: &Claim) -> Result<bool, NotationError> {
        let (chain, range) = match claim {
            Claim::Where(chain, range) => (&**chain, Some(&**range)),
            chain => (chain, None),
        };
        let Claim::Chain(groups, signs) = chain else {
            return Ok(false);
        };
        let counts = groups
            .iter()
            .enumerate()
            .find_map(|(at, group)| match &group[0].kind {
                TermKind::Call(name, arguments)
                    if name == "count" && arguments.len() == 2 && !arguments[1].is_constant() =>
                {
                    Some((at, &arguments[0], &arguments[1]))
                }
                _ => None,
            });
        let Some((at, list, key)) = counts else {
            return Ok(false);
        };
        let fault = || {
            key.place.fault("the count of each value can only be bounded, as in `1 <= count(a, x) <= 2 (1 <= x <= n)`")
        };
        if groups.iter().any(|group| group.len() > 1) || at > 1 || at + 2 < groups.len() {
            return Err(fault());
        }
        let mut times = [NEVER, Frequency::OFTEN];
        for (other, sign) in (0..groups.len()).filter(|other| *other != at).zip(signs) {
            let bound = self.single_number(&groups[other][0])?;
            let is_upper = (other > at) == matches!(sign, Sign::Less | Sign::AtMost);
            let strictness = i128::from(matches!(sign, Sign::Less | Sign::Greater));
            match sign {
                Sign::Unequal => return Err(fault()),
                Sign::Equal => times = [bound.clone(), bound],
                _ if is_upper => times[1] = bound.plus(-strictness),
                _ => times[0] = bound.plus(strictness),
            }
        }
        // `count(row, 1)` is about each row alone, so a count over all the rows would surprise.
        let holder = self.fields.subject_fields(list)?[0];
        if matches!(self.fields[holder].ty.kind, Kind::List(_) | Kind::String)
            && !self.fields.lists_around(holder).is_empty()
        {
            return Err(list.place.fault(
                "each value can be counted only in a whole list, and not in each row's own",
            ));
        }
        let (keys, counted) = match range {
            None if self.fields.is_index(key) => {
                (FrequencyKeys::Occurring, self.items_in(list, None)?)
            }
            None => {
                let (keys, counted) = self.keys_and_items(key, list)?;
                (FrequencyKeys::Of(keys), counted)
            }
            Some(Claim::Chain(ends, signs))
                if self.fields.is_index(key)
                    && matches!(
                        signs[..],
                        [Sign::Less | Sign::AtMost, Sign::Less | Sign::AtMost]
                    )
                    && ends[1] == [key.clone()] =>
            {
                let ends = [
                    self.single_number(&ends[0][0])?
                        .plus(i128::from(signs[0] == Sign::Less)),
                    self.single_number(&ends[2][0])?
                        .plus(-i128::from(signs[1] == Sign::Less)),
                ];
                (
                    FrequencyKeys::Between(ends),
                    self.items_in(list, Some(Sort::Number))?,
                )
            }
            Some(_) => return Err(fault()),
        };
        self.add_frequency(key.place, counted, keys, times)
            .map(|()| true)
    }

    fn single_number(&self, term: &Term) -> Result<Expression, NotationError> {
        let mut reader = TermReader::new(&self.fields, RuleRole::Stated, None);
        let number = reader.number(term)?;
        match reader.indexes.is_empty() {
            true => Ok(number),
            false => Err(term
                .place
                .fault("expected a single number, and not one for each row")),
        }
    }

    /// The values of `subject`, and those of the same sort in `list`. Both may be tuples.
    fn keys_and_items(
        &self,
        subject: &Term,
        list: &Term,
    ) -> Result<(Series, Series), NotationError> {
        let (subjects, lists) = (parts_of(subject), parts_of(list));
        if subjects.len() != lists.len() {
            return Err(list
                .place
                .fault("these two have different numbers of parts"));
        }
        let whole = Test::Compare(subject.clone(), Sign::Equal, subject.clone());
        let mut reader = TermReader::new(&self.fields, RuleRole::Stated, Some(&whole));
        let (mut terms, mut fields) = (Vec::new(), Vec::new());
        for (subject, list) in subjects.into_iter().zip(lists) {
            let (mut term, mut sort) = reader.term(subject)?;
            if sort == Sort::List {
                (term, sort) = reader.items_of(term, subject.place)?;
            }
            if let Expression::Constant(Value::Str(text)) = &term
                && let Ok(letter) = text.parse()
                && self.field_in(list, Some(Sort::Text)).is_err()
            {
                (term, sort) = (Expression::Constant(Value::Char(letter)), Sort::Letter);
            }
            terms.push(term);
            fields.push(self.field_in(list, Some(sort))?);
        }
        let is_in_row = |field: &usize| self.fields[*field].parent == self.fields[fields[0]].parent;
        if !fields.iter().all(is_in_row) || reader.choices.values().any(|(_, count)| *count > 1) {
            return Err(subject
                .place
                .fault("expected fields of one group of rows, with names of their own"));
        }
        let keys = self
            .series(terms, &reader.indexes)
            .map_err(|why| subject.place.fault(why))?;
        Ok((keys, self.series_of(&fields)))
    }

    fn items_in(&self, list: &Term, sort: Option<Sort>) -> Result<Series, NotationError> {
        Ok(self.series_of(&[self.field_in(list, sort)?]))
    }

    /// The outermost field below `list` that has many values, of that sort or of any.
    fn field_in(&self, list: &Term, sort: Option<Sort>) -> Result<usize, NotationError> {
        let is_like = |field: &usize| {
            let kind = &self.fields[*field].ty.kind;
            sort.map_or(sort_of(kind) != Sort::List, |sort| sort == sort_of(kind))
                && *kind != Kind::Bool
                && !self.fields.lists_around(*field).is_empty()
        };
        let holder = self.fields.subject_fields(list)?[0];
        let field = self.fields.below(holder).into_iter().find(is_like);
        field.ok_or_else(|| {
            list.place
                .fault("expected a list of such values in the input, or a set in { }")
        })
    }

    fn series_of(&self, fields: &[usize]) -> Series {
        let value = |field: &usize| Expression::Value(self.fields.every(*field));
        Series {
            terms: fields.iter().map(value).collect(),
            each: Some(self.fields.every(fields[0])),
            is_distinct: false,
        }
    }

    /// Numbers the indexes of the terms, whose `names` a `TermReader` has given.
    pub fn series(&self, terms: Vec<Expression>, names: &[String]) -> Result<Series, String> {
        let as_side = |term| Condition::numbers(term, Relation::Equal, NEVER);
        let mut all = Condition::All(terms.into_iter().map(as_side).collect());
        let each = indexes::number(&mut all, names, &self.fields)?;
        Ok(Series {
            terms: all.sides().into_iter().step_by(2).cloned().collect(),
            each,
            is_distinct: false,
        })
    }
}

fn parts_of(term: &Term) -> Vec<&Term> {
    match &term.kind {
        TermKind::Tuple(parts) => parts.iter().collect(),
        _ => vec![term],
    }
}
