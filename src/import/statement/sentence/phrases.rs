//! The table of the whole sentences that are no subject with a predicate.

use std::sync::LazyLock;

use regex::Regex;

use super::lists::sign_of;
use super::names::Names;
use super::predicate::{self, graphs_are};
use super::subject::Subject;
use super::term::{SubjectTerm, TermReach};
use super::wording::items;
use super::{claim, formulas};
use crate::import::statement::pattern::{compile, groups, pattern};

/// Gives the lines that say the same as the groups that matched, or `None` if the sentence is not what it seemed.
pub type Meaning = fn(&[&str], &Names) -> Option<Vec<String>>;

/// The first that matches the whole of a sentence, and has a meaning for it, is taken.
#[rustfmt::skip]
const PHRASES: &[(&str, Meaning)] = &[
    // A gloss says the same again, so either will do.
    (r"(.+?)\.?(?:,? \(|[,:;] )(?:i\.?e\.|that is|in other words|or equivalently|meaning that|this (?:also )?means that),? (.*?)\.?\)?", |found, names| {
        match (claim(found[0], names), claim(found[1], names)) {
            (Some(lines), _) if !lines.is_empty() => Some(lines),
            (_, gloss) => gloss,
        }
    }),
    (r"(.+?)[,:.]? \(?(?:where |here,? )?(?:\|\w+\| (?:is|denotes) the length of [^()]*|[Aa]dded at [^()]*|e\.g\. .*|see .*|\S+ is the (?:smaller|larger) of [^()]*)\)?|(.+')(?: —| and represents|, (?:denoting|representing|indicating)) [^<>]*", |found, names| claim(found[0], names)),
    (r"(.+?)\.? \((\\sum[^()]*|[^()]* [a-z]{2,} [^()]*?)\.?\)", |found, names| Some([claim(found[0], names)?, claim(&super::wording::plainly(found[1]), names)?].concat())),
    // Sentences that allow something, or ask nothing.
    (r"(?:(?:all|every|each) (?:the )?(?:given |numerical )?(?:input )?(?:values?|numbers|inputs)(?: (?:given )?(?:in|of) (?:the )?input)?(?: other than TERMS)?) (?:is|are) (?:an )?integers?(?:,? except(?: for)? TERMS)?", |_, _| Some(Vec::new())),
    (r"([^<>=]*)\b(?:(?:may|might|can)(?: also)? (?:(?:not|NOT) be (?:simple|connected)|be (?:not |dis)connected|(?:be|have|contain) (?:equal|the same|empty|negative|leading zero|duplicate|loops|multi-edges|multiple|several|more than 1)|(?:partially )?(?:intersect|overlap|coincide|repeat))|(?:is |are )?not necessarily)([^<>=]*)", |found, _| {
        let has_other_clause = pattern!(r"\b(?:is|are|has|consists|contains|but|though|however|guaranteed|only|no|cannot|never|without)\b|;|, and ").is_match(&found.join(" "));
        (!has_other_clause).then(Vec::new)
    }),
    (r"it is (?:allowed|not guaranteed|not required|possible) (?:that|for) ([^;]*)|there (?:is|are) no (?:limits?|constraints?|restrictions?) on (.*)", |found, _| {
        (!pattern!(r"\b(?:but|though|however|only|it is guaranteed)\b").is_match(found[0])).then(Vec::new)
    }),
    // Conditions, and ranges of indexes.
    (r"(.+) if and only if (.+)", |found, names| Some([given(found[0], found[1], names)?, given(found[1], found[0], names)?].concat())),
    (r"(?:if|when|for(?: all| any| every| each)?) ([^,:]*(?:\([^()]*\)[^,:]*)*)(?:[,:] (?:then |we have )?| then )(.+)", |found, names| given(found[1], found[0], names)),
    (r"(.+?)(?: holds)?,? (?:if|when|where|for(?: all| any| every| each)?) \(?(.+?)\)?", |found, names| given(found[0], found[1], names)),
    (r"(.+?),? (?:for|where) (?:all |every |each )?(\w) (?:lies )?RANGE|(.+?),? for (?:all |every |each )?(\w) in \[(EXPR), (EXPR)\]", |found, names| given(found[0], &format!("{} <= {} <= {}", found[2], found[1], found[3]), names)),
    (r"either (.*[<>=].* or .*[<>=].*?)(?: \(or both\))?", |found, names| claim(found[0], names)),
    (r"(.+?) (?:is an integer|are integers) (?:satisfying|such that) (.*)", |found, names| claim(found[1], names)),
    (r"neither (\w+) nor (\w+) ((?:start|end)s with .*)", |found, names| claim(&format!("{}, {} does not {}", found[0], found[1], found[2]), names)),
    (r"at least 1 of (.*[<>=].*) and (.*[<>=].*) holds", |found, names| claim(&found.join(" or "), names)),
    (r"(.*)\( ?([Tt]he (?:sum|length) of [^()]*?) ?\)(.*)", |found, names| {
        let subject = Subject::read(&found[1].replacen('T', "t", usize::from(found[1].starts_with('T'))), names)?;
        subject.each(&format!("{}@{}", found[0], found[2]), SubjectTerm::number).filter(|lines| names.is_formula(&lines[0]))
    }),
    (r"(?:all )?(?:the )?(?:pairs )?(\(TERMS\)) occurs at most 1 times(?: in the input)?|(?:each|no) pair (\(TERMS\)) occurs (?:at most 1 times|more than once)", |found, names| claim(&format!("{} are distinct", found[0]), names)),
    (r"not all of (TERMS) are (?:the same|equal)", |found, _| {
        Some(vec![Vec::from_iter(items(found[0]).windows(2).map(|pair| pair.join(" != "))).join(" or ")])
    }),
    (r"TERM (?:denotes|represents|is) the (?:type|index) of [a-z -]*", |_, _| Some(Vec::new())),
    (r"there (?:is|are|exists?) no (?:pairs? of|two) (?:distinct )?(?:indices|integers) i(?: and|,| !=) j,? such that ([^<>]*)", |found, names| {
        let is_equal = pattern!(r"^TERM ?= ?TERM(?: and TERM ?= ?TERM)*$").is_match(found[0]);
        is_equal.then(|| formulas::read(&format!("{} (i != j)", found[0].replace('=', "!=").replace(" and ", " or ")), names))
    }),
    (r"the first digit(?: of \w+)? is not '0'", |_, names| claim("the string contains no leading zeros", names)),
    (r"(\w+) is the length of (?:the )?(?:string )?(\w+)", |found, _| Some(vec![format!("len({}) == {}", found[1], found[0])])),
    (r"(\\sum.*) is (even|odd)", |found, _| Some(vec![format!("({}) % 2 == {}", found[0], u8::from(found[1] == "odd"))])),
    (r"(\w+) divides (TERM)", |found, _| Some(vec![format!("{} % {} == 0", found[1], found[0])])),
    (r"(\w) ?= ?2\^\w for some (?:non-negative )?integer \w(?: >= 0)?", |found, names| claim(&format!("{} is a power of 2", found[0]), names)),
    (r"no (?:value|element|number)s? in (.+) is (?:larger|greater) than (EXPR)", |found, names| claim(&format!("{} is at most {}", found[0], found[1]), names)),
    (r"(?:the )?(first|initial|last|first and (?:the )?last) (?:character|letter)s?(?: of (.+?))? (?:is|are|equals?) (LITERAL)", |found, names| {
        let ends = [("first", "starts"), ("initial", "starts"), ("last", "ends")].into_iter().filter(|(place, _)| found[0].contains(place));
        let subject = if found.len() == 3 { found[1] } else { "the string" };
        let lines = ends.map(|(_, verb)| claim(&format!("{subject} {verb} with {}", found[found.len() - 1]), names));
        Some(lines.collect::<Option<Vec<_>>>()?.concat())
    }),
    // Graphs.
    (r"(?:(?:there (?:is|exists) (?:a|at least 1) (?:\w+ )?(?:route|path|way)(?: to (?:get|travel))?|(?:it is possible to|one can|you can) (?:travel|get|go|reach|move)) (?:between (?:any|every|each|all) (?:two|pairs? of) \w+|from (?:any|every|each) \w+ to (?:any|every|each)(?: other)?(?: \w+)?|(?:any|every) \w+ from (?:any|every) other(?: \w+)?)|(?:all|each|every|any) \w+ (?:(?:is|are) reachable|can be reached(?: directly or indirectly)?|can (?:directly or indirectly )?reach) (?:from )?(?:each|every|any|another)(?: other)?(?: \w+)?)(?:,? (?:using|by|moving|along|via|through) (?:(?:only|along|the|existing|these|some|traveling|using|changing) )*\w+)?|any two (?:distinct )?\w+ are connected (?:through|by) some number of \w+", |_, names| graphs_are(&names.graphs(), "connected", names)),
    (r"(?:(?:for|between) (?:any|each|every) (?:pair of|two) \w+,? )?there (?:is|can be) at most 1 \w+(?: that)?(?: directly)? (?:between|connecting|connects) (?:them|(?:any |each |every |the same )?(?:two|pair of) (?:\w+ )?\w+)|(?:each|any|every) pair of \w+ (?:has at most 1 \w+ (?:connecting|between) them|is connected by at most 1 \w+|occurs (?:in this list )?at most 1 times(?: in the input)?)|no (?:two|pair of) \w+ (?:(?:is|are) connected (?:by|with) more than 1 \w+(?: in the list)?|connects? the same pair of \w+)|each (?:edge|road) occurs at most 1 times(?: in the (?:graph|input))?", |_, names| graphs_are(&names.graphs(), "one edge a pair", names)),
    (r"(?:every|each) (?:edge|road|connection|friendship|flight) (?:is between|connects) (?:two )?distinct \w+|(?:no \w+|none of the(?:se)? \w+) (?:connects|leads from) an? \w+ (?:to|with) itself", |_, names| graphs_are(&names.graphs(), "no loops", names)),
    (r"all \w+ are (?:two-way|bidirectional)(?: \w+)?", |_, _| Some(Vec::new())),
    // How often things occur.
    (r"no two (?:given )?(\w+) (?:coincide|are (?:the same|equal)|(?:have|share|occupy|are (?:located )?(?:at|in|on)) the same (?:coordinates?(?: point)?|cell|position|location|point))|there are no (?:two|2) (\w+) in the same cell", |found, names| {
        claim(&format!("the {} are distinct", found[0]), names).or_else(|| claim("the points are distinct", names))
    }),
    (r"there (?:is|are|exists?) (exactly \w+|at least \w+|at most \w+|an?|some|i) (?:[\w<=(), ]+ )?(?:with|such that|where|satisfying) (TERM) ?(?:==?|equal to) ?(LITERAL)|(TERM) ?= ?(LITERAL) for (exactly \w+) indices i", |found, names| {
        let [quantity, term, wanted] = if found[2].starts_with("exactly") { [found[2], found[0], found[1]] } else { [found[0], found[1], found[2]] };
        let quantity = if quantity.contains(' ') { quantity } else { "at least 1" };
        predicate::read(&format!("{quantity} {wanted}"), &Subject::read(&format!("the values of {}", names.field_of(term)?.0.name), names)?, names)
    }),
    (r"there (?:is|exists) (?:at least 1|an?|some) (?:index )?i (?:with|such that) (\w+)(?:_i|\[i\]) (>=?|<=?) (EXPR)", |found, _| {
        Some(vec![format!("{}({}) {} {}", if found[1].starts_with('>') { "max" } else { "min" }, found[0], found[1], found[2])])
    }),
    (r"(?:there (?:is|are) |each test case contains )?(at least|at most) (\d+) (?:of the )?(.*(?:quer(?:y|ies)|operations?).*)", |found, names| {
        Some(vec![format!("count(queries, {}) {} {}", query_mark(found[2], names)?, sign_of(found[0]), found[1])])
    }),
    (r"the number of ((?:queries|operations).*) is (at least|at most) (\d+)", |found, names| claim(&format!("{} {} {}", found[1], found[2], found[0]), names)),
    (r"(?:each of )?(LITERAL(?:(?:,? and |, )LITERAL)*) occurs ((?:exactly|at least|at most) \d+) times(?: (?:in|among) (?:one of )?(.+))?", |found, names| {
        let whole = found.get(2).map_or("the grid".into(), |list| list.replace("_i", "_*"));
        predicate::read(&format!("{} {}", found[1], found[0]), &Subject::read(&whole, names)?, names)
    }),
    (r"there (?:is|are|exists?) (.+?)(?: (?:in|on|among) (.+))?", |found, names| {
        let wholes = match found.get(1) {
            Some(whole) if *whole != "the input" => vec![*whole],
            _ => vec!["the graph", "the grid", "the string"],
        };
        let is_count = pattern!("^(?:no|exactly|at least|at most) ").is_match(found[0]);
        let said = pattern!(r"\band (one|two) ").replace_all(found[0], |more: &regex::Captures| {
            format!("and exactly {} ", super::wording::number_in(&more[1]).unwrap_or_default())
        });
        wholes.into_iter().filter(|_| is_count).find_map(|whole| predicate::read(&format!("contains {said}"), &Subject::read(whole, names)?, names))
    }),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| compile_table(PHRASES));

