//! A problem with its solutions built, and what has been learnt of each so far.

use std::collections::HashMap;
use std::ops::Index;
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::Result;
use smallvec::SmallVec;

use super::build::{Build, BuildFor};
use super::check::CheckerTrials;
use super::harness::Harness;
use super::helpers::Helpers;
use super::policy::{self, Arithmetic, Credentials, Say};
use super::run::milliseconds;
use super::runnable::Runnable;
use super::sanitizer;
use super::task::Task;
use crate::build::OffLimits;
use crate::input::Interface;
use crate::language::Source;
use crate::problem::{Problem, Solution};
use crate::process::limits::Limits;
use crate::process::pool;
use crate::results::findings::{Doubt, Finding, Note, Remark};
use crate::results::records::{ProblemRecord, SolutionRecord};
use crate::text::raw_bytes;

/// A solution's place in its `BuiltProblem`. The chosen solutions come first, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SolutionId(pub usize);

/// A few solutions. Stress makes such lists for every input, so short ones need no allocation.
pub type FewSolutions = SmallVec<[SolutionId; 3]>;

/// What every thread that judges one problem shares.
pub struct BuiltProblem<'a> {
    pub harness: &'a Harness<'a>,
    pub problem: Arc<Problem>,
    pub(super) helpers: Helpers<'a>,
    pub checker_trials: CheckerTrials,
    /// A case has shown that an empty answer can be right, so it is no sign of an illegal input.
    pub(super) expects_empty_answer: AtomicBool,
    solutions: Vec<BuiltSolution>,
    reference: Option<SolutionId>,
    /// A stored case whose text does not have the description's format.
    pub(super) misfit_case: Option<Arc<str>>,
    notes: Mutex<Vec<Note>>,
}

/// A chosen solution, or one that is there only to give answers.
pub struct BuiltSolution {
    pub name: Arc<str>,
    pub solution: Solution,
    pub source: Source,
    pub is_chosen: bool,
    pub build: Build,
    /// Links can give one file several names. This is the one of them that has the say.
    pub(super) file: SolutionId,
    pub(super) record: TrackRecord,
    /// This is built only when the solution first takes part in a failure.
    pub(super) sanitized: Mutex<Option<Build>>,
}

/// How a solution has done so far in this command.
#[derive(Default)]
pub(super) struct TrackRecord {
    /// It has been run on all the cases that have an answer.
    pub is_complete: AtomicBool,
    /// It gave a wrong answer on this one of them.
    pub wrong_on: OnceLock<Arc<str>>,
    /// It passed one of them whose answer the problem's author gave.
    pub has_passed: AtomicBool,
    /// It crashed on one of them, so its crashes say nothing about an input.
    pub has_crashed: AtomicBool,
    pub is_known_slow: AtomicBool,
}

