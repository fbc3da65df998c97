//! The hunt for one solution's slowest input.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::lead::{Lead, Leads, SMALL, SlowCandidate};
use crate::input::{Blueprint, Ceiling, Rng};
use crate::judge::{Judge, Judgement, Process, Run, Runs, SolutionId, Standard, rule};
use crate::problem::Verdict;
use crate::process::{Stopwatch, interrupt};
use crate::results::findings::SetAside;
use crate::stress::catch::Failure;

/// After each ranking, this many of the best blueprints are built at full size.
const FINALISTS: usize = 3;
const CLIMBS: u64 = 3;
/// A climb ends after this many changes in a row that gain nothing, or after its share of the time.
const MOST_FRUITLESS_CHANGES: usize = 80;
const CLIMB_SHARE: u32 = 6;
/// A change must make a run this much slower, since a smaller gain may be noise.
const CLEAR_GAIN: f64 = 1.15;
/// Where only a program makes the inputs, its seeds are all that there is to try.
const SEEDS_WITHOUT_BLUEPRINTS: u64 = 200;
const SEEDS_BESIDE_BLUEPRINTS: u64 = 2;
/// How many other solutions are asked whether an input is a legal one.
const SECOND_OPINIONS: usize = 2;

/// An input, and the CPU time that a fresh process took on it.
#[derive(Clone)]
pub struct Timed {
    pub candidate: SlowCandidate,
    pub cpu: Duration,
    lead: Lead,
}

/// What a hunt has found.
#[derive(Default)]
pub struct Quarry {
    pub slowest: Option<Timed>,
    /// The slowest input has this if it is past a limit, which ends the hunt.
    pub breach: Option<Failure>,
    /// The first failure of any other kind.
    pub crash: Option<(Timed, Failure)>,
    /// Why a lead once gave no input.
    pub obstacle: Option<String>,
    /// One example of each cause for which inputs have been set aside.
    set_aside: Vec<SetAside>,
    pub trials: u64,
}

/// The state of one hunt.
pub struct Hunt<'h, 'a> {
    judge: &'h mut Judge<'a>,
    id: SolutionId,
    leads: &'h Leads<'h>,
    clock: Stopwatch,
    time: Duration,
    most_trials: u64,
    /// The blueprints that have been timed on a small input, and not yet at full size.
    ranked: Vec<(Duration, Blueprint)>,
    /// Many blueprints make the same input, which is run only once at each size.
    small_inputs: HashSet<blake3::Hash>,
    timed_inputs: HashSet<blake3::Hash>,
    quarry: Quarry,
}

impl<'h, 'a> Hunt<'h, 'a> {
    pub fn new(
        judge: &'h mut Judge<'a>,
        id: SolutionId,
        leads: &'h Leads<'h>,
        time: Duration,
        most_trials: Option<u64>,
    ) -> Self {
        Hunt {
            judge,
            id,
            leads,
            clock: Stopwatch::start(),
            time,
            most_trials: most_trials.unwrap_or(u64::MAX),
            ranked: Vec::new(),
            small_inputs: HashSet::new(),
            timed_inputs: HashSet::new(),
            quarry: Quarry::default(),
        }
    }

    pub fn run(mut self) -> Result<Quarry> {
        let leads = self.leads;
        for blueprint in &leads.blueprints {
            // The rest wait unranked, since a time at full size is what the user has asked for.
            let has_room =
                self.clock.elapsed() < self.time / 3 && self.quarry.trials < self.most_trials / 2;
            if !has_room || self.try_small(blueprint)?.is_none() {
                self.ranked.push((Duration::ZERO, blueprint.clone()));
            }
        }
        self.try_finalists(FINALISTS)?;
        let seeds = if leads.blueprints.is_empty() {
            SEEDS_WITHOUT_BLUEPRINTS
        } else {
            SEEDS_BESIDE_BLUEPRINTS
        };
        for nth in 0..seeds {
            for source in 0..leads.plan.sources.len() {
                self.try_full(Lead::Sample { source, nth })?;
            }
        }
        for climb in 0..CLIMBS {
            self.climb(&mut Rng::new(leads.plan.seed, climb))?;
            self.try_finalists(FINALISTS)?;
            // Some inputs are slow only when they are large, as one that defeats the caches is.
            self.ranked
                .retain(|(_, blueprint)| leads.blueprints.contains(blueprint));
            self.try_finalists(usize::MAX)?;
        }
        self.confirm()?;
        Ok(self.quarry)
    }

