//! A cube of words with dozens of neighbours each, and an end word just beyond its far corner.
//! It defeats searching from one end, which expands nearly every word for a short ladder.

mod common;

use common::{Puzzle, Random};

/// Enough steps outside the cube that a search from the near corner finishes the cube first.
const TAIL: usize = 3;

fn main() {
    common::run(dense_cube);
}

fn dense_cube(random: &mut Random, size: usize) -> Puzzle {
    let letters = random.shuffled_alphabet();
    let (outside, inside) = (letters[0], &letters[1..]);
    let tail = TAIL.min(size);
    let mut puzzle = common::cube(random, size - tail, inside);
    for position in 0..tail {
        if !puzzle.words.contains(&puzzle.end) {
            puzzle.words.push(puzzle.end);
        }
        puzzle.end[position] = outside;
    }
    puzzle
}
