//! Finds the comments and literals of a source.

use std::ops::Range;

use crate::text::raw_bytes;

/// Languages write comments and literals differently, so an outline must know which it reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Rust,
    Cpp,
    Java,
    JavaScript,
    Go,
    Python,
}

/// The text with its comments and literals blanked out. Every byte keeps its place.
pub fn blank_literals(text: &str, syntax: Syntax) -> String {
    let mut code = text.to_string();
    for literal in literals(text, syntax) {
        erase(&mut code, literal);
    }
    code
}

/// rustc and javac refuse bytes that are not UTF-8 even in comments. A function is pasted into
/// LeetCode as text, so its file's encoding must not count against it.
pub fn with_readable_comments(text: &str, syntax: Syntax) -> String {
    let mut readable = String::new();
    let mut copied = 0;
    for literal in literals(text, syntax).filter(|range| text[range.start..].starts_with('/')) {
        readable += &text[copied..literal.start];
        copied = literal.end;
        readable += &raw_bytes::readable(&text[literal]);
    }
    readable + &text[copied..]
}

/// Overwrites part of `text` with spaces, keeping its line breaks.
pub fn erase(text: &mut String, range: Range<usize>) {
    let spaces: String = text[range.clone()]
        .bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
        .collect();
    text.replace_range(range, &spaces);
}

fn literals(text: &str, syntax: Syntax) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at;
            let first = text[start..].chars().next()?;
            let length = literal_length(&text[..start], &text[start..], syntax);
            at += length.unwrap_or(first.len_utf8());
            if length.is_some() {
                return Some(start..at);
            }
        }
    })
}

/// The length of the comment, string or preprocessor line that `rest` starts with.
fn literal_length(before: &str, rest: &str, syntax: Syntax) -> Option<usize> {
    let through = |skip: usize, end: &str| {
        Some(
            rest[skip..]
                .find(end)
                .map_or(rest.len(), |at| skip + at + end.len()),
        )
    };
    let quoted = |quote: char, ends_with_line: bool| {
        let mut escaped = false;
        let ends = |(_, mark): &(usize, char)| {
            let ends = !escaped && (*mark == quote || (ends_with_line && *mark == '\n'));
            escaped = !escaped && *mark == '\\' || escaped && *mark == '\r';
            ends
        };
        Some(
            rest.char_indices()
                .skip(1)
                .find(ends)
                .map_or(rest.len(), |(at, _)| at + 1),
        )
    };
    match (rest.as_bytes(), syntax) {
        ([b'#', ..], Syntax::Python) => through(1, "\n"),
        ([b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..], Syntax::Python) => {
            through(3, &rest[..3])
        }
        ([quote @ (b'"' | b'\''), ..], Syntax::Python) => quoted((*quote).into(), true),
        (_, Syntax::Python) => None,
        ([b'`', ..], Syntax::Go) => through(1, "`"),
        ([b'/', b'/', ..], _) => through(2, "\n"),
        ([b'/', b'*', ..], Syntax::Rust) => Some(nested_comment_length(rest)),
        ([b'/', b'*', ..], _) => through(2, "*/"),
        ([b'/', ..], Syntax::JavaScript) => regular_expression_length(before, rest),
        ([b'#', ..], Syntax::Cpp) if rest.starts_with("#if 0") => {
            through(1, "#else").min(through(1, "#endif"))
        }
        ([b'#', ..], Syntax::Cpp) => quoted('\n', true),
        ([b'"', b'"', b'"', ..], Syntax::Java) => through(3, "\"\"\""),
        ([b'"', ..], Syntax::Cpp) if before.ends_with('R') => {
            through(1, &format!("){}\"", &rest[1..rest.find('(')?]))
        }
        ([b'"', ..], Syntax::Rust) if before.trim_end_matches('#').ends_with('r') => through(
            1,
            &format!("\"{}", &before[before.trim_end_matches('#').len()..]),
        ),
        ([b'"', ..], _) => quoted('"', syntax != Syntax::Rust),
        ([b'`', ..], Syntax::JavaScript) => quoted('`', false),
        ([b'\'', ..], Syntax::JavaScript) | ([b'\'', b'\\', ..], _) => quoted('\'', true),
        // Otherwise it marks a Rust lifetime, or groups the digits of a C++ number.
        ([b'\'', ..], _) if rest.chars().nth(2) == Some('\'') => quoted('\'', true),
        _ => None,
    }
}

fn nested_comment_length(rest: &str) -> usize {
    let mut depth = 0;
    let mut at = 0;
    while let Some(pair) = rest.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return at + 2,
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    rest.len()
}

/// A slash starts a regular expression where a division could not stand.
fn regular_expression_length(before: &str, rest: &str) -> Option<usize> {
    let before = before.trim_end();
    if !before.ends_with(['=', '(', '[', ',', ':', '!', '&', '|', '?', ';', '{', '>'])
        && !before.ends_with("return")
    {
        return None;
    }
    let mut is_in_class = false;
    let mut marks = rest.char_indices().skip(1);
    loop {
        match marks.next()? {
            (_, '\\') => drop(marks.next()),
            (_, '[') => is_in_class = true,
            (_, ']') => is_in_class = false,
            (_, '\n') => return None,
            (at, '/') if !is_in_class => return Some(at + 1),
            _ => {}
        }
    }
}
