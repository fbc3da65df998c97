//! `mod name;`, `#[path]` and the `include!` macros, in Rust.

use std::path::PathBuf;

use crate::language::imports::{ImportingFile, Wanted};
use crate::language::outline::{self, Syntax};

const TAKE_A_PATH: &[&str] = &["path", "include!", "include_str!", "include_bytes!"];

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let code = outline::blank_literals(file.text, Syntax::Rust);
    // A file's modules lie beside it or in a folder of its name, by how it was itself declared.
    let homes = [file.own_folder().into(), file.name.with_extension("")];
    let mut wanted = Vec::new();
    let mut blocks: Vec<Option<&str>> = Vec::new();
    for statement in code.split_inclusive(['{', '}', ';']) {
        let mut last_words = outline::words(statement).rev();
        let module = last_words
            .next()
            .filter(|_| last_words.next() == Some("mod"));
        match (statement.chars().next_back(), module) {
            (Some('{'), _) => blocks.push(module),
            (Some('}'), _) => drop(blocks.pop()),
            (_, Some(name)) => {
                for home in &homes {
                    let mut module: PathBuf = home.clone();
                    module.extend(blocks.iter().flatten().chain([&name]));
                    let paths = [module.with_extension("rs"), module.join("mod.rs")];
                    wanted.extend(paths.map(|path| Wanted::new(name, path)));
                }
            }
            (_, None) => {}
        }
    }
    for word in TAKE_A_PATH {
        for (at, _) in code.match_indices(word) {
            let rest = file.text[at + word.len()..].trim_start_matches([' ', '\n', '\r', '=', '(']);
            let is_attribute = code[..at].trim_end().ends_with('[');
            if let Some((name, _)) = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'))
                && (is_attribute || word.ends_with('!'))
            {
                wanted.push(Wanted::new(name, file.own_folder().join(name)));
            }
        }
    }
    wanted
}
