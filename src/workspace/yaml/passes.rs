//! The passes over a text. `serde_yaml` gives a scalar's exact text only if it is asked for a
//! string, so one pass learns the shape and a second asks for each scalar. A third finds a node's
//! place, by failing there.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::node::YamlNode;

/// Aliases can make a small file vast, so nodes are counted as they are read.
const MOST_NODES: usize = 5_000_000;
const BYTES_PER_NODE: usize = 24;

pub type LineAndColumn = Option<(usize, usize)>;

pub fn read(text: &str) -> Result<Vec<YamlNode>, (LineAndColumn, String)> {
    let nodes_left = Cell::new(MOST_NODES);
    let needs_text = Cell::new(false);
    let shape = Shape {
        source: text,
        nodes_left: &nodes_left,
        needs_text: &needs_text,
    };
    // Collecting stops at the first error, after which the iterator would never end.
    let documents =
        serde_yaml::Deserializer::from_str(text).map(|document| shape.deserialize(document));
    let mut documents: Vec<YamlNode> = documents.collect::<Result<_, _>>().map_err(describe)?;
    let again = documents
        .iter_mut()
        .zip(serde_yaml::Deserializer::from_str(text));
    if needs_text.get() {
        for (node, document) in again.filter(|(node, _)| !matches!(node, YamlNode::Empty)) {
            ExactText(node, text)
                .deserialize(document)
                .map_err(describe)?;
        }
    }
    Ok(documents)
}

/// `route` is a document's position, then each child's.
pub fn locate(text: &str, route: &[usize]) -> LineAndColumn {
    let document = serde_yaml::Deserializer::from_str(text).nth(*route.first()?)?;
    place(&Stop(&route[1..]).deserialize(document).err()?)
}

fn place(error: &serde_yaml::Error) -> LineAndColumn {
    error.location().map(|at| (at.line(), at.column()))
}

fn describe(error: serde_yaml::Error) -> (LineAndColumn, String) {
    let mut message = error.to_string();
    if let Some((line, column)) = place(&error) {
        message = message.replacen(&format!(" at line {line} column {column}"), "", 1);
    }
    if message.contains("repetition limit") {
        message = "aliases repeat too much of the file".into();
    }
    (place(&error), message)
}

#[derive(Clone, Copy)]
struct Shape<'a> {
    source: &'a str,
    nodes_left: &'a Cell<usize>,
    needs_text: &'a Cell<bool>,
}

impl Shape<'_> {
    fn spend<E: de::Error>(self, nodes: usize) -> Result<(), E> {
        let too_many = || {
            E::custom(format!(
                "the file holds more than {MOST_NODES} values, counting aliases"
            ))
        };
        self.nodes_left.set(
            self.nodes_left
                .get()
                .checked_sub(nodes)
                .ok_or_else(too_many)?,
        );
        Ok(())
    }

    /// A scalar that YAML would not take as a string.
    fn unread<E>(self, node: YamlNode) -> Result<YamlNode, E> {
        self.needs_text.set(true);
        Ok(node)
    }
}

impl<'de> DeserializeSeed<'de> for Shape<'_> {
    type Value = YamlNode;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<YamlNode, D::Error> {
        self.spend(1)?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! unread_scalars {
    ($($visit:ident($ty:ty)),*) => {$(
        fn $visit<E>(self, _: $ty) -> Result<YamlNode, E> {
            self.unread(YamlNode::Text(Default::default(), None))
        }
    )*};
}

impl<'de> Visitor<'de> for Shape<'_> {
    type Value = YamlNode;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value with no tag; quote text that starts with !")
    }

    unread_scalars!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128),
        visit_f64(f64)
    );

    fn visit_unit<E>(self) -> Result<YamlNode, E> {
        self.unread(YamlNode::Empty)
    }

    fn visit_none<E>(self) -> Result<YamlNode, E> {
        Ok(YamlNode::Empty)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<YamlNode, E> {
        self.spend(text.len() / BYTES_PER_NODE)?;
        Ok(YamlNode::Text(text.into(), None))
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<YamlNode, E> {
        self.spend(text.len() / BYTES_PER_NODE)?;
        Ok(borrowed(text, self.source))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<YamlNode, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(YamlNode::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<YamlNode, A::Error> {
        let mut nodes = Vec::new();
        while let Some(entry) = map.next_entry_seed(self, self)? {
            nodes.extend(<[YamlNode; 2]>::from(entry));
        }
        Ok(YamlNode::Map(nodes))
    }
}

/// The parser lends a scalar from the `source` only where it has changed nothing in it.
fn borrowed(text: &str, source: &str) -> YamlNode {
    let start = text.as_ptr().addr().checked_sub(source.as_ptr().addr());
    let end = start.and_then(|start| u32::try_from(start + text.len()).ok());
    YamlNode::Text(text.into(), end)
}

/// A node to fill in, and the whole text.
struct ExactText<'a>(&'a mut YamlNode, &'a str);

impl<'de> DeserializeSeed<'de> for ExactText<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.0 {
            YamlNode::Empty | YamlNode::Text(..) => deserializer.deserialize_str(self),
            YamlNode::List(_) | YamlNode::Map(_) => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for ExactText<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("what the first pass found")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        if !text.is_empty() {
            *self.0 = YamlNode::Text(text.into(), None);
        }
        Ok(())
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<(), E> {
        if !text.is_empty() {
            *self.0 = borrowed(text, self.1);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let YamlNode::List(items) = self.0 else {
            return Ok(());
        };
        items
            .iter_mut()
            .try_for_each(|item| list.next_element_seed(ExactText(item, self.1)).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let YamlNode::Map(nodes) = self.0 else {
            return Ok(());
        };
        let mut entries = nodes.as_chunks_mut().0.iter_mut();
        entries.try_for_each(|[key, value]| {
            map.next_entry_seed(ExactText(key, self.1), ExactText(value, self.1))
                .map(drop)
        })
    }
}

/// Fails at the end of its route.
struct Stop<'a>(&'a [usize]);

impl<'de> DeserializeSeed<'de> for Stop<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Stop<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("to stop")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (position, rest) = self.0.split_first().ok_or(de::Error::custom("here"))?;
        (0..*position).try_for_each(|_| list.next_element::<IgnoredAny>().map(drop))?;
        list.next_element_seed(Stop(rest)).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (position, rest) = self.0.split_first().ok_or(de::Error::custom("here"))?;
        (0..position / 2).try_for_each(|_| map.next_entry::<IgnoredAny, IgnoredAny>().map(drop))?;
        if position % 2 == 0 {
            return map.next_key_seed(Stop(rest)).map(drop);
        }
        map.next_key::<IgnoredAny>()?;
        map.next_value_seed(Stop(rest))
    }
}
