//! Which generator makes each input, and how large. It depends on the seed and the index alone.

use crate::generate::Rng;

/// Sizes grow from 1 to `SMALL` over this many inputs.
const RAMP: u64 = 300;
const SMALL: u64 = 30;
/// Until here, the search favours variety over speed.
const OPENING: u64 = 2000;
/// Large inputs that even a short run should try, by index.
const MILESTONES: [(u64, u64); 6] = [
    (150, 100),
    (250, 300),
    (400, 1000),
    (600, 10_000),
    (900, u64::MAX),
    (1900, u64::MAX),
];

pub fn size(index: u64, rng: &mut Rng) -> u64 {
    if let Some((_, size)) = MILESTONES.iter().find(|(at, _)| *at == index) {
        return *size;
    }
    let small = match index {
        ..RAMP => 1 + index * SMALL / RAMP,
        _ => 1 + rng.below(SMALL).min(rng.below(SMALL)),
    };
    // A size of s or more comes once in about s / weight inputs, so each doubling of the size gets
    // the same share of the time.
    const FINE: u64 = 1 << 24;
    let weight = match index {
        ..100 => 0,
        100..OPENING => 4 * FINE,
        _ => FINE / 2,
    };
    small.max(weight / (1 + rng.below(FINE)))
}

/// A position among `count` generators. Beside `auto`, which is first and a hundred times as
/// cheap, the programs take fewer turns as the run goes on.
pub fn generator(index: u64, count: usize, has_auto: bool, rng: &mut Rng) -> usize {
    let programs = (count - usize::from(has_auto)) as u64;
    let one_in = if index < OPENING { 5 } else { 200 };
    if has_auto && (programs == 0 || rng.below(one_in) > 0) {
        return 0;
    }
    usize::from(has_auto) + rng.below(programs) as usize
}

/// Now and then, a value of any magnitude up to `largest`, for a main size that only bounds numbers.
/// Such inputs are short, but a solution may still loop over the size, so most stay small.
pub fn magnitude(index: u64, largest: u64, rng: &mut Rng) -> Option<u64> {
    (index >= 100 && rng.below(12) == 0)
        .then(|| largest >> rng.below(u64::from(largest.max(1).ilog2()) + 1))
}
