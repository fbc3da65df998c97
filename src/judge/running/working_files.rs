//! Puts the files that a package gives a program into its working folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::process::fault::OrFault;
use crate::text;

const WRITING: &str = "fill a program's working folder";

/// A solution gets a copy of a file or a folder, since it may change that and may not read the original.
pub fn copy(original: &Path, place: &Path) -> Result<()> {
    for entry in WalkDir::new(original).follow_links(true) {
        let entry = entry.with_context(|| format!("cannot read {}", text::shown(original)))?;
        if entry.file_type().is_file() {
            let mut copy = place.to_path_buf();
            copy.extend(entry.path().strip_prefix(original)?);
            fs::create_dir_all(copy.parent().unwrap_or(place)).or_fault(WRITING)?;
            fs::copy(entry.path(), copy).or_fault(WRITING)?;
        }
    }
    Ok(())
}

/// A checker that is a folder may read its own data files, so links are enough.
pub fn link(folder: &Path, into: &Path) -> Result<()> {
    for entry in fs::read_dir(folder).or_fault(WRITING)? {
        let entry = entry.or_fault(WRITING)?;
        let place = into.join(entry.file_name());
        if !place.exists() {
            std::os::unix::fs::symlink(entry.path(), place).or_fault(WRITING)?;
        }
    }
    Ok(())
}
