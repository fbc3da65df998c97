//! About SIZE edges, in random order: a path from 1 to N through every vertex, and short cuts
//! that never pay. It defeats Bellman-Ford, which gains only a few vertices a round.

const MAX_VERTICES: usize = 100_000;
/// Small enough that a short cut can outweigh the two edges that it skips.
const MAX_PATH_WEIGHT: usize = 400_000_000;

fn main() {
    let mut numbers = std::env::args()
        .skip(1)
        .map(|argument| argument.parse().expect("SEED and SIZE are whole numbers"));
    let mut random = Random(numbers.next().expect("usage: PROGRAM SEED [SIZE]"));
    let size = numbers.next().unwrap_or(100) as usize;

    let count = ((size + 3) / 2).min(MAX_VERTICES);
    let mut path: Vec<usize> = (1..=count).collect();
    if let [_, between @ .., _] = path.as_mut_slice() {
        random.shuffle(between);
    }
    let mut edges = Vec::new();
    for (index, &from) in path.iter().enumerate() {
        if let Some(&to) = path.get(index + 1) {
            edges.push([from, to, 1 + random.below(MAX_PATH_WEIGHT)]);
        }
        if let Some(&to) = path.get(index + 2) {
            edges.push([from, to, 2 * MAX_PATH_WEIGHT + 1]);
        }
    }
    random.shuffle(&mut edges);
    println!(r#"{{"N": {count}, "edges": {edges:?}}}"#);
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

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
