//! Makes a value of a given type: a blank one, or one from JSON or from text.

use super::types::{Kind, Type};
use super::value::Value;
use super::words::parse_integer;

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
            Kind::Int | Kind::Long => Value::Int(parse_integer(word)?),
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
}

/// Past 2^53 a float no longer names one integer.
fn whole(real: f64) -> Option<i64> {
    (real.fract() == 0.0 && real.abs() <= (1u64 << 53) as f64).then_some(real as i64)
}
