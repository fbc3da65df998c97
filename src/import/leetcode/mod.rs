//! Makes a problem from a pasted LeetCode statement and its starter code.
//!
//! `page` gives the statement's text, and `sections` its parts. `declaration` finds what is called.
//! `sentence` puts each constraint into the notation, by `formulas` or by `phrases`, and `prose` reads
//! the rest. A `draft` keeps only the readings that the examples bear out; the others go under `unread`.

mod answers;
mod declaration;
mod draft;
mod formulas;
mod letters;
mod meanings;
mod names;
mod page;
mod paraphrase;
mod pattern;
mod phrases;
mod prose;
mod sections;
mod sentence;
#[cfg(test)]
mod tests;
mod types;
mod write;

use anyhow::Result;

use self::draft::Draft;
use self::sections::Sections;
use crate::language::Declared;

/// The files of a new problem, and what its maker should be told.
pub struct Pasted {
    pub problem: String,
    pub cases: String,
    pub examples: usize,
    /// The readings that go beyond the statement's own words.
    pub notes: Vec<String>,
    pub unread: Vec<String>,
}

/// `statement` is text, Markdown or HTML. `declared` are the starter's functions.
pub fn read(statement: &str, declared: &[Declared]) -> Result<Pasted> {
    let mut sections = Sections::of(&page::plain_text(statement))?;
    let mut notes = sections.restore_exponents();
    let (declaration, mut readings) = declaration::read(&mut sections, declared)?;
    let names = names::Names::new(
        &declaration,
        &draft::describe(&declaration, &readings, &[])?,
        &sections,
    );
    readings.extend(names.row_readings());
    readings.extend(
        sections
            .constraints
            .iter()
            .flat_map(|line| sentence::read_line(line, &names)),
    );
    readings.extend(prose::read(&sections, &names));
    readings.extend(answers::read(&sections, &declaration));
    let draft = Draft::check(declaration, &sections.examples, readings)?;
    notes.extend(draft.notes());
    Ok(Pasted {
        problem: write::problem(&draft, &sections, &notes),
        cases: write::cases(&draft),
        examples: draft.cases.len(),
        unread: draft.unread,
        notes,
    })
}
