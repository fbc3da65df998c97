//! A problem with its solutions built.

use std::collections::HashMap;
use std::ops::Index;
use std::os::unix::fs::MetadataExt;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

use super::built_solution::{BuiltSolution, SolutionId};
use super::case_evidence::CaseEvidence;
use crate::build::OffLimits;
use crate::input::Interface;
use crate::judge::check::CheckerTrials;
use crate::judge::helpers::Helpers;
use crate::judge::running::{Build, BuildFor, Harness, Runnable};
use crate::language::Source;
use crate::problem::{Problem, Reference, Solution, Verdict};
use crate::process::fault::HarnessFault;
use crate::process::limits::Limits;
use crate::process::pool;
use crate::results::findings::{Doubt, Finding, Note, Remark};

/// What every thread that judges one problem shares.
pub struct BuiltProblem<'a> {
    pub harness: &'a Harness<'a>,
    pub problem: Arc<Problem>,
    pub(in crate::judge) helpers: Helpers<'a>,
    pub(in crate::judge) case_evidence: CaseEvidence,
    pub(in crate::judge) checker_trials: CheckerTrials,
    solutions: Vec<BuiltSolution>,
    /// The solution that the problem names as its reference, whether or not it can be used.
    pub(in crate::judge) named_reference: Option<SolutionId>,
    notes: Mutex<Vec<Note>>,
}

impl Index<SolutionId> for BuiltProblem<'_> {
    type Output = BuiltSolution;

    fn index(&self, id: SolutionId) -> &BuiltSolution {
        &self.solutions[id.0]
    }
}

impl<'a> BuiltProblem<'a> {
    /// Builds the chosen solutions, the reference and the `witnesses`.
    pub fn prepare(
        harness: &'a Harness<'a>,
        problem: Problem,
        witnesses: &[Solution],
    ) -> Result<Self> {
        let wanted = problem.reference.as_ref().map(|one| &one.solution);
        let mut entered = problem.solutions.clone();
        for extra in wanted.into_iter().chain(witnesses) {
            if !entered.iter().any(|solution| solution.path == extra.path) {
                entered.push(extra.clone());
            }
        }
        let reference = wanted
            .and_then(|wanted| entered.iter().position(|one| one.path == wanted.path))
            .map(SolutionId);
        let files = first_names(&entered, reference);
        harness
            .progress
            .begin(&format!("building {}", problem.name), entered.len() as u64);
        let jobs = harness.jobs.min(pool::cores());
        let off_limits = OffLimits::new(&problem, &harness.builder.languages);
        let solutions = pool::map(
            jobs,
            entered.len(),
            || (),
            |(), at| {
                let is_chosen = at < problem.solutions.len();
                let purpose = match is_chosen {
                    true => BuildFor::Verdicts,
                    false => BuildFor::Answers,
                };
                let (source, build) =
                    Build::load(harness, &problem, &off_limits, &entered[at], purpose)?;
                harness.progress.advance(1);
                Ok(BuiltSolution::new(
                    &entered[at],
                    source,
                    build,
                    is_chosen,
                    files[at],
                ))
            },
        )?;
        let problem = Arc::new(problem);
        let built = BuiltProblem {
            harness,
            helpers: Helpers::new(harness, problem.clone()),
            checker_trials: CheckerTrials::default(),
            case_evidence: CaseEvidence::new(&problem, solutions.len()),
            problem,
            solutions,
            named_reference: reference,
            notes: Mutex::default(),
        };
        if let Some(id) = reference
            && let Build::Unbuilt(_, why) = &built[id].build
        {
            let why = why.clone();
            match built.names_its_reference() {
                true => built.note_of(id, Doubt::ReferenceUnbuilt { why }),
                false => built.note_of(id, Remark::PickedReferenceUnbuilt { why }),
            }
        }
        built.note_repeats()?;
        Ok(built)
    }

    /// The problem with only this solution, and then an `old` version of it, which is to be its reference.
    pub(in crate::judge) fn with_old_self(
        &self,
        id: SolutionId,
        name: Arc<str>,
        source: Source,
        build: Build,
    ) -> Self {
        let new = &self[id];
        let old = Solution::new(name, new.solution.path.clone());
        let own_reference = self
            .problem
            .reference
            .clone()
            .filter(|_| self.named_reference == Some(id));
        let problem = Arc::new(Problem {
            solutions: vec![new.solution.clone()],
            reference: Some(Reference {
                is_old_self: true,
                max: own_reference
                    .map(|reference| reference.max)
                    .unwrap_or_default(),
                ..Reference::named(old.clone())
            }),
            ..(*self.problem).clone()
        });
        let case_evidence = CaseEvidence::new(&problem, 2);
        if let Some(case) = self.case_evidence.misfit_case() {
            case_evidence.add_misfit_case(case);
        }
        BuiltProblem {
            harness: self.harness,
            helpers: Helpers::new(self.harness, problem.clone()),
            checker_trials: CheckerTrials::default(),
            case_evidence,
            problem,
            solutions: vec![
                BuiltSolution::new(
                    &new.solution,
                    new.source.clone(),
                    new.build.clone(),
                    true,
                    SolutionId(0),
                ),
                BuiltSolution::new(&old, source, build, false, SolutionId(1)),
            ],
            named_reference: None,
            notes: Mutex::default(),
        }
    }

