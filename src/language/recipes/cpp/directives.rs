//! Reads the lines of C and C++ that are for the preprocessor.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Syntax, Token, TokenKind};
use crate::language::reading::names;

/// A line such as `#include <map>`, whose `word` is `include`.
#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub word: &'a str,
    pub rest: &'a str,
}

/// A header's name, and whether it stood between quotes or between angle brackets.
pub struct HeaderName<'a> {
    pub name: &'a str,
    pub is_quoted: bool,
}

impl<'a> Directive<'a> {
    fn parse(line: &'a str) -> Option<Directive<'a>> {
        let line = after_blanks(line.trim().strip_prefix('#')?);
        let rest = line.trim_start_matches(|letter: char| letter.is_alphabetic() || letter == '_');
        Some(Directive {
            word: &line[..line.len() - rest.len()],
            rest: after_blanks(rest),
        })
    }

    pub fn is_include(&self) -> bool {
        ["include", "include_next", "import", "embed"].contains(&self.word)
    }
}

impl<'a> HeaderName<'a> {
    pub fn at_start_of(text: &'a str) -> Option<HeaderName<'a>> {
        let is_quoted = text.starts_with('"');
        let end = if is_quoted { '"' } else { '>' };
        let (name, _) = text.strip_prefix(['"', '<'])?.split_once(end)?;
        Some(HeaderName { name, is_quoted })
    }
}

/// To the preprocessor a comment is a blank, and so is the backslash that joins two lines.
fn after_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\\');
        match text
            .strip_prefix("/*")
            .and_then(|rest| rest.split_once("*/"))
        {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}

/// Each directive as a whole, with the comments and the joined lines that it has.
pub fn whole(text: &str) -> impl Iterator<Item = Directive<'_>> {
    let tokens = lexer::lex(text, &SYNTAX).filter(|token| token.kind == TokenKind::Directive);
    tokens.filter_map(|token| Directive::parse(token.text))
}

/// Every directive, even in a block comment or in a branch that is not taken.
pub fn all(text: &str) -> impl Iterator<Item = Directive<'_>> {
    let holders = lexer::lex(text, &SYNTAX)
        .filter(|token| matches!(token.kind, TokenKind::Directive | TokenKind::Comment));
    holders
        .flat_map(|token| token.text.split(['\n', '\r']))
        .flat_map(|line| line.split("*/"))
        .filter_map(Directive::parse)
}

/// The directives before the first line of code, or the first that goes on over a backslash.
pub fn opening(text: &str) -> Vec<Directive<'_>> {
    let tokens = lexer::lex(text, &SYNTAX).filter(|token| token.kind != TokenKind::Comment);
    tokens
        .take_while(|token| token.kind == TokenKind::Directive)
        .map(first_line)
        .take_while(|line| !line.trim_end().ends_with('\\'))
        .filter_map(Directive::parse)
        .collect()
}

fn first_line(token: Token<'_>) -> &str {
    &token.text[..lexer::line_length(token.text)]
}

/// A `main` under `#if` does not count, since it tests a library.
pub fn defines_main(text: &str, syntax: &'static Syntax) -> bool {
    let tokens = lexer::lex(text, syntax).filter(|token| token.kind != TokenKind::Comment);
    let tokens = Vec::from_iter(tokens);
    let mut conditions = 0;
    for (at, token) in tokens.iter().enumerate() {
        match Directive::parse(token.text) {
            Some(directive) if directive.word.starts_with("if") => conditions += 1,
            Some(directive) if directive.word == "endif" => conditions -= 1,
            None if conditions <= 0 && names::is_main_at(&tokens, at) => return true,
            _ => {}
        }
    }
    false
}