impl BuiltSolution {
    pub fn program(&self) -> Option<&Arc<Runnable>> {
        match &self.build {
            Build::Ready(program) => Some(program),
            Build::Unbuilt(..) => None,
        }
    }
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
        let named_reference = problem.reference.as_ref().map(|one| &one.solution);
        let mut entered = problem.solutions.clone();
        for extra in named_reference.into_iter().chain(witnesses) {
            if !entered.iter().any(|solution| solution.path == extra.path) {
                entered.push(extra.clone());
            }
        }
        let reference = named_reference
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
                Ok(BuiltSolution {
                    name: entered[at].name.clone(),
                    solution: entered[at].clone(),
                    source,
                    is_chosen,
                    build,
                    file: files[at],
                    record: TrackRecord::default(),
                    sanitized: Mutex::default(),
                })
            },
        )?;
        let problem = Arc::new(problem);
        let built = BuiltProblem {
            harness,
            helpers: Helpers::new(harness, problem.clone()),
            checker_trials: CheckerTrials::default(),
            // An interactor that has checked everything itself leaves nothing for the checker.
            expects_empty_answer: problem.interactor.is_some().into(),
            problem,
            solutions,
            reference,
            misfit_case: None,
            notes: Mutex::default(),
        };
        if let Some(id) = reference
            && let Build::Unbuilt(_, why) = &built[id].build
        {
            let why = why.clone();
            match built.lacks_reference() {
                true => built.note_of(id, Doubt::ReferenceUnbuilt { why }),
                false => built.note_of(id, Remark::PickedReferenceUnbuilt { why }),
            }
        }
        built.note_repeats()?;
        Ok(built)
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
    pub fn without_solutions(harness: &'a Harness<'a>, mut problem: Problem) -> Result<Self> {
        problem.solutions.clear();
        problem.reference = None;
        BuiltProblem::prepare(harness, problem, &[])
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = SolutionId> + use<> {
        (0..self.solutions.len()).map(SolutionId)
    }

    /// The problem's limits, with the time that the solution's language gets.
    pub fn limits(&self, id: SolutionId) -> Limits {
        self[id]
            .program()
            .map_or(self.problem.limits, |one| self.limits_of(one))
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

    /// The solutions that were built.
    pub fn runnable(&self) -> impl Iterator<Item = SolutionId> {
        self.ids().filter(|id| self[*id].program().is_some())
    }

    /// The reference, if it was built, whatever has been learnt of it since.
    pub fn built_reference(&self) -> Option<SolutionId> {
        self.reference.filter(|id| self[*id].program().is_some())
    }

    /// The reference, if others may be held to its answers.
    pub fn reference(&self) -> Option<SolutionId> {
        self.built_reference()
            .filter(|id| policy::say(self.credentials(*id)) == Say::Reference)
    }

    /// Whether the solution is the reference, and the task is too large for it.
    pub fn is_spared(&self, id: SolutionId, task: &Task) -> bool {
        task.is_beyond_reference && self.reference == Some(id)
    }

    /// Whether the problem names a reference that cannot run or cannot be believed.
    pub fn lacks_reference(&self) -> bool {
        let is_named = self
            .problem
            .reference
            .as_ref()
            .is_some_and(|one| one.is_named);
        is_named && self.reference().is_none()
    }

    pub fn has_vote(&self, id: SolutionId) -> bool {
        self.say(id) == Say::Vote
    }

    pub(super) fn say(&self, id: SolutionId) -> Say {
        policy::say(Credentials {
            lacks_reference: self.lacks_reference(),
            ..self.credentials(id)
        })
    }

    fn credentials(&self, id: SolutionId) -> Credentials {
        Credentials {
            is_reference: self.reference == Some(id),
            is_expected_wrong: self[id].solution.expectation.may_be_wrong(),
            was_wrong: self[id].record.wrong_on.get().is_some(),
            is_second_name: self[id].file != id,
            is_handed_in: self[id].solution.handed_in().is_some(),
            lacks_reference: false,
        }
    }

    /// Why an input that was generated for the problem may be illegal.
    pub fn doubt_of_generated(&self) -> Option<Doubt> {
        if !self.problem.unread.is_empty() {
            return Some(Doubt::UnreadRules {
                rules: self.problem.unread.clone(),
            });
        }
        let case = self.misfit_case.clone()?;
        Some(Doubt::FormatContradicted { case })
    }

    /// The soundest arithmetic among these solutions.
    pub(super) fn arithmetic(&self, ids: impl IntoIterator<Item = SolutionId>) -> Arithmetic {
        let kinds = ids.into_iter().map(|id| match self[id].program() {
            Some(runnable) if runnable.program.has_big_integers => Arithmetic::Exact,
            _ if sanitizer::applies_to(self, id) => Arithmetic::Sanitized,
            _ => Arithmetic::Unguarded,
        });
        kinds.max().unwrap_or(Arithmetic::Unguarded)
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
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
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
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn record(&self) -> ProblemRecord {
        let chosen = self
            .ids()
            .zip(&self.solutions)
            .filter(|(_, one)| one.is_chosen);
        let solutions = chosen.map(|(id, one)| SolutionRecord {
            time_limit_ms: Some(self.limits(id).time)
                .filter(|time| *time != self.problem.limits.time)
                .map(milliseconds),
            solution: one.name.clone(),
            main_file: Some(one.source.path.clone())
                .filter(|path| !path.is_empty() && one.solution.path.is_dir()),
            expect: one.solution.expectation.clone(),
            unbuilt: match &one.build {
                Build::Ready(_) => None,
                Build::Unbuilt(verdict, why) => Some((*verdict, why.clone())),
            },
            digest: digest(&one.source),
            source: raw_bytes::readable(&one.source.text),
        });
        ProblemRecord {
            problem: self.problem.name.clone(),
            title: self.problem.title.clone(),
            is_function: match self.problem.interface {
                Interface::Function(..) => true,
                Interface::Stdio(_) => false,
            },
            time_limit_ms: milliseconds(self.problem.limits.time),
            memory_limit_kib: self.problem.limits.memory / 1024,
            solutions: solutions.collect(),
            scoring: self.problem.scoring.clone(),
            ..ProblemRecord::default()
        }
    }
}

fn digest(source: &Source) -> String {
    let mut hasher = blake3::Hasher::new();
    for text in source.texts().chain(source.companions.values()) {
        hasher.update(text.as_bytes());
    }
    hasher.finalize().to_hex()[..16].into()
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