    fn note_repeats(&self) -> Result<()> {
        let Interface::Function(_, signature) = &self.problem.interface else {
            return Ok(());
        };
        for solution in self.solutions.iter().filter(|one| one.is_chosen) {
            let repeats = solution
                .program()
                .map(|one| one.program.repeats())
                .transpose()?;
            if let Some(repeats) = repeats.flatten() {
                let remark = Remark::DefinedTwice {
                    name: signature.entry.name.to_string(),
                    judged_line: repeats.judged_line,
                    other_lines: repeats.other_lines,
                };
                self.note(Some(&solution.name), remark);
            }
        }
        Ok(())
    }

    /// For a command that needs only the problem's inputs.
    pub fn without_solutions(harness: &'a Harness<'a>, problem: &Problem) -> Result<Self> {
        let problem = Problem {
            solutions: Vec::new(),
            reference: None,
            ..problem.clone()
        };
        BuiltProblem::prepare(harness, problem, &[])
    }

    /// The place of a solution's file, whatever name it has here.
    pub fn id_of(&self, solution: &Solution) -> Option<SolutionId> {
        self.ids()
            .find(|id| self[*id].solution.path == solution.path)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = SolutionId> + use<> {
        (0..self.solutions.len()).map(SolutionId)
    }

    /// The problem's limits, with the time that the solution's language gets.
    pub fn limits(&self, id: SolutionId) -> Limits {
        let mut limits = self[id]
            .program()
            .map_or(self.problem.limits, |one| self.limits_of(one));
        // Where an old self is near the limit, noise alone could put the new one past it.
        if self.is_old_self(id) {
            limits.time /= 2;
        }
        limits
    }

    pub fn limits_of(&self, runnable: &Runnable) -> Limits {
        let Problem {
            limits,
            language_times,
            ..
        } = &*self.problem;
        let own = language_times
            .iter()
            .find(|(name, _)| *name == runnable.program.language);
        let time = own.map_or(limits.time, |(_, time)| *time);
        Limits {
            time: time.mul_f64(runnable.program.time_factor),
            ..*limits
        }
    }

    /// A package names none, though one is picked for it.
    pub(super) fn names_its_reference(&self) -> bool {
        let reference = self.problem.reference.as_ref();
        reference.is_some_and(|one| one.is_named)
    }

    /// The solutions that were built.
    pub fn runnable(&self) -> impl Iterator<Item = SolutionId> {
        self.ids().filter(|id| self[*id].program().is_some())
    }

    pub(in crate::judge) fn has_sanitizers(&self, id: SolutionId) -> bool {
        self.harness.builder.has_sanitizers(&self[id].source)
    }

    /// The solution's build with the sanitizers, which is made when it is first asked for.
    pub(in crate::judge) fn sanitized(&self, id: SolutionId) -> Result<Option<Arc<Runnable>>> {
        if !self.has_sanitizers(id) {
            return Ok(None);
        }
        let solution = &self[id];
        let mut kept = solution.sanitized.lock();
        let build = match kept.take() {
            Some(build) => build,
            None => match Build::of(
                self.harness,
                &self.problem,
                &solution.source,
                BuildFor::Sanitizers,
            ) {
                // A full disk must not cost the user the counterexample that has been found.
                Err(error) if error.is::<HarnessFault>() => {
                    Build::Unbuilt(Verdict::Ie, error.to_string())
                }
                build => build?,
            },
        };
        match kept.insert(build) {
            Build::Ready(runnable) => Ok(Some(runnable.clone())),
            Build::Unbuilt(_, why) => {
                self.note_of(id, Remark::NotSanitized { why: why.clone() });
                Ok(None)
            }
        }
    }

    /// Whether the checker's approvals are worthless, which a finding then says.
    pub fn distrusts_checker(&self) -> bool {
        self.checker_trials.doubt().is_some()
    }

    pub fn names(&self, ids: &[SolutionId]) -> Vec<Arc<str>> {
        ids.iter().map(|id| self[*id].name.clone()).collect()
    }

    /// `about` names the program, unless the finding is about the problem as a whole.
    pub fn note(&self, about: Option<&str>, finding: impl Into<Finding>) {
        let note = Note {
            problem: self.problem.name.clone(),
            about: about.map(Arc::from),
            finding: finding.into(),
        };
        let mut notes = self.notes.lock();
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn note_of(&self, id: SolutionId, finding: impl Into<Finding>) {
        self.note(Some(&self[id].name), finding);
    }

    pub fn take_notes(&self) -> Vec<Note> {
        if let Some(doubt) = self.checker_trials.doubt() {
            self.note(None, doubt);
        }
        std::mem::take(&mut self.notes.lock())
    }
}

/// For each solution, the first that is the same file. The reference comes before all others.
fn first_names(solutions: &[Solution], reference: Option<SolutionId>) -> Vec<SolutionId> {
    let mut first_by_file = HashMap::new();
    let mut first_names: Vec<SolutionId> = (0..solutions.len()).map(SolutionId).collect();
    for id in reference.into_iter().chain(first_names.clone()) {
        if let Ok(file) = solutions[id.0].path.metadata() {
            first_names[id.0] = *first_by_file.entry((file.dev(), file.ino())).or_insert(id);
        }
    }
    first_names
}
