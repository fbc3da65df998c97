//! The words of commands.

use std::ffi::{OsStr, OsString};
use std::path::Path;

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
}

/// Reads words of the form `NAME=VALUE`.
pub fn variables(text: &str) -> Vec<(String, String)> {
    let pairs = text
        .split_whitespace()
        .filter_map(|word| word.split_once('='));
    pairs
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

/// Replaces each `{name}` that `values` has. A value is never searched again, so any path is safe.
pub fn fill(word: &str, values: &[(&str, &OsStr)]) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(name, rest)| {
            Some((values.iter().find(|(known, _)| *known == name)?.1, rest))
        });
        let (value, rest) = known.unwrap_or(("{".as_ref(), piece));
        filled.push(value);
        filled.push(rest);
    }
    filled
}

pub fn quoted_for_shell(word: impl AsRef<Path>) -> String {
    let word = word.as_ref().to_string_lossy();
    // Only a NUL cannot be quoted, and no argument or path has one.
    shlex::try_quote(&word).unwrap_or_default().into()
}
