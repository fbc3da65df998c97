//! Turns structures into the lists that LeetCode writes for them, and back.

use std::borrow::Cow;
use std::collections::VecDeque;

use smallvec::{SmallVec, smallvec};

use super::linked::{Linked, Node};
use super::rows::{place_in, row, value_in};
use super::structure::{Handover, Structure};
use crate::input::schema::types::{Kind, Type};
use crate::input::schema::value::Value;
use crate::text::grouped;

/// A returned structure may have this many nodes more than the input.
pub const MOST_NEW_NODES: usize = 300_000;

impl Type {
    /// The type of its values as they are written. Answers are kept in that form.
    pub fn written(&self) -> Type {
        self.with_structures(Structure::written_type)
    }

    /// The type of an answer's data. A node that is answered by its value is then just a number.
    pub fn as_data(&self) -> Type {
        let mut data = self.with_structures(Structure::data_type);
        data.handover = data
            .handover
            .whole()
            .map_or(Handover::Plain, Handover::Nodes);
        data
    }

    fn with_structures(&self, type_of: fn(Structure) -> Type) -> Type {
        let mut changed = self.clone();
        match (self.handover.whole(), &mut changed.kind) {
            (Some(structure), _) => return type_of(structure),
            (None, Kind::List(item)) => **item = item.with_structures(type_of),
            (None, Kind::Tuple(parts) | Kind::Choice(parts)) => {
                parts
                    .iter_mut()
                    .for_each(|part| *part = part.with_structures(type_of));
            }
            (
                None,
                Kind::Int | Kind::Long | Kind::Float | Kind::Bool | Kind::Char | Kind::String,
            ) => {}
        }
        changed
    }
}

/// A value of the input as it is written.
pub fn from_data<'a>(ty: &Type, data: &'a Value) -> Cow<'a, Value> {
    let write = |structure, rows: &Value| {
        let linked = Linked::of_data(structure, rows.items());
        from_linked(structure, &linked, usize::MAX)
    };
    match ty.has_nodes() {
        true => Cow::Owned(convert(ty, data, &write).expect("valid data can be written")),
        false => Cow::Borrowed(data),
    }
}

/// The data of a written value, or why it is no structure.
pub fn to_data(ty: &Type, written: Value) -> Result<Value, String> {
    match ty.has_nodes() {
        true => convert(ty, &written, &|structure, list| {
            read(structure, list.items()).map(Value::List)
        }),
        false => Ok(written),
    }
}

fn convert(
    ty: &Type,
    value: &Value,
    each: &dyn Fn(Structure, &Value) -> Result<Value, String>,
) -> Result<Value, String> {
    let ty = ty.chosen(value);
    match (ty.handover.whole(), value) {
        (Some(structure), _) => each(structure, value),
        (None, Value::List(items)) => {
            let item = |(at, item)| convert(ty.item(at).unwrap_or(ty), item, each);
            let items = items.iter().enumerate().map(item);
            items.collect::<Result<_, _>>().map(Value::List)
        }
        (None, _) => Ok(value.clone()),
    }
}

/// The error says what the nodes are instead, as in "a tree with a cycle".
pub fn from_linked(structure: Structure, linked: &Linked, most: usize) -> Result<Value, String> {
    let value = |at: usize| Value::Int(linked.nodes[at].value);
    let chain = || {
        let looped = |place| format!("a list whose end points back to its node at index {place}");
        linked.chain().map_err(looped)
    };
    Ok(Value::List(match structure {
        Structure::LinkedList => chain()?.into_iter().map(value).collect(),
        Structure::RandomList => with_random_positions(linked, &chain()?)?,
        Structure::BinaryTree | Structure::NaryTree => level_order(structure, linked, most)?,
        Structure::Graph => neighbour_lists(linked)?,
    }))
}

pub fn too_large(most: usize) -> String {
    format!("a structure of more than {} nodes", grouped(most as u64))
}

fn with_random_positions(linked: &Linked, chain: &[usize]) -> Result<Vec<Value>, String> {
    let mut positions = vec![None; linked.nodes.len()];
    for (position, at) in (0..).zip(chain) {
        positions[*at] = Some(Value::Int(position));
    }
    let write = |at: &usize| {
        let node = &linked.nodes[*at];
        let random = match node.links.get(1).copied().flatten() {
            None => Some(Value::Null),
            Some(target) => positions[target].clone(),
        };
        let stray = "a list with a random pointer to a node that is not in it";
        Ok(row(node.value, random.ok_or(stray)?))
    };
    chain.iter().map(write).collect()
}

