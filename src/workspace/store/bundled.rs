//! The problems that come inside the binary.

use std::path::Path;

use anyhow::Result;
use include_dir::{Dir, include_dir};

use super::atomic;

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/solutions");

/// How many bundled files were written, and how many were left alone since they existed.
#[derive(Default)]
pub struct UnpackedFiles {
    pub written: usize,
    /// Files that were there already, and are untouched.
    pub kept: usize,
}

pub fn unpack(root: &Path) -> Result<UnpackedFiles> {
    let mut unpacked = UnpackedFiles::default();
    for (half, top) in [("cases", &CASES), ("solutions", &SOLUTIONS)] {
        let mut folders = vec![top];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let is_new = atomic::create(&root.join(half).join(file.path()), file.contents())?;
                *if is_new {
                    &mut unpacked.written
                } else {
                    &mut unpacked.kept
                } += 1;
            }
        }
    }
    Ok(unpacked)
}
