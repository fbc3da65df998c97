//! Makes every temporary folder, and sees that none outlives the harness.
//!
//! A folder is removed when its value is dropped. A killed harness drops nothing, so each folder's
//! path also goes down a pipe to the sweeper: this binary, started again, which removes what is left
//! once the harness and all its launchers have closed the pipe.

use std::ffi::OsStr;
use std::fs::Permissions;
use std::io::{self, PipeWriter, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;

use parking_lot::Mutex;

use super::scratch;
use crate::process::launch::this_binary::{patiently, this_binary};

/// The argument that makes the binary the sweeper.
pub const SWEEPER: &str = "--sweep";
const PREFIX: &str = "ladder-";
/// Enough that no other command takes a name while the sweeper still remembers it.
const RANDOM_LETTERS: usize = 10;

static TO_SWEEPER: Mutex<Option<PipeWriter>> = Mutex::new(None);
/// The system's temporary folder, with no link in its path if it exists.
pub static SHARED: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::temp_dir();
    folder.canonicalize().unwrap_or(folder)
});

pub struct TemporaryFolder(PathBuf);

impl TemporaryFolder {
    /// A folder in the system's temporary folder, which no other user can enter.
    pub fn private() -> io::Result<TemporaryFolder> {
        TemporaryFolder::make(&SHARED, PREFIX, 0o700)
    }

    /// A hidden folder with the usual mode, to be filled and then renamed into place.
    pub fn draft_in(parent: &Path) -> io::Result<TemporaryFolder> {
        TemporaryFolder::make(parent, ".draft-", 0o777)
    }

    fn make(parent: &Path, prefix: &str, mode: u32) -> io::Result<TemporaryFolder> {
        let mut sweeper = sweeper()?;
        let folder = tempfile::Builder::new()
            .prefix(prefix)
            .rand_bytes(RANDOM_LETTERS)
            .permissions(Permissions::from_mode(mode))
            .tempdir_in(parent)?
            .keep();
        // The sweeper is only the second line, so work goes on if somebody has killed it.
        let _ = sweeper.write_all(&[folder.as_os_str().as_bytes(), b"\0"].concat());
        Ok(TemporaryFolder(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        // The sweeper tries again.
        let _ = scratch::remove(&self.0);
    }
}

/// Whether the path is a private folder, of this command or of another.
pub fn is_private_folder(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_bytes().starts_with(PREFIX.as_bytes()) && path.parent() == Some(&SHARED)
}

/// A copy of the pipe's end. The sweeper waits for as long as any copy is open.
pub fn sweeper() -> io::Result<PipeWriter> {
    let mut started = TO_SWEEPER.lock();
    if let Some(pipe) = &*started {
        return pipe.try_clone();
    }
    let (paths, pipe) = io::pipe()?;
    let mut command = this_binary();
    command.arg(SWEEPER).stdin(paths).stdout(Stdio::null());
    patiently(|| command.spawn())?;
    started.insert(pipe).try_clone()
}

/// The sweeper's whole life. A folder that cannot be removed does not stop it from trying the others.
pub fn sweep() -> io::Result<()> {
    let mut paths = Vec::new();
    io::stdin().read_to_end(&mut paths)?;
    let mut swept = Ok(());
    for path in paths.split_inclusive(|byte| *byte == 0) {
        if let Some(path) = path.strip_suffix(b"\0") {
            swept = swept.and(scratch::remove(OsStr::from_bytes(path).as_ref()));
        }
    }
    swept
}