pub fn compile_table(table: &[(&str, Meaning)]) -> Vec<Regex> {
    table
        .iter()
        .map(|(sentence, _)| compile(&format!("^(?:{sentence})$")))
        .collect()
}

pub fn look_up(
    sentence: &str,
    compiled: &[Regex],
    table: &[(&str, Meaning)],
    names: &Names,
) -> Option<Vec<String>> {
    let mut phrases = compiled.iter().zip(table);
    phrases
        .find_map(|(pattern, (_, meaning))| meaning(&groups(&pattern.captures(sentence)?), names))
}

pub fn read(sentence: &str, names: &Names) -> Option<Vec<String>> {
    each_value(sentence, names).or_else(|| look_up(sentence, &COMPILED, PHRASES, names))
}

/// The rule, where the condition holds. Only comparisons can have a condition.
fn given(rule: &str, condition: &str, names: &Names) -> Option<Vec<String>> {
    let condition =
        pattern!(r"^(\w) ?= ?(\d), ?(?:\d, ?)?…,? ?(EXPR)$").replace(condition, "$2 <= $1 <= $3");
    let rule = rule
        .strip_prefix("either ")
        .unwrap_or(rule)
        .trim_end_matches(" (or both)");
    match (names.is_formula(&condition), names.is_formula(rule)) {
        (true, true) => Some(formulas::read(&format!("{rule} ({condition})"), names)),
        // The notation passes over a condition on an index that the rule does not have.
        (true, false)
            if pattern!(r"\b[ij]\b").is_match(&condition)
                && !claim(rule, names)?
                    .iter()
                    .all(|line| line.contains("[i]") && line.contains(['<', '='])) =>
        {
            None
        }
        (true, false) => Some(
            claim(rule, names)?
                .iter()
                .map(|line| format!("{line} ({condition})"))
                .collect(),
        ),
        (false, _) => None,
    }
}

