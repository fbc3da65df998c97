//! Integers that collide in the usual hash tables. All three hash an integer in a fixed way, and
//! grow through fixed sizes, so the keys can be worked out from their count and their range.

use std::collections::HashSet;

/// libstdc++ takes a key modulo the number of buckets, and grows to the next of these primes when
/// it has more keys than buckets.
const BUCKET_COUNTS: [i64; 18] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153, 2_938_679,
];
/// CPython's set looks at this many further slots in a row before it jumps.
const LINEAR_PROBES: i64 = 9;
/// CPython's set grows fourfold up to this size, and twofold after it.
const LAST_FOURFOLD_BITS: u32 = 17;

/// What is asked for: so many keys, from `low`, which is positive, to `high`.
pub struct Keys {
    pub count: usize,
    pub low: i64,
    pub high: i64,
    pub must_differ: bool,
}

/// CPython's two tables probe and grow differently.
#[derive(Clone, Copy, PartialEq)]
pub enum Python {
    Dict,
    Set,
}

impl Keys {
    /// A range holds only so many multiples of a prime, so a smaller table may be the slower one.
    pub fn for_libstdcxx(&self) -> Option<Vec<i64>> {
        let count = self.count as i64;
        let chain = |buckets: i64| (self.high.saturating_sub(self.low) / buckets).min(count);
        let steps = |pair: &&[i64]| {
            let while_so_large = if self.must_differ {
                count.min(pair[1])
            } else {
                count
            };
            (while_so_large - pair[0]).max(0) * chain(pair[1]).min(pair[1])
        };
        let buckets = BUCKET_COUNTS
            .windows(2)
            .max_by_key(steps)
            .filter(|pair| steps(pair) > 0)?[1];
        let chain = chain(buckets);
        let key = |at: i64| {
            let at = if at < buckets || self.must_differ {
                at
            } else {
                at % chain.min(buckets)
            };
            self.low + at % chain * buckets + at / chain
        };
        (chain > 1).then(|| (0..count).map(key).collect())
    }

    /// The first keys take every slot that a search for `low` looks at, and the rest are all `low`.
    pub fn for_python(&self, table: Python) -> Option<Vec<i64>> {
        let most_blockers = self.count as i64 * 3 / 5;
        // A table of 2^bits slots holds more keys than the first of these, and up to the second.
        let load = |bits: u32| match table {
            Python::Dict => ((1 << bits) / 3, (2 << bits) / 3 - 2),
            Python::Set if bits <= LAST_FOURFOLD_BITS => ((3 << bits) / 20, (3 << bits) / 5 - 2),
            Python::Set => ((3 << bits) / 10, (3 << bits) / 5 - 2),
        };
        let bits = (4..24).rfind(|&bits| {
            let is_a_size = table == Python::Dict || bits % 2 == 1 || bits > LAST_FOURFOLD_BITS;
            is_a_size
                && load(bits).0 + 1 < most_blockers
                && 1 << bits <= self.high.saturating_sub(self.low)
        });
        if self.must_differ {
            return None;
        }
        let bits = bits?;
        let blockers = (self.count as i64 / 2).clamp(load(bits).0 + 2, load(bits).1) as usize;
        let mask = (1 << bits) - 1;
        let mut keys = Vec::with_capacity(self.count);
        let mut taken = HashSet::new();
        let mut slot = self.low & mask;
        let mut perturb = self.low;
        while keys.len() < blockers {
            let is_linear = table == Python::Set && slot + LINEAR_PROBES <= mask;
            let slots = slot..=slot + if is_linear { LINEAR_PROBES } else { 0 };
            let free = slots.filter(|slot| taken.insert(*slot));
            keys.extend(free.map(|slot| self.low + 1 + ((slot - self.low - 1) & mask)));
            perturb >>= 5;
            slot = (5 * slot + 1 + (perturb & mask)) & mask;
        }
        keys.truncate(blockers);
        keys.resize(self.count, self.low);
        Some(keys)
    }

    /// Java folds a key's high half into its low one. It turns a long chain into a tree, so these
    /// cost it only a logarithm.
    pub fn for_java(&self) -> Option<Vec<i64>> {
        let first = (self.low >> 16) + 1;
        let chain = (self.high.min(i32::MAX.into()) >> 16) - first;
        let key = |at: i64| {
            let high_half = first + at % chain;
            high_half << 16 | (high_half ^ (at / chain)) & 0xffff
        };
        (chain > 1).then(|| (0..self.count as i64).map(key).collect())
    }
}
