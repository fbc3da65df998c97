//! Discovers problems, and reads and writes the files that users keep.

pub mod atomic;
pub mod baseline;
pub mod bundled;
mod case_file;
pub mod case_writer;
pub mod cases;
mod discover;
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

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use self::case_file::Recipe;
use self::cases::Case;
pub use self::discover::natural_key;
use self::regressions::Regressions;
use crate::model::problem::Problem;
use crate::model::source::LanguageSettings;
use crate::model::text;

/// Whether a file is a program's source, which the language table knows.
pub type IsSource<'a> = &'a dyn Fn(&Path) -> bool;

/// The current folder, and the workspace that it is in, if there is one.
pub struct Workspace {
    pub here: PathBuf,
    pub root: Option<PathBuf>,
}

/// A problem with its cases.
#[derive(Clone)]
pub struct LoadedProblem {
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub regressions: Regressions,
    /// Where its cases and solutions are.
    pub folders: Vec<PathBuf>,
}

impl Workspace {
    pub fn find() -> Result<Workspace> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        let root = here
            .ancestors()
            .find(|folder| folder.join("cases").is_dir() && folder.join("solutions").is_dir());
        Ok(Workspace {
            root: root.map(Path::to_path_buf),
            here,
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

    pub fn settings_file(&self) -> PathBuf {
        self.root.as_ref().unwrap_or(&self.here).join("ladder.yaml")
    }

    pub fn languages(&self) -> Result<Vec<(String, LanguageSettings)>> {
        let path = self.settings_file();
        if path.exists() {
            settings::read_languages(&path)
        } else {
            Ok(Vec::new())
        }
    }

    pub fn problem_names(&self) -> Vec<String> {
        let halves = self
            .root
            .iter()
            .flat_map(|root| [root.join("cases"), root.join("solutions")]);
        let folders = halves
            .flat_map(|half| discover::entries(&half))
            .filter(|path| path.is_dir());
        let mut names: Vec<String> = folders
            .filter_map(|path| Some(path.file_name()?.display().to_string()))
            .collect();
        names.sort();
        names.dedup();
        names
    }

    /// The problem whose cases or solutions hold `path`.
    pub fn problem_around(&self, path: &Path) -> Option<String> {
        let (root, path) = (self.root.as_ref()?, path.canonicalize().ok()?);
        let below = ["cases", "solutions"]
            .iter()
            .find_map(|half| path.strip_prefix(root.join(half)).ok())?;
        Some(below.components().next()?.as_os_str().display().to_string())
    }

    /// `name` is a problem's name or, failing that, a folder of cases or an ICPC package.
    pub fn load(&self, name: &str, is_source: IsSource) -> Result<LoadedProblem> {
        let names = self.problem_names();
        let own = names
            .iter()
            .find(|own| *own == name.trim_end_matches('/'))
            .cloned();
        let folder = Path::new(name)
            .canonicalize()
            .ok()
            .filter(|folder| folder.is_dir());
        let own = own.or_else(|| {
            let folder = folder
                .as_ref()
                .filter(|folder| !folder.join("data").is_dir())?;
            self.problem_around(folder)
                .filter(|problem| folder.ends_with(problem))
        });
        match (own, &self.root, folder) {
            (Some(name), Some(root), _) => {
                let solutions = root.join("solutions").join(&name);
                load_folder(
                    &root.join("cases").join(&name),
                    &name,
                    Some(&solutions),
                    is_source,
                )
            }
            (_, _, Some(folder))
                if folder.join("data").is_dir() && !self.is_own_format(&folder) =>
            {
                let (problem, cases) = package::read(&folder, shown_name(name), is_source)?;
                Ok(LoadedProblem {
                    problem,
                    cases,
                    regressions: self.regressions_outside(&folder),
                    folders: vec![folder],
                })
            }
            (_, _, Some(folder)) => load_folder(&folder, shown_name(name), None, is_source),
            (_, Some(_), None) => {
                let names: Vec<&str> = names.iter().map(String::as_str).collect();
                bail!(
                    "{name} is neither a problem nor a folder{}",
                    yaml::suggest(name, &names)
                )
            }
            (_, None, None) => bail!(
                "{name} is not a folder, and there is no workspace here; `ladder init` makes one"
            ),
        }
    }

    /// A problem with no files of its own, for stress-testing programs that the command line names.
    pub fn improvise(&self) -> LoadedProblem {
        let problem = Problem {
            name: ".".into(),
            ..Problem::default()
        };
        let regressions = Regressions {
            folder: self.here.join("regressions"),
            prefers_pairs: true,
        };
        LoadedProblem {
            problem,
            cases: Vec::new(),
            regressions,
            folders: Vec::new(),
        }
    }

    /// Whether the folder has a `problem.yaml` with a typed input, which no package has.
    fn is_own_format(&self, folder: &Path) -> bool {
        let text = text::read(&folder.join("problem.yaml"), yaml::LARGEST_FILE).unwrap_or_default();
        text.lines().any(|line| line.starts_with("input:"))
    }

    /// Nothing is ever written into a package.
    fn regressions_outside(&self, package: &Path) -> Regressions {
        let base = if self.here.starts_with(package) {
            self.store()
        } else {
            self.here.clone()
        };
        Regressions {
            folder: base.join("regressions"),
            prefers_pairs: true,
        }
    }
}

fn shown_name(path: &str) -> &str {
    Some(path.trim_end_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or(path)
}

fn load_folder(
    folder: &Path,
    name: &str,
    solutions: Option<&Path>,
    is_source: IsSource,
) -> Result<LoadedProblem> {
    let mut problem = Problem {
        name: name.into(),
        solutions: solutions
            .map(|folder| discover::solutions(folder, is_source))
            .transpose()?
            .unwrap_or_default(),
        generators: discover::generators(folder, is_source),
        ..Problem::default()
    };
    if let Some(file) = ["problem.yaml", "problem.yml"]
        .map(|file| folder.join(file))
        .iter()
        .find(|file| file.exists())
    {
        problem_file::read(file, &mut problem)?;
    }
    Ok(LoadedProblem {
        cases: cases::discover(folder, &problem, true)?,
        problem,
        regressions: Regressions {
            folder: folder.join("regressions"),
            prefers_pairs: solutions.is_none(),
        },
        folders: [folder]
            .into_iter()
            .chain(solutions)
            .map(Path::to_path_buf)
            .collect(),
    })
}
