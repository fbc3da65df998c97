//! Writes what was read as `problem.yaml` and a file of cases.

use anyhow::Result;

use super::answers;
use super::draft::ProblemDraft;
use super::paraphrase::Paraphrase;
use super::sections::Sections;
use crate::input::{Interface, Kind};
use crate::text::clip;
use crate::workspace::cases::case_writer::{case_text, scalar};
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

pub fn problem(draft: &ProblemDraft, sections: &Sections, notes: &[String]) -> Result<String> {
    let declaration = &draft.declaration;
    let mut text = checks(notes);
    text.extend(
        sections
            .title
            .as_ref()
            .map(|title| format!("title: {}\n", scalar(title))),
    );
    if declaration.methods.is_empty() {
        text += &format!("signature: {}\n", scalar(&declaration.entry.to_string()));
    } else {
        text += &format!("class: {}\nmethods:\n", scalar(&declaration.entry.head()));
        text.extend(
            declaration
                .methods
                .iter()
                .map(|method| format!("  - {}\n", scalar(&method.to_string()))),
        );
    }
    text.extend(
        declaration
            .judged
            .as_ref()
            .map(|judged| format!("judged: {judged}\n")),
    );
    text += &constraints(&draft.kept);
    if let Interface::Function(_, signature) = &draft.interface
        && signature.answer.any(&|part| part.kind == Kind::Float)
    {
        text += &format!("check: {{ tolerance: {} }}\n", answers::tolerance(sections));
    }
    let is_read = |sentence: &&str| {
        draft.kept.iter().any(|one| one.sentence == *sentence)
            || draft.unread.iter().any(|line| line.starts_with(*sentence))
            || sentence.starts_with("Return ")
            || !sentence.ends_with(['.', '。'])
    };
    let not_read = Vec::from_iter(sections.sentences().into_iter().filter(|one| !is_read(one)));
    unconfirmed(text + &list("unread", &draft.unread), &not_read)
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

pub fn cases(draft: &ProblemDraft) -> String {
    let mut text = String::new();
    for (number, (input, expected)) in (1..).zip(&draft.cases) {
        text += &format!("- name: example-{number}\n");
        let case = case_text(&draft.interface, input, expected.as_ref()).unwrap_or_default();
        text.extend(case.lines().map(|line| format!("  {line}\n")));
    }
    text
}
