//! The edges of hard graphs, between vertices that are numbered from 0.

use std::collections::HashSet;

use super::blueprint::{EdgeOrder, Graph, Habits};
use crate::input::schema::nodes::shape::complete_depths;
use crate::input::schema::nodes::structure::Structure;

/// Bellman-Ford with a queue corrects each vertex most often in a long, thin grid.
const WEIGHTED_GRID_HEIGHT: usize = 10;

/// What a graph must have.
#[derive(Clone, Copy)]
pub struct GraphSize {
    pub vertices: usize,
    pub edges: usize,
    pub must_connect: bool,
    pub is_weighted: bool,
}

/// What an edge's weight is to be.
#[derive(Clone, Copy)]
pub enum Weight {
    AsDrawn,
    Light,
    Heavy,
    /// A little heavier than this many light edges.
    Beyond(usize),
}

/// Gives the vertex that this one, which is not the first, joins in a tree of that shape.
pub fn parent(shape: Graph, vertex: usize) -> Option<usize> {
    match shape {
        Graph::Path => Some(vertex - 1),
        Graph::Star => Some(0),
        Graph::BinaryTree => Some((vertex - 1) / 2),
        Graph::Caterpillar => Some((vertex - 1) / 2 * 2),
        Graph::Random | Graph::Grid | Graph::Fan => None,
    }
}

/// The depths in the rows of a tree of nodes, if such a tree can have the shape.
pub fn depths(habits: &Habits, tree: Structure, count: usize) -> Option<Vec<i64>> {
    let positions = 0..count as i64;
    Some(match (tree, habits.graph) {
        (Structure::BinaryTree, Graph::Path) if habits.edge_order == EdgeOrder::Backwards => {
            positions.rev().collect()
        }
        (Structure::BinaryTree | Structure::NaryTree, Graph::Path) => positions.collect(),
        (Structure::BinaryTree, Graph::Caterpillar) => {
            positions.map(|at| at / 2 + 1 - at % 2).collect()
        }
        (Structure::BinaryTree, Graph::BinaryTree) => complete_depths(count),
        (Structure::NaryTree, Graph::Star) => vec![1; count],
        _ => return None,
    })
}

pub fn words(shape: Graph, is_weighted: bool) -> Option<&'static str> {
    Some(match shape {
        Graph::Random => return None,
        Graph::Path => "one long path",
        Graph::Star => "a star",
        Graph::BinaryTree => "a binary tree",
        Graph::Caterpillar => "a long path with leaves",
        Graph::Grid if is_weighted => "a long, thin grid with light rungs",
        Graph::Grid => "a square grid",
        Graph::Fan if is_weighted => "a light path with heavier short cuts from its start",
        Graph::Fan => "a path with short cuts from its start",
    })
}

/// Each edge runs from a lower vertex to a higher one, until every such pair has been used.
pub fn edges(shape: Graph, size: GraphSize) -> Vec<(usize, usize, Weight)> {
    let for_each_vertex = match shape {
        Graph::Grid | Graph::Fan if !size.must_connect => 2,
        _ => 1,
    };
    let vertices = size.vertices.min(size.edges / for_each_vertex + 1).max(2);
    let mut edges: Vec<_> = match shape {
        Graph::Grid if size.is_weighted => grid(vertices, WEIGHTED_GRID_HEIGHT),
        Graph::Grid => grid(vertices, vertices.isqrt()),
        Graph::Fan => {
            let path = (1..vertices).map(|to| (to - 1, to, Weight::Light));
            path.chain((2..vertices).rev().map(|to| (0, to, Weight::Beyond(to))))
                .collect()
        }
        _ => {
            let edge = |to| Some((parent(shape, to)?, to, Weight::AsDrawn));
            (1..vertices).filter_map(edge).collect()
        }
    };
    if edges.len() < size.edges {
        // Further edges crowd among the first few vertices, where they spoil the shape least.
        let used: HashSet<(usize, usize)> =
            edges.iter().map(|(from, to, _)| (*from, *to)).collect();
        let pairs = (1..size.vertices).flat_map(|to| (0..to).map(move |from| (from, to)));
        let unused = pairs.clone().filter(|pair| !used.contains(pair));
        let further = unused.chain(pairs.map(|(from, to)| (to, from)).cycle());
        let weight = if for_each_vertex == 1 && parent(shape, 1).is_some() {
            Weight::AsDrawn
        } else {
            Weight::Heavy
        };
        let missing = size.edges - edges.len();
        edges.extend(further.take(missing).map(|(from, to)| (from, to, weight)));
    }
    edges.truncate(size.edges);
    edges
}

/// The edges that connect it come first. Vertices are numbered column by column.
fn grid(vertices: usize, height: usize) -> Vec<(usize, usize, Weight)> {
    let rung = |to: usize| (to - 1, to, Weight::Light);
    let first_column = (1..height.min(vertices)).map(rung);
    let rails = (height..vertices).map(|to| (to - height, to, Weight::AsDrawn));
    let rungs = (height..vertices).filter(|to| to % height != 0).map(rung);
    first_column.chain(rails).chain(rungs).collect()
}
