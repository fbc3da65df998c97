//! Writes a draft as `problem.yaml` and a file of cases.

use super::answers;
use super::draft::ProblemDraft;
use super::sections::Sections;
use crate::input::{Interface, Kind};
use crate::text::clip;
use crate::workspace::cases::case_writer::{case_text, scalar};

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

pub fn problem(draft: &ProblemDraft, sections: &Sections, notes: &[String]) -> String {
    let declaration = &draft.declaration;
    let mut text = String::from_iter(notes.iter().map(|note| comment(&format!("Check: {note}"))));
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
    let mut lines = Vec::new();
    for reading in &draft.kept {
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
    if let Interface::Function(_, signature) = &draft.interface
        && signature.answer.any(&|part| part.kind == Kind::Float)
    {
        text += &format!("check: {{ tolerance: {} }}\n", answers::tolerance(sections));
    }
    if !draft.unread.is_empty() {
        text += "unread:\n";
        text.extend(
            draft
                .unread
                .iter()
                .map(|line| format!("  - {}\n", scalar(line))),
        );
    }
    text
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
