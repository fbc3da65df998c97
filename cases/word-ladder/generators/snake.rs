//! One long ladder through every word, with no short cut: the answer is SIZE + 2.
//! It defeats copying whole paths, recursion, and the hope that two searches meet early.

mod common;

use common::{Puzzle, Random, WORD_LENGTH, Word};
use std::collections::HashSet;

fn main() {
    common::run(snake);
}

fn snake(random: &mut Random, size: usize) -> Puzzle {
    let begin: Word = std::array::from_fn(|_| random.letter());
    let mut head = begin;
    let mut words = Vec::new();
    // A word with one of these patterns would touch the snake's body.
    let mut body = HashSet::new();
    while words.len() <= size {
        let mut next = head;
        next[random.below(WORD_LENGTH)] = random.letter();
        if next != head && !patterns(next).any(|pattern| body.contains(&pattern)) {
            body.extend(patterns(head));
            words.push(next);
            head = next;
        }
    }
    words.pop();
    Puzzle {
        begin,
        end: head,
        words,
    }
}

fn patterns(word: Word) -> impl Iterator<Item = Word> {
    (0..WORD_LENGTH).map(move |position| {
        let mut pattern = word;
        pattern[position] = b'*';
        pattern
    })
}
