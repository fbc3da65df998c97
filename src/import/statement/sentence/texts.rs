//! The pieces of a predicate that are about a string's letters.

use regex::Captures;

use super::letters::Allowed;
use super::lists::sign_of;
use super::names::Names;
use super::subject::Subject;
use super::term::{SubjectTerm, TermReach};
use super::wording::number_in;
use crate::import::statement::pattern::{groups, pattern};

/// Each way to read the first words as letters, the longest first, with the words that are then left.
pub fn pieces<'w>(words: &'w str, subject: &Subject, names: &Names) -> Vec<(Vec<String>, &'w str)> {
    let Some(mut lines) = subject.each("", SubjectTerm::string) else {
        return numbers(words, subject).into_iter().collect();
    };
    if let Some(found) =
        pattern!(r"^(?:contains? |consists of )?RANGE (?:characters|letters|symbols)\b")
            .captures(words)
    {
        let ends = groups(&found);
        let lengths = subject.each(
            &format!("{} <= len(@) <= {}", ends[0], ends[1]),
            SubjectTerm::string,
        );
        return Vec::from_iter(lengths.map(|lines| (lines, &words[found[0].len()..])));
    }
    let verb = pattern!(r"^(?:consists of|of|contains?|containing) ").find(words);
    let mut rest = &words[verb.map_or(0, |verb| verb.end())..];
    let mut ways = Vec::new();
    if let Some((found, length)) = stated_length(verb.map(|verb| verb.as_str()), rest, names) {
        let sign = sign_of(found.get(1).map_or("", |quantity| quantity.as_str()));
        lines = subject
            .each(&format!("len(@) {sign} {length}"), SubjectTerm::string)
            .unwrap_or_default();
        if found[4].is_empty() && !found[3].starts_with("digits") {
            ways.push((lines.clone(), &rest[found[0].len()..]));
        }
        rest = &rest[found[0].len() - found[3].len()..];
    }
    let stops = pattern!(r#"'.'|"[^"]*"|(,? (?:and|of|with|whose|that|which|strings?)\b|, )"#)
        .captures_iter(rest);
    for end in stops
        .filter_map(|found| Some(found.get(1)?.start()))
        .chain([rest.len()])
    {
        let is_alphabet = verb.is_some() || !lines.is_empty() || rest[end..].starts_with(" string");
        let is_mere_presence = verb.is_some_and(|verb| verb.as_str().starts_with("contain"));
        if let Some(allowed) =
            letters(&rest[..end]).filter(|own| !is_mere_presence || own.is_several())
            && let Some(own) = allowed_lines(&rest[..end], &allowed, is_alphabet, subject, names)
        {
            ways.push(([lines.clone(), own].concat(), &rest[end..]));
        }
    }
    ways.reverse();
    ways
}

/// "consists of n lowercase letters" gives the length too, where "contains two digits" does not.
fn stated_length<'w>(
    verb: Option<&str>,
    words: &'w str,
    names: &Names,
) -> Option<(Captures<'w>, String)> {
    let counted = pattern!(
        r"^(?:(exactly|at most|at least) )?(EXPR) (((?:[A-Za-z-]+ ){0,4}?)(?:characters|letters|symbols|digits)\b(?: long)?)"
    );
    let found = counted.captures(words)?;
    let (number, noun) = (number_in(&found[2]), &found[3]);
    let is_bare_name = found.get(1).is_none() && number.is_none();
    let is_of_all = verb.is_some_and(|verb| !verb.starts_with("contain") || is_bare_name)
        || noun.starts_with("characters")
        || noun == "letters" && words.len() == found[0].len()
        || noun.ends_with("long");
    let length = match number {
        Some(number) => number.to_string(),
        None if names.is_expression(&found[2]) && &found[2] != "a" => found[2].into(),
        None => return None,
    };
    is_of_all.then_some((found, length))
}

/// A list of numbers too may be said to consist of some.
fn numbers<'w>(words: &'w str, subject: &Subject) -> Option<(Vec<String>, &'w str)> {
    let rest = words.strip_prefix("consists of ")?;
    match Allowed::read(&rest.replace('\'', "")).filter(|own| !own.has_ranges()) {
        Some(allowed) => Some((
            subject.each(
                &format!("@ in {}", allowed.as_set(false)),
                SubjectTerm::number,
            )?,
            "",
        )),
        None => Some((Vec::new(), rest)),
    }
}

