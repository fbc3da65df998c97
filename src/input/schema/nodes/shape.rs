//! Checks and restores the part of a structure's data that says how its nodes are linked.

use std::collections::{BTreeSet, HashSet};

use super::linked::Linked;
use super::rows::{neighbours_in, place_in, row, value_in};
use super::structure::{Structure, TreeShape};
use crate::input::schema::types::Type;
use crate::input::schema::value::Value;

/// Changes the rows' places as little as it takes to make them a structure of the type. A tree's
/// depths become its true ones, so that equal trees have equal data.
pub fn settle(ty: &Type, rows: &mut [Value]) {
    let Some(structure) = ty.node_rows() else {
        return;
    };
    let count = rows.len() as i64;
    let shape = ty.tree;
    match structure {
        Structure::LinkedList => {}
        Structure::RandomList => set_places(rows, |_, place| place.min(count - 1).max(-1)),
        Structure::Graph if graph_fault(rows).is_none() => {}
        Structure::Graph => settle_graph(rows),
        Structure::NaryTree => {
            let deepest = shape.most_height.map_or(i64::MAX, |height| height - 1);
            set_places(rows, |_, depth| depth.min(deepest));
            true_depths(structure, rows);
        }
        Structure::BinaryTree => {
            if shape.is_full {
                // From left to right, the leaves of a full tree take turns with its other nodes.
                set_places(rows, |at, depth| if at % 2 == 0 { i64::MAX } else { depth });
            }
            true_depths(structure, rows);
            if tree_fault(shape, rows).is_some() {
                let depths = complete_depths(rows.len());
                set_places(rows, |at, _| depths[at]);
            }
        }
    }
}

/// How the rows fail to be a structure of the type, as the rest of a sentence about them.
pub fn fault(ty: &Type, rows: &[Value]) -> Option<String> {
    match ty.node_rows()? {
        Structure::LinkedList => None,
        Structure::RandomList => {
            let mut targets = rows.iter().map(place_in);
            let stray = targets.find(|target| !(-1..rows.len() as i64).contains(target))?;
            Some(format!(
                "has a random pointer to index {stray}, where it has no node"
            ))
        }
        Structure::BinaryTree | Structure::NaryTree => tree_fault(ty.tree, rows),
        Structure::Graph => graph_fault(rows),
    }
}

pub fn set_places(rows: &mut [Value], mut place: impl FnMut(usize, i64) -> i64) {
    for (at, row) in rows.iter_mut().enumerate() {
        if let Some([_, Value::Int(old)]) = row.items_mut().map(Vec::as_mut_slice) {
            *old = place(at, *old);
        }
    }
}

fn true_depths(structure: Structure, rows: &mut [Value]) {
    let settled = Linked::of_data(structure, rows).tree_rows(structure);
    set_places(rows, |at, _| place_in(&settled[at]));
}

/// The depths in a complete binary tree, from left to right.
pub fn complete_depths(count: usize) -> Vec<i64> {
    // Numbered as in a heap, a node has its depth in its length, and its way down in its other bits.
    let mut numbers: Vec<u64> = (1..=count as u64).collect();
    numbers.sort_by_key(|number| (number << 1 | 1) << (number.leading_zeros() - 1));
    numbers.iter().map(|number| number.ilog2().into()).collect()
}

fn tree_fault(shape: TreeShape, rows: &[Value]) -> Option<String> {
    if shape == TreeShape::default() {
        return None;
    }
    let depths: Vec<i64> = rows.iter().map(place_in).collect();
    let height = depths.iter().max()? + 1;
    if let Some(most) = shape.most_height.filter(|most| height > *most) {
        return Some(format!(
            "has a height of {height}, which is more than {most}"
        ));
    }
    if shape.is_complete && depths != complete_depths(rows.len()) {
        return Some("is not a complete tree".into());
    }
    let has_only_child = || {
        let nodes = Linked::of_data(Structure::BinaryTree, rows).nodes;
        nodes
            .iter()
            .any(|node| node.links.iter().flatten().count() == 1)
    };
    (shape.is_full && has_only_child()).then(|| "has a node with just one child".into())
}

fn graph_fault(rows: &[Value]) -> Option<String> {
    let count = rows.len() as i64;
    let mut edges = HashSet::new();
    for (from, row) in (1..).zip(rows) {
        if value_in(row) != from {
            return Some(format!("has the value {} at node {from}", value_in(row)));
        }
        for to in neighbours_in(row) {
            if to == from || !(1..=count).contains(&to) || !edges.insert((from, to)) {
                return Some(format!(
                    "gives node {from} the neighbour {to}, which is no other node or comes twice"
                ));
            }
        }
    }
    let one_way = edges
        .iter()
        .filter(|(from, to)| !edges.contains(&(*to, *from)));
    if let Some((from, to)) = one_way.min() {
        return Some(format!("has an edge from {from} to {to}, but none back"));
    }
    let mut reached = HashSet::from([1]);
    let mut unvisited = Vec::from_iter(rows.first());
    while let Some(row) = unvisited.pop() {
        let fresh = neighbours_in(row).filter(|to| reached.insert(*to));
        unvisited.extend(fresh.map(|to| &rows[to as usize - 1]));
    }
    (reached.len() < rows.len()).then(|| "is not connected".into())
}

/// An edge stays if its later end lists it. A node that lists no earlier one is joined to the one before it.
fn settle_graph(rows: &mut [Value]) {
    let mut neighbours = vec![BTreeSet::new(); rows.len()];
    for (from, row) in (1..).zip(&*rows).skip(1) {
        let mut earlier: Vec<i64> = neighbours_in(row)
            .filter(|to| (1..from).contains(to))
            .collect();
        earlier.extend(earlier.is_empty().then_some(from - 1));
        for to in earlier {
            neighbours[from as usize - 1].insert(to);
            neighbours[to as usize - 1].insert(from);
        }
    }
    for ((number, own), old) in (1..).zip(neighbours).zip(rows) {
        *old = row(
            number,
            Value::List(own.into_iter().map(Value::Int).collect()),
        );
    }
}
