//! Gives a list of values, or one field of a list's rows, a habit.

use super::blueprint::Numbers;
use super::hashes;
use crate::input::schema::value::Value;

/// Puts the values in the habit's order. Gives the words for that, or `None` if it is no order.
pub fn rearrange(habit: Numbers, values: &mut [Value]) -> Option<&'static str> {
    match habit {
        Numbers::Sorted => {
            values.sort_unstable();
            Some("sorted")
        }
        Numbers::Reversed => {
            values.sort_unstable_by(|a, b| b.cmp(a));
            Some("in falling order")
        }
        Numbers::Mountain => {
            let (rising, falling) = values.split_at_mut(values.len() / 2);
            rising.sort_unstable();
            falling.sort_unstable_by(|a, b| b.cmp(a));
            Some("rising and then falling")
        }
        _ => None,
    }
}

/// `count` integers within the range, and the words for them, if the habit chooses numbers.
pub fn choose(
    habit: Numbers,
    count: usize,
    (low, high): (i64, i64),
    must_differ: bool,
) -> Option<(Vec<i64>, &'static str)> {
    let step = i64::from(must_differ);
    let from_low = |at: usize| low.saturating_add(at as i64 * step);
    let from_high = |at: usize| high.saturating_sub(at as i64 * step);
    let keys = hashes::Keys {
        count,
        low: low.max(1),
        high,
        must_differ,
    };
    let each = 0..count;
    Some(match habit {
        Numbers::Equal if !must_differ => (vec![low.midpoint(high); count], "all equal"),
        Numbers::Largest => (each.map(from_high).collect(), "as large as allowed"),
        Numbers::Smallest => (each.map(from_low).collect(), "as small as allowed"),
        Numbers::Consecutive if count > 1 => {
            let number = |at: usize| low.max(0).min(high).saturating_add(at as i64).min(high);
            (each.map(number).collect(), "consecutive")
        }
        Numbers::Alternating => {
            let number = |at: usize| [from_low(at / 2), from_high(at / 2)][at % 2];
            (each.map(number).collect(), "least and greatest in turn")
        }
        Numbers::CppHash => (
            keys.for_libstdcxx()?,
            "keys that collide in C++'s unordered_map",
        ),
        Numbers::PythonDictHash => (
            keys.for_python(hashes::Python::Dict)?,
            "keys that collide in Python's dict",
        ),
        Numbers::PythonSetHash => (
            keys.for_python(hashes::Python::Set)?,
            "keys that collide in Python's set",
        ),
        Numbers::JavaHash => (keys.for_java()?, "keys that collide in Java's HashMap"),
        Numbers::Random
        | Numbers::Sorted
        | Numbers::Reversed
        | Numbers::Mountain
        | Numbers::Consecutive
        | Numbers::Equal => {
            return None;
        }
    })
}
