//! Refuses descriptions that can be read, but would not mean what they seem to.

use super::bounds::{Bounds, Slot};
use super::description::{Description, DraftRule};
use super::{Fault, Place};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::span::{Bound, Span};
use crate::input::schema::types::Kind;

impl Description {
    /// A bound that the field's type has no room for would be cut short with nothing said.
    pub(super) fn check_widths(&self) -> Result<(), Fault> {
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
                if self.fields[access.field].ty.kind == Kind::Int && i32::try_from(bound).is_err() {
                    return Err(rule.place.fault(format!("{name} is an int, which has 32 bits, so it cannot reach {bound}; make it a long")));
                } else if self.fields.is_integer(access.field) && i64::try_from(bound).is_err() {
                    return Err(rule.place.fault(format!("{name} has 64 bits, so it cannot reach {bound}; make it a string that matches /0|[1-9][0-9]*/")));
                }
            }
        }
        Ok(())
    }

    /// `1 <= a[k] <= 9` bounds only one item where `k` is a field, which is seldom what was meant.
    pub(super) fn check_lone_item(&self, bounds: &Bounds, rule: &DraftRule) -> Result<(), Fault> {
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
            let is_unbounded = !bounds.slots.contains_key(&Slot::Value(access.field))
                && self.fields[access.field].ty.one_of.is_empty();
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

    pub(super) fn is_vertex(&self, field: usize) -> bool {
        let ty = &self.fields[field].ty;
        self.fields.is_integer(field) && ty.has_both_bounds() && ty.one_of.is_empty()
    }

    pub(super) fn check_fields(&self) -> Result<(), Fault> {
        for (field, own) in self.fields.all.iter().enumerate() {
            let ty = &own.ty;
            let fault = |message: &str| {
                Err(self
                    .place_of(field)
                    .fault(format!("{} {message}", self.fields.spell(field))))
            };
            if !ty.graph.is_empty() {
                let row = &self.fields[own.children[0]];
                let ends = match row.ty.kind {
                    Kind::List(_)
                        if row
                            .ty
                            .length
                            .is_some_and(|span| matches!(span.low, Bound::Number(2..))) =>
                    {
                        &row.children[..1]
                    }
                    Kind::Tuple(_) => row.children.get(..2).unwrap_or_default(),
                    _ => &[],
                };
                self.check_ends(self.place_of(field), ends)?;
            }
            if let Some(Span {
                low: Bound::Real(low),
                high: Bound::Real(high),
            }) = ty.range
                && low > high
            {
                let is_about = |rule: &&DraftRule| {
                    rule.condition
                        .any(&|part| part.access().is_some_and(|access| access.field == field))
                };
                return Err(self.unmeetable(
                    self.rules
                        .iter()
                        .filter(is_about)
                        .map(|rule| rule.place.line)
                        .collect(),
                    self.place_of(field),
                ));
            }
            let is_indexed = |part: &Expression| {
                part.access()
                    .is_some_and(|access| own.children.contains(&access.field))
            };
            if ty.kind == Kind::String
                && ty
                    .letters()
                    .is_some_and(|alphabet| !alphabet.ends().1.is_ascii())
                && self
                    .rules
                    .iter()
                    .any(|rule| rule.condition.any(&is_indexed))
            {
                return fault(
                    "has letters beyond ASCII, so a rule cannot index them; use `matches`",
                );
            }
        }
        Ok(())
    }

    pub(super) fn check_ends(&self, place: Place, ends: &[usize]) -> Result<(), Fault> {
        if ends.is_empty() || !ends.iter().all(|end| self.is_vertex(*end)) {
            return Err(place.fault("a graph's rows must start with two whole numbers that have bounds, as in 1 <= u, v <= n"));
        }
        let has_local_bound = self.rules.iter().any(|rule| {
            let leaves: Vec<&Expression> = rule.condition.leaves().collect();
            let mut fields = leaves.iter().filter_map(|leaf| leaf.access());
            fields.clone().any(|access| ends.contains(&access.field))
                && fields.any(|access| self.fields[access.field].ty.count_field.is_some())
        });
        match has_local_bound {
            true => Err(place.fault("a graph's vertices must be counted outside any group; for several graphs, use `t tests:`")),
            false => Ok(()),
        }
    }
}
