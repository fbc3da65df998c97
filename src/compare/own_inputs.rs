//! Makes the inputs that matter: a typical one and the hardest shapes, as large as the solutions can bear.
//!
//! Each source's sizes are doubled until a solution gets slow. All the solutions meet at the size that
//! the slowest bears, and the quicker ones meet again at a larger one.

use std::time::Duration;

use anyhow::Result;

use super::baseline::OldVersions;
use super::contest::Contest;
use super::deadline::Deadline;
use super::examine::{Examined, examine};
use super::workload::{InputOrder, Workload};
use crate::input::{Ceiling, adversary_names};
use crate::judge::inputs::{self, Ruler};
use crate::judge::{Judge, Process, SolutionId, Task, milliseconds};
use crate::problem::{InputSource, Problem, Verdict};
use crate::process::Stopwatch;
use crate::results::records::RunCounts;

/// With no description, nothing says how far a generator program may be asked to go.
const LARGEST_UNDESCRIBED: i64 = 1 << 22;
const SMALLEST_SIZE: i64 = 4;
/// A second meeting is worth having at this multiple of the first one's size, and shapes are tried at this fraction.
const SIZE_GAP: i64 = 4;
/// A shape is kept if it slows a solution, or turns a lead round, by this factor.
const HARD_ENOUGH: f64 = 1.5;
/// A shape must be hard in every trial, since a compiler or a collector may hold up any one.
const TRIALS_OF_A_SHAPE: u64 = 3;
/// Added to single, cold times before they are compared, so that noise makes no shape hard.
const NOISE_MS: f64 = 0.05;

/// Which inputs `compare` is to make.
#[derive(Clone)]
pub struct OwnInputs {
    /// The typical source, or the one that the user named.
    pub source: InputSource,
    /// The size that the user named.
    pub size: Option<i64>,
    /// How many hard shapes are sought besides.
    pub shapes: usize,
    /// A solution bears an input on which it takes no longer than this.
    pub bearable: Duration,
}

pub struct InputSearch<'a, 'b> {
    pub judge: &'a mut Judge<'b>,
    pub plan: &'a OwnInputs,
    pub deadline: &'a Deadline,
    /// An input must suit these too, or there would be no race.
    pub old_versions: Option<&'a OldVersions<'a>>,
    /// A solution that an input shows to be wrong moves from here to `wrong`, with the reason.
    pub solutions: Vec<SolutionId>,
    pub wrong: Vec<(SolutionId, String)>,
    pub runs: RunCounts,
}

impl InputSearch<'_, '_> {
    pub fn contests(&mut self) -> Result<Vec<Contest>> {
        let mut contests = Vec::new();
        let plan = self.plan;
        if let Some((size, solutions)) = self.add_contests(&plan.source, &mut contests)? {
            for source in self.hardest_shapes(size / SIZE_GAP, &solutions)? {
                self.add_contests(&source, &mut contests)?;
            }
        }
        for contest in &mut contests {
            contest
                .entrants
                .retain(|(id, _)| self.solutions.contains(id));
            contest
                .left_out
                .retain(|(id, _)| self.solutions.contains(id));
        }
        Ok(contests)
    }

    /// A generator program that fails is reported, and gives no input.
    fn make(&mut self, order: InputOrder) -> Result<Option<Task>> {
        order.make(self.judge).or_else(|error| {
            inputs::note_broken_source(self.judge.built, order.source, error).map(|()| None)
        })
    }

    /// Gives the largest size at which solutions met, and those that did.
    fn add_contests(
        &mut self,
        source: &InputSource,
        contests: &mut Vec<Contest>,
    ) -> Result<Option<(i64, Vec<SolutionId>)>> {
        let reaches = match self.plan.size {
            Some(size) => Vec::from_iter(self.solutions.iter().map(|id| (*id, size))),
            None => self.climb(source)?,
        };
        let mut sizes = Vec::from_iter(reaches.iter().map(|(_, reach)| *reach));
        sizes.sort_unstable();
        let Some(&for_all) = sizes.first() else {
            return Ok(None);
        };
        let for_best_two = sizes[sizes.len().saturating_sub(2)];
        let larger = (for_best_two / SIZE_GAP >= for_all).then_some(for_best_two);
        let mut met = None;
        for size in [for_all].into_iter().chain(larger) {
            let standing = reaches.iter().filter(|(id, _)| self.solutions.contains(id));
            let (fit, slow): (Vec<_>, Vec<_>) = standing.partition(|(_, reach)| *reach >= size);
            let fit = Vec::from_iter(fit.iter().map(|(id, _)| *id));
            if let Some(mut contest) = self.contest(order_of(source).at(size), &fit)? {
                let slow = slow.iter().map(|(id, _)| (*id, "slow at this size".into()));
                contest.left_out.extend(slow);
                contests.push(contest);
                met = Some((size, fit));
            }
        }
        Ok(met)
    }

