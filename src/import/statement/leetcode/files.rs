//! Writes a draft as `problem.yaml` and a file of cases.

use anyhow::Result;

use super::answers;
use super::draft::ProblemDraft;
use super::sections::Sections;
use crate::import::statement::write::{checks, constraints, list, unconfirmed};
use crate::input::{Interface, Kind};
use crate::workspace::cases::case_writer::{case_text, scalar};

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
            || !sentence.ends_with(['.', '。']) && sentence.split(' ').count() < 5
    };
    let not_read = Vec::from_iter(sections.sentences().into_iter().filter(|one| !is_read(one)));
    unconfirmed(text + &list("unread", &draft.unread), &not_read)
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
