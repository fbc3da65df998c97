//! Reads the nodes that a driver has sent back.

use std::collections::HashMap;

use serde_json::Value as Json;

use crate::input::schema::nodes::written;
use crate::input::{Linked, MOST_NEW_NODES, Node, Structure, Value};

/// One structure, as its rows give it.
#[derive(Default)]
pub struct Sent {
    pub linked: Linked,
    /// This has each node's number. The input's own nodes have those below `input_nodes`.
    pub numbers: Vec<i64>,
    pub input_nodes: i64,
}

/// Why some JSON is no structure.
pub enum Flaw {
    /// It is not made of nodes at all.
    OtherType,
    /// These words say what it is instead.
    Is(String),
}

impl Sent {
    pub fn read(json: &Json, structure: Structure) -> Result<Sent, Flaw> {
        if json.is_null() {
            return Ok(Sent::default());
        }
        let (head, rows) = json
            .as_array()
            .and_then(|rows| rows.split_first())
            .ok_or(Flaw::OtherType)?;
        let number = |json: &Json| json.as_i64().ok_or(Flaw::OtherType);
        let numbers: Vec<i64> = rows
            .iter()
            .map(|row| number(&row[0]))
            .collect::<Result<_, _>>()?;
        let input_nodes = head[1].as_i64().unwrap_or(0);
        let positions: HashMap<i64, usize> = numbers.iter().copied().zip(0..).collect();
        // A driver stops at a limit, and then some link leads to a node that has no row.
        let link = |json: &Json| match number(json)? {
            -1 => Ok(None),
            target => positions
                .get(&target)
                .copied()
                .map(Some)
                .ok_or_else(|| Flaw::Is(written::too_large(MOST_NEW_NODES))),
        };
        let class = structure.class();
        let node = |row: &Json| {
            let links = row.as_array().and_then(|row| row.get(2..));
            let links = links.filter(|links| class.has_list || links.len() == class.links.len());
            let valueless = || {
                Flaw::Is(format!(
                    "a node whose val is {}, and not a whole number",
                    row[1]
                ))
            };
            Ok(Node {
                value: row[1].as_i64().ok_or_else(valueless)?,
                links: links
                    .ok_or(Flaw::OtherType)?
                    .iter()
                    .map(link)
                    .collect::<Result<_, _>>()?,
            })
        };
        let linked = Linked {
            nodes: rows.iter().map(node).collect::<Result<_, _>>()?,
            root: link(&head[0])?,
        };
        Ok(Sent {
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
