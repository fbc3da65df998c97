//! Reads one file of a program.

use std::path::Path;

use anyhow::Result;

use crate::process::fault::HarnessFault;
use crate::process::shortage;
use crate::text::{self, MIB, raw_bytes};

const LARGEST_SOURCE: u64 = 16 * MIB;

/// No byte is lost, since old files have comments and literals in every encoding.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = text::read_bytes(path, LARGEST_SOURCE).map_err(|error| {
        match error.downcast_ref().is_some_and(shortage::explains) {
            true => HarnessFault(format!("{error:#}")).into(),
            false => error,
        }
    })?;
    Ok(submitted_part(raw_bytes::to_text(&bytes)))
}

/// leetgo puts its own test program around the marked lines, and sends LeetCode only those.
fn submitted_part(mut text: String) -> String {
    let line_of = |mark| {
        let at = text.find(mark)?;
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        ["//", "#"]
            .contains(&text[start..at].trim())
            .then_some(start)
    };
    if let Some((begin, end)) = line_of("@lc code=begin").zip(line_of("@lc code=end"))
        && begin < end
    {
        text.truncate(end);
        text.replace_range(..begin, &"\n".repeat(text[..begin].matches('\n').count()));
    }
    text
}
