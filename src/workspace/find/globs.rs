//! Finds solutions by a glob over files, for `solutions` in `problem.yaml` and for `-s`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};

use super::discover::{self, IsSource, natural_key};
use crate::text;
use globset::{Glob, GlobMatcher};

/// As in a shell, `*` stops at a slash and leaves hidden files out.
pub fn paths(folder: &Path, written: &str) -> Result<Vec<PathBuf>> {
    let escaped = Pattern::escape(&folder.to_string_lossy());
    let pattern = text::path_from(Path::new(&escaped), written);
    let options = MatchOptions {
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let matches = glob::glob_with(&pattern.to_string_lossy(), options)
        .map_err(|error| anyhow::anyhow!("{written} is not a glob: {}", error.msg))?;
    let found: Result<_, _> = matches.collect();
    found.with_context(|| format!("cannot look for {written}"))
}

/// The sources that match, and those below any folder that matches.
pub fn sources(folder: &Path, written: &str, is_source: IsSource) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths(folder, written)? {
        if path.is_dir() {
            files.extend(discover::some_files_below(&path, |_, _| true)?);
        } else {
            files.push(path);
        }
    }
    files.retain(|path| is_source(path) && path.is_file());
    files.sort_by_cached_key(|path| natural_key(&text::name_of(path)));
    files.dedup();
    Ok(files)
}

pub fn is_glob(written: &str) -> bool {
    written.contains(['*', '?', '['])
}

/// `*` also matches `/`. What is not a well-formed glob stands for itself.
pub fn pattern(written: &str) -> GlobMatcher {
    let glob =
        Glob::new(written).or_else(|_| Glob::new(&globset::escape(&written.replace('\\', "?"))));
    glob.expect("an escaped text is a valid glob")
        .compile_matcher()
}
