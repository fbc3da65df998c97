//! The lexer on a syntax of no one language. Each recipe's `syntax.rs` tests its own.

use proptest::prelude::*;

use super::TokenKind::{Comment, Literal, Number, Punctuation, Word};
use super::*;
use crate::language::recipes::BUILT_IN;

fn texts(text: &str) -> Vec<&str> {
    lex(text, &Syntax::C_LIKE).map(|token| token.text).collect()
}

fn code_of(text: &str) -> Vec<Token<'_>> {
    code(text, &Syntax::C_LIKE)
}

#[test]
fn each_token_has_its_kind_and_its_place() {
    let text = "é1 <= 2 // x\n  /* y */ \"a\\\"b\";";
    let tokens = lex(text, &Syntax::C_LIKE);
    let found = tokens.map(|one| {
        (
            one.kind,
            &text[one.span()],
            one.line,
            one.column,
            one.starts_line,
        )
    });
    assert_eq!(
        Vec::from_iter(found),
        [
            (Word, "é1", 1, 0, true),
            (Punctuation, "<=", 1, 4, false),
            (Number, "2", 1, 7, false),
            (Comment, "// x", 1, 9, false),
            (Comment, "/* y */", 2, 2, true),
            (Literal, "\"a\\\"b\"", 2, 10, true),
            (Punctuation, ";", 2, 16, false),
        ]
    );
}

#[test]
fn a_number_has_its_point_exponent_and_suffix() {
    for number in ["1", "1.", ".5", "1.5e-9", "1.e9", "0x1p+3", "1_000u64"] {
        assert_eq!(texts(number), [number]);
    }
    assert_eq!(texts("1e9+7"), ["1e9", "+", "7"]);
    assert_eq!(texts("0xe+1"), ["0xe", "+", "1"]);
    assert_eq!(texts("0..9"), ["0", ".", ".", "9"]);
    assert_eq!(texts("1.max"), ["1", ".", "max"]);
    assert_eq!(texts("pair.0"), ["pair", ".", "0"]);
}

#[test]
fn the_longest_operator_is_taken() {
    assert_eq!(texts("a<<=-b--"), ["a", "<<=", "-", "b", "--"]);
}

#[test]
fn an_open_literal_ends_with_its_line_and_an_open_comment_with_the_text() {
    assert_eq!(texts("'a\nb /* c\nd"), ["'a", "b", "/* c\nd"]);
    assert_eq!(texts("\"a\\\r\nb\" \"\\"), ["\"a\\\r\nb\"", "\"\\"]);
}

#[test]
fn a_search_finds_only_code() {
    let code = code_of("f (x) \"f(x)\" /* f(x) */ gf(x) f/**/(x)");
    assert_eq!(Vec::from_iter(code.places("f ( x")), [0, 9]);
    assert_eq!(code[4].quoted(), Some("f(x)"));
    assert_eq!(code[9..].written(), "f (x)");
    assert_eq!(
        Vec::from_iter(all_words("a /* 2b */ 'c'")),
        ["a", "2b", "c"]
    );
    assert_eq!(
        without_comments("a/*\n*/'//'", &Syntax::C_LIKE),
        "a  \n  '//'"
    );
}

#[test]
fn brackets_are_matched_around_those_that_are_not() {
    let code = code_of("{ ( [ ] ')' } )");
    let closings = Vec::from_iter((0..4).map(|at| code.closing(at)));
    assert_eq!(closings, [Some(5), None, Some(3), None]);
    assert_eq!(code[2..].closing(0), Some(1));
    assert_eq!(code[..5].closing(0), None);
    assert_eq!(code.brace_depths(), [0, 1, 1, 1, 1, 0, 0]);
}

#[test]
fn a_list_is_split_at_its_own_commas() {
    let code = code_of("f<A<B>>(Map<K, V<T>> a, b = g(1, 2) << 3, c,) rest");
    assert_eq!(code.start_of_generics(6), 1);
    let (items, rest) = code.list(6).unwrap();
    let items = Vec::from_iter(items.iter().map(|item| item.written()));
    assert_eq!(items, ["Map<K, V<T>> a", "b = g(1, 2) << 3", "c"]);
    assert_eq!(rest.written(), "rest");
}

#[test]
fn edits_go_by_places_in_the_original() {
    let text = "if (a < b) f(); // a < b";
    let code = code_of(text);
    let slips = code
        .places("<")
        .map(|at| Edit::replace(code[at].span(), "<="));
    assert_eq!(edited(text, slips), "if (a <= b) f(); // a < b");
    let edits = [
        Edit::erase("ab\ncd", 0..4),
        Edit::insert(2, "lost"),
        Edit::insert(0, "1"),
        Edit::insert(0, "2"),
    ];
    assert_eq!(edited("ab\ncd", edits), "12  \n d");
}

fn syntaxes() -> impl Iterator<Item = &'static Syntax> {
    BUILT_IN.iter().filter_map(|recipe| recipe.syntax)
}

/// Quadratic time would keep each of the texts busy for many minutes.
#[test]
fn hostile_texts_take_linear_time() {
    for piece in [
        "([", "([)", "=/[", "=/[=/]", "R\"", "r#", "/*", "#if 0\n", ">(",
    ] {
        let text = piece.repeat(100_000);
        for syntax in syntaxes() {
            let code = code(&text, syntax);
            let items = (0..code.len()).filter_map(|at| code.list(at));
            assert!(items.map(|(items, _)| items.len()).sum::<usize>() <= code.len());
        }
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\0", "é", "\u{a0}", "\n", "\r", " ", "(", ")", "{", "}", "[", "]", "<", ">", "=", ".", "1", "e",
    "\"", "\"\"\"", "'", "`", "\\", "/", "/*", "*/", "#", "#if 0", "#else", "#!", "R", "r", "b", "@",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn tokens_cover_any_text_in_order(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24)) {
        let text = pieces.concat();
        for syntax in syntaxes() {
            let mut end = 0;
            for token in lex(&text, syntax) {
                prop_assert!(!token.text.is_empty() && token.text == &text[token.span()]);
                prop_assert!(text[end..token.at].replace('\\', "").trim().is_empty());
                prop_assert_eq!(token.line, text[..token.at].matches('\n').count() + 1);
                end = token.end();
            }
            prop_assert!(text[end..].replace('\\', "").trim().is_empty());
        }
    }
}
