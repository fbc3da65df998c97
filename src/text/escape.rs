//! Shows bytes as text. Nothing is guessed of their encoding, and no two texts come to look alike.

use std::ffi::OsStr;

/// Bytes that are not UTF-8 become `\xNN`.
pub fn escape_invalid(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}

/// Whether the character looks like a space or like nothing, though a program reads it as neither.
/// The joiners are not among these, since emoji and several scripts need them.
pub fn is_invisible(letter: char) -> bool {
    letter.is_whitespace() && !letter.is_ascii()
        || matches!(
            letter,
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}'
        )
}

/// A file's name as text. Two names that are not UTF-8 stay apart, as they would not if shown lossily.
pub fn name_of(name: impl AsRef<OsStr>) -> String {
    escape_invalid(name.as_ref().as_encoded_bytes())
}
