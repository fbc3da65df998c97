//! The letters of a string.

use std::fmt;

/// The characters that a string may hold. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Alphabet {
    written: String,
    letters: Vec<char>,
    sorted: Vec<char>,
}

impl Alphabet {
    /// Reads characters and ranges, such as `a-z0-9`. A `-` at either end is itself.
    pub fn parse(written: &str) -> Result<Alphabet, String> {
        let marks: Vec<char> = written.chars().collect();
        let mut letters = Vec::new();
        let mut rest = marks.as_slice();
        loop {
            rest = match rest {
                [] => break,
                [first, '-', last, ..] if first > last => {
                    return Err(format!(
                        "the alphabet's range {first}-{last} runs backwards"
                    ));
                }
                [first, '-', last, tail @ ..] => {
                    letters.extend(*first..=*last);
                    tail
                }
                [letter, tail @ ..] => {
                    letters.push(*letter);
                    tail
                }
            };
            if letters.len() > char::MAX as usize {
                return Err("the alphabet names more characters than there are".into());
            }
        }
        let alphabet = Alphabet::of(letters);
        let alphabet =
            alphabet.ok_or("the alphabet is empty; write characters and ranges, such as a-z")?;
        Ok(Alphabet {
            written: written.into(),
            ..alphabet
        })
    }

    /// Gives `None` if there are no letters.
    pub fn of(mut letters: Vec<char>) -> Option<Alphabet> {
        let mut seen = std::collections::BTreeSet::new();
        letters.retain(|letter| seen.insert(*letter));
        (!letters.is_empty()).then(|| Alphabet {
            written: letters.iter().collect(),
            letters,
            sorted: seen.into_iter().collect(),
        })
    }

    /// In the order written, so the first is the simplest.
    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// The least and the greatest letter.
    pub fn ends(&self) -> (char, char) {
        (self.sorted[0], self.sorted[self.sorted.len() - 1])
    }

    pub fn contains(&self, letter: char) -> bool {
        self.sorted.binary_search(&letter).is_ok()
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.written)
    }
}
