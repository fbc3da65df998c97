//! Unpacks a zip that holds programs: a package, or a student's submission.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use super::discover::entries;
use crate::process::fault::OrFault;
use crate::process::{TemporaryFolder, interrupt};
use crate::text::{self, MIB};

const LONGEST_LINK: u64 = 4096;

/// The most that one zip may unpack to.
#[derive(Clone, Copy)]
pub struct UnpackLimits {
    pub files: usize,
    pub bytes: u64,
}

/// The files are removed when this is dropped.
pub struct Unpacked {
    _folder: TemporaryFolder,
    /// The folder that stands for the zip, or the one folder that everything in the zip is in.
    pub root: PathBuf,
}

pub fn names_in(zip: &Path) -> Result<Vec<String>> {
    let archive = open(zip)?;
    Ok(archive
        .file_names()
        .flatten()
        .map(|name| name.replace('\\', "/"))
        .collect())
}

fn open(zip: &Path) -> Result<ZipArchive<BufReader<File>>> {
    let unreadable = || format!("cannot read {} as a zip", text::shown(zip));
    ZipArchive::new(BufReader::new(File::open(zip).with_context(unreadable)?))
        .with_context(unreadable)
}

/// No link is ever made, so nothing can be written outside the new folder.
pub fn unpack(zip: &Path, limits: UnpackLimits) -> Result<Unpacked> {
    let mut archive = open(zip)?;
    let folder = TemporaryFolder::private().or_fault("make a folder to unpack into")?;
    let top = folder.path().join(zip.file_name().unwrap_or_default());
    fs::create_dir(&top).or_fault("make a folder to unpack into")?;
    extract(&mut archive, &top, limits)
        .with_context(|| format!("cannot unpack {}", text::shown(zip)))?;
    let root = match &entries(&top)[..] {
        [only] if only.is_dir() && !only.ends_with("data") => only.clone(),
        _ => top,
    };
    Ok(Unpacked {
        _folder: folder,
        root,
    })
}

fn extract(
    archive: &mut ZipArchive<BufReader<File>>,
    top: &Path,
    limits: UnpackLimits,
) -> Result<()> {
    ensure!(
        archive.len() <= limits.files,
        "it has more than the limit of {} files",
        text::grouped(limits.files as u64)
    );
    ensure!(
        !archive.has_duplicate_names(),
        "it has two files of one name"
    );
    let too_large = format!(
        "it unpacks to more than the limit of {} MiB",
        text::grouped(limits.bytes / MIB)
    );
    ensure!(
        archive.decompressed_size() <= Some(limits.bytes.into()),
        "{too_large}"
    );
    let mut room = limits.bytes;
    let mut links = Vec::new();
    for index in 0..archive.len() {
        interrupt::check()?;
        let mut entry = archive.by_index(index)?;
        // Some Windows tools write backslashes.
        let name = entry.name()?.replace('\\', "/");
        let place = top.join(
            within(Path::new(&name)).with_context(|| format!("{name} leads out of the zip"))?,
        );
        if name.ends_with('/') || name.split('/').any(|part| part == "__MACOSX") {
            continue;
        }
        fs::create_dir_all(place.parent().unwrap_or(top)).context(name.clone())?;
        if entry.is_symlink() {
            let mut target = String::new();
            entry.take(LONGEST_LINK).read_to_string(&mut target)?;
            links.push((name, place, target));
            continue;
        }
        // The sizes that a zip gives for its files may be false.
        let mut file = File::create_new(&place).context(name.clone())?;
        let written = io::copy(&mut (&mut entry).take(room + 1), &mut file).context(name)?;
        room = room.checked_sub(written).context(too_large.clone())?;
    }
    replace_links(top, links)
}

/// A link to a file of the zip becomes a second name of that file. One link may lead to another.
fn replace_links(top: &Path, mut links: Vec<(String, PathBuf, String)>) -> Result<()> {
    const LONGEST_CHAIN: usize = 32;
    for _ in 0..LONGEST_CHAIN {
        links.retain(|(name, place, target)| {
            let original = within(&Path::new(name).with_file_name(target));
            original.is_none_or(|original| fs::hard_link(top.join(original), place).is_err())
        });
    }
    match links.first() {
        Some((name, ..)) => bail!("{name} is a link to something that is not a file in the zip"),
        None => Ok(()),
    }
}

/// The same path with no `..`, unless it leads out of the folder that it starts from.
fn within(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(plain)
}
