//! The table of the sentences that only a function's statement has: on nodes, calls and words.

use std::sync::LazyLock;

use regex::Regex;

use super::claim;
use super::names::Names;
use super::phrases::{Meaning, compile_table, look_up};
use super::wording::{items, order};
use crate::import::statement::pattern::pattern;

#[rustfmt::skip]
const PHRASES: &[(&str, Meaning)] = &[
    (r"(?:please )?do not use .*|(?:all )?answers? within .*|it is not required to .*|this (?:question|problem) is (?:the same as|a duplicate of|similar to) .*|your [\w ]+ is stateless|at least 1 call is made to .*|pos is -1 or a valid index.*", |_, _| Some(Vec::new())),
    (r"(?:the )?(?:total )?(?:number of (?:the )?nodes|length)((?: (?:in|of) (?:the |both |each |all )?(?:given )?[\w -]+?)?) ((?:is|in|between) .*)|the (?:given )?(?:linked )?(list) contains? (.*) nodes", |found, names| {
        let named = found[0].split(' ').find(|word| names.structures("").contains(word));
        let structures = named.map_or_else(|| names.structures(found[0]), |name| vec![name]);
        let sizes = each(structures, |own| format!("{own}.size"))?.join(", ");
        let said = found[1].trim_start_matches("is ").trim_start_matches("equal to ");
        match pattern!(r"^[A-Za-z]+$").is_match(said) {
            true if !["even", "odd"].contains(&said) => Some(vec![format!("{said} == {sizes}")]),
            _ => claim(&format!("{sizes} is {said}"), names),
        }
    }),
    (r"(\w+) == (?:the )?number of nodes in the (\w+)", |found, names| each(names.structures(found[1]), |tree| format!("{} == {tree}.size", found[0]))),
    (r"the (?:maximum )?(?:depth|height) of the [\w -]*tree is (?:at most (\d+)|in the range \[1, (EXPR)\])", |found, names| {
        each(names.structures("tree"), |tree| format!("{tree}.height <= {}", found[0]))
    }),
    (r"the value of each node in the [\w ]+ is RANGE", |found, _| Some(vec![format!("{} <= Node.val <= {}", found[0], found[1])])),
    (r"each node in the [\w ]+ has (.*[Nn]ode\.val.*)|(.*[Nn]ode\.val.*) for each node in .*", |found, names| claim(found[0], names)),
    (r"(?:all |each |the )(?:the )?(?:values?|[Nn]odes?|[Nn]ode\.val)(?: [Nn]ode\.val| (?:of|in) (?:each |the )?(?:nodes?|tree|list|linked list)(?: (?:of|in) the (?:tree|list))?)? (?:is|are|has|have) (?:an? )?distinct(?: values?)?|[Nn]ode\.val is distinct(?: for each node)?", |_, names| {
        each(names.structures(""), |own| format!("{own} is distinct"))
    }),
    (r"(?:the (?:input |given )?tree|root) is an? (?:valid )?(binary search|complete binary|perfect binary|full binary) tree", |found, names| {
        let shape = found[0].replace("binary search", "bst").replace(" binary", "");
        each(names.structures("tree"), |tree| format!("{tree} is {shape}"))
    }),
    (r"every node has either 0 or 2 children", |_, names| each(names.structures("tree"), |tree| format!("{tree} is full"))),
    (r"each tree have distinct node values RANGE", |found, names| {
        each(names.structures("tree"), |tree| format!("{tree} is distinct and {} <= {tree}.val <= {}", found[0], found[1]))
    }),
    (r"the sum of all [Nn]ode\.val is (EXPR)", |found, names| each(names.structures(""), |own| format!("sum({own}.val) == {}", found[0]))),
    (r"(?:[Aa] node with a value of )?(TERMS) (?:are exist|exists?|is the value of one of the nodes) in the (?:tree|BST|list)", |found, names| {
        each(names.structures(""), |own| format!("{} in {own}", items(found[0]).join(", ")))
    }),
    (r"(\w+|the new value) does not exist in the (?:original )?(?:tree|BST|list)", |found, names| {
        each(names.structures(""), |own| format!("{} != {own}.val", found[0].replace("the new value", "val")))
    }),
    (r"the (?:number represented by the linked list contains no|list represents a number that contains no) leading zeros.*", |_, names| {
        each(names.structures("list"), |list| format!("{list}.val[0] != 0 or {list}.size == 1"))
    }),
    (r"the node to be deleted is in the list and is not a tail node|the given node node is not the last node.*", |_, _| Some(vec!["node != head[head.size - 1]".into()])),
    (r"the [Gg]raph is connected and all nodes can be visited.*", |_, names| names.structures("graph").first().map(|_| Vec::new())),
    (r"(?:at most,?|there is at most|total calls of [\w()]+ is between \[1,) (EXPR)\]?(?: (?:total )?(?:calls|queries)\b(?:[^0-9]|[a-z][0-9])*)?", |found, names| {
        names.methods.first().map(|_| vec![format!("calls <= {}", found[0].trim_end_matches(']'))])
    }),
    (r"(?:methods )?([\w(), ]+?) (?:operations )?(?:is|are) (?:only )?called (?:on non-empty \w+|(?:only )?if there is at least 1 (?:element|item).*)|all the calls to ([\w(), ]+) are valid|there is at least 1 element in the [\w ]+? (?:before calling|when) ([\w(), ]+?)(?: is called)?", not_empty),
    (r"all the \w+ (\w+) of (\w+) are (ORDER)", |found, _| Some(vec![format!("{}.{} is {}", found[1], found[0], order(found[2]))])),
    (r"(?:the values of (\w+) across all the function calls is|every (\w+) is passed in) (ORDER)(?: order)?", |found, _| Some(vec![format!("{} is {}", found[0], order(found[1]))])),
    (r"(?:calls of \w+\(\) (?:is|are) made with|each test case call \w+ with) (ORDER)(?: values of)? (\w+)", |found, _| Some(vec![format!("{} is {}", found[1], order(found[0]))])),
    (r"every call to (\w+) uses a strictly larger value of (\w+) than the previous call", |found, _| Some(vec![format!("{}.{} is increasing", found[0], found[1])])),
    (r"all calls to (\w+) contain distinct values of (\w+)", |found, _| Some(vec![format!("{}.{} is distinct", found[0], found[1])])),
    (r"(\w+) in (\w+) (consists of .*)", |found, names| {
        names.methods.iter().find(|method| method.name == found[1])?;
        let lines = claim(&format!("{} {}", found[0], found[2]), names)?;
        Some(lines.iter().map(|line| line.replacen(found[0], &format!("{}.{}", found[1], found[0]), 1)).collect())
    }),
    (r"the (?:answer|output|result) (?:values?|for the given input) (.*)|the n\^th [\w ]+? ((?:is to )?fit in .*)", |found, names| claim(&format!("the answer is {}", found[0]), names)),
    (r"no letter occurs more than once in (?:any string of )?(TERM(?: or TERM)?)", |found, names| claim(&format!("the letters of {} are distinct", found[0]), names)),
    (r"all (?:the )?\w+ in each array are distinct", |_, names| {
        each(names.fields.iter().filter(|field| !field.lists.is_empty()).map(|field| &*field.name).collect(), |list| format!("{list} is distinct"))
    }),
    (r"(\w+) and (\w+) are distinct", |found, names| {
        let are_lists = found.iter().all(|name| names.field(name).is_some_and(|field| !field.lists.is_empty() && field.value != field.name));
        are_lists.then(|| vec![format!("{}, {} are distinct", found[0], found[1])])
    }),
    (r"all the positions in (\w+) and (\w+) are distinct", |found, _| {
        Some(vec![format!("{0}, {1} are distinct", found[0], found[1]), format!("({0}[i][0], {0}[i][1]) != ({1}[j][0], {1}[j][1])", found[0], found[1])])
    }),
    (r"all the values of (\w+) in \w+ are distinct", |found, names| claim(&format!("{} is distinct", found[0]), names)),
    (r"(\w+) contains an even number of [\w ]*('.')", |found, _| Some(vec![format!("count({}, {}) % 2 == 0", found[0], found[1])])),
    (r"(\w+)\[i\] contains no i", |found, _| Some(vec![format!("{}[i][j] != i", found[0])])),
    (r"(TERM) (?:consists of|contains) words (?:that are )?separated by (?:a )?single spaces?.*|(?:all )?(?:the )?(?:words|tokens) (?:in|of) (TERMS) are separated by (?:a )?single spaces?", |found, _| {
        each(items(found[0]), |own| format!("{own} matches /[^ ]+( [^ ]+)*/"))
    }),
    (r"there is at least 1 word in (TERM)", |found, _| Some(vec![format!("count({0}, \" \") < {0}.length", found[0])])),
    (r"all (\w+)\[i\]\.length are equal", |found, _| Some(vec![format!("itemLength == {}[i].length", found[0])])),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| compile_table(PHRASES));

pub fn read(sentence: &str, names: &Names) -> Option<Vec<String>> {
    let is_function = !names.params.is_empty() || !names.methods.is_empty();
    is_function.then(|| look_up(sentence, &COMPILED, PHRASES, names))?
}

fn each(subjects: Vec<&str>, line: impl Fn(&str) -> String) -> Option<Vec<String>> {
    (!subjects.is_empty()).then(|| subjects.into_iter().map(line).collect())
}

/// A rule only where one method adds an item, and at most one takes an item away.
fn not_empty(found: &[&str], names: &Names) -> Option<Vec<String>> {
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
    let methods = items(&found[0].replace("()", "")).join(", ");
    Some(vec![format!(
        "before {methods}: count({}) > {removed}",
        adder.name
    )])
}
