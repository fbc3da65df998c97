//! The table of the sentences that statements use, each with its meaning in the notation.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::letters::Allowed;
use super::meanings::{
    allowed_values, any, bare, commas, distinct, each, edges, node_count, not_empty, order, range,
    subjects,
};
use crate::import::statement::names::Names;
use crate::import::statement::pattern::{pattern, phrase};
use crate::input::{Kind, Type};

/// Gives the lines that say the same, or `None` if the sentence is not what it seemed.
type Meaning = fn(&Captures, &Names) -> Option<Vec<String>>;

/// A sentence, and what it means. In a sentence, each of `SHORTHANDS` stands for a longer pattern.
/// The first that matches the whole of a sentence, and has a meaning for it, is taken.
const PHRASES: &[(&str, Meaning)] = &[
    // Phrases that allow something, and ask nothing.
    (
        r"(?:there|the (?:given )?graph|NAMES) (?:may|might|can) (?:not be connected|(?:be|have|contain) .*)|(?:please )?do not use .*|(?:all )?answers? within .*|it is not required to .*|this (?:question|problem) is (?:the same as|a duplicate of|similar to) .*|your [\w ]+ should be stateless|at least one call is made to .*",
        |_, _| Some(Vec::new()),
    ),
    (
        r"(?:the )?(?:total )?(?:number of (?:the )?nodes|length)(?: (?:in|of) (?:the |both |each |all )?(?:given )?([\w -]+?))? (?:is )?(?:RANGE|(?:equal to )?(\w+))",
        node_count,
    ),
    (
        r"(\w+) == (?:the )?number of nodes in the (\w+)",
        |found, names| {
            each(names.structures(&found[2]), |tree| {
                format!("{} == {tree}.size", &found[1])
            })
        },
    ),
    (
        r"the (?:given )?(?:linked )?(list) contains? RANGE nodes",
        node_count,
    ),
    (
        r"the (?:maximum )?(?:depth|height) of the [\w -]*tree is (?:AT_MOST (\d+)|in the range \[1, (EXPR)\])",
        |found, names| {
            each(names.structures("tree"), |tree| {
                format!("{tree}.height <= {}", any(found, 1..=2))
            })
        },
    ),
    (
        r"the value of each node in the [\w ]+ is RANGE",
        |found, _| range("Node.val", found, 1),
    ),
    (
        r"(?:each node in the [\w ]+ has )?(.*node\.val.*?)(?: for each node in .*)?",
        |found, _| {
            (!found[1].contains(" is ") && !found[1].contains("unique"))
                .then(|| vec![found[1].into()])
        },
    ),
    (
        r"(?:all |each |the )(?:the )?(?:values?|nodes?|node\.val)(?: node\.val| (?:of|in) (?:each |the )?(?:nodes?|tree|list|linked list)(?: (?:of|in) the (?:tree|list))?)? (?:is|are|has|have) (?:an? )?UNIQUE(?: values?)?|node\.val is unique for each node",
        |_, names| each(names.structures(""), |own| format!("{own} is distinct")),
    ),
    (
        r"(?:the (?:input |given )?tree|root) is an? (?:valid )?(binary search|complete binary|perfect binary) tree",
        |found, names| {
            let shape = found[1]
                .replace("binary search", "bst")
                .replace(" binary", "");
            each(names.structures("tree"), |tree| {
                format!("{tree} is {shape}")
            })
        },
    ),
    (r"every node has either 0 or 2 children", |_, names| {
        each(names.structures("tree"), |tree| format!("{tree} is full"))
    }),
    (r"the sum of all node\.val is (EXPR)", |found, names| {
        each(names.structures(""), |own| {
            format!("sum({own}.val) == {}", &found[1])
        })
    }),
    (r"pos is -1 or a valid index.*", |_, _| Some(Vec::new())),
    (
        r"(?:a node with a value of )?(NAMES) (?:are exist|exists?|is the value of one of the nodes) in the (?:tree|bst|list)",
        |found, names| {
            each(names.structures(""), |own| {
                format!("{} in {own}", commas(&found[1]))
            })
        },
    ),
    (
        r"the node to be deleted is in the list and is not a tail node|the given node node is not the last node.*",
        |_, _| Some(vec!["node != head[head.size - 1]".into()]),
    ),
    (
        r"(NAMES) (?:(?:is|are|exists?) in|equals to an element of|occurs at least once in) (NAME)",
        |found, _| Some(vec![format!("{} in {}", commas(&found[1]), &found[2])]),
    ),
    (
        r"(?:at most,?|there is at most|total calls of [\w()]+ is between \[1,) (EXPR)\]?(?: (?:total )?(?:calls|queries)\b(?:[^0-9]|[a-z][0-9])*)?",
        |found, names| {
            (!names.methods.is_empty())
                .then(|| vec![format!("calls <= {}", found[1].trim_end_matches(']'))])
        },
    ),
    (
        r"(?:methods )?(METHODS) (?:operations )?(?:is|are) (?:always |only )?called (?:on non-empty \w+|(?:only )?if there is at least one (?:element|item).*)|all the calls to (METHODS) are valid|there is at least one element in the [\w ]+? (?:before calling|when) (METHODS)(?: is called)?",
        not_empty,
    ),
    (
        r"(?:all the \w+ (\w+) of (\w+) are|calls of \w+\(\) (?:is|are) made with|each test case call \w+ with|the values of (\w+) across all the function calls is|every (\w+) is passed in) (strictly increasing|non-decreasing)(?: order| values of)? ?(\w+)?",
        |found, _| {
            let method = found
                .get(2)
                .map_or(String::new(), |method| format!("{}.", method.as_str()));
            let name = [1, 3, 4, 6]
                .into_iter()
                .find_map(|group| found.get(group))?
                .as_str();
            Some(vec![format!("{method}{name} is {}", order(&found[5]))])
        },
    ),
    (
        r"every call to (\w+) uses a strictly larger value of (\w+) than the previous call",
        |found, _| Some(vec![format!("{}.{} is increasing", &found[1], &found[2])]),
    ),
    (
        r"all calls to (\w+) contain UNIQUE values of (\w+)",
        |found, _| Some(vec![format!("{}.{} is distinct", &found[1], &found[2])]),
    ),
    (r"(\w+) in (\w+) consists? of (.*)", |found, names| {
        names
            .methods
            .iter()
            .find(|method| method.name == found[2])?;
        Some(vec![format!(
            "{}.{} in {}",
            &found[2],
            &found[1],
            Allowed::read(&found[3])?.as_alphabet()
        )])
    }),
    (
        r"(?:the )?(?:answer|output|result)(?: values?)?(?: for the given input)? (?:is |can )?(?:to )?fits? (?:in|into|inside|within|on) an? (?:signed )?(32|64)[- ]bits?(?: signed)? integer.*|the n\^th [\w ]+ is to fit in a (32)-bit signed integer",
        |found, names| {
            let bits: u32 = any(found, 1..=2).parse().ok()?;
            names
                .result
                .as_ref()
                .map(|_| vec![format!("-2^{0} <= answer <= 2^{0} - 1", bits - 1)])
        },
    ),
    (
        r"the (?:answer|output|result) is (?:AT_MOST (EXPR)|(?:strictly )?less than (EXPR)|RANGE)",
        |found, _| match (found.get(1), found.get(2)) {
            (Some(most), _) => Some(vec![format!("answer <= {}", most.as_str())]),
            (_, Some(bound)) => Some(vec![format!("answer < {}", bound.as_str())]),
            _ => range("answer", found, 3),
        },
    ),
    (
        r"(?:the )?(?:total )?sum of (?:the (lengths) of )?(?:all )?(?:the )?(TERM) (?:is AT_MOST|(?:does )?not exceed|doesn't exceed) (EXPR)",
        |found, _| {
            let length = found.get(1).map_or("", |_| ".length");
            Some(vec![format!("sum({}{length}) <= {}", &found[2], &found[3])])
        },
    ),
    (
        r"(TERMS) (?:is|are) (?:both )?(?:an )?(even|odd)(?: integer RANGE)?",
        |found, _| {
            let mut lines = each(subjects(&found[1]), |term| {
                format!("{term} % 2 == {}", u8::from(&found[2] == "odd"))
            })?;
            lines.extend(range(&found[1], found, 3).into_iter().flatten());
            Some(lines)
        },
    ),
    (
        r"(TERM) is (?:divisible by|a multiple of) (EXPR)",
        |found, _| Some(vec![format!("{} % ({}) == 0", &found[1], &found[2])]),
    ),
    (
        r"(TERMS) (?:is a prime|are primes?)(?: numbers?)?",
        |found, _| each(subjects(&found[1]), |term| format!("{term} is prime")),
    ),
    (r"(\w+) divides (TERM)", |found, _| {
        Some(vec![format!("{} % {} == 0", &found[2], &found[1])])
    }),
    (r"(EXPR) is a power of (?:2|two)", |found, _| {
        Some(vec![format!("2^30 % ({}) == 0", &found[1])])
    }),
    (r"(\w+) and (\w+) are coprime(?: integers)?", |found, _| {
        Some(vec![format!("gcd({}, {}) == 1", &found[1], &found[2])])
    }),
    (
        r"(TERMS) (?:is|are) (?:an integer )?RANGE",
        |found, names| {
            if names.is_text(&found[1]) && !found[1].ends_with(".length") {
                return None;
            }
            range(&commas(&found[1]), found, 2)
        },
    ),
    (r"(TERM) is either (-?\d+) or RANGE", |found, _| {
        Some(vec![format!(
            "{} == {} or {}",
            &found[1],
            &found[2],
            range(&found[1], found, 3)?[0]
        )])
    }),
    (
        r"(?:the (?:given |array )?)?(NAMES) (?:represents?|forms?|is) (?:a )?valid (?:undirected )?trees?",
        |found, names| {
            let lists = subjects(&found[1]);
            if !lists.iter().all(|list| names.edge_lists().contains(list)) {
                return None;
            }
            each(lists, |list| format!("{list} is tree"))
        },
    ),
    (
        r"the (?:given |input )?graph is (?:always )?(connected|a dag|acyclic)|all \w+ are (reachable) from each other.*|each \w+ can (?:directly or indirectly )?(reach|be reached) .*(?:another|other) \w+",
        |found, names| {
            let shape = if found.get(1).is_none_or(|word| word.as_str() == "connected") {
                "connected"
            } else {
                "acyclic"
            };
            edges(names, |list| format!("{list} is {shape}"))
        },
    ),
    (
        r"the graph is connected and all nodes can be visited.*",
        |_, names| names.structures("graph").first().map(|_| Vec::new()),
    ),
    (
        r"(?:there (?:is|are) no|it has no|the graph (?:has|contains|does not contain) (?:no|any)) self[- ](?:loops?|edges)",
        |_, names| edges(names, |list| format!("{list}[i][0] != {list}[i][1]")),
    ),
    (
        r"there (?:is|are) (?:no|not any) (?:self-loops (?:or|and no) )?(?:repeated|duplicate|multiple|parallel) (?:edges|roads|connections|highways|corridors|flights)(?: (?:or|and no) self-loops)?(?: in the graph| between .*)?|there is at most one (?:edge|road) between .*|each pair of \w+ has at most one \w+ connecting them|no two \w+ are connected by more than one \w+",
        |found, names| {
            let is_directed = names.is_directed || found[0].contains("flights");
            edges(names, |list| {
                format!(
                    "{list} is simple{}",
                    if is_directed { ", directed" } else { "" }
                )
            })
        },
    ),
    (
        r"all (?:the )?(?:pairs |tuples |coordinates )?[(\[](\w+(?:, ?\w+)+)[)\]](?: in \w+)? (?:are (?:pairwise )?UNIQUE|occur at most one time.*)",
        |found, _| Some(vec![format!("({}) is distinct", &found[1])]),
    ),
    (
        r"(?:(?:all|each|the) )?(?:of )?(?:the )?(?:given )?(?:(?:values?|elements?|integers?|strings?|words?|characters?|pairs?|entries|numbers?|coordinates|positions?|points?) (?:(?:of|in) )?)?(?:the )?(?:array )?(NAMES)(?: array| in \w+)? (?:is|are) (?:all |pairwise )?UNIQUE(?: and (?:sorted in )?(ORDER)(?: order)?)?",
        distinct,
    ),
    (
        r"(NAMES) (?:consists? of|contains?|has|have) (?:only |all )?(?:UNIQUE (?:positive )?(?:integers|values|strings|words|coordinates|elements|numbers)|no duplicates)(?: sorted in (ORDER) order)?",
        distinct,
    ),
    (
        r"(?:each )?(NAMES) does not contain (?:any )?duplicates?(?: values| elements)?()",
        distinct,
    ),
    (
        r"(?:no letter occurs more than once in (?:any string of )?)(NAMES)",
        |found, _| {
            each(subjects(&found[1]), |name| {
                format!("{}[i][j] is distinct", bare(name))
            })
        },
    ),
    (r"all (?:the )?\w+ in each array are UNIQUE", |_, names| {
        each(
            names.matching(|ty| matches!(ty.kind, Kind::List(_))),
            |list| format!("{list} is distinct"),
        )
    }),
    (
        r"each tree have UNIQUE node values RANGE",
        |found, names| {
            let distinct = each(names.structures("tree"), |tree| {
                format!("{tree} is distinct")
            })?;
            Some([range("Node.val", found, 1)?, distinct].concat())
        },
    ),
    (r"(NAME) is (?:a palindrome|palindromic)", |found, _| {
        Some(vec![format!(
            "{0}[i] == {0}[{0}.length - 1 - i]",
            &found[1]
        )])
    }),
    (
        r"(NAME) always starts with the character '(.)'",
        |found, _| Some(vec![format!("{}[0] == '{}'", &found[1], &found[2])]),
    ),
    (
        r"(NAME) contains an even number of [\w ]*('.')",
        |found, _| {
            Some(vec![format!(
                "count({}, {}) % 2 == 0",
                &found[1], &found[2]
            )])
        },
    ),
    (
        r"there is exactly one cell with (\w+)\[i\]\[j\] == ('.'|\d)",
        |found, _| Some(vec![format!("count({}, {}) == 1", &found[1], &found[2])]),
    ),
    (r"(NAMES) have different values", |found, _| {
        Some(vec![format!("{} is distinct", commas(&found[1]))])
    }),
    (
        r"all (?:the )?(?:given )?(?:points|positions|coordinates|edges|darts|queries|pairs) are (?:pairwise )?UNIQUE|no two \w+ are (?:at|in|on) the same (?:coordinate point|cell|position)",
        |_, names| match names.edge_lists()[..] {
            [list] => Some(vec![format!("{list} is distinct")]),
            _ => None,
        },
    ),
    (
        r"(?:all the values of |the )?(NAMES|list) (?:is|are|both are|forms?) (?:an? )?(?:sorted )?(?:in )?(?:an? )?(ORDER)(?: order| array| sequence)?",
        |found, names| {
            let lists = if &found[1] == "list" {
                names.structures("list")
            } else {
                subjects(&found[1])
            };
            each(lists, |list| format!("{list} is {}", order(&found[2])))
        },
    ),
    (r"(NAME) is sorted by (\w+) in (ORDER) order", |found, _| {
        Some(vec![format!("{} is {}", &found[2], order(&found[3]))])
    }),
    (
        r"(NAME) is (?:sorted and rotated between 1 and n times|an ascending array that is possibly rotated|rotated at some pivot)",
        |found, _| Some(vec![format!("{} is rotated", &found[1])]),
    ),
    (
        r"(NAMES) (?:is|are) (?:both )?(?:a )?permutations?(?: of (?:all )?(?:the )?(?:n )?(?:integers|numbers)? ?(?:from |in the range )?(?:\[?[01]\b.*)?)?",
        |found, _| {
            let names_zero = pattern!(r"[ \[]0\b").is_match(&found[0]);
            let from_zero = if names_zero {
                subjects(&found[1])
            } else {
                Vec::new()
            };
            let from_zero = from_zero.into_iter().map(|list| format!("0 <= {list}[i]"));
            Some(
                from_zero
                    .chain(each(subjects(&found[1]), |list| {
                        format!("{list} is permutation")
                    })?)
                    .collect(),
            )
        },
    ),
    (r"(NAME) is a valid parentheses string", |found, _| {
        Some(vec![format!("{} is brackets", &found[1])])
    }),
    (
        r"(each string|NAMES) (?:(?:does|do) not|don't|not|has no|have no) ?(?:contain|have)? (?:any )?leading zero(?:e?s)?(,? except.*)?",
        |found, names| {
            let texts = if found[1].eq_ignore_ascii_case("each string") {
                names.matching(|ty| ty.kind == Kind::String)
            } else {
                Some(subjects(&found[1])).filter(|own| own.iter().all(|name| names.has(name)))?
            };
            let zero = found.get(2).map_or("", |_| "0|");
            each(texts, |own| match (names.is_text(own), zero) {
                (true, _) => format!("{own} matches /{zero}[1-9][0-9]*/"),
                (false, _) => format!("{own}[0] != 0 or {own}.length == 1"),
            })
        },
    ),
    (
        r"(NAME) (?:consists of|contains) words (?:that are )?separated by (?:a )?single spaces?.*|(?:all )?(?:the )?words in (NAMES) are separated by (?:a )?single spaces?",
        |found, _| {
            each(subjects(any(found, 1..=2)), |own| {
                format!("{own} matches /[^ ]+( [^ ]+)*/")
            })
        },
    ),
    (
        r"(NAME) (?:does not contain|contains no) (?:any )?leading or trailing spaces",
        |found, _| {
            Some(vec![format!(
                "{0}[0] != \" \" and {0}[{0}.length - 1] != \" \"",
                &found[1]
            )])
        },
    ),
    (r"there is at least one word in (NAME)", |found, _| {
        Some(vec![format!("count({0}, \" \") < {0}.length", &found[1])])
    }),
    (
        r"all (?:the )?(?:strings (?:in |of ))?(NAME)(?:\.length are equal| have the same length)",
        |found, _| Some(vec![format!("itemLength == {}[i].length", bare(&found[1]))]),
    ),
    (
        r"all (?:the )?(?:strings|words) (?:are of|have) the same length",
        |_, names| {
            let is_words = |ty: &Type| ty.item(0).is_some_and(|item| item.kind == Kind::String);
            each(names.matching(is_words), |list| {
                format!("itemLength == {list}[i].length")
            })
        },
    ),
    (
        r"there (?:is|are) (at least|at most|exactly|only) (\w+) ('.'|\d)(?:'s)? in (?:the )?(NAME)",
        |found, _| {
            let sign = match &found[1] {
                "at least" => ">=",
                "at most" => "<=",
                _ => "==",
            };
            let count = ["zero", "one", "two", "three"]
                .iter()
                .position(|word| *word == &found[2])
                .map_or(found[2].into(), |count| count.to_string());
            Some(vec![format!(
                "count({}, {}) {sign} {count}",
                &found[4], &found[3]
            )])
        },
    ),
    (
        r"(NAME) has a maximum of (\d) decimal places",
        |found, _| Some(vec![format!("{} has {} decimals", &found[1], &found[2])]),
    ),
    (r"(NAME)\[(\w)\] does not contain (\w)", |found, _| {
        (found[2] == found[3]).then(|| vec![format!("{}[i][j] != i", &found[1])])
    }),
    (r"(NAME) consists of UNIQUE (.*letters)", |found, _| {
        Some(vec![
            format!(
                "{} in {}",
                &found[1],
                Allowed::read(&found[2])?.as_alphabet()
            ),
            format!("{} is distinct", &found[1]),
        ])
    }),
    (
        r"(?:all characters in |the (?:digits|values) in |each string of )?(NAMES|all strings(?: in \w+)?) (?:only )?(?:(consists?|contains?|is consisting|is composed|is made up)(?: only)?(?: of)?|is|are) (.+)",
        allowed_values,
    ),
    (
        r"(.*[<>=].*?),? (?:for|where) (?:all |every |each )?(?:\w (?:lies )?in (?:the )?(?:range )?\[(EXPR), (EXPR)\])",
        |found, _| {
            Some(vec![format!(
                "{} ({} <= i <= {})",
                &found[1], &found[2], &found[3]
            )])
        },
    ),
];

