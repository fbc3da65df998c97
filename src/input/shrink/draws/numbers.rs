//! Moves that make drawn values simpler, and delete nothing.

use std::collections::BTreeMap;

use super::shrinker::{DrawShrinker, simplest};
use crate::input::draws::Draw;
use crate::input::shrink::OrStopped;

/// `random()` is recorded as a whole number up to this.
const LAST_FRACTION: i128 = (1 << 53) - 1;
/// A fraction is lowered in steps of this much, since its last digits seldom decide anything.
const FRACTION_STEP: i128 = 1 << 41;
/// Moves that try each draw with several others are made only on tapes this short.
pub const SHORT_TAPE: usize = 80;
const NEIGHBOURS: usize = 4;

/// The positions of each site's draws, in the order in which the sites are first met.
pub fn by_site(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut groups = grouped_by(draws, |draw| draw.site.into());
    groups.sort_by_key(|positions| positions[0]);
    groups
}

fn grouped_by(draws: &[Draw], key: impl Fn(&Draw) -> i128) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
    for (at, draw) in draws.iter().enumerate() {
        groups.entry(key(draw)).or_default().push(at);
    }
    groups.into_values().collect()
}

/// A site that draws once is often a size. Small inputs are the cheap ones, so they are tried first.
pub fn first_of_each_site(shrinker: &mut DrawShrinker) -> OrStopped {
    const LARGEST_COUNT: i128 = 1 << 20;
    let mut nth = 0;
    while let Some(positions) = by_site(&shrinker.best().tape.draws).get(nth) {
        let draw = shrinker.best().tape.draws[positions[0]];
        let steps = std::iter::successors(Some(0), |step| Some(2 * step + 1));
        let values = steps
            .take_while(|step| *step < LARGEST_COUNT)
            .map(|step| simplest(&draw) + step);
        for value in values.take_while(|value| positions.len() == 1 && *value < draw.value) {
            if shrinker.attempt_values([(positions[0], value)])? {
                break;
            }
        }
        nth += 1;
    }
    Ok(())
}

/// Sets long runs of one site's draws to their simplest values, and then shorter ones.
pub fn runs(shrinker: &mut DrawShrinker) -> OrStopped {
    let best = shrinker.best();
    let draws = &best.tape.draws;
    for positions in by_site(draws) {
        // A shuffle leaves everything in its place when each of its draws is the highest.
        shrinker.attempt_values(positions.iter().map(|at| (*at, draws[*at].high)))?;
        let mut length = positions.len();
        while length > 1 {
            for run in positions.chunks(length) {
                if shrinker.best().tape.draws.len() != draws.len() {
                    return Ok(());
                }
                shrinker.attempt_values(run.iter().map(|at| (*at, simplest(&draws[*at]))))?;
            }
            length /= 2;
        }
    }
    Ok(())
}

pub fn each(shrinker: &mut DrawShrinker) -> OrStopped {
    let mut at = 0;
    while shrinker.draw(at).is_some() {
        lower(shrinker, &[at])?;
        at += 1;
    }
    Ok(())
}

/// Lowers equal values as one, and shifts all the values of a site, which keeps their differences.
pub fn together(shrinker: &mut DrawShrinker) -> OrStopped {
    let best = shrinker.best();
    let draws = &best.tape.draws;
    for mut positions in grouped_by(draws, |draw| draw.value)
        .into_iter()
        .chain(by_site(draws))
    {
        positions.sort_by_key(|at| draws[*at].value.abs_diff(simplest(&draws[*at])));
        if positions.len() > 1 {
            lower(shrinker, &positions)?;
        }
    }
    Ok(())
}

/// Swaps two draws, lowers both, or moves an amount from one to the other, which keeps their sum.
pub fn pairs(shrinker: &mut DrawShrinker) -> OrStopped {
    let count = shrinker.best().tape.draws.len();
    if count > SHORT_TAPE {
        return Ok(());
    }
    for first in 0..count {
        for second in first + 1..=first + NEIGHBOURS {
            let Some((a, b)) = shrinker.draw(first).zip(shrinker.draw(second)) else {
                break;
            };
            let amount = (a.value - simplest(&a)).clamp(b.low - b.value, b.high - b.value);
            let _ = shrinker
                .attempt_values([(first, a.value - amount), (second, b.value + amount)])?
                || shrinker.attempt_values([(first, b.value), (second, a.value)])?;
            lower(shrinker, &[first, second])?;
        }
    }
    Ok(())
}

/// Tries each of the least values of each draw. One that picks a branch may print less when it is higher.
pub fn small_values(shrinker: &mut DrawShrinker) -> OrStopped {
    const VALUES_TRIED: usize = 13;
    let count = shrinker.best().tape.draws.len();
    if count > SHORT_TAPE {
        return Ok(());
    }
    for at in 0..count {
        let Some(draw) = shrinker.draw(at) else {
            break;
        };
        let is_choice = draw.high - draw.low < VALUES_TRIED as i128;
        let small = simplest(&draw)..=if is_choice { draw.high } else { draw.value };
        for value in small.take(VALUES_TRIED).chain([draw.high, -draw.value]) {
            shrinker.attempt_values([(at, value)])?;
        }
    }
    Ok(())
}

/// Moves the draws by one amount, as far as takes the first of them towards its simplest value.
fn lower(shrinker: &mut DrawShrinker, positions: &[usize]) -> OrStopped {
    const SMALL_VALUES: i128 = 4;
    const MOST_DIGITS_KEPT: usize = 3;
    let best = shrinker.best();
    let draws: Option<Vec<Draw>> = positions
        .iter()
        .map(|at| best.tape.draws.get(*at).copied())
        .collect();
    let Some(draws) = draws else {
        return Ok(());
    };
    let distance = draws[0].value - simplest(&draws[0]);
    let room = distance.abs();
    let mut move_by = |amount: i128| {
        let values = draws
            .iter()
            .map(|draw| draw.value - amount * distance.signum());
        shrinker.attempt_values(positions.iter().copied().zip(values))
    };
    for left in 0..SMALL_VALUES.min(room) {
        if move_by(room - left)? {
            return Ok(());
        }
    }
    // A number's last digits often decide, as they do whether it is a multiple of 5.
    let powers = std::iter::successors(Some(10), |power| Some(power * 10));
    let value = draws[0].value.abs();
    for power in powers
        .take_while(|power| *power <= value)
        .take(MOST_DIGITS_KEPT)
    {
        let amount = value - value % power;
        if amount <= room && move_by(amount)? {
            return lower(shrinker, positions);
        }
    }
    let mut moved = 0;
    while room - moved > SMALL_VALUES && move_by(moved + (room - moved) / 2)? {
        moved += (room - moved) / 2;
    }
    // Steps grow from where the value stands, since C's `rand() % n` falls only for a short way.
    let least_step = if draws[0].high == LAST_FRACTION {
        FRACTION_STEP
    } else {
        1
    };
    for first_step in [least_step, 2 * least_step] {
        let mut step = first_step;
        let mut is_growing = true;
        while step >= first_step {
            let is_accepted = moved + step <= room && move_by(moved + step)?;
            moved += if is_accepted { step } else { 0 };
            is_growing &= is_accepted;
            step = if is_growing { step * 2 } else { step / 2 };
        }
    }
    Ok(())
}