/// Statements leave single letters unquoted, and explain them in brackets.
fn letters(said: &str) -> Option<Allowed> {
    let said = pattern!(r"('.'|\b\w) \([a-z -]{3,}\)")
        .replace_all(said, "$1")
        .replace('–', "-");
    match pattern!(r"^(?:either |characters |letters )?[A-Za-z](?:(?:,|,? and|,? or) [A-Za-z])+$")
        .is_match(&said)
    {
        true => Allowed::read(&pattern!(r"\b([A-Za-z])\b").replace_all(&said, "'$1'")),
        false => Allowed::read(&said.replace("between ", "from ").replacen(
            "' and '",
            if said.contains("between") {
                "' to '"
            } else {
                "' and '"
            },
            1,
        )),
    }
}

fn allowed_lines(
    said: &str,
    allowed: &Allowed,
    is_alphabet: bool,
    subject: &Subject,
    names: &Names,
) -> Option<Vec<String>> {
    let of_term = |term: &SubjectTerm| {
        let string = term.string()?;
        // LeetCode's single quotes are around letters, so a whole string that "is" one of them is made of them.
        let is_made_of = !names.params.is_empty() && term.depth() == 0 && said.contains('\'');
        Some(
            match is_alphabet || is_made_of || term.is_of_letters() && term.reach != TermReach::One
            {
                true => vec![format!("{string} in {}", allowed.as_alphabet())],
                false if !allowed.has_ranges() && !said.starts_with("char") => {
                    vec![format!("{string} in {}", allowed.as_set(true))]
                }
                false
                    if term.is_of_letters()
                        || said.ends_with('s')
                        || said.ends_with("string")
                        || said.ends_with("word")
                        || said.starts_with("char") =>
                {
                    vec![format!("{string} in {}", allowed.as_alphabet())]
                }
                false => vec![
                    format!("{string} in {}", allowed.as_alphabet()),
                    format!("len({string}) == 1"),
                ],
            },
        )
    };
    Some(
        subject
            .terms
            .iter()
            .map(of_term)
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}

pub fn no_leading_zero(
    exception: &[&str],
    subject: &Subject,
    names: &Names,
) -> Option<Vec<String>> {
    let zero = if exception.is_empty() { "" } else { "0|" };
    let line = |term: &SubjectTerm| match term.string() {
        Some(string) => Some(format!("{string} matches /{zero}[1-9][0-9]*/")),
        // A number is never written with one, but a list of digits may start with one.
        None if term.depth() == term.indexes || names.params.is_empty() => Some(String::new()),
        None => term
            .list()
            .map(|list| format!("{list}[0] != 0 or len({list}) == 1")),
    };
    let mut lines = subject.each("@", line)?;
    lines.retain(|line| !line.is_empty());
    Some(lines)
}

pub fn end_of_text(found: &[&str], subject: &Subject, names: &Names) -> Option<Vec<String>> {
    if found == ["does not ", "start", "0"] && subject.terms.iter().all(|term| !term.is_text()) {
        return no_leading_zero(&[], subject, names);
    }
    let [.., end, text] = *found else { return None };
    let letters = Vec::from_iter(text.trim_matches(['\'', '"']).chars());
    let (sign, joint) = if found.len() == 3 {
        ("!=", " or ")
    } else {
        ("==", " and ")
    };
    let first = i64::from(names.params.is_empty());
    let index = |at: usize| match end {
        "start" => (first + at as i64).to_string(),
        _ => format!("len(@){:+}", first + at as i64 - letters.len() as i64),
    };
    let comparisons = letters
        .iter()
        .enumerate()
        .map(|(at, letter)| format!("@[{}] {sign} '{letter}'", index(at)));
    let least = if found.len() == 3 { 1 } else { letters.len() };
    let template = format!(
        "{least} <= len(@)\n{}",
        Vec::from_iter(comparisons).join(joint)
    );
    subject
        .each(&template, SubjectTerm::string)
        .filter(|_| !text.contains('@'))
}

pub fn same_length(_: &[&str], subject: &Subject, _: &Names) -> Option<Vec<String>> {
    let length = |term: &SubjectTerm| Some(format!("len({})", term.string().or(term.list())?));
    let mut lengths = subject.each("@", length)?;
    if subject
        .terms
        .iter()
        .any(|term| term.is_text() && term.depth() > 0)
    {
        lengths.insert(0, "itemLength".into());
    }
    Some(vec![lengths.join(" == ")]).filter(|_| lengths.len() > 1)
}