    /// A hunt goes on past its bounds until it has one time to report.
    fn is_over(&self) -> bool {
        let is_spent = self.clock.elapsed() > self.time || self.quarry.trials >= self.most_trials;
        let has_result = self.quarry.slowest.is_some() || self.quarry.crash.is_some();
        self.quarry.breach.is_some() || is_spent && has_result
    }

    fn make(&mut self, lead: &Lead, ceiling: Ceiling) -> Result<Option<SlowCandidate>> {
        interrupt::check()?;
        if self.is_over() {
            return Ok(None);
        }
        let made = self.leads.make(self.judge, lead, ceiling)?;
        Ok(made.map_err(|why| self.quarry.obstacle = Some(why)).ok())
    }

    /// Ranks the blueprint and gives its time, unless it makes no input that is new.
    fn try_small(&mut self, blueprint: &Blueprint) -> Result<Option<Duration>> {
        let lead = Lead::Blueprint(blueprint.clone());
        let candidate = self.make(&lead, SMALL)?;
        let Some(candidate) =
            candidate.filter(|new| self.small_inputs.insert(blake3::hash(&new.task.payload)))
        else {
            return Ok(None);
        };
        let time = self.time_quickly(candidate, lead)?;
        self.ranked
            .extend(time.map(|time| (time, blueprint.clone())));
        Ok(time)
    }

    /// A run that would lead the ranking is made again, since a process's first one is slow.
    fn time_quickly(&mut self, candidate: SlowCandidate, lead: Lead) -> Result<Option<Duration>> {
        self.quarry.trials += 1;
        let leading = self
            .ranked
            .iter()
            .map(|(time, _)| *time)
            .max()
            .unwrap_or_default();
        let mut least = Duration::MAX;
        for _ in 0..2 {
            let run = self.judge.run(
                self.id,
                &candidate.task,
                &self.judge.options(self.id, Process::Reused),
            )?;
            if run.answer.is_err() {
                self.time_afresh(candidate, lead)?;
                return Ok(None);
            }
            least = least.min(run.log.time);
            if least < leading || least > self.time / 100 {
                break;
            }
        }
        Ok(Some(least))
    }

    /// Changes the blueprint that has been slowest at full size, and keeps each change that is slower.
    fn climb(&mut self, rng: &mut Rng) -> Result<()> {
        let slowest = self.quarry.slowest.as_ref().map(|timed| &timed.lead);
        let mut best = match (slowest, self.leads.blueprints.last()) {
            _ if !self.leads.may_mutate() => return Ok(()),
            (Some(Lead::Blueprint(blueprint)), _) | (_, Some(blueprint)) => blueprint.clone(),
            (_, None) => return Ok(()),
        };
        let end = self.clock.elapsed() + self.time / CLIMB_SHARE;
        let lead = Lead::Blueprint(best.clone());
        let Some(start) = self.make(&lead, SMALL)? else {
            return Ok(());
        };
        let mut best_time = self.time_quickly(start, lead)?.unwrap_or_default();
        let mut fruitless = 0;
        while fruitless < MOST_FRUITLESS_CHANGES && self.clock.elapsed() < end {
            let changed = best.mutated(rng);
            fruitless += 1;
            if let Some(time) = self
                .try_small(&changed)?
                .filter(|time| *time > best_time.mul_f64(CLEAR_GAIN))
            {
                best = changed;
                best_time = time;
                fruitless = 0;
            }
        }
        Ok(())
    }

    fn try_finalists(&mut self, count: usize) -> Result<()> {
        self.ranked
            .sort_by_key(|(time, _)| std::cmp::Reverse(*time));
        let finalists: Vec<_> = self.ranked.drain(..count.min(self.ranked.len())).collect();
        finalists
            .into_iter()
            .try_for_each(|(_, blueprint)| self.try_full(Lead::Blueprint(blueprint)))
    }

    fn try_full(&mut self, lead: Lead) -> Result<()> {
        match self.make(&lead, Ceiling::FULL)? {
            Some(candidate) => self.time_afresh(candidate, lead),
            None => Ok(()),
        }
    }

