//! A problem as it was found on disk, with an account of every file in its folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::case_folder::{self, CaseFolder, Formats};
use super::cases::Case;
use super::discover::{self, IsSource};
use super::regressions::Regressions;
use super::{package, problem_file};
use crate::model::problem::{Check, Problem};

/// Files with these extensions are for people, or are what editors leave behind.
const UNREMARKABLE_EXTENSIONS: &[&str] = &[
    "md", "markdown", "rst", "org", "tex", "pdf", "html", "htm", "doc", "docx", "odt", "png",
    "jpg", "jpeg", "gif", "svg", "desc", "hint", "bak", "orig", "swp", "swo", "tmp",
];
/// So are files with these names, if they have no extension or are `.txt`.
const UNREMARKABLE_NAMES: &[&str] = &[
    "readme",
    "license",
    "licence",
    "copying",
    "notice",
    "notes",
    "statement",
    "editorial",
    "todo",
];

/// A problem with its cases, ready for any command.
#[derive(Clone)]
pub struct LoadedProblem {
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub regressions: Regressions,
    /// Its cases and solutions are below these folders.
    pub folders: Vec<PathBuf>,
    /// These files are its settings, cases and programs, or are named by one of those.
    pub used_files: Vec<PathBuf>,
    /// These files in its folders are none of those. A program may still include one.
    pub unused_files: Vec<PathBuf>,
}

impl LoadedProblem {
    /// A problem with no files of its own, for stress-testing programs that the command line names.
    pub fn improvised(here: &Path) -> LoadedProblem {
        let problem = Problem {
            name: ".".into(),
            ..Problem::default()
        };
        let regressions = Regressions::of_pairs(here);
        LoadedProblem::new(problem, CaseFolder::default(), regressions, Vec::new())
    }

    pub(super) fn in_workspace(
        name: &str,
        cases: &Path,
        solutions: &Path,
        is_source: IsSource,
    ) -> Result<LoadedProblem> {
        let solution_files = discover::files_below(solutions)?;
        let mut problem = Problem {
            name: name.into(),
            solutions: discover::solutions(solutions, &solution_files, is_source),
            ..Problem::default()
        };
        let mut found = read_cases_folder(cases, &mut problem, is_source)?;
        found.files.extend(solution_files);
        let regressions = Regressions {
            prefers_pairs: false,
            ..Regressions::of_pairs(cases)
        };
        let folders = vec![cases.into(), solutions.into()];
        Ok(LoadedProblem::new(problem, found, regressions, folders))
    }

    pub(super) fn of_tests(
        name: &str,
        folder: &Path,
        is_source: IsSource,
    ) -> Result<LoadedProblem> {
        let mut problem = Problem {
            name: name.into(),
            ..Problem::default()
        };
        let found = read_cases_folder(folder, &mut problem, is_source)?;
        let regressions = Regressions::of_pairs(folder);
        Ok(LoadedProblem::new(
            problem,
            found,
            regressions,
            vec![folder.into()],
        ))
    }

    /// Its regressions go into `outside`.
    pub(super) fn of_package(
        name: &str,
        folder: &Path,
        outside: &Path,
        is_source: IsSource,
    ) -> Result<LoadedProblem> {
        let (problem, mut found) = package::read(folder, name, is_source)?;
        found.named.push(folder.join("problem.yaml"));
        let regressions = Regressions::of_pairs(outside);
        Ok(LoadedProblem::new(
            problem,
            found,
            regressions,
            vec![folder.into()],
        ))
    }

    fn new(
        mut problem: Problem,
        found: CaseFolder,
        regressions: Regressions,
        folders: Vec<PathBuf>,
    ) -> LoadedProblem {
        let case_files = found.cases.iter().flat_map(Case::files);
        problem.case_files = case_files.map(PathBuf::from).collect();
        let mut used_files = found.named;
        used_files.extend(programs(&problem).cloned());
        used_files.extend(problem.case_files.iter().cloned());
        used_files.dedup();
        let used: HashSet<&Path> = used_files.iter().map(PathBuf::as_path).collect();
        let mut unused_files = found.files;
        // A program may be a whole folder, and then all that it holds is used.
        unused_files.retain(|file| {
            !file.ancestors().any(|path| used.contains(path)) && !is_unremarkable(file)
        });
        LoadedProblem {
            problem,
            cases: found.cases,
            regressions,
            folders,
            used_files,
            unused_files,
        }
    }
}

/// Fills in `problem` from the folder's `problem.yaml` and generators, and finds its cases.
fn read_cases_folder(
    folder: &Path,
    problem: &mut Problem,
    is_source: IsSource,
) -> Result<CaseFolder> {
    problem.generators = discover::generators(folder, is_source);
    let settings = ["problem.yaml", "problem.yml"].map(|name| folder.join(name));
    let settings = settings
        .into_iter()
        .find(|file| file.symlink_metadata().is_ok());
    if let Some(file) = &settings {
        problem_file::read(file, problem)?;
    }
    let mut found = case_folder::read(folder, problem, Formats::All)?;
    found.named.extend(settings);
    Ok(found)
}

/// The problem's own programs, and then its solutions.
fn programs(problem: &Problem) -> impl Iterator<Item = &PathBuf> {
    let checkers = match &*problem.check {
        Check::Programs { files, .. } => files.as_slice(),
        Check::Builtin(_) => &[],
    };
    let generators = problem.generators.iter().map(|generator| &generator.path);
    let reference = problem
        .reference
        .iter()
        .map(|reference| &reference.solution);
    let solutions = reference.chain(&problem.solutions);
    generators
        .chain(checkers)
        .chain(&problem.validator)
        .chain(solutions.map(|solution| &solution.path))
}

/// Whether nobody would expect the file to be judged.
fn is_unremarkable(file: &Path) -> bool {
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
    UNREMARKABLE_EXTENSIONS.contains(&extension)
        || extension == "txt" && UNREMARKABLE_NAMES.contains(&stem)
        || name.ends_with(['~', '#'])
        || ["thumbs.db", "desktop.ini"].contains(&name.as_str())
}
