//! The random numbers that a generator program draws. Its output follows from them, so an input can
//! be made simpler by making them simpler, and is then still the generator's own.

use std::ops::Range;

/// One number, and the range that it was drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draw {
    /// Draws that are made at one place in the generator's source have the same site.
    pub site: i64,
    pub low: i128,
    pub high: i128,
    pub value: i128,
}

impl Draw {
    /// Numbers of this many bits leave room for the sums and differences that a shrinker takes.
    const MOST_BITS: u32 = 101;

    pub fn is_sound(&self) -> bool {
        let widest = self.low.unsigned_abs().max(self.high.unsigned_abs());
        (self.low..=self.high).contains(&self.value) && widest >> Draw::MOST_BITS == 0
    }
}

/// A call of one of the generator's own functions, and the draws that were made during it.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub function: i64,
    pub draws: Range<usize>,
}

/// All that one run of a generator drew.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    pub draws: Vec<Draw>,
    pub calls: Vec<Call>,
}

/// How given values are handed to a generator in the place of random ones. Each is brought into the
/// range that is asked for, and 0 stands in for any that is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Replay {
    InOrder,
    /// Each site takes its own values in turn, so that a shorter loop leaves the later ones as they are.
    BySite,
}

/// What a run of a generator is to do about its draws.
#[derive(Clone, Copy)]
pub enum Drawing<'a> {
    Unrecorded,
    Recorded,
    Replayed(Replay, &'a [Draw]),
}
