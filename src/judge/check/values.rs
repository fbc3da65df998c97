//! Compares two values as their type says: in order or not, exactly or within a tolerance.

use super::tolerance::beyond;
use super::unordered::{can_pair, in_order};
use super::{drawing, excerpt};
use crate::input::{Kind, Type, Value};
use crate::problem::Tolerance;
use crate::results::records::Detail;
use crate::text::{clip, counted};

/// For floats where the problem gives none. It forgives only a different order of arithmetic.
const USUAL_TOLERANCE: f64 = 1e-9;

/// LeetCode writes a float with this many decimals, and its examples are typed in so.
const TYPED_DECIMALS: usize = 5;

/// How exact the floats of the expected answer are, where the problem gives no tolerance.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Full,
    /// A person typed them, so each may be off by one in its last digit.
    AsTyped,
}

pub fn difference(
    ty: &Type,
    precision: Precision,
    expected: &Value,
    got: &Value,
) -> Option<Detail> {
    let expected = in_order(ty, expected);
    let got = in_order(ty, got);
    let (path, why) = first_difference(ty, None, precision, &expected, &got)?;
    let place: String = path.iter().rev().map(|at| format!("[{at}]")).collect();
    let sorted = if ty.any(&|part| part.unordered) {
        "with both sorted, "
    } else {
        ""
    };
    let mut message = if place.is_empty() {
        format!("{sorted}{why}")
    } else {
        format!("{sorted}at {place}: {why}")
    };
    message.extend(order_hint(ty, &expected, &got));
    let drawing = drawing::of_answers(ty, &expected, &got);
    let (expected, got) = excerpt::of_values(&expected, &got, path.last().copied());
    Some(Detail {
        message,
        expected,
        got,
        drawing,
        ..Detail::default()
    })
}

/// A statement often allows any order, which is easy to forget when the problem is written down.
fn order_hint(ty: &Type, expected: &Value, got: &Value) -> Option<String> {
    let mut loosened = ty.clone();
    let mut names = Vec::new();
    for (depth, name) in ["answer", "answer[i]"].into_iter().enumerate() {
        let list = match &mut loosened.kind {
            Kind::List(item) if depth == 1 => &mut **item,
            _ => &mut loosened,
        };
        if !matches!(list.kind, Kind::List(_)) || list.handover.whole().is_some() {
            return None;
        }
        names.extend((!std::mem::replace(&mut list.unordered, true)).then_some(name));
        if in_order(&loosened, expected) == in_order(&loosened, got) {
            let names = names.join(", ");
            return Some(format!(
                "\nThe items are right but for their order. If any order will do, add the constraint `{names} is unordered`."
            ));
        }
    }
    None
}

/// The path to it, innermost position first, and what it is.
fn first_difference(
    ty: &Type,
    inherited: Option<f64>,
    precision: Precision,
    expected: &Value,
    got: &Value,
) -> Option<(Vec<usize>, String)> {
    let tolerance = ty.tolerance.or(inherited);
    let plainly = || {
        format!(
            "expected {}, got {}",
            clip(&expected.to_string(), 40),
            clip(&got.to_string(), 40)
        )
    };
    match (expected, got) {
        (Value::Float(want), Value::Float(give)) => {
            let why = beyond(
                Tolerance::either(tolerance.unwrap_or(USUAL_TOLERANCE)),
                *want,
                *give,
            )?;
            let mut hint = "";
            if tolerance.is_none() && precision == Precision::AsTyped {
                let written = want.to_string();
                let decimals = written
                    .split_once('.')
                    .map_or(0, |(_, digits)| digits.len());
                let error = (want - give).abs();
                if error < last_digit(decimals.max(TYPED_DECIMALS)) {
                    return None;
                } else if decimals > 0 && error <= last_digit(decimals) / 2.0 {
                    hint = "\nIf the case's answer is rounded, write five decimals, or set `check: { tolerance: … }`.";
                }
            }
            Some((Vec::new(), format!("{}: {why}{hint}", plainly())))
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
                    first_difference(item_type, tolerance, precision, &want[at], &give[at])?,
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
                    widest_tolerance(row, tolerance.unwrap_or(last_digit(TYPED_DECIMALS))),
                    [want, give],
                    &|want, give| first_difference(row, tolerance, precision, want, give).is_none(),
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

fn last_digit(decimals: usize) -> f64 {
    0.1_f64.powi(decimals as i32)
}

fn widest_tolerance(ty: &Type, inherited: f64) -> f64 {
    let own = ty.tolerance.unwrap_or(inherited);
    let below = ty.parts().iter().map(|part| widest_tolerance(part, own));
    below.fold(own, f64::max)
}
