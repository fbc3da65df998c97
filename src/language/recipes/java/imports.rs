//! Classes in other files, in Java. A file is named for its class, and a folder for its package.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::{TYPE_KEYWORDS, package};
use crate::language::imports::{ImportingFile, Wanted};
use crate::language::outline::{self, Syntax};
use crate::language::paths::relative;

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let code = outline::blank_literals(file.text, Syntax::Java);
    let words: Vec<&str> = outline::words(&code).collect();
    let mut classes: HashSet<&str> = words.iter().copied().collect();
    for pair in words.windows(2) {
        if TYPE_KEYWORDS.contains(&pair[0]) {
            classes.remove(pair[1]);
        }
    }
    let dotted = code.split(|letter| !outline::is_word_letter(letter) && letter != '.');
    let dotted: BTreeSet<&str> = dotted.filter(|name| !name.starts_with('.')).collect();
    let mut folders = BTreeSet::from([file.own_folder().to_path_buf()]);
    for root in file.all_roots() {
        folders.insert(root.into());
        for name in dotted.iter().filter(|name| name.contains('.')) {
            let mut folder = root.to_path_buf();
            for part in name.split('.') {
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
    let (name, _) = package(&outline::blank_literals(text, Syntax::Java))?;
    let is_laid_out = folder.ends_with(name.replace('.', "/"));
    is_laid_out.then(|| name.split('.').map(|_| "..").collect())
}
