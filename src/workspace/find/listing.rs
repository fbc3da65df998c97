//! The files among which cases are looked for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::discover::files_below;
use crate::results::findings::PassedOver;
use crate::text;
use crate::workspace::yaml::Yaml;

/// The files among which cases are looked for.
pub struct Listing {
    /// Cases are named by their paths from here.
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
    /// A statement's examples, which are in no file of cases.
    pub examples: Option<Yaml>,
    pub passed_over: Vec<PassedOver>,
    /// Beside a source, a zip may hold other problems' tests too. Their names, as messages give them.
    pub left_in_zips: HashSet<String>,
}

impl Listing {
    pub fn of_folder(folder: &Path) -> Result<Listing> {
        Ok(Listing::of_files(folder, files_below(folder)?))
    }

    /// Leaves out a class's work, unless the tests themselves lie in its folder.
    pub fn without(mut self, handed_in: Option<&Path>) -> Listing {
        if let Some(class) = handed_in.filter(|class| !self.folder.starts_with(class)) {
            self.files.retain(|file| !file.starts_with(class));
        }
        self
    }

    pub fn of_files(folder: &Path, files: Vec<PathBuf>) -> Listing {
        Listing {
            folder: folder.into(),
            files,
            examples: None,
            passed_over: Vec::new(),
            left_in_zips: HashSet::new(),
        }
    }
}

/// Fails for what is named like a case's file but is a broken link, a pipe or the like.
pub fn size_of_file(path: &Path) -> Result<u64> {
    let what = if path.is_symlink() { "the link " } else { "" };
    let metadata = path
        .metadata()
        .with_context(|| format!("cannot read {what}{}", text::shown(path)))?;
    if !metadata.is_file() {
        bail!("{} is not a file", text::shown(path));
    }
    Ok(metadata.len())
}
