//! Reads a file as editors save it. One library call, in `decode`, deals with every encoding.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use bytes::Bytes;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::paths::shown;
use super::units::MIB;

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8. Other bytes stay as they are.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", shown(path));
    let metadata = std::fs::metadata(path).with_context(unreadable)?;
    if !metadata.is_file() {
        bail!("{} is not a file", shown(path));
    }
    if metadata.len() > most {
        bail!(
            "{} is larger than the limit of {} MiB for such a file",
            shown(path),
            most / MIB
        );
    }
    let file = std::fs::File::open(path).with_context(unreadable)?;
    decode(file, metadata.len(), &|| shown(path))
}

/// Does the same for any reader, of about `size` bytes. `shown` gives its name.
pub fn decode(reader: impl Read, size: u64, shown: &dyn Fn() -> String) -> Result<Vec<u8>> {
    let mut decoder = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader);
    let mut bytes = Vec::with_capacity(size as usize);
    let read = decoder.read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {}", shown()))?;
    if bytes.iter().take(2).any(|byte| *byte == 0) {
        bail!(
            "{}:1: it starts with a NUL, as UTF-16 with no byte-order mark does; save it as UTF-8",
            shown()
        );
    }
    Ok(bytes)
}

/// Turns CRLF, and CR alone, into LF. It works in place, since an input can be very large.
pub fn unix_lines(mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.contains(&b'\r') {
        let mut follows_cr = false;
        bytes.retain_mut(|byte| {
            let ends_crlf = follows_cr && *byte == b'\n';
            follows_cr = *byte == b'\r';
            if follows_cr {
                *byte = b'\n';
            }
            !ends_crlf
        });
    }
    bytes
}

/// Text as a program's stdin gets it: with LF line ends, the last line included.
pub fn as_stdin(mut bytes: Vec<u8>) -> Bytes {
    if bytes.last().is_some_and(|last| *last != b'\n') {
        bytes.push(b'\n');
    }
    unix_lines(bytes).into()
}

pub fn read(path: &Path, most: u64) -> Result<String> {
    String::from_utf8(unix_lines(read_bytes(path, most)?)).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|byte| *byte == b'\n').count();
        anyhow::anyhow!(
            "{}:{line}: this is not UTF-8 text; save the file as UTF-8",
            shown(path)
        )
    })
}
