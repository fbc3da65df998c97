//! Reads LeetCode's statement of a function or a class, with its starter code.
//!
//! `page` gives the statement's text, and `Sections` its parts. `declaration` finds what is called, and
//! `FunctionNames` what the constraints may speak of. `prose` finds the rules that are not listed, and
//! `answers` how answers are compared. A `ProblemDraft` keeps the readings that the examples bear out,
//! and `files` writes them for the `Pasted` problem.

mod answers;
mod declaration;
mod draft;
mod files;
mod names;
mod page;
mod prose;
mod sections;
#[cfg(test)]
mod tests;
mod types;

use anyhow::Result;

use self::draft::ProblemDraft;
use self::names::FunctionNames;
pub use self::sections::NoExample;
use self::sections::Sections;
pub use self::types::NoFunction;
use super::copied::sentences;
use super::paraphrase;
use crate::language::Declared;

/// The files of a new problem, and what its maker should be told.
pub struct Pasted {
    /// The name of the function, or of the class.
    pub entry: String,
    pub problem: String,
    pub cases: String,
    pub examples: usize,
    /// The readings that go beyond the statement's own words.
    pub notes: Vec<String>,
    pub unread: Vec<String>,
}

/// `statement` is text, Markdown or HTML. `declared` are the starter's functions.
pub fn read(statement: &str, declared: &[Declared]) -> Result<Pasted> {
    let mut sections = Sections::of(&page::plain_text(statement)?)?;
    let mut notes = sections.restore_exponents();
    notes.extend(sections.read_binary_numbers());
    let (declaration, mut readings) = declaration::read(&mut sections, declared)?;
    let names = FunctionNames::new(
        &declaration,
        &draft::describe(&declaration, &readings, &[])?,
        &sections,
    );
    readings.extend(names.row_readings());
    readings.extend(
        sections
            .constraints
            .iter()
            .flat_map(|line| sentences(line))
            .map(|sentence| names.read(sentence)),
    );
    readings.extend(prose::read(&sections, &names));
    readings.extend(answers::read(&sections, &declaration));
    let draft = ProblemDraft::check(declaration, &sections.examples, readings)?;
    notes.extend(paraphrase::notes(&draft.kept));
    Ok(Pasted {
        entry: draft.declaration.entry.name.clone(),
        problem: files::problem(&draft, &sections, &notes)?,
        cases: files::cases(&draft),
        examples: draft.cases.len(),
        unread: draft.unread,
        notes,
    })
}
