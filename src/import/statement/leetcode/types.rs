//! Works out a type from how any language writes it, and from the examples' values.

use anyhow::{Result, bail};
use serde_json::Value as Json;

use crate::import::statement::pattern::pattern;
use crate::input::{Kind, Structure, Type};

/// The source has nothing that could be called, or its head is garbled.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoFunction(pub String);

/// Words that only wrap or qualify a type.
const FILLERS: &str = "public private protected static final const inline virtual explicit mut pub std typing \
    optional option rc refcell box null none undefined struct unsigned signed readonly";
const LISTS: &str = "list vector vec array arraylist sequence set";

/// What is known of one value.
pub struct Clues<'a> {
    pub name: &'a str,
    pub written: &'a str,
    pub examples: Vec<&'a Json>,
    /// The statement's prose and its constraints.
    pub text: &'a str,
    pub is_result: bool,
}

/// Gives `None` for the result of a function that has none.
pub fn deduce(clues: &Clues) -> Result<Option<Type>> {
    let is_among = |list: &str, word: &str| {
        list.split_whitespace()
            .any(|own| own.eq_ignore_ascii_case(word))
    };
    let written = clues.written.rsplit("public:").next().unwrap_or_default();
    if pattern!(r"^(?:void\b|None$)").is_match(written) {
        return Ok(None);
    }
    let words = pattern!(r"\w+")
        .find_iter(written)
        .map(|word| word.as_str());
    let (lists, words): (Vec<&str>, Vec<&str>) = words
        .filter(|word| !is_among(FILLERS, word))
        .partition(|word| is_among(LISTS, word));
    let depth = lists.len()
        + pattern!(r"\[\s*\]|&\s*(?:mut\s*)?\[")
            .find_iter(written)
            .count();
    let has_width = !pattern!(r"^\W*(?:(?:[lL]ist|int|number)\W*)+$").is_match(written);
    let kind = match words
        .last()
        .map(|word| word.to_ascii_lowercase())
        .as_deref()
    {
        None if written.contains("unsigned") => Kind::Long,
        Some("void") => return Ok(None),
        None | Some("any" | "object") => return from_examples(clues),
        Some("number") if leaves(&clues.examples).any(Json::is_f64) => Kind::Float,
        Some(
            "long" | "int64" | "i64" | "u32" | "u64" | "usize" | "uint32" | "uint32_t" | "int64_t"
            | "ll" | "bigint",
        ) => Kind::Long,
        // Python and JavaScript do not say how large a result may be.
        Some("int" | "number") if clues.is_result && !has_width => Kind::Long,
        Some("int" | "integer" | "i32" | "int32" | "number" | "short") => whole_number(clues),
        Some("float" | "double" | "f64" | "f32" | "float64") => Kind::Float,
        Some("bool" | "boolean") => Kind::Bool,
        Some("char" | "character" | "byte" | "rune") => Kind::Char,
        Some("str" | "string") => text_kind(clues, depth),
        Some(_) => {
            return Ok(Some(nested(
                nodes(words[words.len() - 1], clues.text)?.data_type(),
                depth,
            )));
        }
    };
    Ok(Some(nested(Type::of(kind), depth)))
}

fn nested(item: Type, depth: usize) -> Type {
    (0..depth).fold(item, |item, _| Type::list_of(item))
}

fn leaves<'a>(values: &[&'a Json]) -> impl Iterator<Item = &'a Json> {
    let mut unvisited = values.to_vec();
    std::iter::from_fn(move || {
        while let Some(value) = unvisited.pop() {
            match value.as_array() {
                Some(items) => unvisited.extend(items),
                None => return Some(value),
            }
        }
        None
    })
}

fn depth_of(value: &Json) -> usize {
    value
        .as_array()
        .map_or(0, |items| 1 + items.iter().map(depth_of).max().unwrap_or(0))
}

fn whole_number(clues: &Clues) -> Kind {
    let is_large = |leaf: &Json| {
        leaf.as_i64()
            .is_some_and(|number| i32::try_from(number).is_err())
    };
    if leaves(&clues.examples).any(is_large) {
        Kind::Long
    } else {
        Kind::Int
    }
}

