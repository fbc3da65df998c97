//! Reads the comments that open the solutions, and puts the solutions in the order that they give.

use std::path::Path;

use crate::results::records::{Header, Work};

const LINKS: [&str; 2] = ["Improves on `", "Follows `"];
const LINE_MARKS: [&str; 4] = ["//!", "///", "//", "#"];
const BLOCK_MARKS: [(&str, &str); 3] = [("\"\"\"", "\"\"\""), ("'''", "'''"), ("/*", "*/")];

pub fn header(source: &str) -> Header {
    let (lines, code) = opening_comment(source);
    let mut paragraphs = lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join(" "));
    let idea = paragraphs.next().unwrap_or_default();
    let change = paragraphs.next().unwrap_or_default();
    let follows = LINKS
        .iter()
        .find_map(|link| change.strip_prefix(link)?.split_once('`'))
        .map(|(name, _)| name.into());
    Header {
        idea,
        change,
        follows,
        is_step_missing: false,
        code: code.trim_start().into(),
    }
}

/// The lines of a source's first comment without their marks, and what comes after it.
fn opening_comment(source: &str) -> (Vec<&str>, &str) {
    let source = match source.split_once('\n') {
        Some((first, rest)) if first.starts_with("#!") => rest.trim_start(),
        _ => source.trim_start(),
    };
    let block = BLOCK_MARKS
        .iter()
        .find_map(|(open, close)| source.strip_prefix(open)?.split_once(close));
    if let Some((inside, code)) = block {
        let lines = inside
            .lines()
            .map(|line| line.trim().trim_start_matches('*').trim());
        return (lines.collect(), code);
    }
    let lines: Vec<&str> = source.lines().map_while(commented).collect();
    let code = source.splitn(lines.len() + 1, '\n').nth(lines.len());
    (lines, code.unwrap_or_default())
}

fn commented(line: &str) -> Option<&str> {
    let text = LINE_MARKS.iter().find_map(|mark| line.strip_prefix(mark))?;
    // `#include` and `#[derive]` are code.
    let is_code = line.starts_with('#') && text.starts_with(|next: char| !next.is_whitespace());
    (!is_code).then(|| text.trim())
}

/// Each solution comes after the one that it follows, and those in no chain come last.
/// `follows` is left naming an earlier row, or nothing.
pub fn in_order(rows: Vec<Work>) -> Vec<Work> {
    let all = 0..rows.len();
    let previous: Vec<Option<usize>> = rows.iter().map(|row| step_before(row, &rows)).collect();
    let mut pending: Vec<usize> = all.clone().collect();
    pending.sort_by_key(|at| (previous[*at].is_some(), !previous.contains(&Some(*at))));
    pending.reverse();
    let mut waiting = rows.into_iter().map(Some).collect::<Vec<_>>();
    let mut ordered = Vec::new();
    let mut names = vec![None; waiting.len()];
    while let Some(at) = pending.pop() {
        let Some(mut row) = waiting[at].take() else {
            continue;
        };
        row.header.is_step_missing = row.header.follows.is_some() && previous[at].is_none();
        row.header.follows = previous[at].and_then(|before| names[before].clone());
        names[at] = Some(row.solution.clone());
        ordered.push(row);
        pending.extend(all.clone().rev().filter(|next| previous[*next] == Some(at)));
    }
    ordered
}

/// The name is that of a file in the same folder, or a solution's whole name.
fn step_before(row: &Work, rows: &[Work]) -> Option<usize> {
    let named = Path::new(row.header.follows.as_deref()?);
    let beside = Path::new(&*row.solution).parent()?.join(named);
    [&beside, named].into_iter().find_map(|path| {
        rows.iter()
            .position(|other| other.solution != row.solution && Path::new(&*other.solution) == path)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_comment_gives_the_same_header() {
        let expected = Header {
            idea: "An idea on two lines.".into(),
            change: "Follows `a.rs` closely.".into(),
            follows: Some("a.rs".into()),
            is_step_missing: false,
            code: "#include <map>".into(),
        };
        for source in [
            "//! An idea\n//! on two lines.\n//!\n//! Follows `a.rs` closely.\n\n",
            "// An idea\r\n// on two lines.\r\n//\r\n// Follows `a.rs` closely.\r\n",
            "#!/usr/bin/env python3\n# An idea\n# on two lines.\n#\n# Follows `a.rs` closely.\n",
            "\"\"\"An idea\non two lines.\n\nFollows `a.rs` closely.\n\"\"\"\n",
            "/**\n * An idea\n * on two lines.\n *\n * Follows `a.rs` closely.\n */",
        ] {
            assert_eq!(
                header(&format!("{source}#include <map>")),
                expected,
                "{source}"
            );
        }
        assert_eq!(header("#include <map>\n// Later.").idea, "");
    }

    /// Takes and gives such as "a b<a", where b follows a.
    fn order(links: &str) -> String {
        let rows = links.split(' ').map(|link| {
            let (name, before) = link.split_once('<').unwrap_or((link, "nothing"));
            Work {
                solution: name.into(),
                header: header(&format!("// Idea.\n//\n// Improves on `{before}`.")),
                ..Work::default()
            }
        });
        let link = |row: Work| match row.header.follows {
            Some(before) => format!("{}<{before}", row.solution),
            None => row.solution.to_string(),
        };
        let links: Vec<String> = in_order(rows.collect()).into_iter().map(link).collect();
        links.join(" ")
    }

    #[test]
    fn a_chain_comes_before_what_stands_alone() {
        assert_eq!(order("alone c<b b<z z d<z"), "z b<z c<b d<z alone");
        assert_eq!(order("my/b<a my/a a"), "my/a my/b<my/a a");
    }

    #[test]
    fn a_cycle_or_a_missing_step_loses_no_solution() {
        assert_eq!(order("a<b b<a c<c d<gone"), "c d a b<a");
    }
}
