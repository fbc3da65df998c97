//! How C and C++ are cut into tokens.

use crate::language::lexer::{self, Syntax, TokenKind, Upcoming};

pub static SYNTAX: Syntax = Syntax {
    own_token: |upcoming| for_preprocessor(upcoming).or_else(|| raw_string(upcoming.rest)),
    ..WITHIN_DIRECTIVE
};

const WITHIN_DIRECTIVE: Syntax = Syntax {
    literal_prefixes: &["L", "u", "u8"],
    operators: &[Syntax::USUAL_OPERATORS, &["++", "--", "::", "<=>"]],
    digit_separator: Some(b'\''),
    joins_lines: true,
    ..Syntax::C_LIKE
};

/// A directive, or the text that `#if 0` has made a comment of.
pub fn for_preprocessor(upcoming: &Upcoming) -> Option<(TokenKind, usize)> {
    let is_switched_off = (upcoming.previous)
        .is_some_and(|last| last.text.starts_with("#if 0") || last.text.starts_with("#elif 0"));
    if is_switched_off && let length @ 1.. = branch_length(upcoming.rest) {
        return Some((TokenKind::Comment, length));
    }
    if !upcoming.starts_line || !upcoming.rest.starts_with('#') {
        return None;
    }
    let tokens = lexer::lex(upcoming.rest, &WITHIN_DIRECTIVE);
    let last = tokens
        .take_while(|token| token.at == 0 || !token.starts_line)
        .last()?;
    Some((TokenKind::Directive, last.end()))
}

/// The length up to the directive that ends this branch of a condition.
fn branch_length(rest: &str) -> usize {
    let mut depth = 0;
    let mut length = 0;
    for line in rest.split_inclusive(['\n', '\r']) {
        let directive = line
            .trim_start()
            .strip_prefix('#')
            .unwrap_or_default()
            .trim_start();
        if directive.starts_with("if") {
            depth += 1;
        } else if depth == 0 && (directive.starts_with("el") || directive.starts_with("endif")) {
            break;
        } else if directive.starts_with("endif") {
            depth -= 1;
        }
        length += line.len();
    }
    length
}

/// `R"mark(...)mark"`.
fn raw_string(rest: &str) -> Option<(TokenKind, usize)> {
    const LONGEST_MARK: usize = 16;
    let openings = ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""];
    let start = openings
        .iter()
        .find(|opening| rest.starts_with(**opening))?
        .len();
    let mark = rest[start..]
        .bytes()
        .take(LONGEST_MARK + 1)
        .position(|byte| byte == b'(')?;
    let end = format!("){}\"", &rest[start..start + mark]);
    Some((
        TokenKind::Literal,
        lexer::length_through(rest, start + mark, &end),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_own_forms_are_cut_rightly() {
        for (text, tokens) in [
            (
                "1'000'000 L'a' a::b",
                &["1'000'000", "L'a'", "a", "::", "b"][..],
            ),
            ("R\"x(a)\"\n)x\" R", &["R\"x(a)\"\n)x\"", "R"][..]),
            (
                "#define A \\\n 1 /* {\n */\nb",
                &["#define A \\\n 1 /* {\n */", "b"][..],
            ),
            (
                "#error don't\n#define A \"/*\"\nb",
                &["#error don't", "#define A \"/*\"", "b"][..],
            ),
            (
                "#if 0\n#if A\n#endif\nit's\n#else\nb",
                &["#if 0", "#if A\n#endif\nit's\n", "#else", "b"][..],
            ),
        ] {
            let found = crate::language::lexer::lex(text, &SYNTAX).map(|token| token.text);
            assert_eq!(Vec::from_iter(found), tokens);
        }
    }
}
