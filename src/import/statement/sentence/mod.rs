//! Puts one sentence of a statement into the notation of `constraints`.
//!
//! `formulas` rewrites a sentence that is nearly notation already. `phrases` is the table of the
//! sentences in words that are known, with `meanings` for what they say and `letters` for alphabets.

mod formulas;
pub mod letters;
pub mod meanings;
mod phrases;

use self::meanings::bare;
use self::phrases::by_phrase;
use super::names::Names;
use super::paraphrase::Paraphrase;
use super::pattern::pattern;
use super::sections::sentences;

/// A line of the constraints may be in the notation already, or may have several sentences.
pub fn read_line(line: &str, names: &Names) -> Vec<Paraphrase> {
    let read = |sentence: &str| Paraphrase::stated(sentence, meaning(sentence, names));
    sentences(line).into_iter().map(read).collect()
}

/// The lines that say what the sentence does. One that no phrase matches is tried as it stands.
pub fn meaning(sentence: &str, names: &Names) -> Vec<String> {
    let plain = plainly(&names.respell(sentence));
    let lines = formulas::rewrite(&plain, names)
        .or_else(|| by_phrase(&plain, names))
        .or_else(|| by_clauses(&plain, names));
    let mut lines = lines.unwrap_or_else(|| vec![plain]);
    lines.retain(|line| !says_only_what_rows_do(line, names));
    lines
}

/// Takes off the many ways to say that something is guaranteed.
fn plainly(sentence: &str) -> String {
    let opening = pattern!(
        r"(?i)^(?:note(?: that|:) )?(?:(?:it is|it's) (?:also )?guaranteed(?: that)?|you (?:may|can) assume(?: that)?|(?:the )?(?:input|tests?|test ?cases|test data|graph) (?:is|are|will be) generated(?: such| so| in a way)? that|both) "
    );
    let text = opening.replace(sentence.trim().trim_end_matches('.'), "");
    let text = pattern!(
        r"\.? \((?:i\.e\.|that is|inclusive|chronological|0-indexed)[^()]*(?:\([^()]*\)[^()]*)*\)$"
    )
    .replace(&text, "");
    let text = pattern!(r"\b(?:is|are) guaranteed to be\b|\bwill (?:always )?be\b")
        .replace_all(&text, "is");
    let text = pattern!(r"(\d) x (10\^)").replace_all(&text, "$1 * $2");
    let text = pattern!(r"( \d)'s\b").replace_all(&text, "$1");
    let text = pattern!(r"\bwill not be\b").replace_all(&text, "is not");
    let text = pattern!(r"\bwill not exceed\b").replace_all(&text, "is at most");
    let text = pattern!(r"\b(?:will|guaranteed|Both) ").replace_all(&text, "");
    Vec::from_iter(text.split(' ').filter(|word| !word.is_empty())).join(" ")
}

/// A second clause may leave out its subject.
fn by_clauses(sentence: &str, names: &Names) -> Option<Vec<String>> {
    let subject = sentence.split(' ').next()?;
    pattern!(",? and ").find_iter(sentence).find_map(|joint| {
        let (first, second) = (&sentence[..joint.start()], &sentence[joint.end()..]);
        let second = by_phrase(second, names)
            .or_else(|| by_phrase(&format!("{subject} {second}"), names))?;
        Some([by_phrase(first, names)?, second].concat())
    })
}

/// Once a row's fields are named, its length is known and its naming has been read.
fn says_only_what_rows_do(line: &str, names: &Names) -> bool {
    let row_of = |term: &str| {
        names
            .row(bare(term))
            .filter(|row| row.subject.matches('[').count() == term.matches('[').count())
    };
    let sides: Vec<&str> = line
        .split('=')
        .map(str::trim)
        .filter(|side| !side.is_empty())
        .collect();
    if let [subject, fields] = sides[..]
        && fields.starts_with(['[', '('])
    {
        return row_of(subject).is_some_and(|row| {
            fields[1..fields.len() - 1]
                .split(',')
                .map(str::trim)
                .eq(&row.fields)
        });
    }
    let count = |side: &&str| {
        side.parse()
            .ok()
            .or_else(|| Some(row_of(side.strip_suffix(".length")?)?.fields.len()))
    };
    let counts: Option<Vec<usize>> = sides.iter().map(count).collect();
    counts.is_some_and(|counts| counts.len() > 1 && counts.iter().all(|own| *own == counts[0]))
}
