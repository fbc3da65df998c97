//! The rules about all the tests of an input together.

use super::lowering::Lowering;
use crate::input::parse::error::{NotationError, Place};
use crate::input::parse::resolved::drafts::{DraftRule, RuleRole};
use crate::input::parse::resolved::fields::OVER_TESTS;
use crate::input::rules::solve;
use crate::input::schema::algebra::condition::{Condition, Relation};
use crate::input::schema::algebra::expression::{Expression, Total};
use crate::input::schema::algebra::interval::{Interval, Operator, saturate};
use crate::input::schema::definition::Tests;
use crate::input::schema::rule_set::Rule;

/// A limit on a sum over the tests, which becomes a size once the others are known.
pub struct TestSum {
    pub place: Place,
    pub term: Expression,
    pub most: i64,
}

impl Lowering<'_> {
    /// Takes out the rules about all the tests together. Gives their number, and the sums.
    pub fn take_tests(&mut self) -> Result<(Option<Tests>, Vec<TestSum>), NotationError> {
        let Some(field) = self.fields.tests else {
            return Ok((None, Vec::new()));
        };
        let count = Expression::Value(self.fields.every(field));
        let is_of_all = |part: &Expression| {
            part.subject()
                .is_some_and(|access| [field, OVER_TESTS].contains(&access.field))
        };
        let mut range = Interval::new(1, i64::MAX);
        let mut lines = Vec::new();
        let mut sums = Vec::new();
        for rule in self
            .rules
            .extract_if(.., |rule| rule.condition.any(&is_of_all))
            .collect::<Vec<_>>()
        {
            let sides = rule.condition.sides();
            let bound = match &rule.condition {
                _ if rule.role == RuleRole::Implied => continue,
                Condition::Compare(one) if one.relation != Relation::Unequal => match &sides[..] {
                    [Expression::Number(_), Expression::Number(_)] => None,
                    [Expression::Number(_), side] | [side, Expression::Number(_)] => Some(side),
                    _ => None,
                },
                _ => None,
            };
            let allowed = |side: &Expression| {
                let mut condition = rule.condition.clone();
                condition.rewrite(&mut |part| (part == side).then_some(Expression::Size(0)));
                solve::narrow(&condition, &Expression::Size(0), &|_| Ok(Interval::ALL))
            };
            match bound.map(|side| (allowed(side), **side == count, summed(side))) {
                Some((allowed, true, _)) => {
                    range = range.meet(allowed);
                    lines.push(rule.place.line);
                    if range.is_empty() {
                        return Err(self
                            .resolved
                            .lines
                            .unmeetable(lines.into_iter().collect(), rule.place));
                    }
                }
                // A lower bound of 1 or 2 on a sum only repeats what each test's own bounds say.
                Some((allowed, _, Some(term))) if allowed.low <= 2 => {
                    let limit = Some(allowed.high).filter(|most| *most <= i64::MAX.into());
                    let low_rule =
                        (allowed.low > 0).then(|| (Expression::Number(allowed.low), term.clone()));
                    let high_rule = limit.map(|most| (term.clone(), Expression::Number(most)));
                    for (low, high) in low_rule.into_iter().chain(high_rule) {
                        let role = if matches!(low, Expression::Number(_)) {
                            RuleRole::Implied
                        } else {
                            RuleRole::Stated
                        };
                        let condition = Condition::numbers(low, Relation::AtMost, high);
                        self.rules.push(DraftRule {
                            condition,
                            each: None,
                            role,
                            ..rule.clone()
                        });
                    }
                    sums.extend(limit.map(|most| TestSum {
                        place: rule.place,
                        term,
                        most: saturate(most),
                    }));
                }
                _ => {
                    return Err(rule.place.fault(
                        "of all the tests together, a rule can only bound their number, or a sum from above, by a fixed number",
                    ));
                }
            }
        }
        let count = (range.low as usize, range.high as usize);
        Ok((
            Some(Tests {
                name: self.fields.spell(field),
                count,
                sums: Vec::new(),
            }),
            sums,
        ))
    }

    /// Makes a size of each sum, whose term lies in its range. Gives the rules that keep a test's own
    /// total within such a size.
    pub fn limit_sums(
        &mut self,
        tests: &mut Tests,
        sums: &[TestSum],
        ranges: Vec<Interval>,
    ) -> Vec<Rule> {
        let mut implied = Vec::new();
        for (sum, range) in sums.iter().zip(ranges) {
            let size = self.size_of(&sum.term, range.meet(Interval::up_to(sum.most.into())));
            tests.sums.push((size, sum.most));
            if !sum.term.is_of_sizes() {
                let condition =
                    Condition::numbers(sum.term.clone(), Relation::AtMost, Expression::Size(size));
                implied.push(self.finished_rule(&DraftRule {
                    place: sum.place,
                    condition,
                    each: None,
                    role: RuleRole::Implied,
                }));
            }
        }
        implied
    }
}

/// The term of a sum over the tests. Two such sums that are added are one.
fn summed(side: &Expression) -> Option<Expression> {
    let is_over_tests = |part: &Expression| {
        part.subject()
            .is_some_and(|access| access.field == OVER_TESTS)
    };
    match side {
        Expression::Total(total) => match &**total {
            Total::Fold { term, .. } if is_over_tests(side) && !term.any(&is_over_tests) => {
                Some(term.clone())
            }
            Total::Fold { .. } | Total::Count { .. } => None,
        },
        Expression::Binary(Operator::Add, left, right) => Some(Expression::binary(
            Operator::Add,
            summed(left)?,
            summed(right)?,
        )),
        _ => None,
    }
}
