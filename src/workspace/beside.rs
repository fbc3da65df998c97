//! Finds the files beside a source that may be its tests. Other folders are never entered.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::case_folder::Listing;
use super::discover::{self, IsSource, name_below};
use super::omission::{Omission, is_unremarkable};
use super::ownership::{Choice, Claim, Ownership, is_input, names_tests};
use super::test_name::{TestName, has_extension, is_bare_number};
use super::{HALVES, problem_file, yaml_kind};
use crate::model::text;

/// The folders in which a source's tests and settings are looked for, the nearest first. A Cargo
/// project keeps them outside `src/`.
pub fn homes(source: &Path) -> Vec<PathBuf> {
    let folder = source.parent().unwrap_or(source);
    let project = folder.ancestors().take(3).find(|project| {
        let below = folder.strip_prefix(project).unwrap_or(folder);
        ["src", "src/bin"].map(Path::new).contains(&below) && project.join("Cargo.toml").exists()
    });
    [folder]
        .into_iter()
        .chain(project)
        .map(PathBuf::from)
        .collect()
}

/// The cases are named by their paths from the last of `homes`.
pub fn tests(source: &Path, homes: &[PathBuf], is_source: IsSource) -> Result<Listing> {
    let stem_of = |path: &Path| text::name_of(path.file_stem().unwrap_or_default());
    let siblings = std::fs::read_dir(&homes[0]).into_iter().flatten().flatten();
    let siblings = siblings
        .map(|entry| entry.path())
        .filter(|path| is_source(path));
    let ownership = Ownership::new(&stem_of(source), siblings.map(|path| stem_of(&path)));
    let mut search = Search {
        ownership: &ownership,
        files: Vec::new(),
        others_folders: Vec::new(),
        doubtful_folders: Vec::new(),
    };
    for home in homes {
        search.walk(home, is_source)?;
    }
    let names: Vec<&str> = search.files.iter().map(|(name, _)| &**name).collect();
    let has_others_folder = search
        .others_folders
        .iter()
        .any(|folder| holds_tests(folder));
    let choices = ownership.choose(&names, has_others_folder);
    let mut files = Vec::new();
    let mut doubtful = Vec::new();
    for ((name, path), choice) in search.files.into_iter().zip(choices) {
        match choice {
            Choice::Take => files.push(path),
            Choice::PassOver if may_be_test(&name, &path) => doubtful.push(text::shown(&path)),
            Choice::PassOver | Choice::Ignore => {}
        }
    }
    let folders = search
        .doubtful_folders
        .iter()
        .filter(|folder| holds_tests(folder));
    doubtful.extend(folders.map(|folder| format!("{}/", text::shown(folder))));
    Ok(Listing {
        folder: homes[homes.len() - 1].clone(),
        files,
        omissions: ownership.omission(doubtful).into_iter().collect(),
        ownership: Some(ownership),
    })
}

impl Ownership {
    /// What to say of the tests that may or may not be the source's.
    pub(super) fn omission(&self, files: Vec<String>) -> Option<Omission> {
        let why = format!(
            "that may be another problem's, unlike any in a folder named {}/",
            self.stem
        );
        Omission::of(files, &why)
    }
}

/// What has been seen so far.
struct Search<'a> {
    ownership: &'a Ownership,
    /// Each has its path from its home, by which it is claimed.
    files: Vec<(String, PathBuf)>,
    others_folders: Vec<PathBuf>,
    doubtful_folders: Vec<PathBuf>,
}

impl Search<'_> {
    fn walk(&mut self, home: &Path, is_source: IsSource) -> Result<()> {
        let is_workspace = HALVES.iter().all(|half| home.join(half).is_dir());
        let has_settings = problem_file::find(home).is_some();
        let found = discover::some_files_below(home, |path, is_folder| {
            let name = name_below(home, path);
            let is_loose = !name.contains('/');
            if !is_folder {
                return !is_loose || !is_source(path) && may_be_test(&name, path);
            }
            match self.ownership.claim(&format!("{name}/")) {
                _ if is_workspace && HALVES.contains(&&*name) => {}
                Claim::Own => return true,
                Claim::Unnamed if !is_loose || names_tests(&name) => {
                    if problem_file::find(path).is_none() {
                        return true;
                    }
                    self.doubtful_folders.push(path.into());
                }
                Claim::Other if name.starts_with(super::ownership::REGRESSIONS) => {}
                Claim::Other => self.others_folders.push(path.into()),
                // A folder with sources of its own is another problem's.
                _ if is_loose
                    && !has_settings
                    && !self.ownership.leads(&name)
                    && holds_sources(path, is_source) => {}
                Claim::Unnamed | Claim::Described | Claim::Doubtful => {
                    self.doubtful_folders.push(path.into());
                }
            }
            false
        })?;
        let named = found
            .into_iter()
            .map(|path| (name_below(home, &path), path));
        self.files.extend(named);
        Ok(())
    }
}

/// Sources, headers, built programs and a project's own files lie beside a source too.
fn may_be_test(name: &str, path: &Path) -> bool {
    if has_extension(name, &["json"]) {
        // One that cannot be read is kept, so that reading it gives the error.
        return !path.is_file() || yaml_kind::is_json_of_cases(path).unwrap_or(true);
    }
    let is_named_so = has_extension(name, &["zip", "yaml", "yml"])
        && !problem_file::is_settings(name)
        || is_bare_number(name)
        || TestName::read(name).is_some_and(|name| !name.marks.is_empty());
    is_named_so && !is_unremarkable(path) && !discover::is_built_program(path)
}

fn holds_tests(folder: &Path) -> bool {
    first_files(folder).any(|file| is_input(&name_below(folder, &file)))
}

fn holds_sources(folder: &Path, is_source: IsSource) -> bool {
    first_files(folder).any(|file| is_source(&file))
}

/// Looks only a little way in, since the folder may be of any size.
fn first_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_SEEN: usize = 200;
    let walk = walkdir::WalkDir::new(folder)
        .max_depth(2)
        .into_iter()
        .flatten();
    let files = walk
        .take(MOST_SEEN)
        .filter(|entry| !entry.file_type().is_dir());
    files.map(walkdir::DirEntry::into_path)
}
