//! Keeps a large text on disk while it waits to be compared.

use std::fs::File;
use std::io::Write;

use anyhow::Result;
use bytes::Bytes;

use crate::process::fault::OrFault;

/// A text in a file that has no name, so that nothing else can open it and a kill leaves nothing.
pub struct Spilled(File);

impl Spilled {
    pub fn new(bytes: &[u8]) -> Result<Spilled> {
        let file = tempfile::tempfile().and_then(|mut file| file.write_all(bytes).map(|()| file));
        file.map(Spilled)
            .or_fault("keep an output in the temporary folder")
    }

    /// Only the pages that are then read take memory, and only until the result is dropped.
    pub fn map(&self) -> Result<Bytes> {
        // SAFETY: only this value can reach the file, and it never writes to it again.
        let mapped = unsafe { memmap2::Mmap::map(&self.0) };
        mapped
            .map(Bytes::from_owner)
            .or_fault("read an output back")
    }
}
