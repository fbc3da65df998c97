//! A problem as it was found on disk, with an account of every file in its folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::cases::found::{CaseFolder, Formats};
use super::cases::{Case, CaseAnswer, case_folder};
use super::choose;
use super::find::discover::{self, IsSource, is_unremarkable};
use super::find::listing::Listing;
use super::find::settings_name::{find, is_settings};
use super::find::unpack::Unpacked;
use super::find::{beside, folder_kind, tree};
use super::formats::{icpc, polygon};
use super::problem_file::{self, groups};
use super::statement::{self, Readers};
use super::store::regressions::Regressions;
use super::yaml::Yaml;
use crate::problem::{NEEDS_CHECKER, Problem, Solution};
use crate::process::fault::is_fatal;
use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::text;

/// A problem with its cases, ready for any command.
#[derive(Clone)]
pub struct LoadedProblem {
    pub problem: Arc<Problem>,
    pub cases: Vec<Case>,
    pub regressions: Regressions,
    /// The folders that hold the problem's cases and solutions.
    pub folders: Vec<PathBuf>,
    /// The problem's settings, cases and programs, and the files that those name.
    pub used_files: Vec<PathBuf>,
    /// The other files in the problem's folders. A program may still include one.
    pub unused_files: Vec<PathBuf>,
    /// The files that are not used for a reason of their own.
    pub passed_over: Vec<PassedOver>,
    /// The command line named this solution's file in place of the problem.
    pub source: Option<Solution>,
    /// Some of its files were in these zips, and last only as long as it does.
    pub unpacked: Vec<Arc<Unpacked>>,
    /// Nobody laid its folder out for `ladder`, so nothing is saved there unless that is asked for.
    pub stays_clean: bool,
}

/// The folder's README is no statement of its sources, and it has no tests.
#[derive(Debug, thiserror::Error)]
#[error("{folder} has sources, but no tests and no statement with examples")]
pub struct NoProblemThere {
    folder: String,
}

impl LoadedProblem {
    /// The layers above the workspace only read a problem.
    pub(super) fn problem_mut(&mut self) -> &mut Problem {
        Arc::make_mut(&mut self.problem)
    }

    /// A problem with no files of its own, for stress-testing programs that the command line names.
    pub fn improvised(here: &Path) -> LoadedProblem {
        let problem = Problem {
            name: ".".into(),
            ..Problem::default()
        };
        let regressions = Regressions::of_pairs(here);
        LoadedProblem::new(problem, CaseFolder::default(), regressions, Vec::new())
    }

    pub fn in_workspace(
        name: &str,
        cases: &Path,
        solutions: &Path,
        readers: Readers,
        handed_in: Option<&Path>,
    ) -> Result<LoadedProblem> {
        let solution_files = Listing::of_folder(solutions)?.without(handed_in).files;
        let mut problem = Problem {
            name: name.into(),
            solutions: discover::solutions(solutions, &solution_files, readers.is_source),
            ..Problem::default()
        };
        let mut found = read_cases(
            cases,
            Listing::of_folder(cases)?.without(handed_in),
            &mut problem,
            readers,
        )?;
        found.files.extend(solution_files);
        let regressions = Regressions {
            prefers_pairs: false,
            ..Regressions::of_pairs(cases)
        };
        let folders = vec![cases.into(), solutions.into()];
        Ok(LoadedProblem::new(problem, found, regressions, folders))
    }

    /// With no settings of its own, a folder such as `test/` has those of the folder that it is in.
    pub fn of_tests(
        name: &str,
        folder: &Path,
        readers: Readers,
        handed_in: Option<&Path>,
    ) -> Result<LoadedProblem> {
        let mut problem = Problem {
            name: name.into(),
            ..Problem::default()
        };
        let home = folder.parent().filter(|parent| {
            find(folder).is_none() && find(parent).is_some() && !folder_kind::is_package(parent)
        });
        let listing = Listing::of_folder(folder)?.without(handed_in);
        let found = read_cases(home.unwrap_or(folder), listing, &mut problem, readers)?;
        let regressions = Regressions::of_pairs(folder);
        Ok(LoadedProblem::new(
            problem,
            found,
            regressions,
            vec![folder.into()],
        ))
    }

