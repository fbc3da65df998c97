//! Reads a contest's statement, as a saved page, as Markdown or as copied text.
//!
//! | Step | Modules |
//! |---|---|
//! | Sections | `parts` finds them, with each formula in the one spelling that `formula` gives it |
//! | Layout | `block` reads one of variables, and `prose` one in words, through `placing`, `line_values` and `typed_noun`; both use `forms` for queries. `fitting` takes the `layout` that reads every sample, with any line that they leave open `guessed` |
//! | Formulas | `spelling` puts what is `said` into the layout's `names`, for the reader of sentences |
//! | Rules | `description` keeps those that the samples bear out, adds what is `implied`, and notes the `gaps` |
//! | Answers | `checking` finds how they are compared |

mod block;
mod checking;
mod description;
mod fitting;
mod forms;
mod formula;
mod gaps;
mod guessed;
mod implied;
mod layout;
mod line_values;
mod names;
mod parts;
mod placing;
mod prose;
mod said;
mod spelling;
#[cfg(test)]
mod tests;
mod typed_noun;

use anyhow::Result;

use self::description::ContestDescription;
pub use self::parts::NoContestStatement;
use self::parts::Parts;
use super::paraphrase::{self, AS_RULE};
use super::write;
use crate::import::competitive_companion::ParsedProblem;
use crate::import::guess;
use crate::problem::NEEDS_CHECKER;
use crate::text::clip;

/// A problem, and what its maker should be told.
pub struct ContestProblem {
    pub parsed: ParsedProblem,
    /// The part of `problem.yaml` that follows the title and the limits.
    pub description: String,
    pub has_format: bool,
    pub notes: Vec<String>,
    pub unread: Vec<String>,
}

pub fn read(page: &str) -> Result<ContestProblem> {
    let parts = Parts::of(page)?;
    let mut notes = parts.notes.clone();
    let mut unread = Vec::new();
    let described = ContestDescription::of(&parts).filter(|_| !parts.problem.is_interactive());
    let mut text = match &described {
        Some(described) => {
            notes.extend(
                described
                    .layout
                    .is_guessed
                    .then(|| "it took a part of `format` from the samples".into()),
            );
            notes.extend(paraphrase::notes(&described.kept));
            unread.extend(described.unread.iter().cloned());
            let format = String::from_iter(
                described
                    .layout
                    .format()
                    .iter()
                    .map(|line| format!("  {line}\n")),
            );
            format!("format: |\n{format}{}", write::constraints(&described.kept))
        }
        None if parts.problem.is_interactive() => String::new(),
        None => {
            let sentences = parts.constraints.iter().chain(&parts.input);
            unread.extend(
                sentences.map(|one| format!("{} ({AS_RULE}.)", clip(&formula::bare(one), 300))),
            );
            guess::draft(&parts.sample_inputs()).unwrap_or_default()
        }
    };
    text += &checking::check(&parts);
    let doubt = checking::need_for_checker(&parts);
    unread.extend(doubt.map(|words| format!("{} ({NEEDS_CHECKER}.)", clip(&words, 300))));
    text = write::checks(&notes) + &text + &write::list("unread", &unread);
    if let Some(described) = &described {
        text = write::unconfirmed(
            text,
            &Vec::from_iter(described.not_read.iter().map(String::as_str)),
        )?;
    }
    Ok(ContestProblem {
        has_format: described.is_some(),
        parsed: parts.problem,
        description: text,
        notes,
        unread,
    })
}