/// "Each integer from 1 to n occurs exactly 2 times in a", and "a contains each of 1, …, n exactly 1 times".
fn each_value(sentence: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(concat!(
        r"^(?:(?<holder>.+?) contains? )?(?:each|every|all)(?: of)?(?: the)?(?: (?:integer|number|value|element|letter|character)s?)?",
        r"(?: (?:from |between )?\{?(?<low>\d)(?: to | through | and |, ?(?:2, ?)?…,? ?)(?<high>EXPR))?(?: in (?<first>\w+))?",
        r"(?: occurs)?(?: in (?<before>.+?))? (?<quantity>exactly|at least|at most) (?<times>\w+) times(?: (?:in|among) (?<after>.+))?$",
    )).captures(sentence)?;
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let subject = match ["holder", "first", "before", "after"]
        .into_iter()
        .find_map(part)
    {
        Some(words) => Subject::read(words, names),
        None => Subject::read("the array", names),
    }?;
    let range = part("low").zip(part("high").map(|high| high.trim_end_matches('}')));
    if let (Some((low, high)), "exactly", "1") = (range, &found["quantity"], &found["times"]) {
        return predicate::read(
            &format!("permutation from {low} to {high}"),
            &subject,
            names,
        );
    }
    let range = range.map_or(String::new(), |(low, high)| {
        format!(" ({low} <= item <= {high})")
    });
    let template = format!(
        "count(@, item) {} {}{range}",
        sign_of(&found["quantity"]),
        &found["times"]
    );
    let is_of_all =
        !range.is_empty() || &found["quantity"] == "at most" || sentence.contains("occurs");
    let list = |term: &SubjectTerm| {
        Some(term.field?.name.clone()).filter(|_| term.indexes == 0 || term.reach == TermReach::All)
    };
    subject.each(&template, list).filter(|_| is_of_all)
}

