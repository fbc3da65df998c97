//! Lets each solution go at its own pace.
//!
//! All start in one lane. Those that turn out far slower than the rest move to a lane of their own,
//! which goes through the same inputs in the same order, only later. Time is shared out evenly
//! among the solutions.

use std::ops::Range;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use super::standings::Standings;
use crate::judge::SolutionId;
use crate::stress::supply::learner;

const LARGEST_BATCH: u64 = 512;
/// A batch this long makes a round trip to a worker free, and still lets the search stop on time.
const BATCH_TIME: Duration = Duration::from_millis(25);
/// Paces are compared each time that a lane has run for this long.
const WINDOW: Duration = Duration::from_millis(200);
/// A new lane repeats the work that is shared, so it is worth having only for a solution that takes
/// this many times as long as that.
const FAR_SLOWER: u32 = 2;

/// The lanes of one search.
pub struct Lanes<'a> {
    standings: &'a Standings<'a>,
    /// A search with no bound on its time runs everyone on every input anyway.
    may_split: bool,
    lanes: Mutex<Vec<Lane>>,
}

struct Lane {
    /// The members are in the order of their cost, once the lane has been split.
    members: Vec<SolutionId>,
    next_step: u64,
    batch_size: u64,
    time_for_each_member: Duration,
    window: Costs,
    is_done: bool,
}

/// How long some batches took, and how much of that each solution took.
#[derive(Clone, Default)]
pub struct Costs {
    pub whole: Duration,
    pub solutions: Vec<Duration>,
}

/// Some steps of one lane, which one thread has taken on.
pub struct InputBatch {
    lane: usize,
    pub steps: Range<u64>,
    /// No lane has been at this step or any later one, so they count towards the totals.
    pub first_new_step: u64,
    pub members: Vec<SolutionId>,
    /// Solutions from other lanes, which are run only where the members need a second opinion.
    pub voters: Vec<SolutionId>,
}

impl<'a> Lanes<'a> {
    pub fn new(standings: &'a Standings<'a>, may_split: bool) -> Lanes<'a> {
        let first = Lane {
            members: standings.solutions.clone(),
            next_step: 0,
            batch_size: 1,
            time_for_each_member: Duration::ZERO,
            window: Costs::default(),
            is_done: false,
        };
        Lanes {
            standings,
            may_split,
            lanes: Mutex::new(vec![first]),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Lane>> {
        self.lanes.lock()
    }

    /// Takes steps of the lane that has had the least time. A heavy step is a batch by itself.
    pub fn take(&self, is_heavy: impl Fn(u64) -> bool) -> Option<InputBatch> {
        let mut lanes = self.lock();
        let first_new_step = lanes.iter().map(|lane| lane.next_step).max()?;
        let open = (0..lanes.len()).filter(|at| !lanes[*at].is_done);
        let at = open.min_by_key(|at| lanes[*at].time_for_each_member)?;
        let lane = &mut lanes[at];
        let start = lane.next_step;
        // Every thread's batch should fit among the steps that need not wait for each other.
        let share = learner::independent_steps(start) / self.standings.built.harness.jobs as u64;
        let end = start + lane.batch_size.min(share.max(1));
        let heavy = (start..end).find(|step| is_heavy(*step));
        lane.next_step = heavy.map_or(end, |heavy| heavy.max(start + 1));
        Some(InputBatch {
            lane: at,
            steps: start..lane.next_step,
            first_new_step,
            members: lane.members.clone(),
            voters: self.voters_for(&lanes, at),
        })
    }

    /// Two votes show a disagreement, and everyone is then asked. With a reference, a lane borrows
    /// only from the quicker lanes before it, since a later one will compare the two anyway.
    fn voters_for(&self, lanes: &[Lane], at: usize) -> Vec<SolutionId> {
        let is_voter = |id: &&SolutionId| self.standings.is_steady_voter(**id);
        let own = lanes[at].members.iter().filter(is_voter).count();
        let lenders = if self.standings.reference.is_some() {
            &lanes[..at]
        } else {
            lanes
        };
        let others = lenders
            .iter()
            .flat_map(|lane| &lane.members)
            .filter(|id| !lanes[at].members.contains(id));
        others
            .filter(is_voter)
            .take(2_usize.saturating_sub(own))
            .copied()
            .collect()
    }

    pub fn close(&self, batch: &InputBatch) {
        self.lock()[batch.lane].is_done = true;
    }

    /// A thread's first batch starts its processes, so it has no `costs` that say anything of a pace.
    pub fn finish(&self, batch: &InputBatch, costs: Costs, is_first: bool) {
        let mut lanes = self.lock();
        let lane = &mut lanes[batch.lane];
        let served = self.standings.count_survivors(&batch.members);
        lane.time_for_each_member += costs.whole / served.max(1) as u32;
        if costs.whole < BATCH_TIME {
            lane.batch_size = (lane.batch_size * 2).min(LARGEST_BATCH);
        } else {
            lane.batch_size = lane.batch_size.div_ceil(2);
        }
        if is_first || !self.may_split || lane.members != batch.members {
            return;
        }
        lane.window.add(&costs);
        if lane.window.whole >= WINDOW {
            let window = std::mem::take(&mut lane.window);
            let slow = self.split_off(&mut lane.members, &window, batch.lane == 0);
            if !slow.is_empty() {
                let new = Lane {
                    members: slow,
                    batch_size: 1,
                    window: Costs::default(),
                    ..*lane
                };
                lanes.push(new);
            }
        }
    }

    /// Removes and gives the members that hold the others up.
    fn split_off(
        &self,
        members: &mut Vec<SolutionId>,
        costs: &Costs,
        is_first_lane: bool,
    ) -> Vec<SolutionId> {
        let standings = self.standings;
        let cost = |id: &SolutionId| costs.solutions[id.0];
        let mut sorted = members.clone();
        sorted.sort_by_key(|id| (standings.reference != Some(*id), cost(id)));
        let voters_needed = if is_first_lane && standings.reference.is_none() {
            2
        } else {
            0
        };
        let can_stand_alone = |count: &usize| {
            let kept = &sorted[..*count];
            kept.iter().any(|id| standings.has_survived(*id))
                && kept
                    .iter()
                    .filter(|id| standings.is_steady_voter(**id))
                    .count()
                    >= voters_needed
        };
        let Some(fewest) = (1..sorted.len()).find(can_stand_alone) else {
            return Vec::new();
        };
        let shared = costs
            .whole
            .saturating_sub(sorted[fewest..].iter().map(cost).sum());
        let kept = fewest + sorted[fewest..].partition_point(|id| cost(id) <= shared * FAR_SLOWER);
        let slow = sorted.split_off(kept);
        if !slow.is_empty() {
            *members = sorted;
        }
        slow
    }
}

impl Costs {
    fn add(&mut self, other: &Costs) {
        self.whole += other.whole;
        self.solutions.resize(other.solutions.len(), Duration::ZERO);
        for (own, theirs) in self.solutions.iter_mut().zip(&other.solutions) {
            *own += *theirs;
        }
    }
}
