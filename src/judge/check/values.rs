//! Compares two values as their type says: in order or not, exactly or within a tolerance.

use super::{beyond, excerpt};
use crate::model::problem::Tolerance;
use crate::model::records::Detail;
use crate::model::text::{clip, counted};
use crate::model::types::{Kind, Type};
use crate::model::value::Value;

/// For floats where the problem gives none. It forgives only a different order of arithmetic.
const USUAL_TOLERANCE: f64 = 1e-9;
/// Pairing items that are equal only within a tolerance takes cubic time.
const MOST_ITEMS_TO_PAIR: usize = 300;

pub fn difference(ty: &Type, expected: &Value, got: &Value) -> Option<Detail> {
    let (expected, got) = (in_order(ty, expected), in_order(ty, got));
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

fn in_order(ty: &Type, value: &Value) -> Value {
    let Value::List(items) = value else {
        return value.clone();
    };
    let mut items: Vec<Value> = items
        .iter()
        .enumerate()
        .map(|(at, item)| in_order(ty.item(at).unwrap_or(ty), item))
        .collect();
    if ty.unordered {
        items.sort();
    }
    Value::List(items)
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
            let differ = |at: usize, other: usize| {
                first_difference(
                    ty.item(at).unwrap_or(ty),
                    tolerance,
                    &want[at],
                    &give[other],
                )
            };
            let (at, (mut path, why)) =
                (0..want.len()).find_map(|at| Some((at, differ(at, at)?)))?;
            // Rounding can sort two nearly equal items the other way round.
            let may_pair = ty.unordered
                && want.len() <= MOST_ITEMS_TO_PAIR
                && ty.any(&|part| part.kind == Kind::Float);
            if may_pair && can_pair(want.len(), &|at, other| differ(at, other).is_none()) {
                return None;
            }
            path.push(at);
            Some((path, why))
        }
        _ => (expected != got).then(|| (Vec::new(), plainly())),
    }
}

/// Whether there is a perfect matching, found by augmenting paths.
fn can_pair(count: usize, matches: &dyn Fn(usize, usize) -> bool) -> bool {
    fn place(
        item: usize,
        options: &[Vec<usize>],
        taken_by: &mut [Option<usize>],
        tried: &mut [bool],
    ) -> bool {
        options[item].iter().any(|&partner| {
            let is_free = !std::mem::replace(&mut tried[partner], true)
                && taken_by[partner].is_none_or(|rival| place(rival, options, taken_by, tried));
            is_free && {
                taken_by[partner] = Some(item);
                true
            }
        })
    }
    let options: Vec<Vec<usize>> = (0..count)
        .map(|item| (0..count).filter(|other| matches(item, *other)).collect())
        .collect();
    let mut taken_by = vec![None; count];
    (0..count).all(|item| place(item, &options, &mut taken_by, &mut vec![false; count]))
}
