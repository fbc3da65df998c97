//! A piece of a source, and its place.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    /// With its point, exponent and suffix, but not its sign.
    Number,
    /// One of the language's operators, or any other single character.
    Punctuation,
    /// A string, a character or a regular expression, with its prefix and its quotes.
    Literal,
    /// A comment, or other text that the compiler passes over.
    Comment,
    /// A whole line for a preprocessor.
    Directive,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The offset of its first byte in the source.
    pub at: usize,
    /// Counted from 1.
    pub line: usize,
    /// The number of bytes before it on its line.
    pub column: usize,
    /// Whether nothing but comments stands before it on its line.
    pub starts_line: bool,
    /// For an opening bracket that `code` has matched, the number of tokens to the closing one. Otherwise 0.
    pub(super) to_closing: u32,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    /// The token's bytes in the source.
    pub fn span(&self) -> Range<usize> {
        self.at..self.end()
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }

    /// Whether it is punctuation that has one of the characters, as `>=` has `=`.
    pub fn has_mark(&self, marks: &str) -> bool {
        self.kind == TokenKind::Punctuation && self.text.contains(|mark| marks.contains(mark))
    }

    /// The number of angle brackets that it opens, or less than 0 if it closes some.
    pub fn angles(&self) -> isize {
        match self.text {
            "<" => 1,
            ">" | ">=" => -1,
            ">>" | ">>=" => -2,
            ">>>" | ">>>=" => -3,
            _ => 0,
        }
    }

    /// What stands between a literal's quotes, with any escapes as they are written.
    pub fn quoted(&self) -> Option<&'a str> {
        if self.kind != TokenKind::Literal {
            return None;
        }
        let rest = self.text.trim_start_matches(is_word_letter);
        let rest = rest.trim_matches('#');
        let quote = rest.chars().next().filter(|mark| "\"'`".contains(*mark))?;
        Some(rest.trim_matches(quote))
    }
}

pub fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}