    /// Runs the solution as `judge` would, so a verdict here is one that `judge` gives too.
    fn time_afresh(&mut self, candidate: SlowCandidate, lead: Lead) -> Result<()> {
        if !self
            .timed_inputs
            .insert(blake3::hash(&candidate.task.payload))
        {
            return Ok(());
        }
        self.quarry.trials += 1;
        let run = self.judge.run_fairly(self.id, &candidate.task)?;
        self.note(
            Timed {
                candidate,
                cpu: run.log.cpu,
                lead,
            },
            run,
        )
    }

    fn note(&mut self, timed: Timed, run: Run) -> Result<()> {
        match run.answer {
            Ok(_)
                if self
                    .quarry
                    .slowest
                    .as_ref()
                    .is_some_and(|old| old.cpu >= timed.cpu) => {}
            // The input is saved as a case, so it must be one that the problem allows.
            Ok(_) => {
                if !self.has_guarantee() || self.if_legal(&timed.candidate, run)?.is_some() {
                    self.quarry.slowest = Some(timed);
                }
            }
            Err(verdict) if verdict.is_over_limit() => {
                if let Some(failure) = self.failure(&timed.candidate, run)? {
                    self.quarry.breach = Some(failure);
                    self.quarry.slowest = Some(timed);
                }
            }
            Err(_) if self.quarry.crash.is_some() => {}
            Err(_) => {
                self.quarry.crash = self
                    .failure(&timed.candidate, run)?
                    .map(|failure| (timed, failure))
            }
        }
        Ok(())
    }

    /// The time that is reported is taken with the machine to itself, and is not the one that won by luck.
    fn confirm(&mut self) -> Result<()> {
        if self.quarry.breach.is_none()
            && let Some(timed) = self.quarry.slowest.clone()
        {
            let run = self.judge.run(
                self.id,
                &timed.candidate.task,
                &self.judge.options(self.id, Process::Alone),
            )?;
            if run.answer.is_ok() {
                self.quarry.slowest = None;
            }
            self.note(
                Timed {
                    cpu: run.log.cpu,
                    ..timed
                },
                run,
            )?;
        }
        Ok(())
    }

    fn has_guarantee(&self) -> bool {
        let schema = self.judge.built.problem.interface.schema();
        schema.is_some_and(|schema| schema.rules.answer.guarantee_anything())
    }

    /// The judgement of this run, unless the solutions show that its input is not a legal one.
    fn if_legal(&mut self, candidate: &SlowCandidate, run: Run) -> Result<Option<Judgement>> {
        let built = self.judge.built;
        let task = &candidate.task;
        let needs_others = self.has_guarantee() || run.answer == Err(Verdict::Re);
        let voters = built.runnable().filter(|id| built.has_vote(*id));
        let others = built.reference().into_iter().chain(voters);
        let others =
            others.filter(|id| needs_others && *id != self.id && !built.is_spared(*id, task));
        let mut runs = Runs::default();
        runs.add(self.id, run)?;
        for id in others.take(SECOND_OPINIONS) {
            runs.add(
                id,
                self.judge
                    .run(id, task, &self.judge.options(id, Process::Fresh))?,
            )?;
        }
        let judgement = rule(self.judge, task, runs)?;
        if let Standard::SetAside(cause) = &judgement.standard {
            let examples = &mut self.quarry.set_aside;
            if !examples.iter().any(|known| known.has_cause_of(cause)) {
                examples.push(cause.clone());
                judgement.note_if_set_aside(
                    built,
                    task,
                    &format!("an input with {}", candidate.description),
                );
            }
            self.quarry.obstacle = Some("its inputs were set aside".into());
            return Ok(None);
        }
        Ok(Some(judgement))
    }

    fn failure(&mut self, candidate: &SlowCandidate, run: Run) -> Result<Option<Failure>> {
        let Some(judgement) = self.if_legal(candidate, run)? else {
            return Ok(None);
        };
        let Some(ruling) = judgement.ruling(self.id) else {
            return Ok(None);
        };
        let mut failure = Failure::of(&judgement, &candidate.task, ruling)?;
        let has_answer = judgement.runs.all.iter().any(|run| run.answer.is_ok());
        if self.has_guarantee() && !has_answer {
            let detail = failure.ruling.detail.get_or_insert_default();
            detail.message += "\nNo solution answered this input, so nothing shows that it meets the guarantee on the answer.";
        }
        Ok(Some(failure))
    }
}
