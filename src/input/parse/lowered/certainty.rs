//! Which rules the bounds make certain, and which they make impossible.

use std::collections::BTreeMap;

use super::bounds::{BoundSlot, Bounds, End, implies};
use crate::input::parse::error::NotationError;
use crate::input::parse::resolved::drafts::DraftRule;
use crate::input::rules::solve;
use crate::input::schema::algebra::condition::{Condition, RuleComparison};
use crate::input::schema::algebra::expression::{Access, Expression};
use crate::input::schema::algebra::interval::{Interval, Operator};

impl Bounds<'_> {
    /// A qualifier such as `(1 <= i <= n)` leaves options that no index can take.
    pub fn without_idle_options(&self, rule: &DraftRule) -> Condition {
        fn options(condition: &Condition) -> Vec<&Condition> {
            match condition {
                Condition::Any(any) => any.iter().flat_map(options).collect(),
                other => vec![other],
            }
        }
        let is_idle = |option: &&Condition| match option {
            Condition::Compare(one) => {
                let leaves = [one.left.leaves(), one.right.leaves()].concat();
                leaves
                    .iter()
                    .any(|leaf| matches!(leaf, Expression::Index(_)))
                    && leaves
                        .iter()
                        .all(|leaf| matches!(leaf, Expression::Index(_) | Expression::Size(_)))
                    && self.is_certain(&one.negated(), rule.each.as_ref())
            }
            Condition::All(_) | Condition::Any(_) => false,
        };
        let mut left: Vec<Condition> = options(&rule.condition)
            .into_iter()
            .filter(|option| !is_idle(option))
            .cloned()
            .collect();
        match left.len() {
            0 => rule.condition.clone(),
            1 => left.remove(0),
            _ => Condition::Any(left),
        }
    }

    /// Whether the comparison holds for any values within their bounds.
    pub fn is_certain(&self, comparison: &RuleComparison, each: Option<&Access>) -> bool {
        let holds = |(low, high): &(Expression, Expression)| {
            let may_be_undefined = |side: &Expression| {
                side.any(&|part| matches!(part, Expression::Binary(Operator::Divide | Operator::Remainder | Operator::Power, _, by) if !matches!(**by, Expression::Number(1..))))
            };
            let by_numbers = self
                .evaluate(low, each)
                .ok()
                .zip(self.evaluate(high, each).ok());
            let by_formula = |own: &Expression, end, other: &Expression| {
                let mut known = self.formulas(own, end, each);
                if let (Expression::Size(size), offset) = own.split_offset() {
                    let earlier = self.get(BoundSlot::Size(*size)).formulas[end as usize].clone();
                    known.extend(earlier.into_iter().map(|formula| formula.plus(offset)));
                }
                let (base, offset) = other.split_offset();
                implies(&known, end, base, offset)
            };
            !may_be_undefined(low)
                && !may_be_undefined(high)
                && (by_numbers.is_some_and(|(low, high)| {
                    low.high <= high.low
                        && high.low > Interval::ALL.low
                        && low.high < Interval::ALL.high
                }) || by_formula(low, End::High, high)
                    || by_formula(high, End::Low, low))
        };
        let all = comparison.inequalities();
        !all.is_empty() && all.iter().all(holds)
    }

    /// Parities and the like leave the bounds as they are, though no value may meet them all.
    pub fn check_single_values(&self, rules: &[DraftRule]) -> Result<(), NotationError> {
        const MOST_TRIED: i128 = 1000;
        let only_leaf = |rule: &'_ DraftRule| {
            let leaves: Vec<&Expression> = rule.condition.leaves().collect();
            leaves
                .first()
                .filter(|first| leaves.iter().all(|leaf| leaf == *first))
                .and_then(|leaf| self.slot(leaf))
        };
        let mut by_slot: BTreeMap<BoundSlot, Vec<&DraftRule>> = BTreeMap::new();
        for rule in rules {
            if let Some(slot) = only_leaf(rule) {
                by_slot.entry(slot).or_default().push(rule);
            }
        }
        for (slot, rules) in by_slot {
            let range = self.range(slot);
            // Small moduli repeat within the numbers that are tried, so those stand for all.
            let mut period = Some(1i128);
            for rule in &rules {
                if let Condition::Compare(one) = &rule.condition
                    && self.is_certain(one, rule.each.as_ref())
                {
                    continue;
                }
                period = period
                    .zip(modulus(&rule.condition))
                    .map(|(so_far, own)| so_far.saturating_mul(own));
            }
            let count = period
                .unwrap_or(i128::MAX)
                .min(range.high.saturating_sub(range.low).saturating_add(1));
            let first = range
                .clamp(0)
                .min(range.high.saturating_sub(count - 1))
                .max(range.low);
            let is_met = |number: i128| {
                rules
                    .iter()
                    .all(|rule| solve::is_possible(&rule.condition, &|_| Ok(Interval::of(number))))
            };
            if count <= MOST_TRIED && !(first..first + count).any(is_met) {
                let lines = rules
                    .iter()
                    .map(|rule| rule.place.line)
                    .chain(self.get(slot).lines);
                return Err(self
                    .lowering
                    .resolved
                    .lines
                    .unmeetable(lines.collect(), rules[rules.len() - 1].place));
            }
        }
        Ok(())
    }
}

/// The `m` of a condition such as `x % m == 1`.
fn modulus(condition: &Condition) -> Option<i128> {
    match condition.sides()[..] {
        [
            Expression::Binary(Operator::Remainder, value, modulus),
            Expression::Number(_),
        ] => match **modulus {
            Expression::Number(modulus @ 1..) if value.leaves() == [&**value] => Some(modulus),
            _ => None,
        },
        _ => None,
    }
}
