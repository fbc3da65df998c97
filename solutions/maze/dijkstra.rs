//! Dijkstra: always expand the queued cell that is nearest to the start, as a heap finds it.
//!
//! Follows `bfs.rs` with a heap for its queue. That would allow steps of different costs. Here all
//! cost the same, so it covers the same cells and pays for the heap. Time O(cells · log cells).

use crate::trace;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

type Cell = (usize, usize);

pub fn fewest_steps(grid: &[String]) -> i32 {
    let start = find(grid, 'S');
    let goal = find(grid, 'E');
    trace::start!(start);
    let mut best = vec![vec![usize::MAX; grid[0].len()]; grid.len()];
    best[start.0][start.1] = 0;

    let mut heap = BinaryHeap::from([(Reverse(0), start)]);
    while let Some((Reverse(steps), cell)) = heap.pop() {
        if steps > best[cell.0][cell.1] {
            continue; // A shorter way to it was queued later, and has been taken already.
        }
        trace::expand!(cell);
        if cell == goal {
            trace::found!(cell, cell);
            return steps as i32;
        }
        for next in neighbours(grid, cell) {
            trace::candidate!();
            if steps + 1 < best[next.0][next.1] {
                trace::relax!(next, cell);
                best[next.0][next.1] = steps + 1;
                heap.push((Reverse(steps + 1), next));
            }
        }
    }
    -1
}

fn find(grid: &[String], mark: char) -> Cell {
    let mut rows = grid.iter().enumerate();
    rows.find_map(|(row, text)| Some((row, text.find(mark)?)))
        .expect("the grid has both marks")
}

/// The cells beside this one that are not walls.
fn neighbours(grid: &[String], (row, column): Cell) -> impl Iterator<Item = Cell> + '_ {
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
    steps.filter_map(move |(down, right)| {
        let next = (
            row.checked_add_signed(down)?,
            column.checked_add_signed(right)?,
        );
        (*grid.get(next.0)?.as_bytes().get(next.1)? != b'#').then_some(next)
    })
}
