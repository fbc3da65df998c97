//! Moves that change several numbers at once, keeping a sum, difference or ratio between them.

use super::axis::axes;
use super::lower::{approach, bisect, descend, is_simplest, simplest};
use super::places::{self, ValueFamily, ValuePlace};
use super::plain;
use super::shrinker::{OrStopped, Shrinker};
use crate::input::schema::instance::Instance;
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// Numbers this near each other would otherwise creep down in turns.
const CLOSE: u64 = 64;
/// Up to this length, `absorb` is quick enough.
const LONG: usize = 64;

/// Takes the first number toward its simplest, and moves the others by as much, times `sign`.
fn shift(shrinker: &mut Shrinker, group: &[&ValuePlace], sign: i128) -> OrStopped {
    let base = shrinker.test();
    let Some(leader) = group.first().and_then(|place| place.int(&base)) else {
        return Ok(());
    };
    approach(leader, simplest(group[0], &base), |moved| {
        let amount = (i128::from(moved) - i128::from(leader)) * sign;
        shrinker.attempt_from(&base, |test| {
            group[1..]
                .iter()
                .try_for_each(|place| add(place, test, amount))?;
            group[0].set(test, Value::Int(moved))
        })
    })
}

/// Gives `None` if the sum is out of range.
fn add(place: &ValuePlace, test: &mut Instance, amount: i128) -> Option<()> {
    let (low, high) = plain::range(place.ty, &test.sizes);
    let sum = i64::try_from(i128::from(place.int(test)?) + amount).ok()?;
    (low..=high)
        .contains(&sum)
        .then(|| place.set(test, Value::Int(sum)))?
}

/// Shifts all the numbers alike. Then lowers each two by the same amount, or moves an amount from
/// the earlier to the later.
pub fn pairs(shrinker: &mut Shrinker) -> OrStopped {
    let numbers = places::integers(shrinker.schema, &shrinker.test());
    shift(shrinker, &numbers.iter().collect::<Vec<_>>(), 1)?;
    for (first, second) in places::pairs(&numbers) {
        shift(shrinker, &[first, second], 1)?;
        shift(shrinker, &[first, second], -1)?;
    }
    Ok(())
}

/// Lowers a number while a later one goes to an end of its range, which keeps up any total that
/// grows with both, such as a product. The lowered one can often be deleted next.
pub fn trade(shrinker: &mut Shrinker) -> OrStopped {
    let is_bounded = |ty: &Type, _: &Value| ty.has_both_bounds();
    let numbers = places::find(shrinker.schema, &shrinker.test(), is_bounded);
    for (first, second) in places::pairs(&numbers) {
        let ends = match second.family() {
            ValueFamily::Float => [f64::MAX, f64::MIN].map(Value::Float),
            _ => [i64::MAX, i64::MIN].map(Value::Int),
        };
        for end in ends {
            if !is_simplest(first, &shrinker.test()) {
                let mut base = Instance::clone(&shrinker.test());
                // The repair brings it back to the end of the range.
                second.set(&mut base, end);
                bisect(shrinker, &base, std::slice::from_ref(first))?;
            }
        }
    }
    Ok(())
}

/// Closes the gaps between values and keeps their order: shifts all from some value outward,
/// or just those that lie close together.
pub fn gaps(shrinker: &mut Shrinker) -> OrStopped {
    let leaves = places::leaves(shrinker.schema, &shrinker.test());
    for family in [ValueFamily::Integer, ValueFamily::Letter] {
        for sign in [1, -1] {
            let test = shrinker.test();
            let members = leaves.iter().filter(|leaf| leaf.family() == family);
            let valued =
                members.filter_map(|leaf| Some((i128::from(leaf.int(&test)?) * sign, leaf)));
            let mut line: Vec<(i128, &ValuePlace)> = valued.collect();
            line.sort_by_key(|(value, _)| *value);
            let (values, line): (Vec<i128>, Vec<&ValuePlace>) = line.into_iter().unzip();
            let gap = |at: usize| {
                at.checked_sub(1)
                    .map_or(u128::MAX, |before| values[at].abs_diff(values[before]))
            };
            for start in (0..line.len()).filter(|at| gap(*at) > 0 && values[*at] > 0) {
                shift(shrinker, &line[start..], 1)?;
                let end = (start + 1..line.len()).find(|at| gap(*at) > CLOSE.into());
                if let Some(end) = end
                    && gap(start) > CLOSE.into()
                {
                    shift(shrinker, &line[start..end], 1)?;
                }
            }
        }
    }
    Ok(())
}

