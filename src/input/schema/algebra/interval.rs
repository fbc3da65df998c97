//! Arithmetic on ranges of whole numbers. A known number is a range of one, so the same code
//! checks a rule and finds the values that could meet it.

/// Both ends are included. Results stop at the ends of `ALL`, far beyond any 64-bit value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

/// Division rounds so that the remainder is never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// The least prime that is no less than either operand. A prime is its own next prime.
    NextPrime,
}

impl Interval {
    pub const ALL: Interval = Interval {
        low: -i128::MAX,
        high: i128::MAX,
    };
    pub const EMPTY: Interval = Interval {
        low: i128::MAX,
        high: -i128::MAX,
    };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Interval {
        Interval {
            low: low.into().max(-i128::MAX),
            high: high.into().max(-i128::MAX),
        }
    }

    pub fn of(number: impl Into<i128> + Copy) -> Interval {
        Interval::new(number, number)
    }

    pub fn from(low: i128) -> Interval {
        Interval::new(low, i128::MAX)
    }

    pub fn up_to(high: i128) -> Interval {
        Interval::new(-i128::MAX, high)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, number: i128) -> bool {
        self.low <= number && number <= self.high
    }

    /// The member nearest to `number`.
    pub fn clamp(self, number: i128) -> i128 {
        number.min(self.high).max(self.low)
    }

    /// The numbers that are in both.
    pub fn meet(self, other: Interval) -> Interval {
        Interval::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Interval) -> Interval {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Interval::new(self.low.min(other.low), self.high.max(other.high)),
        }
    }

    pub fn plus(self, other: Interval) -> Interval {
        Interval::new(
            self.low.saturating_add(other.low),
            self.high.saturating_add(other.high),
        )
    }

    pub fn minus(self, other: Interval) -> Interval {
        self.plus(Interval::new(-other.high, -other.low))
    }

    pub fn times(self, other: Interval) -> Interval {
        self.corners(other, i128::saturating_mul)
    }

    pub fn absolute(self) -> Interval {
        let nearest = self.clamp(0).abs();
        Interval::new(nearest, self.low.abs().max(self.high.abs()))
    }

    /// Each end, or the nearest 64-bit number to it.
    pub fn narrow_ends(self) -> (i64, i64) {
        (saturate(self.low), saturate(self.high))
    }

    /// Gives `None` for a division by zero or a negative power.
    pub fn apply(self, operator: Operator, other: Interval) -> Option<Interval> {
        Some(match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.minus(other),
            Operator::Multiply => self.times(other),
            Operator::Min => self.corners(other, i128::min),
            Operator::Max => self.corners(other, i128::max),
            Operator::Divide | Operator::Remainder if other.point() == Some(0) => return None,
            Operator::Divide if other.contains(0) => {
                let reach = self.absolute().high;
                Interval::new(-reach, reach)
            }
            Operator::Divide => self.corners(other, i128::div_euclid),
            Operator::Remainder => self.remainder(other.absolute()),
            Operator::Power if other.high < 0 => return None,
            Operator::Power => self.power(other.meet(Interval::from(0))),
            Operator::NextPrime => self.corners(other, |a, b| next_prime(a.max(b))),
            Operator::Gcd => match (self.point(), other.point()) {
                (Some(a), Some(b)) => Interval::of(common_divisor(a.abs(), b.abs())),
                _ => Interval::new(0, self.hull(other).absolute().high),
            },
        })
    }

    /// The result of an operation that moves one way along each of its operands.
    fn corners(self, other: Interval, operation: fn(i128, i128) -> i128) -> Interval {
        let first = Interval::of(operation(self.low, other.low));
        if self.low == self.high && other.low == other.high {
            return first;
        }
        let others = [
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        let results = others.map(|(a, b)| Interval::of(operation(a, b)));
        results.into_iter().fold(first, Interval::hull)
    }

    fn remainder(self, divisor: Interval) -> Interval {
        if let Some(divisor) = divisor.point().filter(|divisor| *divisor > 0) {
            let within = Interval::new(self.low.rem_euclid(divisor), self.high.rem_euclid(divisor));
            if self.high.saturating_sub(self.low) < divisor && !within.is_empty() {
                return within;
            }
        } else if self.low >= 0 && self.high < divisor.low {
            return self;
        }
        Interval::new(0, divisor.high - 1)
    }

    fn power(self, exponent: Interval) -> Interval {
        fn raise(base: i128, exponent: i128) -> i128 {
            // Beyond 127 only the parity of the exponent still matters.
            base.saturating_pow(exponent.min(128 + exponent % 2) as u32)
        }
        match (self.point(), exponent.point()) {
            (Some(_), Some(_)) => self.corners(exponent, raise),
            _ if self.low >= 0 => self.corners(exponent, raise),
            (_, Some(even)) if even % 2 == 0 => self.absolute().corners(exponent, raise),
            (_, Some(_)) => self.corners(exponent, raise),
            (_, None) => Interval::ALL,
        }
    }
}

pub fn saturate(number: i128) -> i64 {
    number.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// No 64-bit field can hold a prime beyond its range, so any number that is too large stands for those.
fn next_prime(number: i128) -> i128 {
    let mut from = number.max(2)..=i64::MAX.into();
    from.find(|candidate| primal_check::miller_rabin(*candidate as u64))
        .unwrap_or(i128::MAX)
}

fn common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;

    #[test]
    fn a_result_holds_every_result_of_the_members() {
        let ends = -4..=4;
        let intervals = ends.flat_map(|low| (low..=4).map(move |high| Interval::new(low, high)));
        let intervals: Vec<Interval> = intervals.collect();
        for operator in [
            Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Gcd,
        ] {
            for (a, b) in intervals
                .iter()
                .flat_map(|a| intervals.iter().map(move |b| (a, b)))
            {
                for (x, y) in (a.low..=a.high).flat_map(|x| (b.low..=b.high).map(move |y| (x, y))) {
                    if let Some(exact) = Interval::of(x).apply(operator, Interval::of(y)) {
                        let whole = a.apply(operator, *b).unwrap();
                        assert!(
                            whole.contains(exact.point().unwrap()),
                            "{x} {operator:?} {y}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn an_odd_negative_number_leaves_one() {
        let apply = |operator| Interval::of(-3).apply(operator, Interval::of(2));
        assert_eq!(apply(Remainder), Some(Interval::of(1)));
        assert_eq!(apply(Divide), Some(Interval::of(-2)));
    }
}
