//! The names of `problem.yaml` and `ladder.yaml`, and the slips that people make in them.

use std::path::{Path, PathBuf};

use super::test_name::{case_name, is_yaml_or_json, without_txt};
use crate::text;

/// The folder's `problem.yaml`, if it has one. A broken link counts, so that it is reported.
pub fn find(folder: &Path) -> Option<PathBuf> {
    let mut places = ["problem.yaml", "problem.yml"]
        .map(|name| folder.join(name))
        .into_iter();
    places.find(|file| file.symlink_metadata().is_ok())
}

/// Whether a file is named like `problem.yaml` or `ladder.yaml`, as `Problem.yml.txt` is.
pub fn is_settings(file_name: &str) -> bool {
    let stem = case_name(without_txt(file_name)).to_lowercase();
    is_yaml_or_json(file_name) && ["problem", "ladder"].contains(&&*stem)
}

/// The files that were surely meant to be this `ladder.yaml`. Any other path has none.
pub fn misnamed_settings(place: &Path) -> Vec<String> {
    if !place.ends_with("ladder.yaml") {
        return Vec::new();
    }
    let slips = ["yml", "yaml.txt"].map(|extension| place.with_extension(extension));
    let slips = slips.iter().filter(|file| file.is_file());
    slips.map(|file| text::shown(file)).collect()
}
