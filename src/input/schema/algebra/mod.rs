//! The terms in which rules are stated.
//!
//! An `Expression` is arithmetic over sizes, indexes and values, each of which an `Access` leads to. It
//! is worked out on `Interval`s, so one evaluator serves known numbers and ranges. A `Condition`
//! compares expressions: `a[i] < n` is `Compare(Value(a[Index(0)]), Less, Size(0))`.

pub mod condition;
pub mod expression;
pub mod interval;
