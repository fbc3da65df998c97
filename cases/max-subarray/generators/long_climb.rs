//! One test of SIZE noisy items that drift up in the middle half, and down on either side.
//! It defeats trying every run, trying only short runs or prefixes, and 32-bit sums.

const NOISE: i64 = 800_000_000;
const DRIFT: i64 = 200_000_000;

fn main() {
    let mut numbers = std::env::args()
        .skip(1)
        .map(|argument| argument.parse().expect("SEED and SIZE are whole numbers"));
    let mut random = Random(numbers.next().expect("usage: PROGRAM SEED [SIZE]"));
    let size = numbers.next().unwrap_or(100).max(1) as usize;

    let middle = size / 4..size - size / 4;
    let items: Vec<i64> = (0..size)
        .map(|index| {
            let drift = if middle.contains(&index) {
                DRIFT
            } else {
                -DRIFT
            };
            drift + random.below(2 * NOISE as usize + 1) as i64 - NOISE
        })
        .collect();
    println!(r#"{{"a": {items:?}}}"#);
}

/// Steele, Lea and Flood's SplitMix64. Cases name a seed, so its output must never change.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }
}
