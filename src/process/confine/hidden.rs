//! Cuts the hidden files, such as cases, out of the folders that a program is granted.
//!
//! Neither Landlock nor a mount can leave one file out of a folder. So a folder that has a hidden
//! file below it is split: each of its other entries is granted by itself.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Bound;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::system::SYSTEM;
use crate::process::files::temporary;

/// The kernel's own limit on the links in one path.
const MOST_LINKS: usize = 40;

/// Files and folders that no grant of a folder above them opens. Every private temporary folder is
/// hidden too, since those hold unpacked packages and checkers' copies of answers.
#[derive(Debug)]
pub struct Hidden {
    paths: BTreeSet<PathBuf>,
    /// The parts of the system's folders, which every program is granted.
    system: Vec<ViewPart>,
}

/// One piece of what is granted. No folder on the way to `path` is a link.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ViewPart {
    #[serde(serialize_with = "as_bytes", deserialize_with = "from_bytes")]
    pub path: PathBuf,
    pub kind: PartKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PartKind {
    /// A file, or a folder with all that is below it.
    Whole,
    /// A folder that may be listed, and whose granted entries are parts of their own.
    Split,
    /// A folder that a path enters and leaves by `..`.
    Passed,
    /// A link, which grants nothing by itself.
    Link,
}

impl ViewPart {
    pub fn new(path: impl Into<PathBuf>, kind: PartKind) -> ViewPart {
        let path = path.into();
        ViewPart { path, kind }
    }
}

impl Hidden {
    /// A path that is a link hides both itself and what it leads to.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Hidden {
        let mut hidden = Hidden {
            paths: BTreeSet::new(),
            system: Vec::new(),
        };
        // Thousands of cases may share a folder, so its real path is found once.
        let mut folder = (Path::new(""), PathBuf::new());
        for path in paths {
            let parent = path.parent().unwrap_or(path);
            if parent != folder.0 {
                folder = (parent, parent.canonicalize().unwrap_or(parent.into()));
            }
            let place = folder.1.join(path.file_name().unwrap_or_default());
            if place.is_relative() || place.is_symlink() {
                hidden.paths.extend(path.canonicalize());
            }
            hidden.paths.insert(place);
        }
        hidden.system = hidden.parts(SYSTEM);
        hidden
    }

    pub(super) fn system(&self) -> &[ViewPart] {
        &self.system
    }

    /// What is left of the `granted` paths, with the links that lead to them.
    pub(in crate::process) fn parts(&self, granted: &[impl AsRef<Path>]) -> Vec<ViewPart> {
        let mut parts = Vec::new();
        for path in granted {
            if let Some(real) = follow(path.as_ref(), &mut parts) {
                self.cut(real, &mut parts);
            }
        }
        parts
    }

    fn cut(&self, real: PathBuf, parts: &mut Vec<ViewPart>) {
        if self.paths.contains(&real) {
            return;
        } else if real.is_symlink() {
            return parts.push(ViewPart::new(real, PartKind::Link));
        } else if !self.is_any_below(&real) {
            return parts.push(ViewPart::new(real, PartKind::Whole));
        }
        // Of a folder that cannot be listed, nothing is granted.
        for entry in fs::read_dir(&real).into_iter().flatten().flatten() {
            // `.git` and `.ladder` hold copies of what is hidden.
            let is_dotted = entry.file_name().as_bytes().starts_with(b".");
            if !is_dotted && !temporary::is_private_folder(&entry.path()) {
                self.cut(entry.path(), parts);
            }
        }
        parts.push(ViewPart::new(real, PartKind::Split));
    }

    fn is_any_below(&self, folder: &Path) -> bool {
        let after = (Bound::Excluded(folder), Bound::Unbounded);
        let next = self.paths.range::<Path, _>(after).next();
        next.is_some_and(|path| path.starts_with(folder)) || temporary::SHARED.starts_with(folder)
    }
}

/// The real path, if there is such a file. Whatever the way there depends on is added to `parts`.
fn follow(path: &Path, parts: &mut Vec<ViewPart>) -> Option<PathBuf> {
    let names = |path: &Path| Vec::from_iter(path.iter().rev().map(PathBuf::from));
    let mut ahead = names(&std::path::absolute(path).ok()?);
    let mut real = PathBuf::new();
    let mut links = 0;
    while let Some(name) = ahead.pop() {
        if name == Path::new("..") {
            parts.push(ViewPart::new(&real, PartKind::Passed));
            real.pop();
        } else if name != Path::new(".") {
            real.push(name);
            if real.symlink_metadata().ok()?.is_symlink() {
                links += 1;
                if links > MOST_LINKS {
                    return None;
                }
                parts.push(ViewPart::new(&real, PartKind::Link));
                ahead.extend(names(&real.read_link().ok()?));
                real.pop();
            }
        }
    }
    Some(real)
}

/// serde refuses a path that is not UTF-8.
fn as_bytes<S: Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
    path.as_os_str().as_bytes().serialize(out)
}

fn from_bytes<'a, D: Deserializer<'a>>(input: D) -> Result<PathBuf, D::Error> {
    Ok(std::ffi::OsString::from_vec(Vec::deserialize(input)?).into())
}
