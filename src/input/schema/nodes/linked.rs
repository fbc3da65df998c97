//! Nodes that point to each other, as a driver builds them and finds them.

use smallvec::{SmallVec, smallvec};

use super::rows::{neighbours_in, place_in, row, value_in};
use super::structure::Structure;
use crate::input::schema::value::Value;

/// Links are positions in `nodes`. What a solution returns may be linked in any way at all.
#[derive(Default)]
pub struct Linked {
    pub nodes: Vec<Node>,
    pub root: Option<usize>,
}

pub struct Node {
    pub value: i64,
    /// The links in the order of the class's fields, or the items of its list.
    pub links: SmallVec<[Option<usize>; 2]>,
}

impl Linked {
    /// Each node has the position of its row.
    pub fn of_data(structure: Structure, rows: &[Value]) -> Linked {
        let existing = |at: i64| usize::try_from(at).ok().filter(|at| *at < rows.len());
        let node = |(at, row): (i64, &Value)| Node {
            value: value_in(row),
            links: match structure {
                Structure::LinkedList => smallvec![existing(at + 1)],
                Structure::RandomList => smallvec![existing(at + 1), existing(place_in(row))],
                Structure::BinaryTree => smallvec![None, None],
                Structure::NaryTree => SmallVec::new(),
                Structure::Graph => neighbours_in(row)
                    .map(|number| existing(number.saturating_sub(1)))
                    .collect(),
            },
        };
        let mut linked = Linked {
            nodes: (0..).zip(rows).map(node).collect(),
            root: existing(0),
        };
        match structure {
            Structure::BinaryTree => linked.link_binary_tree(rows),
            Structure::NaryTree => linked.link_nary_tree(rows),
            Structure::LinkedList | Structure::RandomList | Structure::Graph => {}
        }
        linked
    }

    /// The usual way to build a Cartesian tree. The stack holds the right edge so far.
    fn link_binary_tree(&mut self, rows: &[Value]) {
        let mut edge: Vec<usize> = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            while let Some(deeper) = edge.pop_if(|last| place_in(&rows[*last]) > place_in(row)) {
                self.nodes[at].links[0] = Some(deeper);
            }
            if let Some(&parent) = edge.last() {
                self.nodes[parent].links[1] = Some(at);
            }
            edge.push(at);
        }
        self.root = edge.first().copied();
    }

    /// A node that claims to be deeper than it can be is a child of the one before it.
    fn link_nary_tree(&mut self, rows: &[Value]) {
        let mut ancestors: Vec<usize> = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            ancestors.truncate(place_in(row).max(1) as usize);
            if let Some(&parent) = ancestors.last() {
                self.nodes[parent].links.push(Some(at));
            }
            ancestors.push(at);
        }
    }

    /// The data of a tree in which no node has two parents.
    pub fn tree_rows(&self, structure: Structure) -> Vec<Value> {
        enum Visit {
            Enter(usize, i64),
            Write(usize, i64),
        }
        let mut rows = Vec::with_capacity(self.nodes.len());
        let mut stack = Vec::from_iter(self.root.map(|root| Visit::Enter(root, 0)));
        while let Some(visit) = stack.pop() {
            match visit {
                Visit::Write(at, depth) => rows.push(row(self.nodes[at].value, Value::Int(depth))),
                Visit::Enter(at, depth) => {
                    let before_it = usize::from(structure == Structure::BinaryTree);
                    let (before, after) = self.nodes[at].links.split_at(before_it);
                    let enter = |child: &usize| Visit::Enter(*child, depth + 1);
                    stack.extend(after.iter().rev().flatten().map(enter));
                    stack.push(Visit::Write(at, depth));
                    stack.extend(before.iter().flatten().map(enter));
                }
            }
        }
        rows
    }

    /// The nodes along the first link. If that comes back to a node, the error is its place on the way.
    pub fn chain(&self) -> Result<Vec<usize>, usize> {
        let mut places = vec![None; self.nodes.len()];
        let mut chain = Vec::new();
        let mut next = self.root;
        while let Some(at) = next {
            if let Some(place) = places[at].replace(chain.len()) {
                return Err(place);
            }
            chain.push(at);
            next = self.nodes[at].links.first().copied().flatten();
        }
        Ok(chain)
    }

    /// Whether some node is its own descendant. One that only has two parents is not.
    pub fn has_cycle(&self) -> bool {
        let mut parents = vec![0usize; self.nodes.len()];
        let children = |at: usize| self.nodes[at].links.iter().flatten().copied();
        (0..self.nodes.len())
            .flat_map(children)
            .for_each(|child| parents[child] += 1);
        let mut free: Vec<usize> = (0..parents.len()).filter(|at| parents[*at] == 0).collect();
        while let Some(at) = free.pop() {
            for child in children(at) {
                parents[child] -= 1;
                free.extend((parents[child] == 0).then_some(child));
            }
        }
        parents.iter().any(|left| *left > 0)
    }
}
