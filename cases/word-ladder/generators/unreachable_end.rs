//! Two dense islands that share no letter, with an end of the puzzle on each: the answer is 0.
//! It defeats stopping early, since a search from either end must exhaust its island.

mod common;

use common::{Puzzle, Random};

fn main() {
    common::run(two_islands);
}

fn two_islands(random: &mut Random, size: usize) -> Puzzle {
    let letters = random.shuffled_alphabet();
    let (near_letters, far_letters) = letters.split_at(letters.len() / 2);
    let near = common::cube(random, size - size / 2, near_letters);
    let far = common::cube(random, size / 2, far_letters);
    Puzzle {
        begin: near.begin,
        end: far.end,
        words: [near.words, far.words].concat(),
    }
}
