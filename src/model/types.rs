//! Types and the constraints that they carry.

use std::fmt;

/// A type without its constraints. This is all that a language's driver needs to know.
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
}

/// The kind of a value, with the constraints from which inputs are checked, generated and shrunk.
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub kind: Kind,
    /// Of a number.
    pub range: Option<Span>,
    /// Of a string or list.
    pub length: Option<Span>,
    /// Of a character or string.
    pub alphabet: Option<Alphabet>,
    /// A list's items, or a string's characters, all differ.
    pub distinct: bool,
    /// A list's items, or a string's characters, never decrease.
    pub sorted: bool,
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
            range: None,
            length: None,
            alphabet: None,
            distinct: false,
            sorted: false,
            graph: Vec::new(),
            decimals: None,
            unordered: false,
            tolerance: None,
        }
    }

    /// The type of a list's or tuple's item at `position`.
    pub fn item(&self, position: usize) -> Option<&Type> {
        match &self.kind {
            Kind::List(item) => Some(item),
            Kind::Tuple(fields) => fields.get(position),
            Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String => None,
        }
    }

    /// The types directly inside this one.
    pub fn parts(&self) -> &[Type] {
        match &self.kind {
            Kind::List(item) => std::slice::from_ref(item),
            Kind::Tuple(fields) => fields,
            Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String => &[],
        }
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
            Kind::Tuple(fields) => fields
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
                || ty.sorted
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
        match &self.kind {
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
        }
    }
}

/// What a list of edges may be required to form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphRule {
    /// No loops, and no two edges between the same vertices in either direction.
    Simple,
    /// Every vertex is reached when directions are ignored.
    Connected,
    /// Connected, with one edge fewer than vertices.
    Tree,
    /// No cycle when each edge runs from its first vertex to its second.
    Acyclic,
}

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
}

impl Bound {
    pub fn int(self, sizes: &[i64]) -> i64 {
        match self {
            Bound::Number(number) => number,
            Bound::Real(real) => real as i64,
            Bound::Size { size, offset } => sizes[size].saturating_add(offset),
        }
    }

    pub fn real(self, sizes: &[i64]) -> f64 {
        match self {
            Bound::Real(real) => real,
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

    pub fn names(self, size: usize) -> bool {
        self.low.size() == Some(size) || self.high.size() == Some(size)
    }
}

/// The characters that a string may hold. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    written: String,
    letters: Vec<char>,
    sorted: Vec<char>,
}

impl Alphabet {
    /// Reads characters and ranges, such as `a-z0-9`. A `-` at either end is itself.
    pub fn parse(written: &str) -> Result<Alphabet, String> {
        let marks: Vec<char> = written.chars().collect();
        let mut letters = Vec::new();
        let mut rest = marks.as_slice();
        loop {
            rest = match rest {
                [] => break,
                [first, '-', last, ..] if first > last => {
                    return Err(format!(
                        "the alphabet's range {first}-{last} runs backwards"
                    ));
                }
                [first, '-', last, tail @ ..] => {
                    letters.extend(*first..=*last);
                    tail
                }
                [letter, tail @ ..] => {
                    letters.push(*letter);
                    tail
                }
            };
            if letters.len() > char::MAX as usize {
                return Err("the alphabet names more characters than there are".into());
            }
        }
        if letters.is_empty() {
            return Err("the alphabet is empty; write characters and ranges, such as a-z".into());
        }
        let mut seen = std::collections::BTreeSet::new();
        letters.retain(|letter| seen.insert(*letter));
        Ok(Alphabet {
            written: written.into(),
            letters,
            sorted: seen.into_iter().collect(),
        })
    }

    /// In the order written, so the first is the simplest.
    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    pub fn contains(&self, letter: char) -> bool {
        self.sorted.binary_search(&letter).is_ok()
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.written)
    }
}
