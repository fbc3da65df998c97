//! The meanings that are too long for the table of phrases, and the parts that many of them share.

use regex::{Captures, Regex};

use super::letters::Allowed;
use crate::import::statement::names::Names;
use crate::import::statement::pattern::pattern;
use crate::input::Kind;

pub fn bare(subject: &str) -> &str {
    subject.split(['[', '.']).next().unwrap_or_default()
}

pub fn subjects(list: &str) -> Vec<&str> {
    pattern!(",? and |,? or |, ?").split(list).collect()
}

pub fn commas(list: &str) -> String {
    subjects(list).join(", ")
}

/// The first of these groups that took part in the match.
pub fn any<'a>(found: &Captures<'a>, mut groups: std::ops::RangeInclusive<usize>) -> &'a str {
    groups
        .find_map(|group| found.get(group))
        .map_or("", |group| group.as_str())
}

pub fn each(subjects: Vec<&str>, line: impl Fn(&str) -> String) -> Option<Vec<String>> {
    (!subjects.is_empty()).then(|| subjects.into_iter().map(line).collect())
}

/// A `RANGE` has four groups, of which `first` is the first.
pub fn range(subject: &str, found: &Captures, first: usize) -> Option<Vec<String>> {
    let ends: Vec<&str> = (first..first + 4)
        .filter_map(|group| Some(found.get(group)?.as_str()))
        .collect();
    Some(vec![format!(
        "{} <= {subject} <= {}",
        ends.first()?,
        ends.get(1)?
    )])
}

pub fn order(words: &str) -> &'static str {
    let words = words.to_lowercase();
    let rises = words.contains("increasing") || words.contains("ascending");
    match (words.contains("strictly"), rises != words.contains("non")) {
        (true, true) => "increasing",
        (true, false) => "decreasing",
        (false, true) => "sorted",
        (false, false) => "descending",
    }
}

/// A graph of nodes is simple and connected by its type.
pub fn edges(names: &Names, line: impl Fn(&str) -> String) -> Option<Vec<String>> {
    match names.structures("graph").is_empty() {
        true => each(names.edge_lists(), line),
        false => Some(Vec::new()),
    }
}

pub fn node_count(found: &Captures, names: &Names) -> Option<Vec<String>> {
    let noun = any(found, 1..=1);
    let (noun, parity) =
        match pattern!("^(.*) is an (even|odd)(?: integer| number)?$").captures(noun) {
            Some(parts) => (any(&parts, 1..=1), Some(u8::from(&parts[2] == "odd"))),
            None if noun.contains(" is ") && !noun.ends_with(" is an integer") => return None,
            None => (noun, None),
        };
    let named = noun.split(' ').find(|word| names.type_of(word).is_some());
    let structures = named.map_or_else(|| names.structures(noun), |name| vec![name]);
    let sizes = each(structures, |own| format!("{own}.size"))?.join(", ");
    let mut lines = range(&sizes, found, 2)
        .or_else(|| Some(vec![format!("{} == {sizes}", found.get(6)?.as_str())]))?;
    lines.extend(parity.map(|rest| format!("{} % 2 == {rest}", sizes.replace(", ", " % 2, "))));
    Some(lines)
}

pub fn distinct(found: &Captures, names: &Names) -> Option<Vec<String>> {
    let lists =
        Some(subjects(&found[1])).filter(|lists| lists.iter().all(|list| names.has(list)))?;
    let is_single = |name: &&str| {
        names
            .type_of(name)
            .is_some_and(|ty| matches!(ty.kind, Kind::Int | Kind::Long))
            && !name.contains('[')
    };
    if lists.len() > 1 && lists.iter().all(is_single) {
        return Some(vec![format!("{} is distinct", lists.join(", "))]);
    }
    // "All the values of a[i]" are those inside each item, while "all a[i]" are the items.
    let is_of_items = !pattern!(r"(?i)s (?:of|in) |contain|consist").is_match(&found[0]);
    let order = found
        .get(2)
        .filter(|words| !words.is_empty())
        .map_or(String::new(), |words| {
            format!(", {}", order(words.as_str()))
        });
    each(lists, |list| {
        let holder = if is_of_items {
            list.rsplit_once('[').map_or(list, |(holder, _)| holder)
        } else {
            list
        };
        let is_table = names
            .type_of(holder)
            .and_then(|ty| ty.item(0).cloned())
            .is_some_and(|row| !row.parts().is_empty());
        // No shape says that all of a table's cells differ, and this spelling is refused with that reason.
        let cells = if is_table
            && pattern!("(?i)integers|values|elements").is_match(&found[0])
            && names.row(bare(list)).is_none()
        {
            "[i][j]"
        } else {
            ""
        };
        format!("{holder}{cells} is distinct{order}")
    })
}

pub fn allowed_values(found: &Captures, names: &Names) -> Option<Vec<String>> {
    let allowed = Allowed::read(&found[3])?;
    let subjects = match found[1].to_lowercase().starts_with("all strings") {
        true => match found[1].split_once(" in ") {
            Some((_, list)) => vec![list],
            None => names.matching(|ty| ty.any(&|part| part.kind == Kind::String)),
        },
        false => subjects(&found[1]),
    };
    // Single quotes are around letters, so a whole string that "is" one of them is made of them.
    let is_string = |name: &&str| {
        names
            .type_of(name)
            .is_some_and(|ty| ty.kind == Kind::String)
            && !name.contains('[')
    };
    let is_alphabet = found.get(2).is_some()
        || allowed.has_ranges()
        || pattern!("'.'").is_match(&found[3]) && subjects.iter().all(is_string);
    let line = |subject: &str| match (names.is_text(subject), is_alphabet) {
        (true, true) => Some(format!("{subject} in {}", allowed.as_alphabet())),
        (is_text, _) => {
            (!allowed.has_ranges()).then(|| format!("{subject} in {}", allowed.as_set(is_text)))
        }
    };
    subjects.into_iter().map(line).collect()
}

/// A rule only where one method adds an item, and at most one takes an item away.
pub fn not_empty(found: &Captures, names: &Names) -> Option<Vec<String>> {
    let named = |starts: &Regex| {
        Vec::from_iter(
            names
                .methods
                .iter()
                .filter(|method| starts.is_match(&method.name)),
        )
    };
    let removed = match named(pattern!("^(?:pop|remove|dequeue|poll|delete)"))[..] {
        [] => "0".into(),
        [only] if only.params.is_empty() => format!("count({})", only.name),
        _ => return None,
    };
    let [adder] = named(pattern!("^(?:push|add|insert|enqueue|append)"))[..] else {
        return None;
    };
    let methods = commas(&any(found, 1..=3).replace("()", ""));
    Some(vec![format!(
        "before {methods}: count({}) > {removed}",
        adder.name
    )])
}
