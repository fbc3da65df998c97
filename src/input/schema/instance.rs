//! One test, and the input that a solution is run on.

use bytes::Bytes;

use super::value::Value;

/// One test. A typed input is a list of these, with exactly one unless the schema has `tests`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    /// A value for each of `Schema::sizes`.
    pub sizes: Vec<i64>,
    /// A value for each of `Schema::params`.
    pub args: Vec<Value>,
}

/// What a solution is run on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    Text(Bytes),
    Typed(Vec<Instance>),
}

impl Input {
    /// Roughly how many numbers and characters the input holds.
    pub fn weight(&self) -> usize {
        match self {
            Input::Text(bytes) => bytes.len() / 2,
            Input::Typed(tests) => tests
                .iter()
                .flat_map(|test| &test.args)
                .map(Value::weight)
                .sum(),
        }
    }
}
