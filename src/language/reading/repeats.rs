//! A file may define its function several times, and then the user is told which is judged.
//!
//! Whatever chooses the function leaves a note of the lines in the build, with the judged one first.

use super::outline::Mention;

/// The note's name. A driver that chooses the function itself writes one too.
pub const FILE: &str = "ladder_repeats";

pub struct Repeats {
    pub judged_line: usize,
    pub other_lines: Vec<usize>,
}

impl Repeats {
    /// `None` if the function is defined only once.
    pub fn from_note(note: &str) -> Option<Repeats> {
        let mut lines = note.split(' ').flat_map(str::parse);
        let judged_line = lines.next()?;
        let other_lines = Vec::from_iter(lines);
        (!other_lines.is_empty()).then_some(Repeats {
            judged_line,
            other_lines,
        })
    }
}

/// The note's name and text.
pub fn note(judged_line: usize, other_lines: impl Iterator<Item = usize>) -> (String, String) {
    const MOST_NOTED: usize = 20;
    let lines = [judged_line].into_iter().chain(other_lines);
    let lines = lines.take(MOST_NOTED).map(|line| line.to_string());
    (FILE.into(), Vec::from_iter(lines).join(" "))
}

/// The note of the other places that define the function too. An overload beside it is only a helper.
pub fn note_of(chosen: &Mention, definitions: &[Mention]) -> (String, String) {
    let rivals = definitions.iter().filter(|other| {
        other.name == chosen.name
            && other.has_body
            && chosen.has_body
            && written_parameters(other) == written_parameters(chosen)
            && other.scopes.len() == chosen.scopes.len()
            && !other.is_beside(chosen)
    });
    note(chosen.line, rivals.map(|other| other.line))
}

fn written_parameters(found: &Mention) -> usize {
    found.parameters.len() + usize::from(found.has_receiver)
}
