//! Puts one of a contest's sentences about its input into the notation.

use regex::Captures;

use super::names::InputNames;
use super::phrases::by_phrase;
use crate::import::statement::pattern::pattern;

/// The lines that say what the sentence does. One that no phrase matches is tried as it stands.
pub fn meaning(sentence: &str, names: &InputNames) -> Vec<String> {
    let opening = pattern!(
        r"(?i)^(?:(?:also|additionally|note|here|similarly|that is|in other words|moreover),? )?(?:(?:it(?: is|'s) (?:also )?guaranteed,?(?: that)?|you (?:may|can) assume(?: that)?|additional constraint on the input:) )?"
    );
    let text = opening.replace(sentence.trim().trim_end_matches(['.', ',', ' ']), "");
    let text = text.replace(" is guaranteed to be ", " is ");
    // `A_1, A_2, …, A_N` is each `A_i`.
    let text = pattern!(r"\b([A-Za-z]+)_1, ?(?:[A-Za-z]+_\d, ?)*…,? ?([A-Za-z]+)_[A-Za-z]\b")
        .replace_all(&text, |found: &Captures| {
            if found[1] == found[2] {
                format!("{}_i", &found[1])
            } else {
                found[0].into()
            }
        });
    let text = pattern!(r"\b([A-Za-z]+)_1 ?\+ ?(?:[A-Za-z]+_\d ?\+ ?)*… ?\+ ?[A-Za-z]+_[A-Z]\b")
        .replace_all(&text, "sum($1)");
    // An index that runs over a whole list says nothing.
    let whole = pattern!(
        r"\.? ?\( ?(?:i ?= ?1, ?(?:2, ?)?…,? ?([A-Za-z])|1 <= i(?:, ?j)? <= ([A-Za-z])(?:, ?1 <= j <= [A-Za-z])?) ?\)| for (?:all )?i ?= ?1, ?(?:2, ?)?…,? ?([A-Za-z])$"
    );
    let text = whole
        .replace_all(&text, |found: &Captures| {
            let is_whole = found
                .iter()
                .skip(1)
                .flatten()
                .all(|end| names.layout.is_count(end.as_str()));
            if is_whole {
                String::new()
            } else {
                found[0].into()
            }
        })
        .replace("_{ij}", "_{i,j}");
    let text =
        pattern!(r"^- |\b([A-Za-z]) (\(\w ?[-+] ?\w\))").replace_all(&text, |found: &Captures| {
            found
                .get(1)
                .map_or("-".into(), |name| format!("{}{}", name.as_str(), &found[2]))
        });
    let lines = by_phrase(&text, names).unwrap_or_else(|| vec![text.to_string()]);
    lines.iter().flat_map(|line| names.respell(line)).collect()
}
