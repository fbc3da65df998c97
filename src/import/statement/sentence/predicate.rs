//! Reads what is said of a subject, a piece at a time: "are distinct | positive | integers | at most 9".

use std::sync::LazyLock;

use regex::Regex;

use self::Says::{Graph, List, Number, Other, Text};
use super::letters::Allowed;
use super::names::{NamedTable, Names};
use super::subject::Subject;
use super::term::{SubjectTerm, TermReach};
use super::wording::order;
use super::{lists, texts};
use crate::import::statement::pattern::{compile, groups, pattern};
use crate::input::Structure;

/// In a template, `@` is each term, and `$1` the first expression in the piece.
enum Says {
    Number(&'static str),
    Text(&'static str),
    List(&'static str),
    Graph(&'static str),
    Other(fn(&[&str], &Subject, &Names) -> Option<Vec<String>>),
}

/// The first piece that fits the subject, and after which the rest can be read, is taken.
#[rustfmt::skip]
const PIECES: &[(&str, Says)] = &[
    (r"(?:integers?|(?:real |whole )?numbers?|values)\b", Number("")),
    (r"(?:characters|letters|symbols)(?:$|,| and)", Number("")),
    (r"RANGE", Number("$1 <= @ <= $2")),
    (r"(?:either )?(-?\d+) or (?:an integer )?RANGE", Number("@ == $1 or $2 <= @ <= $3")),
    (r"at most (EXPR) (?:by|in)(?: their| its)? absolute values?", Number("-$1 <= @ <= $1")),
    (r"(?:at most |exactly |to )?(\d+) (?:decimal (?:places?|digits)|digits? after (?:the )?decimal(?: point)?)", Number("@ has $1 decimals")),
    (r"at most (?:the value )?(EXPR)", Number("@ <= $1")),
    (r"at least (EXPR)", Number("$1 <= @")),
    (r"(?:strictly )?(?:less|smaller) than (EXPR)", Number("@ < $1")),
    (r"(?:strictly )?(?:greater|larger) than (EXPR)", Number("$1 < @")),
    (r"not (?:equal to )?(EXPR)", Number("@ != $1")),
    (r"positive\b|natural\b", Number("1 <= @")),
    (r"non-?negative\b", Number("0 <= @")),
    (r"non-?zero\b", Number("@ != 0")),
    (r"(?:a multiple of|multiples of|divisible by) (EXPR)", Number("(@) % ($1) == 0")),
    (r"not (?:a multiple of|divisible by) (EXPR)", Number("(@) % ($1) != 0")),
    (r"(?:integer )?powers? of (?:2|two)\b", Number("2^62 % (@) == 0\n1 <= @")),
    (r"(?:can |to )?fits? (?:in|into|inside|within|on) (?:an?|the) (?:signed )?32[- ]bits?(?: signed)? integer(?: (?:data )?type)?", Number("-2^31 <= @ <= 2^31 - 1")),
    (r"(?:can |to )?fits? (?:in|into|inside|within|on) (?:an?|the) (?:signed )?64[- ]bits?(?: signed)? integer(?: (?:data )?type)?", Number("-2^63 <= @ <= 2^63 - 1")),
    (r"(even|odd|prime)s?\b", Other(parity)),
    (r"equal(?:$|,| and)", Other(|_, subject, _| Some(vec![subject.each("@", SubjectTerm::number).filter(|all| all.len() > 1)?.join(" == ")]))),
    (r"coprime\b|relatively prime\b", Other(coprime)),
    (r"(?:(?:equals? to )?an element of|an item of|one of the \w+ of|exists? in|occurs (?:at least 1 times )?in|in) (TERM)$", Other(lists::membership)),
    (r"(?:strings?|words?)\b", Text("")),
    (r"non-?empty\b|not empty\b", Text("1 <= len(@)")),
    (r"(\w+)-(?:character|letter)\b", Text("len(@) == $1")),
    (r"grid with \w rows and \w columns", Text("")),
    (r"of even length", Text("len(@) % 2 == 0")),
    (r"of odd length", Text("len(@) % 2 == 1")),
    (r"binary(?: strings?| sequences?)?\b|01-sequences?\b", Text("@ in \"01\"")),
    (r"(?:valid|regular|correct|balanced) (?:parenthes[ie]s|bracket) (?:string|sequence)", Text("@ is brackets")),
    (r"palindrom(?:e|ic)\b", Text("@[i] == @[len(@) - 1 - i + FIRST]")),
    (r"no leading or trailing spaces", Text("@[FIRST / 2] != \" \" and @[len(@) - 1 + FIRST / 2] != \" \"")),
    (r"no leading (?:zero(?:e?s)?|'0')(,? except(?: for)?(?: the)?(?: number)? (?:zero|0) itself)?", Other(texts::no_leading_zero)),
    (r"(does not |not )?(start|end)s with (?:the (?:character|letter) |an? )?(LITERAL)", Other(texts::end_of_text)),
    (r"(?:of )?(?:the same|equal) length\b", Other(texts::same_length)),
    (r"(?:consists of |contains? (?:all )?|has |have )distinct (?:positive )?(?:integers|numbers|values|elements|characters)\b|no (?:duplicates?|repeated)(?: (?:values|elements))?\b", Other(lists::has_distinct_items)),
    (r"(?:consists of )?distinct(?: (?:values|strings|words|coordinates))?\b", Other(lists::distinct)),
    (r"each (?:English )?lowercase (?:English )?letter exactly 1 times(?: in some order)?", Text("@ in \"a-z\"\n@ is distinct\nlen(@) == 26")),
    (r"sorted and rotated between 1 and n times|ascending array that is possibly rotated|rotated at some pivot", List("@ is rotated")),
    (r"sorted by (\w+) in (ORDER) order", Other(|found, _, _| Some(vec![format!("{} is {}", found[0], order(found[1]))]))),
    (r"(?:sorted |ordered )?(?:in |by )?(?:an? |the )?(ORDER)(?: order)?\b|(sorted)\b", Other(|found, subject, _| {
        subject.each(&format!("@ is {}", order(&found[0].replace("sorted", "ascending"))), SubjectTerm::row)
    })),
    (r"(?:array|sequence|list)s?\b(?: of\b)?", List("")),
    (r"(?:permutations?|rearrangement)\b(?: of (?:all )?(?:the )?(?:n )?(?:integers|numbers|set)?)? ?(?:RANGE|[\[({]? ?([01])(?:, ?(?:\d, ?)*(?:…|\.\.\.),? ?| to |, )(EXPR)|(?:size|length) \w\b)?", Other(lists::permutation)),
    (r"(exactly|at least|at most) (EXPR) (?:occurrences? of |(?:character|letter|symbol|digit|cell|square)s? )?(LITERAL(?:(?:,? and |, )LITERAL)*)(?: (?:character|letter|symbol)s?\b)?|(no) (?:character |letter )?(LITERAL(?:(?:,? or |, )LITERAL)*)", Other(lists::count)),
    (r"(EXPR) (?:occurrences of|letters|characters) (LITERAL)", Other(|found, subject, names| lists::count(&["exactly", found[0], found[1]], subject, names))),
    (r"(?:un|bi)?direct(?:ed|ional)\b|two-way\b|(?:un)?weighted\b|graph\b", Graph("")),
    (r"(?:valid )?(?:undirected )?trees?\b(?: (?:with|on|of) \w (?:vertices|nodes))?", Graph("tree")),
    (r"connected\b", Graph("connected")),
    (r"simple\b", Graph("simple")),
    (r"acyclic\b|DAG\b|no (?:directed )?cycles\b", Graph("acyclic")),
    (r"no loops\b", Graph("no loops")),
    (r"no multi-edges\b(?: between (?:the same pair of|two|any two) \w+| from one \w+ to (?:the other|another) \w+)?", Graph("no multi-edges")),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    PIECES
        .iter()
        .map(|(words, _)| compile(&format!("^(?:{words})")))
        .collect()
});

/// `None` unless all the words are understood, and they say something.
pub fn read(words: &str, subject: &Subject, names: &Names) -> Option<Vec<String>> {
    let words = words.trim_start_matches([' ', ',', ')']);
    let words = words
        .strip_prefix('(')
        .filter(|rest| pattern!("^[a-z]{2,} ").is_match(rest))
        .unwrap_or(words);
    names.attempt()?;
    let filler = pattern!(
        r"^(?:is|are|the|and|that|which|whose|its|all|each|also|has|have|having|with|contains?|containing|forms?|represents?|defines?|describes?|denotes?|given|listed|both|follow|lies?|single)(?: |$)"
    );
    // "Contains a prime" is about one item, and "contains 0 and 1" may be about two, and not about each.
    if pattern!(r"^(?:contains?|containing|has|have) (?:an? |both |(?:all|each) of |LITERAL(?:, LITERAL)*,? and )").is_match(words)
        && !words.contains(" length")
    {
        return None;
    }
    let go_on = |(lines, rest): (Vec<String>, &str)| {
        Some([lines, read_rest(rest, subject, names)?].concat())
    };
    (pieces(words, subject, names).find_map(go_on))
        .or_else(|| {
            read(
                words.strip_prefix("a ").or(words.strip_prefix("an "))?,
                subject,
                names,
            )
        })
        .or_else(|| of_length(words, subject, names).and_then(go_on))
        .or_else(|| {
            texts::pieces(words, subject, names)
                .into_iter()
                .find_map(go_on)
        })
        .or_else(|| value(words, subject, names).and_then(go_on))
        .or_else(|| read(&words[filler.find(words)?.end()..], subject, names))
}

fn read_rest(rest: &str, subject: &Subject, names: &Names) -> Option<Vec<String>> {
    match rest.trim_matches([' ', ',', ')']) {
        "" | "each" | "only" => Some(Vec::new()),
        // In "not a multiple of 2 and 5", the last number belongs to the piece before it.
        words if pattern!(r"^and \d+$").is_match(words) => None,
        _ => read(rest, subject, names),
    }
}

/// Each way to read the first words, with the words that are then left.
fn pieces<'w>(
    words: &'w str,
    subject: &Subject,
    names: &Names,
) -> impl Iterator<Item = (Vec<String>, &'w str)> {
    COMPILED
        .iter()
        .zip(PIECES)
        .filter_map(move |(piece, (_, says))| {
            let found = piece.captures(words)?;
            let parts = groups(&found);
            let fill = |template: &str| {
                let mut numbered = parts.iter().zip(1..);
                numbered.try_fold(template.to_string(), |text, (part, number)| {
                    names
                        .is_expression(part)
                        .then(|| text.replace(&format!("${number}"), part.trim()))
                })
            };
            // Twice the first index, since a format counts from 1 and a function from 0.
            let first = if names.params.is_empty() { "2" } else { "0" };
            let lines = match says {
                Number(_) if !parts.is_empty() && !ends_a_number(&words[found[0].len()..]) => None,
                Number(template) => subject.each(&fill(template)?, SubjectTerm::number),
                Text(template) => subject.each(
                    &fill(template)?.replace("FIRST", first),
                    SubjectTerm::string,
                ),
                List(template) => subject.each(template, SubjectTerm::list),
                Graph(shape) => graphs_are(&subject.graphs, shape, names),
                Other(meaning) => meaning(&parts, subject, names),
            };
            Some((lines?, &words[found[0].len()..]))
        })
}

/// After "of length", one piece is about the length.
fn of_length<'w>(
    words: &'w str,
    subject: &Subject,
    names: &Names,
) -> Option<(Vec<String>, &'w str)> {
    let rest = &words[pattern!(r"^(?:of )?(?:a )?(?:lengths?|size)(?:-| (?:of |is |are )?)")
        .find(words)?
        .end()..];
    let terms = subject
        .terms
        .iter()
        .map(SubjectTerm::length)
        .collect::<Option<_>>()?;
    let lengths = Subject {
        terms,
        ..Subject::default()
    };
    let (lines, rest) = pieces(rest, &lengths, names)
        .next()
        .or_else(|| value(rest, &lengths, names))?;
    Some((
        lines,
        &rest[pattern!(r"^(?: characters| letters| symbols)?")
            .find(rest)?
            .end()..],
    ))
}

/// "equal to n", or "either 0 or 1"
fn value<'w>(words: &'w str, subject: &Subject, names: &Names) -> Option<(Vec<String>, &'w str)> {
    let values = pattern!(
        r"^(?:equals?(?: to)? |exactly )?(?:either |one of )?(EXPR(?:(?:,? or |,? and |, ?)EXPR)+$|EXPR(?:, ?EXPR)*,? or EXPR|EXPR)"
    );
    let found = values.captures(words)?;
    let is_article = found[0] == *"a" && words.len() > 1;
    let template = match pattern!("^EXPR$").is_match(&found[1]) {
        true if names.is_expression(&found[1])
            && !is_article
            && !["and", "or"].contains(&&found[1]) =>
        {
            format!("@ == {}", &found[1])
        }
        true => return None,
        false => format!(
            "@ in {}",
            Allowed::read(&found[1])
                .filter(|own| !own.has_ranges())?
                .as_set(false)
        ),
    };
    let rest = Some(&words[found[0].len()..]).filter(|rest| ends_a_number(rest))?;
    Some((subject.each(&template, SubjectTerm::number)?, rest))
}