    /// A zip of tests, or one YAML file of them.
    pub fn of_test_file(name: &str, file: &Path, readers: Readers) -> Result<LoadedProblem> {
        let mut problem = Problem {
            name: name.into(),
            ..Problem::default()
        };
        let folder = file.parent().unwrap_or(file);
        let regressions = Regressions::of_file(folder, file);
        let mut files = Vec::new();
        for saved in regressions.folders() {
            files.extend(discover::files_below(saved)?);
        }
        files.push(file.into());
        let found = read_cases(
            folder,
            Listing::of_files(folder, files),
            &mut problem,
            readers,
        )?;
        Ok(LoadedProblem::new(
            problem,
            found,
            regressions,
            vec![folder.into()],
        ))
    }

    /// A source that belongs to no workspace or package, with the tests that lie beside it.
    pub fn beside(
        name: &str,
        source: &Path,
        readers: Readers,
        handed_in: Option<&Path>,
    ) -> Result<LoadedProblem> {
        let homes = beside::homes(source);
        let listing = beside::of_source(source, &homes, readers.is_source)?
            .listing
            .without(handed_in);
        let folder = listing.folder.clone();
        let settings = homes.iter().find(|home| find(home).is_some());
        // `expect` and `reference` know it by its file's name, wherever the command is run from.
        let mut problem = Problem {
            name: name.into(),
            solutions: vec![Solution::new(
                text::name_of(source.file_name().unwrap_or_default()),
                source.into(),
            )],
            ..Problem::default()
        };
        let found = read_cases(settings.unwrap_or(&folder), listing, &mut problem, readers)?;
        let reference = problem
            .reference
            .iter_mut()
            .map(|reference| &mut reference.solution);
        for solution in problem.solutions.iter_mut().chain(reference) {
            if solution.path == source {
                solution.name = name.into();
            }
        }
        let regressions = Regressions::of_file(&folder, source);
        Ok(LoadedProblem::new(
            problem,
            found,
            regressions,
            vec![folder],
        ))
    }

    /// A folder whose sources are all solutions of the problem that its statement or its tests give.
    pub fn as_it_lies(name: &str, folder: &Path, readers: Readers) -> Result<LoadedProblem> {
        let sources = tree::solutions_in(folder, readers.is_source);
        let mut problem = Problem {
            name: name.into(),
            solutions: discover::solutions(folder, &sources, readers.is_source),
            ..Problem::default()
        };
        let has_settings = find(folder).is_some();
        let listing = match has_settings {
            true => Listing::of_folder(folder)?,
            false => beside::of_folder(folder, readers.is_source)?.listing,
        };
        let mut found = read_cases(folder, listing, &mut problem, readers)?;
        if !has_settings
            && found
                .cases
                .iter()
                .all(|case| case.answer == CaseAnswer::Missing)
        {
            return Err(NoProblemThere {
                folder: name.into(),
            }
            .into());
        }
        let helpers: Vec<PathBuf> = problem
            .helpers()
            .flat_map(|path| path.canonicalize())
            .collect();
        problem.solutions.retain(|one| !helpers.contains(&one.path));
        // Answers that are compared as text would blame a right solution.
        let mut others = discover::entries(folder).into_iter();
        if let Some(checker) =
            others.find(|path| (readers.is_source)(path) && tree::is_checker(path))
            && !has_settings
        {
            problem.unread.push(format!(
                "{} may be a checker ({NEEDS_CHECKER}.)",
                text::shown(&checker)
            ));
        }
        found.files.retain(|file| !(readers.is_source)(file));
        let regressions = Regressions::of_pairs(folder);
        let loaded = LoadedProblem::new(problem, found, regressions, vec![folder.into()]);
        Ok(LoadedProblem {
            stays_clean: true,
            ..loaded
        })
    }

