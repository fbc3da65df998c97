//! Bellman-Ford: relax every edge, round after round, until no distance falls.
//!
//! Time O(N·M), space O(N + M).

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
    const UNREACHED: i64 = i64::MAX / 2; // Halved, so that adding a weight cannot overflow.
    let mut distances = vec![UNREACHED; vertices];
    distances[0] = 0;
    let mut improved = true;
    while improved {
        improved = false;
        for edge in edges {
            for (from, to) in [(edge.from, edge.to), (edge.to, edge.from)] {
                if distances[from] + edge.weight < distances[to] {
                    distances[to] = distances[from] + edge.weight;
                    improved = true;
                }
            }
        }
    }
    distances.pop().filter(|&distance| distance < UNREACHED)
}
