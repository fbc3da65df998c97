//! Which generator makes each input, how, and how large. It depends on the seed and the index alone.
//!
//! A slow program gets only the first few dozen inputs, so those already go from the least size to the greatest.

use crate::input::Rng;

const SMALL: u64 = 30;
/// Sizes climb through these first. Most bugs show on a tiny input, which is also the quickest to
/// shrink, and a brute force meets its limit on a modest one.
const FIRST_SIZES: [u64; 13] = [1, 1, 2, 3, 2, 5, 3, 8, 4, SMALL, 5, 100, 1000];
/// Until here, the search favours variety over speed.
const OPENING: u64 = 2000;
/// Until here, most inputs are edits.
const EDITING: u64 = 5000;
/// Large inputs in ordinary styles, by index.
const MILESTONES: [(u64, u64); 5] = [
    (40, 300),
    (150, 10_000),
    (400, 1000),
    (950, u64::MAX),
    (1900, u64::MAX),
];
/// The inputs at the ends of the sizes come at these indexes, and then at even steps.
const FIRST_CORNERS: [u64; 4] = [0, 24, 90, 201];
/// From this size on corners are dear, and close together they would leave no time for small inputs.
const DEAR: u64 = 2000;

/// How `auto` comes by an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Drawn,
    /// In a known adversary's shape, which chance gives only to tiny inputs.
    Shaped,
    DrawnAndEdited,
    /// An edit of a stored case.
    FromCase,
    /// An edit of an earlier input that had a rare answer.
    FromRareAnswer,
}

impl Manner {
    pub fn edits(self) -> bool {
        !matches!(self, Manner::Drawn | Manner::Shaped)
    }
}

/// Which of `count` corners this input is, if it is one. They have sizes up to `largest`.
pub fn corner(index: u64, count: usize, largest: u64) -> Option<usize> {
    let step = if largest >= DEAR { 100 } else { 10 };
    let [.., last] = FIRST_CORNERS;
    let corner = match index.checked_sub(last) {
        None => FIRST_CORNERS.iter().position(|first| *first == index)?,
        Some(after) if after % step == 0 => FIRST_CORNERS.len() - 1 + (after / step) as usize,
        Some(_) => return None,
    };
    (corner < count).then_some(corner)
}

pub fn is_milestone(index: u64) -> bool {
    MILESTONES.iter().any(|(at, _)| *at == index)
}

/// Whether the input keeps its size even if that is too large for the reference. The others are
/// made to fit it, since only then is an answer sure to be checked.
pub fn may_outgrow_reference(index: u64, size: u64) -> bool {
    is_milestone(index) || size > SMALL && index.is_multiple_of(3)
}

pub fn manner(index: u64, size: u64, rng: &mut Rng) -> Manner {
    if index < FIRST_SIZES.len() as u64 || is_milestone(index) {
        return Manner::Drawn;
    }
    // Only quick solutions get this far, and an edit takes longer to make than they take to run.
    let choices = if index < EDITING { 10 } else { 120 };
    match rng.below(choices) {
        0 | 10..=19 => Manner::Shaped,
        1..=3 | 20.. => Manner::Drawn,
        6 if size <= SMALL => Manner::FromCase,
        7..=9 if size <= SMALL => Manner::FromRareAnswer,
        _ => Manner::DrawnAndEdited,
    }
}

pub fn size(index: u64, rng: &mut Rng) -> u64 {
    if let Some(size) = FIRST_SIZES.get(index as usize) {
        return *size;
    }
    if let Some((_, size)) = MILESTONES.iter().find(|(at, _)| *at == index) {
        return *size;
    }
    // The tiniest inputs are soon all tried.
    let small = match index {
        ..EDITING => {
            let reach = [4, 8, 16, SMALL][rng.index(4)];
            1 + rng.below(reach)
        }
        _ => 3 + rng.below(SMALL - 2).min(rng.below(SMALL / 2)),
    };
    // A size of s or more comes once in about s / weight inputs, so each doubling of the size gets
    // the same share of the time.
    const FINE: u64 = 1 << 24;
    let weight = if index < OPENING { 3 * FINE } else { FINE / 2 };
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
pub fn magnitude(largest: u64, rng: &mut Rng) -> Option<u64> {
    (rng.below(12) == 0).then(|| largest >> rng.below(u64::from(largest.max(1).ilog2()) + 1))
}

/// How far an edit may take such a main size.
pub fn edited_magnitude(size: u64, largest: u64, rng: &mut Rng) -> u64 {
    /// Only a brute force loops this far, and `largest` falls to what that can take.
    const BEYOND_LOOPS: u64 = 100_000_000;
    if largest > BEYOND_LOOPS || rng.below(4) == 0 {
        largest
    } else {
        size
    }
}
