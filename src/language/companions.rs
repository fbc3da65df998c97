//! Loads a program, with the files beside it that it needs. A build sees nothing else.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use walkdir::WalkDir;

use super::table::Languages;
use crate::model::error::HarnessFault;
use crate::model::limits::MIB;
use crate::model::source::Source;
use crate::model::text;
use crate::process::shortage;

const LARGEST_SOURCE: u64 = 16 * MIB;
const HEADERS: &[&str] = &["h", "hh", "hpp"];

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)"#).expect("valid")
});
static MODULE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[ \t]*(?:pub )?(?:mod|import|from) +([A-Za-z0-9_]+)").expect("valid")
});

/// This says whose program is being loaded, which decides what it may bring from its folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// It gets the headers that it includes, but never another solution.
    Solution,
    /// A generator, validator or checker also gets the modules that it names.
    Problem,
}

impl Languages {
    /// `path` is a source file, or a folder that holds one program. An error is the program's own
    /// fault, unless it is a `HarnessFault`.
    pub fn load(&self, path: &Path, trust: Trust) -> Result<Source> {
        // A link that is named like a source must lead to one, and not to a folder.
        let poses_as_source = path.is_symlink() && self.is_source(path);
        if path.is_dir() && !poses_as_source {
            return self.load_folder(path);
        }
        let mut source = Source {
            path: text::shown(path),
            text: self.read(path)?,
            companions: BTreeMap::new(),
        };
        let folder = path.parent().unwrap_or(path);
        let extension = path.extension().unwrap_or_default();
        let mut wanted = files_named(&source.text, Path::new(""), trust, extension);
        while let Some(name) = wanted.pop() {
            let key = name.display().to_string();
            let file = folder.join(&name);
            let is_new = file != path && !source.companions.contains_key(&key);
            if is_new && stays_below(&name) && file.is_file() {
                let text = self.read(&file)?;
                let within = name.parent().unwrap_or(Path::new(""));
                wanted.extend(files_named(&text, within, trust, extension));
                source.companions.insert(key, text);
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
                files.push((self.read(file.path())?, file.into_path()));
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

    /// The reading is lossy, since old files have comments in every encoding.
    fn read(&self, path: &Path) -> Result<String> {
        self.check_link(path)?;
        let bytes = text::read_bytes(path, LARGEST_SOURCE).map_err(|error| {
            match error.downcast_ref().is_some_and(shortage::explains) {
                true => HarnessFault(format!("{error:#}")).into(),
                false => error,
            }
        })?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Compilers' messages and the report show a source's text, and the harness can read more than
    /// the source's author can. So a link may not lead to an answer, or to any other kind of file.
    fn check_link(&self, path: &Path) -> Result<()> {
        if !path.is_symlink() {
            return Ok(());
        }
        let shown = text::shown(path);
        let real = path
            .canonicalize()
            .with_context(|| format!("{shown} is a link that cannot be followed"))?;
        if is_header(path) {
            ensure!(
                is_header(&real),
                "{shown} is a link to something that is not a header"
            );
        } else {
            ensure!(
                real.is_file() && self.are_in_one_language(path, &real),
                "{shown} is a link to something that is not a source file of the same language"
            );
        }
        Ok(())
    }

    fn are_in_one_language(&self, first: &Path, second: &Path) -> bool {
        match (self.of(first), self.of(second)) {
            (Some(first), Some(second)) => first.name == second.name,
            (None, None) => self.is_source(first) && first.extension() == second.extension(),
            (Some(_), None) | (None, Some(_)) => false,
        }
    }
}

/// The files that `text` may need, by their paths from the program's folder. It lies in `within`.
fn files_named(text: &str, within: &Path, trust: Trust, extension: &OsStr) -> Vec<PathBuf> {
    let mut names = Vec::new();
    // Most sources have no such word, and are spared the cost of compiling the pattern.
    if text.contains("include") {
        let included = INCLUDE
            .captures_iter(text)
            .map(|found| within.join(&found[1]));
        names.extend(included.filter(|name| is_header(name)));
    }
    if trust == Trust::Problem {
        for found in MODULE.captures_iter(text) {
            let module = within.join(&found[1]);
            names.extend([module.with_extension(extension), module.join("mod.rs")]);
        }
    }
    names
}

fn stays_below(name: &Path) -> bool {
    name.components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn is_header(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| HEADERS.iter().any(|header| extension == *header))
}
