//! Where a command is run, and the problems that can be named from there.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::find::discover::{HALVES, IsSource};
use super::find::folder_kind::FolderKind;
use super::find::settings_name::is_settings;
use super::find::{discover, folder_kind, test_name};
use super::loaded::LoadedProblem;
use super::settings::{self, Settings};
use super::store::atomic;
use crate::text;

/// The current folder, and the workspace that it is in, if there is one.
pub struct Workspace {
    pub here: PathBuf,
    pub root: Option<PathBuf>,
    /// The folder of a class's work, in which nothing is one of a problem's own files.
    pub handed_in: Option<PathBuf>,
    /// Settings are looked for from this folder up, as well as from `here`.
    source_folder: Option<PathBuf>,
    /// Only the settings in the folders that hold this are obeyed.
    problem_place: Option<PathBuf>,
    /// Each problem's folder by its name. They are read once, since there may be thousands.
    problems: OnceCell<BTreeMap<String, OsString>>,
}

impl Workspace {
    pub fn find() -> Result<Workspace> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        Ok(Workspace::around(here))
    }

    fn around(here: PathBuf) -> Workspace {
        let root = here
            .ancestors()
            .find(|folder| HALVES.iter().all(|half| folder.join(half).is_dir()));
        Workspace {
            root: root.map(Path::to_path_buf),
            handed_in: None,
            here,
            source_folder: None,
            problem_place: None,
            problems: OnceCell::new(),
        }
    }

    /// A source that is a problem of its own is built as it would be from its own folder. One in a
    /// workspace or a package is not, since it may be a stranger's, and settings choose what runs.
    pub fn for_problem(mut self, name: Option<&str>) -> Workspace {
        let file = name.filter(|name| Path::new(name).is_file());
        // A file that cannot be placed is reported when it is loaded.
        if let Some(Ok(FolderKind::Source(source))) = file.map(|file| self.kind_around(file)) {
            self.source_folder = source.parent().map(PathBuf::from);
        }
        let around = self.problem_around(&self.here);
        self.problem_place = match name.or(around.as_deref()) {
            None => self.root.clone(),
            Some(name) => {
                let kind = self.kind_of(name).or_else(|_| self.kind_around(name)).ok();
                kind.map(|kind| settings::problem_place(kind, name, &self.here))
            }
        };
        self
    }

    /// The folder for builds, baselines and reports: `.ladder`, or the user's cache folder.
    pub fn store(&self) -> PathBuf {
        self.stores().into_iter().next().unwrap_or_default()
    }

    /// The folder for builds, baselines and reports, then those to use if it cannot be written to.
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
        settings::places(&self.here, self.source_folder.as_deref())
    }

    pub fn settings(&self) -> Result<Settings> {
        let project = self.root.as_ref().unwrap_or(&self.here);
        settings::read(
            &self.settings_files(),
            project,
            self.problem_place.as_deref(),
        )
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

    /// `name` is a problem's name or, failing that, a source, a folder or a file of cases, or an
    /// ICPC package.
    pub fn load(&self, name: &str, is_source: IsSource) -> Result<LoadedProblem> {
        let path = Path::new(name);
        if self.own_problem(name).is_none() && path.is_file() && is_source(path) {
            let kind = self.kind_around(name)?;
            return Ok(self.load_kind(kind, name, is_source)?.with_source(name));
        }
        self.load_kind(self.kind_of(name)?, name, is_source)
    }

    fn load_kind(
        &self,
        kind: FolderKind,
        name: &str,
        is_source: IsSource,
    ) -> Result<LoadedProblem> {
        let handed_in = self.handed_in.as_deref();
        match kind {
            FolderKind::Source(source) => {
                LoadedProblem::beside(name, &source, is_source, handed_in)
            }
            FolderKind::TestFile(file) => match folder_kind::unpacked_package(&file)? {
                Some(unpacked) => {
                    let loaded =
                        LoadedProblem::of_package(name, &unpacked.root, &self.here, is_source);
                    unpacked.lend_to(loaded, &file)
                }
                None => LoadedProblem::of_test_file(name, &file, is_source),
            },
            FolderKind::Workspace {
                name,
                cases,
                solutions,
            } => LoadedProblem::in_workspace(&name, &cases, &solutions, is_source, handed_in),
            FolderKind::PlainTests(folder) => {
                LoadedProblem::of_tests(shown_name(name), &folder, is_source, handed_in)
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

    /// The problem that a source belongs to.
    fn kind_around(&self, written: &str) -> Result<FolderKind> {
        let source = discover::real_place(written.as_ref())?;
        let its_own = Workspace::around(source.parent().unwrap_or(&source).into());
        let problem = its_own.problem_around(&its_own.here);
        if let Some(mut kind) = problem.and_then(|problem| its_own.own_problem(&problem)) {
            // A command that repeats a failure could not name a problem of another workspace.
            if let FolderKind::Workspace { name, .. } = &mut kind
                && its_own.root != self.root
            {
                *name = written.into();
            }
            return Ok(kind);
        }
        Ok(match folder_kind::package_around(&source) {
            Some(package) => FolderKind::Package(package.into()),
            None => FolderKind::Source(source),
        })
    }

    fn kind_of(&self, name: &str) -> Result<FolderKind> {
        if let Some(kind) = self.own_problem(name.trim_end_matches('/')) {
            return Ok(kind);
        }
        if Path::new(name).is_file() {
            let holds_tests = (test_name::has_extension(name, &["zip", "kpp"])
                || test_name::is_yaml_or_json(name))
                && !is_settings(test_name::file_name(name));
            if !holds_tests {
                bail!("{name} is not a source in a known language, a zip, or a YAML file of cases");
            }
            return Ok(FolderKind::TestFile(discover::real_place(name.as_ref())?));
        }
        let folder = Path::new(name).canonicalize().ok();
        let Some(folder) = folder.filter(|folder| folder.is_dir()) else {
            if self.root.is_none() {
                bail!(
                    "{name} is not a file or a folder, and there is no workspace here; `ladder init` makes one"
                );
            }
            let names: Vec<&str> = self.problems().keys().map(String::as_str).collect();
            let suggestion = text::suggest(name, &names);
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
