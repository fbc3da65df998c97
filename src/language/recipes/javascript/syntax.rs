//! How JavaScript and TypeScript are cut into tokens.

use crate::language::lexer::{self, Quote, Syntax, Token, TokenKind, Upcoming};

pub static SYNTAX: Syntax = Syntax {
    quotes: &[Quote::DOUBLE, Quote::SINGLE, Quote::over_lines("`")],
    operators: &[
        Syntax::USUAL_OPERATORS,
        &[
            "++", "--", "===", "!==", "=>", "**", "**=", ">>>", ">>>=", "??", "??=", "&&=", "||=",
        ],
    ],
    own_token,
    ..Syntax::C_LIKE
};

fn own_token(upcoming: &Upcoming) -> Option<(TokenKind, usize)> {
    let rest = upcoming.rest;
    match rest.as_bytes() {
        [b'#', b'!', ..] => Some((TokenKind::Comment, lexer::line_length(rest))),
        [b'#', ..] => {
            let after = rest[1..].trim_start_matches(lexer::is_word_letter);
            Some((TokenKind::Word, rest.len() - after.len()))
        }
        [b'/', b'/' | b'*', ..] => None,
        [b'/', ..] if upcoming.previous.is_none_or(wants_a_value) => {
            Some((TokenKind::Literal, regular_expression_length(rest)?))
        }
        _ => None,
    }
}

/// A slash starts a regular expression where a division could not stand.
fn wants_a_value(previous: Token) -> bool {
    let marks = ['=', '(', '[', ',', ':', '!', '&', '|', '?', ';', '{', '>'];
    previous.text == "return"
        || previous.kind == TokenKind::Punctuation && previous.text.ends_with(marks)
}

fn regular_expression_length(rest: &str) -> Option<usize> {
    let mut is_in_class = false;
    let mut is_escaped = false;
    let mut has_slash = false;
    for (at, byte) in rest.bytes().enumerate().skip(1) {
        match byte {
            b'\n' => return has_slash.then_some(at),
            _ if is_escaped => {}
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            b'/' if !is_in_class => {
                let after_flags = rest[at + 1..].trim_start_matches(lexer::is_word_letter);
                return Some(rest.len() - after_flags.len());
            }
            // If it is never closed it takes the whole line, which is then not searched again from here.
            b'/' => has_slash = true,
            _ => {}
        }
        is_escaped = !is_escaped && byte == b'\\';
    }
    has_slash.then_some(rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_own_forms_are_cut_rightly() {
        for (text, tokens) in [
            (
                "a = /['/]\\//g / b / c",
                &["a", "=", "/['/]\\//g", "/", "b", "/", "c"][..],
            ),
            ("a! / 2\n'/'", &["a", "!", "/", "2", "'/'"][..]),
            (
                "#!/bin/node\nthis.#a === `\n\\``",
                &["#!/bin/node", "this", ".", "#a", "===", "`\n\\``"][..],
            ),
        ] {
            let found = crate::language::lexer::lex(text, &SYNTAX).map(|token| token.text);
            assert_eq!(Vec::from_iter(found), tokens);
        }
    }
}
