//! Reads the functions and methods of a Go source.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Token, Tokens};
use crate::language::reading::declared::{Declared, DeclaredParam};

/// LeetCode calls every class's constructor this.
pub const CONSTRUCTOR: &str = "Constructor";

/// Each function as it is written, with a method's receiver as its class.
pub fn functions(text: &str) -> Vec<Declared> {
    let code = lexer::code(text, &SYNTAX);
    let starts = code.places("func").filter(|at| code[*at].starts_line);
    starts.filter_map(|at| function(&code[at + 1..])).collect()
}

/// `code` is what follows the word `func`.
fn function(mut code: &[Token]) -> Option<Declared> {
    let mut class = None;
    if code.text_at(0) == "(" {
        let close = code.closing(0)?;
        class = Some(receiver_type(&code[1..close])?);
        code = &code[close + 1..];
    }
    let name = code.word_at(0)?;
    if code.text_at(1) != "(" {
        return None;
    }
    let (params, after) = code.list(1).unwrap_or_default();
    Some(Declared {
        class: class.map(String::from),
        name: name.into(),
        params: parameters(&params),
        returns: result_type(after),
        ..Declared::default()
    })
}

fn receiver_type<'a>(receiver: &[Token<'a>]) -> Option<&'a str> {
    match receiver {
        [_, ty] => Some(ty.text),
        [_, star, ty] if star.text == "*" => Some(ty.text),
        _ => None,
    }
}

fn parameters(written: &[&[Token]]) -> Vec<DeclaredParam> {
    let mut params = Vec::new();
    let mut ty = String::new();
    // In `a, b int`, a name has the type of the one after it.
    for tokens in written.iter().rev() {
        if tokens[0].is_word() && tokens.len() > 1 {
            ty = tokens[1..].written();
        }
        params.push(DeclaredParam {
            name: tokens.words().next().unwrap_or_default().into(),
            ty: ty.clone(),
        });
    }
    params.reverse();
    params
}

/// `after` is the code that follows the parameters.
fn result_type(after: &[Token]) -> String {
    let on_the_line = after.iter().enumerate().take_while(|&(at, token)| {
        let opens_body = token.text == "{" && after.text_before(at) != "interface";
        !token.starts_line && !opens_body
    });
    let result = after[..on_the_line.count()]
        .written()
        .replace("interface{}", "any");
    // A result may have a name.
    let last = result
        .trim_matches(['(', ')'])
        .split_whitespace()
        .next_back();
    last.unwrap_or("void").into()
}

pub fn declared(text: &str) -> Vec<Declared> {
    let mut functions = functions(text);
    for constructor in functions.iter_mut().filter(|one| one.name == CONSTRUCTOR) {
        constructor.name = constructor.returns.trim_start_matches('*').into();
        constructor.class = Some(constructor.name.clone());
    }
    functions
}
