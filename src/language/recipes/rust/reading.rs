//! Reads the functions and methods of a Rust source.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Token, Tokens};
use crate::language::reading::declared::{Declared, DeclaredParam};
use crate::language::reading::names::declared_name;
use crate::language::reading::outline::{self, Mention};

/// A method's `self` is not among its parameters.
pub fn definitions<'a>(code: &'a [Token<'a>]) -> Vec<Mention<'a>> {
    let mut definitions = outline::mentions(code);
    definitions.retain(|found| {
        code.text_before(found.at) == "fn"
            && found.scopes.iter().all(|scope| segment(scope).is_some())
    });
    for found in &mut definitions {
        let first = found.parameters.first().copied().unwrap_or_default();
        if first.until_mark(":").words().next_back() == Some("self") {
            found.parameters.remove(0);
            found.has_receiver = true;
        }
    }
    definitions
}

/// The name that a `mod` or `impl` block adds to a path. Other blocks, and tests, have none.
pub fn segment<'a>(header: &[Token<'a>]) -> Option<&'a str> {
    if header.has("cfg ( test )") {
        None
    } else if header.has("impl") && !header.has("fn") {
        declared_name(header, &["impl", "for"])
    } else {
        declared_name(header, &["mod"])
    }
}

pub fn declared(text: &str) -> Vec<Declared> {
    definitions(&lexer::code(text, &SYNTAX))
        .iter()
        .map(declaration)
        .collect()
}

fn declaration(found: &Mention) -> Declared {
    let class = found.scopes.last().and_then(|scope| segment(scope));
    let name = match (class, found.name) {
        (Some(class), "new") => class,
        (_, name) => name,
    };
    Declared {
        class: class.map(String::from),
        name: name.into(),
        params: found
            .parameters
            .iter()
            .copied()
            .map(DeclaredParam::with_colon)
            .collect(),
        returns: match found.after.until_mark("{;") {
            [arrow, ty @ ..] if arrow.text == "->" => ty.written(),
            _ => "void".into(),
        },
        is_private: !found.before.has("pub") && class == Some("Solution"),
        mentions: 0,
    }
}

/// Whatever outlives a call is reached through a `static`, which a macro such as `lazy_static` may declare.
pub fn has_static(text: &str) -> bool {
    let code = lexer::code(text, &SYNTAX);
    (0..code.len()).any(|at| {
        code[at].is_word() && code[at].text.contains("static") && code.text_before(at) != "'"
    })
}
