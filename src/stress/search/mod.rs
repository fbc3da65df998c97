//! The search itself: threads take batches of inputs, and run every solution still standing on them.

mod examine;
mod intake;
mod kept;
mod lanes;
mod standings;
mod totals;

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use anyhow::Result;

use self::examine::Examiner;
use self::kept::KeptInputs;
use self::lanes::{Costs, InputBatch, Lanes};
use self::standings::Standings;
use super::catch::Catch;
use super::plan::{StressPlan, Stressed};
use super::policy;
use super::supply::{Supplied, Supply, learner};
use super::tally::Tally;
use crate::judge::{BuiltProblem, Judge, Process, Run, RunOptions, Runs, SolutionId, Task, inputs};
use crate::process::limits::Limits;
use crate::process::{Stopwatch, interrupt, pool};
use crate::workspace::cases::Case;

struct StressSearch<'a> {
    plan: &'a StressPlan,
    supply: Supply<'a>,
    standings: &'a Standings<'a>,
    lanes: Lanes<'a>,
    /// Started when the first input is done, so that start-up does not use up the plan's time.
    searching: OnceLock<Stopwatch>,
    /// The milliseconds that went into waiting for solutions that then failed, or for a reference that
    /// was then given smaller inputs. The others do not pay for those.
    forgiven: AtomicU64,
    /// Every step before this has its input, which no later one may repeat.
    made_through: AtomicU64,
    kept: Option<KeptInputs>,
}

/// What is found is not yet shrunk, so the `Stressed` has only the counts.
pub fn run(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &StressPlan,
) -> Result<(Vec<Catch>, Stressed)> {
    inputs::build_generators(built, &plan.sources)?;
    let clock = Stopwatch::start();
    let supply = Supply::new(built, cases, plan)?;
    let end = plan.inputs.into_iter().chain(supply.whole_space()).min();
    let standings = Standings::new(built, plan, end.unwrap_or(u64::MAX));
    let search = StressSearch {
        plan,
        supply,
        standings: &standings,
        lanes: Lanes::new(&standings, plan.time.is_some()),
        searching: OnceLock::new(),
        forgiven: AtomicU64::new(0),
        made_through: AtomicU64::new(0),
        kept: plan.keeps_inputs.then(KeptInputs::default),
    };
    let steps = end.map_or(0, |inputs| plan.shard.share(inputs));
    built
        .harness
        .progress
        .begin(&format!("stressing {}", built.problem.name), steps);
    let mut tally = search.new_tally();
    for share in pool::spread(built.harness.jobs, |another_failed| {
        search.work(another_failed)
    })? {
        tally.absorb(share);
    }
    tally.note_weaknesses(built, &plan.sources);
    let totals = search.totals(&tally, clock.elapsed());
    // No generator could add to a space that has been gone through whole.
    if !totals.is_whole_space {
        tally.note_sameness(built);
    }
    let stressed = Stressed {
        totals,
        reached: search
            .supply
            .ruler
            .rows(&tally.tried_sizes, &tally.checked_sizes),
        has_met_illegal_inputs: standings.has_met_illegal_inputs(),
        kept: search
            .kept
            .as_ref()
            .map(KeptInputs::take)
            .unwrap_or_default(),
        ..Stressed::default()
    };
    drop(search);
    Ok((standings.into_catches(), stressed))
}

impl<'a> StressSearch<'a> {
    fn new_tally(&self) -> Tally {
        Tally::new(self.standings.built.ids().len(), self.plan.sources.len())
    }

    fn work(&self, another_failed: &AtomicBool) -> Result<Tally> {
        let built = self.standings.built;
        let mut judge = Judge::new(built, built.harness.jobs);
        judge.runner.checker_process = Process::Reused;
        let mut tally = self.new_tally();
        let mut is_first = true;
        while !another_failed.load(Relaxed)
            && !self.is_out_of_time()
            && !self.supply.is_exhausted()
            && let Some(batch) = self
                .lanes
                .take(|step| self.supply.is_heavy(self.plan.shard.task(step)))
        {
            interrupt::check()?;
            let indexes = batch.steps.clone().map(|step| self.plan.shard.task(step));
            let indexes: Vec<u64> = indexes
                .take_while(|index| self.is_wanted(&batch, *index))
                .collect();
            if indexes.is_empty() {
                self.lanes.close(&batch);
                continue;
            }
            let Some((mut supplied, making)) =
                self.take_in(&mut judge, &batch, &indexes, &mut tally, another_failed)?
            else {
                continue;
            };
            let clock = Stopwatch::start();
            let before = (
                self.standings.count_survivors(&batch.members),
                self.standings.largest(),
            );
            let solutions = self.try_batch(&mut judge, &batch, &mut supplied, &mut tally)?;
            let after = (
                self.standings.count_survivors(&batch.members),
                self.standings.largest(),
            );
            if after != before && self.searching.get().is_some() {
                self.forgiven
                    .fetch_add(clock.elapsed().as_millis() as u64, Relaxed);
            }
            self.learn(&batch, supplied);
            let new = indexes.iter().filter(|index| self.is_new(&batch, **index));
            built.harness.progress.advance(new.count() as u64);
            self.searching.get_or_init(Stopwatch::start);
            let costs = Costs {
                whole: making + clock.elapsed(),
                solutions,
            };
            self.lanes
                .finish(&batch, costs, std::mem::take(&mut is_first));
        }
        Ok(tally)
    }

