//! Reads the functions and methods of a C++ source.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Token, Tokens};
use crate::language::reading::declared::Declared;
use crate::language::reading::names::declared_name;
use crate::language::reading::outline::{self, Mention};

pub fn definitions<'a>(code: &'a [Token<'a>]) -> Vec<Mention<'a>> {
    let mut definitions = outline::mentions(code);
    definitions.retain(|found| {
        (found.follows_word_or(&['&', '*', '>', ':']) || class_of(found) == Some(found.name))
            && !found.before.has_mark("=~")
            && (found.scopes.iter())
                .all(|scope| scope.has("namespace") || class_name(scope).is_some())
    });
    for found in &mut definitions {
        found.is_exposed = found.is_in("public");
    }
    definitions
}

pub fn declared(text: &str) -> Vec<Declared> {
    let code = lexer::code(text, &SYNTAX);
    let mut definitions = definitions(&code);
    // What follows a constructor's parameters starts its members, and is no function.
    definitions.retain(|found| !found.before.has(")"));
    let declared = definitions.iter().map(|found| Declared {
        is_private: class_of(found).is_some()
            && last_label(&code, found).is_some_and(|label| label != "public" && label != "struct"),
        ..Declared::with_types_first(found, class_of(found))
    });
    declared.collect()
}

/// The last label before a method. To take it for private by mistake does no harm.
pub fn last_label<'a>(code: &[Token<'a>], method: &Mention) -> Option<&'a str> {
    let labels = ["public", "private", "protected", "class", "struct"];
    code[..method.at]
        .words()
        .rfind(|word| labels.contains(word))
}

pub fn class_of<'a>(found: &Mention<'a>) -> Option<&'a str> {
    class_name(found.scopes.last()?)
}

/// The name that a class or a namespace adds to a path.
pub fn scope_name<'a>(header: &[Token<'a>]) -> Option<&'a str> {
    class_name(header).or(declared_name(header, &["namespace"]))
}

fn class_name<'a>(header: &[Token<'a>]) -> Option<&'a str> {
    if header.has("(") {
        return None;
    }
    declared_name(header, &["class", "struct"])
}
