//! Which of two tests is simpler. No endless chain runs down this order, so shrinking ends.

use super::plain::item_type;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;
use crate::input::schema::words::round_to;

/// A float that needs more decimals than this counts as needing this many.
pub const MOST_DECIMALS: u8 = 17;

/// An order on tests, so that every accepted step is progress and a shrink must end. Less weight is
/// simpler; then smaller sizes; then simpler values, the earliest counting most.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    pub weight: usize,
    marks: Vec<u64>,
}

impl Complexity {
    pub fn of(schema: &Schema, test: &Instance) -> Complexity {
        let mut complexity = Complexity {
            weight: 0,
            marks: test.sizes.iter().copied().map(rank).collect(),
        };
        for (param, arg) in schema.params.iter().zip(&test.args) {
            complexity.add(&param.ty, arg, &test.sizes);
        }
        complexity
    }

    pub fn of_value(ty: &Type, value: &Value, sizes: &[i64]) -> Complexity {
        let mut complexity = Complexity::default();
        complexity.add(ty, value, sizes);
        complexity
    }

    fn add(&mut self, ty: &Type, value: &Value, sizes: &[i64]) {
        let ty = ty.chosen(value);
        self.weight += 1;
        match value {
            Value::Int(number) => self.marks.push(rank(*number)),
            Value::Float(real) if *real == simplest_float(ty, sizes) => self.marks.push(0),
            Value::Float(real) => self.marks.extend([
                1 + u64::from(decimals(*real)) + u64::from(!real.is_finite()),
                // The sign becomes the last bit, so that magnitude counts first.
                real.to_bits().rotate_left(1),
            ]),
            _ => {
                self.marks.push(value.items().len() as u64);
                for (at, item) in value.items().iter().enumerate() {
                    self.add(item_type(ty, at), item, sizes);
                }
            }
        }
    }
}

/// The place of a number in 0, 1, -1, 2, -2 and so on.
pub fn rank(number: i64) -> u64 {
    number.unsigned_abs().saturating_mul(2) - u64::from(number > 0)
}

pub fn simplest_float(ty: &Type, sizes: &[i64]) -> f64 {
    let (low, high) = ty.range.map_or((0.0, 0.0), |span| span.reals(sizes));
    0f64.max(low).min(high)
}

pub fn decimals(real: f64) -> u8 {
    let is_enough = |decimals: &u8| real.is_finite() && round_to(real, *decimals) == real;
    (0..MOST_DECIMALS).find(is_enough).unwrap_or(MOST_DECIMALS)
}
