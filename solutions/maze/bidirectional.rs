//! Both ends: grow a frontier from each end, a level at a time, until one touches the other's cells.
//!
//! Improves on `bfs.rs` by covering two small diamonds in place of one large one. On an open grid
//! that halves the area at best, since a level grows only with its distance. Time and space O(cells).

use crate::trace;
use std::mem;

type Cell = (usize, usize);

pub fn fewest_steps(grid: &[String]) -> i32 {
    let start = find(grid, 'S');
    let goal = find(grid, 'E');
    trace::start!(start);
    trace::start!(goal);
    let mut reached_from = vec![vec![None; grid[0].len()]; grid.len()];
    reached_from[start.0][start.1] = Some(start);
    reached_from[goal.0][goal.1] = Some(goal);

    let mut growing = vec![start];
    let mut waiting = vec![goal];
    let mut steps = 0;
    while !growing.is_empty() {
        for cell in mem::take(&mut growing) {
            trace::expand!(cell);
            let own_end = reached_from[cell.0][cell.1];
            for next in neighbours(grid, cell) {
                trace::candidate!();
                if reached_from[next.0][next.1].is_none() {
                    trace::discover!(next, cell);
                    reached_from[next.0][next.1] = own_end;
                    growing.push(next);
                } else if reached_from[next.0][next.1] != own_end {
                    trace::found!(cell, next);
                    return steps + 1;
                }
            }
        }
        steps += 1;
        if growing.len() > waiting.len() {
            mem::swap(&mut growing, &mut waiting);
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
