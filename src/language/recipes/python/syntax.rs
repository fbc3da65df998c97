//! How Python is cut into tokens, and those into statements.

use crate::language::lexer::{Quote, Syntax, Token, Tokens};

pub static SYNTAX: Syntax = Syntax {
    line_comment: Some("#"),
    quotes: &[
        Quote::over_lines("\"\"\""),
        Quote::over_lines("'''"),
        Quote::DOUBLE,
        Quote::SINGLE,
    ],
    literal_prefixes: &["r", "b", "f", "u", "rb", "br", "rf", "fr"],
    operators: &[Syntax::USUAL_OPERATORS, &["**", "**=", "//", "//=", ":="]],
    joins_lines: true,
    ..Syntax::PLAIN
};

/// The tokens of each line, where a line break inside brackets does not count.
pub fn logical_lines<'a>(mut code: &'a [Token<'a>]) -> impl Iterator<Item = &'a [Token<'a>]> {
    std::iter::from_fn(move || {
        let mut end = 0;
        while code
            .get(end)
            .is_some_and(|token| end == 0 || !token.starts_line)
        {
            end = code.closing(end).unwrap_or(end) + 1;
        }
        code.split_off(..end).filter(|line| !line.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_own_forms_are_cut_rightly() {
        for (text, tokens) in [
            (
                "rb'a' f'''\n'b' ''' # c",
                &["rb'a'", "f'''\n'b' '''", "# c"][..],
            ),
            ("a //= \\\n --b", &["a", "//=", "-", "-", "b"][..]),
        ] {
            let found = crate::language::lexer::lex(text, &SYNTAX).map(|token| token.text);
            assert_eq!(Vec::from_iter(found), tokens);
        }
    }
}
