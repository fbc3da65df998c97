//! Expressions over the values of one test.

use super::interval::{Interval, Operator, saturate};
use crate::input::schema::value::Value;

/// A rule and the totals inside it may have this many indexes in use at once.
pub const MOST_INDEXES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// A letter is a number too: its code point.
    Number(i128),
    /// A string or a float, which is only ever a whole side of a comparison.
    Constant(Value),
    /// A position in `Schema::sizes`.
    Size(usize),
    /// Indexes are numbered from the outermost list inward.
    Index(usize),
    Value(Access),
    Length(Access),
    Total(Box<Total>),
    Absolute(Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

/// The way from a test to one of its values.
#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    /// A position in `Rules::labels`. Fields are numbered in the order of the input.
    pub field: usize,
    pub param: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// To a field of a tuple.
    Field(usize),
    /// Onward only if the row takes this alternative.
    Alternative(usize),
    /// To an item of a list or a letter of a string, counted as the statement counts.
    Item(Expression),
}

/// One number that many values make together.
#[derive(Clone, Debug, PartialEq)]
pub enum Total {
    /// The sum, the least or the greatest of a term.
    Fold {
        operator: Operator,
        term: Expression,
        /// The fold runs the indexes on the way to this value, from `first_index` on.
        each: Access,
        first_index: usize,
    },
    /// How many letters, numbers, words or alternatives below a value are the wanted one.
    Count { within: Access, wanted: Value },
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoValue {
    /// An item that is not there, as `a[i+1]` is at the end. The rule then asks nothing.
    Absent,
    /// A division by zero, or a negative power. The rule is then broken.
    Undefined,
}

pub type Evaluated = Result<Interval, NoValue>;

impl Expression {
    /// Works out what it can, and gathers the numbers of a sum at its end, so that `n - 1 + 1` is `n`.
    pub fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
        if let (Expression::Number(a), Expression::Number(b)) = (&left, &right)
            && let Some(result) = Interval::of(*a).apply(operator, Interval::of(*b))
        {
            return Expression::Number(result.low);
        }
        match (operator, &left, &right) {
            (Operator::Add, _, Expression::Number(offset)) => left.plus(*offset),
            (Operator::Add, Expression::Number(offset), _) => right.clone().plus(*offset),
            (Operator::Subtract, _, Expression::Number(offset)) => left.plus(-offset),
            _ => Expression::Binary(operator, left.into(), right.into()),
        }
    }

    pub fn plus(self, offset: i128) -> Expression {
        let (base, own) = self.split_offset();
        let offset = Interval::of(own).plus(Interval::of(offset)).low;
        match (base, offset) {
            (Expression::Number(_), _) => Expression::Number(offset),
            (_, 0) => base.clone(),
            _ => Expression::Binary(
                Operator::Add,
                base.clone().into(),
                Expression::Number(offset).into(),
            ),
        }
    }

