//! The difference between an expected answer and a solution's, line by line.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

/// Each line comes with `-` if it was only expected, `+` if it was only given, or else a space.
pub fn of_answers(expected: &str, got: &str) -> Vec<(char, String)> {
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_lines(expected, got);
    let signed = |change: similar::Change<&str>| {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        (sign, change.value().trim_end_matches('\n').to_string())
    };
    let shortest: Vec<_> = diff.iter_all_changes().map(signed).collect();
    // A wrong line that equals its neighbour could pass for that neighbour, so lines stay in
    // their places wherever that is as short.
    match in_place(expected, got) {
        Some(lines) if lines.len() <= shortest.len() => lines,
        _ => shortest,
    }
}

fn in_place(expected: &str, got: &str) -> Option<Vec<(char, String)>> {
    if expected.lines().count() != got.lines().count() {
        return None;
    }
    let pairs: Vec<(&str, &str)> = expected.lines().zip(got.lines()).collect();
    let mut lines = Vec::new();
    for run in pairs.chunk_by(|a, b| (a.0 == a.1) == (b.0 == b.1)) {
        if run[0].0 == run[0].1 {
            lines.extend(run.iter().map(|(line, _)| (' ', line.to_string())));
        } else {
            lines.extend(run.iter().map(|(line, _)| ('-', line.to_string())));
            lines.extend(run.iter().map(|(_, line)| ('+', line.to_string())));
        }
    }
    Some(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &str, got: &str) -> String {
        let lines = of_answers(expected, got).into_iter();
        lines.map(|(sign, line)| format!("{sign}{line}")).collect()
    }

    #[test]
    fn the_line_that_is_wrong_is_the_one_that_is_marked() {
        assert_eq!(shown("1\n2\n3\n4\n", "1\n3\n3\n4\n"), " 1-2+3 3 4");
        assert_eq!(shown("1\n2\n3\n4\n", "2\n3\n4\n5\n"), "-1 2 3 4+5");
    }
}
