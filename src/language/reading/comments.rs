//! Keeps a source's comments from counting against it.

use crate::language::lexer::{self, Edit, Syntax, TokenKind};
use crate::text::raw_bytes;

/// Some compilers refuse bytes that are not UTF-8 even in comments. A function is pasted into
/// LeetCode as text, so its file's encoding must not count against it.
pub fn made_readable(text: &str, syntax: &'static Syntax) -> String {
    let comments = lexer::lex(text, syntax).filter(|token| token.kind == TokenKind::Comment);
    let edits = comments.map(|one| Edit::replace(one.span(), raw_bytes::readable(one.text)));
    lexer::edited(text, edits)
}
