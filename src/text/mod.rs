//! Text: read as editors save it, and cut to size for messages.

pub mod command_line;
pub mod raw_bytes;
pub mod units;
pub mod word_cursor;

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use encoding_rs_io::DecodeReaderBytesBuilder;

use self::units::MIB;

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8. Other bytes stay as they are.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", shown(path));
    let metadata = std::fs::metadata(path).with_context(unreadable)?;
    if !metadata.is_file() {
        bail!("{} is not a file", shown(path));
    }
    if metadata.len() > most {
        bail!(
            "{} is larger than the limit of {} MiB for such a file",
            shown(path),
            most / MIB
        );
    }
    let file = std::fs::File::open(path).with_context(unreadable)?;
    decode(file, metadata.len(), &|| shown(path))
}

/// Does the same for any reader, of about `size` bytes. `shown` gives its name.
pub fn decode(reader: impl Read, size: u64, shown: &dyn Fn() -> String) -> Result<Vec<u8>> {
    let mut decoder = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader);
    let mut bytes = Vec::with_capacity(size as usize);
    let read = decoder.read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", shown()))?;
    if bytes.iter().take(2).any(|byte| *byte == 0) {
        bail!(
            "{}:1: it starts with a NUL, as UTF-16 with no byte-order mark does; save it as UTF-8",
            shown()
        );
    }
    Ok(bytes)
}

/// Turns CRLF, and CR alone, into LF. It works in place, since an input can be very large.
pub fn unix_lines(mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.contains(&b'\r') {
        let mut follows_cr = false;
        bytes.retain_mut(|byte| {
            let ends_crlf = follows_cr && *byte == b'\n';
            follows_cr = *byte == b'\r';
            if follows_cr {
                *byte = b'\n';
            }
            !ends_crlf
        });
    }
    bytes
}

/// Text as a program's stdin gets it: with LF line ends, the last line included.
pub fn as_stdin(mut bytes: Vec<u8>) -> Bytes {
    if bytes.last().is_some_and(|last| *last != b'\n') {
        bytes.push(b'\n');
    }
    unix_lines(bytes).into()
}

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

/// At most `most` characters, and an ellipsis if there were more.
pub fn clip(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}

/// Such as "1 case" and "12,000 cases".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// The first few of many names, such as "a, b, c and 4 more".
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST_NAMES: usize = 8;
    let shown: Vec<&str> = names.iter().take(MOST_NAMES).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), grouped(more as u64)),
    }
}

/// A score with at most four decimals and no zeros at its end, or a tiny one with an exponent.
pub fn decimal(number: f64) -> String {
    if number != 0.0 && number.abs() < 0.01 {
        return format!("{number:.3e}");
    }
    let digits = format!("{number:.4}");
    digits.trim_end_matches('0').trim_end_matches('.').into()
}

pub fn grouped_signed(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", grouped(number.unsigned_abs()))
}

pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn read(path: &Path, most: u64) -> Result<String> {
    String::from_utf8(unix_lines(read_bytes(path, most)?)).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|byte| *byte == b'\n').count();
        anyhow::anyhow!(
            "{}:{line}: this is not UTF-8 text; save the file as UTF-8",
            shown(path)
        )
    })
}

/// A path as a settings file writes it: from `folder`, or from the home folder after `~/`.
pub fn path_from(folder: &Path, written: &str) -> PathBuf {
    match (written.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(written),
    }
}

/// A path as messages give it: from the current folder, if it is below that.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path);
    if relative.as_os_str().is_empty() {
        ".".into()
    } else {
        name_of(relative)
    }
}

/// The end of a message about a name that is not among the `known` ones.
pub fn suggest(name: &str, known: &[&str]) -> String {
    match similar::get_close_matches(clip(name, 80).as_str(), known, 1, 0.7).first() {
        Some(close) => format!("; did you mean {close}?"),
        None if known.is_empty() => String::new(),
        None if known.len() == 1 => format!("; the only one is {}", clip(&known.join(""), 300)),
        None => format!("; there are {}", clip(&known.join(", "), 300)),
    }
}
