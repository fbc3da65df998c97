//! What the threads of one search share: who is still in it, and what has been found.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::Mutex;

use crate::judge::{BuiltProblem, Process, SolutionId};
use crate::results::findings::SetAside;
use crate::stress::catch::Catch;
use crate::stress::plan::StressPlan;
use crate::stress::policy::{self, SearchRole};
use crate::stress::supply::Supplied;

/// The turn at which a failure counts as found, and then its input's index. The least is reported.
type CatchPlace = (u64, u64);

/// One solution's state in the search.
pub struct Standing {
    /// The lowest index at which the solution has failed. Lower ones are still tried, so that the
    /// number of jobs changes nothing.
    pub failed_at: AtomicU64,
    pub largest: AtomicU64,
    pub needs_fresh_process: AtomicBool,
}

/// Everything here only ever goes down, or from false to true, so the threads need no order.
pub struct Standings<'a> {
    pub built: &'a BuiltProblem<'a>,
    plan: &'a StressPlan,
    pub reference: Option<SolutionId>,
    /// The solutions that were built.
    pub solutions: Vec<SolutionId>,
    standings: Vec<Standing>,
    /// No input from this index on can show anything.
    pub end: AtomicU64,
    pub first_tie: AtomicU64,
    /// One example of each cause for which inputs have been set aside. The totals count the rest.
    set_aside: Mutex<Vec<SetAside>>,
    /// Each solution's first failure is here, and under `None` the first tie.
    catches: Mutex<BTreeMap<Option<SolutionId>, (CatchPlace, Catch)>>,
}

impl<'a> Standings<'a> {
    pub fn new(built: &'a BuiltProblem<'a>, plan: &'a StressPlan, end: u64) -> Standings<'a> {
        let standings = built.ids().map(|_| Standing {
            failed_at: u64::MAX.into(),
            largest: u64::MAX.into(),
            needs_fresh_process: false.into(),
        });
        Standings {
            built,
            plan,
            reference: built.reference(),
            solutions: built
                .runnable()
                .filter(|id| !plan.left_out.contains(id))
                .collect(),
            standings: standings.collect(),
            end: end.into(),
            first_tie: u64::MAX.into(),
            set_aside: Mutex::default(),
            catches: Mutex::default(),
        }
    }

    pub fn of(&self, id: SolutionId) -> &Standing {
        &self.standings[id.0]
    }

    pub fn part(&self, id: SolutionId, index: u64) -> SearchRole {
        SearchRole {
            is_reference: self.reference == Some(id),
            is_old_self: self.built.is_old_self(id),
            is_chosen: self.built[id].is_chosen,
            is_expected_slow: self.built[id].solution.expectation.is_slow()
                && !self.plan.blames_foreseen_slowness,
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

    pub fn has_example_of(&self, cause: &SetAside) -> bool {
        self.set_aside
            .lock()
            .iter()
            .any(|known| known.has_cause_of(cause))
    }

    /// Gives false if another thread has found an example first.
    pub fn add_example(&self, cause: &SetAside) -> bool {
        let mut causes = self.set_aside.lock();
        let is_new = !causes.iter().any(|known| known.has_cause_of(cause));
        causes.extend(is_new.then(|| cause.clone()));
        is_new
    }

    pub fn has_met_illegal_inputs(&self) -> bool {
        self.set_aside.lock().iter().any(
            |cause| matches!(cause, SetAside::InDoubt(doubt) if doubt.suggests_illegal_inputs()),
        )
    }

    pub fn record(&self, place: CatchPlace, catch: Catch) {
        let mut catches = self.catches.lock();
        if catches
            .get(&catch.suspect())
            .is_none_or(|(first, _)| place < *first)
        {
            catches.insert(catch.suspect(), (place, catch));
        }
    }

    pub fn into_catches(self) -> Vec<Catch> {
        let catches = self.catches.into_inner();
        catches.into_values().map(|(_, catch)| catch).collect()
    }
}
