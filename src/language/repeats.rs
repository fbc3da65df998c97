//! A file may define its function several times, and then the user is told which is judged.
//!
//! Whatever chooses the function leaves a note of the lines in the build, with the judged one first.

use anyhow::Result;

use crate::build::Program;
use crate::process::fault::OrFault;

/// Python's own build step writes a file of this name too.
pub const FILE: &str = "ladder_repeats";

pub struct Repeats {
    pub judged_line: usize,
    pub other_lines: Vec<usize>,
}

/// The note's name and text. The places are bytes of `code`.
pub fn note(code: &str, judged: usize, all: impl Iterator<Item = usize>) -> (String, String) {
    const MOST_NOTED: usize = 20;
    let places = [judged].into_iter().chain(all.filter(|at| *at != judged));
    let lines = places
        .take(MOST_NOTED)
        .map(|at| (code[..at].matches('\n').count() + 1).to_string());
    (FILE.into(), Vec::from_iter(lines).join(" "))
}

impl Program {
    pub fn repeats(&self) -> Result<Option<Repeats>> {
        let path = self.dir().join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let note = std::fs::read_to_string(path).or_fault("read a build's note")?;
        let lines: Vec<usize> = note.split(' ').flat_map(str::parse).collect();
        Ok(match &lines[..] {
            [] | [_] => None,
            [judged, others @ ..] => Some(Repeats {
                judged_line: *judged,
                other_lines: others.into(),
            }),
        })
    }
}
