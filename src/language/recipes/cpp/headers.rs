//! Tells a header, and the files that a source takes in as if they were.

use std::path::Path;

use super::directives;
use super::syntax::SYNTAX;
use crate::language::lexer::{self, TokenKind};

pub const EXTENSIONS: &[&str] = &[
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp",
];
/// A header with no extension, such as `atcoder/all`, starts with one of these.
const FIRST_DIRECTIVES: &[&str] = &["#include", "#pragma", "#ifndef", "#define", "#if "];

pub fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|header| extension.eq_ignore_ascii_case(header))
}

/// Keys and settings have no extension either, and may have `#` comments.
pub fn starts_as_header(text: &str) -> bool {
    let first = lexer::lex(text, &SYNTAX).find(|token| token.kind != TokenKind::Comment);
    first.is_some_and(|first| {
        FIRST_DIRECTIVES
            .iter()
            .any(|start| first.text.starts_with(start))
    })
}

/// Every part of every path that the text includes.
pub fn included_names(text: &str) -> Vec<&str> {
    let includes = directives::all(text).filter(|one| one.is_include());
    includes
        .flat_map(|one| one.rest.split(['"', '/']))
        .collect()
}
