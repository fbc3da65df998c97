//! Regular expressions that are written where they are used.

/// A regular expression that is compiled at its first use.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("valid"));
        &*PATTERN
    }};
}

pub(super) use pattern;
