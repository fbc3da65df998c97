//! Reads what a sentence says of a string's length and letters.

use std::sync::LazyLock;

use regex::Regex;

use super::names::InputNames;
use super::phrases::SHORTHANDS;
use crate::import::statement::pattern::{pattern, phrase};
use crate::import::statement::sentence::letters::Allowed;

impl InputNames<'_> {
    /// Reads "a string of length N consisting of 'a' and 'b'", of which each piece must be known.
    pub fn text(&self, terms: &str, said: &str) -> Option<Vec<String>> {
        let names = self
            .bases(terms)
            .filter(|names| names.iter().all(|name| self.is_text(name)))?;
        let is_of_letters = names
            .iter()
            .any(|name| terms.contains(&format!("{name}_{{")) && terms.contains("j}"))
            || names
                .iter()
                .any(|name| terms.contains(&format!("{name}_i")) && self.depth_of(name) == 0);
        let mut rules: Vec<String> = Vec::new();
        let mut rest = said
            .trim()
            .replace("containing only ", "of ")
            .replace("containing ", "of ")
            .replace("of only ", "of ");
        if !pattern!(r"string|length|consist|compos|contain").is_match(said) {
            let allowed = letters(
                pattern!("^(?:either |one of |all )")
                    .replace(said, "")
                    .as_ref(),
            )?;
            let is_alphabet = is_of_letters || allowed.has_ranges();
            rules.push(if is_alphabet {
                format!("NAME in {}", allowed.as_alphabet())
            } else {
                format!("NAME in {}", allowed.as_set(true))
            });
            rules.extend((is_alphabet && !is_of_letters).then(|| "len(NAME) == 1".into()));
            rest.clear();
        }
        for (piece, lines) in TEXT_PIECES
            .iter()
            .zip(TEXT_PIECES_WRITTEN.map(|(_, lines)| lines))
        {
            if let Some(found) = piece.captures(&rest) {
                let mut written = String::new();
                found.expand(lines, &mut written);
                rules.extend(written.lines().map(String::from));
                rest = format!("{} {}", &found["before"], &found["after"]);
            }
        }
        // "consisting of n lowercase letters" gives the length too.
        if let Some(found) = pattern!(
            r"^(.*of )(?:exactly )?([b-zA-Z]|\d+) ((?:[A-Za-z-]+ )*(?:letters|characters|digits).*)"
        )
        .captures(&rest)
        {
            rules.push(format!("len(NAME) == {}", &found[2]));
            rest = format!("{}{}", &found[1], &found[3]);
        }
        let made_of = pattern!(
            r"^(.*?)(?:(?:consist\w*|compos\w*)(?: only)? of|contain\w* only|of| with) (.*(?:'|letter|digit|character|\d|[a-zA-Z]-[a-zA-Z]).*)$"
        );
        if let Some(found) = made_of.captures(rest.trim()) {
            rules.push(format!("NAME in {}", letters(&found[2])?.as_alphabet()));
            rest = found[1].into();
        }
        pattern!(
            r"^(?:\b(?:an?|all|each|the|single|given|only|strings?|and|is|are|that|which)\b|[, ])*$"
        )
        .find(&rest)?;
        Some(
            names
                .iter()
                .flat_map(|name| rules.iter().map(move |rule| rule.replace("NAME", name)))
                .collect(),
        )
    }
}

/// What may be said of a string's length, with the rules that it gives.
#[rustfmt::skip]
const TEXT_PIECES_WRITTEN: [(&str, &str); 9] = [
    (r"(?:of |with |whose )?(?:a )?lengths? (?:is |of )?between (?<a>EXPR) and (?<b>EXPR)INCLUSIVE", "$a <= len(NAME) <= $b"),
    (r"(?:of |with |whose )?(?:a )?lengths? (?:is |of )?at least (?<a>EXPR)", "$a <= len(NAME)"),
    (r"(?:of |with |whose )?(?:a )?lengths? (?:is |of )?at most (?<a>EXPR)", "len(NAME) <= $a"),
    (r"of even length", "len(NAME) % 2 == 0"),
    (r"(?:of |with |having )?(?:a )?length(?:-| (?:of |exactly )?)(?<a>EXPR)", "len(NAME) == $a"),
    (r"(?:consisting )?of (?<a>\w|\d+) (?:characters|symbols)\b[ .]*$|(?<b>\w+)-character", "len(NAME) == $a$b"),
    (r"grid with \w rows and \w columns", ""),
    (r"non-?empty", "1 <= len(NAME)"),
    (r"binary", "NAME in \"01\""),
];

static TEXT_PIECES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let compile = |(piece, _): (&str, &str)| {
        phrase(
            &format!(r"(?<before>.*?)\b(?:{piece})(?<after>.*)"),
            &SHORTHANDS,
        )
    };
    TEXT_PIECES_WRITTEN.map(compile).into()
});

/// Statements leave single letters unquoted, and explain them in brackets.
fn letters(said: &str) -> Option<Allowed> {
    let said = pattern!(r"('.') \([\w ]+\)")
        .replace_all(said, "$1")
        .replace('–', "-")
        .replace("between ", "");
    match pattern!(r"^(?:characters |letters )?[A-Za-z](?:(?:,|,? and|,? or) [A-Za-z])+ *$")
        .is_match(&said)
    {
        true => Allowed::read(&pattern!(r"\b([A-Za-z])\b").replace_all(&said, "'$1'")),
        false => Allowed::read(&said),
    }
}
