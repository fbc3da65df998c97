//! Programs that read and write named files in place of stdin and stdout, as older USACO ones do.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::run::AnswerIn;
use crate::problem::NamedFiles;
use crate::process::fault::OrFault;
use crate::process::files::left_files::{self, LeftFile};
use crate::process::limits::Limits;
use crate::process::{Breach, Outcome, Streams};

/// Python, Java and node name the file that they miss on one line with these words.
static MISSED_INPUT: LazyLock<Regex> = LazyLock::new(|| {
    let name = r#"[ '"]([\w-]+\.in|input\.txt)\b"#;
    Regex::new(&format!("(?:FileNotFound|NoSuchFile|ENOENT).*{name}")).expect("valid")
});

/// How a program is given its input file, and where its answer is taken from.
pub struct FileCalling {
    pub names: NamedFiles,
    /// A program that only gives answers may use stdin and stdout instead, as a brute force often
    /// does. One that is judged may not, since the real judge would fail it.
    pub may_use_streams: bool,
}

impl FileCalling {
    /// Writes the input file, and gives what is left for stdin.
    pub fn give_input<'a>(&self, scratch: &Path, input: &'a [u8]) -> Result<&'a [u8]> {
        let Some(name) = &self.names.input else {
            return Ok(input);
        };
        fs::write(scratch.join(name), input).or_fault("write a program's input file")?;
        Ok(if self.may_use_streams { input } else { b"" })
    }

    /// A file that is too large is a breach, since some runtimes carry on when a write is refused.
    pub fn find_answer(
        &self,
        scratch: &Path,
        streams: &Streams,
        limits: &Limits,
        outcome: &mut Outcome,
    ) -> Result<AnswerIn> {
        let Some(name) = &self.names.output else {
            return Ok(AnswerIn::Stdout);
        };
        Ok(
            match left_files::read(&scratch.join(name), limits.output)? {
                LeftFile::Holds(bytes) => AnswerIn::File(bytes),
                LeftFile::TooLarge => {
                    outcome.breach.get_or_insert(Breach::Output);
                    AnswerIn::Nowhere
                }
                LeftFile::Missing => {
                    let input = self.names.input.as_deref();
                    let instead = match left_files::first_name(scratch, input.as_slice()) {
                        Some(other) => format!(", but {other}"),
                        None if self.may_use_streams => return Ok(AnswerIn::Stdout),
                        None if streams.stdout.size() > 0 => ", but printed to stdout".into(),
                        None => String::new(),
                    };
                    AnswerIn::MissingFile(format!("it did not write {name}{instead}"))
                }
            },
        )
    }
}

/// The file that a program wrote, or failed to open, while it printed nothing.
pub fn stray_file(scratch: &Path, streams: &Streams, stderr: &str) -> Option<Box<str>> {
    if streams.stdout.size() > 0 {
        return None;
    }
    let missed = || Some(MISSED_INPUT.captures(stderr)?[1].to_string());
    let name = left_files::first_name(scratch, &[]).or_else(missed)?;
    Some(name.into())
}
