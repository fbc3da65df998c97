//! A problem with its programs built.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Result, bail};

use super::run::milliseconds;
use crate::language::{Builder, Built, Program, Target, Trust};
use crate::model::error::MissingToolchain;
use crate::model::limits::{Limits, MIB};
use crate::model::problem::{Problem, Solution};
use crate::model::progress::Progress;
use crate::model::records::{ProblemRecord, SolutionRecord, Warning};
use crate::model::source::{Signature, Source};
use crate::model::verdict::Verdict;
use crate::process::{Sandbox, pool};

/// For generators, validators and checkers.
const HELPER_LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2048 * MIB,
    output: 256 * MIB,
};

/// What every problem of one command shares.
pub struct Harness<'a> {
    pub builder: Builder,
    pub sandbox: Sandbox,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
}

pub struct BuiltProblem<'a> {
    pub harness: &'a Harness<'a>,
    pub problem: Problem,
    /// The chosen solutions, then any that are only there to give answers.
    pub entrants: Vec<BuiltSolution>,
    pub reference: Option<usize>,
    /// Every run holds this for reading, so one that holds it for writing runs alone.
    pub(super) machine: RwLock<()>,
    helpers: Mutex<HashMap<PathBuf, Arc<Mutex<Option<Built>>>>>,
    warnings: Mutex<Vec<Warning>>,
}

pub struct BuiltSolution {
    pub solution: Solution,
    pub source: Source,
    pub is_chosen: bool,
    /// CE or skipped, and why.
    pub program: Result<Arc<Program>, (Verdict, String)>,
}

impl<'a> BuiltProblem<'a> {
    /// Builds the chosen solutions, the reference and the `witnesses`.
    pub fn prepare(
        harness: &'a Harness<'a>,
        problem: Problem,
        witnesses: &[Solution],
    ) -> Result<BuiltProblem<'a>> {
        let mut solutions = problem.solutions.clone();
        for extra in problem.reference.iter().chain(witnesses) {
            if !solutions.iter().any(|solution| solution.path == extra.path) {
                solutions.push(extra.clone());
            }
        }
        harness.progress.begin(
            &format!("building {}", problem.name),
            solutions.len() as u64,
        );
        let enter = |(): &mut (), at: usize| {
            let source = harness
                .builder
                .languages
                .load(&solutions[at].path, Trust::Solution)?;
            let program = harness.build_solution(&source, &problem, false)?;
            harness.progress.advance(1);
            Ok(BuiltSolution {
                solution: solutions[at].clone(),
                source,
                is_chosen: at < problem.solutions.len(),
                program,
            })
        };
        let entrants = pool::map(
            harness.jobs.min(pool::cores()),
            solutions.len(),
            || (),
            enter,
        )?;
        let is_reference = |solution: &Solution| {
            problem
                .reference
                .as_ref()
                .is_some_and(|reference| reference.path == solution.path)
        };
        let reference = solutions.iter().position(is_reference);
        let built_problem = BuiltProblem {
            harness,
            problem,
            entrants,
            reference,
            machine: RwLock::default(),
            helpers: Mutex::default(),
            warnings: Mutex::default(),
        };
        if let Some(BuiltSolution {
            solution,
            program: Err((_, why)),
            ..
        }) = reference.map(|at| &built_problem.entrants[at])
        {
            let message = format!(
                "the reference cannot run, so solutions are compared with each other: {why}"
            );
            built_problem.warn(Some(&solution.name), "reference", message);
        }
        Ok(built_problem)
    }

    /// The reference, if there is one and it was built.
    pub fn working_reference(&self) -> Option<usize> {
        self.reference
            .filter(|at| self.entrants[*at].program.is_ok())
    }

    /// One of the problem's own programs, built when it is first needed.
    pub(super) fn helper(&self, path: &Path, function: Option<&Signature>) -> Result<Arc<Program>> {
        let cell = self
            .helpers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.into())
            .or_default()
            .clone();
        let mut cell = cell.lock().unwrap_or_else(PoisonError::into_inner);
        let builder = &self.harness.builder;
        let built = match &mut *cell {
            Some(built) => built,
            None => cell.insert(builder.build(
                &builder.languages.load(path, Trust::Problem)?,
                Target {
                    function,
                    ..Target::default()
                },
            )?),
        };
        let shown = || crate::model::text::shown(path);
        match built {
            Built::Ready(program) => Ok(program.clone()),
            Built::Failed(message) => bail!("{} does not build:\n{message}", shown()),
            Built::Skipped(why) => {
                Err(MissingToolchain(format!("{} cannot run: {why}", shown())).into())
            }
        }
    }

    pub(super) fn helper_limits(&self) -> Limits {
        Limits {
            time: HELPER_LIMITS.time.max(self.problem.limits.time),
            ..HELPER_LIMITS
        }
    }

    /// Keeps the first warning of each kind about each program.
    pub fn warn(&self, about: Option<&str>, kind: &str, message: String) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings
            .iter()
            .any(|old| old.solution.as_deref() == about && old.kind == kind)
        {
            warnings.push(Warning::new(&self.problem.name, about, kind, message));
        }
    }

    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn record(&self) -> ProblemRecord {
        let record = |entrant: &BuiltSolution| SolutionRecord {
            solution: entrant.solution.name.clone(),
            expect: entrant.solution.expectation.clone(),
            unbuilt: entrant.program.as_ref().err().cloned(),
            digest: blake3::hash(entrant.source.text.as_bytes()).to_hex()[..16].into(),
            source: entrant.source.text.clone(),
        };
        ProblemRecord {
            problem: self.problem.name.clone(),
            title: self.problem.title.clone(),
            is_function: self.problem.interface.signature().is_some(),
            time_limit_ms: milliseconds(self.problem.limits.time),
            memory_limit_kib: self.problem.limits.memory / 1024,
            solutions: self
                .entrants
                .iter()
                .filter(|entrant| entrant.is_chosen)
                .map(record)
                .collect(),
            ..ProblemRecord::default()
        }
    }
}

impl Harness<'_> {
    pub fn build_solution(
        &self,
        source: &Source,
        problem: &Problem,
        traced: bool,
    ) -> Result<Result<Arc<Program>, (Verdict, String)>> {
        let target = Target {
            function: problem.interface.signature(),
            traced,
            is_solution: true,
        };
        Ok(match self.builder.build(source, target)? {
            Built::Ready(program) => Ok(program),
            Built::Failed(message) => Err((Verdict::Ce, message)),
            Built::Skipped(why) => Err((Verdict::Skipped, why)),
        })
    }
}
