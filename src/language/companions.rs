//! Loads a program, with the files beside it that it needs. A build sees nothing else.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;
use walkdir::WalkDir;

use super::table::Languages;
use crate::model::limits::MIB;
use crate::model::source::Source;
use crate::model::text;

const LARGEST_SOURCE: u64 = 16 * MIB;
const HEADERS: &[&str] = &["h", "hh", "hpp"];

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)"#).expect("valid")
});
static MODULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[ \t]*(?:pub )?(?:mod|import|from) +([A-Za-z0-9_]+)").expect("valid")
});

#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// Gets the headers that it includes, but never another solution.
    Solution,
    /// A generator, validator or checker, which also gets the modules that it names.
    Problem,
}

impl Languages {
    /// `path` is a source file, or a folder that holds one program.
    pub fn load(&self, path: &Path, trust: Trust) -> Result<Source> {
        if path.is_dir() {
            return self.load_folder(path);
        }
        let mut source = Source {
            path: text::shown(path),
            text: read(path)?,
            companions: BTreeMap::new(),
        };
        let (folder, extension) = (
            path.parent().unwrap_or(path),
            path.extension().unwrap_or_default(),
        );
        let mut unread = vec![(PathBuf::new(), source.text.clone())];
        while let Some((within, text)) = unread.pop() {
            let mut wanted: Vec<PathBuf> = Vec::new();
            if text.contains("include") {
                wanted.extend(
                    INCLUDE
                        .captures_iter(&text)
                        .map(|found| within.join(&found[1])),
                );
                wanted.retain(|name| is_header(name));
            }
            if trust == Trust::Problem {
                for module in MODULE
                    .captures_iter(&text)
                    .map(|found| within.join(&found[1]))
                {
                    wanted.extend([module.with_extension(extension), module.join("mod.rs")]);
                }
            }
            for name in wanted {
                let key = name.display().to_string();
                let is_below = name
                    .components()
                    .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
                let file = folder.join(&name);
                // A link named like a header could lead to the answers.
                let is_link = trust == Trust::Solution
                    && !file.canonicalize().is_ok_and(|real| is_header(&real));
                if is_below
                    && file.is_file()
                    && !is_link
                    && file != path
                    && !source.companions.contains_key(&key)
                {
                    let text = read(&file)?;
                    unread.push((
                        name.parent().map(Path::to_path_buf).unwrap_or_default(),
                        text.clone(),
                    ));
                    source.companions.insert(key, text);
                }
            }
        }
        Ok(source)
    }

    /// Its entry point is the file named `main`, or else the one that mentions a `main`.
    fn load_folder(&self, folder: &Path) -> Result<Source> {
        let mut files = Vec::new();
        for file in WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            if file.file_type().is_file() && (self.is_source(file.path()) || is_header(file.path()))
            {
                files.push((read(file.path())?, file.into_path()));
            }
        }
        let unlikeliness = |(text, path): &(String, PathBuf)| {
            let is_named_main = path
                .file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__");
            (
                is_header(path),
                !is_named_main,
                !(text.contains(" main(") || text.contains("__main__")),
            )
        };
        files.sort_by_key(unlikeliness);
        let mut files = files.into_iter();
        let (text, path) = files
            .next()
            .with_context(|| format!("{} holds no source file", text::shown(folder)))?;
        let name = |path: &Path| {
            path.strip_prefix(folder)
                .unwrap_or(path)
                .display()
                .to_string()
        };
        let companions = files.map(|(text, path)| (name(&path), text)).collect();
        Ok(Source {
            path: text::shown(&path),
            text,
            companions,
        })
    }
}

fn is_header(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| HEADERS.iter().any(|header| extension == *header))
}

/// Lossy, since old files have comments in every encoding.
fn read(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&text::read_bytes(path, LARGEST_SOURCE)?).into_owned())
}
