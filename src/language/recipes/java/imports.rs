//! Classes in other files, in Java. A file is named for its class, and a folder for its package.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::reading::{TYPE_KEYWORDS, package};
use super::syntax::SYNTAX;
use crate::language::lexer::{self, Tokens};
use crate::language::paths::relative;
use crate::language::reading::imports::{ImportingFile, Wanted};
use crate::language::reading::names::dotted_name;

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let code = lexer::code(file.text, &SYNTAX);
    let words: Vec<&str> = code.words().collect();
    let mut classes: HashSet<&str> = words.iter().copied().collect();
    for pair in words.windows(2) {
        if TYPE_KEYWORDS.contains(&pair[0]) {
            classes.remove(pair[1]);
        }
    }
    let starts =
        (0..code.len()).filter(|&at| code.text_before(at) != "." && code.text_at(at + 1) == ".");
    let dotted: BTreeSet<Vec<&str>> = starts.map(|at| dotted_name(&code[at..])).collect();
    let mut folders = BTreeSet::from([file.own_folder().to_path_buf()]);
    for root in file.all_roots() {
        folders.insert(root.into());
        for name in &dotted {
            let mut folder = root.to_path_buf();
            for part in name {
                folder.push(part);
                if !file.folder.join(&folder).is_dir() {
                    break;
                }
                folders.insert(folder.clone());
            }
        }
    }
    // A class must be staged once, by however many paths it is reached.
    let real = folders
        .iter()
        .flat_map(|folder| file.folder.join(folder).canonicalize());
    let folders: BTreeSet<PathBuf> = real.map(|real| relative(file.folder, &real)).collect();
    let mut wanted = Vec::new();
    for folder in folders {
        // A folder that cannot be listed has no classes for the compiler either.
        let entries = std::fs::read_dir(file.folder.join(&folder));
        for entry in entries.into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if let Some(class) = name
                .strip_suffix(".java")
                .filter(|class| classes.contains(class))
            {
                wanted.push(Wanted::new(class, folder.join(&name)));
            }
        }
    }
    wanted
}

/// The folder that packages count from, if the file lies in the folders that its package names.
pub fn root(text: &str, folder: &Path) -> Option<PathBuf> {
    let code = lexer::code(text, &SYNTAX);
    let (name, _) = package(&code)?;
    let is_laid_out = folder.ends_with(name.join("/"));
    is_laid_out.then(|| name.iter().map(|_| "..").collect())
}
