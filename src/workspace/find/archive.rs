//! Reads tests from a zip. They are not unpacked, so a name inside one is only ever text.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use zip::{CompressionMethod, ZipArchive};

use super::discover::natural_key;
use crate::text::{self, MIB};

pub const MOST_ENTRIES: usize = 100_000;
pub const MOST_UNPACKED_GIB: u64 = 4;

/// An open zip, shared by the cases in it.
pub struct Archive {
    shown: String,
    zip: Mutex<ZipArchive<BufReader<File>>>,
}

/// One file in a zip.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// The size that the zip claims, which reading holds it to.
    pub size: u64,
    index: usize,
}

impl Archive {
    /// Also gives the files that are not hidden, in natural order.
    pub fn open(path: &Path) -> Result<(Archive, Vec<Entry>)> {
        let shown = text::shown(path);
        let unreadable = || format!("cannot read {shown} as a zip");
        let file = File::open(path).with_context(unreadable)?;
        let zip = ZipArchive::new(BufReader::new(file)).with_context(unreadable)?;
        ensure!(
            zip.len() <= MOST_ENTRIES,
            "{shown} has more than the limit of {} files",
            text::grouped(MOST_ENTRIES as u64)
        );
        ensure!(
            !zip.has_duplicate_names(),
            "{shown} has two files of one name"
        );
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).with_context(unreadable)?;
            // Some Windows tools write backslashes.
            let name = entry.name().with_context(unreadable)?.replace('\\', "/");
            if !name.ends_with('/') && !name.split('/').any(is_hidden) {
                entries.push(Entry {
                    name: name.trim_start_matches("./").replace('\0', "\\x00"),
                    size: entry.size(),
                    index,
                });
            }
        }
        let total = entries.iter().map(|entry| entry.size);
        ensure!(
            total.fold(0, u64::saturating_add) <= MOST_UNPACKED_GIB << 30,
            "{shown} unpacks to more than the limit of {MOST_UNPACKED_GIB} GiB"
        );
        entries.sort_by_cached_key(|entry| natural_key(&entry.name));
        let zip = Mutex::new(zip);
        Ok((Archive { shown, zip }, entries))
    }

    /// The entry as messages give it.
    pub fn shown(&self, entry: &Entry) -> String {
        format!("{}/{}", self.shown, entry.name)
    }

    /// Fails now if `read` plainly would, so that the fault shows before any work.
    pub fn check_readable(&self, entry: &Entry) -> Result<()> {
        let zip = self.zip.lock();
        let data = zip.by_index_data(entry.index)?;
        let methods = [CompressionMethod::Stored, CompressionMethod::Deflated];
        let fault = if entry.size > LARGEST_TEXT {
            let limit = LARGEST_TEXT / MIB;
            &format!("is larger than the limit of {limit} MiB for such a file")
        } else if data.is_symlink() {
            "is a link; unpack the zip"
        } else if data.encrypted() {
            "needs a password; unpack the zip"
        } else if !methods.contains(&data.compression()) {
            "is compressed by another method than deflate; unpack the zip"
        } else {
            return Ok(());
        };
        bail!("{} {fault}", self.shown(entry))
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>> {
        let shown = self.shown(entry);
        let mut zip = self.zip.lock();
        let file = (zip.by_index(entry.index)).with_context(|| format!("cannot read {shown}"))?;
        // The extra byte lets the reader reach the end, where the checksum is compared.
        let mut bounded = file.take(entry.size + 1);
        let bytes = text::decode(&mut bounded, entry.size, &|| shown.clone())?;
        ensure!(bounded.limit() > 0, "{shown} is larger than the zip says");
        Ok(bytes)
    }
}

fn is_hidden(part: &str) -> bool {
    part.starts_with('.') && ![".", ".."].contains(&part) || part == "__MACOSX"
}

pub const LARGEST_TEXT: u64 = 256 * MIB;
