//! `require` and `import`, in JavaScript.

use super::syntax::SYNTAX;
use crate::language::lexer::{self, Token, Tokens};
use crate::language::reading::imports::{ImportingFile, Wanted};

const ENDINGS: &[&str] = &["", ".js", "/index.js"];

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    for name in module_names(&lexer::code(file.text, &SYNTAX)) {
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

fn module_names<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for at in ["require", "import", "from"]
        .into_iter()
        .flat_map(|word| code.places(word))
    {
        let argument = code[at + 1..].iter().find(|token| token.text != "(");
        names.extend(argument.and_then(Token::quoted));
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
