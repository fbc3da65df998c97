//! Which files each of a problem's verdicts rests on, so that only those affected are given again.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::cli::session::Session;
use crate::cli::stamps::Stamps;
use crate::problem::Solution;
use crate::results::findings::PassedOver;
use crate::results::records::{Report, rows};
use crate::text;
use crate::workspace::cases::Case;
use crate::workspace::{LoadedProblem, depends};

/// By each source's path, these are the files that its compiler has said that it read.
pub type CompilerReads = HashMap<String, BTreeSet<PathBuf>>;

/// How one problem's files look.
#[derive(Default)]
pub struct Dependencies {
    /// Every verdict rests on these: the settings, the reference and the problem's own programs.
    shared: Stamps,
    /// Settling a doubt changes the conclusion, even if it changes no file that is used.
    doubts: Vec<PassedOver>,
    solutions: BTreeMap<Arc<str>, Stamps>,
    cases: BTreeMap<Arc<str>, Stamps>,
}

/// What was not as expected in one problem. It is judged again in every round, so that a round
/// cannot end green while something still fails.
#[derive(Default)]
pub struct Failing {
    solutions: HashSet<Arc<str>>,
    cases: HashSet<Arc<str>>,
}

impl Failing {
    pub fn of(report: &Report, problem: &str) -> Failing {
        let mut failing = Failing::default();
        for row in rows(&report.results) {
            if !row.as_expected && &*row.problem == problem {
                failing.solutions.insert(row.solution.clone());
                failing.cases.insert(row.case.clone());
            }
        }
        failing
    }

    pub fn is_empty(&self) -> bool {
        self.solutions.is_empty()
    }
}

/// What is needed to find a problem's dependencies.
pub struct Survey<'a> {
    pub session: &'a Session<'a>,
    pub reads: &'a CompilerReads,
    /// The problem was loaded after this time.
    pub since: SystemTime,
}

impl Survey<'_> {
    pub fn of(&self, loaded: &LoadedProblem, cases: &[Case]) -> Dependencies {
        let problem = &loaded.problem;
        let shared = depends::shared_files(loaded)
            .into_iter()
            .flat_map(|file| self.files_of(file));
        let of_solution = |solution: &Solution| {
            let stamps = Stamps::of(self.files_of(&solution.path), self.since);
            (solution.name.clone(), stamps)
        };
        let of_case = |case: &Case| {
            let stamps = Stamps::of(case.files().map(PathBuf::from), self.since);
            (case.name.clone(), stamps)
        };
        let settings = self.session.workspace.settings_files();
        let doubts = loaded.passed_over.iter().filter(|one| one.is_doubt());
        Dependencies {
            doubts: doubts.cloned().collect(),
            shared: Stamps::of(shared.chain(settings), self.since),
            solutions: problem.solutions.iter().map(of_solution).collect(),
            cases: cases.iter().map(of_case).collect(),
        }
    }

    /// The file itself and, if it is a program, all that goes into it.
    fn files_of(&self, path: &Path) -> Vec<PathBuf> {
        let languages = &self.session.harness.builder.languages;
        let mut files = depends::of_file(path, languages);
        let reads = files
            .iter()
            .filter_map(|file| self.reads.get(&text::shown(file)));
        files.extend(Vec::from_iter(reads.flatten().cloned()));
        files
    }
}

impl Dependencies {
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let own = self.solutions.values().chain(self.cases.values());
        own.chain([&self.shared]).flat_map(Stamps::paths)
    }

    /// Keeps the solutions or the cases that differ from how they were `before`, or else all of
    /// both, with those that are failing. Gives false if nothing differs.
    pub fn narrow(
        &self,
        before: &Dependencies,
        failing: &Failing,
        loaded: &mut LoadedProblem,
        cases: &mut Vec<Case>,
    ) -> bool {
        let has_lost = |now: &BTreeMap<Arc<str>, Stamps>, then: &BTreeMap<Arc<str>, Stamps>| {
            then.keys().any(|name| !now.contains_key(name))
        };
        if self.shared != before.shared
            || self.doubts != before.doubts
            || has_lost(&self.solutions, &before.solutions)
            || has_lost(&self.cases, &before.cases)
        {
            return true;
        }
        match (
            self.solutions == before.solutions,
            self.cases == before.cases,
        ) {
            (true, true) => return false,
            (false, true) => {
                *loaded = loaded.clone().with_only(|one| {
                    self.solutions.get(&one.name) != before.solutions.get(&one.name)
                        || failing.solutions.contains(&one.name)
                });
            }
            (true, false) => cases.retain(|one| {
                self.cases.get(&one.name) != before.cases.get(&one.name)
                    || failing.cases.contains(&one.name)
            }),
            (false, false) => {}
        }
        true
    }
}
