//! Regular expressions that are written where they are used.

use regex::{Captures, Regex};

/// A regular expression that is compiled at its first use.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::import::statement::pattern::compile($text));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// Each stands for a longer pattern, which may use the later ones. Only `RANGE` captures: its two ends.
#[rustfmt::skip]
const SHORTHANDS: [(&str, &str); 9] = [
    ("RANGE", r"(?:(?:with)?in (?:the )?(?:range|interval) (?:of |from )?|between |(?:ranges? |ranging )?from )(?:\[(EXPR), ?(EXPR)\]|(EXPR)(?: and | to | through |,? ?(?:2, ?)?…,? ?)(EXPR))"),
    ("ORDER", r"(?:strictly )?(?:non-?)?(?:increasing|decreasing|ascending|descending)"),
    ("EXPR", r"-? ?[\w^.|{}()\[\]\\]+(?:,\d\d\d)*(?: ?[-+*/] ?[\w^.|{}()\[\]\\]+)*"),
    ("TERMS", r"TERM(?:(?:,? and |, ?)TERM)*"),
    ("TERM", r"[A-Za-z]\w*(?:\{[^{}]*\}|\*)?(?:\[[^\]]+\])*(?:\.\w+)?"),
    ("LITERAL", r#"(?:'.'|"[^"]*"|-?\d+)"#),
    // Classes of all Unicode's letters would take long to compile.
    (r"\w", "[0-9A-Z_a-z]"),
    (r"\d", "[0-9]"),
    (r"\b", r"(?-u:\b)"),
];

pub fn compile(text: &str) -> Regex {
    let expand = |text: String, (name, long): &(&str, &str)| text.replace(name, long);
    Regex::new(&SHORTHANDS.iter().fold(text.into(), expand)).expect("valid")
}

/// The groups that took part in the match, in order.
pub fn groups<'a>(found: &Captures<'a>) -> Vec<&'a str> {
    found
        .iter()
        .skip(1)
        .flatten()
        .map(|group| group.as_str())
        .collect()
}
