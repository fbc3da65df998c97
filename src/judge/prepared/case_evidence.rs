//! What the stored cases have shown so far in this command. Each fact is set once, and never taken back.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::built_solution::SolutionId;
use crate::input::Answer;
use crate::judge::task::Task;
use crate::problem::{Problem, Verdict};

pub struct CaseEvidence {
    solutions: Vec<TrackRecord>,
    expects_empty_answer: AtomicBool,
    misfit_case: OnceLock<Arc<str>>,
}

/// How one solution has done on the cases that have an answer.
#[derive(Default)]
struct TrackRecord {
    has_run_on_all: AtomicBool,
    wrong_on: OnceLock<Arc<str>>,
    has_passed: AtomicBool,
    has_crashed: AtomicBool,
}

impl CaseEvidence {
    pub(super) fn new(problem: &Problem, solutions: usize) -> CaseEvidence {
        CaseEvidence {
            solutions: (0..solutions).map(|_| TrackRecord::default()).collect(),
            // An interactor that has checked everything itself leaves nothing for the checker.
            expects_empty_answer: problem.interactor.is_some().into(),
            misfit_case: OnceLock::new(),
        }
    }

    pub fn add_case(&self, task: &Task) {
        if !task.is_saved && task.expected.as_ref().is_some_and(Answer::is_empty) {
            self.expects_empty_answer.store(true, Relaxed);
        }
    }

    /// A verdict on a case with no answer rests on other solutions, so it shows nothing.
    pub fn add_verdict(&self, id: SolutionId, case: &Arc<str>, task: &Task, verdict: Verdict) {
        let record = &self.solutions[id.0];
        match verdict {
            _ if task.expected.is_none() => {}
            Verdict::Ac if !task.is_saved => record.has_passed.store(true, Relaxed),
            Verdict::Wa => drop(record.wrong_on.set(case.clone())),
            Verdict::Re => record.has_crashed.store(true, Relaxed),
            _ => {}
        }
    }

    pub fn mark_run_on_all(&self, solutions: impl IntoIterator<Item = SolutionId>) {
        for id in solutions {
            self.solutions[id.0].has_run_on_all.store(true, Relaxed);
        }
    }

    pub fn add_misfit_case(&self, case: &Arc<str>) {
        self.misfit_case.get_or_init(|| case.clone());
    }

    /// Whether the solution has been run on all the cases that have an answer.
    pub fn has_run_on_all(&self, id: SolutionId) -> bool {
        self.solutions[id.0].has_run_on_all.load(Relaxed)
    }

    /// A case on which the solution gave a wrong answer.
    pub fn wrong_on(&self, id: SolutionId) -> Option<&Arc<str>> {
        self.solutions[id.0].wrong_on.get()
    }

    /// Whether the solution has passed a case whose answer the problem's author gave.
    pub fn has_passed(&self, id: SolutionId) -> bool {
        self.solutions[id.0].has_passed.load(Relaxed)
    }

    /// Whether the solution has crashed on a case, so that its crashes say nothing about an input.
    pub fn has_crashed(&self, id: SolutionId) -> bool {
        self.solutions[id.0].has_crashed.load(Relaxed)
    }

    /// Whether an empty answer can be right, so that one is no sign of an illegal input.
    pub fn expects_empty_answer(&self) -> bool {
        self.expects_empty_answer.load(Relaxed)
    }

    /// A case whose text does not have the description's format.
    pub fn misfit_case(&self) -> Option<&Arc<str>> {
        self.misfit_case.get()
    }
}
