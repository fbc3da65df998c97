//! The table of the sentences that contests use, each with its meaning in the notation.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::layout::InputLine;
use super::names::{InputNames, commas};
use super::prose::number_in;
use super::rules::meaning;
use crate::import::statement::pattern::{pattern, phrase};
use crate::import::statement::sentence::letters::Allowed;
use crate::import::statement::sentence::meanings::any;

/// Gives the lines that say the same, or `None` if the sentence is not what it seemed.
type ContestMeaning = fn(&Captures, &InputNames) -> Option<Vec<String>>;

/// The first that matches the whole of a sentence, and has a meaning for it, is taken.
const PHRASES: &[(&str, ContestMeaning)] = &[
    (
        r"(?:all|every) (?:the )?(?:\w+ )?(?:input )?(?:values?|numbers|inputs)(?: (?:in|of) (?:the )?input)?(?: other than TERMS)? (?:is|are) (?:an )?integers?(?:, except for TERMS)?|(?:all of |both )?TERMS (?:is an|are|are all|are both) integers?",
        |found, _| (!found[0].contains(['<', '>'])).then(Vec::new),
    ),
    (
        r"(.*[<>].*?),? \(?(?:where )?\|\w+\| (?:is|denotes) the length of [^()]*\)?",
        |found, names| Some(meaning(&found[1], names)),
    ),
    (
        r"(?:if|for(?: all| any| every)?) i ?!= ?j,? (?:then )?(.*)|i != j => (.*)|(.*?),? \(?(?:if |for |when |where )?\(? ?(?:i ?!= ?j|\d <= i ?< ?j <= \w+) ?\)?",
        |found, names| {
            let unequal = any(found, 1..=3).replace(' ', "");
            let (left, right) = unequal.split_once("!=")?;
            let (fields, others) = (left.replace("_i", ""), right.replace("_j", ""));
            let is_either_way = names.layout.edge().is_some_and(|[from, to]| {
                others == format!("({to},{from})") && fields == format!("({from},{to})")
                    || others == fields && fields == format!("{{{from},{to}}}")
            });
            match is_either_way {
                true => InputNames {
                    is_directed: false,
                    ..*names
                }
                .graph_is("simple"),
                false => (others == fields)
                    .then(|| vec![format!("{} is distinct", fields.replace(',', ", "))]),
            }
        },
    ),
    (
        r"if (\w+) ?= ?(\d+), (?:then )?(.*[<=].*)|(\w+) ?= ?(\d+) => (.*)",
        |found, _| {
            let [field, value, rule] = [1, 2, 3].map(|at| {
                found
                    .get(at)
                    .or(found.get(at + 3))
                    .map_or("", |part| part.as_str())
            });
            Some(vec![format!("{field} != {value} or {rule}")])
        },
    ),
    (
        r"there is at least one (?:query|operation) of (?:the )?(?:type )?(\w+)(?: type| kind)?|there is at least one type-(\d) (?:query|operation)",
        |found, _| {
            let word = any(found, 1..=2);
            let place = ["first", "second", "third"]
                .iter()
                .position(|own| *own == word);
            Some(vec![format!(
                "count(queries, {}) >= 1",
                place.map_or(word.into(), |place| (place + 1).to_string())
            )])
        },
    ),
    (
        r"(?:the )?(?:given |elements of the )?permutation(?: \w)?|each integer from \{?1(?:, …, | to | through )(\w)\}? (?:appears|occurs) exactly once(?: in [^<>]*)?",
        |found, names| meaning_of_permutation(&names.only_collection()?, found.get(1), names),
    ),
    (
        r"(?:each|all) (?:the )?(?:number|value|integer)s? (?:is|are) distinct and between (EXPR) and (EXPR)INCLUSIVE",
        |found, names| {
            let list = names.only_collection()?;
            Some(vec![
                format!("{} <= {list}_i <= {}", &found[1], &found[2]),
                format!("{list} is distinct"),
            ])
        },
    ),
    (
        r"(?:all |the |each )*(?:\w+ )?(?:pairs |points |coordinates |integers |numbers |values |elements )?(?:of )?(\(TERMS\)|TERMS)(?:'s)? (?:is|are) (?:all |pairwise )*(?:distinct|different|unique)",
        |found, names| {
            let subjects = names.bases(&found[1])?;
            Some(vec![match found[1].starts_with('(') {
                true => format!("({}) is distinct", subjects.join(", ")),
                false
                    if subjects.len() == 1
                        || subjects.iter().all(|one| names.depth_of(one) == 0) =>
                {
                    format!("{} is distinct", subjects.join(", "))
                }
                false => return None,
            }])
        },
    ),
    (
        r"(?:all (?:the )?(?:given )?|each |every )(?:integers?|numbers?|values?|elements?|points?)(?: (?:of|in) the array)? (?:is|are) (?:pairwise )?(?:distinct|different|unique)|no two points (?:coincide|are the same)",
        |_, names| Some(vec![format!("{} is distinct", names.only_collection()?)]),
    ),
    (
        r"(?:the|these) (?:given |input )?(?:graph|edges)(?: given in the input)? (?:is|forms?|denotes?|represents?|describes?) (?:an? )?(?:valid |undirected )?((?:simple|connected|tree|acyclic)(?:,? (?:and )?(?:simple|connected))?)(?: graph)?(?:,? i\.e\..*)?",
        |found, names| names.graph_is(&found[1].replace(" and", ",").replace(",,", ",")),
    ),
    (
        r"(?:(?:the (?:given )?graph|it) (?:has|contains) no|there (?:is|are) no|the (?:given )?graph does(?:n't| not) (?:contain|have)) (?:self-)?loops,? (?:and no|or|and|nor) (?:multi-?|multiple |parallel )edges(?: in the graph)?|(?:(?:every|each) \w+ is between two (?:different|distinct) \w+,? and |all \w+ are two-way \w+, and )?there is at most one \w+ between (?:any |each |every )?(?:two|pair of) (?:\w+ )?\w+(?:,? and (?:every|each) \w+ (?:is between|connects) two (?:different|distinct) \w+)?",
        |_, names| names.graph_is("simple"),
    ),
    (
        r"(?:every|each) (?:edge|road|connection|friendship) (?:is between|connects) two (?:different|distinct) \w+",
        |_, names| {
            let [from, to] = names.layout.edge()?;
            Some(vec![format!("{from} != {to}")])
        },
    ),
    (
        r"(?:there is a (?:route|path)|(?:it is possible to|one can) (?:travel|get)) between (?:any|every) (?:two|pair of) \w+(?: using roads)?|every \w+ can be reached from every (?:other )?\w+(?: by roads?)?",
        |_, names| names.graph_is("connected"),
    ),
    (
        r"(?:the )?(?:total )?(?:sum of |total )(?:all |the )*(lengths? of (?:all |the )*(?:strings? )?|values? (?:of )?)?(\S+(?: ?\* ?\S+)?)(?: values)?(?: in each test case)?( (?:over|overall|across|for|from|in|among|of) all (?:the )?(?:test ?cases|tests|sets)(?: (?:in|of) (?:the |a |one )?(?:input|test)(?: data)?)?)? AT_MOST (EXPR)(?: \(\\sum[^()]*\)| (?:over|across) all test ?cases)?",
        |found, names| {
            let is_length = found
                .get(1)
                .is_some_and(|words| words.as_str().starts_with("length"));
            let term = if is_length {
                format!("len({})", &found[2])
            } else {
                found[2].into()
            };
            let is_over_tests = found.get(3).is_some() || found[0].ends_with("cases");
            let is_over_items = names
                .bases(&found[2])
                .is_some_and(|own| names.depth_of(&own[0]) > 0);
            let total = if is_over_tests && is_over_items {
                format!("sum(sum({term}))")
            } else {
                format!("sum({term})")
            };
            Some(vec![format!("{total} <= {}", &found[4])])
        },
    ),
    (
        r"(.*(?:exceed|at most) EXPR),? and (the sum of .*)",
        |found, names| Some([meaning(&found[1], names), meaning(&found[2], names)].concat()),
    ),
    (
        r"(?:each of |all of |each |both )?(TERMS) (?:is|are) (?:an |all )?(?:integers? )?(?:between (EXPR) and (EXPR)|from (EXPR) (?:to|through) (EXPR))INCLUSIVE",
        |found, _| {
            let [least, most] = [2, 3].map(|at| {
                found
                    .get(at)
                    .or(found.get(at + 2))
                    .map_or("", |end| end.as_str())
            });
            Some(vec![format!("{least} <= {} <= {most}", commas(&found[1]))])
        },
    ),
    (r"(\w) is the length of (?:the string )?(\w)", |found, _| {
        Some(vec![format!("len({}) == {}", &found[2], &found[1])])
    }),
    // The notation rounds a quotient down, which would let a lower bound slip.
    (r"(\w ?/ ?\d+|\\frac\{\w\}\{\d+\}) (<= .*)", |found, _| {
        Some(vec![format!("ceil({}) {}", &found[1], &found[2])])
    }),
    (r"either (.*[<>=].* or .*[<>=].*)", |found, _| {
        Some(vec![found[1].into()])
    }),
    (
        r"all (TERM) are (odd|even) and (?:pairwise )?distinct",
        |found, names| {
            Some(vec![format!(
                "{} is {}, distinct",
                names.bases(&found[1])?[0],
                &found[2]
            )])
        },
    ),
    (
        r"TERMS (?:is an integer|are integers) (?:satisfying|such that) (.*)",
        |found, names| Some(meaning(&found[1], names)),
    ),
    (r"(.*[+-].*|\\sum.*) is (even|odd)", |found, _| {
        Some(vec![format!(
            "({}) % 2 == {}",
            &found[1],
            u8::from(&found[2] == "odd")
        )])
    }),
    (
        r"([A-Z]_\{\w, ?\w\})(?: and ([A-Z]_\{\w, ?\w\}))? (?:is|are) ('.')",
        |found, _| {
            let cells = found.iter().skip(1).take(2).flatten();
            Some(
                cells
                    .map(|cell| format!("{} == {}", cell.as_str(), &found[3]))
                    .collect(),
            )
        },
    ),
    (
        r"(?:each |all )?(TERMS) (?:is|are) (?:an? )?(even|odd|prime)(?: number| integer)?(?: \(not divisible by 2\))?",
        |found, _| Some(vec![format!("{} is {}", commas(&found[1]), &found[2])]),
    ),
    (
        r"(TERM|\([^()]*\)|TERM ?[-+] ?TERM) is (?:a multiple of|divisible by) (EXPR)",
        |found, _| Some(vec![format!("({}) % ({}) == 0", &found[1], &found[2])]),
    ),
    (
        r"\(?(TERMS)\)? (?:is a|are) permutations?(?: of [({]? ?1, ?(?:2, ?)?(?:3, ?)?…,? ?(\w) ?[)}]?)?",
        |found, names| meaning_of_permutation(&found[1], found.get(2), names),
    ),
    (
        r"(TERM) (?:is given (?:to|with)|has|is a number with) (?:at most |the )?(\w+) (?:decimal places?|digits after the decimal point)",
        |found, _| {
            Some(vec![format!(
                "{} has {} decimals",
                &found[1],
                number_in(&found[2]).unwrap_or(found[2].into())
            )])
        },
    ),
    (
        r"(?:the )?lengths? of (TERMS) (?:is|are) (?:an (odd|even) number |(equal) and )?(.*)",
        |found, names| {
            let mut lines = names.text(&found[1], &format!("of length {}", &found[4]))?;
            let lengths = Vec::from_iter(
                names
                    .bases(&found[1])?
                    .iter()
                    .map(|name| format!("len({name})")),
            );
            lines.extend(found.get(3).map(|_| lengths.join(" == ")));
            for parity in found
                .get(2)
                .iter()
                .map(|word| u8::from(word.as_str() == "odd"))
            {
                lines.extend(
                    lengths
                        .iter()
                        .map(|length| format!("{length} % 2 == {parity}")),
                );
            }
            Some(lines)
        },
    ),
    (
        r"(?:each|every)(?: of these)? (?:character|letter|square|cell)s?(?: (?:of|in) (TERM))? is (?:either |one of )?(.*?)(?: — .*| and represents .*)?",
        |found, names| {
            let subject = found
                .get(1)
                .map(|name| name.as_str().into())
                .or_else(|| names.only_text())?;
            names.text(&subject, &format!("consisting of {}", &found[2]))
        },
    ),
    (
        r"(?:the|each|all|both) (?:given |input )?strings? (consists? .*|contains? only .*)",
        |found, names| {
            let texts = Vec::from_iter(
                names
                    .kinds
                    .keys()
                    .filter(|name| names.is_text(name))
                    .cloned(),
            );
            names.text(&texts.join(", "), &found[1])
        },
    ),
    (
        r"(?:(TERM) (?:contains|has)|there (?:is|are)) (exactly|at least|at most) (\w+) ('.')(?: and (\w+) ('.'))?(?: in the (?:input|grid))?",
        |found, names| {
            let text = found
                .get(1)
                .map(|name| name.as_str().into())
                .or_else(|| names.only_text())?;
            let whole = if found.get(1).is_none() && names.depth_of(&text) > 0 {
                format!("all_{text}")
            } else {
                text
            };
            let sign = match &found[2] {
                "at least" => ">=",
                "at most" => "<=",
                _ => "==",
            };
            let count = |at: usize| {
                Some(format!(
                    "count({whole}, {}) {sign} {}",
                    &found[at + 1],
                    number_in(&found[at])?
                ))
            };
            [3, 5]
                .into_iter()
                .filter(|at| found.get(*at).is_some())
                .map(count)
                .collect()
        },
    ),
    (
        r"(?:each of |each |all |both |the (?:given )?strings? )?(TERMS)(?: \(\d <= i <= \w+\))? (?:is |are |(?:has|have) (?:a )?)?(.*)",
        |found, names| names.text(&found[1], &found[2]),
    ),
    (
        r"(?:each of |each )?(TERMS) (?:is|are) (?:either |one of )?(.*)",
        |found, names| {
            let allowed = Allowed::read(&found[2].replace(['\'', '"'], ""))
                .filter(|allowed| !allowed.has_ranges())?;
            names
                .bases(&found[1])?
                .iter()
                .all(|name| !names.is_text(name))
                .then(|| {
                    vec![format!(
                        "{} in {}",
                        commas(&found[1]),
                        allowed.as_set(false)
                    )]
                })
        },
    ),
    (
        r"(?:for|in) (?:each|every|all|the|a|an)? ?([\w -]*?(?:query|queries|operations?)[\w -]*), (.*)",
        |found, names| {
            // A rule holds wherever its names stand, so one for some forms alone needs names that no other form has.
            let is_own = |name: regex::Match| {
                names
                    .layout
                    .fields()
                    .iter()
                    .filter(|(field, _)| field.name == name.as_str())
                    .count()
                    < 2
            };
            let is_for_all = pattern!("^quer(?:y|ies)$").is_match(&found[1]);
            let has_forms = names.layout.lines.iter().any(|line| matches!(line, InputLine::Rows(_, body) if matches!(body[0], InputLine::Alternative(_))));
            (is_for_all || has_forms && pattern!("[A-Za-z]+").find_iter(&found[2]).all(is_own))
                .then(|| meaning(&found[2], names))
        },
    ),
];

