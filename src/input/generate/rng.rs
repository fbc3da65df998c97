//! Random numbers that are the same on every machine and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// A source of the same numbers for a seed in every release. Only the raw ChaCha8 stream is
/// borrowed, since the ranges and shuffles of `rand` change between versions.
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The streams of one seed are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(stream);
        Rng(source)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number under `n`, or 0 if there is none. The bias, at most n / 2^64, is harmless here.
    pub fn below(&mut self, n: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(n)) >> 64) as u64
    }

    /// Includes both ends. An empty range gives `low`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let offset = match high.max(low).abs_diff(low).checked_add(1) {
            Some(count) => self.below(count),
            None => self.next_u64(),
        };
        low.wrapping_add_unsigned(offset)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    pub(super) fn one_in(&mut self, n: u64) -> bool {
        self.below(n) == 0
    }

    pub(super) fn percent(&mut self, chance: u8) -> bool {
        chance > 0 && self.below(100) < u64::from(chance)
    }

    /// `options` must not be empty.
    pub(super) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    /// A size or length: often at or near `high`, and now and then at `low`.
    pub(super) fn extent(&mut self, low: i64, high: i64) -> i64 {
        let high = high.max(low);
        match self.below(16) {
            0 => low,
            1 => self.between(low, low.saturating_add(3).min(high)),
            2..=5 => high,
            6..=10 => self.between(low.midpoint(high), high),
            _ => self.between(low, high),
        }
    }
}
