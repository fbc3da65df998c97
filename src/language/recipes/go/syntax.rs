//! How Go is cut into tokens.

use crate::language::lexer::{Quote, Syntax};

pub static SYNTAX: Syntax = Syntax {
    quotes: &[Quote::DOUBLE, Quote::SINGLE, Quote::raw("`")],
    operators: &[
        Syntax::USUAL_OPERATORS,
        &["++", "--", ":=", "<-", "&^", "&^="],
    ],
    ..Syntax::C_LIKE
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_own_forms_are_cut_rightly() {
        for (text, tokens) in [
            ("a:=`\\\n\\`<-c", &["a", ":=", "`\\\n\\`", "<-", "c"][..]),
            ("'\"'+b", &["'\"'", "+", "b"][..]),
        ] {
            let found = crate::language::lexer::lex(text, &SYNTAX).map(|token| token.text);
            assert_eq!(Vec::from_iter(found), tokens);
        }
    }
}
