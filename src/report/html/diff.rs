//! The difference between two sources, as text: each line starts with `-`, `+` or a space, and `@` stands for a gap.

use std::time::Duration;

use similar::TextDiff;

const LINES_AROUND: usize = 3;

pub fn between(old: &str, new: &str) -> String {
    let diff = TextDiff::configure()
        .timeout(Duration::from_millis(200))
        .diff_lines(old, new);
    let hunks = diff.grouped_ops(LINES_AROUND).into_iter().map(|hunk| {
        let changes = hunk.iter().flat_map(|op| diff.iter_changes(op));
        changes
            .map(|line| format!("{}{}\n", line.tag(), line.value().trim_end_matches('\n')))
            .collect::<String>()
    });
    hunks.collect::<Vec<_>>().join("@\n")
}
