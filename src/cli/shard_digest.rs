//! The digest by which `merge` knows that shards ran on the same problem.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::options::Options;
use crate::text;
use crate::workspace::LoadedProblem;

/// Only contents count, since each machine has its checkout in another place.
pub fn of(
    options: &Options,
    named_programs: &[PathBuf],
    loaded: &LoadedProblem,
    command: &str,
) -> Result<String> {
    let problem = &loaded.problem;
    let reference = problem.reference.iter().map(|one| &one.solution.path);
    let named = loaded
        .used_files
        .iter()
        .chain(named_programs)
        .chain(reference);
    // Shards of `stress` save regressions while others are still starting.
    let is_saved =
        |path: &&PathBuf| command == "stress" && path.starts_with(&loaded.regressions.folder);
    let paths: BTreeSet<&PathBuf> = named
        .filter(|path| path.exists() && !is_saved(path))
        .collect();
    let mut hashes = Vec::new();
    for entry in paths.into_iter().flat_map(WalkDir::new) {
        let path = entry?.into_path();
        if path.is_file() {
            let mut hasher = blake3::Hasher::new();
            hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
            let read = File::open(&path).and_then(|file| hasher.update_reader(file).map(drop));
            read.with_context(|| format!("cannot read {}", text::shown(&path)))?;
            hashes.push(hasher.finalize().to_hex());
        }
    }
    hashes.sort();
    let flags = (options.checking.words(), options.sanitize, options.pypy);
    Ok(blake3::hash(format!("{hashes:?} {flags:?}").as_bytes()).to_hex()[..16].into())
}
