//! Ranges whose ends are numbers or sizes.

use super::algebra::expression::Expression;

/// One end of a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Number(i64),
    /// Only in the range of a float.
    Real(f64),
    /// `size` is a position in `Schema::sizes`.
    Size {
        size: usize,
        offset: i64,
    },
    /// The statement gives no bound on this side, so any value is accepted and modest ones are made.
    Lowest,
    Highest,
}

impl Bound {
    pub fn int(self, sizes: &[i64]) -> i64 {
        match self {
            Bound::Number(number) => number,
            Bound::Real(real) => real as i64,
            Bound::Size { size, offset } => sizes[size].saturating_add(offset),
            Bound::Lowest => i64::MIN,
            Bound::Highest => i64::MAX,
        }
    }

    pub fn real(self, sizes: &[i64]) -> f64 {
        match self {
            Bound::Real(real) => real,
            Bound::Lowest => f64::MIN,
            Bound::Highest => f64::MAX,
            _ => self.int(sizes) as f64,
        }
    }

    pub fn size(self) -> Option<usize> {
        match self {
            Bound::Size { size, .. } => Some(size),
            _ => None,
        }
    }
}

impl From<Bound> for Expression {
    fn from(bound: Bound) -> Expression {
        match bound {
            Bound::Size { size, offset } => Expression::Size(size).plus(offset.into()),
            number => Expression::Number(number.int(&[]).into()),
        }
    }
}

/// A range that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: Bound,
    pub high: Bound,
}

impl Span {
    pub fn between(low: i64, high: i64) -> Span {
        Span {
            low: Bound::Number(low),
            high: Bound::Number(high),
        }
    }

    pub fn ints(self, sizes: &[i64]) -> (i64, i64) {
        (self.low.int(sizes), self.high.int(sizes))
    }

    pub fn reals(self, sizes: &[i64]) -> (f64, f64) {
        (self.low.real(sizes), self.high.real(sizes))
    }

    /// The ends, where one that is not stated lies `reach` beyond the other or beyond zero.
    pub fn modest(self, (low, high): (i64, i64), reach: i64) -> (i64, i64) {
        let is_open = (self.low == Bound::Lowest, self.high == Bound::Highest);
        (
            if is_open.0 {
                high.min(0).saturating_sub(reach).max(low)
            } else {
                low
            },
            if is_open.1 {
                low.max(0).saturating_add(reach).min(high)
            } else {
                high
            },
        )
    }

    pub fn names(self, size: usize) -> bool {
        self.low.size() == Some(size) || self.high.size() == Some(size)
    }
}
