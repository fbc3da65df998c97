//! The build cache. An entry appears whole or not at all, and is checked each time it is used.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use walkdir::WalkDir;

use crate::process::TemporaryFolder;
use crate::process::fault::OrFault;

const MANIFEST: &str = ".manifest";
const MOST_BYTES: u64 = 1 << 30;
const LONGEST_UNUSED: Duration = Duration::from_secs(30 * 24 * 3600);
/// No build takes this long, so its folder was left by a machine that went down.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The cache is a folder of finished builds, shared by all runs, so that a source compiles once.
pub struct Cache {
    folder: PathBuf,
}

/// An entry is one finished build. While this value lives, no other run prunes its folder.
pub struct CacheEntry {
    pub folder: PathBuf,
    _lock: File,
}

impl Cache {
    /// Uses the first of the folders that can be written to.
    pub fn open(choices: impl IntoIterator<Item = PathBuf>) -> Result<Cache> {
        let folder = choices
            .into_iter()
            .find(|folder| is_usable(folder))
            .ok_or("no folder can be written to; set LADDER_CACHE");
        let folder =
            std::path::absolute(folder.or_fault("keep builds")?).or_fault("keep builds")?;
        Ok(Cache { folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The entry, if it is there and undamaged.
    pub fn get(&self, key: &blake3::Hash) -> Option<CacheEntry> {
        let folder = self.place(key);
        let manifest = File::open(folder.join(MANIFEST)).ok()?;
        // Some network file systems have no locks; there the entry's recent use protects it.
        let _ = manifest.lock_shared();
        let listed: Fingerprints = serde_json::from_reader(io::BufReader::new(&manifest)).ok()?;
        let _ = manifest.set_modified(SystemTime::now());
        (fingerprints(&folder).ok()? == listed).then_some(CacheEntry {
            folder,
            _lock: manifest,
        })
    }

    /// A folder to build in, which `commit` turns into an entry.
    pub fn draft(&self) -> Result<TemporaryFolder> {
        TemporaryFolder::draft_in(&self.folder).or_fault("write to the build cache")
    }

    pub fn commit(&self, key: &blake3::Hash, draft: TemporaryFolder) -> Result<CacheEntry> {
        let sealed = fingerprints(draft.path()).and_then(|listed| {
            fs::write(draft.path().join(MANIFEST), serde_json::to_vec(&listed)?)
        });
        sealed.or_fault("write to the build cache")?;
        // Runs take turns here, or one could remove as damaged what another has just put in place.
        let turn = File::open(&self.folder).or_fault("open the build cache")?;
        let _ = turn.lock();
        if let Some(entry) = self.get(key) {
            return Ok(entry);
        }
        let place = self.place(key);
        let _ = fs::remove_dir_all(&place).or_else(|_| fs::remove_file(&place));
        fs::rename(draft.path(), place).or_fault("write to the build cache")?;
        self.get(key)
            .ok_or("it changed as it was stored")
            .or_fault("keep a build")
    }

    pub fn recall(&self, question: &str) -> Option<String> {
        let entry = self.get(&blake3::hash(question.as_bytes()))?;
        fs::read_to_string(entry.folder.join("answer")).ok()
    }

    /// An answer that cannot be stored is only found again next time.
    pub fn remember(&self, question: &str, answer: &str) {
        let key = blake3::hash(question.as_bytes());
        let _ = fs::remove_dir_all(self.place(&key));
        if let Ok(draft) = self.draft()
            && fs::write(draft.path().join("answer"), answer).is_ok()
        {
            let _ = self.commit(&key, draft);
        }
    }

    /// A lasting home for a compiler that keeps a cache of its own.
    pub fn home(&self) -> Result<PathBuf> {
        let home = self.folder.join("home");
        fs::create_dir_all(&home).or_fault("write to the build cache")?;
        Ok(home)
    }

    /// Removes what has not been used for long, and the least recently used beyond the size limit.
    pub fn prune(&self) {
        self.prune_to(MOST_BYTES);
    }

    fn prune_to(&self, most_bytes: u64) {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let folder = entry.path();
            let is_entry = name.len() == 32 && name.chars().all(|digit| digit.is_ascii_hexdigit());
            match age(&folder.join(MANIFEST)) {
                Some(unused) if is_entry => entries.push((unused, folder)),
                _ if (is_entry || name.contains("draft-"))
                    && age(&folder) > Some(ABANDONED_AFTER) =>
                {
                    let _ = fs::remove_dir_all(folder);
                }
                _ => {}
            }
        }
        entries.sort();
        let mut bytes = 0;
        for (unused, folder) in entries {
            let files = fs::read_dir(&folder).into_iter().flatten().flatten();
            let walked = files.flat_map(|file| WalkDir::new(file.path())).flatten();
            bytes += walked
                .filter_map(|file| file.metadata().ok())
                .map(|file| file.len())
                .sum::<u64>();
            if (bytes > most_bytes || unused > LONGEST_UNUSED)
                && let Ok(manifest) = File::open(folder.join(MANIFEST))
                && manifest.try_lock().is_ok()
            {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }

    fn place(&self, key: &blake3::Hash) -> PathBuf {
        self.folder.join(&key.to_hex()[..32])
    }
}

/// Makes the folder if need be, and tries to write to it.
fn is_usable(folder: &Path) -> bool {
    // Builds hold copies of sources, which may have come from a private folder. Whatever fails here
    // shows in the trial below.
    let _ = fs::create_dir_all(folder.parent().unwrap_or(folder));
    let _ = fs::DirBuilder::new().mode(0o700).create(folder);
    tempfile::tempfile_in(folder).is_ok()
}

fn age(path: &Path) -> Option<Duration> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    Some(modified.elapsed().unwrap_or_default())
}

/// By file: its permissions and the hash of its contents.
type Fingerprints = BTreeMap<String, String>;

fn fingerprints(folder: &Path) -> io::Result<Fingerprints> {
    let mut found = Fingerprints::new();
    for file in WalkDir::new(folder) {
        let file = file?;
        if file.file_type().is_file() && file.file_name() != MANIFEST {
            let hash = blake3::Hasher::new()
                .update_reader(File::open(file.path())?)?
                .finalize();
            let runs = fs::metadata(file.path())?.mode() & 0o100 != 0;
            let name = file.path().strip_prefix(folder).unwrap_or(file.path());
            found.insert(name.display().to_string(), format!("{runs} {hash}"));
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_takes_the_least_recently_used_but_never_what_is_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open([folder.path().to_path_buf()]).unwrap();
        let store = |name: &str, days_unused: u64| {
            let draft = cache.draft().unwrap();
            fs::write(draft.path().join("program"), [0; 1000]).unwrap();
            let entry = cache.commit(&blake3::hash(name.as_bytes()), draft).unwrap();
            entry
                ._lock
                .set_modified(SystemTime::now() - Duration::from_secs(days_unused * 86400))
                .unwrap();
            entry
        };
        let new = store("new", 0).folder;
        let old = store("old", 2).folder;
        let stale = store("stale", 40).folder;
        let in_use = store("in use", 50);
        fs::create_dir(folder.path().join("notes")).unwrap();

        cache.prune();
        assert_eq!(
            [new.exists(), old.exists(), stale.exists()],
            [true, true, false]
        );
        cache.prune_to(1500);
        assert_eq!(
            [new.exists(), old.exists(), in_use.folder.exists()],
            [true, false, true]
        );
        assert!(folder.path().join("notes").exists());
    }
}
