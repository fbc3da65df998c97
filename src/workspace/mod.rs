//! Discovers problems, and reads and writes the files that users keep.

pub mod atomic;
pub mod baseline;
pub mod bundled;
mod case_file;
mod case_folder;
pub mod case_writer;
pub mod cases;
mod discover;
mod folder_kind;
pub mod generated;
mod loaded;
mod package;
mod problem_file;
pub mod regressions;
#[cfg(test)]
mod round_trip;
pub mod scaffold;
mod schema_file;
pub mod select;
mod settings;
mod values;
mod yaml;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use self::case_file::{GeneratorCall, is_json_of_cases};
pub use self::case_folder::looks_like_case;
use self::discover::IsSource;
pub use self::discover::natural_key;
use self::folder_kind::FolderKind;
pub use self::loaded::LoadedProblem;
use self::settings::Settings;
use crate::model::text;

/// A workspace has these two folders, and each has a folder for every problem.
const HALVES: [&str; 2] = ["cases", "solutions"];

/// The current folder, and the workspace that it is in, if there is one.
pub struct Workspace {
    pub here: PathBuf,
    pub root: Option<PathBuf>,
    /// This has each problem's folder by its name. It is read once, since there may be thousands.
    problems: OnceCell<BTreeMap<String, OsString>>,
}

impl Workspace {
    pub fn find() -> Result<Workspace> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        let root = here
            .ancestors()
            .find(|folder| HALVES.iter().all(|half| folder.join(half).is_dir()));
        Ok(Workspace {
            root: root.map(Path::to_path_buf),
            here,
            problems: OnceCell::new(),
        })
    }

    /// The folder for builds, baselines and reports: `.ladder`, or the user's cache folder.
    pub fn store(&self) -> PathBuf {
        self.stores().into_iter().next().unwrap_or_default()
    }

    /// That folder, then those to use if it cannot be written to.
    pub fn stores(&self) -> Vec<PathBuf> {
        let own = self.root.iter().map(|root| root.join(".ladder"));
        own.chain(dirs::cache_dir().map(|cache| cache.join("ladder")))
            .collect()
    }

    /// Makes `.ladder` ignore itself in git. A read-only workspace goes without.
    pub fn prepare_store(&self) {
        if let Some(root) = &self.root {
            let _ = atomic::create(&root.join(".ladder/.gitignore"), b"*\n");
        }
    }

    /// Every `ladder.yaml` that would count here, whether or not it exists.
    pub fn settings_files(&self) -> Vec<PathBuf> {
        settings::places(&self.here)
    }

    pub fn settings(&self) -> Result<Settings> {
        settings::read(&self.here, self.root.as_ref().unwrap_or(&self.here))
    }

    pub fn problem_names(&self) -> Vec<String> {
        self.problems().keys().cloned().collect()
    }

    fn problems(&self) -> &BTreeMap<String, OsString> {
        self.problems.get_or_init(|| {
            let halves = self
                .root
                .iter()
                .flat_map(|root| HALVES.map(|half| root.join(half)));
            let entries = halves.flat_map(|half| discover::entries(&half));
            let folders = entries.filter(|path| path.is_dir());
            let names = folders.filter_map(|path| path.file_name().map(OsString::from));
            names.map(|name| (text::name_of(&name), name)).collect()
        })
    }

    /// The problem whose cases or solutions hold `path`.
    pub fn problem_around(&self, path: &Path) -> Option<String> {
        let root = self.root.as_ref()?;
        let path = path.canonicalize().ok()?;
        let below = HALVES
            .iter()
            .find_map(|half| path.strip_prefix(root.join(half)).ok())?;
        Some(text::name_of(below.components().next()?))
    }

    pub fn is_in_package(&self) -> bool {
        folder_kind::is_package(&self.here)
    }

    /// `name` is a problem's name or, failing that, a folder of cases or an ICPC package.
    pub fn load(&self, name: &str, is_source: IsSource) -> Result<LoadedProblem> {
        match self.kind_of(name)? {
            FolderKind::Workspace {
                name,
                cases,
                solutions,
            } => LoadedProblem::in_workspace(&name, &cases, &solutions, is_source),
            FolderKind::PlainTests(folder) => {
                LoadedProblem::of_tests(shown_name(name), &folder, is_source)
            }
            FolderKind::Package(folder) => {
                // Nothing is ever written into a package.
                let outside = if self.here.starts_with(&folder) {
                    self.store()
                } else {
                    self.here.clone()
                };
                LoadedProblem::of_package(shown_name(name), &folder, &outside, is_source)
            }
        }
    }

    fn kind_of(&self, name: &str) -> Result<FolderKind> {
        if let Some(kind) = self.own_problem(name.trim_end_matches('/')) {
            return Ok(kind);
        }
        let folder = Path::new(name).canonicalize().ok();
        let Some(folder) = folder.filter(|folder| folder.is_dir()) else {
            if self.root.is_none() {
                bail!(
                    "{name} is not a folder, and there is no workspace here; `ladder init` makes one"
                );
            }
            let names: Vec<&str> = self.problems().keys().map(String::as_str).collect();
            let suggestion = yaml::suggest(name, &names);
            bail!("{name} is neither a problem nor a folder{suggestion}");
        };
        if folder_kind::is_package(&folder) {
            return Ok(FolderKind::Package(folder));
        }
        let around = self.problem_around(&folder);
        let own = around.filter(|problem| folder.ends_with(problem));
        Ok(own
            .and_then(|problem| self.own_problem(&problem))
            .unwrap_or(FolderKind::PlainTests(folder)))
    }

    fn own_problem(&self, name: &str) -> Option<FolderKind> {
        let root = self.root.as_ref()?;
        let folder = self.problems().get(name)?;
        let [cases, solutions] = HALVES.map(|half| root.join(half).join(folder));
        Some(FolderKind::Workspace {
            name: name.into(),
            cases,
            solutions,
        })
    }
}

fn shown_name(path: &str) -> &str {
    Some(path.trim_end_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or(path)
}
