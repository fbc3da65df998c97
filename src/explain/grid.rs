//! Tells whether a search walks on a grid, and finds that grid's walls in the input.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::results::records::Grid;

/// A picture has no more room than this.
const MOST_CELLS: usize = 250_000;
/// Pairs that fill only a thinner strip are more likely states, such as a vertex and a parity.
const WIDEST_ASPECT: usize = 8;
/// A grid with more symbols than this holds heights or costs, and has no walls but `#`.
const MOST_KINDS_OF_GROUND: usize = 3;

type Rows = Vec<Vec<String>>;
type GridCell = (usize, usize);

/// `input` is as a case file has it.
pub fn of<'a>(input: &Value, labels: impl Iterator<Item = &'a String>) -> Option<Grid> {
    let cells: Vec<GridCell> = labels.map(|label| cell_of(label)).collect::<Option<_>>()?;
    let height = cells.iter().map(|cell| cell.0).max()?.saturating_add(1);
    let width = cells.iter().map(|cell| cell.1).max()?.saturating_add(1);
    let tables = tables_in(input);
    // Of readings that fit equally well, the last is taken.
    let readings = [(true, 1), (true, 0), (false, 1), (false, 0)];
    let fitting = readings.into_iter().flat_map(|(is_column_first, first)| {
        let cells = &cells;
        tables
            .iter()
            .filter_map(move |rows| fitted(rows, first, is_column_first, cells))
    });
    // Numbered wrongly, a search seems to walk through the walls, and so leaves fewer of them.
    let walls = |grid: &Grid| {
        let symbols = grid.rows.iter().flatten();
        symbols
            .filter(|one| Some(*one) == grid.wall.as_ref())
            .count()
    };
    fitting.max_by_key(walls).or_else(|| {
        let is_drawable = height.saturating_mul(width) <= MOST_CELLS
            && height.max(width) <= WIDEST_ASPECT * height.min(width);
        is_drawable.then(|| Grid {
            rows: vec![vec![String::new(); width]; height],
            first: 0,
            is_column_first: false,
            wall: None,
        })
    })
}

/// Reads such as `(3, 4)`, `[3, 4]` or `3,4`. The lesson's script reads the same two numbers.
fn cell_of(label: &str) -> Option<GridCell> {
    let (row, column) = label.trim_matches(['(', ')', '[', ']']).split_once(',')?;
    Some((row.trim().parse().ok()?, column.trim().parse().ok()?))
}

/// The grid, if every cell lies in it when its rows and columns are numbered from `first`.
fn fitted(rows: &Rows, first: usize, is_column_first: bool, cells: &[GridCell]) -> Option<Grid> {
    let symbol_at = |&(one, other): &GridCell| {
        let (row, column) = if is_column_first {
            (other, one)
        } else {
            (one, other)
        };
        rows.get(row.checked_sub(first)?)?
            .get(column.checked_sub(first)?)
    };
    let trodden: HashSet<&String> = cells.iter().map(symbol_at).collect::<Option<_>>()?;
    Some(Grid {
        rows: rows.clone(),
        first,
        is_column_first,
        wall: wall_of(rows, &trodden),
    })
}

/// A search may be shut in, or find its goal early, so a symbol that it never steps on is a wall
/// only if it is the usual `#`, or if no other could be.
fn wall_of(rows: &Rows, trodden: &HashSet<&String>) -> Option<String> {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    for symbol in rows.iter().flatten() {
        *counts.entry(symbol).or_default() += 1;
    }
    // A letter that stands once marks a place, such as a goal that was never reached.
    counts.retain(|symbol, count| *count > 1 || !symbol.chars().all(char::is_alphabetic));
    let untrodden = counts.keys().filter(|one| !trodden.contains(*one));
    let untrodden: Vec<&str> = untrodden
        .map(|one| one.as_str())
        .filter(|one| *one != ".")
        .collect();
    match untrodden[..] {
        _ if untrodden.contains(&"#") => Some("#".into()),
        [only] if counts.len() <= MOST_KINDS_OF_GROUND => Some(only.into()),
        _ => None,
    }
}

/// Every part of the input that has rows of one length.
fn tables_in(value: &Value) -> Vec<Rows> {
    let mut tables = match value {
        Value::Object(fields) => fields.values().flat_map(tables_in).collect(),
        Value::Array(items) => match items.iter().map(row_of).collect::<Option<Rows>>() {
            Some(rows) => vec![rows],
            None => items.iter().flat_map(tables_in).collect(),
        },
        Value::String(text) => {
            let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
            let letters: Rows = lines.iter().map(|line| letters_of(line)).collect();
            let words = lines.iter().map(|line| line.split_whitespace());
            let words: Rows = words.map(|line| line.map(String::from).collect()).collect();
            let mut runs = Vec::new();
            for rows in [letters, words] {
                for run in rows.chunk_by(|a, b| a.len() == b.len()) {
                    // The line that gives the sizes may happen to be as long as a row.
                    runs.extend([run.to_vec(), run[1..].to_vec()]);
                }
            }
            runs
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => Vec::new(),
    };
    tables.retain(|rows: &Rows| {
        let width = rows.first().map_or(0, Vec::len);
        (1..=MOST_CELLS).contains(&(rows.len() * width))
            && rows.iter().all(|row| row.len() == width)
    });
    tables
}

fn row_of(value: &Value) -> Option<Vec<String>> {
    let symbol = |cell: &Value| match cell {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(cell.to_string()),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    };
    match value {
        Value::String(text) => Some(letters_of(text)),
        _ => value.as_array()?.iter().map(symbol).collect(),
    }
}

fn letters_of(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn grid(input: Value, labels: &str) -> Option<Grid> {
        let labels: Vec<String> = labels.split(';').map(String::from).collect();
        of(&input, labels.iter())
    }

    #[test]
    fn walls_are_found_however_the_grid_is_written_and_numbered() {
        let from_0 = "(0, 0);(1, 0);(1, 1)";
        for (input, labels, first, wall) in [
            (json!({"maze": ["S##", "..E"]}), from_0, 0, "#"),
            (json!({"maze": ["S##", "..E"]}), "1,1;2,1;2,2", 1, "#"),
            (json!({"maze": ["S##", "..E"]}), "0,0;0,1;1,1;2,1", 0, "#"),
            (json!({"maze": ["S#.", "#.."]}), "(0, 0)", 0, "#"),
            (json!({"n": 2, "a": [[0, 1, 1], [0, 0, 0]]}), from_0, 0, "1"),
            (json!("2 3\r\nS##\r\n..E\r\n"), from_0, 0, "#"),
            (json!("2 3\n0 1 1\n0 0 0\n"), from_0, 0, "1"),
        ] {
            let found = grid(input.clone(), labels).unwrap();
            let shape = (found.rows.len(), found.rows[0].len());
            assert_eq!(
                (shape, found.first, found.wall.as_deref()),
                ((2, 3), first, Some(wall)),
                "{input}"
            );
        }
    }

    #[test]
    fn pairs_make_a_bare_grid_unless_they_are_a_thin_strip() {
        assert_eq!(grid(json!({}), "(0, 0);(2, 4)").unwrap().rows.len(), 3);
        assert_eq!(grid(json!({}), "(0, 0);(99, 1)"), None);
        assert_eq!(grid(json!({"words": ["ab", "cd"]}), "ab;cd"), None);
    }
}
