//! Moves sizes until the constraints have room.
//!
//! `room` counts the values and lengths that a type allows at some sizes. A `Need` is one thing that
//! the constraints ask of the sizes, such as `n * m <= 10^5`, or ten values for ten distinct items.
//! `meet` serves sizes that have no values yet, and `lower` those of a test that may gain nothing.
//! Both move a size to the `nearest` value at which a need holds.

pub mod needs;
pub mod room;

use self::needs::{Need, first_unmet};
use super::ranges::nearest_size;
use crate::input::schema::definition::Schema;
use crate::input::schema::instance::Instance;
use crate::input::schema::value::Value;

/// Moves sizes within `extents`, each as little as it can and `steady` last, until all needs are met.
pub fn meet<'a>(
    schema: &'a Schema,
    sizes: &mut [i64],
    extents: &[(i64, i64)],
    steady: Option<usize>,
) -> Result<(), Need<'a>> {
    const MOST_MOVES: usize = 24;
    let mut moved = Vec::new();
    schema.derive_sizes(sizes);
    while let Some(need) = first_unmet(schema, sizes, extents) {
        let mut order: Vec<usize> = movable(schema, need).collect();
        // Taking turns stops two needs from pushing one size back and forth.
        order.sort_by_key(|size| {
            let turns = moved.iter().filter(|earlier| *earlier == size).count();
            (turns, steady == Some(*size))
        });
        let mend = |size: usize| Some((size, nearest(schema, need, sizes, size, extents[size])?));
        // No one size may be enough, as when a product is far too large. Then the first falls by half.
        let halve = |size: &usize| {
            let half = sizes[*size].midpoint(extents[*size].0);
            let is_rule = matches!(
                need,
                Need::Rule(_) | Need::Frequency(_) | Need::Derived { .. }
            );
            (is_rule && half < sizes[*size]).then_some((*size, half))
        };
        match order
            .iter()
            .copied()
            .find_map(mend)
            .or_else(|| order.iter().find_map(halve))
        {
            Some((size, value)) if moved.len() < MOST_MOVES => {
                sizes[size] = value;
                schema.derive_sizes(sizes);
                moved.push(size);
            }
            _ => return Err(need),
        }
    }
    Ok(())
}

/// Lowers sizes until the rules between them hold, and no formula asks for more items than are left.
pub fn lower(schema: &Schema, test: &mut Instance) {
    let derived = (0..schema.sizes.len()).filter(|size| schema.sizes[*size].is_derived());
    let mut needs: Vec<Need> = derived
        .map(|size| Need::Derived {
            size,
            most: test.sizes[size],
        })
        .collect();
    let rules = schema.rules.input.iter().filter(|rule| rule.is_of_sizes());
    needs.extend(rules.map(Need::Rule));
    schema.derive_sizes(&mut test.sizes);
    for need in needs {
        if need.holds(schema, &test.sizes) {
            continue;
        }
        let found = movable(schema, need).find_map(|size| {
            let below = (
                schema.sizes[size].range.low.int(&test.sizes),
                test.sizes[size],
            );
            Some((size, nearest(schema, need, &test.sizes, size, below)?))
        });
        if let Some((size, value)) = found {
            set_size(schema, test, size, value);
            schema.derive_sizes(&mut test.sizes);
        }
    }
}

/// Sets a size, and the parameter that holds it.
pub fn set_size(schema: &Schema, test: &mut Instance, size: usize, value: i64) {
    test.sizes[size] = value;
    if let Some(param) = schema.sizes[size].param {
        test.args[param] = Value::Int(value);
    }
}

/// The sizes that bear on a need and follow from no others, the last first.
fn movable(schema: &Schema, need: Need) -> impl Iterator<Item = usize> {
    let sizes = (0..schema.sizes.len()).rev();
    sizes.filter(move |size| !schema.sizes[*size].is_derived() && need.involves(schema, *size))
}

/// The value of `size`, nearest to its present one, at which `need` holds.
fn nearest(
    schema: &Schema,
    need: Need,
    sizes: &[i64],
    size: usize,
    (low, high): (i64, i64),
) -> Option<i64> {
    if let Need::Rule(rule) = need
        && rule.is_of_sizes()
    {
        return nearest_size(&rule.condition, sizes, size, (low, high));
    }
    let mut trial = sizes.to_vec();
    let mut holds = |value: i64| {
        trial[size] = value;
        schema.derive_sizes(&mut trial);
        need.holds(schema, &trial)
    };
    let start = sizes[size];
    let mut failed = [start; 2];
    for step in (0..u64::BITS).map(|power| 1 << power) {
        let down = start.saturating_sub_unsigned(step).max(low);
        let up = start.saturating_add_unsigned(step).min(high);
        if failed == [down, up] {
            break;
        }
        for (mut bad, mut good) in failed.into_iter().zip([down, up]) {
            if bad != good && holds(good) {
                while bad.abs_diff(good) > 1 {
                    let middle = bad.midpoint(good);
                    *(if holds(middle) { &mut good } else { &mut bad }) = middle;
                }
                return Some(good);
            }
        }
        failed = [down, up];
    }
    None
}
