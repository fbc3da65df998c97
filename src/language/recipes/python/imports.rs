//! `import` and `sys.path`, in Python.

use std::path::{Path, PathBuf};

use super::syntax::{SYNTAX, logical_lines};
use crate::language::lexer::{self, Token, Tokens, is_word_letter};
use crate::language::paths::relative;
use crate::language::reading::imports::{ImportingFile, Wanted};

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let code = lexer::code(file.text, &SYNTAX);
    let mut wanted_modules = modules(&code);
    // A literal may be run too, by `exec` or as part of an f-string.
    let literals = code.iter().filter_map(Token::quoted);
    for literal in literals.filter(|literal| literal.contains("import")) {
        let lines = literal.replace("\\n", "\n");
        wanted_modules.extend(modules(&lexer::code(&lines, &SYNTAX)));
    }
    // `from package import *` imports the modules that the package's `__all__` names.
    if file.name.ends_with("__init__.py")
        && let Some(at) = code.places("__all__").next()
    {
        let listed = code[at..].iter().filter_map(Token::quoted);
        let listed = listed.filter(|name| name.chars().all(is_word_letter));
        wanted_modules.extend(listed.map(|name| format!(".{name}")));
    }
    let mut wanted = Vec::new();
    for module in wanted_modules {
        let name = module.trim_start_matches('.');
        let starts: Vec<PathBuf> = match module.len() - name.len() {
            0 => file.all_roots().map(PathBuf::from).collect(),
            dots => vec![file.own_folder().join("../".repeat(dots - 1))],
        };
        for mut path in starts {
            for part in name.split('.').filter(|part| !part.is_empty()) {
                path.push(part);
                let files = [path.with_extension("py"), path.join("__init__.py")];
                wanted.extend(files.map(|path| Wanted::new(part, path)));
            }
        }
    }
    wanted
}

fn modules(code: &[Token]) -> Vec<String> {
    let statements =
        logical_lines(code).flat_map(|line| line.split(|token| token.is_any(&[";", ":"])));
    let mut modules = Vec::from_iter(statements.flat_map(imported_by));
    for at in code
        .places("import_module (")
        .chain(code.places("__import__ ("))
    {
        let mut arguments = code[at + 2..]
            .iter()
            .take_while(|token| !token.is_any(&["(", ")"]));
        modules.extend(arguments.find_map(Token::quoted).map(String::from));
    }
    let is_plain = |letter: char| letter.is_alphanumeric() || "_.*".contains(letter);
    modules.retain(|module| module.chars().all(is_plain));
    modules
}

/// `from a import b` gives `a.b`, since `b` may be a module too.
fn imported_by(statement: &[Token]) -> Vec<String> {
    let Some(at) = statement.places("import").next() else {
        return Vec::new();
    };
    let prefix = match statement[0].text {
        "import" => String::new(),
        "from" if statement[at - 1].has_mark(".") => joined(&statement[1..at]),
        "from" => joined(&statement[1..at]) + ".",
        _ => return Vec::new(),
    };
    let items = statement[at + 1..].split(|token| token.text == ",");
    items.map(|item| prefix.clone() + &joined(item)).collect()
}

/// A name, without any brackets around it or alias after it.
fn joined(tokens: &[Token]) -> String {
    let texts = tokens.iter().map(|token| token.text);
    let texts = texts.take_while(|text| *text != "as");
    texts.filter(|text| !["(", ")"].contains(text)).collect()
}

/// The folders that lines such as `sys.path.append("../lib")` add.
pub fn roots(text: &str, folder: &Path) -> Vec<PathBuf> {
    let code = lexer::code(text, &SYNTAX);
    let statements = code
        .lines()
        .flat_map(|line| line.split(|token| token.text == ";"));
    statements
        .filter(|statement| statement.has_at(0, "sys . path"))
        .flat_map(|statement| added_folder(statement, folder).canonicalize())
        .map(|real| relative(folder, &real))
        .collect()
}

fn added_folder(statement: &[Token], folder: &Path) -> PathBuf {
    // The first step only gets from `__file__` to its folder.
    let ways_up = ["dirname (", ". parent", ". parents"];
    let mut steps: usize = ways_up
        .iter()
        .map(|way| statement.places(way).count())
        .sum();
    if let Some(at) = statement.places(". parents [").next() {
        steps += statement
            .text_at(at + 3)
            .parse::<u8>()
            .map_or(0, usize::from);
    }
    let mut path = folder.join("../".repeat(steps.saturating_sub(1)));
    for part in statement.iter().filter_map(Token::quoted) {
        path.push(if steps > 0 {
            part.trim_start_matches('/')
        } else {
            part
        });
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_import_is_read() {
        let text = "import a, b.c as d # e\nif x: from f.g import (h as i,\n  j)\n\
                    from . import k; from ..l import *\nm = importlib.import_module\n__import__('n')";
        let found = modules(&lexer::code(text, &SYNTAX));
        for module in ["a", "b.c", "f.g.h", "f.g.j", ".k", "..l.*", "n"] {
            assert!(found.contains(&module.to_string()), "{module} in {found:?}");
        }
        assert!(!found.iter().any(|module| ["d", "e"].contains(&&**module)));
    }
}
