//! Finds what a statement's prose says of the input, beyond its list of constraints.

use regex::Regex;

use super::names::FunctionNames;
use super::sections::Sections;
use crate::import::statement::paraphrase::Paraphrase;
use crate::import::statement::pattern::pattern;
use crate::import::statement::sentence::wording::order;
use crate::input::{Kind, Param, Structure, Type};

pub fn read(sections: &Sections, names: &FunctionNames) -> Vec<Paraphrase> {
    let guarantee = pattern!(
        r"(?i)\bguaranteed\b|\b(?:may|can) assume\b|\b(?:are|is|be) generated (?:such|so|in)\b|exactly one (?:valid )?(?:solution|answer)"
    );
    // Sentences that describe the setting, and rule out no input.
    let setting = pattern!(
        r"(?i)assume .*(?:surrounded by|borders of|infinite|no time|O\(1\)|array is circular|moving forward|when the journey)"
    );
    let introduction = pattern!(
        r"^(?:You(?: are|'re) (?:also |now )?(?:given|provided)|Given|There (?:is|are|exists?)|Alice has|We have|You have (?:an?|two|\w))\b"
    );
    let mut readings = Vec::new();
    for sentence in sections.sentences() {
        if guarantee.is_match(sentence) && !setting.is_match(sentence)
            || is_fact_of_input(sentence, names)
        {
            readings.push(names.read(sentence));
            continue;
        }
        let given = pattern!(
            r",? (?:[Rr]eturn|determine|find|check|write|count|remove|convert|reverse|merge|sort|partition|choose|consider|want|are asked|meaning|each with)\b|\(not necessarily"
        )
        .split(sentence)
        .next()
        .unwrap_or_default();
        for param in &names.shared.params {
            readings.extend(lengths(given, param, names));
        }
        if introduction.is_match(sentence) {
            readings.extend(adjectives(given, sections, names));
        }
    }
    readings.extend(rectangles(sections, names));
    readings
}

/// A sentence may narrow the input without calling that a guarantee.
fn is_fact_of_input(sentence: &str, names: &FunctionNames) -> bool {
    let fact = pattern!(
        r"^(?:(?:All|Every) (?:the )?(?:values|elements?|integers|numbers) (?:(?:of|in) (\w+) (?:are|is)|appears?)|(?:The array|(\w+)) (?:never|has at least|has no|contains no|does not contain)) "
    );
    let subject = |found: regex::Captures| {
        found
            .get(1)
            .or(found.get(2))
            .is_none_or(|name| names.has(name.as_str()))
    };
    fact.captures(sentence).is_some_and(subject)
        && !pattern!(r"\b(?:if|initially|after)\b").is_match(sentence)
}

/// A statement may bound the rows of a matrix, and take for granted that they are equally long.
fn rectangles(sections: &Sections, names: &FunctionNames) -> Vec<Paraphrase> {
    let is_table = |ty: &Type| {
        !ty.has_nodes()
            && ty
                .item(0)
                .is_some_and(|row| matches!(row.kind, Kind::List(_) | Kind::String))
    };
    let text = sections.all_text();
    let rectangle = |name: &str| {
        let called = with_name(r"(?i)(?:matrix|grid|board|image),? NAME", name)?;
        let is_called_so =
            pattern!("^(?:grid|mat|matrix|board|image)$").is_match(name) || called.is_match(&text);
        let exact = with_name(
            r"== NAME\[\w\]\.length|NAME\[\w\]\.length ==|NAME\[0\]\.length|\w ?[x×] ?\w (?:[\w-]+ ){0,4}?NAME",
            name,
        )?;
        (is_called_so && !exact.is_match(&text)).then(|| {
            Paraphrase::likely(
                &format!("{name} is a matrix"),
                vec![format!("{name}Width == {name}[i].length")],
            )
        })
    };
    names
        .shared
        .matching(is_table)
        .into_iter()
        .filter_map(rectangle)
        .collect()
}

