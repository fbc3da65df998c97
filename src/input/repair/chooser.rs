//! The one thing in which generating and shrinking differ when they repair a test.

use crate::input::schema::algebra::interval::Interval;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// The maker of the choices that the rules leave open.
pub trait Chooser {
    /// A number in `range` for this field, whose `present` one lies outside it.
    fn number(&mut self, field: usize, range: Interval, present: i128) -> i128;
    /// A number under `count`, or 0 if there is none.
    fn index(&mut self, count: usize) -> usize;
    /// A new value of the type, or `None` from a chooser that may add nothing.
    fn fresh(&mut self, ty: &Type) -> Option<Value>;
    /// Whether the test may gain values. If not, what cannot stay is deleted.
    fn may_add(&self) -> bool;
}

/// The shrinker's chooser: the nearest number, the first option, and nothing added.
pub struct LeastChange;

impl Chooser for LeastChange {
    fn number(&mut self, _: usize, range: Interval, present: i128) -> i128 {
        range.clamp(present)
    }

    fn index(&mut self, _: usize) -> usize {
        0
    }

    fn fresh(&mut self, _: &Type) -> Option<Value> {
        None
    }

    fn may_add(&self) -> bool {
        false
    }
}
