//! One operator, or one well-known word, in the place of another.

use std::collections::HashSet;

use super::SlipFinder;
use super::SlipKind::{self, Comparison, NarrowerType, OffByOne, Operator};
use crate::language::lexer::{Token, TokenKind, Tokens};

const MISTAKEN: &[(&str, &str, SlipKind)] = &[
    ("<", "<=", Comparison),
    ("<=", "<", Comparison),
    (">", ">=", Comparison),
    (">=", ">", Comparison),
    ("<=", "==", Comparison),
    (">=", "==", Comparison),
    ("==", "<=", Comparison),
    ("==", ">=", Comparison),
    ("===", "<=", Comparison),
    ("===", ">=", Comparison),
    ("!=", "<", Comparison),
    ("!=", ">", Comparison),
    ("!==", "<", Comparison),
    ("!==", ">", Comparison),
    ("..=", "..", OffByOne),
    ("..", "..=", OffByOne),
    ("&&", "||", Operator),
    ("||", "&&", Operator),
    ("and", "or", Operator),
    ("or", "and", Operator),
    ("+", "-", Operator),
    ("-", "+", Operator),
    ("+=", "=", Operator),
    ("-=", "+=", Operator),
    ("|=", "=", Operator),
];

/// Each is mistaken for the other.
const OPPOSITES: &[(&str, &str)] = &[
    ("min", "max"),
    ("break", "continue"),
    ("true", "false"),
    ("True", "False"),
    ("lower_bound", "upper_bound"),
    ("bisect_left", "bisect_right"),
    ("floor", "ceil"),
    ("any", "all"),
];

/// Words that end an operand, though they look like a part of one.
const KEYWORDS: &[&str] = &[
    "return", "if", "elif", "else", "while", "for", "in", "and", "or", "not", "as", "case", "yield",
];

impl SlipFinder<'_> {
    pub(super) fn operators(&mut self) {
        let brackets = self.angle_brackets();
        for (at, token) in self.code.iter().enumerate() {
            let is_binary = at > 0 && ends_operand(&self.code[at - 1]) && !brackets.contains(&at);
            for (_, other, kind) in MISTAKEN
                .iter()
                .filter(|(own, ..)| is_binary && *own == token.text)
            {
                self.replace(*kind, at..at + 1, *other);
            }
            for (first, second) in OPPOSITES {
                if token.is_any(&[first, second]) {
                    let other = if token.text == *first { second } else { first };
                    self.replace(Operator, at..at + 1, *other);
                }
            }
            let has_right_side = is_binary && at + 1 < self.code.len();
            if has_right_side && token.text == "%" {
                self.remove(Operator, at..self.end_of_operand(at + 1));
            }
            if let Some((division, to_whole)) = self.words.whole_division
                && has_right_side
                && token.text == division
            {
                let (start, end) = (self.start_of_product(at), self.end_of_operand(at + 1));
                let through_float = format!(
                    "{to_whole}({} / {})",
                    self.text_of(start..at),
                    self.text_of(at + 1..end)
                );
                self.replace(NarrowerType, start..end, through_float);
            }
            if token.text == "abs"
                && self.code.text_at(at + 1) == "("
                && !matches!(self.code.text_before(at), "." | "::")
            {
                self.replace(Operator, at..at + 1, "");
            }
        }
    }

    /// The positions of the `<` and `>` that stand around types.
    fn angle_brackets(&self) -> HashSet<usize> {
        let mut brackets = HashSet::new();
        let is_of_type = |token: &Token| {
            token.kind != TokenKind::Punctuation
                || token.angles() != 0
                || ",::*&?.'[]()".contains(token.text)
        };
        for (at, token) in self.code.iter().enumerate() {
            if self.words.has_generics && token.angles() < 0 {
                let start = self.code.start_of_generics(at + 1);
                if start < at && self.code[start..at].iter().all(is_of_type) {
                    brackets.extend(start..=at);
                }
            }
        }
        brackets
    }

    /// The position after a name or a number at `at`, with the calls, indexes and fields that follow it.
    fn end_of_operand(&self, mut at: usize) -> usize {
        at += usize::from(self.code.text_at(at) == "-");
        loop {
            at = self.code.closing(at).unwrap_or(at) + 1;
            match self
                .code
                .get(at)
                .filter(|next| !next.starts_line)
                .map(|next| next.text)
            {
                Some("(" | "[") => {}
                Some("." | "::" | "**") => at += 1,
                _ => return at.min(self.code.len()),
            }
        }
    }

    /// The position at which the factors before the operator at `end` start.
    fn start_of_product(&self, end: usize) -> usize {
        let mut start = end;
        let mut depth = 0;
        while let Some(before) = start.checked_sub(1).map(|at| &self.code[at]) {
            depth += i32::from(before.is_any(&[")", "]"])) - i32::from(before.is_any(&["(", "["]));
            let is_within =
                ends_operand(before) || before.is_any(&["(", "[", ".", "*", "**", "/", "//", "%"]);
            if depth < 0 || depth == 0 && !is_within {
                break;
            }
            start -= 1;
            if depth == 0 && before.starts_line {
                break;
            }
        }
        start
    }
}

pub(super) fn ends_operand(token: &Token) -> bool {
    match token.kind {
        TokenKind::Word => !token.is_any(KEYWORDS),
        TokenKind::Number | TokenKind::Literal => true,
        TokenKind::Punctuation => token.is_any(&[")", "]", "++", "--"]),
        TokenKind::Comment | TokenKind::Directive => false,
    }
}
