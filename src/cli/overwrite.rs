//! Keeps an output flag from replacing a file that `ladder` did not write.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::options::is_stdout;
use crate::model::text;
use crate::report::recognise::{self, Written};
use crate::workspace::{Workspace, atomic};

/// Fails before the long work, not after it.
pub fn check(outputs: &[PathBuf], is_forced: bool) -> Result<()> {
    let mut places = Vec::new();
    for path in outputs.iter().filter(|path| !is_stdout(path)) {
        atomic::check_writable(path)?;
        if atomic::is_special(path) {
            continue;
        }
        let shown = text::shown(path);
        let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        ensure!(!places.contains(&place), "two flags would write {shown}");
        places.push(place);
        if is_forced || !path.metadata().is_ok_and(|file| file.len() > 0) {
            continue;
        }
        let file = File::open(path).with_context(|| format!("cannot read {shown}"))?;
        let why = match recognise::written(BufReader::new(file))? {
            None => "is not a result that ladder wrote",
            Some(Written::Table) if is_edited(path)? => "has been edited since ladder wrote it",
            Some(Written::Table | Written::Report) => continue,
        };
        bail!("will not write over {shown}, which {why}; name another file, or give --force");
    }
    Ok(())
}

/// People go on working in a sheet of marks, so what was written is remembered by its hash.
pub fn remember_table(path: &Path) -> Result<()> {
    if !is_stdout(path) && !atomic::is_special(path) {
        let (record, hash) = (record_of(path)?, hash_of(path)?);
        // With no store to write to, the table is still known by its heading.
        let _ = atomic::write(&record, |out| out.write_all(hash.as_bytes()));
    }
    Ok(())
}

fn is_edited(path: &Path) -> Result<bool> {
    let hash = hash_of(path)?;
    Ok(std::fs::read(record_of(path)?).is_ok_and(|written| written != hash.as_bytes()))
}

fn record_of(path: &Path) -> Result<PathBuf> {
    let name = blake3::hash(path.canonicalize()?.as_os_str().as_encoded_bytes()).to_hex();
    Ok(Workspace::find()?.store().join("tables").join(&name[..16]))
}

fn hash_of(path: &Path) -> Result<blake3::Hash> {
    Ok(blake3::hash(&std::fs::read(path)?))
}
