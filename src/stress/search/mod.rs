//! The search itself: threads take batches of inputs, and run every solution still standing on them.

mod examine;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::StressPlan;
use super::supply::{Made, Supply};
use super::tally::Tally;
use super::trial::{Claim, Failure};
use crate::judge::{BuiltProblem, Process, Runner, Task};
use crate::model::problem::Answer;
use crate::model::records::{Origin, StressTotals};
use crate::model::verdict::Verdict;
use crate::process::{interrupt, pool};
use crate::workspace::Recipe;

/// A solution that is expected to be slow sits out sizes above this.
const LARGEST_FOR_SLOW: u64 = 100;
const LARGEST_BATCH: u64 = 512;
/// Long enough to make a round trip free, and short enough to stop on time.
const BATCH_TIME: Duration = Duration::from_millis(25);

/// A claim that held in fresh processes.
pub struct Found {
    pub claim: Claim,
    pub task: Task,
    pub failure: Option<Failure>,
    pub origin: Origin,
    pub recipe: Option<Recipe>,
    /// How to run the programs while shrinking.
    pub process: Process,
}

struct Standing {
    /// The lowest index at which it has failed. Lower ones are still tried, so `-j` changes nothing.
    failed_at: AtomicU64,
    largest: AtomicU64,
    needs_fresh_process: AtomicBool,
}

pub struct Search<'a> {
    built_problem: &'a BuiltProblem<'a>,
    plan: &'a StressPlan,
    supply: Supply<'a>,
    standings: Vec<Standing>,
    /// For each entrant its first failure, and last the first disagreement; each with its index.
    found: Mutex<Vec<Option<(u64, Found)>>>,
    next: AtomicU64,
    /// No input from this index on can show anything.
    end: AtomicU64,
    started: Instant,
}

/// For each entrant: its answer or failure, unless it sat the input out.
type Outcomes = Vec<Option<Result<Answer, Verdict>>>;

