//! Wrong: settles a vertex when it is first queued, as a breadth-first search would, and so
//! misses a shorter path that has more edges.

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

    let mut settled = vec![false; vertices];
    settled[0] = true;
    let mut nearest = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((Reverse(distance), vertex)) = nearest.pop() {
        if vertex == vertices - 1 {
            return Some(distance);
        }
        for &(next, weight) in &neighbours[vertex] {
            if !settled[next] {
                settled[next] = true;
                nearest.push((Reverse(distance + weight), next));
            }
        }
    }
    None
}
