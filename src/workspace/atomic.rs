//! Writes a file so that a kill or a full disk leaves either all of it or none.

use std::fs::{self, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::model::text;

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
    let mut out = BufWriter::new(draft.as_file());
    fill(&mut out)?;
    out.into_inner()?.sync_all()?;
    Ok(draft)
}
