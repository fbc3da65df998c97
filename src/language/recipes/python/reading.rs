//! Reads the functions of a starter file. Python's own `ast` would refuse one, whose bodies are empty.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Token, Tokens};
use crate::language::reading::declared::{Declared, DeclaredParam};

pub fn declared(text: &str) -> Vec<Declared> {
    let code = lexer::code(text, &SYNTAX);
    let mut declared = Vec::new();
    // Each enclosing definition has its indent here, and its name if it is a class.
    let mut around: Vec<(usize, Option<&str>)> = Vec::new();
    for (at, keyword) in code.iter().enumerate() {
        let is_function = keyword.text == "def" && code.text_at(at + 2) == "(";
        if keyword.starts_line
            && (is_function || keyword.text == "class")
            && let Some(name) = code.word_at(at + 1)
        {
            around.retain(|(outer, _)| *outer < keyword.column);
            if is_function && matches!(around[..], [] | [(_, Some(_))]) {
                let class = around.first().and_then(|(_, class)| *class);
                declared.push(function(text, &code[at + 2..], class, name));
            }
            around.push((keyword.column, (!is_function).then_some(name)));
        }
    }
    declared
}

/// `code` starts at the `(`.
fn function(text: &str, code: &[Token], class: Option<&str>, name: &str) -> Declared {
    let (params, after) = code.list(0).unwrap_or_default();
    let head = after.until_mark(":");
    let next = after
        .places("def")
        .next()
        .map_or(text.len(), |at| after[at].at);
    let body = &text[after.first().map_or(next, |first| first.at)..next];
    let mut params = Vec::from_iter(params.into_iter().map(DeclaredParam::with_colon));
    params.retain(|param| !["self", ""].contains(&param.name.as_str()));
    for param in params.iter_mut().filter(|param| param.ty.is_empty()) {
        param.ty = documented(body, &format!(":type {}:", param.name));
    }
    let is_constructor = name == "__init__";
    Declared {
        class: class.map(String::from),
        name: if is_constructor {
            class.unwrap_or(name)
        } else {
            name
        }
        .into(),
        params,
        returns: match head {
            [arrow, ty @ ..] if arrow.text == "->" => ty.written(),
            _ => documented(body, ":rtype:"),
        },
        is_private: name.starts_with('_') && !is_constructor,
        mentions: 0,
    }
}

/// The rest of the docstring's line that has the label.
fn documented(body: &str, label: &str) -> String {
    let (_, rest) = body.split_once(label).unwrap_or_default();
    rest.lines().next().unwrap_or_default().trim().into()
}