    /// Notes that the command line named the problem by this file, which may be none of its own.
    pub fn with_source(mut self, written: &str) -> LoadedProblem {
        self.source =
            choose::at_path(&self.problem.solutions, written).or_else(|| choose::outsider(written));
        self
    }

    /// A package, whose regressions go into `outside`.
    pub fn of_package(
        name: &str,
        folder: &Path,
        outside: &Path,
        is_source: IsSource,
    ) -> Result<LoadedProblem> {
        let (problem, mut found) =
            match polygon::is_package(folder) && !folder.join("data").is_dir() {
                true => polygon::read(folder, name)?,
                false => icpc::read(folder, name, is_source)?,
            };
        found.named.push(folder.join("problem.yaml"));
        let unread = discover::entries(folder).into_iter().filter(|file| {
            let name = discover::name_below(folder, file);
            is_settings(&name) && name != "problem.yaml"
        });
        let unread = unread.map(|file| text::shown(&file));
        found
            .passed_over
            .extend(PassedOver::of(WhyPassedOver::UnreadSettings, unread));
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
        mut folders: Vec<PathBuf>,
    ) -> LoadedProblem {
        // `solutions` in problem.yaml may name files anywhere.
        for solution in &problem.solutions {
            if !folders
                .iter()
                .any(|folder| solution.path.starts_with(folder))
            {
                folders.extend(solution.path.parent().map(PathBuf::from));
            }
        }
        let case_files = found.cases.iter().flat_map(Case::files);
        let mut case_files: Vec<PathBuf> = case_files.map(PathBuf::from).collect();
        case_files.dedup();
        problem.case_files = case_files.into();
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
            problem: Arc::new(problem),
            cases: found.cases,
            regressions,
            folders,
            used_files,
            unused_files,
            passed_over: found.passed_over,
            source: None,
            unpacked: Vec::new(),
            stays_clean: found.is_from_statement,
        }
    }
}

impl Unpacked {
    /// Keeps the files for the problem that was read from them. Its errors name the zip instead.
    pub fn lend_to(self, loaded: Result<LoadedProblem>, zip: &Path) -> Result<LoadedProblem> {
        let mut loaded = loaded.map_err(|error| match is_fatal(&error) {
            true => error,
            false => {
                anyhow!(format!("{error:#}").replace(&text::shown(&self.root), &text::shown(zip)))
            }
        })?;
        loaded.used_files.push(zip.into());
        let case_files = loaded.problem.case_files.iter().cloned();
        loaded.problem_mut().case_files = case_files.chain([zip.into()]).collect();
        loaded.unpacked.push(Arc::new(self));
        Ok(loaded)
    }
}

/// Fills in `problem` from the folder's `problem.yaml`, statement and generators, and finds its cases.
fn read_cases(
    folder: &Path,
    mut listing: Listing,
    problem: &mut Problem,
    readers: Readers,
) -> Result<CaseFolder> {
    problem.generators = discover::generators(folder, readers.is_source);
    let settings = find(folder);
    listing.files.retain(|file| Some(file) != settings.as_ref());
    let written = settings.as_deref().map(Yaml::read).transpose()?;
    let (description, examples) =
        match statement::read(folder, written.as_ref(), &listing, readers)? {
            Some(statement) => (statement.description, Some(statement.examples)),
            None => (None, None),
        };
    let files = Vec::from_iter(written.iter().chain(&description));
    let overruled = problem_file::read(&files, problem, readers.is_source)?;
    listing.examples = examples;
    let mut found = case_folder::read(listing, problem, Formats::All(overruled))?;
    if let Some(file) = &written {
        groups::read(file, &found.cases, problem)?;
    }
    found.is_from_statement = description.is_some() && settings.is_none();
    found.named.extend(settings);
    Ok(found)
}

/// The problem's own programs, and then its solutions.
fn programs(problem: &Problem) -> impl Iterator<Item = &PathBuf> {
    let reference = problem
        .reference
        .iter()
        .map(|reference| &reference.solution);
    let solutions = reference.chain(&problem.models).chain(&problem.solutions);
    problem
        .helpers()
        .chain(solutions.map(|solution| &solution.path))
}
