//! One variable in the place of another that is like it.

use std::collections::HashSet;

use super::SlipFinder;
use super::SlipKind::WrongVariable;
use crate::language::lexer::Tokens;

/// Names that go together. So do `x1` and `x2`, and `dx` and `dy`, which end in such a pair.
const PAIRS: &[(&str, &str)] = &[
    ("i", "j"),
    ("n", "m"),
    ("n", "k"),
    ("n", "q"),
    ("x", "y"),
    ("a", "b"),
    ("u", "v"),
    ("l", "r"),
    ("r", "c"),
    ("h", "w"),
    ("s", "t"),
    ("1", "2"),
    ("lo", "hi"),
    ("low", "high"),
    ("left", "right"),
    ("row", "col"),
    ("rows", "cols"),
    ("start", "end"),
    ("first", "second"),
];

impl SlipFinder<'_> {
    /// A name's first mention is taken to declare it, and is left alone.
    pub(super) fn variables(&mut self) {
        let mut known = HashSet::new();
        for (at, token) in self.code.iter().enumerate() {
            if !token.is_word() || known.insert(token.text) || self.code.text_at(at + 1) == "(" {
                continue;
            }
            let is_declared_again = self.code.word_at(at.wrapping_sub(1)).is_some_and(|before| {
                !token.starts_line
                    && ![
                        "return", "if", "elif", "while", "in", "and", "or", "not", "else",
                    ]
                    .contains(&before)
            });
            if !is_declared_again
                && let Some(partner) = partners(token.text).find(|other| known.contains(&**other))
            {
                self.replace(WrongVariable, at..at + 1, partner);
            }
        }
    }
}

fn partners(name: &str) -> impl Iterator<Item = String> {
    let pairs = PAIRS
        .iter()
        .flat_map(|(first, second)| [(*first, *second), (*second, *first)]);
    pairs.filter_map(move |(own, other)| match name.strip_suffix(own) {
        Some(stem) if stem.len() <= 1 || stem.ends_with('_') || own == "1" || own == "2" => {
            Some(format!("{stem}{other}"))
        }
        _ => (name == own.to_uppercase()).then(|| other.to_uppercase()),
    })
}
