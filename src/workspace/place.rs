//! Where a command is run, and the problems that can be named from there.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};

use super::find::beside;
use super::find::discover::{HALVES, IsSource};
use super::find::folder_kind::FolderKind;
use super::find::settings_name;
use super::find::settings_name::is_settings;
use super::find::tree::{self, Layout};
use super::find::{discover, folder_kind, test_name};
use super::loaded::LoadedProblem;
use super::problem_file;
use super::settings::{self, Settings};
use super::statement::{self, Readers};
use super::store::atomic;
use crate::text;

/// The current folder, and the workspace that it is in, if there is one.
pub struct Workspace {
    pub here: PathBuf,
    pub root: Option<PathBuf>,
    /// The folder of a class's work, in which nothing is one of a problem's own files.
    pub handed_in: Option<PathBuf>,
    /// The command line brings solutions of its own, so a named folder only holds tests.
    pub has_own_solutions: bool,
    /// Settings are looked for from this folder up, as well as from `here`.
    source_folder: Option<PathBuf>,
    /// Only the settings in the folders that hold this are obeyed.
    problem_place: Option<PathBuf>,
    /// Each problem's folder by its name. They are read once, since there may be thousands.
    problems: OnceLock<BTreeMap<String, OsString>>,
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
            has_own_solutions: false,
            here,
            source_folder: None,
            problem_place: None,
            problems: OnceLock::new(),
        }
    }

    /// A source that is a problem of its own is built as it would be from its own folder. One in a
    /// workspace or a package is not, since it may be a stranger's, and settings choose what runs.
    pub fn for_problems(mut self, names: &[String]) -> Workspace {
        // Settings choose the languages, and so cannot wait for them.
        let is_source = &|_: &Path| false;
        let around = self.problem_around(&self.here);
        let name = match names {
            [name] if !super::naming::is_pattern(name) => Some(name),
            [] => around.as_ref(),
            _ => None,
        };
        let Some(name) = name else {
            self.problem_place = self.root.clone();
            return self;
        };
        // A name that cannot be placed is reported when it is loaded.
        let kind = self
            .kind_of(name, is_source)
            .or_else(|_| self.kind_around(name, is_source))
            .ok();
        self.source_folder = match &kind {
            Some(FolderKind::Source(source)) => source.parent().map(PathBuf::from),
            Some(FolderKind::PlainTests(folder)) if !self.has_own_solutions => Some(folder.clone()),
            _ => None,
        };
        self.problem_place = kind.map(|kind| settings::problem_place(kind, name, &self.here));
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

    /// The same for a problem in this folder, were it named alone.
    pub fn settings_above(&self, folder: &Path) -> Vec<PathBuf> {
        settings::places(&self.here, Some(folder))
    }

    /// The `ladder.yaml` files that are meant for a problem outside a workspace, and are not read from here.
    pub fn inner_settings(&self, loaded: &LoadedProblem) -> impl Iterator<Item = String> {
        let is_own = self.own_problem(&loaded.problem.name).is_some();
        let mut files = loaded
            .folders
            .first()
            .filter(|_| !is_own)
            .map(|folder| self.settings_above(folder))
            .unwrap_or_default();
        let read = self.settings_files();
        files.retain(|file| !read.contains(file) && file.exists());
        files.into_iter().map(|file| text::shown(&file))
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

    /// `name` is a problem's name or, failing that, a source, a folder or a file of cases, or an
    /// ICPC package.
    pub fn load(&self, name: &str, readers: Readers) -> Result<LoadedProblem> {
        let path = Path::new(name);
        let is_source = readers.is_source;
        if self.own_problem(name).is_none() && path.is_file() && is_source(path) {
            let kind = self.kind_around(name, is_source)?;
            return Ok(self.load_kind(kind, name, readers)?.with_source(name));
        }
        self.load_kind(self.kind_of(name, is_source)?, name, readers)
    }

    /// A folder that has only sources and a statement, which is slow to read, with all its files.
    pub fn bare_folder(&self, name: &str, is_source: IsSource) -> Option<(PathBuf, Vec<PathBuf>)> {
        let folder = Path::new(name)
            .canonicalize()
            .ok()
            .filter(|_| self.own_problem(name).is_none())?;
        let is_bare = settings_name::find(&folder).is_none()
            && matches!(tree::layout_of(&folder, is_source), Ok(Layout::OneProblem { tests }) if tests.is_empty());
        let files = || {
            [
                statement::candidates(&folder),
                tree::solutions_in(&folder, is_source),
            ]
            .concat()
        };
        is_bare.then(files).map(|files| (folder, files))
    }

    /// The source that has this name, or those in the folder that has it.
    pub fn sources_named(&self, name: &str, is_source: IsSource) -> Vec<PathBuf> {
        match self.here.join(name) {
            folder if folder.is_dir() => {
                tree::solutions_in(&crate::language::tidy(&folder), is_source)
            }
            source => vec![source],
        }
    }

    fn load_kind(&self, kind: FolderKind, name: &str, readers: Readers) -> Result<LoadedProblem> {
        let is_source = readers.is_source;
        let handed_in = self.handed_in.as_deref();
        match kind {
            FolderKind::Source(source) => LoadedProblem::beside(name, &source, readers, handed_in),
            FolderKind::TestFile(file) => match folder_kind::unpacked_package(&file)? {
                Some(unpacked) => {
                    let loaded =
                        LoadedProblem::of_package(name, &unpacked.root, &self.here, is_source);
                    unpacked.lend_to(loaded, &file)
                }
                None => LoadedProblem::of_test_file(name, &file, readers),
            },
            FolderKind::Workspace {
                name,
                cases,
                solutions,
            } => LoadedProblem::in_workspace(&name, &cases, &solutions, readers, handed_in),
            FolderKind::AsItLies(folder) => {
                LoadedProblem::as_it_lies(shown_name(name), &folder, readers)
            }
            FolderKind::PlainTests(folder) => {
                LoadedProblem::of_tests(shown_name(name), &folder, readers, handed_in)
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
    fn kind_around(&self, written: &str, is_source: IsSource) -> Result<FolderKind> {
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
        if let Some(package) = folder_kind::package_around(&source) {
            return Ok(FolderKind::Package(package.into()));
        }
        let mut claimers = self.problem_names();
        claimers.retain(|name| self.claims(name, &source));
        if claimers.is_empty()
            || beside::of_source(&source, &beside::homes(&source), is_source)?.has_answers
        {
            return Ok(FolderKind::Source(source));
        }
        match &claimers[..] {
            [only] => self.kind_of(only, is_source),
            several => bail!(
                "{written} is a solution of {}; name one, and the file with -s",
                text::listed(several)
            ),
        }
    }

    /// Whether `solutions` in the problem's file names the source.
    fn claims(&self, problem: &str, source: &Path) -> bool {
        let Some(FolderKind::Workspace { cases, .. }) = self.own_problem(problem) else {
            return false;
        };
        settings_name::find(&cases).is_some_and(|file| problem_file::names_solution(&file, source))
    }

    pub(super) fn kind_of(&self, name: &str, is_source: IsSource) -> Result<FolderKind> {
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
        if let Some(kind) = own.and_then(|problem| self.own_problem(&problem)) {
            return Ok(kind);
        }
        let lists_solutions =
            settings_name::find(&folder).is_some_and(|file| problem_file::names_solutions(&file));
        if self.has_own_solutions || lists_solutions {
            return Ok(FolderKind::PlainTests(folder));
        }
        Ok(match tree::layout_of(&folder, is_source)? {
            Layout::OneProblem { .. } => FolderKind::AsItLies(folder),
            Layout::EachSource(_) | Layout::NoProblem => FolderKind::PlainTests(folder),
        })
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
