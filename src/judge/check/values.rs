//! Compares two values as their type says: in order or not, exactly or within a tolerance.

use super::excerpt;
use super::tolerance::beyond;
use super::unordered::{can_pair, in_order};
use crate::model::problem::Tolerance;
use crate::model::records::Detail;
use crate::model::text::{clip, counted};
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

/// For floats where the problem gives none. It forgives only a different order of arithmetic.
const USUAL_TOLERANCE: f64 = 1e-9;

pub fn difference(ty: &Type, expected: &Value, got: &Value) -> Option<Detail> {
    let expected = in_order(ty, expected);
    let got = in_order(ty, got);
    let (path, why) = first_difference(ty, USUAL_TOLERANCE, &expected, &got)?;
    let place: String = path.iter().rev().map(|at| format!("[{at}]")).collect();
    let sorted = if ty.any(&|part| part.unordered) {
        "with both sorted, "
    } else {
        ""
    };
    let message = if place.is_empty() {
        format!("{sorted}{why}")
    } else {
        format!("{sorted}at {place}: {why}")
    };
    let (expected, got) = excerpt::of_values(&expected, &got, path.last().copied());
    Some(Detail {
        message,
        expected,
        got,
        ..Detail::default()
    })
}

/// The path to it, innermost position first, and what it is.
fn first_difference(
    ty: &Type,
    tolerance: f64,
    expected: &Value,
    got: &Value,
) -> Option<(Vec<usize>, String)> {
    let tolerance = ty.tolerance.unwrap_or(tolerance);
    let plainly = || {
        format!(
            "expected {}, got {}",
            clip(&expected.to_string(), 40),
            clip(&got.to_string(), 40)
        )
    };
    match (expected, got) {
        (Value::Float(want), Value::Float(give)) => {
            beyond(Tolerance::either(tolerance), *want, *give)
                .map(|why| (Vec::new(), format!("{}: {why}", plainly())))
        }
        (Value::List(want), Value::List(give)) if want.len() != give.len() => Some((
            Vec::new(),
            format!(
                "expected {}, got {}",
                counted(want.len(), "item"),
                give.len()
            ),
        )),
        (Value::List(want), Value::List(give)) => {
            let (at, (mut path, why)) = (0..want.len()).find_map(|at| {
                let item_type = ty.item(at).unwrap_or(ty);
                Some((
                    at,
                    first_difference(item_type, tolerance, &want[at], &give[at])?,
                ))
            })?;
            // Floats alone are best paired in their sorted order, but rows that hold floats are not.
            if let (true, Kind::List(row)) = (ty.unordered, &ty.kind)
                && row
                    .parts()
                    .iter()
                    .any(|part| part.any(&|ty| ty.kind == Kind::Float))
                && can_pair(
                    row,
                    widest_tolerance(row, tolerance),
                    [want, give],
                    &|want, give| first_difference(row, tolerance, want, give).is_none(),
                )
            {
                return None;
            }
            path.push(at);
            Some((path, why))
        }
        _ => (expected != got).then(|| (Vec::new(), plainly())),
    }
}

fn widest_tolerance(ty: &Type, inherited: f64) -> f64 {
    let own = ty.tolerance.unwrap_or(inherited);
    let below = ty.parts().iter().map(|part| widest_tolerance(part, own));
    below.fold(own, f64::max)
}
