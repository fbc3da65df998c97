//! Tells whether files have changed, by looking at them again.
//!
//! The kernel's notices follow a folder and not its name. They miss a folder that is deleted and
//! made again, the file behind a link, and everything on a shared or remote drive.

use std::collections::{BTreeMap, VecDeque};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::build::last_change;

/// A source may lie in a home folder, and each look has to stay cheap.
const MOST_ENTRIES: usize = 3_000;

/// What one look at a path shows. Links are followed.
#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Missing,
    File {
        inode: u64,
        changed: SystemTime,
    },
    /// The file changed while it was in use since this time, so nobody knows which version was used.
    Unsettled(SystemTime),
}

/// How some files looked at one moment.
#[derive(Clone, Default, PartialEq)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// The files have been in use `since` that time, so one that changed later counts as changing.
    pub fn of(paths: impl IntoIterator<Item = PathBuf>, since: SystemTime) -> Stamps {
        let in_use = since..=SystemTime::now();
        let stamps = paths.into_iter().map(|path| match stamp(&path) {
            Stamp::File { changed, .. } if in_use.contains(&changed) => {
                (path, Stamp::Unsettled(since))
            }
            settled => (path, settled),
        });
        Stamps(stamps.collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.0.keys().cloned()
    }

    /// The same files, as they look now.
    pub fn again(&self) -> Stamps {
        let stamps = self.0.keys().map(|path| (path.clone(), stamp(path)));
        Stamps(stamps.collect())
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().map_or(Stamp::Missing, |file| Stamp::File {
        inode: file.ino(),
        changed: last_change(&file),
    })
}

/// The folder and what is in it, the nearest first. A new file changes its folder's stamp.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut found = vec![folder.to_path_buf()];
    let mut unvisited = VecDeque::from(found.clone());
    while let Some(next) = unvisited.pop_front() {
        let inside = std::fs::read_dir(next).into_iter().flatten().flatten();
        for entry in inside.take(MOST_ENTRIES.saturating_sub(found.len())) {
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                unvisited.extend(Some(entry.path()).filter(|path| path.is_dir()));
                found.push(entry.path());
            }
        }
    }
    found
}
