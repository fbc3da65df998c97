//! Lengths of time and amounts of memory, as users write them.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadAmount {
    #[error("{0:?} is not a length of time; write it as 2s or 500ms")]
    Time(String),
    #[error("{0:?} is not an amount of memory; write it as 256MiB")]
    Memory(String),
}

/// Reads `2s`, `500ms`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, BadAmount> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    let text = text.trim();
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration
        .filter(|duration| !duration.is_zero() && *duration <= LONGEST)
        .ok_or_else(|| BadAmount::Time(text.into()))
}

/// Reads `256MiB`. As in contests, `256MB` and a bare `256` mean the same.
pub fn parse_bytes(text: &str) -> Result<u64, BadAmount> {
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match text[number.len()..].chars().next() {
        None => "MiB".to_string(),
        Some('b' | 'B') => "B".to_string(),
        Some(prefix) => format!("{prefix}iB"),
    };
    let is_unit =
        ["", "b", "ib"].contains(&text[number.len()..].to_lowercase().get(1..).unwrap_or(""));
    let bytes = format!("{number}{unit}")
        .parse::<bytesize::ByteSize>()
        .ok()
        .filter(|_| is_unit);
    bytes
        .map(|bytes| bytes.as_u64())
        .filter(|bytes| (1..1 << 48).contains(bytes))
        .ok_or_else(|| BadAmount::Memory(text.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_mean_what_contestants_mean() {
        for text in ["256", "256MB", "256 mb", "256MiB", "256M", "0.25GB"] {
            assert_eq!(parse_bytes(text), Ok(256 * MIB), "{text}");
        }
        for text in ["1.5", "1.5s", "1500ms"] {
            assert_eq!(
                parse_duration(text),
                Ok(Duration::from_millis(1500)),
                "{text}"
            );
        }
    }

    #[test]
    fn nonsense_limits_are_refused() {
        for text in ["", "0", "-1", "nan", "lots", "2 mice"] {
            assert!(
                parse_bytes(text).is_err() && parse_duration(text).is_err(),
                "{text}"
            );
        }
    }
}
