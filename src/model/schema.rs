//! The typed description of a problem's input, and inputs that meet it.

use std::borrow::Cow;

use bytes::Bytes;

use super::types::{Bound, Span, Type};
use super::value::Value;

/// The description of a problem's input. Checking, generating and shrinking know nothing else of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    /// A size's range names only sizes that come before it.
    pub sizes: Vec<Size>,
    pub params: Vec<Param>,
    /// Present when one run of a program reads several tests.
    pub tests: Option<Tests>,
}

/// A named integer that bounds may name.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    pub name: String,
    pub range: Span,
    /// The integer parameter that holds this size, if one does.
    pub param: Option<usize>,
}

/// One named part of the input: a function's parameter, or a value in a program's stdin.
#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub name: String,
    pub ty: Type,
}

/// The bounds on an input that holds several independent tests.
#[derive(Clone, Debug, PartialEq)]
pub struct Tests {
    /// The fewest and most tests in one input.
    pub count: (usize, usize),
    /// A size, and the most that it may add up to over all the tests.
    pub sums: Vec<(usize, i64)>,
}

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

impl Schema {
    pub fn size_named(&self, name: &str) -> Option<usize> {
        self.sizes.iter().position(|size| size.name == name)
    }

    pub fn param_named(&self, name: &str) -> Option<usize> {
        self.params.iter().position(|param| param.name == name)
    }

    /// The least and greatest value that each size can ever have.
    pub fn extents(&self) -> Vec<(i64, i64)> {
        let mut lows = Vec::new();
        let mut highs = Vec::new();
        for size in &self.sizes {
            lows.push(size.range.low.int(&lows));
            highs.push(size.range.high.int(&highs));
        }
        lows.into_iter().zip(highs).collect()
    }

    /// The size with the largest range; the first of them where several tie.
    pub fn main_size(&self) -> Option<usize> {
        let extents = self.extents();
        let width = |size: &usize| extents[*size].1.saturating_sub(extents[*size].0);
        (0..self.sizes.len()).rev().max_by_key(width)
    }

    /// Whether neither a parameter nor a parameter's length shows the size, as with a vertex count.
    pub fn is_hidden(&self, size: usize) -> bool {
        let shows = |ty: &Type| ty.exact_length().is_some_and(|(named, _)| named == size);
        self.sizes[size].param.is_none() && !self.params.iter().any(|param| param.ty.any(&shows))
    }

    /// What a case file holds for `test`: the sizes that its values do not show, and the values.
    pub fn fields<'a>(&'a self, test: &'a Instance) -> Vec<(&'a str, Cow<'a, Value>)> {
        let shown = super::conform::shown_sizes(self, &test.args);
        let sizes = self
            .sizes
            .iter()
            .zip(&test.sizes)
            .zip(shown)
            .filter(|(_, shown)| shown.is_none());
        let sizes =
            sizes.map(|((size, value), _)| (size.name.as_str(), Cow::Owned(Value::Int(*value))));
        let args = self.params.iter().zip(&test.args);
        sizes
            .chain(args.map(|(param, value)| (param.name.as_str(), Cow::Borrowed(value))))
            .collect()
    }

    /// A bound as `problem.yaml` writes it.
    pub fn spell(&self, bound: Bound) -> String {
        match bound {
            Bound::Number(number) => number.to_string(),
            Bound::Real(real) => real.to_string(),
            Bound::Size { size, offset: 0 } => self.sizes[size].name.clone(),
            Bound::Size { size, offset } => format!("{}{offset:+}", self.sizes[size].name),
        }
    }
}
