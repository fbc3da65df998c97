//! Refuses descriptions that can be read, but would not mean what they seem to.

use super::bounds::{BoundSlot, Bounds};
use super::lowering::Lowering;
use crate::input::parse::error::NotationError;
use crate::input::parse::resolved::drafts::DraftRule;
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::definition::Schema;
use crate::input::schema::span::{Bound, Span};
use crate::input::schema::types::Kind;

/// An input is checked after each of the shrinker's edits, so that must stay quick.
const MOST_PAIRS: i64 = 4_000_000;

impl Lowering<'_> {
    /// A bound that the field's type has no room for would be cut short with nothing said.
    pub fn check_widths(&self) -> Result<(), NotationError> {
        for rule in self
            .rules
            .iter()
            .filter(|rule| !self.speaks_of_answer(rule))
        {
            let Condition::Compare(one) = &rule.condition else {
                continue;
            };
            for (low, high) in one.inequalities() {
                let (access, bound) = match (low.split_offset(), high.split_offset()) {
                    ((Expression::Value(access), own), (Expression::Number(_), other))
                    | ((Expression::Number(_), other), (Expression::Value(access), own)) => {
                        (access, other.saturating_sub(own))
                    }
                    _ => continue,
                };
                let name = self.fields.spell(access.field);
                if self.types[access.field].kind == Kind::Int && i32::try_from(bound).is_err() {
                    return Err(rule.place.fault(format!("{name} is an int, which has 32 bits, so it cannot reach {bound}; make it a long")));
                } else if self.fields.is_integer(access.field) && i64::try_from(bound).is_err() {
                    return Err(rule.place.fault(format!("{name} has 64 bits, so it cannot reach {bound}; make it a string that matches /0|[1-9][0-9]*/")));
                }
            }
        }
        Ok(())
    }

    /// `1 <= a[k] <= 9` bounds only one item where `k` is a field, which is seldom what was meant.
    pub fn check_lone_item(&self, bounds: &Bounds, rule: &DraftRule) -> Result<(), NotationError> {
        let Condition::Compare(one) = &rule.condition else {
            return Ok(());
        };
        if !matches!(one.relation, Relation::Less | Relation::AtMost) {
            return Ok(());
        }
        for side in [&one.left, &one.right] {
            let Expression::Value(access) = side else {
                continue;
            };
            let index = access.indexes().find_map(|index| match index {
                Expression::Size(size) => Some(self.sizes[*size].name.clone()),
                other => Some(self.fields.spell(other.access()?.field)),
            });
            let is_unbounded = !bounds.slots.contains_key(&BoundSlot::Value(access.field))
                && self.types[access.field].one_of.is_empty();
            if let Some(index) = index
                && is_unbounded
                && self.fields.is_integer(access.field)
            {
                return Err(rule.place.fault(format!(
                    "{index} is a field, so this bounds only the item that it points at, and the others have no bounds; \
                     for every item, use a letter that is not a field's name"
                )));
            }
        }
        Ok(())
    }

    pub fn check_pairs(&self, schema: &Schema) -> Result<(), NotationError> {
        let [_, greatest] = schema.stated_ends();
        let longest = |list: usize| {
            self.types[list]
                .length
                .map_or(i64::MAX, |span| span.high.int(&greatest))
        };
        for (rule, across) in &self.pairs {
            let lists = rule
                .each
                .iter()
                .chain([across])
                .flat_map(|way| self.fields.lists_around(way.field));
            if self.speaks_of_answer(rule) {
                return Err(rule
                    .place
                    .fault("a rule on pairs can be only about the input"));
            } else if lists.map(longest).fold(1, i64::saturating_mul) > MOST_PAIRS {
                return Err(rule.place.fault(
                    "this has to be tried on every pair of items, so its lists may have at most 2,000 items each; \
                     longer ones can have `a[i] != b[j]`, `a[i] < b[j]`, and rules on a[i] and a[i+1]",
                ));
            }
        }
        Ok(())
    }

    pub fn check_fields(&self) -> Result<(), NotationError> {
        for field in 0..self.types.len() {
            self.check_graph(field)?;
            self.check_float_range(field)?;
            self.check_indexed_letters(field)?;
        }
        Ok(())
    }

    fn check_float_range(&self, field: usize) -> Result<(), NotationError> {
        match self.types[field].range {
            Some(Span {
                low: Bound::Real(low),
                high: Bound::Real(high),
            }) if low > high => {
                let names_it =
                    |part: &Expression| part.access().is_some_and(|access| access.field == field);
                let rules = self
                    .rules
                    .iter()
                    .filter(|rule| rule.condition.any(&names_it));
                let lines = rules.map(|rule| rule.place.line).collect();
                Err(self.resolved.lines.unmeetable(lines, self.place_of(field)))
            }
            _ => Ok(()),
        }
    }

    fn check_indexed_letters(&self, field: usize) -> Result<(), NotationError> {
        let ty = &self.types[field];
        let letters = &self.fields[field].children;
        let is_letter = |part: &Expression| {
            part.access()
                .is_some_and(|access| letters.contains(&access.field))
        };
        if ty.kind == Kind::String
            && ty
                .letters()
                .is_some_and(|alphabet| !alphabet.ends().1.is_ascii())
            && self.rules.iter().any(|rule| rule.condition.any(&is_letter))
        {
            return Err(self.place_of(field).fault(format!(
                "{} has letters beyond ASCII, so a rule cannot index them; use `matches`",
                self.fields.spell(field)
            )));
        }
        Ok(())
    }
}
