//! Moves that take sizes, numbers and letters toward the simplest, alone and with their equals.

use std::collections::BTreeMap;

use super::order::{decimals, rank, simplest_float};
use super::places::{self, ValueFamily, ValuePlace};
use super::plain;
use super::shrinker::{OrStopped, Shrinker};
use crate::input::repair::sizes::set_size;
use crate::input::schema::instance::Instance;
use crate::input::schema::value::Value;
use crate::input::schema::words::round_to;

/// Finds a small distance that `accepts` takes, given that it took `distance`. It asks a number of
/// times that is logarithmic in the answer, and only twice if the distance is already the least.
pub fn descend(distance: u64, mut accepts: impl FnMut(u64) -> OrStopped<bool>) -> OrStopped {
    if distance == 0 || accepts(0)? {
        return Ok(());
    }
    let mut refused = 0;
    let mut accepted = distance;
    for probe in [1, 2, distance / 2, distance - 1] {
        if refused < probe && probe < accepted {
            *(if accepts(probe)? {
                &mut accepted
            } else {
                &mut refused
            }) = probe;
        }
    }
    while accepted - refused > 1 {
        let probe = refused.midpoint(accepted).min(refused.saturating_mul(16));
        *(if accepts(probe)? {
            &mut accepted
        } else {
            &mut refused
        }) = probe;
    }
    Ok(())
}

/// Takes `number` toward `goal`.
pub fn approach(
    number: i64,
    goal: i64,
    mut accepts: impl FnMut(i64) -> OrStopped<bool>,
) -> OrStopped {
    descend(number.abs_diff(goal), |distance| match number > goal {
        true => accepts(goal.saturating_add_unsigned(distance)),
        false => accepts(goal.saturating_sub_unsigned(distance)),
    })
}

/// The integer nearest to zero that the place may hold.
pub fn simplest(place: &ValuePlace, test: &Instance) -> i64 {
    let (low, high) = plain::range(place.ty, &test.sizes);
    0.min(high).max(low)
}

pub fn is_simplest(place: &ValuePlace, test: &Instance) -> bool {
    match place.get(test) {
        Some(Value::Float(real)) => *real == simplest_float(place.ty, &test.sizes),
        _ => place
            .int(test)
            .is_none_or(|number| number == simplest(place, test)),
    }
}

fn set_all(
    shrinker: &mut Shrinker,
    base: &Instance,
    places: &[ValuePlace],
    value: Value,
) -> OrStopped<bool> {
    let is_accepted = shrinker.attempt_from(base, |test| {
        places.iter().try_for_each(|at| at.set(test, value.clone()))
    })?;
    // A large number takes many steps, and none of them loses weight.
    if is_accepted {
        shrinker.insist();
    }
    Ok(is_accepted)
}

pub fn sizes(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    for (at, size) in schema.sizes.iter().enumerate() {
        shrinker.insist();
        let base = shrinker.test();
        let (low, high) = size.range.ints(&base.sizes);
        approach(base.sizes[at], 0.min(high).max(low), |value| {
            shrinker.attempt_from(&base, |test| {
                set_size(schema, test, at, value);
                Some(())
            })
        })?;
    }
    Ok(())
}

/// Makes whole runs of values the simplest, since in a large test most do not matter.
pub fn runs(shrinker: &mut Shrinker) -> OrStopped {
    let mut run = shrinker.weight();
    while run >= 4 {
        let test = shrinker.test();
        let mut leaves = places::leaves(shrinker.schema, &test);
        leaves.retain(|leaf| !is_simplest(leaf, &test));
        for chunk in leaves.chunks(run) {
            // The repair brings zero into each range.
            shrinker.attempt(|test| {
                chunk.iter().try_for_each(|leaf| match leaf.family() {
                    ValueFamily::Float => leaf.set(test, Value::Float(0.0)),
                    _ => leaf.set(test, Value::Int(0)),
                })
            })?;
        }
        run = run.min(leaves.len()) / 2;
    }
    Ok(())
}

/// Which values change together, since a failure may need equal values to stay equal.
#[derive(Clone, Copy)]
pub enum ChangeScope {
    Test,
    /// The values at one position of their strings or rows.
    Column,
    Parameter,
}

/// The places of the equal values in each scope, the simplest values first.
pub fn equals<'a>(shrinker: &Shrinker<'a>, scope: ChangeScope) -> Vec<Vec<Vec<ValuePlace<'a>>>> {
    let test = shrinker.test();
    let mut scopes: BTreeMap<_, BTreeMap<_, Vec<ValuePlace>>> = BTreeMap::new();
    for leaf in places::leaves(shrinker.schema, &test) {
        let within = match scope {
            ChangeScope::Test => None,
            ChangeScope::Column => leaf.path[1..].last().copied(),
            ChangeScope::Parameter => leaf.path.first().copied(),
        };
        let value = (leaf.int(&test).map(rank), leaf.get(&test));
        let groups = scopes.entry((leaf.family(), within)).or_default();
        groups.entry(value).or_default().push(leaf);
    }
    scopes
        .into_values()
        .map(|groups| groups.into_values().collect())
        .collect()
}