/// Python and JavaScript write a letter as a string. It is one if no example and no rule gives it a length.
fn text_kind(clues: &Clues, depth: usize) -> Kind {
    let mut texts = leaves(&clues.examples).peekable();
    let are_letters = texts.peek().is_some()
        && texts.all(|leaf| leaf.as_str().is_some_and(|text| text.chars().count() == 1));
    let has_length = regex::Regex::new(&format!(
        r"\b{}(?:\[\w+\]){{{depth}}}\.length",
        regex::escape(clues.name)
    ));
    match are_letters
        && !clues.is_result
        && has_length.is_ok_and(|pattern| !pattern.is_match(clues.text))
    {
        true => Kind::Char,
        false => Kind::String,
    }
}

fn nodes(name: &str, text: &str) -> Result<Structure> {
    let text = text.to_lowercase();
    let speaks_of = |words: &[&str]| words.iter().all(|word| text.contains(word));
    Ok(match name.trim_start_matches('_') {
        "TreeNode" => Structure::BinaryTree,
        "ListNode" => Structure::LinkedList,
        "Node" if speaks_of(&["n-ary"]) => Structure::NaryTree,
        "Node" if speaks_of(&["graph", "neighbors"]) => Structure::Graph,
        "Node" if speaks_of(&["linked list", "random pointer"]) => Structure::RandomList,
        "Node" => bail!(
            "its Node is not that of an n-ary tree, a graph or a list with random pointers, and no other is supported"
        ),
        _ if !name.starts_with(char::is_uppercase) => {
            bail!(NoFunction(format!("{name} is no type")))
        }
        _ => bail!(
            "{name} is a type of the judge's own; callback problems, and such types, are not supported"
        ),
    })
}

/// A starter with no types leaves only the values, and the names that LeetCode gives to structures.
fn from_examples(clues: &Clues) -> Result<Option<Type>> {
    let depth = clues
        .examples
        .iter()
        .map(|value| depth_of(value))
        .max()
        .unwrap_or(0);
    let text = clues.text.to_lowercase();
    let has_null = leaves(&clues.examples).any(Json::is_null);
    let name = clues
        .name
        .trim_end_matches(|last: char| last.is_ascii_digit());
    let is_named = |names: &[&str], words: &str| {
        text.contains(words) && names.iter().any(|own| name.eq_ignore_ascii_case(own))
    };
    if depth <= 1 && (is_named(&["root", "subRoot"], "tree") || depth == 1 && has_null) {
        return Ok(Some(
            nodes(
                if text.contains("n-ary") {
                    "Node"
                } else {
                    "TreeNode"
                },
                &text,
            )?
            .data_type(),
        ));
    } else if depth <= 1 && is_named(&["head", "node", "list", "l"], "linked") {
        return Ok(Some(Structure::LinkedList.data_type()));
    }
    let kind = match leaves(&clues.examples).find(|leaf| !leaf.is_null()) {
        None if depth == 0 && clues.is_result => return Ok(None),
        // A list of numbers may as well be a structure's nodes.
        Some(Json::Number(_))
            if depth > 0
                && !clues.is_result
                && pattern!(r"linked.list|binary (?:search )?tree").is_match(&text) =>
        {
            bail!(
                "the examples do not show whether {} is made of nodes; give its type in the source",
                clues.name
            )
        }
        None => bail!(
            "neither the starter nor an example gives the type of {}; use a starter that has types",
            clues.name
        ),
        Some(Json::Bool(_)) => Kind::Bool,
        Some(Json::String(_)) => text_kind(clues, depth),
        Some(_) if leaves(&clues.examples).any(Json::is_f64) => Kind::Float,
        Some(_) if clues.is_result => Kind::Long,
        Some(_) => whole_number(clues),
    };
    Ok(Some(nested(Type::of(kind), depth)))
}

/// The same type with 64-bit integers, unless that is no change.
pub fn widened(ty: &Type) -> Option<Type> {
    match &ty.kind {
        _ if ty.has_nodes() => None,
        Kind::Int => Some(Type::of(Kind::Long)),
        Kind::List(item) => widened(item).map(Type::list_of),
        _ => None,
    }
}
