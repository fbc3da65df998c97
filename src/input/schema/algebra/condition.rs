//! Comparisons of expressions, joined by `and` and `or`.

use std::cmp::Ordering;

use super::expression::Expression;
use super::interval::Interval;

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(RuleComparison),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleComparison {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    /// Whether both sides are whole numbers or letters. Others are compared as whole values.
    pub is_numeric: bool,
}

/// `>` and `>=` are kept with their sides exchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Relation {
    pub fn allows(self, order: Ordering) -> bool {
        match self {
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Equal => order.is_eq(),
            Relation::Unequal => order.is_ne(),
        }
    }

    /// Whether it holds for some two numbers from the intervals.
    pub fn is_possible(self, left: Interval, right: Interval) -> bool {
        match self {
            Relation::Less => left.low < right.high,
            Relation::AtMost => left.low <= right.high,
            Relation::Equal => !left.meet(right).is_empty(),
            Relation::Unequal => left.point().is_none() || left != right,
        }
    }
}

impl RuleComparison {
    /// What it says as pairs `low <= high`, with any strictness moved into an offset.
    pub fn inequalities(&self) -> Vec<(Expression, Expression)> {
        let RuleComparison { left, right, .. } = self.clone();
        match self.relation {
            _ if !self.is_numeric => Vec::new(),
            Relation::Less => vec![(left.plus(1), right)],
            Relation::AtMost => vec![(left, right)],
            Relation::Equal => vec![(left.clone(), right.clone()), (right, left)],
            Relation::Unequal => Vec::new(),
        }
    }

    pub fn negated(&self) -> RuleComparison {
        let (left, relation, right) = match self.relation {
            Relation::Less => (&self.right, Relation::AtMost, &self.left),
            Relation::AtMost => (&self.right, Relation::Less, &self.left),
            Relation::Equal => (&self.left, Relation::Unequal, &self.right),
            Relation::Unequal => (&self.left, Relation::Equal, &self.right),
        };
        RuleComparison {
            left: left.clone(),
            relation,
            right: right.clone(),
            is_numeric: self.is_numeric,
        }
    }
}

impl Condition {
    pub fn numbers(left: Expression, relation: Relation, right: Expression) -> Condition {
        Condition::Compare(RuleComparison {
            left,
            relation,
            right,
            is_numeric: true,
        })
    }

    /// Whether it holds, given what `holds` says of each comparison.
    pub fn holds(&self, holds: &impl Fn(&RuleComparison) -> bool) -> bool {
        match self {
            Condition::Compare(comparison) => holds(comparison),
            Condition::All(conditions) => conditions.iter().all(|one| one.holds(holds)),
            Condition::Any(conditions) => conditions.iter().any(|one| one.holds(holds)),
        }
    }

    pub fn negated(&self) -> Condition {
        let negate_each = |all: &[Condition]| all.iter().map(Condition::negated).collect();
        match self {
            Condition::Compare(comparison) => Condition::Compare(comparison.negated()),
            Condition::All(conditions) => Condition::Any(negate_each(conditions)),
            Condition::Any(conditions) => Condition::All(negate_each(conditions)),
        }
    }

    /// The two sides of each of its comparisons.
    pub fn sides(&self) -> Vec<&Expression> {
        match self {
            Condition::Compare(comparison) => vec![&comparison.left, &comparison.right],
            Condition::All(all) | Condition::Any(all) => {
                all.iter().flat_map(Condition::sides).collect()
            }
        }
    }

    /// The `Expression::leaves` of every side.
    pub fn leaves(&self) -> impl Iterator<Item = &Expression> {
        self.sides().into_iter().flat_map(Expression::leaves)
    }

    /// Applies `Expression::rewrite` to every side.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&Expression) -> Option<Expression>) {
        match self {
            Condition::Compare(comparison) => {
                comparison.left.rewrite(change);
                comparison.right.rewrite(change);
            }
            Condition::All(all) | Condition::Any(all) => {
                all.iter_mut().for_each(|one| one.rewrite(change));
            }
        }
    }

    pub fn any(&self, test: &dyn Fn(&Expression) -> bool) -> bool {
        self.sides().iter().any(|side| side.any(test))
    }
}
