//! The parts of one row of a structure's data.

use crate::input::schema::value::Value;

/// The value in one row of a structure's data.
pub fn value_in(row: &Value) -> i64 {
    row.items().first().unwrap_or(row).as_int().unwrap_or(0)
}

/// The depth in a tree's row, or the position in a random list's.
pub fn place_in(row: &Value) -> i64 {
    row.items().get(1).and_then(Value::as_int).unwrap_or(0)
}

/// The numbers in a graph's row.
pub fn neighbours_in(row: &Value) -> impl Iterator<Item = i64> {
    let neighbours = row.items().get(1).map_or(&[][..], Value::items);
    neighbours.iter().filter_map(Value::as_int)
}

pub fn row(value: i64, place: Value) -> Value {
    Value::List(vec![Value::Int(value), place])
}
