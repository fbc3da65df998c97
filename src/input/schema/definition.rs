//! The schema itself: its sizes, its parameters and its number of tests.

use smallvec::SmallVec;

use super::algebra::expression::Expression;
use super::rule_set::Rules;
use super::span::{Bound, Span};
use super::types::Type;

/// The description of a problem's input. Checking, generating and shrinking know nothing else of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    /// A size's range names only sizes that come before it.
    pub sizes: Vec<Size>,
    pub params: Vec<Param>,
    /// Present when one run of a program reads several tests.
    pub tests: Option<Tests>,
    pub rules: Rules,

    /// A format has `n` before a list of that length. A case leaves such parameters out.
    pub left_out: Vec<usize>,
}

/// Each size's least and greatest value. A stress run asks for every input, so a few take no allocation.
pub type Extents = SmallVec<[(i64, i64); 4]>;

/// A size with no stated bound is generated up to this far from its other one.
const UNSTATED_REACH: i64 = 1000;

/// A named integer that bounds may name.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    pub name: String,
    pub range: Span,
    /// The integer parameter that holds this size, if one does.
    pub param: Option<usize>,
    /// A bound such as `2*n`, or a sum over the tests, is a size that follows from this.
    pub formula: Option<Expression>,
    /// The greatest stated value, if the size is marked as one that gives a length. See `main_size`.
    pub counts_up_to: Option<i64>,
}

impl Size {
    /// Whether the other sizes alone decide it.
    pub fn is_derived(&self) -> bool {
        self.formula.as_ref().is_some_and(Expression::is_of_sizes)
    }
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
    /// What the description calls the number of tests.
    pub name: String,
    /// The fewest and most tests in one input.
    pub count: (usize, usize),
    /// A size, and the most that it may add up to over all the tests.
    pub sums: Vec<(usize, i64)>,
}

impl Schema {
    pub fn size_named(&self, name: &str) -> Option<usize> {
        self.sizes
            .iter()
            .position(|size| size.name == name && size.formula.is_none())
    }

    pub fn param_named(&self, name: &str) -> Option<usize> {
        self.params.iter().position(|param| param.name == name)
    }

    /// The least and greatest value that each size can ever have.
    pub fn extents(&self) -> Extents {
        let mut lows = SmallVec::<[i64; 4]>::new();
        let mut highs = lows.clone();
        for size in &self.sizes {
            let ends = (size.range.low.int(&lows), size.range.high.int(&highs));
            let (low, high) = size.range.modest(ends, UNSTATED_REACH);
            lows.push(low);
            highs.push(high);
        }
        lows.into_iter().zip(highs).collect()
    }

    /// The least and the greatest value of each size. An end that is not stated is that of 64 bits.
    pub fn stated_ends(&self) -> [Vec<i64>; 2] {
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for size in &self.sizes {
            lows.push(size.range.low.int(&lows));
            highs.push(size.range.high.int(&highs));
        }
        [lows, highs]
    }

    /// Whether an end of the span is the size, or a formula of it.
    pub fn span_follows(&self, span: Span, size: usize) -> bool {
        let mut named = [span.low, span.high].into_iter().filter_map(Bound::size);
        named.any(|named| self.size_follows(named, size))
    }

    pub fn size_follows(&self, follower: usize, size: usize) -> bool {
        let formula = self.sizes[follower].formula.as_ref();
        follower == size
            || formula.is_some_and(|formula| formula.any(&|part| *part == Expression::Size(size)))
    }

    /// Works out the sizes that follow from the other sizes.
    pub fn derive_sizes(&self, sizes: &mut [i64]) {
        for at in 0..sizes.len() {
            if let Some(value) = self.derived_value(at, sizes) {
                sizes[at] = value;
            }
        }
    }

    /// A formula that divides by zero gives -1, which no length can be.
    pub fn derived_value(&self, size: usize, sizes: &[i64]) -> Option<i64> {
        let formula = self.sizes[size].formula.as_ref()?;
        let value = || {
            formula
                .of_sizes(|size| sizes.get(size).copied())
                .unwrap_or(-1)
        };
        self.sizes[size].is_derived().then(value)
    }

    /// Whether neither a parameter nor a parameter's length shows the size, as with a vertex count.
    pub fn is_hidden(&self, size: usize) -> bool {
        let shows = |ty: &Type| ty.exact_length().is_some_and(|(named, _)| named == size);
        self.sizes[size].param.is_none()
            && self.sizes[size].formula.is_none()
            && !self.params.iter().any(|param| param.ty.any(&shows))
    }

    /// A bound as `problem.yaml` writes it.
    pub fn spell(&self, bound: Bound) -> String {
        match bound {
            Bound::Number(number) => number.to_string(),
            Bound::Real(real) => real.to_string(),
            Bound::Lowest | Bound::Highest => String::new(),
            Bound::Size { size, offset: 0 } => self.sizes[size].name.clone(),
            Bound::Size { size, offset } => format!("{}{offset:+}", self.sizes[size].name),
        }
    }
}
