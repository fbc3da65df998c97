//! Finds files: there is no list of solutions, cases or generators to edit.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::model::problem::{Generator, Solution};
use crate::model::text;
use crate::model::verdict::Expectation;

/// Whether a file is a program's source, which the language table knows.
pub type IsSource<'a> = &'a dyn Fn(&Path) -> bool;

/// Folders that tools leave among sources.
const LEFTOVERS: &[&str] = &["__pycache__", "node_modules"];

/// In natural order, so that `2.in` comes before `10.in`. Hidden files are left out. Broken links
/// and other things that cannot be read as files are not, so that they can be reported.
pub fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if folder.is_dir() {
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_visible(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => files.push(entry.into_path()),
                Err(error) if error.path().is_some_and(Path::is_symlink) => {
                    files.extend(
                        error
                            .path()
                            .filter(|link| is_visible(link))
                            .map(PathBuf::from),
                    );
                }
                Err(error) => {
                    return Err(error)
                        .with_context(|| format!("cannot read {}", text::shown(folder)));
                }
            }
        }
    }
    files.sort_by_cached_key(|path| natural_key(&text::name_of(path)));
    Ok(files)
}

/// The files and folders directly inside, in order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut entries: Vec<PathBuf> = entries
        .filter(|path| is_visible(path) && path.exists())
        .collect();
    entries.sort();
    entries
}

pub fn name_below(folder: &Path, path: &Path) -> String {
    text::name_of(path.strip_prefix(folder).unwrap_or(path))
}

/// The solutions among `files`, which are all that `folder` holds.
pub fn solutions(folder: &Path, files: &[PathBuf], is_source: IsSource) -> Vec<Solution> {
    let mut solutions: Vec<Solution> = files
        .iter()
        .filter(|path| is_source(path) && path.is_file())
        .map(|path| Solution {
            name: name_below(folder, path).into(),
            path: path.clone(),
            expectation: Expectation::default(),
        })
        .collect();
    solutions.sort_by_key(|solution| solution.name.contains('/'));
    solutions
}

pub fn generators(folder: &Path, is_source: IsSource) -> Vec<Generator> {
    let files = entries(&folder.join("generators"))
        .into_iter()
        .filter(|path| path.is_file() && is_source(path));
    files
        .map(|path| Generator {
            name: text::name_of(path.file_stem().unwrap_or_default()),
            path,
        })
        .collect()
}

fn is_visible(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && !LEFTOVERS.contains(&&*name)
}

/// The name with each run of digits padded to one width.
pub fn natural_key(name: &str) -> Vec<u8> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| {
        if run[0].is_ascii_digit() {
            20usize.saturating_sub(run.len())
        } else {
            0
        }
    };
    let padded =
        runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied()));
    padded.chain([0]).chain(name.bytes()).collect()
}
