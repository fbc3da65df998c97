//! The search itself: threads take batches of inputs, and run every solution still standing on them.

mod examine;
mod standings;

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;

use self::examine::Examiner;
use self::standings::Standings;
use super::finding::Finding;
use super::plan::StressPlan;
use super::supply::{Supplied, Supply};
use super::tally::Tally;
use crate::judge::{BuiltProblem, Judge, Run, Runs, SolutionId, inputs};
use crate::model::records::{FEW_INPUTS, StressTotals, WarningKind};
use crate::model::text::counted;
use crate::process::{Stopwatch, interrupt, pool};

const LARGEST_BATCH: u64 = 512;
/// A batch this long makes a round trip to a worker free, and still lets the search stop on time.
const BATCH_TIME: Duration = Duration::from_millis(25);

struct Search<'a> {
    plan: &'a StressPlan,
    supply: Supply<'a>,
    standings: Standings<'a>,
    next: AtomicU64,
    /// This starts when the first input is done, so that start-up does not use up the plan's time.
    searching: OnceLock<Stopwatch>,
}

pub fn run(built: &BuiltProblem, plan: &StressPlan) -> Result<(Vec<Finding>, StressTotals)> {
    inputs::build_generators(built, &plan.sources)?;
    let clock = Stopwatch::start();
    let search = Search {
        plan,
        supply: Supply::new(&built.problem.interface, plan),
        standings: Standings::new(built, plan.inputs.unwrap_or(u64::MAX)),
        next: 0.into(),
        searching: OnceLock::new(),
    };
    let steps = plan.inputs.map_or(0, |inputs| plan.shard.share(inputs));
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
    tally.warn(built, &plan.sources);
    let totals = search.totals(&tally, clock.elapsed());
    Ok((search.standings.into_findings(), totals))
}

impl Search<'_> {
    fn new_tally(&self) -> Tally {
        Tally::new(self.standings.built.ids().len(), self.plan.sources.len())
    }

    fn work(&self, another_failed: &AtomicBool) -> Result<Tally> {
        let built = self.standings.built;
        let mut judge = Judge::new(built, built.harness.jobs);
        let mut tally = self.new_tally();
        let mut batch_size = 1;
        while !another_failed.load(Relaxed) && !self.is_out_of_time() && !self.supply.is_exhausted()
        {
            interrupt::check()?;
            let clock = Stopwatch::start();
            let first = self.next.fetch_add(batch_size, Relaxed);
            let indexes = (first..first + batch_size).map(|nth| self.plan.shard.task(nth));
            let indexes: Vec<u64> = indexes
                .take_while(|index| self.standings.is_wanted(*index))
                .collect();
            if indexes.is_empty() {
                break;
            }
            let mut batch = Vec::new();
            for index in &indexes {
                batch.extend(self.supply.make(
                    &mut judge,
                    *index,
                    self.standings.largest(),
                    &mut tally,
                )?);
            }
            self.try_batch(&mut judge, &batch, &mut tally)?;
            built.harness.progress.advance(indexes.len() as u64);
            self.searching.get_or_init(Stopwatch::start);
            batch_size = if clock.elapsed() < BATCH_TIME {
                (batch_size * 2).min(LARGEST_BATCH)
            } else {
                batch_size.div_ceil(2)
            };
        }
        Ok(tally)
    }

    fn is_out_of_time(&self) -> bool {
        let clock_and_limit = self.searching.get().zip(self.plan.time);
        clock_and_limit.is_some_and(|(clock, limit)| clock.elapsed() > limit)
    }

    /// Inputs are examined in order, so a solution that fails need not fail again on the rest.
    fn try_batch(&self, judge: &mut Judge, batch: &[Supplied], tally: &mut Tally) -> Result<()> {
        let standings = &self.standings;
        let mut ahead: Vec<VecDeque<(u64, Run)>> = standings
            .solutions
            .iter()
            .map(|_| VecDeque::new())
            .collect();
        for (position, input) in batch.iter().enumerate() {
            if !standings.is_wanted(input.index) || input.size > standings.largest() {
                continue;
            }
            let mut runs = Runs::default();
            for (&id, ahead) in standings.solutions.iter().zip(&mut ahead) {
                if standings.takes(id, input) {
                    while ahead
                        .pop_front_if(|(index, _)| *index < input.index)
                        .is_some()
                    {}
                    if ahead.is_empty() {
                        *ahead = self.run_ahead(judge, id, &batch[position..])?;
                    }
                    if let Some((_, run)) = ahead.pop_front() {
                        runs.add(id, run)?;
                    }
                }
            }
            Examiner { standings, input }.examine(judge, runs, tally)?;
        }
        Ok(())
    }

    /// Runs a solution on the first of `inputs`, and on as many more as one round trip allows.
    fn run_ahead(
        &self,
        judge: &mut Judge,
        id: SolutionId,
        inputs: &[Supplied],
    ) -> Result<VecDeque<(u64, Run)>> {
        let Some(program) = judge.built[id].program() else {
            return Ok(VecDeque::new());
        };
        let process = self.standings.process(&[id]);
        let later = inputs[1..]
            .iter()
            .filter(|input| self.standings.takes(id, input));
        let taken: Vec<&Supplied> = inputs[..1].iter().chain(later).collect();
        let payloads: Vec<&[u8]> = taken.iter().map(|input| &input.task.payload[..]).collect();
        let runs = judge
            .runner
            .run_many(program, &payloads, &judge.options(process))?;
        Ok(taken.iter().map(|input| input.index).zip(runs).collect())
    }

    fn totals(&self, tally: &Tally, elapsed: Duration) -> StressTotals {
        let standings = &self.standings;
        let built = standings.built;
        let survivors = standings.solutions.iter().copied().filter(|id| {
            let part = standings.part(*id, u64::MAX - 1);
            part.is_chosen && part.is_standing && !part.is_reference
        });
        let (unchecked, passed): (Vec<SolutionId>, Vec<SolutionId>) =
            survivors.partition(|id| tally.passes[id.0] == 0);
        let fewest = passed.iter().map(|id| tally.passes[id.0]).min();
        // A search that a tie or the reference ended has said why already.
        let has_other_cause = standings.first_tie.load(Relaxed) < u64::MAX
            || standings.end.load(Relaxed) < self.plan.inputs.unwrap_or(u64::MAX);
        // Whoever asks for only a few inputs needs no warning that they got only those.
        let asked = self
            .plan
            .inputs
            .map_or(u64::MAX, |inputs| self.plan.shard.share(inputs));
        if let Some(fewest) =
            fewest.filter(|fewest| *fewest < FEW_INPUTS.min(asked) && !has_other_cause)
        {
            let message = format!(
                "a solution was checked on only {}, which proves next to nothing; give the search more with --for or --inputs",
                counted(fewest, "input")
            );
            built.warn(None, WarningKind::FewInputs, message);
        }
        StressTotals {
            inputs: tally.inputs,
            planned: self.plan.inputs,
            checked: tally.checked,
            set_aside: tally.set_aside,
            filtered: tally
                .sources
                .iter()
                .flat_map(|source| source.dropped.values())
                .sum(),
            unchecked_solutions: built.names(&unchecked),
            seconds: elapsed.as_secs_f64(),
            generators: self
                .plan
                .sources
                .iter()
                .map(|source| source.name().into())
                .collect(),
            reference: standings.reference.map(|id| built[id].name.clone()),
        }
    }
}
