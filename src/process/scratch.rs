//! Empties a scratch folder, whatever a program has left in it.
//!
//! `std::fs::remove_dir_all` takes a descriptor and a stack frame for each level, and gives up at
//! a folder that its owner may not list. This walk holds one folder open at a time.

use std::ffi::CString;
use std::fs::{self, DirBuilder};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, Dir, Mode, OFlags};
use rustix::io::Errno;

const OWNER_MAY_DO_ALL: u32 = 0o700;
/// A link is never followed, so the walk cannot leave the scratch folder.
const AS_FOLDER: OFlags = OFlags::DIRECTORY
    .union(OFlags::NOFOLLOW)
    .union(OFlags::CLOEXEC);

/// This says whether the scratch folder is still the one that the sandbox's rules were made for.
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
    let mut folder = Dir::new(rustix::fs::open(path, AS_FOLDER, Mode::empty())?)?;
    let mut unvisited = remove_files(&mut folder)?;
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
            unvisited = remove_files(&mut folder)?;
        } else if let Some(parent) = parents.pop() {
            folder = leave(&folder, &parent)?;
            rustix::fs::unlinkat(folder.fd()?, &parent.entered, AtFlags::REMOVEDIR)?;
            unvisited = parent.unvisited;
        } else {
            return Ok(());
        }
    }
}

/// Removes all but the subfolders, and gives their names.
fn remove_files(folder: &mut Dir) -> io::Result<Vec<CString>> {
    let mut subfolders = Vec::new();
    while let Some(entry) = folder.read() {
        let entry = entry?;
        let name = entry.file_name();
        if name == c"." || name == c".." {
            continue;
        }
        match rustix::fs::unlinkat(folder.fd()?, name, AtFlags::empty()) {
            Err(Errno::ISDIR) => subfolders.push(name.to_owned()),
            removed => removed?,
        }
    }
    Ok(subfolders)
}

fn enter(folder: &Dir, name: &CString) -> io::Result<Dir> {
    let at = folder.fd()?;
    let mode = rustix::fs::statat(at, name, AtFlags::SYMLINK_NOFOLLOW)?.st_mode;
    if mode & OWNER_MAY_DO_ALL != OWNER_MAY_DO_ALL {
        rustix::fs::chmodat(at, name, Mode::RWXU, AtFlags::empty())?;
    }
    let child = rustix::fs::openat(at, name, AS_FOLDER, Mode::empty())?;
    Ok(Dir::new(child)?)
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
