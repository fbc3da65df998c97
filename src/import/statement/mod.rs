//! Makes a problem from a statement: sections, then formulas, then rules that the examples bear out.
//!
//! `contest` reads that of a program. The rest reads LeetCode's, with its starter code, and `html`,
//! `paraphrase`, `sentence/letters` and `write` serve both.
//!
//! `page` gives the statement's text, and `Sections` its parts. `declaration` finds what is called, and
//! `Names` what the constraints may speak of. `sentence` makes a `Paraphrase` of each constraint,
//! and `prose` reads the rest: "All the values of nums are unique" becomes `nums is distinct`. A
//! `ProblemDraft` keeps only the paraphrases that the examples bear out, and the others go under
//! `unread`. `write` gives the files of the `Pasted` problem.

mod answers;
pub mod contest;
mod declaration;
mod draft;
mod html;
mod names;
mod page;
mod paraphrase;
mod pattern;
mod prose;
mod sections;
mod sentence;
#[cfg(test)]
mod tests;
mod types;
mod write;

use anyhow::Result;

use self::draft::ProblemDraft;
pub use self::sections::NoExample;
use self::sections::Sections;
pub use self::types::NoFunction;
use crate::language::Declared;
use crate::text::MIB;

pub const LARGEST_STATEMENT: u64 = 2 * MIB;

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
    let mut sections = Sections::of(&page::plain_text(statement))?;
    let mut notes = sections.restore_exponents();
    notes.extend(sections.read_binary_numbers());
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
    let draft = ProblemDraft::check(declaration, &sections.examples, readings)?;
    notes.extend(paraphrase::notes(&draft.kept));
    Ok(Pasted {
        entry: draft.declaration.entry.name.clone(),
        problem: write::problem(&draft, &sections, &notes)?,
        cases: write::cases(&draft),
        examples: draft.cases.len(),
        unread: draft.unread,
        notes,
    })
}
