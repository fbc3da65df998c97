//! What the threads of one search share: who is still in it, and what has been found.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::judge::{BuiltProblem, Process, SolutionId};
use crate::stress::finding::Finding;
use crate::stress::policy::{self, Part};
use crate::stress::supply::Supplied;

/// A solution that is expected to be slow sits out sizes above this.
const LARGEST_FOR_SLOW: u64 = 100;

/// One solution's state in the search.
pub struct Standing {
    /// This is the lowest index at which it has failed. Lower ones are still tried, so that the
    /// number of jobs changes nothing.
    pub failed_at: AtomicU64,
    pub largest: AtomicU64,
    pub needs_fresh_process: AtomicBool,
}

/// Everything here only ever goes down, or from false to true, so the threads need no order.
pub struct Standings<'a> {
    pub built: &'a BuiltProblem<'a>,
    pub reference: Option<SolutionId>,
    /// These are the solutions that were built.
    pub solutions: Vec<SolutionId>,
    standings: Vec<Standing>,
    /// No input from this index on can show anything.
    pub end: AtomicU64,
    pub first_tie: AtomicU64,
    /// Each solution's first failure is here with its index, and under `None` the first tie.
    findings: Mutex<BTreeMap<Option<SolutionId>, (u64, Finding)>>,
}

impl<'a> Standings<'a> {
    pub fn new(built: &'a BuiltProblem<'a>, end: u64) -> Standings<'a> {
        let standings = built.ids().map(|id| {
            let is_slow = built[id].solution.expectation.is_slow();
            Standing {
                failed_at: u64::MAX.into(),
                largest: if is_slow { LARGEST_FOR_SLOW } else { u64::MAX }.into(),
                needs_fresh_process: false.into(),
            }
        });
        Standings {
            built,
            reference: built.reference(),
            solutions: built.runnable().collect(),
            standings: standings.collect(),
            end: end.into(),
            first_tie: u64::MAX.into(),
            findings: Mutex::default(),
        }
    }

    pub fn of(&self, id: SolutionId) -> &Standing {
        &self.standings[id.0]
    }

    pub fn part(&self, id: SolutionId, index: u64) -> Part {
        Part {
            is_reference: self.reference == Some(id),
            is_chosen: self.built[id].is_chosen,
            is_expected_slow: self.built[id].solution.expectation.is_slow(),
            is_standing: index < self.of(id).failed_at.load(Relaxed),
        }
    }

    pub fn is_wanted(&self, index: u64) -> bool {
        index < self.end.load(Relaxed)
            && policy::goes_on(self.solutions.iter().map(|id| self.part(*id, index)))
    }

    /// Whether the search is still looking for a failure of this solution.
    pub fn is_suspect(&self, id: SolutionId, index: u64) -> bool {
        let part = self.part(id, index);
        part.is_chosen && part.is_standing && !part.is_reference
    }

    /// Whether it is a suspect that has not failed on any input so far.
    pub fn has_survived(&self, id: SolutionId) -> bool {
        self.is_suspect(id, u64::MAX - 1)
    }

    pub fn count_survivors(&self, among: &[SolutionId]) -> usize {
        among.iter().filter(|id| self.has_survived(**id)).count()
    }

    /// Whether it has a vote, has not failed, and takes inputs of any size.
    pub fn is_steady_voter(&self, id: SolutionId) -> bool {
        let standing = self.of(id);
        self.built.has_vote(id)
            && standing.failed_at.load(Relaxed) == u64::MAX
            && standing.largest.load(Relaxed) == u64::MAX
    }

    /// The reference has been found to take sizes up to this.
    pub fn largest(&self) -> u64 {
        self.reference
            .map_or(u64::MAX, |id| self.of(id).largest.load(Relaxed))
    }

    /// The reference answers on after it has failed, since its other answers still count.
    pub fn takes(&self, id: SolutionId, input: &Supplied) -> bool {
        let standing = self.of(id);
        input.size <= standing.largest.load(Relaxed)
            && !self.built.is_spared(id, &input.task)
            && (self.reference == Some(id) || input.index < standing.failed_at.load(Relaxed))
    }

    pub fn process(&self, ids: &[SolutionId]) -> Process {
        match ids
            .iter()
            .any(|id| self.of(*id).needs_fresh_process.load(Relaxed))
        {
            true => Process::Fresh,
            false => Process::Reused,
        }
    }

    pub fn record(&self, index: u64, finding: Finding) {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        if findings
            .get(&finding.suspect())
            .is_none_or(|(first, _)| index < *first)
        {
            findings.insert(finding.suspect(), (index, finding));
        }
    }

    pub fn into_findings(self) -> Vec<Finding> {
        let findings = self
            .findings
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        findings.into_values().map(|(_, finding)| finding).collect()
    }
}
