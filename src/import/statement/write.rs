//! Writes what was read as the keys of `problem.yaml`.

use anyhow::Result;

use super::paraphrase::Paraphrase;
use crate::text::clip;
use crate::workspace::cases::case_writer::scalar;
use crate::workspace::problem_file;

/// The statement's own text must not end a comment, or start a key.
fn comment(text: &str) -> String {
    let is_plain = |letter: &char| {
        !letter.is_control() && !['\u{2028}', '\u{2029}', '\u{fffe}', '\u{ffff}'].contains(letter)
    };
    format!(
        "# {}\n",
        clip(&String::from_iter(text.chars().filter(is_plain)), 240)
    )
}

pub fn checks(notes: &[String]) -> String {
    String::from_iter(notes.iter().map(|note| comment(&format!("Check: {note}"))))
}

pub fn constraints(kept: &[Paraphrase]) -> String {
    let mut text = String::new();
    let mut lines = Vec::new();
    for reading in kept {
        // A sentence that was put into other words stands above them, so that the reading can be checked.
        let is_prose = reading
            .sentence
            .split(' ')
            .filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
            .count()
            > 1;
        lines.extend(
            (is_prose && reading.lines != [reading.sentence.as_str()])
                .then(|| comment(&reading.sentence)),
        );
        let new = reading.lines.iter().map(|line| format!("{line}\n"));
        lines.extend(Vec::from_iter(new.filter(|line| !lines.contains(line))));
    }
    if !lines.is_empty() {
        text += "constraints: |\n";
        text.extend(lines.iter().map(|line| format!("  {line}")));
    }
    text
}

/// A key with its lines, or nothing if it has none.
pub fn list(key: &str, lines: &[impl AsRef<str>]) -> String {
    let indent = &key[..key.len() - key.trim_start().len()];
    let items = String::from_iter(
        lines
            .iter()
            .map(|line| format!("{indent}  - {}\n", scalar(line.as_ref()))),
    );
    if items.is_empty() {
        items
    } else {
        format!("{key}:\n{items}")
    }
}

/// Ends a description with the mark by which it is known to be unedited.
pub fn unconfirmed(description: String, not_read: &[&str]) -> Result<String> {
    let digest = problem_file::digest_of_description(&description)?;
    let sentences = Vec::from_iter(not_read.iter().map(|sentence| clip(sentence, 300)));
    Ok(format!(
        "{description}# Until you edit the description or delete this key, a counterexample is saved only under --save.\n\
         unconfirmed:\n  digest: \"{digest}\"\n{}",
        list("  not_read", &sentences)
    ))
}
