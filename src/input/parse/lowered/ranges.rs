//! Puts the bounds into the types, and says which rules the types then hold.

use std::sync::Arc;

use super::bounds::{BoundSlot, Bounds, End, SlotBounds};
use super::lowering::Lowering;
use super::several_tests::TestSum;
use crate::input::parse::error::NotationError;
use crate::input::parse::resolved::drafts::{DraftRule, RuleRole};
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::Expression;
use crate::input::schema::algebra::interval::{Interval, Operator, saturate};
use crate::input::schema::span::{Bound, Span};
use crate::input::schema::types::Kind;
use crate::input::schema::value::Value;

/// One end of a range as the types will have it, with the numbers that it can be.
pub type EndFormula = Option<(Expression, Interval)>;

/// What the bounds decide, worked out while the description cannot change.
pub struct Decisions {
    pub ends: Vec<(BoundSlot, [EndFormula; 2])>,
    /// For each rule, this has its condition and whether the types will hold it.
    pub rules: Vec<(Condition, bool)>,
    pub sums: Vec<Interval>,
}

impl Lowering<'_> {
    pub fn decide(&self, sums: &[TestSum]) -> Result<Decisions, NotationError> {
        let mut bounds = Bounds::of(self)?;
        for (slot, own) in bounds.slots.clone() {
            let pruned = prune(&bounds, slot, own);
            bounds.slots.insert(slot, pruned);
        }
        let mut ends: Vec<_> = (bounds.slots.iter())
            .map(|(slot, own)| (*slot, choose_ends(&bounds, *slot, own)))
            .collect();
        for (field, formula) in &self.lengths {
            let end = Some((
                formula.clone(),
                bounds.evaluate(formula, None).unwrap_or(Interval::ALL),
            ));
            ends.push((BoundSlot::Length(*field), [end.clone(), end]));
        }
        let mut rules = Vec::new();
        for rule in &self.rules {
            let condition = bounds.without_idle_options(rule);
            // An exact length drops its other bounds, so rules that give those have to stay.
            let loses_bounds = |part: &Expression| {
                let slot = part.access().map(|access| match part {
                    Expression::Length(_) => BoundSlot::Length(access.field),
                    _ => BoundSlot::Value(access.field),
                });
                slot.is_some_and(|slot| !is_kept_whole(&bounds, slot))
            };
            let is_in_types = matches!(&condition, Condition::Compare(one) if bounds.is_certain(one, rule.each.as_ref())
                && (!condition.any(&loses_bounds) || one.relation == Relation::Equal && is_exact(&bounds, &one.left, &one.right)));
            self.check_lone_item(&bounds, rule)?;
            rules.push((condition, is_in_types));
        }
        let sums = sums
            .iter()
            .map(|sum| bounds.evaluate(&sum.term, None).unwrap_or(Interval::ALL))
            .collect();
        Ok(Decisions { ends, rules, sums })
    }

    pub fn set_range(&mut self, slot: BoundSlot, [low, high]: [EndFormula; 2]) {
        let mut bound = |end: EndFormula, open: Bound| {
            let Some((formula, range)) = end else {
                return open;
            };
            match formula.split_offset() {
                (Expression::Number(_), number) => Bound::Number(saturate(number)),
                (base, offset) => Bound::Size {
                    size: self.size_of(base, range.minus(Interval::of(offset))),
                    offset: saturate(offset),
                },
            }
        };
        let span = Span {
            low: bound(low, Bound::Lowest),
            high: bound(high, Bound::Highest),
        };
        match slot {
            BoundSlot::Size(size) => {
                self.sizes[size].range = span;
                if let Some(param) = self.sizes[size].param {
                    let field = self.fields.params[param];
                    self.types[field].range = Some(span);
                }
            }
            BoundSlot::Value(field) => self.types[field].range = Some(span),
            BoundSlot::Length(field) => self.types[field].length = Some(span),
        }
    }

    pub fn set_remainders(&mut self) {
        for rule in &self.rules {
            let Condition::Compare(one) = &rule.condition else {
                continue;
            };
            for sides in [(&one.left, &one.right), (&one.right, &one.left)] {
                if let (
                    Expression::Binary(Operator::Remainder, value, divisor),
                    Expression::Number(remainder),
                ) = sides
                    && let (
                        Expression::Value(access),
                        Expression::Number(divisor @ 2..=1_000_000_000),
                    ) = (&**value, &**divisor)
                    && (0..*divisor).contains(remainder)
                    && access.is_every()
                {
                    let remainder = match one.relation {
                        Relation::Equal => *remainder,
                        Relation::Unequal if *divisor == 2 => 1 - remainder,
                        _ => continue,
                    };
                    self.types[access.field].remainder =
                        Some((saturate(*divisor), saturate(remainder)));
                }
            }
        }
    }

    pub fn set_local_lengths(&mut self) {
        for rule in self.rules.clone() {
            if let (RuleRole::LengthOf(list), Condition::Compare(one)) = (rule.role, rule.condition)
                && !one.right.is_of_sizes()
            {
                for count in one
                    .right
                    .leaves()
                    .into_iter()
                    .filter_map(Expression::access)
                {
                    self.types[count.field].count_field = Some(count.field);
                }
                self.types[list].local_length = Some(Arc::new(one.right));
            }
        }
        for ty in &mut self.types {
            let members = ty.one_of.iter().filter_map(Value::as_int);
            if let Some((low, high)) = members.clone().min().zip(members.max()) {
                ty.range = Some(Span::between(low, high));
            }
        }
    }

    /// Gives true if the float's type now says all that the rule does.
    pub fn set_float_bound(&mut self, rule: &DraftRule) -> bool {
        let Condition::Compare(one) = &rule.condition else {
            return false;
        };
        for (own, other, end) in [
            (&one.left, &one.right, End::High),
            (&one.right, &one.left, End::Low),
        ] {
            let Expression::Value(access) = own else {
                continue;
            };
            let is_bound =
                matches!(one.relation, Relation::Less | Relation::AtMost) && access.is_every();
            if !is_bound
                || self.types[access.field].kind != Kind::Float
                || self.fields.is_of_answer(access.field)
            {
                continue;
            }
            let inward = |real: f64| match (one.relation, end) {
                (Relation::Less, End::High) => real.next_down(),
                (Relation::Less, End::Low) => real.next_up(),
                _ => real,
            };
            let bound = match other {
                Expression::Number(number) => Bound::Real(inward(*number as f64)),
                Expression::Constant(Value::Float(real)) => Bound::Real(inward(*real)),
                Expression::Size(size) => Bound::Size {
                    size: *size,
                    offset: 0,
                },
                _ => continue,
            };
            let span = self.types[access.field].range.get_or_insert(Span {
                low: Bound::Lowest,
                high: Bound::Highest,
            });
            let present = if end == End::High {
                &mut span.high
            } else {
                &mut span.low
            };
            match (*present, bound) {
                (Bound::Real(old), Bound::Real(new)) => {
                    *present = Bound::Real(if end == End::High {
                        old.min(new)
                    } else {
                        old.max(new)
                    })
                }
                (Bound::Lowest | Bound::Highest, _) => *present = bound,
                _ => return false,
            }
            return bound.size().is_none();
        }
        false
    }
}

