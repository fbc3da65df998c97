//! How much room a type's constraints leave: how many values, how long, how heavy.

use crate::input::schema::shapes::graph;
use crate::input::schema::shapes::order::Order;
use crate::input::schema::span::Bound;
use crate::input::schema::types::{GraphRule, Kind, Type};

/// The longest that a string inside a list gets when nothing limits it.
pub const SHORT: i64 = 8;

/// With no alphabet, only `distinct` reaches past the lowercase letters.
pub const USUAL_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Counts stop here, which is more than any input can use up.
pub const PLENTY: i64 = 1 << 40;

/// A type with more lengths than this is taken to have plenty of values, so counting stays quick.
const MOST_LENGTHS: i64 = 64;

/// How many integers a range holds.
pub fn width((low, high): (i64, i64)) -> i64 {
    (i128::from(high) - i128::from(low) + 1).clamp(0, PLENTY.into()) as i64
}

/// The range of `q` for which `dividend(ty, q)` lies in `range`. With no remainder it is the same.
pub fn quotients(ty: &Type, range: (i64, i64)) -> (i64, i64) {
    ty.remainder.map_or(range, |(divisor, remainder)| {
        let quotient = |number: i64| number.saturating_sub(remainder).div_euclid(divisor);
        (quotient(range.0.saturating_sub(1)) + 1, quotient(range.1))
    })
}

pub fn dividend(ty: &Type, quotient: i64) -> i64 {
    ty.remainder.map_or(quotient, |(divisor, remainder)| {
        quotient.saturating_mul(divisor).saturating_add(remainder)
    })
}

fn times(a: i64, b: i64) -> i64 {
    a.saturating_mul(b).min(PLENTY)
}

/// How many values the type has. For a graph, or with very many lengths, an upper bound.
pub fn count(ty: &Type, sizes: &[i64]) -> i64 {
    match &ty.kind {
        _ if !ty.one_of.is_empty() => ty.one_of.len() as i64,
        Kind::Choice(rows) => rows
            .iter()
            .map(|row| count(row, sizes))
            .sum::<i64>()
            .min(PLENTY),
        Kind::Int | Kind::Long => width(quotients(ty, ty.int_range(sizes))),
        Kind::Float => count_floats(ty, sizes),
        Kind::Bool => 2,
        Kind::Char => count_letters(ty),
        Kind::Tuple(fields) => fields.iter().map(|ty| count(ty, sizes)).fold(1, times),
        Kind::String | Kind::List(_) => {
            let (low, high) = lengths(ty, sizes);
            let items = count_items(ty, sizes);
            if items == 1 {
                return width((low, high));
            }
            let mut total = 0;
            for length in low..=high {
                total += count_sequences(ty, items, length);
                if total >= PLENTY || length - low > MOST_LENGTHS {
                    return PLENTY;
                }
            }
            total
        }
    }
}

/// A set or a fixed range always has one, so only the other fields are counted.
pub fn has_a_value(row: &Type, sizes: &[i64]) -> bool {
    let can_be_empty = |field: &&Type| {
        field.one_of.is_empty()
            && field
                .range
                .is_none_or(|span| span.low.size().or(span.high.size()).is_some())
    };
    row.parts()
        .iter()
        .filter(can_be_empty)
        .all(|field| count(field, sizes) > 0)
}

/// The range in steps of one last decimal, and how many steps make 1, where floats hold them exactly.
pub fn grid(low: f64, high: f64, decimals: u8) -> Option<((i64, i64), f64)> {
    let scale = 10u64.checked_pow(decimals.into())? as f64;
    let first = (low * scale).round();
    let last = (high * scale).round();
    (first.abs().max(last.abs()) < 1e15).then(|| {
        let first = first as i64 + i64::from(first / scale < low);
        let last = last as i64 - i64::from(last / scale > high);
        ((first, last), scale)
    })
}

fn count_floats(ty: &Type, sizes: &[i64]) -> i64 {
    let Some((low, high)) = ty.range.map(|span| span.reals(sizes)) else {
        return PLENTY;
    };
    match ty.decimals.and_then(|decimals| grid(low, high, decimals)) {
        Some((steps, _)) => width(steps),
        None if low < high => PLENTY,
        None => i64::from(low == high),
    }
}

pub fn count_letters(ty: &Type) -> i64 {
    let declared = ty.letters().map(|all| all.letters().len());
    declared.unwrap_or(USUAL_LETTERS.len()) as i64
}

/// How many values an item of a list, or a letter of a string, has.
pub fn count_items(ty: &Type, sizes: &[i64]) -> i64 {
    ty.item(0)
        .map_or_else(|| count_letters(ty), |item| count(item, sizes))
}

fn count_sequences(ty: &Type, items: i64, length: i64) -> i64 {
    let is_sorted = matches!(ty.order, Some(Order::Sorted | Order::Descending));
    let (top, factors) = match (is_sorted, ty.distinct) {
        (true, true) => (items, length.min(items - length)),
        (true, false) => (length.saturating_add(items - 1), length.min(items - 1)),
        (false, _) => (items, length),
    };
    let mut ways: i128 = 1;
    for at in 0..factors {
        let choices = if is_sorted || ty.distinct {
            top - at
        } else {
            top
        };
        ways = ways * i128::from(choices) / i128::from(if is_sorted { at + 1 } else { 1 });
        if ways >= PLENTY.into() {
            return PLENTY;
        }
    }
    ways as i64
}