    fn contest(&mut self, order: InputOrder, solutions: &[SolutionId]) -> Result<Option<Contest>> {
        let Some(task) = self.make(order)? else {
            return Ok(None);
        };
        if !self.is_answered_by_old_versions(&task, solutions)? {
            return Ok(None);
        }
        let source = order.source.name();
        let size = match self.judge.built.problem.interface.schema() {
            Some(_) => Ruler::new(&self.judge.built.problem)
                .measure_stored(&task)
                .greatest(),
            None => order.ceiling.size as u64,
        };
        let rows = examine(self.judge, solutions, &task, (source, size), &mut self.runs)?;
        let mut contest = Contest {
            name: format!("{source}/{size}").into(),
            generator: Some(source.into()),
            workload: Workload::of(task),
            entrants: Vec::new(),
            left_out: Vec::new(),
        };
        let mut slowest = Duration::ZERO;
        for row in &rows {
            if row.is_wrong {
                self.drop_wrong(row, &contest.name);
            } else if matches!(row.verdict, Verdict::Ac | Verdict::Unchecked) {
                contest.entrants.push((row.solution, row.memory_kib));
                slowest = slowest.max(row.time);
            } else {
                contest
                    .left_out
                    .push((row.solution, row.verdict.to_string()));
            }
        }
        let workload = &mut contest.workload;
        let filled = (workload.widen(self.judge, &order, slowest))
            .and_then(|()| workload.add_warming(self.judge, order.source));
        filled
            .or_else(|error| inputs::note_broken_source(self.judge.built, order.source, error))?;
        for task in contest.workload.timed.split_off(1) {
            if self.is_answered_by_old_versions(&task, solutions)?
                && self.is_passed_by_all(&task, &contest, size)?
            {
                contest.workload.timed.push(task);
            }
        }
        self.end_workers()?;
        Ok((!rows.is_empty()).then_some(contest))
    }

    /// How long the solution's old version takes, if it answers. With no old version, that is no time.
    fn old_time(&mut self, id: SolutionId, task: &Task) -> Result<Option<Duration>> {
        let Some(program) = self.old_versions.and_then(|old| old.program_of(id)) else {
            return Ok(Some(Duration::ZERO));
        };
        let run =
            self.judge
                .run_program(program, task, &self.judge.options(id, Process::Reused))?;
        Ok(run.answer.is_ok().then_some(run.log.time))
    }

