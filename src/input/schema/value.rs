//! A typed value: one argument of a function, or its answer.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use compact_str::CompactString;
use serde::{Serialize, Serializer};

/// `int` and `long` share `Int`; lists and tuples share `List`.
#[derive(Clone, Debug)]
pub enum Value {
    Int(i64),
    Float(f64),
    Bool(bool),
    Char(char),
    Str(CompactString),
    List(Vec<Value>),
    /// No input's data has this. It stands for a missing node, or for the result of a method with none.
    Null,
}

impl Value {
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(*number),
            _ => None,
        }
    }

    /// The number that a rule's arithmetic takes it for.
    pub fn as_number(&self) -> Option<i128> {
        match self {
            Value::Int(number) => Some((*number).into()),
            Value::Float(real) => Some(real.round() as i128),
            Value::Bool(flag) => Some((*flag).into()),
            Value::Char(letter) => Some(u32::from(*letter).into()),
            Value::Str(_) | Value::List(_) | Value::Null => None,
        }
    }

    /// The items of a list or tuple. Anything else has none.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            Value::Int(_)
            | Value::Float(_)
            | Value::Bool(_)
            | Value::Char(_)
            | Value::Str(_)
            | Value::Null => &[],
        }
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<Value>> {
        match self {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    /// Items in a list, or characters in a string.
    pub fn length(&self) -> Option<usize> {
        match self {
            Value::Str(text) => Some(text.chars().count()),
            Value::List(items) => Some(items.len()),
            Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Char(_) | Value::Null => None,
        }
    }

    /// How many numbers, characters and lists the value is made of.
    pub fn weight(&self) -> usize {
        match self {
            Value::Str(text) => 1 + text.chars().count(),
            Value::List(items) => 1 + items.iter().map(Value::weight).sum::<usize>(),
            Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Char(_) | Value::Null => 1,
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Value::Int(_) => 0,
            Value::Float(_) => 1,
            Value::Bool(_) => 2,
            Value::Char(_) => 3,
            Value::Str(_) => 4,
            Value::List(_) => 5,
            Value::Null => 6,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            // Adding zero turns -0.0 into 0.0.
            (Value::Float(a), Value::Float(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            (Value::Char(a), Value::Char(b)) => a.cmp(b),
            (Value::Str(a), Value::Str(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    /// Every row with alternatives is told by such a comparison, so numbers take the short way.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a == b,
            _ => self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Int(number) => number.hash(state),
            Value::Float(real) => (real + 0.0).to_bits().hash(state),
            Value::Bool(flag) => flag.hash(state),
            Value::Char(letter) => letter.hash(state),
            Value::Str(text) => text.hash(state),
            Value::List(items) => items.hash(state),
            Value::Null => {}
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Int(number) => serializer.serialize_i64(*number),
            Value::Float(real) if real.is_finite() => serializer.serialize_f64(*real),
            Value::Float(real) => serializer.collect_str(real),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Char(letter) => serializer.serialize_char(*letter),
            Value::Str(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items),
            Value::Null => serializer.serialize_none(),
        }
    }
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
