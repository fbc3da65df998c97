//! Writes a file or a folder so that a kill or a full disk leaves either all of it or none.

use std::fs::{self, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::process::TemporaryFolder;
use crate::text;

/// Replaces the file, or what it links to. A device or a pipe is simply written to.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let written = if is_special(path) {
        fs::File::options()
            .append(true)
            .open(path)
            .and_then(|mut file| fill(&mut file))
    } else {
        let path = path.canonicalize().unwrap_or(path.into());
        draft(&path, fill).and_then(|draft| Ok(draft.persist(&path).map(drop)?))
    };
    written.with_context(|| unwritable(path))
}

/// Gives false, and changes nothing, if the file exists.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    match draft(path, |out| out.write_all(bytes))
        .and_then(|draft| Ok(draft.persist_noclobber(path)?))
    {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path.exists() => Ok(false),
        created => created.map(|_| true).with_context(|| unwritable(path)),
    }
}

/// A folder that is filled under a hidden name, and appears only when it is whole.
pub struct NewFolder {
    draft: TemporaryFolder,
    place: PathBuf,
}

impl NewFolder {
    /// Fails if something is at `place` already.
    pub fn at(place: &Path) -> Result<NewFolder> {
        if place.symlink_metadata().is_ok() {
            bail!("{} exists already", text::shown(place));
        }
        let parent = place.parent().unwrap_or(place);
        let draft = fs::create_dir_all(parent).and_then(|()| TemporaryFolder::draft_in(parent));
        Ok(NewFolder {
            draft: draft.with_context(|| unwritable(place))?,
            place: place.into(),
        })
    }

    /// Has `fill` write into the draft. Its errors name the folder's own place.
    pub fn fill<T>(&self, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        fill(self.draft.path()).map_err(|error| {
            let [draft, place] = [self.draft.path(), &self.place].map(text::shown);
            anyhow::anyhow!(format!("{error:#}").replace(&draft, &place))
        })
    }

    pub fn add(&self, name: &str, text: &str) -> Result<()> {
        self.fill(|draft| create(&draft.join(name), text.as_bytes()).map(drop))
    }

    /// The kernel refuses to put it in the place of a file, or of a folder that holds anything.
    pub fn finish(self) -> Result<()> {
        fs::rename(self.draft.path(), &self.place).with_context(|| unwritable(&self.place))
    }
}

/// Fails now if `write` would, so that long work is not wasted.
pub fn check_writable(path: &Path) -> Result<()> {
    let checked = match is_special(path) {
        true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        true => Ok(()),
        false => empty_draft(path).map(drop),
    };
    checked.with_context(|| unwritable(path))
}

/// `/dev/stdout` may lead to a plain file, which must be added to and not replaced.
pub fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
        || ["/dev/stdout", "/dev/stderr", "/dev/fd"]
            .iter()
            .any(|device| path.starts_with(device))
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", text::shown(path))
}

/// Hidden, so that one left by a kill is never taken for a case.
fn empty_draft(path: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    tempfile::Builder::new()
        .prefix(".draft-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
}

fn draft(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let draft = empty_draft(path)?;
    // A file that its owner has made private must stay so.
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(draft.as_file());
    fill(&mut out)?;
    out.into_inner()?.sync_all()?;
    Ok(draft)
}
