//! Paths as users write them, and as messages give them.

use std::path::{Path, PathBuf};

use super::escape::name_of;

/// A path as a settings file writes it: from `folder`, or from the home folder after `~/`.
pub fn path_from(folder: &Path, written: &str) -> PathBuf {
    match (written.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(written),
    }
}

/// A path as messages give it: from the current folder, if it is below that.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path.strip_prefix(here).unwrap_or(path);
    if relative.as_os_str().is_empty() {
        ".".into()
    } else {
        name_of(relative)
    }
}
