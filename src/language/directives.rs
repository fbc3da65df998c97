//! Reads the lines of C and C++ that are for the preprocessor.

/// A line such as `#include <map>`, whose `word` is `include`.
#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub word: &'a str,
    pub rest: &'a str,
}

/// A header's name, and whether it stood between quotes or between angle brackets.
pub struct Header<'a> {
    pub name: &'a str,
    pub is_quoted: bool,
}

impl<'a> Directive<'a> {
    fn parse(line: &'a str) -> Option<Directive<'a>> {
        let line = line.trim().strip_prefix('#')?.trim_start();
        let rest = line.trim_start_matches(|letter: char| letter.is_alphabetic() || letter == '_');
        Some(Directive {
            word: &line[..line.len() - rest.len()],
            rest: rest.trim_start(),
        })
    }

    pub fn is_include(&self) -> bool {
        ["include", "include_next", "import", "embed"].contains(&self.word)
    }
}

impl<'a> Header<'a> {
    pub fn at_start_of(text: &'a str) -> Option<Header<'a>> {
        let is_quoted = text.starts_with('"');
        let end = if is_quoted { '"' } else { '>' };
        let (name, _) = text.strip_prefix(['"', '<'])?.split_once(end)?;
        Some(Header { name, is_quoted })
    }
}

/// Those in comments and in branches that are not taken count too.
pub fn all(text: &str) -> impl Iterator<Item = Directive<'_>> {
    let lines = text.split(['\n', '\r']).flat_map(|line| line.split("*/"));
    lines.filter_map(Directive::parse)
}

/// Those that come before the first line of code.
pub fn opening(mut text: &str) -> Vec<Directive<'_>> {
    let mut directives = Vec::new();
    loop {
        text = text.trim_start();
        let (line, rest) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
        text = match (text.strip_prefix("/*"), Directive::parse(line)) {
            (Some(comment), _) => comment.split_once("*/").map_or("", |(_, rest)| rest),
            _ if line.starts_with("//") => rest,
            (None, Some(directive)) if !line.trim_end().ends_with('\\') => {
                directives.push(directive);
                rest
            }
            (None, _) => return directives,
        };
    }
}
