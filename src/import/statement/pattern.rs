//! Regular expressions that are written where they are used.

use regex::Regex;

/// A regular expression that is compiled at its first use.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::import::statement::pattern::in_ascii($text));
        &*PATTERN
    }};
}

pub(super) use pattern;

/// Classes of all Unicode's letters would take long to compile.
pub fn in_ascii(text: &str) -> Regex {
    let ascii = text
        .replace(r"\w", "[0-9A-Z_a-z]")
        .replace(r"\d", "[0-9]")
        .replace(r"\b", r"(?-u:\b)");
    Regex::new(&ascii).expect("valid")
}

/// Matches a whole sentence, in any letter case. Each of the `shorthands` in it stands for a longer pattern.
pub fn phrase(sentence: &str, shorthands: &[(&str, &str)]) -> Regex {
    let expanded = shorthands
        .iter()
        .fold(sentence.to_string(), |text, (name, long)| {
            text.replace(name, long)
        });
    in_ascii(&format!("(?i)^(?:{expanded})$"))
}
