//! The files outside its own folder that a build read, such as the system's headers. The compiler
//! lists them, and a build is reused only while none of them has changed.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use walkdir::WalkDir;

use super::cache::{Cache, CacheEntry};
use crate::process::TemporaryFolder;
use crate::process::fault::OrFault;

pub type Reads = BTreeSet<PathBuf>;

/// A finished build, and the files that it rests on.
pub struct CachedBuild {
    pub entry: CacheEntry,
    pub reads: Reads,
}

/// The build that `key` stands for, unless a file that it read has changed since.
pub fn find(cache: &Cache, key: &blake3::Hash) -> Option<CachedBuild> {
    let reads = match cache.recall(&key.to_hex()) {
        Some(listed) => serde_json::from_str(&listed).ok()?,
        None => Reads::new(),
    };
    let entry = cache.get(&key_with(key, &reads))?;
    Some(CachedBuild { entry, reads })
}

/// `started` is when the build began.
pub fn keep(
    cache: &Cache,
    key: &blake3::Hash,
    draft: TemporaryFolder,
    reads: Reads,
    started: SystemTime,
) -> Result<CachedBuild> {
    let mut full_key = key_with(key, &reads);
    if reads.iter().any(|file| changed_at(file) > Some(started)) {
        // The compiler may have seen the older text, so no later command may find this build.
        full_key = blake3::hash(draft.path().as_os_str().as_encoded_bytes());
    } else if !reads.is_empty() {
        let listed = serde_json::to_string(&reads).or_fault("list what a build read")?;
        cache.remember(&key.to_hex(), &listed);
    }
    let entry = cache.commit(&full_key, draft)?;
    Ok(CachedBuild { entry, reads })
}

fn key_with(key: &blake3::Hash, reads: &Reads) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    hasher.update(key.as_bytes());
    for file in reads {
        hasher.update(format!("{file:?} {:?}", changed_at(file)).as_bytes());
    }
    hasher.finalize()
}

fn changed_at(path: &Path) -> Option<SystemTime> {
    Some(last_change(&path.metadata().ok()?))
}

/// Unlike the time of modification, this moves with every edit, and no program can set it back.
pub fn last_change(file: &fs::Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
}

/// What the compiler wrote in the `.d` files of a build's `folder`, but for the files in the cache.
pub fn listed_in(folder: &Path, cache: &Cache) -> Result<Reads> {
    let mut reads = Reads::new();
    for entry in fs::read_dir(folder).or_fault("read a build")?.flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|end| end == "d") && entry.file_type()?.is_file() {
            let rules = fs::read(&path).or_fault("read a build")?;
            reads.extend(paths_in(&String::from_utf8_lossy(&rules)));
        }
    }
    reads.retain(|path| path.is_absolute() && !path.starts_with(cache.folder()));
    Ok(reads)
}

/// The words of make's rules, in which a backslash protects a space or ends a line.
fn paths_in(rules: &str) -> Vec<PathBuf> {
    let rules = rules
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("$$", "$");
    let words = rules.split_whitespace();
    let files = words.filter(|word| *word != "\\" && !word.ends_with(':'));
    files.map(|word| word.replace('\0', " ").into()).collect()
}

/// Everything in some folders, for a compiler that cannot say what it read.
pub fn all_below(folders: &[PathBuf], cache: &Cache) -> Reads {
    let walks = folders.iter().flat_map(|folder| {
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        walk.filter_entry(|entry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !is_hidden && entry.path() != cache.folder()
        })
    });
    walks.flatten().map(|entry| entry.into_path()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_give_their_files_with_spaces_and_signs() {
        let rules = "program: a.c /my\\ lib/x.h \\\n /c\\#/$$.h\n/my\\ lib/x.h:\n";
        let expected = ["a.c", "/my lib/x.h", "/c#/$.h"].map(PathBuf::from);
        assert_eq!(paths_in(rules), expected);
    }
}
