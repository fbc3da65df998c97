//! Finds the values of one unknown for which a condition can hold, when each other leaf is known
//! to lie in an interval.

use crate::input::schema::algebra::condition::{Condition, Relation, RuleComparison};
use crate::input::schema::algebra::expression::{Evaluated, Expression, NoValue};
use crate::input::schema::algebra::interval::{Interval, Operator};

/// A search for one value gives up after this many questions.
const MOST_QUESTIONS: usize = 600;

pub type Leaves<'a> = &'a dyn Fn(&Expression) -> Evaluated;

/// With every leaf known, this is whether it does hold. What is not numeric is taken to be possible.
pub fn is_possible(condition: &Condition, leaves: Leaves) -> bool {
    condition.holds(&|comparison| match sides(comparison, leaves) {
        Ok((left, right)) => comparison.relation.is_possible(left, right),
        Err(why) => why == NoValue::Absent,
    })
}

fn sides(comparison: &RuleComparison, leaves: Leaves) -> Result<(Interval, Interval), NoValue> {
    if !comparison.is_numeric {
        return Err(NoValue::Absent);
    }
    Ok((
        comparison.left.evaluate(leaves)?,
        comparison.right.evaluate(leaves)?,
    ))
}

/// An interval outside which `unknown` cannot meet the condition. It need not meet it everywhere inside.
pub fn narrow(condition: &Condition, unknown: &Expression, leaves: Leaves) -> Interval {
    let narrowed = |one| narrow(one, unknown, leaves);
    let comparison = match condition {
        Condition::All(all) => return all.iter().map(narrowed).fold(Interval::ALL, Interval::meet),
        Condition::Any(all) => {
            return all
                .iter()
                .map(narrowed)
                .fold(Interval::EMPTY, Interval::hull);
        }
        Condition::Compare(comparison) => comparison,
    };
    let Ok((left, right)) = sides(comparison, leaves) else {
        return Interval::ALL;
    };
    let gap = i128::from(comparison.relation == Relation::Less);
    let (left_within, right_within) = match comparison.relation {
        relation if !relation.is_possible(left, right) => return Interval::EMPTY,
        Relation::Less | Relation::AtMost => (
            Interval::up_to(right.high.saturating_sub(gap)),
            Interval::from(left.low.saturating_add(gap)),
        ),
        Relation::Equal => (right, left),
        Relation::Unequal => return Interval::ALL,
    };
    let from_left = project(&comparison.left, left_within, unknown, leaves);
    from_left.meet(project(&comparison.right, right_within, unknown, leaves))
}

/// An interval outside which `unknown` cannot bring the expression `within` the given one.
pub fn project(
    expression: &Expression,
    within: Interval,
    unknown: &Expression,
    leaves: Leaves,
) -> Interval {
    let (operator, left, right) = match expression {
        _ if expression == unknown => return within,
        Expression::Absolute(inner) => {
            return project(
                inner,
                Interval::new(-within.high, within.high),
                unknown,
                leaves,
            );
        }
        Expression::Binary(operator, left, right) => (operator, left, right),
        _ => return Interval::ALL,
    };
    let (Ok(a), Ok(b)) = (left.evaluate(leaves), right.evaluate(leaves)) else {
        return Interval::ALL;
    };
    let (left_within, right_within) = match operator {
        Operator::Add => (within.minus(b), within.minus(a)),
        Operator::Subtract => (within.plus(b), a.minus(within)),
        Operator::Multiply => (factor(within, b), factor(within, a)),
        Operator::Divide if b.low > 0 => {
            let dividend = within.times(b).plus(Interval::new(0, b.high - 1));
            (dividend, Interval::ALL)
        }
        Operator::Max => (Interval::up_to(within.high), Interval::up_to(within.high)),
        Operator::Min => (Interval::from(within.low), Interval::from(within.low)),
        Operator::Divide
        | Operator::Remainder
        | Operator::Power
        | Operator::Gcd
        | Operator::NextPrime => {
            return Interval::ALL;
        }
    };
    project(left, left_within, unknown, leaves).meet(project(right, right_within, unknown, leaves))
}

/// The numbers that, times some member of `other`, can give a member of `product`.
fn factor(product: Interval, other: Interval) -> Interval {
    if other.high < 0 {
        let zero = Interval::of(0);
        return factor(zero.minus(product), zero.minus(other));
    } else if other.low <= 0 {
        return Interval::ALL;
    }
    let divisors = [other.low, other.high];
    let lows = divisors.map(|divisor| -(-product.low).div_euclid(divisor));
    let highs = divisors.map(|divisor| product.high.div_euclid(divisor));
    Interval::new(lows[0].min(lows[1]), highs[0].max(highs[1]))
}

/// A number in `range`, near `wish`, that `is_possible` accepts. It is asked about whole intervals
/// too, and one that it refuses is passed over at once.
pub fn nearest(
    range: Interval,
    wish: i128,
    is_possible: &dyn Fn(Interval) -> bool,
) -> Option<i128> {
    let mut search = IntervalSearch {
        is_possible,
        questions_left: MOST_QUESTIONS,
    };
    let wish = range.clamp(wish);
    let mut reach = 0;
    let mut next_reach = 1;
    if !range.is_empty() && is_possible(Interval::of(wish)) {
        return Some(wish);
    }
    while wish - reach > range.low || wish + reach < range.high {
        let below = Interval::new(wish - next_reach, wish - reach - 1).meet(range);
        let above = Interval::new(wish + reach + 1, wish + next_reach).meet(range);
        if let Some(found) = search
            .first(below, true)
            .or_else(|| search.first(above, false))
        {
            return Some(found);
        }
        reach = next_reach;
        next_reach *= 2;
    }
    if range.is_empty() {
        return None;
    }
    // A divisor of a large number is not found by searching, but the ends of a range often serve.
    [range.low, range.high]
        .into_iter()
        .find(|end| is_possible(Interval::of(*end)))
}

struct IntervalSearch<'a> {
    is_possible: &'a dyn Fn(Interval) -> bool,
    questions_left: usize,
}

impl IntervalSearch<'_> {
    fn first(&mut self, range: Interval, is_from_top: bool) -> Option<i128> {
        self.questions_left = self.questions_left.checked_sub(1)?;
        if range.is_empty() || !(self.is_possible)(range) {
            return None;
        } else if let Some(number) = range.point() {
            return Some(number);
        }
        let middle = range.low + (range.high - range.low) / 2;
        let mut halves = [
            Interval::new(range.low, middle),
            Interval::new(middle + 1, range.high),
        ];
        if is_from_top {
            halves.reverse();
        }
        halves
            .into_iter()
            .find_map(|half| self.first(half, is_from_top))
    }
}