const SHORTHANDS: [(&str, &str); 10] = [
    ("NAMES", r"NAME(?:(?:,? and |,? or |, ?)NAME)*"),
    ("TERMS", r"TERM(?:(?:,? and |, )TERM)*"),
    ("METHODS", r"\w+(?:\(\))?(?:(?:,? and |, )\w+(?:\(\))?)*"),
    (
        "RANGE",
        r"(?:in (?:the )?(?:inclusive )?range (?:of )?|between )(?:\[(EXPR), ?(EXPR)\]|(EXPR) and (EXPR))(?: inclusive)?",
    ),
    (
        "AT_MOST",
        r"(?:at most|(?:less|smaller) than or equal(?: to)?|not exceed|no more than)",
    ),
    ("UNIQUE", r"(?:unique|distinct)"),
    (
        "ORDER",
        r"(?:strictly )?(?:non-?)?(?:increasing|decreasing|ascending|descending)",
    ),
    (
        "EXPR",
        r"-?[\w^.()\[\]]+(?:,\d\d\d)*(?: ?[-+*/] ?[\w^.()\[\]]+)*",
    ),
    ("TERM", r"(?:sum\(NAME\)|NAME(?:\.length|\.val)?)"),
    ("NAME", r"[A-Za-z]\w*(?:\[\w+\])*"),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    PHRASES
        .iter()
        .map(|(sentence, _)| phrase(sentence, &SHORTHANDS))
        .collect()
});

/// What the first phrase that fits the whole sentence makes of it.
pub fn by_phrase(sentence: &str, names: &Names) -> Option<Vec<String>> {
    // A formula is in the notation already.
    if !pattern!(r"[A-Za-z]{2} [A-Za-z'\x22]|\] (?:is|are|for) | (?:is|are) ").is_match(sentence) {
        return None;
    }
    let mut phrases = COMPILED.iter().zip(PHRASES);
    phrases.find_map(|(pattern, (_, meaning))| meaning(&pattern.captures(sentence)?, names))
}
