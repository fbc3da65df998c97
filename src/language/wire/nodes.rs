//! Reads the nodes that a driver has sent back.

use std::collections::HashMap;

use serde_json::Value as Json;

use crate::input::schema::nodes::written;
use crate::input::{Linked, MOST_NEW_NODES, Node, NodeClass, Structure, Value};

/// Each node's position among the rows, by its number.
type NodePositions = HashMap<i64, usize>;

/// One structure, as its rows give it.
#[derive(Default)]
pub struct SentNodes {
    pub linked: Linked,
    /// Each node's number. The input's own nodes have those below `input_nodes`.
    pub numbers: Vec<i64>,
    pub input_nodes: i64,
}

/// Why some JSON is no structure.
pub enum Flaw {
    /// JSON that is not made of nodes at all.
    OtherType,
    /// The words that say what it is instead.
    Is(String),
}

impl SentNodes {
    pub fn read(json: &Json, structure: Structure) -> Result<SentNodes, Flaw> {
        if json.is_null() {
            return Ok(SentNodes::default());
        }
        let (head, rows) = json
            .as_array()
            .and_then(|rows| rows.split_first())
            .ok_or(Flaw::OtherType)?;
        let numbers: Vec<i64> = rows
            .iter()
            .map(|row| integer(&row[0]))
            .collect::<Result<_, _>>()?;
        let input_nodes = head[1].as_i64().unwrap_or(0);
        let positions: NodePositions = numbers.iter().copied().zip(0..).collect();
        let nodes = rows
            .iter()
            .map(|row| node(row, structure.class(), &positions));
        let linked = Linked {
            nodes: nodes.collect::<Result<_, _>>()?,
            root: link(&head[0], &positions)?,
        };
        Ok(SentNodes {
            linked,
            numbers,
            input_nodes,
        })
    }

    pub fn written(&self, structure: Structure) -> Result<Value, Flaw> {
        let most = MOST_NEW_NODES.saturating_add(self.input_nodes.max(0) as usize);
        written::from_linked(structure, &self.linked, most).map_err(Flaw::Is)
    }

    pub fn is_from_input(&self, position: usize) -> bool {
        self.numbers[position] < self.input_nodes
    }
}

fn integer(json: &Json) -> Result<i64, Flaw> {
    json.as_i64().ok_or(Flaw::OtherType)
}

fn node(row: &Json, class: NodeClass, positions: &NodePositions) -> Result<Node, Flaw> {
    let Some(value) = row[1].as_i64() else {
        return Err(Flaw::Is(format!(
            "a node whose val is {}, and not a whole number",
            row[1]
        )));
    };
    let links = row.as_array().and_then(|row| row.get(2..));
    let links = links.filter(|links| class.has_list || links.len() == class.links.len());
    let links = links
        .ok_or(Flaw::OtherType)?
        .iter()
        .map(|json| link(json, positions));
    Ok(Node {
        value,
        links: links.collect::<Result<_, _>>()?,
    })
}

fn link(json: &Json, positions: &NodePositions) -> Result<Option<usize>, Flaw> {
    let target = integer(json)?;
    match positions.get(&target) {
        _ if target == -1 => Ok(None),
        Some(position) => Ok(Some(*position)),
        // A driver stops at a limit, and then some link leads to a node that has no row.
        None => Err(Flaw::Is(written::too_large(MOST_NEW_NODES))),
    }
}
