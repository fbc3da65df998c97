//! Breadth first: take cells from a queue in the order in which they joined it, so that every cell
//! at one distance is expanded before any that is further.
//!
//! Time and space O(cells).

use crate::trace;
use std::collections::VecDeque;

type Cell = (usize, usize);

pub fn fewest_steps(grid: &[String]) -> i32 {
    let start = find(grid, 'S');
    let goal = find(grid, 'E');
    trace::start!(start);
    let mut seen = vec![vec![false; grid[0].len()]; grid.len()];
    seen[start.0][start.1] = true;

    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        trace::expand!(cell);
        for next in neighbours(grid, cell) {
            trace::candidate!();
            if next == goal {
                trace::found!(cell, next);
                return steps + 1;
            }
            if !seen[next.0][next.1] {
                trace::discover!(next, cell);
                seen[next.0][next.1] = true;
                queue.push_back((next, steps + 1));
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