    fn is_answered_by_old_versions(
        &mut self,
        task: &Task,
        solutions: &[SolutionId],
    ) -> Result<bool> {
        for &id in solutions {
            if self.old_time(id, task)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A time must not come from a wrong answer. Answers that are all the same need no ruling.
    fn is_passed_by_all(&mut self, task: &Task, contest: &Contest, size: u64) -> Result<bool> {
        let mut standing = Vec::from_iter(contest.entrants.iter().map(|(id, _)| *id));
        standing.retain(|id| self.solutions.contains(id));
        let mut answers = Vec::new();
        for &id in &standing {
            answers.push(
                self.judge
                    .run(id, task, &self.judge.options(id, Process::Reused))?
                    .answer,
            );
        }
        if answers
            .iter()
            .all(|answer| answer.is_ok() && *answer == answers[0])
        {
            return Ok(true);
        }
        let source = contest.generator.as_deref().unwrap_or_default();
        let rows = examine(self.judge, &standing, task, (source, size), &mut self.runs)?;
        rows.iter()
            .filter(|row| row.is_wrong)
            .for_each(|row| self.drop_wrong(row, &contest.name));
        Ok(!rows.is_empty() && !rows.iter().any(|row| row.verdict.is_over_limit()))
    }

    fn drop_wrong(&mut self, row: &Examined, input: &str) {
        self.solutions.retain(|id| *id != row.solution);
        let why = match row.verdict {
            Verdict::Unchecked => format!("disputed on {input}"),
            verdict => format!("{verdict} on {input}"),
        };
        self.wrong.push((row.solution, why));
    }

    /// The largest size that each solution bears. One that fails stops there, so that it is judged there.
    fn climb(&mut self, source: &InputSource) -> Result<Vec<(SolutionId, i64)>> {
        let built = self.judge.built;
        let sizes = doubling_sizes(&built.problem, source);
        let mut reaches = Vec::from_iter(self.solutions.iter().map(|id| (*id, sizes[0])));
        // A program's start-up does not count against what it bears.
        let mut climbers = Vec::from_iter((0..reaches.len()).map(|at| (at, Duration::MAX)));
        for size in sizes {
            let clock = Stopwatch::start();
            let Some(task) = self.make(order_of(source).at(size))? else {
                continue;
            };
            let making = clock.elapsed();
            for (at, quickest) in std::mem::take(&mut climbers) {
                let id = reaches[at].0;
                if built.is_spared(id, &task) {
                    continue;
                }
                let run = self
                    .judge
                    .run(id, &task, &self.judge.options(id, Process::Reused))?;
                let Some(old_time) = self.old_time(id, &task)? else {
                    continue;
                };
                let time = run.log.time.max(old_time);
                let quickest = quickest.min(time);
                match run.answer {
                    Err(verdict) if verdict.is_over_limit() => continue,
                    Ok(_) if time - quickest > self.plan.bearable => continue,
                    Ok(_) => climbers.push((at, quickest)),
                    Err(_) => {}
                }
                reaches[at].1 = size;
            }
            // Once one solution is left of several, it has nobody to meet.
            let is_over = climbers.len() < reaches.len().min(2);
            if is_over || making > self.plan.bearable || self.deadline.left().is_zero() {
                break;
            }
        }
        self.end_workers()?;
        Ok(reaches)
    }

    /// A process that has met an input must not be timed on it.
    fn end_workers(&mut self) -> Result<()> {
        let built = self.judge.built;
        let old_versions = self.old_versions;
        let versions = |id: &SolutionId| {
            [
                built[*id].program(),
                old_versions.and_then(|old| old.program_of(*id)),
            ]
        };
        let mut programs = self.solutions.iter().flat_map(versions).flatten();
        programs.try_for_each(|program| self.judge.runner.restart(program))
    }

    fn hardest_shapes(&mut self, size: i64, solutions: &[SolutionId]) -> Result<Vec<InputSource>> {
        let plan = self.plan;
        if plan.shapes == 0 {
            return Ok(Vec::new());
        }
        let size = size.max(SMALLEST_SIZE);
        // The first call of a process is a cold one, and so is made on another input.
        self.times(order_of(&plan.source).at(size / 2), solutions)?;
        let typical = self.times(order_of(&plan.source).at(size), solutions)?;
        let programs = self.judge.built.problem.generators.iter();
        let programs = programs
            .filter(|one| one.takes_size())
            .cloned()
            .map(InputSource::Program);
        let mut shapes = Vec::new();
        for source in programs.chain(adversary_names().map(InputSource::Adversary)) {
            let mut least = f64::MAX;
            for seed in 1..=TRIALS_OF_A_SHAPE {
                if least > HARD_ENOUGH && !self.deadline.left().is_zero() {
                    let order = InputOrder {
                        seed,
                        ..order_of(&source).at(size)
                    };
                    least = least.min(hardness(&typical, &self.times(order, solutions)?));
                }
            }
            shapes.extend((HARD_ENOUGH < least && least < f64::MAX).then_some((least, source)));
        }
        self.end_workers()?;
        shapes.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(shapes
            .into_iter()
            .take(plan.shapes)
            .map(|(_, source)| source)
            .collect())
    }

    /// One rough time for each solution, or none if there is no such input. A failure is the longest.
    fn times(&mut self, order: InputOrder, solutions: &[SolutionId]) -> Result<Vec<f64>> {
        let built = self.judge.built;
        let task = self.make(order)?;
        let task = task.filter(|task| !solutions.iter().any(|id| built.is_spared(*id, task)));
        let mut times = Vec::new();
        for (task, &id) in task.iter().cycle().zip(solutions) {
            let mut options = self.judge.options(id, Process::Reused);
            let limit = options.limits.time;
            options.limits.time = limit.min(Duration::from_secs(1));
            let run = self.judge.run(id, task, &options)?;
            times.push(NOISE_MS + milliseconds(run.answer.map_or(limit, |_| run.log.time)));
        }
        Ok(times)
    }
}

fn order_of(source: &InputSource) -> InputOrder<'_> {
    InputOrder {
        source,
        seed: 1,
        ceiling: Ceiling::FULL,
        only_size: None,
    }
}

/// They end at the largest that the problem allows.
fn doubling_sizes(problem: &Problem, source: &InputSource) -> Vec<i64> {
    let top = Ruler::new(problem)
        .highest_allowed()
        .unwrap_or(LARGEST_UNDESCRIBED);
    let has_one_size = source.program().is_some_and(|one| !one.takes_size());
    let halve = |size: &i64| (size / 2 >= SMALLEST_SIZE && !has_one_size).then_some(size / 2);
    let mut sizes = Vec::from_iter(std::iter::successors(Some(top), halve));
    sizes.reverse();
    sizes
}

/// By what factor a shape slows some solution, or puts the typical input's leader behind.
fn hardness(typical: &[f64], shaped: &[f64]) -> f64 {
    let pairs = typical.iter().zip(shaped);
    let slowdown = pairs
        .clone()
        .map(|(usual, now)| now / usual)
        .fold(0.0, f64::max);
    let least = shaped.iter().copied().fold(f64::MAX, f64::min);
    let leader = pairs.min_by(|a, b| a.0.total_cmp(b.0));
    slowdown.max(leader.map_or(0.0, |(_, now)| now / least))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_is_hard_if_it_slows_a_solution_or_changes_the_leader() {
        assert_eq!(hardness(&[1.0, 4.0], &[1.0, 20.0]), 5.0);
        assert_eq!(hardness(&[2.0, 4.0], &[2.0, 0.5]), 4.0);
        assert_eq!(hardness(&[2.0, 4.0], &[1.0, 2.0]), 1.0);
        assert_eq!(hardness(&[2.0, 4.0], &[]), 0.0);
    }
}
