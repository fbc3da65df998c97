//! What the generators share. Cases name a seed and a size, so the output must never change.

#![allow(dead_code)] // Each generator uses only a part.

pub const WORD_LENGTH: usize = 6;

pub type Word = [u8; WORD_LENGTH];

pub struct Puzzle {
    pub begin: Word,
    pub end: Word,
    pub words: Vec<Word>,
}

/// Reads `SEED [SIZE]` from the command line, and prints the puzzle that `generate` makes.
pub fn run(generate: fn(&mut Random, usize) -> Puzzle) {
    let mut numbers = std::env::args()
        .skip(1)
        .map(|argument| argument.parse().expect("SEED and SIZE are whole numbers"));
    let mut random = Random(numbers.next().expect("usage: PROGRAM SEED [SIZE]"));
    let size = numbers.next().unwrap_or(100) as usize;

    let mut puzzle = generate(&mut random, size);
    random.shuffle(&mut puzzle.words);
    println!(
        r#"{{"beginWord": {:?}, "endWord": {:?}, "wordList": {:?}}}"#,
        text(&puzzle.begin),
        text(&puzzle.end),
        puzzle.words.iter().map(text).collect::<Vec<_>>(),
    );
}

pub fn text(word: &Word) -> &str {
    std::str::from_utf8(word).expect("words are ASCII")
}

/// `size` words that fill about two thirds of a cube, spelt with some of `letters`.
/// The puzzle's ends are opposite corners.
pub fn cube(random: &mut Random, size: usize, letters: &[u8]) -> Puzzle {
    // Growing one side at a time keeps the density steady from size to size.
    let mut sides = [1; WORD_LENGTH];
    let mut growing = 0;
    while sides.iter().product::<usize>() < size + size / 2 {
        sides[growing % WORD_LENGTH] += 1;
        growing += 1;
    }
    let volume = sides.iter().product();
    let mut cells: Vec<usize> = (0..volume).collect();
    random.shuffle(&mut cells);

    let axes = sides.map(|side| {
        let mut axis = letters.to_vec();
        random.shuffle(&mut axis);
        axis.truncate(side);
        axis
    });
    let spell = |mut cell: usize| {
        axes.each_ref().map(|axis| {
            let letter = axis[cell % axis.len()];
            cell /= axis.len();
            letter
        })
    };
    Puzzle {
        begin: spell(0),
        end: spell(volume - 1),
        words: cells[..size].iter().map(|&cell| spell(cell)).collect(),
    }
}

/// Steele, Lea and Flood's SplitMix64, from its seed.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn letter(&mut self) -> u8 {
        b'a' + self.below(26) as u8
    }

    pub fn shuffled_alphabet(&mut self) -> Vec<u8> {
        let mut letters: Vec<u8> = (b'a'..=b'z').collect();
        self.shuffle(&mut letters);
        letters
    }
}
