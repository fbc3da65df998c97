//! Turns a statement in HTML or Markdown into plain lines.

use regex::Captures;

use super::pattern::pattern;

/// Exponents come out as `10^4`, and subscripts as `u_i`.
pub fn plain_text(page: &str) -> String {
    let text =
        pattern!(r"(?s)\A---\n.*?\n---\n|<!--.*?-->|<(?:script|style)\b.*?</(?:script|style)>")
            .replace_all(page, "");
    let text = text.replace(['\u{200b}', '\u{feff}'], "");
    let text =
        pattern!(r"(?s)<(sup|sub)\b[^>]*>(.*?)</su[pb]>").replace_all(&text, |found: &Captures| {
            let inner = pattern!("<[^>]*>").replace_all(&found[2], "");
            let space = if inner.ends_with(char::is_whitespace) {
                " "
            } else {
                ""
            };
            match (&found[1], inner.trim()) {
                (_, "") => space.into(),
                ("sub", inner) => format!("_{inner}{space}"),
                (_, inner) if pattern!(r"^-?\w+$").is_match(inner) => format!("^{inner}{space}"),
                (_, inner) => format!("^({inner}){space}"),
            }
        });
    // Elsewhere a `<` may be a part of an example.
    let text = match pattern!(r"</(?:p|li|pre|strong|div|code)>").is_match(&text) {
        true => without_tags(&text),
        false => text.into(),
    };
    let lines = text.replace('\u{200b}', "").replace('\u{a0}', " ");
    let lines = lines.lines().map(without_markdown);
    lines.map(|line| line + "\n").collect()
}

fn without_tags(html: &str) -> String {
    let lines =
        pattern!(r"(?i)</?(?:p|li|ul|ol|pre|div|br|h\d|tr|title)\b[^>]*>").replace_all(html, "\n");
    let text = pattern!(
        r#"</?[A-Za-z!][A-Za-z0-9-]*(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s>]+))?)*\s*/?>"#
    )
    .replace_all(&lines, "");
    html_escape::decode_html_entities(&text).into()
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
