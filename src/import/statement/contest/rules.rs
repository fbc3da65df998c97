//! Puts a contest's sentences about its input into the notation.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::layout::{FieldKinds, InputLayout, InputLine};
use super::prose::number_in;
use crate::import::statement::pattern::{pattern, phrase};
use crate::import::statement::sentence::letters::Allowed;

/// What a sentence may be about.
pub struct InputNames<'a> {
    pub layout: &'a InputLayout,
    pub kinds: &'a FieldKinds,
    pub is_directed: bool,
}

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
            let unequal = (1..=3)
                .find_map(|group| found.get(group))?
                .as_str()
                .replace(' ', "");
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
            let word = found.get(1).or(found.get(2))?.as_str();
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

const SHORTHANDS: [(&str, &str); 5] = [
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
    let mut phrases = COMPILED.iter().zip(PHRASES);
    let is_prose = pattern!(r"[a-z]{2} |/|frac|i ?!= ?j|i ?< ?j|=>").is_match(&text);
    let known = is_prose.then(|| {
        phrases.find_map(|(pattern, (_, meaning))| meaning(&pattern.captures(&text)?, names))
    });
    let lines = known.flatten().unwrap_or_else(|| vec![text.to_string()]);
    lines.iter().flat_map(|line| names.respell(line)).collect()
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

fn commas(terms: &str) -> String {
    pattern!(",? and ").replace_all(terms, ", ").into()
}

impl InputNames<'_> {
    /// The fields that the terms are, or are items of.
    pub fn bases(&self, terms: &str) -> Option<Vec<String>> {
        let terms = commas(terms);
        let base = |found: Captures| {
            [&found[0], &found[1]]
                .into_iter()
                .find(|name| self.layout.has(name))
                .map(String::from)
        };
        let bases: Vec<String> = pattern!(r"([A-Za-z]+)(?:_\w+|_\{[^{}]*\})?")
            .captures_iter(&terms)
            .map(base)
            .collect::<Option<_>>()?;
        // `A_1` is one item, and a rule on it is none on the list.
        let is_whole = pattern!(r"([A-Za-z]+)_\{?\d\w*")
            .find_iter(&terms)
            .all(|item| self.layout.has(item.as_str()));
        (is_whole && !bases.is_empty()).then_some(bases)
    }

    /// How many indexes it takes to reach one of the field's values.
    fn depth_of(&self, name: &str) -> usize {
        let fields = self.layout.fields();
        let own = fields.iter().find(|(field, _)| field.name == name);
        own.map_or(0, |(field, depth)| {
            depth + usize::from(field.extent.is_some())
        })
    }

    fn is_text(&self, name: &str) -> bool {
        self.kinds.get(name) == Some(&":string")
    }

    fn only_text(&self) -> Option<String> {
        let mut texts = self.kinds.keys().filter(|name| self.is_text(name));
        texts.next().filter(|_| texts.next().is_none()).cloned()
    }

    /// The input's one list, or the fields of its one group of rows.
    fn only_collection(&self) -> Option<String> {
        let names = Vec::from_iter(
            self.layout
                .fields()
                .into_iter()
                .map(|(field, _)| &*field.name)
                .filter(|name| self.depth_of(name) == 1),
        );
        match &names[..] {
            [only] => Some(only.to_string()),
            [x, y] if self.layout.rows().any(|(_, values)| values.len() == 2) => {
                Some(format!("({x}, {y})"))
            }
            _ => None,
        }
    }

    pub fn graph_is(&self, shapes: &str) -> Option<Vec<String>> {
        // The notation's `connected` ignores directions, and its `acyclic` follows them.
        let misleading = if self.is_directed {
            "connected"
        } else {
            "acyclic"
        };
        let [from, to] = self
            .layout
            .edge()
            .filter(|_| !shapes.contains(misleading))?;
        let directed = if self.is_directed && shapes.contains("simple") {
            ", directed"
        } else {
            ""
        };
        let graph = if self.layout.shares_edge_names() {
            "edges".into()
        } else {
            format!("({from}, {to})")
        };
        Some(vec![format!("{graph} is {shapes}{directed}")])
    }

    /// Reads "a string of length N consisting of 'a' and 'b'", of which each piece must be known.
    fn text(&self, terms: &str, said: &str) -> Option<Vec<String>> {
        let names = self
            .bases(terms)
            .filter(|names| names.iter().all(|name| self.is_text(name)))?;
        let is_of_letters = names
            .iter()
            .any(|name| terms.contains(&format!("{name}_{{")) && terms.contains("j}"))
            || names
                .iter()
                .any(|name| terms.contains(&format!("{name}_i")) && self.depth_of(name) == 0);
        let mut rules: Vec<String> = Vec::new();
        let mut rest = said
            .trim()
            .replace("containing only ", "of ")
            .replace("containing ", "of ")
            .replace("of only ", "of ");
        if !pattern!(r"string|length|consist|compos|contain").is_match(said) {
            let allowed = letters(
                pattern!("^(?:either |one of |all )")
                    .replace(said, "")
                    .as_ref(),
            )?;
            let is_alphabet = is_of_letters || allowed.has_ranges();
            rules.push(if is_alphabet {
                format!("NAME in {}", allowed.as_alphabet())
            } else {
                format!("NAME in {}", allowed.as_set(true))
            });
            rules.extend((is_alphabet && !is_of_letters).then(|| "len(NAME) == 1".into()));
            rest.clear();
        }
        for (piece, lines) in TEXT_PIECES
            .iter()
            .zip(TEXT_PIECES_WRITTEN.map(|(_, lines)| lines))
        {
            if let Some(found) = piece.captures(&rest) {
                let mut written = String::new();
                found.expand(lines, &mut written);
                rules.extend(written.lines().map(String::from));
                rest = format!("{} {}", &found["before"], &found["after"]);
            }
        }
        // "consisting of n lowercase letters" gives the length too.
        if let Some(found) = pattern!(
            r"^(.*of )(?:exactly )?([b-zA-Z]|\d+) ((?:[A-Za-z-]+ )*(?:letters|characters|digits).*)"
        )
        .captures(&rest)
        {
            rules.push(format!("len(NAME) == {}", &found[2]));
            rest = format!("{}{}", &found[1], &found[3]);
        }
        let made_of = pattern!(
            r"^(.*?)(?:(?:consist\w*|compos\w*)(?: only)? of|contain\w* only|of| with) (.*(?:'|letter|digit|character|\d|[a-zA-Z]-[a-zA-Z]).*)$"
        );
        if let Some(found) = made_of.captures(rest.trim()) {
            rules.push(format!("NAME in {}", letters(&found[2])?.as_alphabet()));
            rest = found[1].into();
        }
        pattern!(
            r"^(?:\b(?:an?|all|each|the|single|given|only|strings?|and|is|are|that|which)\b|[, ])*$"
        )
        .find(&rest)?;
        Some(
            names
                .iter()
                .flat_map(|name| rules.iter().map(move |rule| rule.replace("NAME", name)))
                .collect(),
        )
    }

    /// Spells out `HW` as a product, drops the index of a single value, and says of `x_1` and `x_2` what is said of `x_i`.
    fn respell(&self, line: &str) -> Vec<String> {
        let mut suffixes = Vec::new();
        let line = pattern!(r#""[^"]*"|'.'|\\?\b([A-Za-z]+)(_[ij]\b)?\w*"#).replace_all(
            line,
            |found: &Captures| {
                let Some(base) = found
                    .get(1)
                    .map(|base| base.as_str())
                    .filter(|_| !found[0].starts_with('\\') && !self.layout.has(&found[0]))
                else {
                    return found[0].to_string();
                };
                let letters = Vec::from_iter(base.chars().map(String::from));
                if found.get(2).is_some()
                    && self.layout.has(base)
                    && self.depth_of(base) == 0
                    && !self.is_text(base)
                {
                    return base.into();
                } else if found.get(2).is_some() && !self.layout.has(base) {
                    suffixes = (0..10)
                        .filter(|number| self.layout.has(&format!("{base}_{number}")))
                        .collect();
                } else if base == &found[0]
                    && base.len() == 2
                    && !["in", "is", "or", "if"].contains(&base)
                    && letters.iter().all(|one| self.layout.has(one))
                {
                    return letters.join("*");
                }
                found[0].into()
            },
        );
        match suffixes.is_empty() {
            true => vec![line.into()],
            false => suffixes
                .iter()
                .map(|number| line.replace("_i", &format!("_{number}")))
                .collect(),
        }
    }
}

