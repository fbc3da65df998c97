//! Works on paths as text. Nothing here asks the file system.

use std::path::{Component, Path, PathBuf};

/// The path with no `.` parts, and with `..` only at its start.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match (part, tidied.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// The nearest folder that holds both of two absolute paths.
pub fn shared_folder<'a>(first: &'a Path, second: &Path) -> &'a Path {
    let mut folders = first.ancestors();
    folders.find(|one| second.starts_with(one)).unwrap_or(first)
}

/// The way from `folder` to `target`. Both are absolute and tidy.
pub fn relative(folder: &Path, target: &Path) -> PathBuf {
    let shared = shared_folder(folder, target).components().count();
    let up = folder.components().skip(shared);
    up.map(|_| Component::ParentDir)
        .chain(target.components().skip(shared))
        .collect()
}

/// How many folders a path goes up before it goes down.
pub fn levels_up(path: &Path) -> usize {
    let tidied = tidy(path);
    let parts = tidied.components();
    parts.filter(|part| *part == Component::ParentDir).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_tidied_and_related() {
        assert_eq!(tidy("./a/../../b/./c/../d".as_ref()), Path::new("../b/d"));
        assert_eq!(tidy("/../a".as_ref()), Path::new("/a"));
        assert_eq!(levels_up("../a/../../b".as_ref()), 2);
        let way = relative("/home/contest/a".as_ref(), "/home/lib/x.h".as_ref());
        assert_eq!(way, Path::new("../../lib/x.h"));
    }
}
