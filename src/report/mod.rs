//! Records in; words, JSON and pages out. Nothing below this layer prints.
//!
//! Every writer takes a `Report` from `results/`. `terminal/` draws it on the `console`, `html/` makes the
//! page, and `files/` has JUnit, the tables and the sheet of marks. `findings/` words each finding.
//! The files beside them word what several writers show, such as `costs` and `scores`.

mod answers;
pub mod console;
mod costs;
pub mod culprits;
mod diff;
pub mod files;
pub mod findings;
mod holes;
pub mod html;
mod marks;
mod profiles;
mod reach;
pub mod repeat;
mod scores;
mod summary;
pub mod terminal;
mod units;

use std::io::{self, Write};

use crate::text;

pub fn write_json(value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// Spells out the characters that a terminal would act on, that XML cannot hold, or that cannot be seen.
fn inert(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' | '\t' => out.push(letter),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                out.extend(letter.escape_unicode())
            }
            _ if letter.is_control() => out.push_str(&format!("\\x{:02x}", u32::from(letter))),
            _ if text::is_invisible(letter) => out.extend(letter.escape_unicode()),
            _ => out.push(letter),
        }
    }
    out
}

/// The same, for a name that must stay on one line.
fn inert_name(text: &str) -> String {
    inert(text).replace('\n', "\\n").replace('\t', "\\t")
}
