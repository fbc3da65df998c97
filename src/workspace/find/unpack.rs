//! Unpacks a zip or a tar file that holds programs: a package, or what students handed in.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use zip::ZipArchive;

use super::discover::entries;
use super::test_name::has_extension;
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

/// Copies files into a new folder called `name`, each under the name that comes with it.
pub fn gather(name: &str, files: &[(PathBuf, String)]) -> Result<Unpacked> {
    let folder = TemporaryFolder::private().or_fault("make a folder to unpack into")?;
    let root = folder.path().join(name);
    fs::create_dir(&root).or_fault("make a folder to unpack into")?;
    for (file, name) in files {
        fs::copy(file, root.join(name))
            .with_context(|| format!("cannot read {}", text::shown(file)))?;
    }
    Ok(Unpacked {
        _folder: folder,
        root,
    })
}

/// No link is ever made, so nothing can be written outside the new folder.
pub fn unpack(zip: &Path, limits: UnpackLimits) -> Result<Unpacked> {
    let folder = TemporaryFolder::private().or_fault("make a folder to unpack into")?;
    let top = folder.path().join(zip.file_name().unwrap_or_default());
    fs::create_dir(&top).or_fault("make a folder to unpack into")?;
    let mut extraction = Extraction {
        top: &top,
        limits,
        room: limits.bytes,
        count: 0,
        links: Vec::new(),
    };
    let extracted = match tar_stream(zip)? {
        Some(stream) => extraction.add_tar(stream),
        None => extraction.add_zip(&mut open(zip)?),
    };
    extracted
        .and_then(|()| replace_links(&top, extraction.links))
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

pub fn is_archive(path: &Path) -> bool {
    let name = text::name_of(path).to_lowercase();
    path.is_file()
        && [".zip", ".tar", ".tar.gz", ".tgz"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// `None` for a zip.
fn tar_stream(path: &Path) -> Result<Option<Box<dyn Read>>> {
    let name = text::name_of(path);
    let open = || {
        File::open(path)
            .map(BufReader::new)
            .with_context(|| format!("cannot read {}", text::shown(path)))
    };
    Ok(if has_extension(&name, &["tar"]) {
        Some(Box::new(open()?))
    } else if has_extension(&name, &["gz", "tgz"]) {
        Some(Box::new(GzDecoder::new(open()?)))
    } else {
        None
    })
}

/// The files of one archive, on their way into a folder.
struct Extraction<'a> {
    top: &'a Path,
    limits: UnpackLimits,
    /// The bytes that may still be written.
    room: u64,
    count: usize,
    /// Each link's name, place and target.
    links: Vec<(String, PathBuf, String)>,
}

impl Extraction<'_> {
    fn too_large(&self) -> String {
        format!(
            "it unpacks to more than the limit of {} MiB",
            text::grouped(self.limits.bytes / MIB)
        )
    }

    fn check_count(&self, count: usize) -> Result<()> {
        ensure!(
            count <= self.limits.files,
            "it has more than the limit of {} files",
            text::grouped(self.limits.files as u64)
        );
        Ok(())
    }

    fn add_zip(&mut self, archive: &mut ZipArchive<BufReader<File>>) -> Result<()> {
        self.check_count(archive.len())?;
        ensure!(
            !archive.has_duplicate_names(),
            "it has two files of one name"
        );
        ensure!(
            archive.decompressed_size() <= Some(self.limits.bytes.into()),
            self.too_large()
        );
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            // Some Windows tools write backslashes.
            let name = entry.name()?.replace('\\', "/");
            let mut target = String::new();
            let is_link = entry.is_symlink();
            if is_link {
                (&mut entry)
                    .take(LONGEST_LINK)
                    .read_to_string(&mut target)?;
            }
            self.add(name, is_link.then_some(target), &mut entry)?;
        }
        Ok(())
    }

    fn add_tar(&mut self, stream: impl Read) -> Result<()> {
        // A long name is read whole, so the stream itself needs a bound.
        let mut archive = tar::Archive::new(stream.take(2 * self.limits.bytes));
        for entry in archive.entries()? {
            let mut entry = entry?;
            ensure!(entry.size() <= self.room, self.too_large());
            let kind = entry.header().entry_type();
            let name = text::escape_invalid(&entry.path_bytes());
            let target = entry
                .link_name_bytes()
                .map(|target| text::escape_invalid(&target));
            match target {
                // A hard link's target is a path from the top.
                Some(target) if kind.is_hard_link() => {
                    let up = "../".repeat(
                        within(name.as_ref())
                            .map_or(0, |path| path.iter().count().saturating_sub(1)),
                    );
                    self.add(name, Some(up + &target), &mut entry)?
                }
                target if kind.is_file() || kind.is_symlink() => {
                    self.add(name, target, &mut entry)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: String,
        link_target: Option<String>,
        bytes: &mut impl Read,
    ) -> Result<()> {
        interrupt::check()?;
        self.count += 1;
        self.check_count(self.count)?;
        let place = self.top.join(
            within(Path::new(&name)).with_context(|| format!("{name} leads out of the zip"))?,
        );
        if name.ends_with('/') || name.split('/').any(|part| part == "__MACOSX") {
            return Ok(());
        }
        fs::create_dir_all(place.parent().unwrap_or(self.top)).context(name.clone())?;
        if let Some(target) = link_target {
            self.links.push((name, place, target));
            return Ok(());
        }
        // The sizes that a zip gives for its files may be false.
        let mut file = File::create_new(&place).context(name.clone())?;
        let written = io::copy(&mut bytes.take(self.room + 1), &mut file).context(name)?;
        self.room = self
            .room
            .checked_sub(written)
            .with_context(|| self.too_large())?;
        Ok(())
    }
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
