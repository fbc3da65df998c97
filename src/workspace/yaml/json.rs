//! Reads JSON into the same tree as YAML. Each value is taken as its own text first, so that a
//! number keeps its digits and a node can be found again.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::nesting::DEEPEST;
use super::node::YamlNode;
use super::passes::LineAndColumn;

pub fn read(text: &str) -> Result<Vec<YamlNode>, (LineAndColumn, String)> {
    let root = serde_json::from_str(text).map_err(|error| describe(text, text, &error))?;
    Ok(vec![node(text, root, 0)?])
}

/// `route` is the document's position, then each child's.
pub fn locate(text: &str, route: &[usize]) -> LineAndColumn {
    let mut value: &RawValue = serde_json::from_str(text).ok()?;
    for position in route.get(1..)? {
        value = children(value).ok()?.get(*position)?;
    }
    place(text, value.get())
}

fn node(text: &str, value: &RawValue, depth: usize) -> Result<YamlNode, (LineAndColumn, String)> {
    let written = value.get();
    let fault = |error| describe(text, written, &error);
    if written.starts_with('"') {
        return Ok(YamlNode::Text(
            serde_json::from_str::<String>(written)
                .map_err(fault)?
                .into(),
            None,
        ));
    } else if !written.starts_with(['[', '{']) {
        return Ok(YamlNode::Text(written.into(), None));
    } else if depth == DEEPEST {
        return Err((
            place(text, written),
            format!("brackets nest more than {DEEPEST} deep"),
        ));
    }
    let children = children(value).map_err(fault)?.into_iter();
    let nodes = children.map(|child| node(text, child, depth + 1));
    let kind = if written.starts_with('[') {
        YamlNode::List
    } else {
        YamlNode::Map
    };
    nodes.collect::<Result<_, _>>().map(kind)
}

/// A list's items, or a map's keys and values in turn.
fn children(value: &RawValue) -> serde_json::Result<Vec<&RawValue>> {
    match value.get().starts_with('[') {
        true => serde_json::from_str(value.get()),
        false => serde_json::Deserializer::from_str(value.get()).deserialize_map(KeysAndValues),
    }
}

/// Unlike a map, keeps a key that is given twice, so that it can be refused.
struct KeysAndValues;

impl<'de> Visitor<'de> for KeysAndValues {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            parts.extend([key, value]);
        }
        Ok(parts)
    }
}

/// The line and column at which `part`, which is a slice of `text`, starts.
fn place(text: &str, part: &str) -> LineAndColumn {
    let before = text.get(..part.as_ptr().addr() - text.as_ptr().addr())?;
    let column = before.rsplit('\n').next()?.chars().count() + 1;
    Some((before.split('\n').count(), column))
}

/// `error` comes from reading `part` alone.
fn describe(text: &str, part: &str, error: &serde_json::Error) -> (LineAndColumn, String) {
    let (line, column) = (error.line(), error.column());
    let message = (error.to_string()).replace(&format!(" at line {line} column {column}"), "");
    match part.len() == text.len() {
        true => (Some((line, column.max(1))), message),
        false => (place(text, part), message),
    }
}