/// The first word of the queries that "of the second type", "type-3" or `in the format "2 l r"` points to.
pub fn query_mark<'n>(words: &str, names: &'n Names) -> Option<&'n String> {
    let found = pattern!(r#"^(?:(?:quer(?:y|ies)|operations?) (?:is )?(?:of|in|with) (?:the )?(?:type |form(?:at)? )?|type-|the )?['"]?(\w+?|[-+?!])(?:-?(st|nd|rd|th))?(?: \w+)*?['"]?(?: type| kind| format| query| operation)?$"#).captures(words)?;
    let ordinal = ["first", "second", "third", "fourth"]
        .iter()
        .position(|own| words.split(' ').any(|word| word == *own));
    let place = ordinal.or_else(|| {
        found
            .get(2)
            .and(found[1].parse::<usize>().ok()?.checked_sub(1))
    });
    let is_plain = words.split(' ').count() <= 5 || words.ends_with('"');
    let mark = match place {
        Some(place) => names.query_marks.get(place),
        None => names
            .query_marks
            .iter()
            .find(|mark| mark.trim_matches('"') == &found[1])
            .or_else(|| {
                names
                    .query_marks
                    .get(found[1].parse::<usize>().ok()?.checked_sub(1)?)
                    .filter(|mark| mark.starts_with('"'))
            }),
    };
    mark.filter(|_| is_plain)
}
