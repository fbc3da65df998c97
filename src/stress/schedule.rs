//! Which generator makes each input, and how large. It depends on the seed and the index alone.

use std::ops::Range;

use crate::input::Rng;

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

/// The inputs at the ends of the sizes are spread over these indexes, after the small ones.
const CORNERS: Range<u64> = RAMP + 1..1000;

/// Which of `count` corners this input is, if it is one.
pub fn corner(index: u64, count: usize) -> Option<usize> {
    let gap = (CORNERS.end - CORNERS.start) / (count as u64).max(1);
    // Corners fall on odd indexes, so that none takes a milestone's place.
    let gap = (gap & !1).max(2);
    let offset = index
        .checked_sub(CORNERS.start)
        .filter(|offset| offset % gap == 0)?;
    Some((offset / gap) as usize).filter(|corner| *corner < count)
}

pub fn is_milestone(index: u64) -> bool {
    MILESTONES.iter().any(|(at, _)| *at == index)
}

/// Whether the input keeps its size even if that is too large for the reference. The others are
/// made to fit it, since only then is an answer sure to be checked.
pub fn may_outgrow_reference(index: u64, size: u64) -> bool {
    is_milestone(index) || size > SMALL && index.is_multiple_of(3)
}

/// Whether the input takes a known adversary's shape, which chance gives only to tiny inputs.
pub fn is_shaped(index: u64) -> bool {
    index >= 100 && index % 10 == 7
}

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
