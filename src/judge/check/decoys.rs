//! Makes answers that have a real one's shape, but cannot both be right. Checkers are tried on them.

use crate::input::{Answer, Interface, Kind, Type, Value};

/// One answer far below the real one, and one far above it.
pub fn around(real: &Answer, interface: &Interface) -> [Answer; 2] {
    [
        (Side::Below, "-987654321", '!'),
        (Side::Above, "987654321", '~'),
    ]
    .map(|(side, number, letter)| match (interface, real) {
        (Interface::Function(_, signature), Answer::Value(value)) => {
            Answer::Value(beyond(value, &signature.answer, side))
        }
        _ => Answer::Text(rewritten(&real.text(), number, Some(letter)).into()),
    })
}

/// The real answer with every number made 0, 1, 2 or the input's last. A checker that crashes on a
/// wild answer, or that takes any number which the input lacks, can still refuse these.
pub fn tame(real: &Answer, input: &[u8]) -> [Answer; 4] {
    let mut numbers = input.rsplit(|byte| !byte.is_ascii_digit() && *byte != b'-');
    let last = numbers.find_map(|word| str::from_utf8(word).ok()?.parse::<i32>().ok());
    [0, 1, 2, last.unwrap_or(3)].map(|number| match real {
        Answer::Value(value) => Answer::Value(with_number(value, number.into())),
        _ => Answer::Text(rewritten(&real.text(), &number.to_string(), None).into()),
    })
}

fn with_number(value: &Value, number: i64) -> Value {
    match value {
        Value::Int(_) => Value::Int(number),
        Value::List(items) => {
            Value::List(items.iter().map(|one| with_number(one, number)).collect())
        }
        other => other.clone(),
    }
}

/// The lines keep their lengths in words, so that a checker which cannot read rubbish gets to judge it.
fn rewritten(real: &[u8], number: &str, letter: Option<char>) -> Vec<u8> {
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
            text.extend(
                run.iter()
                    .map(|own| letter.map_or(*own, |letter| letter as u8)),
            );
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
