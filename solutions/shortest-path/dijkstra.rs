//! Dijkstra: always settle the nearest unsettled vertex, since no later path to it can be shorter.
//!
//! Improves on `bellman_ford.rs` by relaxing each edge once from each end.
//! Time O(N + M·log M), space O(N + M).

use crate::trace;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;

struct Edge {
    from: usize,
    to: usize,
    weight: i64,
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut read = || -> usize {
        let token = tokens.next().expect("the input is complete");
        token.parse().expect("the input holds integers")
    };
    let vertices = read();
    let edges: Vec<Edge> = (0..read())
        .map(|_| Edge {
            from: read() - 1,
            to: read() - 1,
            weight: read() as i64,
        })
        .collect();
    println!("{}", shortest_path(vertices, &edges).unwrap_or(-1));
    Ok(())
}

fn shortest_path(vertices: usize, edges: &[Edge]) -> Option<i64> {
    let mut neighbours = vec![Vec::new(); vertices];
    for edge in edges {
        neighbours[edge.from].push((edge.to, edge.weight));
        neighbours[edge.to].push((edge.from, edge.weight));
    }

    // The trace numbers the vertices from 1, as the input does.
    trace::start!(1);
    let mut best = vec![i64::MAX; vertices];
    best[0] = 0;
    let mut nearest = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((Reverse(distance), vertex)) = nearest.pop() {
        if distance > best[vertex] {
            continue; // A shorter path to it was queued later, and has been taken already.
        }
        trace::expand!(vertex + 1);
        if vertex == vertices - 1 {
            trace::found!(vertices, vertices);
            return Some(distance);
        }
        for &(next, weight) in &neighbours[vertex] {
            trace::candidate!();
            if distance + weight < best[next] {
                trace::relax!(next + 1, vertex + 1);
                best[next] = distance + weight;
                nearest.push((Reverse(best[next]), next));
            }
        }
    }
    None
}
