//! Tells an ES module from a script, and makes a script of one, whose declarations the driver can see.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Edit, Token, Tokens};

pub fn is_module(text: &str) -> bool {
    let code = lexer::code(text, &SYNTAX);
    (0..code.len()).any(|at| is_import_or_export(&code, at)) || awaits_at_top(&code)
}

/// Either word may also be a property's name, and `import` may be called.
fn is_import_or_export(code: &[Token], at: usize) -> bool {
    code[at].is_any(&["import", "export"])
        && (code[at].starts_line || [";", "}"].contains(&code.text_before(at)))
        && code.get(at + 1).is_some_and(|next| !next.has_mark("(.:=;"))
}

/// Whether an `await` stands outside every `async` function.
fn awaits_at_top(code: &[Token]) -> bool {
    let mut at = 0;
    while at < code.len() {
        let is_keyword = code.text_before(at) != "."
            && code
                .get(at + 1)
                .is_some_and(|next| !next.has_mark(".:=,;)"));
        match code[at].text {
            "await" if is_keyword => return true,
            "async" if is_keyword => at = end_of_function(code, at),
            _ => {}
        }
        at += 1;
    }
    false
}

/// The position of the last token of the function that starts at `at`, with a block or an expression.
fn end_of_function(code: &[Token], mut at: usize) -> usize {
    let mut is_expression = false;
    while let Some(next) = code.get(at + 1) {
        let goes_on = code[at].has_mark("=>+-*/%&|?:<") || next.has_mark(".+-*/%&|?:<>=");
        if next.is_any(&[",", ";", ")", "]", "}"]) || is_expression && next.starts_line && !goes_on
        {
            break;
        }
        is_expression |= code[at].text == "=>" && next.text != "{";
        at = code.closing(at + 1).unwrap_or(at + 1);
        if next.text == "{" && !is_expression {
            break;
        }
    }
    at
}

/// `code` is that of `text`. No line moves.
pub fn as_script(text: &str, code: &[Token]) -> String {
    let depths = code.brace_depths();
    let statements = (0..code.len())
        .filter(|&at| is_import_or_export(code, at) && (depths[at] == 0 || code[at].column == 0));
    let edits = statements.filter_map(|at| match code[at].text {
        "export" => Some(without_export(text, &code[at..])),
        "import" => as_require(&code[at..]),
        _ => None,
    });
    lexer::edited(text, edits)
}

/// `code` starts with the word `export`.
fn without_export(text: &str, code: &[Token]) -> Edit {
    let is_declaration = ["function", "class"].contains(&code.text_at(2))
        && code.word_at(3).is_some_and(|name| name != "extends");
    let last = match code.text_at(1) {
        "default" if !is_declaration => return Edit::replace(code[..2].span(), "module.exports ="),
        "default" => 1,
        "{" => code.closing(1).unwrap_or(0),
        "*" => code
            .iter()
            .position(|token| token.quoted().is_some())
            .unwrap_or(0),
        _ => 0,
    };
    Edit::erase(text, code[..=last].span())
}

/// `code` starts with `import NAME, * as ALL, { A as B } from "MODULE"`, of which only the module must be there.
fn as_require(code: &[Token]) -> Option<Edit> {
    let mut bindings = Vec::new();
    let mut at = 1;
    if let Some(name) = code.word_at(at) {
        bindings.push(name.to_string());
        at += 1 + usize::from(code.text_at(at + 1) == ",");
    }
    if code.has_at(at, "* as") {
        bindings.push(code.word_at(at + 2)?.into());
        at += 3;
    } else if code.text_at(at) == "{" {
        let close = code.closing(at)?;
        bindings.push(code[at..=close].written().replace(" as ", ": "));
        at = close + 1;
    }
    at += usize::from(code.text_at(at) == "from");
    let module = code.get(at).filter(|token| token.quoted().is_some())?;
    let required = format!("require({})", module.text);
    let mut calls = required.clone();
    for binding in bindings {
        calls += &format!("; const {binding} = {required}");
    }
    calls += &"\n".repeat(module.line - code[0].line);
    Some(Edit::replace(code[..=at].span(), calls))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_becomes_a_script_on_the_same_lines() {
        let text = "import a, {b as c,\nd} from 'm';\nexport default () => `\nimport 'x'`";
        assert!(is_module(text));
        assert_eq!(
            as_script(text, &lexer::code(text, &SYNTAX)),
            "require('m'); const a = require('m'); const {b: c, d} = require('m')\n;\n\
             module.exports = () => `\nimport 'x'`"
        );
        assert!(is_module("const a = (await f())"));
        assert!(is_module(
            "async function f() {}\nif (a) { const {b} = await f() }"
        ));
        assert!(is_module("const f = async () => 1\nawait f()"));
        assert!(!is_module("async function f({a}) {\nawait a\n}"));
        assert!(!is_module(
            "f(async a =>\n 1 + await a, { async g() { await b } }); c.await"
        ));
        assert!(!is_module("import('a'); // export b\nc = {\nexport: 1}"));
    }
}