/// What may be said of a string's length, with the rules that it gives.
#[rustfmt::skip]
const TEXT_PIECES_WRITTEN: [(&str, &str); 9] = [
    (r"(?:of |with |whose )?(?:a )?lengths? (?:is |of )?between (?<a>EXPR) and (?<b>EXPR)INCLUSIVE", "$a <= len(NAME) <= $b"),
    (r"(?:of |with |whose )?(?:a )?lengths? (?:is |of )?at least (?<a>EXPR)", "$a <= len(NAME)"),
    (r"(?:of |with |whose )?(?:a )?lengths? (?:is |of )?at most (?<a>EXPR)", "len(NAME) <= $a"),
    (r"of even length", "len(NAME) % 2 == 0"),
    (r"(?:of |with |having )?(?:a )?length(?:-| (?:of |exactly )?)(?<a>EXPR)", "len(NAME) == $a"),
    (r"(?:consisting )?of (?<a>\w|\d+) (?:characters|symbols)\b[ .]*$|(?<b>\w+)-character", "len(NAME) == $a$b"),
    (r"grid with \w rows and \w columns", ""),
    (r"non-?empty", "1 <= len(NAME)"),
    (r"binary", "NAME in \"01\""),
];

static TEXT_PIECES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let compile = |(piece, _): (&str, &str)| {
        phrase(
            &format!(r"(?<before>.*?)\b(?:{piece})(?<after>.*)"),
            &SHORTHANDS,
        )
    };
    TEXT_PIECES_WRITTEN.map(compile).into()
});

/// Statements leave single letters unquoted, and explain them in brackets.
fn letters(said: &str) -> Option<Allowed> {
    let said = pattern!(r"('.') \([\w ]+\)")
        .replace_all(said, "$1")
        .replace('–', "-")
        .replace("between ", "");
    match pattern!(r"^(?:characters |letters )?[A-Za-z](?:(?:,|,? and|,? or) [A-Za-z])+ *$")
        .is_match(&said)
    {
        true => Allowed::read(&pattern!(r"\b([A-Za-z])\b").replace_all(&said, "'$1'")),
        false => Allowed::read(&said),
    }
}