/// Negates or scales down all the numbers, and then each two of them.
pub fn ratios(shrinker: &mut Shrinker) -> OrStopped {
    let numbers = places::integers(shrinker.schema, &shrinker.test());
    scale(shrinker, &numbers.iter().collect::<Vec<_>>())?;
    places::pairs(&numbers).try_for_each(|(first, second)| scale(shrinker, &[first, second]))
}

fn scale(shrinker: &mut Shrinker, group: &[&ValuePlace]) -> OrStopped {
    fn common_divisor(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { common_divisor(b, a % b) }
    }
    let base = shrinker.test();
    let magnitudes = group
        .iter()
        .filter_map(|place| place.int(&base))
        .map(i64::unsigned_abs);
    let divisor = magnitudes.fold(0, common_divisor);
    let mut times = |above: i128, below: u64| {
        shrinker.attempt_from(&base, |test| {
            group.iter().try_for_each(|place| {
                let scaled = i128::from(place.int(test)?) * above / i128::from(below);
                place.set(test, Value::Int(scaled.try_into().ok()?))
            })
        })
    };
    if divisor > 0 && !times(-1, 1)? && !times(1, 2)? {
        descend(divisor - 1, |factor| times(i128::from(factor) + 1, divisor))?;
    }
    Ok(())
}

/// Deletes an item and lets another number make up for it, so a sum or product needs fewer items.
pub fn absorb(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let base = shrinker.test();
    let numbers = places::integers(schema, &base);
    let axes = axes(schema, &base);
    for (gone, heir) in places::pairs(&numbers).flat_map(|(a, b)| [(a, b), (b, a)]) {
        let (Some(lost), Some(own)) = (gone.int(&base), heir.int(&base)) else {
            continue;
        };
        let lost = i128::from(lost);
        let own = i128::from(own);
        let (low, high) = plain::range(heir.ty, &base.sizes);
        let low = i128::from(low);
        let high = i128::from(high);
        // Sums of fixed width wrap around.
        let wrapped = (own + lost - low).rem_euclid((high - low + 1).max(1)) + low;
        let holders = axes.iter().filter_map(|axis| {
            let list = axis.lists.iter().rfind(|list| gone.is_inside(list))?;
            Some((axis, gone.path[list.path.len()]))
        });
        for (axis, at) in holders {
            for value in [
                own + lost,
                wrapped,
                own - lost,
                own * lost,
                own ^ lost,
                high,
                low,
            ] {
                if shrinker.attempt(|test| {
                    heir.set(test, Value::Int(value.min(high).max(low) as i64))?;
                    axis.delete(schema, test, at..at + 1)
                })? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Cuts a long list short and takes its numbers to an end of their range, which does at once what
/// `absorb` would do for a large sum in thousands of steps.
pub fn concentrate(shrinker: &mut Shrinker) -> OrStopped {
    let schema = shrinker.schema;
    let base = shrinker.test();
    let steps = shrinker.steps;
    let axes = axes(schema, &base);
    for axis in axes
        .iter()
        .filter(|axis| axis.length > LONG && !axis.is_indexed)
    {
        let lists = axis.lists.iter();
        let mut numbers: Vec<ValuePlace> = lists
            .flat_map(|list| (0..list.length(&base)).map(|at| list.item(at)))
            .collect();
        numbers.retain(|number| number.ty.has_both_bounds() && number.int(&base).is_some());
        if numbers.is_empty() {
            continue;
        }
        for end in [i64::MAX, i64::MIN] {
            descend(axis.length as u64, |kept| {
                shrinker.attempt_from(&base, |test| {
                    // The repair brings them back to the end of the range.
                    numbers
                        .iter()
                        .try_for_each(|number| number.set(test, Value::Int(end)))?;
                    axis.delete(schema, test, kept as usize..axis.length)
                })
            })?;
            if shrinker.steps > steps {
                return Ok(());
            }
        }
    }
    Ok(())
}
