//! Makes answers that have a real one's shape, but cannot both be right. Checkers are tried on them.

use crate::model::answer::Answer;
use crate::model::interface::Interface;
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

/// One answer far below the real one, and one far above it.
pub fn around(real: &Answer, interface: &Interface) -> [Answer; 2] {
    [Side::Below, Side::Above].map(|side| match (interface, real) {
        (Interface::Function(_, signature), Answer::Value(value)) => {
            Answer::Value(beyond(value, &signature.answer, side))
        }
        _ => Answer::Text(text_beyond(&real.text(), side).into()),
    })
}

/// The lines keep their lengths in words, so that a checker which cannot read rubbish gets to judge it.
fn text_beyond(real: &[u8], side: Side) -> Vec<u8> {
    let (number, letter) = match side {
        Side::Below => ("-987654321", b'!'),
        Side::Above => ("987654321", b'~'),
    };
    if real.trim_ascii().is_empty() {
        return format!("{number}\n").into();
    }
    let mut text = Vec::new();
    for run in real.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
        if run[0].is_ascii_whitespace() {
            text.extend(run);
        } else if str::from_utf8(run).is_ok_and(|word| word.parse::<f64>().is_ok()) {
            text.extend(number.bytes());
        } else {
            text.extend(std::iter::repeat_n(letter, run.len()));
        }
    }
    text
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Below,
    Above,
}

/// A value that is smaller and shorter than `got`, or larger and longer, wherever its type allows.
fn beyond(got: &Value, ty: &Type, side: Side) -> Value {
    let sign = if side == Side::Above { 1 } else { -1 };
    match (&ty.kind, side) {
        // A list of one blank node is a structure of every kind, which a longer one might not be.
        (Kind::List(item), Side::Above) if ty.node_rows().is_some() => {
            Value::List(vec![Value::blank(item)])
        }
        (Kind::Int, _) => Value::Int(sign * i64::from(i32::MAX)),
        // JavaScript holds no larger whole number exactly.
        (Kind::Long, _) => Value::Int(sign * ((1 << 53) - 1)),
        (Kind::Float, _) => Value::Float(sign as f64 * 1e300),
        (Kind::Bool, _) => Value::Bool(side == Side::Above),
        (Kind::Char, Side::Below) => Value::Char('!'),
        (Kind::Char, Side::Above) => Value::Char('~'),
        (Kind::String | Kind::List(_), Side::Below) => Value::blank(ty),
        (Kind::String, Side::Above) => Value::Str("~".repeat(got.length().unwrap_or(0) + 1).into()),
        (Kind::List(item), Side::Above) => {
            let items = got.items().iter().cloned().chain([Value::blank(item)]);
            Value::List(items.map(|one| beyond(&one, item, side)).collect())
        }
        (Kind::Choice(_), _) => got.clone(),
        (Kind::Tuple(fields), _) => {
            let items = got.items().iter().zip(fields);
            Value::List(items.map(|(one, field)| beyond(one, field, side)).collect())
        }
    }
}
