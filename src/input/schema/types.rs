//! Types and the constraints that they carry.

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::algebra::expression::Expression;
use super::nodes::structure::{Handover, TreeShape};
use super::shapes::alphabet::Alphabet;
use super::shapes::order::Order;
use super::shapes::pattern::Pattern;
use super::span::{Bound, Span};
use super::value::Value;

/// The form of a value's data, without its constraints.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Int,
    Long,
    Float,
    Bool,
    Char,
    String,
    List(Box<Type>),
    Tuple(Vec<Type>),
    /// A row is one of these tuples, which their fixed words and numbers tell apart.
    Choice(Vec<Type>),
}

/// The kind of a value, with the constraints from which inputs are checked, generated and shrunk.
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub kind: Kind,
    pub handover: Handover,
    /// Of a tree.
    pub tree: TreeShape,
    /// Only the written form of a structure, and an answer, may have nulls.
    pub is_nullable: bool,
    /// Of a number.
    pub range: Option<Span>,
    /// Of a string or list.
    pub length: Option<Span>,
    /// Of a character or string.
    pub alphabet: Option<Alphabet>,
    /// A list's items, or a string's characters, all differ.
    pub distinct: bool,
    /// Of a list's items, or a string's characters.
    pub order: Option<Order>,
    /// A list holds each number from this one up, once.
    pub permutation_from: Option<i64>,
    /// Of an integer: a rule says that it leaves the second of these when it is divided by the
    /// first. With that known, such numbers can be counted and drawn.
    pub remainder: Option<(i64, i64)>,
    /// Of a string.
    pub pattern: Option<Pattern>,
    /// Of an integer or a string: these are its only values, unless there are none.
    pub one_of: Vec<Value>,
    /// Of a list or string: the statement gives its first item this index.
    pub first_index: i64,
    /// Of a list whose length differs from row to row: earlier fields give it by this formula.
    pub local_length: Option<Arc<Expression>>,
    /// An integer that such a formula names has its number as a field here.
    pub count_field: Option<usize>,
    /// About the first two fields of each item of a list.
    pub graph: Vec<GraphRule>,
    /// Of a float: the most digits after the point.
    pub decimals: Option<u8>,
    /// Of a list in an answer: any order is right.
    pub unordered: bool,
    /// Of the floats in an answer, at this level and below.
    pub tolerance: Option<f64>,
}

impl Type {
    /// The type with no constraints.
    pub fn of(kind: Kind) -> Type {
        Type {
            kind,
            handover: Handover::Plain,
            tree: TreeShape::default(),
            is_nullable: false,
            range: None,
            length: None,
            alphabet: None,
            distinct: false,
            order: None,
            permutation_from: None,
            remainder: None,
            pattern: None,
            one_of: Vec::new(),
            first_index: 0,
            local_length: None,
            count_field: None,
            graph: Vec::new(),
            decimals: None,
            unordered: false,
            tolerance: None,
        }
    }

    pub fn list_of(item: Type) -> Type {
        Type::of(Kind::List(Box::new(item)))
    }

    /// The type of what a function that returns nothing gives, which is written as null.
    pub fn nothing() -> Type {
        Type {
            is_nullable: true,
            ..Type::of(Kind::Tuple(Vec::new()))
        }
    }

    /// The type of a list's or tuple's item at `position`. A choice has none until it is `chosen`.
    pub fn item(&self, position: usize) -> Option<&Type> {
        match &self.kind {
            Kind::List(item) => Some(item),
            Kind::Tuple(fields) => fields.get(position),
            Kind::Int
            | Kind::Long
            | Kind::Float
            | Kind::Bool
            | Kind::Char
            | Kind::String
            | Kind::Choice(_) => None,
        }
    }

    /// The types directly inside this one.
    pub fn parts(&self) -> &[Type] {
        match &self.kind {
            Kind::List(item) => std::slice::from_ref(item),
            Kind::Tuple(fields) | Kind::Choice(fields) => fields,
            Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String => &[],
        }
    }

    /// The alternative that the value takes, if this is a choice and it takes one, or else this type.
    #[inline]
    pub fn chosen(&self, value: &Value) -> &Type {
        match &self.kind {
            Kind::Choice(rows) => rows
                .iter()
                .find(|row| row.is_taken_by(value))
                .unwrap_or(self),
            _ => self,
        }
    }

    /// Whether the value has as many fields as this alternative, and its fixed words and numbers.
    pub fn is_taken_by(&self, value: &Value) -> bool {
        let mut fields = self.parts().iter().zip(value.items());
        self.parts().len() == value.items().len()
            && fields.all(|(field, value)| field.literal().is_none_or(|literal| literal == value))
    }

