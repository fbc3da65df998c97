//! Reads a contest's statement, as a saved page, as Markdown or as copied text.
//!
//! `Parts` are its sections, with each formula in the one spelling that `formula` gives it. The
//! `InputLayout` comes from a block of variables (`block`) or from prose (`prose`), and must read every
//! sample. `rules` paraphrases the sentences, and `description` keeps those that the samples bear out.

mod block;
mod description;
mod formula;
mod layout;
mod parts;
mod prose;
mod rules;
#[cfg(test)]
mod tests;

use anyhow::Result;

use self::description::ContestDescription;
pub use self::parts::NoContestStatement;
use self::parts::Parts;
use super::paraphrase::{self, AS_RULE};
use super::pattern::pattern;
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
            notes.extend(paraphrase::notes(&described.kept));
            unread.extend(described.unread.iter().cloned());
            let format =
                String::from_iter(described.format.iter().map(|line| format!("  {line}\n")));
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
    text += &check(&parts);
    let several = parts
        .story
        .iter()
        .chain(&parts.output)
        .find(|one| allows_several_answers(one));
    unread.extend(
        several.map(|one| format!("{} ({NEEDS_CHECKER}.)", clip(&formula::bare(one), 300))),
    );
    text = write::checks(&notes) + &text + &write::list("unread", &unread);
    if let Some(described) = &described {
        text = write::unconfirmed(
            text,
            &Vec::from_iter(described.not_read.iter().map(String::as_str)),
        )?;
    }
    Ok(ContestProblem {
        parsed: parts.problem,
        description: text,
        has_format: described.is_some(),
        notes,
        unread,
    })
}

fn allows_several_answers(sentence: &str) -> bool {
    let several = pattern!(concat!(
        r"(?i)\b(?:print|output|return|find|report|show)(?:ing)? any\b|\bany (?:one )?of them\b[^.]*(?:accepted|correct|do\b)",
        r"|\b(?:multiple|several|many|more than one) (?:\w+ ){0,2}(?:solutions?|answers?)\b",
        r"|\b(?:print|output)\b.*\bin (?:any|arbitrary) order|\bany (?:valid|correct) (?:solution|answer|output)",
        r"|\b(?:print|output|find) (?:one such|an example|one example|one possible|one of them)",
    ));
    several.is_match(sentence)
        && !pattern!(r"(?i)\b(?:not|n't) (?:print|output) any").is_match(sentence)
}

/// The key `check`, if the statement asks for more than a comparison of words.
fn check(parts: &Parts) -> String {
    let sentences = || {
        parts
            .output
            .iter()
            .chain(&parts.story)
            .map(|one| formula::bare(one))
    };
    let power = pattern!(r"10\^\{? ?- ?(\d+)|1e-(\d+)|\b0\.(0*)1\b");
    let tolerance = sentences()
        .filter(|one| pattern!(r"(?i)\berror\b|precision|accura|\bdiffer|\\frac\{\|").is_match(one))
        .find_map(|one| {
            let found = power.captures(&one)?;
            let exponent = found
                .get(1)
                .or(found.get(2))
                .map(|digits| digits.as_str().to_string());
            Some(format!(
                "tolerance: 1e-{}",
                exponent.unwrap_or_else(|| (found[3].len() + 1).to_string())
            ))
        });
    let any_case = pattern!(
        r"(?i)in any (?:case \(|case\.|case you|register|letter case)|case[- ]insensitive|either case"
    );
    let ignores_case = parts.output.iter().any(|one| {
        any_case.is_match(one) && pattern!(r"(?i)\byes\b|you (?:may|can)").is_match(one)
    });
    let keys = Vec::from_iter(
        tolerance
            .into_iter()
            .chain(ignores_case.then(|| "ignore_case: true".into())),
    );
    match keys.is_empty() {
        true => String::new(),
        false => format!("check: {{ {} }}\n", keys.join(", ")),
    }
}