    /// `n - 1` gives `n` and -1, and a number gives zero and itself.
    pub fn split_offset(&self) -> (&Expression, i128) {
        match self {
            Expression::Number(number) => (&Expression::Number(0), *number),
            Expression::Binary(Operator::Add, base, offset) => match **offset {
                Expression::Number(offset) => (base, offset),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    /// `leaf` gives each size, index, value, length and total.
    pub fn evaluate(&self, leaf: &dyn Fn(&Expression) -> Evaluated) -> Evaluated {
        match self {
            Expression::Number(number) => Ok(Interval::of(*number)),
            Expression::Constant(_) => Err(NoValue::Undefined),
            Expression::Absolute(inner) => Ok(inner.evaluate(leaf)?.absolute()),
            Expression::Binary(operator, left, right) => {
                let result = left.evaluate(leaf)?.apply(*operator, right.evaluate(leaf)?);
                result.ok_or(NoValue::Undefined)
            }
            Expression::Size(_)
            | Expression::Index(_)
            | Expression::Value(_)
            | Expression::Length(_)
            | Expression::Total(_) => leaf(self),
        }
    }

    /// The value, if the expression names only sizes and those are known.
    pub fn of_sizes(&self, size: impl Fn(usize) -> Option<i64>) -> Option<i64> {
        self.of_known(|leaf| match leaf {
            Expression::Size(at) => size(*at),
            _ => None,
        })
    }

    /// The value, if `known` gives each of the leaves.
    pub fn of_known(&self, known: impl Fn(&Expression) -> Option<i64>) -> Option<i64> {
        let value = self.evaluate(&|leaf| known(leaf).map(Interval::of).ok_or(NoValue::Absent));
        Some(saturate(value.ok()?.low))
    }

    /// What `evaluate` asks about, from left to right.
    pub fn leaves(&self) -> Vec<&Expression> {
        match self {
            Expression::Number(_) | Expression::Constant(_) => Vec::new(),
            Expression::Absolute(inner) => inner.leaves(),
            Expression::Binary(_, left, right) => [left.leaves(), right.leaves()].concat(),
            _ => vec![self],
        }
    }

    pub fn access(&self) -> Option<&Access> {
        match self {
            Expression::Value(access) | Expression::Length(access) => Some(access),
            _ => None,
        }
    }

    /// The value that it reads, or that a total runs over.
    pub fn subject(&self) -> Option<&Access> {
        match self {
            Expression::Total(total) => match &**total {
                Total::Count { within, .. } => Some(within),
                Total::Fold { each, .. } => Some(each),
            },
            other => other.access(),
        }
    }

    pub fn absolute(self) -> Expression {
        match self {
            Expression::Number(number) => Expression::Number(number.abs()),
            other => Expression::Absolute(other.into()),
        }
    }

    /// Whether the sizes alone decide it.
    pub fn is_of_sizes(&self) -> bool {
        let is_size = |leaf: &&Expression| matches!(leaf, Expression::Size(_));
        !matches!(self, Expression::Constant(_)) && self.leaves().iter().all(is_size)
    }

    /// Whether `test` holds for it or for anything inside it, indexes and totals included.
    pub fn any(&self, test: &dyn Fn(&Expression) -> bool) -> bool {
        test(self)
            || match self {
                Expression::Value(access) | Expression::Length(access) => access.any(test),
                Expression::Total(total) => match &**total {
                    Total::Fold { term, each, .. } => term.any(test) || each.any(test),
                    Total::Count { within, .. } => within.any(test),
                },
                Expression::Absolute(inner) => inner.any(test),
                Expression::Binary(_, left, right) => left.any(test) || right.any(test),
                Expression::Number(_)
                | Expression::Constant(_)
                | Expression::Size(_)
                | Expression::Index(_) => false,
            }
    }

    /// Replaces each outermost part for which `change` gives something.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&Expression) -> Option<Expression>) {
        if let Some(changed) = change(self) {
            *self = changed;
            return;
        }
        match self {
            Expression::Value(access) | Expression::Length(access) => access.rewrite(change),
            Expression::Total(total) => match &mut **total {
                Total::Fold { term, each, .. } => {
                    term.rewrite(change);
                    each.rewrite(change);
                }
                Total::Count { within, .. } => within.rewrite(change),
            },
            Expression::Absolute(inner) => inner.rewrite(change),
            Expression::Binary(operator, left, right) => {
                left.rewrite(change);
                right.rewrite(change);
                *self = Expression::binary(*operator, (**left).clone(), (**right).clone());
            }
            Expression::Number(_)
            | Expression::Constant(_)
            | Expression::Size(_)
            | Expression::Index(_) => {}
        }
    }

    /// Whether it is a total that is the same in every row, and so need be worked out only once.
    pub fn is_fixed_total(&self) -> bool {
        let Expression::Total(total) = self else {
            return false;
        };
        let first_own = match **total {
            Total::Fold { first_index, .. } => first_index,
            Total::Count { .. } => usize::MAX,
        };
        !self.any(&|part| matches!(part, Expression::Index(index) if *index < first_own))
    }
}

impl Access {
    /// The index at each list on the way.
    pub fn indexes(&self) -> impl DoubleEndedIterator<Item = &Expression> {
        self.steps.iter().filter_map(|step| match step {
            Step::Item(index) => Some(index),
            Step::Field(_) | Step::Alternative(_) => None,
        })
    }

    /// What is added to each index, as 1 is in `a[i+1]`.
    pub fn offsets(&self) -> Vec<i128> {
        self.indexes().map(|index| index.split_offset().1).collect()
    }

    /// Whether it passes through one kind of row, which a list of several kinds may have none of.
    pub fn is_in_alternative(&self) -> bool {
        (self.steps.iter()).any(|step| matches!(step, Step::Alternative(_)))
    }

    /// Whether it reaches every value of its field in turn, as `a[i][j]` does and `a[i][i]` does not.
    pub fn is_every(&self) -> bool {
        (self.indexes().enumerate()).all(|(level, index)| *index == Expression::Index(level))
    }

    pub fn rewrite(&mut self, change: &mut dyn FnMut(&Expression) -> Option<Expression>) {
        for step in &mut self.steps {
            if let Step::Item(index) = step {
                index.rewrite(change);
            }
        }
    }

    fn any(&self, test: &dyn Fn(&Expression) -> bool) -> bool {
        self.indexes().any(|index| index.any(test))
    }
}
