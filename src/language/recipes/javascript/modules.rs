//! Tells an ES module from a script, and makes a script of one, whose declarations the driver can see.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Edit, Token, Tokens};

pub fn is_module(text: &str) -> bool {
    let code = lexer::code(text, &SYNTAX);
    (0..code.len()).any(|at| is_import_or_export(&code, at)) || code.lines().any(awaits_at_top)
}

/// Either word may also be a property's name, and `import` may be called.
fn is_import_or_export(code: &[Token], at: usize) -> bool {
    code[at].is_any(&["import", "export"])
        && (code[at].starts_line || [";", "}"].contains(&code.text_before(at)))
        && code.get(at + 1).is_some_and(|next| !next.has_mark("(.:="))
}

/// A line that is not indented is taken to be outside every function.
fn awaits_at_top(line: &[Token]) -> bool {
    let mut at = match line[0].text {
        "for" => 1,
        "const" | "let" | "var" => {
            let end = line.until_mark("={").len();
            if line.text_at(end) != "=" {
                return false;
            }
            end + 1
        }
        _ => 0,
    };
    at += usize::from(at > 1 && line.text_at(at) == "(");
    line[0].column == 0 && line.text_at(at) == "await"
}

/// `code` is that of `text`. No line moves.
pub fn as_script(text: &str, code: &[Token]) -> String {
    let unindented = (0..code.len()).filter(|at| code[*at].column == 0);
    let edits = unindented.filter_map(|at| match code[at].text {
        "export" => Some(without_export(text, &code[at..])),
        "import" => as_require(&code[at..]),
        _ => None,
    });
    lexer::edited(text, edits)
}

/// `code` starts with the word `export`.
fn without_export(text: &str, code: &[Token]) -> Edit {
    let is_declaration =
        ["function", "class"].contains(&code.text_at(2)) && code.word_at(3).is_some();
    let last = match code.text_at(1) {
        "default" if !is_declaration => return Edit::replace(code[..2].span(), "module.exports ="),
        "default" => 1,
        "{" => code.closing(1).unwrap_or(0),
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
        assert!(!is_module("import('a'); // export b\nc = {\nexport: 1}"));
    }
}
