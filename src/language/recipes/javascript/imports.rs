//! `require` and `import`, in JavaScript.

use crate::language::imports::{ImportingFile, Wanted, quoted};

const ENDINGS: &[&str] = &["", ".js", "/index.js"];

pub fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    for word in ["require", "import", "from"] {
        for (at, _) in file.text.match_indices(word) {
            let rest = file.text[at + word.len()..].trim_start_matches([' ', '(']);
            let Some(name) = quoted(rest)
                .next()
                .filter(|_| rest.starts_with(['"', '\'']))
            else {
                continue;
            };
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
    }
    wanted
}
