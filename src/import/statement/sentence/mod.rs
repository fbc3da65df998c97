//! Puts one sentence of any site's statement into the notation of `constraints`.
//!
//! `wording` first gives the sentence one of its many spellings. A formula then needs at most one of
//! the rewrites in `formulas`. Most other sentences are a `Subject` and a `predicate`: "All the values
//! of nums | are distinct and sorted". The rest are in the tables of `phrases` and `functions`, or are
//! several clauses. What belongs to a site is only the `Names` that its sentences may be about.

mod formulas;
mod functions;
mod letters;
mod lists;
pub mod names;
mod phrases;
mod predicate;
mod subject;
mod term;
mod texts;
pub mod wording;

use self::names::Names;
pub use self::phrases::query_mark;
pub use self::predicate::graphs_are;
use self::subject::Subject;
use super::pattern::pattern;

const LONGEST_SENTENCE: usize = 500;

/// The lines that say what the sentence does. One that is not understood is tried as it stands.
pub fn meaning(sentence: &str, names: &Names) -> Vec<String> {
    understood(sentence, names).unwrap_or_else(|| vec![wording::plainly(sentence)])
}

/// `None` unless every word of the sentence is known.
pub fn understood(sentence: &str, names: &Names) -> Option<Vec<String>> {
    names.start_sentence();
    match sentence {
        _ if names.is_formula(sentence) => Some(formulas::read(
            sentence.trim().trim_end_matches(['.', ',', ';']),
            names,
        )),
        _ if sentence.len() > LONGEST_SENTENCE => None,
        _ => claim(&wording::plainly(sentence), names),
    }
}

fn claim(text: &str, names: &Names) -> Option<Vec<String>> {
    let text = wording::without_opening(text);
    clause(text, names).or_else(|| clauses(text, names))
}

fn clause(text: &str, names: &Names) -> Option<Vec<String>> {
    names.attempt()?;
    if names.is_formula(text) {
        return Some(formulas::read(text, names));
    }
    let verbs = pattern!(
        r" (?:is|are|has|have|contains?|consists|forms?|represents?|defines?|describes?|denotes?|equals?|occurs|does|starts|ends|ranges?|lies?|fits?|can fit|even$|odd$|in (?:the )?range)\b"
    );
    let split = |verb: regex::Match| {
        let subject = Subject::read(&text[..verb.start()], names)?;
        predicate::read(&text[verb.start()..], &subject, names)
    };
    (functions::read(text, names))
        .or_else(|| verbs.find_iter(text).find_map(split))
        .or_else(|| phrases::read(text, names))
}

/// The first clause is the longest that can be read, since a list has commas and `and` too.
fn clauses(text: &str, names: &Names) -> Option<Vec<String>> {
    let joints =
        Vec::from_iter(pattern!(r"[,;]? (?:and|but) |[,;] (?:however,? )?").find_iter(text));
    let first = |joint: &regex::Match| {
        // In "1 <= x <= n, a, b are letters", the formula does not take in `a`.
        let first = Some(&text[..joint.start()])
            .filter(|own| !pattern!(r"[<>=][^,]*, ?TERM$").is_match(own))?;
        Some((clause(first, names)?, joint.end()))
    };
    let (lines, end) = joints.iter().rev().find_map(first)?;
    let subject = text.split(" is ").next()?;
    let rest = pattern!("^(?:it|they) ")
        .replace(&text[end..], |_: &regex::Captures| format!("{subject} "));
    Some([lines, claim(&rest, names)?].concat())
}
