//! Numbers on which code is likely to slip.

use super::hints::Hints;
use crate::input::generate::rng::Rng;

/// What a number is chosen from.
pub struct NumberSources<'a> {
    pub range: (i64, i64),
    pub hints: &'a Hints,
    /// Some of the test's own numbers. There is at least one.
    pub others: &'a [i64],
}

impl NumberSources<'_> {
    /// A number in the range, to take the place of `present`.
    pub fn notable(&self, rng: &mut Rng, present: i64) -> i64 {
        const TRIES: usize = 6;
        let (low, high) = self.range;
        for _ in 0..TRIES {
            let number = self.candidate(rng, present.into()) + rng.pick(&[0, 0, 0, 1, -1]);
            if let Ok(number) = i64::try_from(number)
                && (low..=high).contains(&number)
            {
                return number;
            }
        }
        rng.between(low, high)
    }

    fn candidate(&self, rng: &mut Rng, present: i128) -> i128 {
        let (low, high) = self.range;
        let other = i128::from(rng.pick(self.others));
        let sign = if low < 0 && rng.one_in(2) { -1 } else { 1 };
        match rng.below(18) {
            0 => low.into(),
            1 => high.into(),
            2 => sign * i128::from(rng.below(10)),
            3 => present + rng.pick(&[1, -1, 2, -2]),
            4 => rng.pick(&[present * 2, present / 2, -present]),
            5 | 6 => other,
            7 => {
                let second = i128::from(rng.pick(self.others));
                rng.pick(&[other + second, other - second, other * second])
            }
            8 => other * rng.pick(&[2, 3, 4, 10]),
            9 | 10 => sign * self.hint(rng),
            11 => {
                let step = if rng.one_in(2) { self.hint(rng) } else { other }
                    .abs()
                    .max(1);
                sign * (self.magnitude(rng) / step).max(1) * step
            }
            12 | 13 => sign * self.power(rng),
            14 => {
                let exponent = rng.pick(&[2, 2, 3]);
                root(self.magnitude(rng), exponent).pow(exponent)
            }
            15 => self.repeated_digits(rng),
            _ => sign * self.magnitude(rng),
        }
    }

    fn hint(&self, rng: &mut Rng) -> i128 {
        let numbers = &self.hints.numbers;
        numbers
            .get(rng.index(numbers.len()))
            .map_or(3, |number| (*number).into())
    }

    /// The greatest distance from zero in the range.
    fn reach(&self) -> u64 {
        let (low, high) = self.range;
        low.unsigned_abs().max(high.unsigned_abs()).max(1)
    }

    /// Half are near the top of the range, and the others have any number of digits.
    fn magnitude(&self, rng: &mut Rng) -> i128 {
        let digits = u64::from(self.reach().ilog2()) + 1;
        let shift = if rng.one_in(2) { 0 } else { rng.below(digits) };
        (rng.below(self.reach()) >> shift).into()
    }

    /// Floats and narrow integers fail first on exact powers, and the greatest come most often.
    fn power(&self, rng: &mut Rng) -> i128 {
        let base = match rng.below(6) {
            0 | 1 => 2,
            2 => 10,
            3 => 3 + i128::from(rng.below(10)),
            _ => self.hint(rng),
        };
        let most = u64::from(i128::from(self.reach()).ilog(base));
        let below_most = match rng.one_in(2) {
            true => rng.below(most + 1),
            false => rng.below(most.min(3) + 1),
        };
        base.pow((most - below_most) as u32)
    }

    /// Such as 999,999 or 123,123,123.
    fn repeated_digits(&self, rng: &mut Rng) -> i128 {
        let digits = [0; 3].map(|_| i128::from(rng.below(10)));
        let digits = &digits[..=rng.index(3)];
        let length = 1 + rng.index(self.reach().ilog10() as usize + 1);
        digits
            .iter()
            .cycle()
            .take(length)
            .fold(0, |number, digit| number * 10 + digit)
    }
}

/// The greatest number whose power is at most `number`, in whole numbers so that every machine agrees.
fn root(number: i128, exponent: u32) -> i128 {
    let mut root: i128 = 0;
    for bit in (0..33).rev() {
        if (root | 1 << bit).pow(exponent) <= number {
            root |= 1 << bit;
        }
    }
    root
}
