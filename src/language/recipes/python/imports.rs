//! `import` and `sys.path`, in Python.

use std::path::{Path, PathBuf};

use crate::language::imports::{ImportingFile, Wanted, quoted};
use crate::language::outline::is_word_letter;
use crate::language::paths::relative;

/// A list of imported names is followed over this many lines.
const LONGEST_IMPORT: usize = 200;

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    // `from package import *` imports the modules that the package's `__all__` names.
    let listed = file.text.split("__all__").skip(1).flat_map(quoted);
    let listed = listed.filter(|_| file.name.ends_with("__init__.py"));
    let listed = listed
        .filter(|name| name.chars().all(is_word_letter))
        .map(|name| format!(".{name}"));
    for module in modules(file.text).into_iter().chain(listed) {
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

/// `from a import b` gives `a.b`, since `b` may be a module too.
fn modules(text: &str) -> Vec<String> {
    let lines = text
        .split(['\n', '\r'])
        .map(|line| line.split('#').next().unwrap_or(line));
    let statements: Vec<&str> = lines.flat_map(|line| line.split([';', ':'])).collect();
    let mut modules = Vec::new();
    for (at, statement) in statements.iter().enumerate() {
        let Some((before, names)) = statement.split_once("import") else {
            continue;
        };
        if names.starts_with("_module(") || names.starts_with("__(") {
            modules.extend(quoted(names).take(1).map(String::from));
            continue;
        }
        let prefix = match before.trim().strip_prefix("from").map(str::trim) {
            Some(package) if package.ends_with('.') => package.to_string(),
            Some(package) => format!("{package}."),
            None if before.trim().is_empty() => String::new(),
            None => continue,
        };
        let mut names = names.to_string();
        for next in statements[at + 1..].iter().take(LONGEST_IMPORT) {
            if !(names.contains('(') && !names.contains(')') || names.trim_end().ends_with('\\')) {
                break;
            }
            names += next;
        }
        for name in names.replace(['(', ')', '\\'], " ").split(',') {
            let name = name.split_whitespace().next().unwrap_or_default();
            modules.push(format!("{prefix}{name}"));
        }
    }
    let is_plain = |letter: char| letter.is_alphanumeric() || "_.*".contains(letter);
    modules.retain(|module| module.chars().all(is_plain));
    modules
}

/// The folders that lines such as `sys.path.append("../lib")` add.
pub fn roots(text: &str, folder: &Path) -> Vec<PathBuf> {
    let mut roots = Vec::new();
    for line in text
        .split(['\n', ';'])
        .filter(|line| line.trim_start().starts_with("sys.path"))
    {
        // The first of these steps only gets from `__file__` to its folder.
        let mut steps = line.matches("dirname(").count() + line.matches(".parent").count();
        let index = line
            .split_once(".parents[")
            .and_then(|(_, rest)| rest.get(..1));
        steps += index.and_then(|digit| digit.parse().ok()).unwrap_or(0);
        let mut path = folder.join("../".repeat(steps.saturating_sub(1)));
        for part in quoted(line) {
            path.push(if steps > 0 {
                part.trim_start_matches('/')
            } else {
                part
            });
        }
        roots.extend(path.canonicalize().map(|real| relative(folder, &real)));
    }
    roots
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_import_is_read() {
        let text = "import a, b.c as d # e\nif x: from f.g import (h as i,\n  j)\n\
                    from . import k; from ..l import *\nm = importlib.import_module\n__import__('n')";
        let found = modules(text);
        for module in ["a", "b.c", "f.g.h", "f.g.j", ".k", "..l.*", "n"] {
            assert!(found.contains(&module.to_string()), "{module} in {found:?}");
        }
        assert!(!found.iter().any(|module| ["d", "e"].contains(&&**module)));
    }
}