fn with_name(pattern: &str, name: &str) -> Option<Regex> {
    Regex::new(
        &pattern
            .replace(r"\w", "[0-9A-Z_a-z]")
            .replace("NAME", &format!(r"(?-u:\b){}(?-u:\b)", regex::escape(name))),
    )
    .ok()
}

/// Reads "an array nums of length n" and "an m x n matrix grid". The examples show whether that was meant.
fn lengths(sentence: &str, param: &Param, names: &FunctionNames) -> Vec<Paraphrase> {
    let Param { name, ty } = param;
    if !matches!(ty.kind, Kind::List(_) | Kind::String)
        || ty.has_nodes()
        || !sentence.contains(name.as_str())
    {
        return Vec::new();
    }
    let find = |pattern: &str| with_name(pattern, name)?.captures(sentence);
    let is_size = |text: &&str| {
        pattern!(r"^(?:\d+ ?\*? ?)?(?:[a-zA-Z]|\d+)(?: [-+*] \w)?$").is_match(text)
            || names.type_of(text).is_some_and(|ty| ty.kind == Kind::Int)
    };
    let grid = find(r"(\w+) ?[x×] ?(\w+) (?:[\w-]+ ){0,4}?NAME").or_else(|| {
        find(r"NAME,? (?:of (?:size|dimensions?)|with dimensions?) (\w+) ?[x×] ?(\w+)")
    });
    if let Some(found) = grid.filter(|found| is_size(&&found[1]) && is_size(&&found[2])) {
        let lines = [
            format!("{} == {name}.length", &found[1]),
            format!("{} == {name}[i].length", &found[2]),
        ];
        return lines.map(Paraphrase::hint).into();
    }
    let found = find(r"NAME(?:(?:,? and |, )\w+)*,? (?:(?:both|each|all) )?(?:of|with|having) (?:the same |equal )?(?:length|size) (\w+(?: [-+*] \w+)?)")
        .or_else(|| find(r"NAME (?:of|consisting of|containing|with) (\w) (?:[\w-]+ )?(?:integers|strings|elements|numbers|characters|words)"))
        .or_else(|| find(r"(?:of|with) (\w) (?:[\w-]+ )?(?:integers|strings|elements|numbers),? NAME"));
    let size = found
        .and_then(|found| found.get(1))
        .map(|size| size.as_str())
        .filter(is_size);
    Vec::from_iter(size.map(|size| Paraphrase::hint(format!("{size} == {name}.length"))))
}