/// In "contains at least 2 distinct values", the number counts something, and is no bound.
fn ends_a_number(rest: &str) -> bool {
    pattern!(r"^(?:$|,| (?:and|of|with|that|which|each|consists|containing|strings?|characters|letters|symbols)\b)").is_match(rest)
}

pub fn graphs_are(graphs: &[&NamedTable], shape: &str, names: &Names) -> Option<Vec<String>> {
    // A graph of nodes is simple and connected by its type.
    if !names
        .matching(|ty| ty.handover.whole() == Some(Structure::Graph))
        .is_empty()
    {
        return Some(Vec::new()).filter(|_| !["tree", "acyclic"].contains(&shape));
    }
    let line = |NamedTable {
                    edge,
                    ends: [from, to],
                    ..
                }: &&NamedTable| match (shape, names.is_directed) {
        ("", _) => Some(None),
        // The notation's `connected` ignores directions, and its `acyclic` follows them.
        ("connected", true) | ("acyclic", false) => None,
        ("no loops", _) => Some(Some(format!("{from} != {to}"))),
        ("simple", true) => Some(Some(format!("{edge} is simple, directed"))),
        ("no multi-edges", true) => Some(Some(format!("{edge} is distinct"))),
        ("one edge a pair", _) | ("no multi-edges", false) => {
            Some(Some(format!("{edge} is simple")))
        }
        _ => Some(Some(format!("{edge} is {shape}"))),
    };
    graphs.first()?;
    Some(
        graphs
            .iter()
            .map(line)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect(),
    )
}

fn parity(found: &[&str], subject: &Subject, _: &Names) -> Option<Vec<String>> {
    let is_field = |term: &SubjectTerm| term.field.is_some() && term.reach != TermReach::One;
    let template = match found[0] {
        word if subject.terms.iter().all(is_field) => format!("@ is {word}"),
        "prime" => return None,
        word => format!("(@) % 2 == {}", u8::from(word == "odd")),
    };
    subject.each(&template, SubjectTerm::number)
}

fn coprime(_: &[&str], subject: &Subject, _: &Names) -> Option<Vec<String>> {
    let [first, second] = &subject.terms[..] else {
        return None;
    };
    Some(vec![format!(
        "gcd({}, {}) == 1",
        first.number()?,
        second.number()?
    )])
}