/// Subtrees may be shared, as LeetCode allows, so a few nodes can stand for an enormous tree.
fn level_order(structure: Structure, linked: &Linked, most: usize) -> Result<Vec<Value>, String> {
    if linked.has_cycle() {
        return Err("a tree with a cycle: some node is its own descendant".into());
    }
    let value =
        |link: &Option<usize>| link.map_or(Value::Null, |at| Value::Int(linked.nodes[at].value));
    let mut written = vec![value(&linked.root)];
    let mut queue = VecDeque::from_iter(linked.root);
    let mut count = 0;
    while let Some(at) = queue.pop_front() {
        let links = &linked.nodes[at].links;
        if structure == Structure::NaryTree {
            if links.contains(&None) {
                return Err("a tree with a null among a node's children".into());
            }
            written.push(Value::Null);
        }
        written.extend(links.iter().map(value));
        queue.extend(links.iter().flatten());
        count += 1;
        if count + queue.len() > most {
            return Err(too_large(most));
        }
    }
    while written.pop_if(|last| *last == Value::Null).is_some() {}
    Ok(written)
}

fn neighbour_lists(linked: &Linked) -> Result<Vec<Value>, String> {
    let mut nodes: Vec<&Node> = linked.nodes.iter().collect();
    nodes.sort_by_key(|node| node.value);
    if !nodes
        .iter()
        .map(|node| node.value)
        .eq(1..=nodes.len() as i64)
    {
        let count = nodes.len();
        return Err(format!(
            "a graph of {count} nodes whose values are not 1 to {count}, once each"
        ));
    }
    if linked
        .root
        .is_some_and(|root| linked.nodes[root].value != 1)
    {
        return Err("a node of the graph other than node 1".into());
    }
    let number = |link: &Option<usize>| Some(Value::Int(linked.nodes[(*link)?].value));
    let list = |node: &Node| node.links.iter().map(number).collect::<Option<_>>();
    let lists = nodes.into_iter().map(|node| list(node).map(Value::List));
    lists
        .collect::<Option<_>>()
        .ok_or_else(|| "a graph with a null among a node's neighbours".into())
}

fn read(structure: Structure, items: &[Value]) -> Result<Vec<Value>, String> {
    let with_position = |item: &Value| match item.items() {
        [_, Value::Null] => row(value_in(item), Value::Int(-1)),
        _ => row(value_in(item), Value::Int(place_in(item))),
    };
    Ok(match structure {
        Structure::LinkedList => items.to_vec(),
        Structure::RandomList => items.iter().map(with_position).collect(),
        Structure::BinaryTree | Structure::NaryTree => {
            read_level_order(structure, items)?.tree_rows(structure)
        }
        Structure::Graph => (1..)
            .zip(items)
            .map(|(at, list)| row(at, list.clone()))
            .collect(),
    })
}

fn read_level_order(structure: Structure, items: &[Value]) -> Result<Linked, String> {
    let is_binary = structure == Structure::BinaryTree;
    let mut linked = Linked::default();
    let mut nulls = 0usize;
    for (position, item) in items.iter().enumerate() {
        let Some(value) = item.as_int() else {
            nulls += 1;
            continue;
        };
        let at = linked.nodes.len();
        if position > 0 {
            // Each node has two places for children, or else a null stands before each node's children.
            let parent = if is_binary {
                Some((position - 1) / 2)
            } else {
                nulls.checked_sub(1)
            };
            let parent = parent.and_then(|parent| linked.nodes.get_mut(parent));
            let orphan = || {
                format!(
                    "the {value} at index {position} has no parent; write a tree in level order, as LeetCode does"
                )
            };
            let links = &mut parent.ok_or_else(orphan)?.links;
            match is_binary {
                true => links[(position - 1) % 2] = Some(at),
                false => links.push(Some(at)),
            }
        }
        let links = if is_binary {
            smallvec![None, None]
        } else {
            SmallVec::new()
        };
        linked.nodes.push(Node { value, links });
        linked.root = Some(0);
    }
    Ok(linked)
}
