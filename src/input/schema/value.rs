//! A typed value: one argument of a function, or its answer.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use compact_str::CompactString;
use serde::{Serialize, Serializer};

use super::types::{Kind, Type};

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
    /// Zero, false or empty.
    pub fn blank(ty: &Type) -> Value {
        match &ty.kind {
            Kind::Choice(rows) => Value::blank(&rows[0]),
            Kind::Int | Kind::Long => Value::Int(0),
            Kind::Float => Value::Float(0.0),
            Kind::Bool => Value::Bool(false),
            Kind::Char => Value::Char('\0'),
            Kind::String => Value::Str("".into()),
            Kind::List(_) => Value::List(Vec::new()),
            Kind::Tuple(fields) => Value::List(fields.iter().map(Value::blank).collect()),
        }
    }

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

    /// Reads JSON as a value of `ty`, or gives `None` if it has another shape.
    ///
    /// JSON cannot spell NaN, the infinities or (for JavaScript) every 64-bit integer,
    /// so a float may be one of those words, and a whole float counts as an integer.
    pub fn from_json(json: &serde_json::Value, ty: &Type) -> Option<Value> {
        use serde_json::Value as Json;
        Some(match (&ty.kind, json) {
            (_, Json::Null) if ty.is_nullable => Value::Null,
            (Kind::Int | Kind::Long, Json::Number(number)) => {
                Value::Int(number.as_i64().or_else(|| whole(number.as_f64()?))?)
            }
            (Kind::Float, Json::Number(number)) => Value::Float(number.as_f64()?),
            (Kind::Float, Json::String(word)) => {
                Value::Float(word.parse().ok().filter(|real: &f64| !real.is_finite())?)
            }
            (Kind::Bool, Json::Bool(flag)) => Value::Bool(*flag),
            (Kind::Char, Json::String(text)) => Value::Char(text.parse().ok()?),
            (Kind::String, Json::String(text)) => Value::Str(text.into()),
            (Kind::Choice(rows), _) => {
                let read = |row| Value::from_json(json, row).filter(|value| row.is_taken_by(value));
                rows.iter().find_map(read)?
            }
            (Kind::Tuple(fields), Json::Array(items)) if fields.len() != items.len() => {
                return None;
            }
            (Kind::List(_) | Kind::Tuple(_), Json::Array(items)) => {
                let typed = |(at, item)| Value::from_json(item, ty.item(at)?);
                Value::List(items.iter().enumerate().map(typed).collect::<Option<_>>()?)
            }
            (
                Kind::Int
                | Kind::Long
                | Kind::Float
                | Kind::Bool
                | Kind::Char
                | Kind::String
                | Kind::List(_)
                | Kind::Tuple(_),
                _,
            ) => return None,
        })
    }

    /// Reads a value that is not a list from its text.
    pub fn from_text(text: &str, ty: &Type) -> Option<Value> {
        let word = text.trim();
        let is_null = |null: &&str| word.eq_ignore_ascii_case(null);
        Some(match ty.kind {
            _ if ty.is_nullable && ["null", "none", "nil", "~"].iter().any(is_null) => Value::Null,
            Kind::Int | Kind::Long => {
                Value::Int(crate::input::parse::notation::parse_integer(word)?)
            }
            // YAML writes `.inf` and `.nan`.
            Kind::Float if word.ends_with(char::is_alphabetic) => {
                Value::Float(word.replace('.', "").parse().ok()?)
            }
            Kind::Float => Value::Float(word.parse().ok()?),
            Kind::Bool => Value::Bool(word.to_ascii_lowercase().parse().ok()?),
            Kind::Char => Value::Char(text.parse().ok()?),
            Kind::String => Value::Str(text.into()),
            Kind::List(_) | Kind::Tuple(_) | Kind::Choice(_) => return None,
        })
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

/// Past 2^53 a float no longer names one integer.
fn whole(real: f64) -> Option<i64> {
    (real.fract() == 0.0 && real.abs() <= (1u64 << 53) as f64).then_some(real as i64)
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
