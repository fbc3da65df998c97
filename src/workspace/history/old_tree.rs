//! A temporary copy of a revision's sources, so that an old solution is loaded with its own old includes.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::git::{Git, GitEntry, GitEntryKind};
use super::{Changes, renames};
use crate::build::OffLimits;
use crate::language::{Languages, Source, tidy};
use crate::problem::{Problem, Solution};
use crate::process::TemporaryFolder;
use crate::process::fault::OrFault;
use crate::text;
use crate::workspace::find::discover::{is_unremarkable, real_place};
use crate::workspace::find::test_name::has_extension;

/// Each file lies at its absolute path below this folder, so that `../` leads where it did.
pub struct OldTree(TemporaryFolder);

impl OldTree {
    fn place_of(&self, path: &Path) -> PathBuf {
        self.0.path().join(path.strip_prefix("/").unwrap_or(path))
    }

    fn copy_commit(&self, repository: &Path, commit: &str) -> Result<()> {
        let git = Git::at(repository);
        let mut entries = git.entries(commit)?;
        let is_plain = |part: Component| matches!(part, Component::Normal(_));
        entries.retain(|entry| {
            entry.path.components().all(is_plain) && may_be_built_from(&entry.path)
        });
        let submodules =
            Vec::from_iter(entries.extract_if(.., |entry| entry.kind == GitEntryKind::Submodule));
        // Links come last, so that no file is written through one.
        let mut links = Vec::new();
        git.read_each(&entries, |entry, bytes| {
            let place = self.place_of(&repository.join(&entry.path));
            fs::create_dir_all(place.parent().unwrap_or(&place))?;
            match entry.kind {
                GitEntryKind::Link => {
                    let mut target = Vec::new();
                    bytes.read_to_end(&mut target)?;
                    links.push((target, place));
                }
                _ => drop(io::copy(bytes, &mut fs::File::create_new(place)?)?),
            }
            Ok(())
        })?;
        for GitEntry { path, object, .. } in submodules {
            // One that is not checked out is missed by the build, which says so.
            let folder = repository.join(path);
            if folder.join(".git").exists() && Git::at(&folder).commit(&object)?.is_some() {
                self.copy_commit(&folder, &object)?;
            }
        }
        for (target, place) in links {
            // An absolute link would lead out of the copy, to the file as it is now.
            let target = Path::new(OsStr::from_bytes(&target));
            match target.starts_with(repository) {
                true => symlink(self.place_of(target), place)?,
                false => symlink(target, place)?,
            }
        }
        Ok(())
    }
}

/// Statements, pictures and tests make up most of a repository, and no build reads them.
fn may_be_built_from(path: &Path) -> bool {
    !is_unremarkable(path) && !has_extension(&text::name_of(path), &["in", "ans", "out", "zip"])
}

impl Changes {
    fn with_old_tree<T>(&self, work: impl FnOnce(&OldTree) -> Result<T>) -> Result<T> {
        let mut kept = self.old_tree.lock();
        let tree = match kept.take() {
            Some(tree) => tree,
            None => {
                let tree = OldTree(TemporaryFolder::private().or_fault("make a temporary folder")?);
                let copied = tree.copy_commit(&self.top, &self.commit);
                copied.with_context(|| format!("cannot read the sources in {}", self.revision))?;
                tree
            }
        };
        work(kept.insert(tree))
    }

    /// A copy of the source as it was, under its old name, or `None` if it is new.
    pub fn old_copy(&self, source: &Path) -> Result<Option<PathBuf>> {
        let source = real_place(source)?;
        self.with_old_tree(|tree| {
            let place = tree.place_of(&source);
            if place.exists() {
                return Ok(Some(place));
            }
            Ok(
                renames::old_name(&source, &self.deleted, |path| tree.place_of(path))
                    .map(|old| tree.place_of(old)),
            )
        })
    }

    /// The solution as it was. `path` is its `old_copy`.
    pub fn old_self(
        &self,
        solution: &Solution,
        path: PathBuf,
        problem: &Problem,
        languages: &Languages,
    ) -> Result<Source> {
        self.with_old_tree(|tree| {
            let languages =
                languages.with_libraries(|library| match library.starts_with(&self.top) {
                    true => tree.place_of(library),
                    false => library.into(),
                });
            let old = Solution {
                path,
                ..solution.clone()
            };
            let off_limits = OffLimits::new(problem, &languages);
            loop {
                let mut source =
                    languages.load_solution(&old, &problem.submission_rules, &off_limits)?;
                if !self.copy_untracked(tree, &source.looked_for)? {
                    let real =
                        Path::new("/").join(Path::new(&source.path).strip_prefix(tree.0.path())?);
                    source.path = text::shown(&real);
                    return Ok(source);
                }
            }
        })
    }

    /// A file that git does not keep has no past, and is taken as it is. Gives false if none is wanted.
    fn copy_untracked(&self, tree: &OldTree, wanted: &[PathBuf]) -> Result<bool> {
        let mut has_copied = false;
        for place in wanted.iter().map(|path| tidy(path)) {
            let Ok(below) = place.strip_prefix(tree.0.path()) else {
                continue;
            };
            let real = Path::new("/").join(below);
            if place.symlink_metadata().is_err() && real.is_file() && !self.has(&real) {
                fs::create_dir_all(place.parent().unwrap_or(&place))?;
                fs::copy(real, &place)?;
                has_copied = true;
            }
        }
        Ok(has_copied)
    }
}
