//! Finds the problems that a command line stands for, without loading them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::find::discover::{IsSource, natural_key};
use super::find::folder_kind::FolderKind;
use super::find::{globs, tree};
use super::place::Workspace;
use crate::text;

/// The problems that a command is about.
#[derive(Default)]
pub struct Named {
    /// Each can be given to `Workspace::load`, and to another command.
    pub problems: Vec<String>,
    /// Those of the `problems` that were found in a tree, and not named.
    pub found: HashSet<String>,
    /// The sources in the trees that are no problem's solutions.
    pub strays: Vec<PathBuf>,
    /// The folders in the trees that could not be looked into, each with the error.
    pub unreadable: Vec<(PathBuf, anyhow::Error)>,
}

/// Whether the word is a glob, and not the name of a file with brackets in it.
pub fn is_pattern(written: &str) -> bool {
    globs::is_glob(written) && !Path::new(written).exists()
}

impl Workspace {
    /// With nothing `written`, that is the problem around the current folder or the `-s` files; or else all.
    pub fn named(
        &self,
        written: &[String],
        solutions: &[String],
        is_source: IsSource,
    ) -> Result<Named> {
        let mut named = Named::default();
        for word in written {
            for name in self.matching(word, is_source)? {
                self.add_named(name, is_pattern(word), &mut named, is_source)?;
            }
        }
        if written.is_empty() {
            let of_files = solutions
                .iter()
                .map(|path| self.problem_around(Path::new(path)));
            match (
                self.problem_around(&self.here),
                of_files.collect::<Option<Vec<_>>>(),
            ) {
                (Some(name), _) => named.problems.push(name),
                (None, Some(names)) if !names.is_empty() => named.problems = names,
                _ if self.root.is_some() => named.problems = self.problem_names(),
                _ => named.add_tree(&self.here, is_source)?,
            }
        }
        named.problems.sort_by_cached_key(|name| natural_key(name));
        named.problems.dedup();
        named.strays.sort();
        named.strays.dedup();
        match (named.problems.is_empty(), written) {
            (false, _) => Ok(named),
            (true, []) if self.root.is_some() => {
                bail!("this workspace has no problems; `ladder new NAME` starts one")
            }
            (true, []) => bail!(
                "there is no workspace here, and no folder with sources and a statement or tests; name a source, \
                 as in `ladder judge a.cpp`, or a folder of cases, as in `ladder judge test/ -s a.cpp`, or run `ladder init`"
            ),
            (true, _) => bail!("{} holds no problem", text::listed(written)),
        }
    }

    /// Whether there are problems in the tree below the current folder.
    pub fn has_tree(&self, is_source: IsSource) -> bool {
        tree::below(&self.here, is_source).is_ok_and(|tree| !tree.problems.is_empty())
    }

    /// The workspace's problems that a glob matches, or else the folders and sources. Any other word is itself.
    fn matching(&self, word: &str, is_source: IsSource) -> Result<Vec<String>> {
        let mut own = self.problem_names();
        if !is_pattern(word) || own.iter().any(|name| name == word) {
            return Ok(vec![word.into()]);
        }
        let glob = globs::pattern(word);
        own.retain(|name| glob.is_match(name));
        if own.is_empty() {
            let mut paths = globs::paths(Path::new(""), word)?;
            paths.retain(|path| path.is_dir() || is_source(path));
            own.extend(paths.iter().map(text::name_of));
        }
        ensure!(
            !own.is_empty(),
            "{word} matches no problem, folder or source"
        );
        Ok(own)
    }

    /// A folder that is named stands for the problems in it and below it. With none, it holds tests.
    fn add_named(
        &self,
        name: String,
        is_matched: bool,
        named: &mut Named,
        is_source: IsSource,
    ) -> Result<()> {
        // A name that cannot be placed is reported when it is loaded.
        if let Ok(FolderKind::AsItLies(folder) | FolderKind::PlainTests(folder)) =
            self.kind_of(&name, is_source)
            && !self.has_own_solutions
        {
            let mut below = Named::default();
            below.add_tree(&folder, is_source)?;
            let is_itself = below
                .problems
                .iter()
                .all(|one| *one == text::shown(&folder));
            if !is_itself || is_matched {
                named.problems.extend(below.problems);
                named.found.extend(below.found);
                named.strays.extend(below.strays);
                named.unreadable.extend(below.unreadable);
                return Ok(());
            } else if !below.problems.is_empty() {
                named.strays.extend(below.strays);
            }
        }
        named.problems.push(name);
        Ok(())
    }
}

impl Named {
    fn add_tree(&mut self, root: &Path, is_source: IsSource) -> Result<()> {
        let tree = tree::below(root, is_source)?;
        self.problems
            .extend(tree.problems.iter().map(|path| text::shown(path)));
        self.found.extend(self.problems.iter().cloned());
        self.strays.extend(tree.strays);
        self.unreadable.extend(tree.unreadable);
        Ok(())
    }
}
