//! Rules about a list of edges.

use std::collections::{HashMap, HashSet};

use crate::input::schema::types::{GraphRule, Type};
use crate::input::schema::value::Value;

/// The first and last vertex of the graph in a list of type `list`.
pub fn vertices(list: &Type, sizes: &[i64]) -> (i64, i64) {
    let ends = (0..2).filter_map(|field| Some(list.item(0)?.item(field)?.int_range(sizes)));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((0, -1))
}

/// An edge's first two fields.
pub fn ends(edge: &Value) -> Option<(i64, i64)> {
    match edge.items() {
        [from, to, ..] => Some((from.as_int()?, to.as_int()?)),
        _ => None,
    }
}

/// The first rule that `items` break: the edge to blame, if one is, and the reason.
pub fn broken_rule(list: &Type, items: &[Value], sizes: &[i64]) -> Option<(Option<usize>, String)> {
    let edges: Vec<(i64, i64)> = items.iter().filter_map(ends).collect();
    let (first, last) = vertices(list, sizes);
    let count = (i128::from(last) - i128::from(first) + 1).max(0);
    list.graph.iter().find_map(|rule| match rule {
        GraphRule::Directed => None,
        GraphRule::Simple => first_repeat(list, &edges).map(|(at, why)| (Some(at), why.into())),
        GraphRule::Tree if edges.len() as i128 != count - 1 => {
            let edges = edges.len();
            Some((
                None,
                format!(
                    "has {edges} edges, but a tree on {count} vertices has {}",
                    count - 1
                ),
            ))
        }
        GraphRule::Connected | GraphRule::Tree => {
            let pieces = count - joins(&edges) as i128;
            (pieces > 1).then(|| {
                (
                    None,
                    format!("is in {pieces} pieces, but must be connected"),
                )
            })
        }
        GraphRule::Acyclic => {
            has_cycle(&edges).then(|| (None, "has a cycle, but must be acyclic".into()))
        }
    })
}

/// Two edges of a simple graph may not have the same key.
pub fn edge_key(list: &Type, from: i64, to: i64) -> (i64, i64) {
    match list.graph.contains(&GraphRule::Directed) {
        true => (from, to),
        false => (from.min(to), from.max(to)),
    }
}

fn first_repeat(list: &Type, edges: &[(i64, i64)]) -> Option<(usize, &'static str)> {
    let mut seen = HashSet::with_capacity(edges.len());
    edges.iter().enumerate().find_map(|(at, &(from, to))| {
        if from == to {
            return Some((at, "joins a vertex to itself, but the graph must be simple"));
        }
        let is_new = seen.insert(edge_key(list, from, to));
        (!is_new).then_some((at, "repeats an earlier edge, but the graph must be simple"))
    })
}

/// Numbers the vertices from 0. Where their range is vast, only those that occur get a number.
fn compact(edges: &[(i64, i64)]) -> (usize, Vec<(usize, usize)>) {
    let ends = || edges.iter().flat_map(|&(from, to)| [from, to]);
    if let Some((first, last)) = ends().min().zip(ends().max())
        && last.abs_diff(first) <= 4 * edges.len() as u64
    {
        let number = |vertex: i64| vertex.abs_diff(first) as usize;
        return (
            number(last) + 1,
            edges
                .iter()
                .map(|&(from, to)| (number(from), number(to)))
                .collect(),
        );
    }
    let mut numbers = HashMap::new();
    let mut number = |vertex: i64| {
        let next = numbers.len();
        *numbers.entry(vertex).or_insert(next)
    };
    let edges = edges
        .iter()
        .map(|&(from, to)| (number(from), number(to)))
        .collect();
    (numbers.len(), edges)
}

/// How many edges join two pieces that were apart.
fn joins(edges: &[(i64, i64)]) -> usize {
    fn root(parents: &mut [usize], mut vertex: usize) -> usize {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    }
    let (count, edges) = compact(edges);
    let mut parents: Vec<usize> = (0..count).collect();
    let mut joins = 0;
    for (from, to) in edges {
        let from = root(&mut parents, from);
        let to = root(&mut parents, to);
        parents[from] = to;
        joins += usize::from(from != to);
    }
    joins
}

fn has_cycle(edges: &[(i64, i64)]) -> bool {
    let (count, edges) = compact(edges);
    let mut targets = vec![Vec::new(); count];
    let mut waiting = vec![0usize; count];
    for (from, to) in edges {
        targets[from].push(to);
        waiting[to] += 1;
    }
    let mut ready: Vec<usize> = (0..count).filter(|vertex| waiting[*vertex] == 0).collect();
    let mut ordered = 0;
    while let Some(vertex) = ready.pop() {
        ordered += 1;
        for &target in &targets[vertex] {
            waiting[target] -= 1;
            if waiting[target] == 0 {
                ready.push(target);
            }
        }
    }
    ordered < count
}
