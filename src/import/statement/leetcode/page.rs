//! Turns a statement in HTML or Markdown into plain lines.

use anyhow::Result;
use regex::Captures;

use crate::import::statement::html::{self, Markup};
use crate::import::statement::pattern::pattern;

/// Exponents come out as `10^4`, and subscripts as `u_i`.
pub fn plain_text(page: &str) -> Result<String> {
    let text = pattern!(r"(?s)\A---\n.*?\n---\n|<!--.*?-->")
        .replace_all(page, "")
        .replace("&#8203;", "")
        .replace(['\u{200b}', '\u{feff}'], "");
    // Elsewhere a `<` may be a part of an example.
    let text = match pattern!(r"</(?:p|li|pre|strong|div|code|sup|sub)>").is_match(&text) {
        true => html::text_of(&text, Markup::Dropped)?,
        false => text,
    };
    let lines = text.replace('\u{a0}', " ");
    let lines = lines.lines().map(without_markdown);
    Ok(lines.map(|line| line + "\n").collect())
}

/// What stands between double quotes is data, and stays as it is.
fn without_markdown(line: &str) -> String {
    let line = pattern!(r"^\s*(?:>\s*)?(?:```\w*|[-*+•]\s+)?").replace(line, "");
    let marks = pattern!(
        r#"("(?:[^"\\]|\\.)*"|'.')|!\[[^\]]*\]\([^)]*\)|\[([^\]]*)\]\((?:https?:|/)[^)]*\)|\\([\[\]*_<>])|\*\*|`"#
    );
    let kept = |found: &Captures| {
        (1..=3)
            .find_map(|group| found.get(group))
            .map_or("", |part| part.as_str())
            .to_string()
    };
    marks.replace_all(&line, kept).trim().into()
}
