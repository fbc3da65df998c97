//! Draws a small tree as text.

use crate::input::schema::nodes::written;
use crate::input::{Linked, Structure, Type, Value, place_in, value_in};

const MOST_NODES: usize = 31;
const MOST_LINES: usize = 8;
const WIDEST: usize = 64;

/// Gives `None` for what is no tree, or is too large to take in, or so small that it needs no drawing.
pub fn of_data(ty: &Type, data: &Value) -> Option<Vec<String>> {
    let rows = Some(data.items()).filter(|rows| (2..=MOST_NODES).contains(&rows.len()))?;
    let lines = match ty.node_rows()? {
        Structure::BinaryTree => binary_tree(rows),
        Structure::NaryTree => nary_tree(rows),
        Structure::LinkedList | Structure::RandomList | Structure::Graph => return None,
    };
    let fits = lines.len() <= MOST_LINES && lines.iter().all(|line| line.chars().count() <= WIDEST);
    fits.then_some(lines)
}

/// Two answers that are trees, each under its label.
pub fn of_answers(ty: &Type, expected: &Value, got: &Value) -> String {
    let draw = |(label, answer): (&str, &Value)| {
        let ty = ty
            .node_rows()
            .filter(|_| answer.items().len() <= 4 * MOST_NODES)?
            .data_type();
        let lines = of_data(&ty, &written::to_data(&ty, answer.clone()).ok()?)?;
        Some(format!("{label}\n{}", indented(&lines)))
    };
    [("expected", expected), ("got", got)]
        .into_iter()
        .filter_map(draw)
        .collect()
}

pub fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// Each node has columns of its own, from left to right, and a line leads sideways to above each child.
fn binary_tree(rows: &[Value]) -> Vec<String> {
    let linked = Linked::of_data(Structure::BinaryTree, rows);
    let rows = linked.tree_rows(Structure::BinaryTree);
    let labels: Vec<String> = rows.iter().map(|row| value_in(row).to_string()).collect();
    let start = |at: usize| {
        labels[..at]
            .iter()
            .map(|label| label.len() + 1)
            .sum::<usize>()
    };
    let middle = |at: usize| start(at) + labels[at].len() / 2;
    let height = rows.iter().map(place_in).max().unwrap_or(0) as usize + 1;
    let mut lines = vec![vec![' '; start(rows.len())]; height];
    for (at, node) in linked.nodes.iter().enumerate() {
        let line = &mut lines[place_in(&rows[at]) as usize];
        for (child, corner) in node.links.iter().zip(['┌', '┐']) {
            if let Some(end) = child.map(middle) {
                line[end.min(start(at))..end.max(start(at))].fill('─');
                line[end] = corner;
            }
        }
        line.splice(start(at)..start(at) + labels[at].len(), labels[at].chars());
    }
    let text = |line: Vec<char>| String::from_iter(line).trim_end().into();
    lines.into_iter().map(text).collect()
}

/// The tree, drawn as a tree of folders is.
fn nary_tree(rows: &[Value]) -> Vec<String> {
    let line = |(at, row): (usize, &Value)| {
        let goes_on = |depth| {
            rows[at + 1..]
                .iter()
                .map(place_in)
                .find(|later| *later <= depth)
                == Some(depth)
        };
        let branch = |depth| match (depth == place_in(row), goes_on(depth)) {
            (true, true) => "├─",
            (true, false) => "└─",
            (false, true) => "│ ",
            (false, false) => "  ",
        };
        format!(
            "{}{}",
            String::from_iter((1..=place_in(row)).map(branch)),
            value_in(row)
        )
    };
    rows.iter().enumerate().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(structure: Structure, json: &str) -> String {
        let ty = structure.written_type();
        let tree = Value::from_json(&serde_json::from_str(json).unwrap(), &ty).unwrap();
        of_answers(&ty, &tree, &Value::List(Vec::new()))
    }

    #[test]
    fn each_child_hangs_from_its_parent() {
        let binary = "expected\n  ┌────1──┐\n  2──┐   -3\n    40\n";
        assert_eq!(drawn(Structure::BinaryTree, "[1,2,-3,null,40]"), binary);
        let nary = "expected\n  1\n  ├─3\n  │ └─5\n  └─2\n";
        assert_eq!(drawn(Structure::NaryTree, "[1,null,3,2,null,5]"), nary);
    }
}
