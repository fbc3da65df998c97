//! Keeps an output flag from replacing a file that `ladder` did not write.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::options::is_stdout;
use super::outputs;
use crate::report::files::recognise::{self, Written};
use crate::text;
use crate::workspace::Workspace;
use crate::workspace::store::atomic;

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
        check_one(path, is_forced)?;
    }
    Ok(())
}

fn check_one(path: &Path, is_forced: bool) -> Result<()> {
    let shown = text::shown(path);
    let Some(old) = path
        .metadata()
        .ok()
        .filter(|old| !is_forced && old.len() > 0)
    else {
        return Ok(());
    };
    let file = File::open(path).with_context(|| format!("cannot read {shown}"))?;
    let why = match recognise::written(BufReader::new(file))? {
        None => "is not a result that ladder wrote",
        Some(_) if old.permissions().readonly() => "is read-only",
        Some(Written::Table) if is_edited(path)? => "has been edited since ladder wrote it",
        Some(Written::Table | Written::Report) => return Ok(()),
    };
    bail!("will not write results over {shown}, which {why}; name another file, or give --force")
}

/// Writes CSV or Markdown. People go on working in those, so what was written is remembered.
pub fn write_table(
    path: &Path,
    is_forced: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    if is_stdout(path) || atomic::is_special(path) {
        return outputs::write(path, fill);
    }
    // The file may have been saved again while the command ran.
    check_one(path, is_forced)?;
    outputs::write(path, fill)?;
    let hash = blake3::hash(&fs::read(path)?);
    // With no store to write to, the table is still known by what it holds.
    let _ = atomic::write(&record_of(path)?, |out| out.write_all(hash.as_bytes()));
    Ok(())
}

fn is_edited(path: &Path) -> Result<bool> {
    let table = fs::read(path)?;
    Ok(match fs::read(record_of(path)?) {
        Ok(written) => written != blake3::hash(&table).as_bytes(),
        Err(_) => recognise::has_edited_marks(&table),
    })
}

fn record_of(path: &Path) -> Result<PathBuf> {
    let name = blake3::hash(path.canonicalize()?.as_os_str().as_encoded_bytes()).to_hex();
    Ok(Workspace::find()?.store().join("tables").join(&name[..16]))
}
