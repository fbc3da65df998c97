//! The numbers and the quoted words in a source.

use std::collections::BTreeSet;

use crate::input::parse_integer;
use crate::language::lexer::{Syntax, Token, TokenKind, Tokens, code};

/// What is written out in some sources.
#[derive(Default)]
pub struct Literals {
    pub numbers: BTreeSet<i64>,
    pub words: BTreeSet<String>,
}

impl Literals {
    pub fn add(&mut self, text: &str, syntax: &'static Syntax) {
        let code = code(text, syntax);
        for (at, token) in code.iter().enumerate() {
            self.words.extend(token.quoted().map(String::from));
            let Some(number) = whole_number(token) else {
                continue;
            };
            self.numbers.insert(number);
            let exponent = code.get(at + 2).and_then(whole_number);
            let exponent = exponent.and_then(|exponent| u32::try_from(exponent).ok());
            self.numbers
                .extend(exponent.and_then(|exponent| match code.text_at(at + 1) {
                    "**" => number.checked_pow(exponent),
                    "<<" => number.checked_mul(2_i64.checked_pow(exponent)?),
                    _ => None,
                }));
        }
    }
}

/// Reads `7`, `1'000`, `1e9`, `0x3f` and `5LL` alike.
pub fn whole_number(token: &Token) -> Option<i64> {
    if token.kind != TokenKind::Number {
        return None;
    }
    let digits = token
        .text
        .split(['l', 'L', 'u', 'U', 'i', 'n'])
        .next()?
        .replace(['_', '\''], "");
    match digits.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => parse_integer(&digits),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_any_spelling_and_comments_are_not() {
        let mut found = Literals::default();
        found.add(
            r#"f(1e9, 0x10, 5LL, 3 << 4, 2.5, "ab", 'c'); // 77 "no""#,
            &Syntax::C_LIKE,
        );
        assert_eq!(found.numbers, [3, 4, 5, 16, 48, 1_000_000_000].into());
        assert_eq!(found.words, ["ab".into(), "c".into()].into());
    }
}