    /// The only value that it has, as the `1` of `1 i x` does.
    pub fn literal(&self) -> Option<&Value> {
        match &self.one_of[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The letters that inputs are made of, where the description says.
    pub fn letters(&self) -> Option<&Alphabet> {
        self.pattern
            .as_ref()
            .map(Pattern::alphabet)
            .or(self.alphabet.as_ref())
    }

    pub fn letters_or_lowercase(&self) -> &[char] {
        static LOWERCASE: LazyLock<Vec<char>> = LazyLock::new(|| ('a'..='z').collect());
        self.letters().map_or(&LOWERCASE, Alphabet::letters)
    }

    pub fn letter_values(&self) -> Vec<Value> {
        let letters = self.letters_or_lowercase().iter();
        letters.copied().map(Value::Char).collect()
    }

    /// The same list or string, but of just this length.
    pub fn with_length(&self, length: i64) -> Type {
        Type {
            length: Some(Span::between(length, length)),
            local_length: None,
            ..self.clone()
        }
    }

    pub fn has_both_bounds(&self) -> bool {
        self.range
            .is_some_and(|span| span.low != Bound::Lowest && span.high != Bound::Highest)
    }

    /// The item type of the list that a function receives this as, if one type holds every item.
    pub fn common_item(&self) -> Option<&Type> {
        let width = |ty: &Type| {
            [Kind::Int, Kind::Long, Kind::Float]
                .iter()
                .position(|kind| *kind == ty.kind)
        };
        let widest = self.parts().iter().max_by_key(|part| width(part))?;
        let fits = |part: &Type| width(part).is_some() || part.to_string() == widest.to_string();
        self.parts().iter().all(fits).then_some(widest)
    }

    /// Whether `test` holds for this type or one inside it.
    pub fn any(&self, test: &impl Fn(&Type) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// Gives every float in it this tolerance, whatever each had.
    pub fn set_tolerance(&mut self, error: f64) {
        self.tolerance = Some(error);
        match &mut self.kind {
            Kind::List(item) => item.set_tolerance(error),
            Kind::Tuple(fields) | Kind::Choice(fields) => fields
                .iter_mut()
                .for_each(|field| field.set_tolerance(error)),
            Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String => {}
        }
    }

    /// Whether anything narrows the values that it, or a type inside it, may have.
    pub fn is_constrained(&self) -> bool {
        self.any(&|ty| {
            ty.range.is_some()
                || ty.length.is_some()
                || ty.alphabet.is_some()
                || ty.decimals.is_some()
                || ty.distinct
                || ty.order.is_some()
                || !ty.graph.is_empty()
        })
    }

    /// The size and offset that the length always equals: `(N, -1)` for `length: N-1`.
    pub fn exact_length(&self) -> Option<(usize, i64)> {
        match self.length? {
            Span {
                low: low @ Bound::Size { size, offset },
                high,
            } if low == high => Some((size, offset)),
            _ => None,
        }
    }

    /// The least and greatest value of an `int` or `long`, given the sizes.
    #[inline]
    pub fn int_range(&self, sizes: &[i64]) -> (i64, i64) {
        let (least, most) = if self.kind == Kind::Int {
            (i32::MIN.into(), i32::MAX.into())
        } else {
            (i64::MIN, i64::MAX)
        };
        let (low, high) = self.range.map_or((least, most), |span| span.ints(sizes));
        (low.max(least), high.min(most))
    }
}

/// As a signature writes it: `int[]`, `(int, long)`.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(structure) = self.handover.whole().or(self.handover.node()) {
            return out.write_str(structure.name());
        }
        match &self.kind {
            Kind::Tuple(fields) if fields.is_empty() => out.write_str("void"),
            Kind::Int => out.write_str("int"),
            Kind::Long => out.write_str("long"),
            Kind::Float => out.write_str("float"),
            Kind::Bool => out.write_str("bool"),
            Kind::Char => out.write_str("char"),
            Kind::String => out.write_str("string"),
            Kind::List(item) => write!(out, "{item}[]"),
            Kind::Tuple(fields) => {
                let names: Vec<String> = fields.iter().map(Type::to_string).collect();
                write!(out, "({})", names.join(", "))
            }
            Kind::Choice(rows) => {
                let spell =
                    |field: &Type| field.literal().map_or(field.to_string(), Value::to_string);
                let row = |row: &Type| Vec::from_iter(row.parts().iter().map(spell)).join(", ");
                write!(
                    out,
                    "({})",
                    Vec::from_iter(rows.iter().map(row)).join(") or (")
                )
            }
        }
    }
}

/// What a list of edges may be required to form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphRule {
    /// No loops, and no two edges between the same vertices in either direction.
    Simple,
    /// With this, a simple graph may have an edge in each direction.
    Directed,
    /// Every vertex is reached when directions are ignored.
    Connected,
    /// Connected, with one edge fewer than vertices.
    Tree,
    /// No cycle when each edge runs from its first vertex to its second.
    Acyclic,
}