    /// Whether no quicker lane has had the input, and counted it.
    fn is_new(&self, batch: &InputBatch, index: u64) -> bool {
        index >= self.plan.shard.task(batch.first_new_step)
    }

    fn is_wanted(&self, batch: &InputBatch, index: u64) -> bool {
        let standings = self.standings;
        let has_everyone = batch.members.len() == standings.solutions.len();
        standings.is_wanted(index)
            && (has_everyone
                || batch
                    .members
                    .iter()
                    .any(|id| standings.is_suspect(*id, index)))
    }

    fn is_out_of_time(&self) -> bool {
        let forgiven = Duration::from_millis(self.forgiven.load(Relaxed));
        let clock_and_limit = self.searching.get().zip(self.plan.time);
        clock_and_limit.is_some_and(|(clock, limit)| clock.elapsed() > limit + forgiven)
    }

    /// Inputs are examined in order, so a solution that fails need not fail again on the rest.
    /// Gives the time that each solution took.
    fn try_batch(
        &self,
        judge: &mut Judge,
        batch: &InputBatch,
        inputs: &mut [Supplied<'a>],
        tally: &mut Tally,
    ) -> Result<Vec<Duration>> {
        let standings = self.standings;
        let count = standings.built.ids().len();
        let mut costs = vec![Duration::ZERO; count];
        let mut ahead: Vec<VecDeque<(u64, Run)>> = (0..count).map(|_| VecDeque::new()).collect();
        for position in 0..inputs.len() {
            let input = &mut inputs[position];
            let largest = standings.largest();
            if input.size > largest && !input.may_outgrow_reference {
                // The reference's reach has fallen since the input was made.
                let counts = tally.sources_for(false);
                let Some(smaller) = self.supply.make(judge, input.index, largest, counts)? else {
                    continue;
                };
                match self.supply.unless_tried(judge, smaller, largest, counts)? {
                    Some(smaller) => *input = smaller,
                    None => continue,
                }
                ahead.iter_mut().for_each(VecDeque::clear);
            }
            input.task.is_beyond_reference |= input.size > largest;
            let input = &inputs[position];
            if !self.is_wanted(batch, input.index)
                || input.task.is_beyond_reference && !self.supply.spares_reference
            {
                continue;
            }
            let mut runs = Runs::default();
            for &id in standings
                .solutions
                .iter()
                .filter(|id| self.runs(batch, **id, input))
            {
                let ahead = &mut ahead[id.0];
                while ahead
                    .pop_front_if(|(index, _)| *index < input.index)
                    .is_some()
                {}
                if ahead.front().is_none_or(|(index, _)| *index != input.index) {
                    let clock = Stopwatch::start();
                    *ahead = self.run_ahead(judge, batch, id, &inputs[position..])?;
                    costs[id.0] += clock.elapsed();
                }
                if let Some((_, run)) = ahead.pop_front() {
                    runs.add(id, run)?;
                }
            }
            let examiner = Examiner { standings, input };
            let judgement = examiner.examine(judge, runs)?;
            examiner.count_for(&batch.members, &judgement, tally);
            if self.is_new(batch, input.index) {
                examiner.count(&judgement, tally)?;
                if let Some(kept) = &self.kept {
                    kept.add(input, &judgement)?;
                }
            }
            if batch.steps.start < learner::LAST_STEP {
                inputs[position].answer = examiner.answer_gist(&judgement)?;
            }
        }
        Ok(costs)
    }

    /// Whether the solution is run on this input in this batch's lane.
    fn runs(&self, batch: &InputBatch, id: SolutionId, input: &Supplied) -> bool {
        let reference = self.standings.reference;
        let needs_votes = reference.is_none() || input.task.is_beyond_reference;
        let is_in_lane = batch.members.contains(&id)
            || reference == Some(id)
            || needs_votes && batch.voters.contains(&id);
        is_in_lane && self.standings.takes(id, input)
    }

    /// Runs a solution on the first of `inputs`, and on as many more as one round trip allows.
    fn run_ahead(
        &self,
        judge: &mut Judge,
        batch: &InputBatch,
        id: SolutionId,
        inputs: &[Supplied],
    ) -> Result<VecDeque<(u64, Run)>> {
        let Some(program) = judge.built[id].program() else {
            return Ok(VecDeque::new());
        };
        let process = self.standings.process(&[id]);
        let largest = self.standings.largest();
        let limits = judge.built.limits(id);
        let is_slow = self.standings.part(id, inputs[0].index).is_expected_slow;
        let search = if is_slow { self.plan.time } else { None };
        let time_for = |input: &Supplied| {
            policy::patience(search, input.size, program.program.has_jit()).min(limits.time)
        };
        let time = time_for(&inputs[0]);
        let later = inputs[1..]
            .iter()
            .take_while(|input| input.size <= largest || input.may_outgrow_reference)
            .filter(|input| self.runs(batch, id, input))
            .take_while(|input| time_for(input) == time);
        let taken: Vec<&Supplied> = inputs[..1].iter().chain(later).collect();
        let tasks: Vec<&Task> = taken.iter().map(|input| &input.task).collect();
        let options = RunOptions::new(Limits { time, ..limits }, process);
        let runs = judge.run_many(program, &tasks, &options)?;
        Ok(taken.iter().map(|input| input.index).zip(runs).collect())
    }
}
