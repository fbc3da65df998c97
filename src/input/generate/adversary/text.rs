//! The letters of hard strings, and of hard lists of strings.

use super::blueprint::{Habits, Text};

/// Where a string stands: alone, or as one of a list.
#[derive(Clone, Copy)]
pub enum TextStanding {
    /// A parameter, with this many string parameters before it.
    Alone(usize),
    Among {
        at: usize,
        count: usize,
        must_differ: bool,
    },
}

/// A string of that length and the words for it, unless the habit has no use for such a string.
pub fn spell(
    habits: &Habits,
    alphabet: &[char],
    length: usize,
    standing: TextStanding,
) -> Option<(Vec<char>, &'static str)> {
    let [usual, odd] = [0, 1].map(|after| alphabet[(habits.letter + after) % alphabet.len()]);
    let odd_where = |is_odd: &dyn Fn(usize) -> bool| {
        Vec::from_iter((0..length).map(|at| if is_odd(at) { odd } else { usual }))
    };
    Some(match (habits.text, standing) {
        (Text::Random, _) => return None,
        (Text::JavaHash, TextStanding::Among { at, .. }) => {
            // Java gives these two pairs the same hash, so any row of them has the same one too.
            let pairs = [['A', 'a'], ['B', 'B']];
            let letter = |place: usize| pairs[at.unbounded_shr(place as u32 / 2) & 1][place % 2];
            let has_letters = pairs
                .as_flattened()
                .iter()
                .all(|one| alphabet.contains(one));
            (
                has_letters.then(|| (0..length).map(letter).collect())?,
                "words that collide in Java's HashMap",
            )
        }
        // A goal that is not in the list is often turned down before any search.
        (Text::CloseWords, TextStanding::Among { at, count, .. }) if at > 0 && at + 1 == count => (
            vec![*alphabet.last()?; length],
            "words that are one letter apart",
        ),
        (Text::CloseWords, TextStanding::Among { at, count, .. }) => {
            let holds_all = |base: &usize| {
                base.checked_pow(length as u32)
                    .is_none_or(|words| words >= count)
            };
            let base = (2..alphabet.len())
                .find(holds_all)
                .unwrap_or(alphabet.len());
            (
                in_base(at, &alphabet[..base], length),
                "words that are one letter apart",
            )
        }
        // A search then starts inside the crowd of words, and must go through it all.
        (Text::CloseWords, TextStanding::Alone(0)) => {
            (vec![alphabet[0]; length], "only the first letter")
        }
        (Text::CloseWords, TextStanding::Alone(_)) => {
            (vec![*alphabet.last()?; length], "only the last letter")
        }
        (
            Text::OneLetter,
            TextStanding::Among {
                at,
                must_differ: true,
                ..
            },
        ) => (
            in_base(at, alphabet, length),
            "words with a long common prefix",
        ),
        (Text::Maze, TextStanding::Among { at, .. }) => {
            let gap = if at % 4 == 1 {
                length.saturating_sub(1)
            } else {
                0
            };
            let words = [
                "one winding corridor of the first letter",
                "one winding corridor of a later letter",
            ];
            (
                odd_where(&|place| at % 2 == 1 && place != gap),
                words[habits.letter.min(1)],
            )
        }
        (Text::JavaHash | Text::Maze, TextStanding::Alone(_)) => return None,
        (Text::OneLetter, _) => {
            let words = ["only the first letter", "only one letter, not the first"];
            (
                vec![usual; length],
                words[usize::from(usual != alphabet[0])],
            )
        }
        (Text::OddLast, _) => (
            odd_where(&|at| at + 1 == length),
            "one letter repeated, and then another",
        ),
        (Text::OddFirst, _) => (
            odd_where(&|at| at == 0),
            "one letter, and then another repeated",
        ),
        (Text::Halves, _) => (odd_where(&|at| at >= length / 2), "two long runs"),
        (Text::Periodic, _) => (odd_where(&|at| at % 2 == 1), "two letters in turn"),
        (Text::Fibonacci, _) => (fibonacci(usual, odd, length), "a Fibonacci word"),
    })
}

/// The number, written with these letters for digits.
fn in_base(mut number: usize, digits: &[char], length: usize) -> Vec<char> {
    let mut letters = vec![digits[0]; length];
    for letter in letters.iter_mut().rev() {
        *letter = digits[number % digits.len()];
        number /= digits.len();
    }
    letters
}

/// Each such word is the last one followed by the one before, so it is full of near repeats.
fn fibonacci(first: char, second: char, length: usize) -> Vec<char> {
    let mut letters = vec![first, second];
    let mut earlier = 1;
    while letters.len() < length {
        let last = letters.len();
        letters.extend_from_within(..earlier);
        earlier = last;
    }
    letters.truncate(length);
    letters
}
