//! The lines of a description as they are written, before any name is looked up.

use crate::input::parse::error::Place;
use crate::input::schema::algebra::interval::Operator;
use crate::input::schema::value::Value;

#[derive(Clone, Debug)]
pub struct Term {
    pub place: Place,
    pub kind: TermKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TermKind {
    Integer(i128),
    Real(f64),
    Text(String),
    /// A name, and the indexes that follow it.
    Name(String, Vec<Term>),
    /// `x.length` is a call of `len`.
    Call(String, Vec<Term>),
    /// `|x|` is a length or an absolute value, according to what `x` is.
    Bars(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
    Tuple(Vec<Term>),
    /// The `...` of `a[1] < ... < a[n]`.
    Dots,
    /// A draft has `?` where a bound is still to be filled in.
    Blank,
}

/// Two terms are equal if they say the same, wherever they stand.
impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        self.kind == other.kind
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// One constraint, or a part of one.
#[derive(Clone, Debug)]
pub enum Claim {
    /// Each sign stands between two groups of terms that commas join.
    Chain(Vec<Vec<Term>>, Vec<Sign>),
    /// A property of each of the terms.
    About(Vec<Term>, Property),
    All(Vec<Claim>),
    Any(Vec<Claim>),
    /// The first holds for the indexes that the second allows, as in `p[i] < i (2 <= i <= n)`.
    Where(Box<Claim>, Box<Claim>),
    /// A claim that holds whenever one of these methods is called.
    Before(Vec<(Place, String)>, Box<Claim>),
}

#[derive(Clone, Debug)]
pub enum Property {
    /// The term is a text, or a blank.
    InAlphabet(Term),
    InSet(Vec<Term>),
    NotInSet(Vec<Term>),
    /// The term names a list or a structure that has the value, or some fields of its rows.
    Among(Term),
    Matches(Place, String),
    /// Words such as `distinct`, in lower case.
    Is(Vec<(Place, String)>),
    Decimals(u8),
    Exists,
}

/// One line of a format, or what follows the colon on one.
#[derive(Clone, Debug)]
pub enum FormatLine {
    Words(Vec<Word>),
    Alternatives(Vec<Vec<Word>>),
    Group {
        name: Option<(Place, String)>,
        count: Term,
        inline: Option<Box<FormatLine>>,
    },
    Tests {
        name: (Place, String),
        inline: Option<Box<FormatLine>>,
    },
}

#[derive(Clone, Debug)]
pub enum Word {
    Literal(Place, Value),
    Field {
        place: Place,
        name: String,
        kind: Option<(Place, String)>,
        /// A list has its first index, if that is given, and its last.
        extent: Option<(Option<Term>, Term)>,
    },
}

impl Term {
    pub fn binary(operator: Operator, left: Term, right: Term) -> Term {
        Term {
            place: left.place,
            kind: TermKind::Binary(operator, left.into(), right.into()),
        }
    }

    /// A term that is not written, but follows from one at this place.
    pub fn beside(&self, kind: TermKind) -> Term {
        Term {
            place: self.place,
            kind,
        }
    }

    pub fn inner(&self) -> Vec<&Term> {
        match &self.kind {
            TermKind::Name(_, terms) | TermKind::Call(_, terms) | TermKind::Tuple(terms) => {
                terms.iter().collect()
            }
            TermKind::Bars(term) => vec![term],
            TermKind::Binary(_, left, right) => vec![left, right],
            TermKind::Integer(_)
            | TermKind::Real(_)
            | TermKind::Text(_)
            | TermKind::Dots
            | TermKind::Blank => Vec::new(),
        }
    }

    pub fn inner_mut(&mut self) -> Vec<&mut Term> {
        match &mut self.kind {
            TermKind::Name(_, terms) | TermKind::Call(_, terms) | TermKind::Tuple(terms) => {
                terms.iter_mut().collect()
            }
            TermKind::Bars(term) => vec![term],
            TermKind::Binary(_, left, right) => vec![left, right],
            TermKind::Integer(_)
            | TermKind::Real(_)
            | TermKind::Text(_)
            | TermKind::Dots
            | TermKind::Blank => Vec::new(),
        }
    }

    /// The term itself, and every term inside it.
    pub fn all(&self) -> Vec<&Term> {
        let inner = self.inner().into_iter().flat_map(Term::all);
        [self].into_iter().chain(inner).collect()
    }

    /// A name that has no indexes.
    pub fn bare_name(&self) -> Option<&str> {
        match &self.kind {
            TermKind::Name(name, indexes) if indexes.is_empty() => Some(name),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        !self
            .all()
            .iter()
            .any(|term| matches!(term.kind, TermKind::Name(..) | TermKind::Dots))
    }
}

impl Claim {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Claim::Chain(groups, _) => groups.iter().flatten().collect(),
            Claim::About(subjects, Property::InAlphabet(other) | Property::Among(other)) => {
                subjects.iter().chain([other]).collect()
            }
            Claim::About(subjects, Property::InSet(members) | Property::NotInSet(members)) => {
                subjects.iter().chain(members).collect()
            }
            Claim::About(subjects, _) => subjects.iter().collect(),
            Claim::All(claims) | Claim::Any(claims) => {
                claims.iter().flat_map(Claim::terms).collect()
            }
            Claim::Where(claim, indexes) => [claim.terms(), indexes.terms()].concat(),
            Claim::Before(_, claim) => claim.terms(),
        }
    }

    pub fn change_terms(&mut self, change: &impl Fn(&mut Term)) {
        match self {
            Claim::Chain(groups, _) => groups.iter_mut().flatten().for_each(change),
            Claim::About(subjects, Property::InSet(members) | Property::NotInSet(members)) => {
                subjects.iter_mut().chain(members).for_each(change);
            }
            Claim::About(subjects, Property::Among(list)) => {
                subjects.iter_mut().chain([list]).for_each(change)
            }
            Claim::About(subjects, _) => subjects.iter_mut().for_each(change),
            Claim::All(claims) | Claim::Any(claims) => {
                claims
                    .iter_mut()
                    .for_each(|claim| claim.change_terms(change));
            }
            Claim::Where(claim, indexes) => {
                claim.change_terms(change);
                indexes.change_terms(change);
            }
            Claim::Before(_, claim) => claim.change_terms(change),
        }
    }

    pub fn first_blank(&self) -> Option<Place> {
        let mut terms = self.terms().into_iter().flat_map(Term::all);
        Some(terms.find(|term| term.kind == TermKind::Blank)?.place)
    }
}

/// Joins the parts, unless there is only one.
pub fn one_or<T>(join: fn(Vec<T>) -> T, mut parts: Vec<T>) -> T {
    if parts.len() == 1 {
        parts.remove(0)
    } else {
        join(parts)
    }
}
