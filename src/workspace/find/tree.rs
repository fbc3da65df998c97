//! Finds the problems in a tree that was not laid out for `ladder`. Nothing is read but names and tests.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::beside;
use super::discover::{self, IsSource, natural_key};
use super::folder_kind::is_package;
use super::ownership::is_contest_name;
use super::settings_name::find;
use crate::build::is_leftover_folder;
use crate::process::interrupt;
use crate::text;
use crate::workspace::formats::cph;
use crate::workspace::{problem_file, statement};

const MOST_FOLDERS: usize = 200_000;

/// A source whose name is one of these words, or starts or ends with one and `_` or `-`, is no solution.
#[rustfmt::skip]
const TOOL_NAMES: &[&str] = &[
    "gen", "generator", "validator", "interactor", "grader", "template", "stress", "test", "tests",
    "conftest", "init",
];
const CHECKER_NAMES: &[&str] = &["check", "checker", "chk"];

/// What lies below a folder.
#[derive(Default)]
pub struct Tree {
    /// Each is a folder or a source. A folder that has only a README may turn out to be no problem.
    pub problems: Vec<PathBuf>,
    /// The sources that are no problem's solutions.
    pub strays: Vec<PathBuf>,
    /// The folders that could not be looked into, each with the error.
    pub unreadable: Vec<(PathBuf, anyhow::Error)>,
}

/// How the sources of one folder make problems.
pub enum Layout {
    /// All are solutions of one problem, whose tests are these files.
    OneProblem {
        tests: Vec<PathBuf>,
    },
    /// Each of these sources has tests of its own.
    EachSource(Vec<PathBuf>),
    NoProblem,
}

/// Links to folders are not followed, since what they lead to is another tree, or this one again.
pub fn below(root: &Path, is_source: IsSource) -> Result<Tree> {
    let mut tree = Tree::default();
    let mut test_folders = HashSet::new();
    let mut waiting = vec![root.to_path_buf()];
    let mut entered = 0;
    while let Some(folder) = waiting.pop() {
        interrupt::check()?;
        entered += 1;
        ensure!(
            entered <= MOST_FOLDERS,
            "gave up after {} folders below {}; name the problems' folder",
            text::grouped(MOST_FOLDERS as u64),
            text::shown(root)
        );
        match tree.add(&folder, &mut test_folders, is_source) {
            Ok(inner) => waiting.extend(inner),
            Err(error) => tree.unreadable.push((folder, error)),
        }
    }
    for paths in [&mut tree.problems, &mut tree.strays] {
        paths.sort_by_cached_key(|path| natural_key(&text::name_of(path)));
    }
    Ok(tree)
}

impl Tree {
    /// Gives the folders inside that are still to be looked at.
    fn add(
        &mut self,
        folder: &Path,
        test_folders: &mut HashSet<PathBuf>,
        is_source: IsSource,
    ) -> Result<Vec<PathBuf>> {
        let listed = std::fs::read_dir(folder)
            .with_context(|| format!("cannot read {}", text::shown(folder)))?;
        let is_broken_link =
            |path: &PathBuf| is_source(path) && discover::is_visible(path) && !path.exists();
        self.strays.extend(
            listed
                .flatten()
                .map(|entry| entry.path())
                .filter(is_broken_link),
        );
        let (mut inner, mut sources): (Vec<_>, Vec<_>) = discover::entries(folder)
            .into_iter()
            .partition(|path| path.is_dir());
        inner.retain(|path| !path.is_symlink() && !is_leftover_folder(path));
        sources.retain(|path| is_source(path));
        if is_package(folder)
            || find(folder).is_some_and(|file| problem_file::names_solutions(&file))
        {
            self.problems.push(folder.into());
            return Ok(Vec::new());
        }
        // In a folder of tests, a source is a generator.
        let layout = match sources.is_empty() || test_folders.contains(folder) {
            true => Layout::NoProblem,
            false => layout_of(folder, is_source)?,
        };
        match layout {
            Layout::OneProblem { tests } => {
                test_folders.extend(
                    tests
                        .iter()
                        .flat_map(|test| test.parent())
                        .map(PathBuf::from),
                );
                self.problems.push(folder.into());
                sources.retain(|source| is_tool(source));
            }
            Layout::EachSource(owners) => {
                sources.retain(|source| owners.binary_search(source).is_err());
                self.problems.extend(owners);
            }
            Layout::NoProblem => {}
        }
        self.strays.extend(sources);
        Ok(inner)
    }
}

pub fn layout_of(folder: &Path, is_source: IsSource) -> Result<Layout> {
    let mut solutions = solutions_in(folder, is_source);
    let Some(first) = solutions.first() else {
        return Ok(Layout::NoProblem);
    };
    let is_in_project = beside::homes(first).len() > 1;
    let stems: HashSet<String> = solutions.iter().map(|source| stem_of(source)).collect();
    let found = beside::of_folder(folder, is_source)?;
    let is_told_apart = stems.len() > 1 && found.names_a_source;
    if is_told_apart || is_in_project || cph::is_used_in(folder) {
        let mut owners = Vec::new();
        for source in solutions.drain(..) {
            let homes = beside::homes(&source);
            if beside::of_source(&source, &homes, is_source)?.has_answers {
                owners.push(source);
            }
        }
        if !owners.is_empty() {
            return Ok(Layout::EachSource(owners));
        }
    }
    let is_declared =
        find(folder).is_some() || !found.has_answers && !statement::candidates(folder).is_empty();
    Ok(
        match is_declared || found.has_answers && !is_contest(&solutions_in(folder, is_source)) {
            true => Layout::OneProblem {
                tests: found.listing.files,
            },
            false => Layout::NoProblem,
        },
    )
}

/// `a.cpp` and `b.cpp` are two problems of a contest, and nothing says whose the tests or the statement are.
pub fn is_contest(sources: &[PathBuf]) -> bool {
    let stems = HashSet::<String>::from_iter(sources.iter().map(|source| stem_of(source)));
    stems.iter().filter(|stem| is_contest_name(stem)).count() > 1
}

/// The sources directly in the folder, in order, but for those that are named as tools are.
pub fn solutions_in(folder: &Path, is_source: IsSource) -> Vec<PathBuf> {
    let mut sources = discover::entries(folder);
    sources.retain(|path| is_source(path) && path.is_file() && !is_tool(path));
    sources
}

fn is_tool(source: &Path) -> bool {
    is_named(source, TOOL_NAMES) || is_checker(source)
}

pub fn is_checker(source: &Path) -> bool {
    is_named(source, CHECKER_NAMES)
}

/// A source that is named after its folder solves a problem such as "password checker".
fn is_named(source: &Path, names: &[&str]) -> bool {
    let stem = stem_of(source);
    let folder = source
        .parent()
        .and_then(Path::file_name)
        .unwrap_or_default();
    let bare = stem.trim_matches(|letter: char| letter == '_' || letter.is_ascii_digit());
    let mut ends = bare
        .split(['_', '-'])
        .take(1)
        .chain(bare.rsplit(['_', '-']).take(1));
    let folder = text::name_of(folder).to_lowercase();
    let is_of_folder = folder == stem || !names.contains(&bare) && folder.contains(&stem);
    !is_of_folder && ends.any(|word| names.contains(&word))
}

fn stem_of(source: &Path) -> String {
    text::name_of(source.file_stem().unwrap_or_default()).to_lowercase()
}
