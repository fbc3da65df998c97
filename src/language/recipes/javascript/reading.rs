//! Reads the functions and classes of JavaScript and TypeScript without running them.

use std::sync::LazyLock;

use regex::Regex;

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Token, Tokens};
use crate::language::reading::declared::{Declared, DeclaredParam};

/// A tag of a JSDoc comment.
static DOCUMENTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"@(param|returns?)\s*\{([^}]*)\}\s*([\w$]*)").expect("valid"));
const STATEMENTS: [&str; 7] = ["if", "for", "while", "switch", "catch", "function", "with"];

/// A function at the top level, or a method of a class there.
pub struct Definition {
    pub declared: Declared,
    pub line: usize,
    /// Such a definition is made before any assignment is, wherever it stands.
    pub is_hoisted: bool,
}

/// What stands before a `(` that may open a function's parameters.
struct FunctionHead<'a> {
    /// The position of its first token.
    start: usize,
    name: &'a str,
    /// The `A` of `A.prototype.name = `.
    owner: Option<&'a str>,
    /// Any `function` or `private` just before the name.
    keyword: Option<&'a str>,
}

pub fn declared(text: &str) -> Vec<Declared> {
    let mut declared: Vec<Declared> = definitions(text, &lexer::code(text, &SYNTAX))
        .into_iter()
        .map(|one| one.declared)
        .collect();
    let classes: Vec<String> = declared
        .iter()
        .filter_map(|one| one.class.clone())
        .collect();
    // A function whose prototype has methods is a constructor.
    for one in declared
        .iter_mut()
        .filter(|one| classes.contains(&one.name))
    {
        one.class = Some(one.name.clone());
    }
    declared
}

/// `code` is that of `text`.
pub fn definitions(text: &str, code: &[Token]) -> Vec<Definition> {
    let mut definitions = Vec::new();
    let mut class = None;
    let mut statement = 0;
    for (at, depth) in code.brace_depths().into_iter().enumerate() {
        match code[at].text {
            "class" if depth == 0 => class = code.word_at(at + 1),
            "}" | "(" if depth == 0 => class = None,
            _ => {}
        }
        if code[at].is_any(&["{", "}", ";"]) {
            statement = code[at].at;
        } else if code[at].text == "("
            && depth == isize::from(class.is_some())
            && let Some(head) = function_head(code, at)
            && let Some(mut declared) = declaration(&head, class, &code[at..])
        {
            let first = code[head.start];
            add_documented_types(&mut declared, &text[statement..first.at]);
            definitions.push(Definition {
                declared,
                line: first.line,
                is_hoisted: class.is_none() && head.keyword.is_some(),
            });
        }
    }
    definitions
}

/// `open` is the position of the `(`.
fn function_head<'a>(code: &[Token<'a>], open: usize) -> Option<FunctionHead<'a>> {
    let head = assigned_head(code, open).or_else(|| plain_head(code, open))?;
    (!STATEMENTS.contains(&head.name)).then_some(head)
}

/// `name = (`, `name = function (` or `name = function other(`.
fn assigned_head<'a>(code: &[Token<'a>], open: usize) -> Option<FunctionHead<'a>> {
    let mut equals = open.checked_sub(1)?;
    if code.text_before(equals) == "function" && code[equals].is_word() {
        equals -= 1;
    }
    while code[equals].is_any(&["function", "async"]) {
        equals = equals.checked_sub(1)?;
    }
    if code[equals].text != "=" {
        return None;
    }
    let at = equals.checked_sub(1)?;
    let owner = at
        .checked_sub(4)
        .filter(|owner| code.has_at(owner + 1, ". prototype ."));
    Some(FunctionHead {
        start: owner.unwrap_or(at),
        name: code.word_at(at)?,
        owner: owner.and_then(|owner| code.word_at(owner)),
        keyword: None,
    })
}

/// `name(` or `name<T>(`.
fn plain_head<'a>(code: &[Token<'a>], open: usize) -> Option<FunctionHead<'a>> {
    let at = code.start_of_generics(open).checked_sub(1)?;
    let keyword = Some(code.text_before(at)).filter(|word| ["function", "private"].contains(word));
    Some(FunctionHead {
        start: at - usize::from(keyword.is_some()),
        name: code.word_at(at)?,
        owner: None,
        keyword,
    })
}

/// `code` starts at the `(`. `None` if no body follows, so that it is a call.
fn declaration(head: &FunctionHead, class: Option<&str>, code: &[Token]) -> Option<Declared> {
    let (mut params, after) = code.list(0)?;
    let annotation = match after.text_at(0) {
        ":" => after.until_mark("{;="),
        _ => &[],
    };
    if !["{", "=>"].contains(&after.text_at(annotation.len())) {
        return None;
    }
    // One with a default value is the function's own, for its recursion.
    params.retain(|param| !param.has_mark("="));
    let name = match (class, head.name) {
        (Some(class), "constructor") => class,
        (_, name) => name,
    };
    Some(Declared {
        class: head.owner.or(class).map(String::from),
        name: name.into(),
        params: params.into_iter().map(DeclaredParam::with_colon).collect(),
        returns: annotation.get(1..).unwrap_or_default().written(),
        is_private: head.name.starts_with(['#', '_']) || head.keyword == Some("private"),
        mentions: 0,
    })
}

pub fn top_level_names<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let keywords = ["class", "function", "const", "let", "var"];
    let depths = code.brace_depths();
    let starts = (0..code.len()).filter(|&at| depths[at] == 0 && code[at].is_any(&keywords));
    let names = starts.filter_map(|at| code.word_at(at + 1));
    names.filter(|name| *name != "extends").collect()
}

fn add_documented_types(declared: &mut Declared, before: &str) {
    let comment = before.rsplit("/**").next().unwrap_or_default();
    for found in DOCUMENTED.captures_iter(comment) {
        let ty = match declared
            .params
            .iter_mut()
            .find(|param| param.name == found[3])
        {
            Some(param) if &found[1] == "param" => &mut param.ty,
            _ if &found[1] == "param" => continue,
            _ => &mut declared.returns,
        };
        if ty.is_empty() {
            *ty = found[2].into();
        }
    }
}