/// For each word that narrows what is given, a reading, which has no lines if the word is not understood.
fn adjectives(given: &str, sections: &Sections, names: &FunctionNames) -> Vec<Paraphrase> {
    let narrowing = pattern!(
        r"(?i)\b(?:(?:strictly )?(?:non-)?(?:increasing|decreasing|ascending|descending)|sorted|distinct|unique|permutation|binary search tree|(?:complete|perfect|full) binary tree|binary (?:\w+ )?(?:array|string|matrix|grid)s?|tree|non-overlapping|connected(?:,| \w+ graph| graph)|acyclic|palindromic|even length)"
    );
    let has_order = pattern!("(?i)creasing|scending").is_match(given);
    let said = sections.constraints.join("\n").to_lowercase();
    let mut found = Vec::new();
    let is_denied = |word: &regex::Match| {
        pattern!(r"\b(?:not|never|possibly|may be|might be)(?: \w+){0,3} $")
            .is_match(&given[..word.start()])
    };
    for word in narrowing.find_iter(given).filter(|word| !is_denied(word)) {
        let lists = nearest_lists(given, word.range(), names);
        let is = |lists: &[&str], shape: &str| {
            Vec::from_iter(lists.iter().map(|list| format!("{list} is {shape}")))
        };
        let trees = names
            .shared
            .matching(|ty| ty.handover.whole() == Some(Structure::BinaryTree));
        let word = word.as_str().to_lowercase();
        let is_said = |words: &[&str]| words.iter().any(|word| said.contains(word));
        let lines = match word.as_str() {
            // With only numbers to be given, the word is about something that they stand for.
            _ if names
                .shared
                .params
                .iter()
                .all(|param| param.ty.parts().is_empty() && param.ty.kind != Kind::String)
                && !["distinct", "unique"].contains(&word.as_str()) =>
            {
                None
            }
            "binary search tree" if trees.is_empty() => None,
            "binary search tree" if given.contains("duplicates") => {
                Some(is(&[&format!("{}.val", trees[0])], "sorted"))
            }
            "binary search tree" => Some(is(&trees, "bst")),
            _ if word.ends_with("binary tree") && trees.is_empty() => None,
            _ if word.ends_with("binary tree") => {
                Some(is(&trees, word.split(' ').next().unwrap_or_default()))
            }
            "tree"
                if !names.shared.structures("tree").is_empty()
                    || is_said(&["tree"])
                    || !pattern!(
                        r"\btree (?:with|of|consisting|rooted)|(?:directed|rooted|weighted) tree"
                    )
                    .is_match(given) =>
            {
                None
            }
            "tree" => Some(is(&names.edge_lists(), "tree")),
            _ if word.starts_with("binary") && is_said(&["either", "'1'", "0 or 1", "<= 1\n"]) => {
                None
            }
            _ if word.starts_with("binary") => Some(Vec::from_iter(lists.iter().map(|list| {
                format!(
                    "{list} in {}",
                    if names.is_text(list) {
                        "\"01\""
                    } else {
                        "{0, 1}"
                    }
                )
            }))),
            _ if word.starts_with("connected") => {
                (!is_said(&["connected"])).then(|| is(&names.edge_lists(), "connected"))
            }
            "acyclic" => {
                (!is_said(&["acyclic", "dag"])).then(|| is(&names.edge_lists(), "acyclic"))
            }
            "distinct" | "unique"
                if is_said(&["distinct", "unique"])
                    || pattern!(r"(?:distinct|unique) (?:label|id|ID|number|identifier)s?\b")
                        .is_match(given) =>
            {
                None
            }
            "distinct" | "unique" => Some(is(&lists, "distinct")),
            "permutation" => (!is_said(&["permutation"])).then(|| is(&lists, "permutation")),
            "even length" => (!is_said(&["even"])).then(|| {
                Vec::from_iter(lists.iter().map(|list| format!("{list}.length % 2 == 0")))
            }),
            "non-overlapping" | "palindromic" => (!is_said(&[&word])).then(Vec::new),
            _ if is_said(&["sorted", "creasing", "scending", "rotated"])
                || word == "sorted" && has_order =>
            {
                None
            }
            _ if lists.iter().any(|list| {
                names
                    .type_of(&format!("{list}[i]"))
                    .is_some_and(|row| !row.parts().is_empty())
            }) =>
            {
                Some(Vec::new())
            }
            "sorted" => Some(is(&lists, "sorted")),
            _ => Some(is(&lists, order(&word))),
        };
        let is_often_idle =
            pattern!("^(?:distinct|unique|binary .*(?:array|string|matrix|grid))").is_match(&word);
        found.extend(lines.map(|lines| match is_often_idle {
            true => Paraphrase::likely(given, lines),
            false => Paraphrase::implied(given, lines),
        }));
    }
    found
}

/// The lists that a word describes: the one that is named nearest to it, with any that `and` joins to that.
fn nearest_lists<'a>(
    sentence: &str,
    word: std::ops::Range<usize>,
    names: &'a FunctionNames,
) -> Vec<&'a str> {
    let lists = names.lists_and_strings();
    let distance = |name: &&str| {
        let places = with_name("NAME", name)?;
        places
            .find_iter(sentence)
            .map(|place| {
                place
                    .start()
                    .abs_diff(word.end)
                    .min(word.start.abs_diff(place.end()))
            })
            .min()
    };
    let Some((_, nearest)) = lists
        .iter()
        .filter_map(|name| Some((distance(name)?, *name)))
        .min()
    else {
        return if lists.len() == 1 { lists } else { Vec::new() };
    };
    let is_joined = |other: &&str| {
        *other == nearest
            || sentence.contains(&format!("{nearest} and {other}"))
            || sentence.contains(&format!("{other} and {nearest}"))
    };
    lists.into_iter().filter(is_joined).collect()
}
