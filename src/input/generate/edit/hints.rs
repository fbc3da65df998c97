//! The numbers and words that a problem's solutions have in them.

use std::collections::BTreeSet;

/// More would make each too rare to matter.
const MOST_OF_A_KIND: usize = 300;
const LONGEST_WORD: usize = 40;

/// What a solution tests for is what an input must have in order to reach all of its code.
#[derive(Default)]
pub struct Hints {
    pub(super) numbers: Vec<i64>,
    pub(super) words: Vec<Vec<char>>,
}

impl Hints {
    /// Neither the order nor a repeat makes a difference, so the same sources give the same inputs.
    pub fn new(mut numbers: BTreeSet<i64>, words: BTreeSet<String>) -> Hints {
        // Every input is full of these anyway.
        numbers.retain(|number| *number > 2);
        let words = words.iter().map(|word| Vec::from_iter(word.chars()));
        let words = words.filter(|word| (1..=LONGEST_WORD).contains(&word.len()));
        Hints {
            numbers: numbers.into_iter().take(MOST_OF_A_KIND).collect(),
            words: words.take(MOST_OF_A_KIND).collect(),
        }
    }
}
