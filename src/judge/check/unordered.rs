//! Pairs the items of two unordered lists, where items need only be equal within a tolerance.
//!
//! Sorting is not enough, since rounding can put two nearly equal items the other way round.

use std::collections::{BTreeMap, VecDeque};

use crate::input::{Type, Value};

/// The value with each of its unordered lists sorted.
pub fn in_order(ty: &Type, value: &Value) -> Value {
    with_floats(ty, value, &Value::Float)
}

/// Whether each wanted item has a partner of its own among the given ones. No two floats match that
/// are further apart than `tolerance`, by both the absolute and the relative error.
pub fn can_pair(
    item_type: &Type,
    tolerance: f64,
    [wanted, given]: [&[Value]; 2],
    matches: &dyn Fn(&Value, &Value) -> bool,
) -> bool {
    // Floats that could match lie in one cluster, so items whose clusters differ are never tried.
    let starts = cluster_starts(wanted.iter().chain(given), tolerance);
    let cluster_of = |real: f64| Value::Int(starts.partition_point(|start| *start <= real) as i64);
    let mut groups: BTreeMap<Value, [Vec<&Value>; 2]> = BTreeMap::new();
    for (side, items) in [wanted, given].into_iter().enumerate() {
        for item in items {
            let key = with_floats(item_type, item, &cluster_of);
            groups.entry(key).or_default()[side].push(item);
        }
    }
    groups.values().all(|[wanted, given]| {
        wanted.len() == given.len()
            && has_perfect_matching(wanted.len(), &|want, give| {
                matches(wanted[want], given[give])
            })
    })
}

/// The value with each float replaced, and then each of its unordered lists sorted.
fn with_floats(ty: &Type, value: &Value, replace: &dyn Fn(f64) -> Value) -> Value {
    match value {
        Value::Float(real) => replace(*real),
        Value::List(items) => {
            let mut items: Vec<Value> = (items.iter().enumerate())
                .map(|(at, item)| with_floats(ty.item(at).unwrap_or(ty), item, replace))
                .collect();
            if ty.unordered {
                items.sort();
            }
            Value::List(items)
        }
        Value::Int(_) | Value::Bool(_) | Value::Char(_) | Value::Str(_) | Value::Null => {
            value.clone()
        }
    }
}

/// In rising order, each float that is too far above the one before it to match it.
fn cluster_starts<'a>(items: impl Iterator<Item = &'a Value>, tolerance: f64) -> Vec<f64> {
    let mut unread: Vec<&Value> = items.collect();
    let mut reals = Vec::new();
    while let Some(value) = unread.pop() {
        match value {
            Value::Float(real) if real.is_finite() => reals.push(*real),
            _ => unread.extend(value.items()),
        }
    }
    reals.sort_by(f64::total_cmp);
    // The gap is made too wide on purpose: that only costs time, and it allows for rounding.
    let widest_gap = 4.0 * (tolerance + f64::EPSILON);
    let gaps = reals
        .windows(2)
        .filter(|pair| pair[1] - pair[0] > widest_gap * pair[0].abs().max(pair[1].abs()).max(1.0));
    gaps.map(|pair| pair[1]).collect()
}

/// Starts from the pairs that stand at the same place, and finds an augmenting path for each other
/// item by a breadth-first search.
fn has_perfect_matching(count: usize, matches: &dyn Fn(usize, usize) -> bool) -> bool {
    let mut partner_of: Vec<Option<usize>> =
        (0..count).map(|at| matches(at, at).then_some(at)).collect();
    let mut taken_by = partner_of.clone();
    for start in 0..count {
        if partner_of[start].is_some() {
            continue;
        }
        let mut reached_from = BTreeMap::new();
        let mut queue = VecDeque::from([start]);
        let mut free = None;
        while free.is_none() {
            let Some(item) = queue.pop_front() else {
                return false;
            };
            // Both sides are sorted, so the partners near an item's own place are tried first.
            let nearby =
                (0..count).flat_map(|step| [item.checked_sub(step + 1), Some(item + step)]);
            for partner in nearby.flatten().filter(|partner| *partner < count) {
                if !reached_from.contains_key(&partner) && matches(item, partner) {
                    reached_from.insert(partner, item);
                    queue.extend(taken_by[partner]);
                    if taken_by[partner].is_none() {
                        free = Some(partner);
                        break;
                    }
                }
            }
        }
        while let Some(partner) = free {
            let item = reached_from[&partner];
            taken_by[partner] = Some(item);
            free = partner_of[item].replace(partner);
        }
    }
    true
}