impl<'a> Search<'a> {
    pub fn new(built_problem: &'a BuiltProblem<'a>, plan: &'a StressPlan) -> Search<'a> {
        let largest = |at: usize| {
            if built_problem.entrants[at].solution.expectation.is_slow() {
                LARGEST_FOR_SLOW
            } else {
                u64::MAX
            }
        };
        let standing = |at: usize| Standing {
            failed_at: if built_problem.entrants[at].program.is_ok() {
                u64::MAX
            } else {
                0
            }
            .into(),
            largest: largest(at).into(),
            needs_fresh_process: false.into(),
        };
        Search {
            built_problem,
            plan,
            supply: Supply::new(
                built_problem,
                plan,
                built_problem.working_reference().map_or(u64::MAX, largest),
            ),
            standings: (0..built_problem.entrants.len()).map(standing).collect(),
            found: Mutex::new((0..=built_problem.entrants.len()).map(|_| None).collect()),
            next: 0.into(),
            end: plan.inputs.unwrap_or(u64::MAX).into(),
            started: Instant::now(),
        }
    }

    pub fn run(self) -> Result<(Vec<Found>, StressTotals)> {
        let (built_problem, plan) = (self.built_problem, self.plan);
        let steps = plan.inputs.map_or(0, |inputs| plan.shard.share(inputs));
        built_problem
            .harness
            .progress
            .begin(&format!("stressing {}", built_problem.problem.name), steps);
        let mut tally = Tally::default();
        for share in pool::spread(built_problem.harness.jobs, |failed| self.work(failed))? {
            tally.absorb(share);
        }
        tally.warn(built_problem, &self.supply);
        let totals = StressTotals {
            inputs: tally.inputs,
            planned: plan.inputs,
            checked: tally.checked,
            seconds: 0.0,
            generators: (0..plan.generators.len())
                .map(|at| self.supply.name(at).into())
                .collect(),
            reference: built_problem
                .working_reference()
                .map(|at| built_problem.entrants[at].solution.name.clone()),
        };
        let found = self
            .found
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        Ok((
            found
                .into_iter()
                .flatten()
                .map(|(_, found)| found)
                .collect(),
            totals,
        ))
    }

    fn work(&self, another_failed: &AtomicBool) -> Result<Tally> {
        let (mut runner, mut tally, mut batch_size) =
            (Runner::new(self.built_problem), Tally::default(), 1);
        let mut deadline = None;
        loop {
            interrupt::check()?;
            let (first, began) = (self.next.fetch_add(batch_size, Relaxed), Instant::now());
            let indexes = (first..first + batch_size).map(|nth| self.plan.shard.task(nth));
            let indexes: Vec<u64> = indexes.take_while(|index| self.is_wanted(*index)).collect();
            if indexes.is_empty()
                || deadline.is_some_and(|deadline| began > deadline)
                || another_failed.load(Relaxed)
            {
                return Ok(tally);
            }
            let mut batch = Vec::new();
            for index in &indexes {
                batch.extend(self.supply.make(&mut runner, *index, &mut tally)?);
            }
            let outcomes = self.run_batch(&mut runner, &batch)?;
            for (made, outcomes) in batch.iter().zip(&outcomes) {
                self.examine(&mut runner, made, outcomes, &mut tally)?;
            }
            self.built_problem
                .harness
                .progress
                .advance(indexes.len() as u64);
            batch_size = if began.elapsed() < BATCH_TIME {
                (batch_size * 2).min(LARGEST_BATCH)
            } else {
                batch_size.div_ceil(2)
            };
            // Set only now, so that each thread tries something however slowly it starts.
            deadline = self.plan.time.map(|time| self.started + time);
        }
    }

    fn is_standing(&self, entrant: usize, index: u64) -> bool {
        index < self.standings[entrant].failed_at.load(Relaxed)
    }

    fn is_wanted(&self, index: u64) -> bool {
        let standing = || (0..self.standings.len()).filter(|at| self.is_standing(*at, index));
        let is_suspect = |at: usize| {
            self.built_problem.entrants[at].is_chosen && self.built_problem.reference != Some(at)
        };
        // A lone solution is still tried for crashes, but not one that has outlasted its rivals.
        let has_rival = self.built_problem.working_reference().is_some() || standing().count() > 1;
        let is_alone = self.standings.len() == 1 && standing().count() == 1;
        index < self.end.load(Relaxed)
            && !self.supply.is_exhausted()
            && (is_alone || has_rival && standing().any(is_suspect))
    }

    fn run_batch(&self, runner: &mut Runner, batch: &[Made]) -> Result<Vec<Outcomes>> {
        let (built_problem, limits) = (self.built_problem, &self.built_problem.problem.limits);
        let mut outcomes: Vec<Outcomes> = vec![vec![None; self.standings.len()]; batch.len()];
        let is_reference = |entrant: usize| built_problem.reference == Some(entrant);
        for (entrant, standing) in self.standings.iter().enumerate() {
            let Ok(program) = &built_problem.entrants[entrant].program else {
                continue;
            };
            let takes = |at: &usize| match is_reference(entrant) {
                true => batch[*at].size <= self.supply.largest.load(Relaxed),
                false => {
                    self.is_standing(entrant, batch[*at].index)
                        && batch[*at].size <= standing.largest.load(Relaxed)
                }
            };
            let mut left: Vec<usize> = (0..batch.len()).filter(takes).collect();
            while !left.is_empty() {
                let payloads: Vec<&[u8]> = left
                    .iter()
                    .map(|at| batch[*at].task.payload.as_slice())
                    .collect();
                let runs = match standing.needs_fresh_process.load(Relaxed) {
                    true => vec![runner.run(program, payloads[0], limits, Process::Fresh)?],
                    false => runner.run_batch(program, &payloads, limits)?,
                };
                for (at, run) in left.drain(..runs.len()).zip(runs).collect::<Vec<_>>() {
                    // Dealt with at once, so that it need not fail in the same way on the rest.
                    let stands = match run.answer {
                        Err(verdict) => {
                            self.examine_failure(runner, entrant, &batch[at], verdict)?
                        }
                        Ok(_) => true,
                    };
                    outcomes[at][entrant] = stands.then_some(run.answer);
                }
                left.retain(takes);
            }
        }
        Ok(outcomes)
    }
}