pub const SHORTHANDS: [(&str, &str); 5] = [
    ("TERMS", r"TERM(?:(?:,? and |, ?)TERM)*"),
    ("TERM", r"[A-Za-z]{1,4}(?:_\w+|_\{[^{}]*\})?"),
    (
        "AT_MOST",
        r"(?:is at most|(?:does|do|will) not exceed|doesn't exceed|won't exceed|is (?:no|not) (?:more|greater) than|<=)",
    ),
    ("INCLUSIVE", r"(?:,? \(?inclusive\)?)?"),
    ("EXPR", r"-?[\w^{}.]+(?:,\d\d\d)*(?: ?[-+*/] ?[\w^{}.]+)*"),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    PHRASES
        .iter()
        .map(|(sentence, _)| phrase(sentence, &SHORTHANDS))
        .collect()
});

/// What the first phrase that fits the whole sentence makes of it. A bare formula fits none.
pub fn by_phrase(sentence: &str, names: &InputNames) -> Option<Vec<String>> {
    pattern!(r"[a-z]{2} |/|frac|i ?!= ?j|i ?< ?j|=>").find(sentence)?;
    let mut phrases = COMPILED.iter().zip(PHRASES);
    phrases.find_map(|(pattern, (_, meaning))| meaning(&pattern.captures(sentence)?, names))
}

fn meaning_of_permutation(
    terms: &str,
    greatest: Option<regex::Match>,
    names: &InputNames,
) -> Option<Vec<String>> {
    greatest
        .is_none_or(|end| names.layout.is_count(end.as_str()))
        .then_some(())?;
    let each = |name: &String| [format!("1 <= {name}_i"), format!("{name} is permutation")];
    Some(names.bases(terms)?.iter().flat_map(each).collect())
}
