//! A*: expand the cell whose steps so far, plus an estimate of those left, are fewest.
//!
//! Improves on `dijkstra.rs` by leaning towards the goal. The estimate is never too high, so the
//! first way to the goal is still a shortest one. Time O(cells · log cells), and usually far less.

use crate::trace;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

type Cell = (usize, usize);

pub fn fewest_steps(grid: &[String]) -> i32 {
    let start = find(grid, 'S');
    let goal = find(grid, 'E');
    trace::start!(start);
    trace::estimate!(start, estimate(start, goal));
    let mut best = vec![vec![usize::MAX; grid[0].len()]; grid.len()];
    best[start.0][start.1] = 0;

    let mut heap = BinaryHeap::from([(Reverse(0), 0, start)]);
    while let Some((_, steps, cell)) = heap.pop() {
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
                let left = estimate(next, goal);
                trace::estimate!(next, left);
                // Of cells with equal totals, the one that has come furthest is taken first.
                heap.push((Reverse(steps + 1 + left), steps + 1, next));
            }
        }
    }
    -1
}

/// The steps that would be left if there were no walls. It is never too many.
fn estimate(cell: Cell, goal: Cell) -> usize {
    cell.0.abs_diff(goal.0) + cell.1.abs_diff(goal.1)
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
