//! Empties or measures a scratch folder, whatever a program has left in it.
//!
//! `std::fs::remove_dir_all` takes a descriptor and a stack frame for each level, and gives up at
//! a folder that its owner may not list. This walk holds one folder open at a time.

use std::ffi::{CStr, CString};
use std::fs::{self, DirBuilder};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, Dir, FileType, Mode, OFlags};
use rustix::io::Errno;

const OWNER_MAY_DO_ALL: u32 = 0o700;
/// An empty file or folder takes room on a disk too.
const LEAST_BYTES: u64 = 4096;
/// A link is never followed, so the walk cannot leave the scratch folder.
const AS_FOLDER: OFlags = OFlags::DIRECTORY
    .union(OFlags::NOFOLLOW)
    .union(OFlags::CLOEXEC);

/// Whether the scratch folder is still the one that the sandbox's rules were made for.
#[derive(Debug, PartialEq)]
pub enum Emptied {
    InPlace,
    MadeAgain,
}

/// A folder that the walk has gone down from, and must come back to.
struct Parent {
    inode: u64,
    entered: CString,
    unvisited: Vec<CString>,
}

/// Leaves an empty folder at `path`, even if an unconfined program removed or replaced it.
pub fn empty(path: &Path) -> io::Result<Emptied> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => {
            if found.permissions().mode() & OWNER_MAY_DO_ALL != OWNER_MAY_DO_ALL {
                fs::set_permissions(path, fs::Permissions::from_mode(OWNER_MAY_DO_ALL))?;
            }
            remove_contents(path)?;
            return Ok(Emptied::InPlace);
        }
        Ok(_) => fs::remove_file(path)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    DirBuilder::new().mode(OWNER_MAY_DO_ALL).create(path)?;
    Ok(Emptied::MadeAgain)
}

/// Removes the folder with all that is in it, unless it has gone already.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_dir(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            empty(path)?;
            fs::remove_dir(path)
        }
        _ => Ok(()),
    }
}

fn remove_contents(path: &Path) -> io::Result<()> {
    walk(
        path,
        |folder, name| match rustix::fs::unlinkat(folder, name, AtFlags::empty()) {
            Err(Errno::ISDIR) => Ok(true),
            removed => Ok(removed.map(|()| false)?),
        },
        |folder, name| Ok(rustix::fs::unlinkat(folder, name, AtFlags::REMOVEDIR)?),
    )
}

/// Adds the size of all that is in the folder to `bytes`, and fails as soon as that passes `most`.
pub fn measure(path: &Path, bytes: &mut u64, most: u64) -> io::Result<()> {
    let add = |folder: BorrowedFd, name: &CStr| {
        let found = match rustix::fs::statat(folder, name, AtFlags::SYMLINK_NOFOLLOW) {
            Err(Errno::NOENT) => return Ok(false),
            found => found?,
        };
        *bytes += LEAST_BYTES.max(found.st_size as u64);
        match *bytes > most {
            true => Err(io::ErrorKind::QuotaExceeded.into()),
            false => Ok(FileType::from_raw_mode(found.st_mode).is_dir()),
        }
    };
    walk(path, add, |_, _| Ok(()))
}

/// `visit` gets each entry, and says whether it is a folder. `finish` gets each such folder after
/// all that is in it.
fn walk(
    path: &Path,
    mut visit: impl FnMut(BorrowedFd, &CStr) -> io::Result<bool>,
    finish: impl Fn(BorrowedFd, &CStr) -> io::Result<()>,
) -> io::Result<()> {
    let mut folder = Dir::new(rustix::fs::open(path, AS_FOLDER, Mode::empty())?)?;
    let mut unvisited = visit_entries(&mut folder, &mut visit)?;
    let mut parents: Vec<Parent> = Vec::new();
    loop {
        if let Some(name) = unvisited.pop() {
            let child = enter(&folder, &name)?;
            parents.push(Parent {
                inode: folder.stat()?.st_ino,
                entered: name,
                unvisited,
            });
            folder = child;
            unvisited = visit_entries(&mut folder, &mut visit)?;
        } else if let Some(parent) = parents.pop() {
            folder = leave(&folder, &parent)?;
            finish(folder.fd()?, &parent.entered)?;
            unvisited = parent.unvisited;
        } else {
            return Ok(());
        }
    }
}

/// Gives the subfolders' names.
fn visit_entries(
    folder: &mut Dir,
    visit: &mut impl FnMut(BorrowedFd, &CStr) -> io::Result<bool>,
) -> io::Result<Vec<CString>> {
    let mut subfolders = Vec::new();
    while let Some(entry) = folder.read() {
        let entry = entry?;
        let name = entry.file_name();
        if name != c"." && name != c".." && visit(folder.fd()?, name)? {
            subfolders.push(name.to_owned());
        }
    }
    Ok(subfolders)
}

fn enter(folder: &Dir, name: &CString) -> io::Result<Dir> {
    let child = rustix::fs::openat(folder.fd()?, name, AS_FOLDER | OFlags::PATH, Mode::empty())?;
    if rustix::fs::fstat(&child)?.st_mode & OWNER_MAY_DO_ALL != OWNER_MAY_DO_ALL {
        // Not by its name, in whose place a running program could put a link.
        rustix::fs::chmod(format!("/proc/self/fd/{}", child.as_raw_fd()), Mode::RWXU)?;
    }
    let opened = rustix::fs::openat(child, c".", AS_FOLDER, Mode::empty())?;
    Ok(Dir::new(opened)?)
}

fn leave(folder: &Dir, parent: &Parent) -> io::Result<Dir> {
    let above = rustix::fs::openat(folder.fd()?, c"..", AS_FOLDER, Mode::empty())?;
    // To carry on in some other folder would remove files that are not the program's.
    if rustix::fs::fstat(&above)?.st_ino != parent.inode {
        return Err(io::Error::other("a folder was moved as it was emptied"));
    }
    Ok(Dir::new(above)?)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn links_are_removed_and_what_they_lead_to_is_kept() {
        let outer = tempfile::tempdir().unwrap();
        let scratch = outer.path().join("scratch");
        let other = outer.path().join("other");
        fs::create_dir_all(scratch.join("a/b")).unwrap();
        fs::create_dir_all(other.join("kept")).unwrap();
        symlink(&other, scratch.join("a/link")).unwrap();
        assert_eq!(empty(&scratch).unwrap(), Emptied::InPlace);

        fs::remove_dir(&scratch).unwrap();
        symlink(&other, &scratch).unwrap();
        assert_eq!(empty(&scratch).unwrap(), Emptied::MadeAgain);
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
        assert!(other.join("kept").exists());
    }
}