/// Drops the formulas that a size's range cannot hold, so that their rules stay rules.
fn prune(bounds: &Bounds, slot: BoundSlot, mut own: SlotBounds) -> SlotBounds {
    if !matches!(slot, BoundSlot::Size(_)) {
        return own;
    }
    for end in [End::Low, End::High] {
        let whole = own.formulas[end as usize]
            .iter()
            .find(|formula| covers(bounds, formula, end, own.range))
            .cloned();
        own.formulas[end as usize] = Vec::from_iter(whole);
    }
    own
}

/// Whether the formula never passes that end of the range, so that the range's own end can go.
fn covers(bounds: &Bounds, formula: &Expression, end: End, range: Interval) -> bool {
    bounds.evaluate(formula, None).is_ok_and(|own| match end {
        End::Low => own.low >= range.low || range.low < i64::MIN.into(),
        End::High => own.high <= range.high || range.high > i64::MAX.into(),
    })
}

fn exact_formula(own: &SlotBounds) -> Option<&Expression> {
    own.formulas[0]
        .iter()
        .find(|formula| own.formulas[1].contains(formula))
}

fn is_kept_whole(bounds: &Bounds, slot: BoundSlot) -> bool {
    let own = bounds.get(slot);
    exact_formula(&own).is_none_or(|exact| {
        own.formulas.iter().all(|all| all.len() == 1)
            && [End::Low, End::High]
                .iter()
                .all(|end| covers(bounds, exact, *end, own.range))
    })
}

fn is_exact(bounds: &Bounds, left: &Expression, right: &Expression) -> bool {
    [(left, right), (right, left)].iter().any(|(own, other)| {
        bounds
            .slot(own)
            .is_some_and(|slot| exact_formula(&bounds.get(slot)) == Some(other))
    })
}

/// Several bounds on one end become one: the least or the greatest of them.
fn choose_ends(bounds: &Bounds, slot: BoundSlot, own: &SlotBounds) -> [EndFormula; 2] {
    [End::Low, End::High].map(|end| {
        let (number, operator) = match end {
            End::Low => (own.range.low, Operator::Max),
            End::High => (own.range.high, Operator::Min),
        };
        let mut formulas = own.formulas[end as usize].clone();
        if i64::try_from(number).is_ok()
            && !formulas
                .iter()
                .any(|formula| covers(bounds, formula, end, own.range))
        {
            formulas.push(Expression::Number(number));
        }
        let exact = match slot {
            BoundSlot::Size(_) => None,
            BoundSlot::Value(_) | BoundSlot::Length(_) => exact_formula(own).cloned(),
        };
        let formula = exact.or_else(|| {
            formulas
                .into_iter()
                .reduce(|a, b| Expression::binary(operator, a, b))
        })?;
        let range = bounds.evaluate(&formula, None).unwrap_or(Interval::ALL);
        Some((formula, range))
    })
}
