//! `require` and `import`, in JavaScript.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Syntax, Tokens};
use crate::language::reading::imports::{ImportingFile, Wanted};

const ENDINGS: &[&str] = &["", ".js", "/index.js"];

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    for name in module_names(file.text) {
        let folders = match name.starts_with(['.', '/']) {
            true => vec![file.own_folder()],
            false => file.roots.iter().map(AsRef::as_ref).collect(),
        };
        let short_name = name.rsplit('/').next().unwrap_or(name);
        for folder in folders {
            let paths = ENDINGS
                .iter()
                .map(|end| folder.join(format!("{name}{end}")));
            wanted.extend(paths.map(|path| Wanted::new(short_name, path)));
        }
    }
    wanted
}

/// Literals are not told from code, since a template literal may hold a `require`.
fn module_names(text: &str) -> Vec<&str> {
    let tokens = lexer::code(text, &Syntax::PLAIN);
    let mut names = Vec::new();
    for at in ["require", "import", "from"]
        .into_iter()
        .flat_map(|word| tokens.places(word))
    {
        let argument = tokens[at + 1..].iter().find(|token| token.text != "(");
        if let Some(quote) = argument.filter(|token| token.has_mark("\"'")) {
            names.extend(text[quote.end()..].split(['"', '\'']).next());
        }
    }
    names
}

pub fn imports_trace_calls(text: &str) -> bool {
    let code = lexer::code(text, &SYNTAX);
    let ways = [
        "require ( \"ladder\" )",
        "require ( 'ladder' )",
        "from \"ladder\"",
        "from 'ladder'",
    ];
    ways.iter().any(|pattern| code.has(pattern))
}
