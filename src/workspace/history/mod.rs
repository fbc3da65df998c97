//! What differs from a git revision, and what the sources were like there. The user's files are only read.
//!
//! [`Changes`] lists the paths that differ, and `touched` says which solutions of a problem those bear on.
//! `old_tree` copies the revision's sources into a temporary folder, and loads a solution's old self from there.

mod git;
mod old_tree;
mod renames;
mod touched;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use parking_lot::Mutex;

use self::git::Git;
use self::old_tree::OldTree;
pub use self::touched::Touched;
use crate::language::tidy;

/// The difference between a revision and the files as they lie. Every path is absolute.
pub struct Changes {
    /// The revision, as the user wrote it.
    pub revision: String,
    /// The last commit that the revision and `HEAD` have in common.
    pub commit: String,
    top: PathBuf,
    /// The files that are edited, new or deleted. A submodule stands for all that it holds.
    paths: BTreeSet<PathBuf>,
    deleted: Vec<PathBuf>,
    old_tree: Mutex<Option<OldTree>>,
}

const FETCH_ALL: &str = "this clone is shallow; run `git fetch --unshallow`, or check out with \
    `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab";

impl Changes {
    /// What others have added to the revision since the histories parted is no part of this change.
    pub fn since(revision: &str, here: &Path) -> Result<Changes> {
        let Some(top) = Git::at(here).top()? else {
            bail!(
                "--since needs a git repository, and this folder is in none; run it in a clone, or leave --since out"
            );
        };
        let git = Git::at(&top);
        let is_shallow = git
            .line(&["rev-parse", "--is-shallow-repository"])?
            .as_deref()
            == Some("true");
        let Some(named) = git.commit(revision)? else {
            let remote = format!("origin/{revision}");
            match git.commit(&remote)? {
                Some(_) => bail!("git knows no revision {revision} here; write --since {remote}"),
                None if is_shallow => bail!("git knows no revision {revision} here: {FETCH_ALL}"),
                None => bail!(
                    "git knows no revision {revision} here; name a branch, a tag or a commit, or `git fetch` it"
                ),
            }
        };
        let commit = match git.line(&["merge-base", &named, "HEAD"])? {
            Some(commit) => commit,
            None if is_shallow => {
                bail!("git cannot tell where HEAD parted from {revision}: {FETCH_ALL}")
            }
            None => bail!(
                "HEAD and {revision} have no commit in common; name one that HEAD descends from"
            ),
        };
        let differing = [
            "diff",
            "--name-only",
            "-z",
            "--no-renames",
            "--no-ext-diff",
            "--ignore-submodules=none",
            &commit,
            "--",
        ];
        let untracked = ["ls-files", "-z", "--others", "--exclude-standard"];
        let paths = BTreeSet::from_iter([git.paths(&differing)?, git.paths(&untracked)?].concat());
        let is_deleted = |path: &&PathBuf| path.symlink_metadata().is_err();
        Ok(Changes {
            revision: revision.into(),
            commit,
            deleted: paths.iter().filter(is_deleted).cloned().collect(),
            paths,
            top,
            old_tree: Mutex::default(),
        })
    }

    /// Whether the path differs, or anything that it leads to, lies in or holds.
    pub fn has(&self, path: &Path) -> bool {
        let written = tidy(&std::path::absolute(path).unwrap_or_default());
        let lost_target = || Some(tidy(&written.parent()?.join(written.read_link().ok()?)));
        let real = path.canonicalize().ok().or_else(lost_target);
        real.iter().chain([&written]).any(|path| {
            path.ancestors().any(|above| self.paths.contains(above))
                || self.below(path).next().is_some()
        })
    }

    /// The paths that differ in a folder, at any depth.
    pub fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let from_there = self.paths.range(folder.to_path_buf()..);
        from_there.take_while(move |path| path.starts_with(folder))
    }
}
