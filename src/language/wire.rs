//! The lines that the harness and a driver exchange.
//!
//! A call is `REPEATS [ARGUMENTS]`, and its reply is `NANOSECONDS ANSWER`. Arguments are compact
//! JSON, narrowed so that drivers stay short: every escape is `\u00XX`, and a float may be `NaN`
//! or `Infinity`. Trace events come among the replies, and start with `!`.
//!
//! Where a batch is one call, its time leaves out any wait for a core. The driver reads its thread's
//! total wait on both sides of the call, inside an outer pair of clock readings, and replies with the
//! lesser of the call's own time and the outer time less the wait. That can never be too low.

use std::io::Write;
use std::time::Duration;

use crate::model::value::Value;

/// A driver answers each call with one of these. It times the call itself, so that reading the
/// arguments is left out.
pub struct Reply<'a> {
    /// Of all the repeats together.
    pub elapsed: Duration,
    pub json: &'a [u8],
}

pub fn arguments<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<u8> {
    let mut out = Vec::with_capacity(128);
    write_list(&mut out, values);
    out
}

pub fn push_call(out: &mut Vec<u8>, repeats: usize, arguments: &[u8]) {
    let _ = write!(out, "{repeats} ");
    out.extend(arguments);
    out.push(b'\n');
}

/// The whole replies. A line that a crash cut short is left out.
pub fn replies(bytes: &[u8]) -> impl Iterator<Item = Reply<'_>> {
    whole_lines(bytes).filter_map(|line| {
        let space = line.iter().position(|byte| *byte == b' ')?;
        let nanos = str::from_utf8(&line[..space]).ok()?.parse().ok()?;
        Some(Reply {
            elapsed: Duration::from_nanos(nanos),
            json: &line[space + 1..],
        })
    })
}

/// The trace events: the call's first letter, the candidates tested so far, and the nodes.
pub fn events(bytes: &[u8]) -> impl Iterator<Item = (char, u64, Vec<String>)> {
    whole_lines(bytes).filter_map(|line| {
        let mut fields = str::from_utf8(line.strip_prefix(b"!")?)
            .ok()?
            .splitn(3, ' ');
        Some((
            fields.next()?.parse().ok()?,
            fields.next()?.parse().ok()?,
            serde_json::from_str(fields.next()?).ok()?,
        ))
    })
}

fn whole_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes
        .split_inclusive(|byte| *byte == b'\n')
        .filter_map(|line| line.strip_suffix(b"\n"))
}

fn write_list<'a>(out: &mut Vec<u8>, items: impl IntoIterator<Item = &'a Value>) {
    out.push(b'[');
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 {
            out.push(b',');
        }
        match item {
            Value::List(items) => write_list(out, items),
            Value::Str(text) => write_text(out, text),
            Value::Char(letter) => write_text(out, letter.encode_utf8(&mut [0; 4])),
            Value::Float(real) if !real.is_finite() => {
                out.extend(real.to_string().replace("inf", "Infinity").bytes())
            }
            // Writing to memory cannot fail.
            Value::Int(_) | Value::Float(_) | Value::Bool(_) => {
                drop(serde_json::to_writer(&mut *out, item))
            }
        }
    }
    out.push(b']');
}

fn write_text(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    for byte in text.bytes() {
        match byte {
            b'"' | b'\\' | ..b' ' => drop(write!(out, "\\u{byte:04x}")),
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}
