//! One long ladder through every word, with no short cut: the answer is SIZE + 1.
//! It defeats comparing all pairs, since every word must be expanded.

use std::collections::HashSet;

const WORD_LENGTH: usize = 8;

type Word = [u8; WORD_LENGTH];

fn main() {
    let mut numbers = std::env::args()
        .skip(1)
        .map(|argument| argument.parse().expect("SEED and SIZE are whole numbers"));
    let mut random = Random(numbers.next().expect("usage: PROGRAM SEED [SIZE]"));
    let size = numbers.next().unwrap_or(100).max(1) as usize;

    let begin: Word = std::array::from_fn(|_| random.letter());
    let mut head = begin;
    let mut words = Vec::new();
    // A word with one of these patterns would touch the snake's body.
    let mut body = HashSet::new();
    while words.len() < size {
        let mut next = head;
        next[random.below(WORD_LENGTH)] = random.letter();
        if next != head && !patterns(next).any(|pattern| body.contains(&pattern)) {
            body.extend(patterns(head));
            words.push(next);
            head = next;
        }
    }
    random.shuffle(&mut words);
    println!(
        r#"{{"beginWord": {:?}, "endWord": {:?}, "wordList": {:?}}}"#,
        text(&begin),
        text(&head),
        words.iter().map(text).collect::<Vec<_>>(),
    );
}

fn patterns(word: Word) -> impl Iterator<Item = Word> {
    (0..WORD_LENGTH).map(move |position| {
        let mut pattern = word;
        pattern[position] = b'*';
        pattern
    })
}

fn text(word: &Word) -> &str {
    std::str::from_utf8(word).expect("words are ASCII")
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

    fn letter(&mut self) -> u8 {
        b'a' + self.below(26) as u8
    }
}
