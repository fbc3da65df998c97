//! The search itself: threads take batches of inputs, and run every solution still standing on them.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Plan;
use super::supply::{Made, Supply};
use super::tally::Tally;
use super::trial::{self, Claim, Failure};
use crate::judge::vote::Truth;
use crate::judge::{Contest, Process, Runner, Task};
use crate::model::problem::Answer;
use crate::model::records::{Origin, StressTotals};
use crate::model::text::grouped;
use crate::model::verdict::Verdict;
use crate::process::{interrupt, pool};
use crate::workspace::Recipe;

/// A solution that is expected to be slow sits out sizes above this.
const LARGEST_FOR_SLOW: u64 = 100;
/// A reference that runs out of time at this size is not slow but stuck.
const TINY: u64 = 3;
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
    contest: &'a Contest<'a>,
    plan: &'a Plan,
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
    pub fn new(contest: &'a Contest<'a>, plan: &'a Plan) -> Search<'a> {
        let largest = |at: usize| {
            if contest.entrants[at].solution.expectation.is_slow() {
                LARGEST_FOR_SLOW
            } else {
                u64::MAX
            }
        };
        let standing = |at: usize| Standing {
            failed_at: if contest.entrants[at].program.is_ok() {
                u64::MAX
            } else {
                0
            }
            .into(),
            largest: largest(at).into(),
            needs_fresh_process: false.into(),
        };
        Search {
            contest,
            plan,
            supply: Supply::new(
                contest,
                plan,
                contest.working_reference().map_or(u64::MAX, largest),
            ),
            standings: (0..contest.entrants.len()).map(standing).collect(),
            found: Mutex::new((0..=contest.entrants.len()).map(|_| None).collect()),
            next: 0.into(),
            end: plan.inputs.unwrap_or(u64::MAX).into(),
            started: Instant::now(),
        }
    }

    pub fn run(self) -> Result<(Vec<Found>, StressTotals)> {
        let (contest, plan) = (self.contest, self.plan);
        let steps = plan.inputs.map_or(0, |inputs| plan.shard.share(inputs));
        contest
            .workshop
            .progress
            .begin(&format!("stressing {}", contest.problem.name), steps);
        let mut tally = Tally::default();
        for share in pool::spread(contest.workshop.jobs, |failed| self.work(failed))? {
            tally.absorb(share);
        }
        tally.warn(contest, &self.supply);
        let totals = StressTotals {
            inputs: tally.inputs,
            checked: tally.checked,
            seconds: 0.0,
            generators: (0..plan.generators.len())
                .map(|at| self.supply.name(at).into())
                .collect(),
            reference: contest
                .working_reference()
                .map(|at| contest.entrants[at].solution.name.clone()),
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
            (Runner::new(self.contest), Tally::default(), 1);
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
            self.contest.workshop.progress.advance(indexes.len() as u64);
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
        let is_suspect =
            |at: usize| self.contest.entrants[at].is_chosen && self.contest.reference != Some(at);
        // A lone solution is still tried for crashes, but not one that has outlasted its rivals.
        let has_rival = self.contest.working_reference().is_some() || standing().count() > 1;
        let is_alone = self.standings.len() == 1 && standing().count() == 1;
        index < self.end.load(Relaxed)
            && !self.supply.is_exhausted()
            && (is_alone || has_rival && standing().any(is_suspect))
    }

    fn run_batch(&self, runner: &mut Runner, batch: &[Made]) -> Result<Vec<Outcomes>> {
        let (contest, limits) = (self.contest, &self.contest.problem.limits);
        let mut outcomes: Vec<Outcomes> = vec![vec![None; self.standings.len()]; batch.len()];
        let is_reference = |entrant: usize| contest.reference == Some(entrant);
        for (entrant, standing) in self.standings.iter().enumerate() {
            let Ok(program) = &contest.entrants[entrant].program else {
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

    /// Deals with a crash or an exceeded limit. Gives false if the entrant is excused.
    fn examine_failure(
        &self,
        runner: &mut Runner,
        entrant: usize,
        made: &Made,
        verdict: Verdict,
    ) -> Result<bool> {
        let (contest, solution) = (self.contest, &self.contest.entrants[entrant].solution);
        let (is_reference, is_too_large) = (
            contest.reference == Some(entrant),
            matches!(verdict, Verdict::Tle | Verdict::Mle),
        );
        if is_too_large && is_reference && made.size > TINY {
            self.supply.largest.fetch_min(made.size / 2, Relaxed);
            let message = format!(
                "the reference got {verdict} at size {}, so later inputs were smaller",
                grouped(made.size)
            );
            contest.warn(Some(&solution.name), "reference", message);
            return Ok(false);
        }
        if is_too_large
            && !is_reference
            && (solution.expectation.is_slow() || !contest.entrants[entrant].is_chosen)
        {
            self.standings[entrant]
                .largest
                .fetch_min(made.size / 2, Relaxed);
            return Ok(false);
        }
        if !self.is_standing(entrant, made.index) {
            return Ok(false);
        }
        let process = if verdict == Verdict::Tle {
            Process::Alone
        } else {
            Process::Fresh
        };
        let mut panel = Vec::new();
        let others = (0..self.standings.len())
            .filter(|at| *at != entrant && !is_reference && self.is_standing(*at, made.index));
        let voters =
            others.filter(|at| contest.entrants[*at].solution.expectation == Default::default());
        for witness in contest
            .working_reference()
            .filter(|_| !is_reference)
            .map_or_else(|| voters.take(2).collect(), |reference| vec![reference])
        {
            panel.extend(
                trial::answer(runner, witness, &made.task, Process::Reused)?
                    .map(|answer| (witness, answer)),
            );
        }
        if let [(_, first), (_, second)] = &panel[..]
            && !runner.agree(&made.task, first, second)?
        {
            panel.clear();
        }
        // An input that the reference cannot answer proves nothing against another solution.
        if panel.is_empty() && !is_reference && contest.working_reference().is_some() {
            return Ok(false);
        }
        let panel: Vec<usize> = panel.into_iter().map(|(witness, _)| witness).collect();
        if !self.confirm(runner, entrant, &panel, made, process)? {
            if !is_too_large && verdict != Verdict::Ole {
                self.distrust(entrant);
            }
        } else if is_reference && is_too_large {
            self.end.fetch_min(made.index, Relaxed);
        }
        Ok(true)
    }

    fn examine(
        &self,
        runner: &mut Runner,
        made: &Made,
        outcomes: &Outcomes,
        tally: &mut Tally,
    ) -> Result<()> {
        let answers: Vec<Option<&Answer>> = outcomes
            .iter()
            .map(|outcome| outcome.as_ref()?.as_ref().ok())
            .collect();
        tally.inputs += 1;
        if let Some(reference) = self.contest.working_reference() {
            match answers[reference] {
                Some(Answer::Malformed(_)) if self.is_standing(reference, made.index) => {
                    return self
                        .confirm(runner, reference, &[], made, Process::Fresh)
                        .map(drop);
                }
                Some(Answer::Malformed(_)) | None => return Ok(()),
                Some(_) => {}
            }
        }
        let panel = match runner.truth(&made.task, &answers)? {
            Truth::Given(givers) => givers,
            Truth::Tied(camps) => return self.examine_tie(runner, made, camps, &answers, tally),
            Truth::Unknown => return Ok(()),
        };
        let Some(expected) = answers[panel[0]] else {
            return Ok(());
        };
        if answers.iter().flatten().count() > 1 {
            tally.count_answer(expected);
        }
        for (suspect, got) in answers
            .iter()
            .enumerate()
            .filter_map(|(at, got)| Some((at, (*got)?)))
        {
            if got != expected
                && self.is_standing(suspect, made.index)
                && !runner.agree(&made.task, expected, got)?
                && !self.confirm(runner, suspect, &panel, made, Process::Fresh)?
            {
                self.distrust_changed(runner, made, &[&[suspect], &panel[..]].concat(), &answers)?;
            }
        }
        Ok(())
    }

    fn examine_tie(
        &self,
        runner: &mut Runner,
        made: &Made,
        camps: Vec<Vec<usize>>,
        answers: &[Option<&Answer>],
        tally: &mut Tally,
    ) -> Result<()> {
        tally.checked += 1;
        let (place, voters) = (self.standings.len(), camps.concat());
        if self.found.lock().unwrap_or_else(PoisonError::into_inner)[place]
            .as_ref()
            .is_some_and(|(index, _)| *index < made.index)
        {
            return Ok(());
        }
        let claim = Claim::Disagree(camps);
        if claim
            .test(
                runner,
                &made.task,
                &self.contest.problem.limits,
                Process::Fresh,
            )?
            .is_none()
        {
            return self.distrust_changed(runner, made, &voters, answers);
        }
        // Two can never outvote each other, but more may on another input.
        if voters.len() == 2
            && (0..place)
                .filter(|at| self.is_standing(*at, made.index))
                .count()
                == 2
        {
            self.end.fetch_min(made.index, Relaxed);
        }
        self.record(place, made, claim, None, &voters);
        Ok(())
    }

    /// Tries again in fresh processes, and records the failure if it is real.
    fn confirm(
        &self,
        runner: &mut Runner,
        suspect: usize,
        panel: &[usize],
        made: &Made,
        process: Process,
    ) -> Result<bool> {
        let Some(failure) = trial::failure(
            runner,
            suspect,
            panel,
            &made.task,
            &self.contest.problem.limits,
            process,
        )?
        else {
            return Ok(false);
        };
        self.standings[suspect]
            .failed_at
            .fetch_min(made.index, Relaxed);
        if self.contest.entrants[suspect].is_chosen || self.contest.reference == Some(suspect) {
            let claim = Claim::Fails {
                suspect,
                verdict: failure.verdict,
                panel: panel.into(),
            };
            self.record(
                suspect,
                made,
                claim,
                Some(failure),
                &[&[suspect], panel].concat(),
            );
        }
        Ok(true)
    }

    fn record(
        &self,
        place: usize,
        made: &Made,
        claim: Claim,
        failure: Option<Failure>,
        involved: &[usize],
    ) {
        let needs_fresh = involved
            .iter()
            .any(|at| self.standings[*at].needs_fresh_process.load(Relaxed));
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if found[place]
            .as_ref()
            .is_none_or(|(index, _)| made.index < *index)
        {
            let origin = Origin::Generated {
                generator: self.supply.name(made.generator).into(),
                index: made.index,
            };
            let process = if needs_fresh {
                Process::Fresh
            } else {
                Process::Reused
            };
            found[place] = Some((
                made.index,
                Found {
                    claim,
                    task: made.task.clone(),
                    failure,
                    origin,
                    recipe: made.recipe.clone(),
                    process,
                },
            ));
        }
    }

    /// Distrusts those of `entrants` whose answer in a fresh process is not the one in `answers`.
    fn distrust_changed(
        &self,
        runner: &mut Runner,
        made: &Made,
        entrants: &[usize],
        answers: &[Option<&Answer>],
    ) -> Result<()> {
        for &entrant in entrants {
            if trial::answer(runner, entrant, &made.task, Process::Fresh)?.as_ref()
                != answers[entrant]
            {
                self.distrust(entrant);
            }
        }
        Ok(())
    }

    fn distrust(&self, entrant: usize) {
        let was_fresh = self.standings[entrant]
            .needs_fresh_process
            .swap(true, Relaxed);
        let (kind, message) = match self.contest.problem.shape.signature() {
            Some(_) if !was_fresh => (
                "state",
                "it failed in a reused process but not in a fresh one, so it keeps state between calls; \
                 LeetCode reuses the process too",
            ),
            Some(_) => return,
            None => (
                "unstable",
                "it failed on an input once, but not when it was run again; is it random, or is its behaviour undefined?",
            ),
        };
        self.contest.warn(
            Some(&self.contest.entrants[entrant].solution.name),
            kind,
            message.into(),
        );
    }
}