pub fn declared_lengths(ty: &Type, sizes: &[i64]) -> (i64, i64) {
    let (low, high) = ty.length.map_or((0, i64::MAX), |span| span.ints(sizes));
    (low.max(0), high)
}

/// The lengths that meet all of a list's or string's constraints.
pub fn lengths(ty: &Type, sizes: &[i64]) -> (i64, i64) {
    let (low, high) = declared_lengths(ty, sizes);
    (
        low.max(fewest_items(ty, sizes)),
        high.min(most_items(ty, sizes)),
    )
}

pub fn must_connect(list: &Type) -> bool {
    list.graph.contains(&GraphRule::Connected) || list.graph.contains(&GraphRule::Tree)
}

/// The fewest items that the rules other than `length` allow.
pub fn fewest_items(ty: &Type, sizes: &[i64]) -> i64 {
    match must_connect(ty) {
        true => (width(graph::vertices(ty, sizes)) - 1).max(0),
        false => 0,
    }
}

/// The most items that the rules other than `length` allow.
pub fn most_items(ty: &Type, sizes: &[i64]) -> i64 {
    let items = count_items(ty, sizes);
    let most = if ty.distinct || items == 0 {
        items
    } else {
        i64::MAX
    };
    if ty.graph.is_empty() {
        return most;
    }
    let Some([from, to]) = end_ranges(ty, sizes) else {
        return most;
    };
    let shared = i128::from(width((from.0.max(to.0), from.1.min(to.1))));
    let ordered = i128::from(width(from)) * i128::from(width(to));
    let pairs = (ordered - shared * (shared + 1) / 2).min(PLENTY.into()) as i64;
    let is_two_way =
        ty.graph.contains(&GraphRule::Directed) && !ty.graph.contains(&GraphRule::Acyclic);
    let allowed = ty.graph.iter().map(|rule| match rule {
        GraphRule::Simple if is_two_way => (ordered - shared).min(PLENTY.into()) as i64,
        GraphRule::Simple => pairs,
        GraphRule::Tree => width(graph::vertices(ty, sizes)) - 1,
        GraphRule::Acyclic if pairs == 0 => 0,
        GraphRule::Acyclic if ty.distinct && items < PLENTY => {
            times(pairs, (i128::from(items) / ordered).max(1) as i64)
        }
        GraphRule::Acyclic | GraphRule::Connected | GraphRule::Directed => i64::MAX,
    });
    allowed.fold(most, i64::min)
}

/// The types of the first two fields of a list's items, if they are integers.
pub fn end_types(list: &Type) -> Option<[&Type; 2]> {
    let Kind::List(edge) = &list.kind else {
        return None;
    };
    let ends = [edge.item(0)?, edge.item(1)?];
    let is_integer = |end: &&Type| {
        matches!(end.kind, Kind::Int | Kind::Long)
            && end.one_of.is_empty()
            && end.count_field.is_none()
    };
    ends.iter().all(is_integer).then_some(ends)
}

pub fn end_ranges(list: &Type, sizes: &[i64]) -> Option<[(i64, i64); 2]> {
    Some(end_types(list)?.map(|end| end.int_range(sizes)))
}

/// The ranges of two fields, if they are so alike that the fields may be the two ends of something.
pub fn like_ranges(fields: [&Type; 2], sizes: &[i64]) -> Option<[(i64, i64); 2]> {
    let is_end = |ty: &Type| {
        matches!(ty.kind, Kind::Int | Kind::Long)
            && ty.has_both_bounds()
            && ty.one_of.is_empty()
            && ty.count_field.is_none()
    };
    let [first, second] = fields.map(|ty| is_end(ty).then(|| ty.int_range(sizes)));
    let [first, second] = [first?, second?];
    (first.0.abs_diff(second.0) <= 1 && first.1.abs_diff(second.1) <= 1).then_some([first, second])
}

/// The size that counts the vertices, if the list has graph rules or its items look like edges.
pub fn vertex_size(list: &Type) -> Option<usize> {
    let [from, to] = end_types(list)?;
    let is_short = |(low, high)| 2 <= low && high <= 3;
    let has_few_fields = list.item(0).is_some_and(|edge| match edge.length {
        Some(span) => span.low.size().or(span.high.size()).is_none() && is_short(span.ints(&[])),
        None => matches!(edge.kind, Kind::Tuple(_)),
    });
    let is_graph = !list.graph.is_empty() || (has_few_fields && from.range == to.range);
    if is_graph {
        to.range?.high.size()
    } else {
        None
    }
}

/// The weight of a value whose lengths are as near to `length` as they may be.
pub fn weight(ty: &Type, sizes: &[i64], length: i64) -> i64 {
    let parts = ty.parts().iter().map(|part| weight(part, sizes, length));
    let inside = parts.fold(0, i64::saturating_add);
    let content = match ty.kind {
        Kind::String | Kind::List(_) => {
            let (low, high) = declared_lengths(ty, sizes);
            let is_stated = ty.length.is_some_and(|span| span.high != Bound::Highest);
            let high = if is_stated { high } else { SHORT };
            let items = length.min(high).max(low).max(fewest_items(ty, sizes));
            times(items, inside.max(1))
        }
        Kind::Choice(ref rows) => inside / rows.len() as i64,
        Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::Tuple(_) => inside,
    };
    content.min(PLENTY) + 1
}