type Lower = fn(&mut Shrinker, &[ValuePlace]) -> OrStopped;

/// Applies `lower` to each group of equal values, and then to each value alone.
fn each_group(shrinker: &mut Shrinker, lower: Lower) -> OrStopped {
    let lower = |shrinker: &mut Shrinker, group: &[ValuePlace]| {
        let test = shrinker.test();
        // An earlier success may have sorted or deleted items.
        let is_intact = group
            .iter()
            .all(|place| place.get(&test) == group[0].get(&test));
        match is_intact && !is_simplest(&group[0], &test) {
            true => lower(shrinker, group),
            false => Ok(()),
        }
    };
    for scope in [
        ChangeScope::Test,
        ChangeScope::Column,
        ChangeScope::Parameter,
    ] {
        for group in equals(shrinker, scope)
            .iter()
            .flatten()
            .filter(|group| group.len() > 1)
        {
            lower(shrinker, group)?;
        }
    }
    let leaves = places::leaves(shrinker.schema, &shrinker.test());
    leaves.chunks(1).try_for_each(|leaf| lower(shrinker, leaf))
}

pub fn values(shrinker: &mut Shrinker) -> OrStopped {
    each_group(shrinker, |shrinker, group| {
        if shrinker.is_readable() {
            shrinker.insist();
        }
        bisect(shrinker, &shrinker.test(), group)
    })
}

/// Finds the least value for a group of equals, if the failure lasts from there on up.
pub fn bisect(shrinker: &mut Shrinker, base: &Instance, group: &[ValuePlace]) -> OrStopped {
    let mut accepts = |value| set_all(shrinker, base, group, value);
    match group[0].get(base) {
        Some(&Value::Int(mut number)) => {
            let goal = simplest(&group[0], base);
            if number < 0 && goal == 0 && accepts(Value::Int(number.saturating_neg()))? {
                number = number.saturating_neg();
            }
            approach(number, goal, |number| accepts(Value::Int(number)))
        }
        Some(&Value::Float(real)) => lower_float(real, |real| accepts(Value::Float(real))),
        _ => Ok(()),
    }
}

fn lower_float(real: f64, mut accepts: impl FnMut(f64) -> OrStopped<bool>) -> OrStopped {
    let decimals = decimals(real);
    let scale = |decimals: u8| 10u64.pow(decimals.into()) as f64;
    let rounded = (0..decimals).flat_map(|fewer| {
        let steps = real * scale(fewer);
        [steps.floor(), steps.ceil()].map(|steps| round_to(steps / scale(fewer), fewer))
    });
    for simpler in [0.0, 1.0, -1.0, real.abs()].into_iter().chain(rounded) {
        if accepts(simpler)? {
            return Ok(());
        }
    }
    let steps = (real * scale(decimals)).round();
    if steps.abs() < (1u64 << 53) as f64 {
        return approach(steps as i64, 0, |steps| {
            accepts(steps as f64 / scale(decimals))
        });
    }
    // Floats of one sign are in the order of their bits.
    descend(real.abs().to_bits(), |bits| {
        accepts(f64::from_bits(bits).trunc().copysign(real))
    })
}

/// Tries what bisection misses: the first few values, fewer digits or bits, and steps of a modulus.
pub fn values_thoroughly(shrinker: &mut Shrinker) -> OrStopped {
    const FIRST_FEW: i64 = 26;
    each_group(shrinker, |shrinker, group| {
        let base = shrinker.test();
        let Some(number) = group[0].int(&base) else {
            return Ok(());
        };
        let goal = simplest(&group[0], &base);
        let mut accepts = |number| set_all(shrinker, &base, group, Value::Int(number));
        let first =
            (1..=FIRST_FEW).flat_map(|step| [step, -step].map(|step| goal.saturating_add(step)));
        let moduli = [10, 100, 1000, 1_000_000, 1 << 8, 1 << 16, 1 << 32];
        let digits = moduli
            .into_iter()
            .flat_map(|modulus| [number % modulus, number / modulus]);
        let mirrored = number.saturating_neg().saturating_add(number.signum());
        let lowest_clear = !number & number.wrapping_add(1);
        let top_bit = number.checked_ilog2().map_or(0, |bit| 1 << bit);
        let bits = [number ^ top_bit, number ^ top_bit | lowest_clear];
        for simpler in first.chain(digits).chain(bits).chain([mirrored]) {
            if rank(simpler) < rank(number) && accepts(simpler)? {
                return Ok(());
            }
        }
        let distance = number.saturating_sub(goal);
        for step in (2..=16).chain(moduli).filter(|step| distance / step != 0) {
            if accepts(number - step * distance.signum())? {
                let rest = goal + distance % step;
                return approach(distance / step, 0, |steps| accepts(rest + steps * step));
            }
        }
        Ok(())
    })
}
