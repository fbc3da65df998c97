//! Times programs on one input, fairly: one at a time, in shuffled turns, over several processes.
//!
//! A round starts a new process for each program, warms it up, and takes short samples in turn, so
//! that a slow spell of the machine falls on all alike. The round, not the sample, is the unit of
//! evidence, since a process keeps its luck (its core, its memory layout) for life.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::statistics::{Ratio, median};
use crate::generate::Rng;
use crate::judge::{BuiltSolution, Process, Run, Runner, Task, milliseconds};
use crate::language::Program;
use crate::model::limits::Limits;
use crate::model::problem::Answer;
use crate::model::verdict::Verdict;

/// Short calls are repeated inside one sample until it lasts about this long.
const SAMPLE_MS: f64 = 0.5;
/// Every repeat has its own copy of the arguments, and together they should stay in the cache.
const BYTES_IN_A_SAMPLE: usize = 16 << 10;
const MOST_REPEATS: usize = 1024;
const MOST_PASSES: usize = 15;
/// A program takes no more samples in a round once it has had this long.
const TURN_TIME: Duration = Duration::from_millis(60);
const WARM_UP: Duration = Duration::from_millis(2);
const WARM_UP_WITH_JIT: Duration = Duration::from_millis(400);
/// Caches and page faults are nothing to a compiled call this long, so it needs no warming up.
const LONG_CALL_MS: f64 = 50.0;
const FEWEST_ROUNDS: usize = 3;
/// From this many on, one disturbed round no longer widens the interval.
const ROUNDS_FOR_TRIMMING: usize = 5;

#[derive(Clone, Copy)]
pub struct Effort {
    pub rounds: usize,
    /// While a comparison is still open, up to this many.
    pub most_rounds: usize,
    /// Shared among the programs. One that has used its share stops once its place is plain.
    pub time: Duration,
    /// No round starts after this, beyond the first few.
    pub longest: Duration,
}

impl Effort {
    pub const FULL: Effort = Effort {
        rounds: 12,
        most_rounds: 60,
        time: Duration::from_secs(6),
        longest: Duration::from_secs(25),
    };
    pub const QUICK: Effort = Effort {
        rounds: 6,
        most_rounds: 8,
        time: Duration::from_secs(1),
        longest: Duration::from_secs(2),
    };
}

pub struct Contender {
    pub name: Arc<str>,
    pub program: Arc<Program>,
    /// For an old version: the contender that it is measured against.
    pub rival: Option<usize>,
}

impl Contender {
    pub fn of(entrant: &BuiltSolution) -> Option<Contender> {
        Some(Contender {
            name: entrant.solution.name.clone(),
            program: entrant.program.as_ref().ok()?.clone(),
            rival: None,
        })
    }
}

/// One contender's times.
#[derive(Default)]
pub struct Samples {
    /// Round by round, the milliseconds of each sample.
    rounds: Vec<Vec<f64>>,
    spent: Duration,
    repeats: usize,
    /// Of the first call in each new process.
    cold_ms: Vec<f64>,
    warm_ms: f64,
    answer: Option<Answer>,
    has_failed: bool,
    has_own_processes: bool,
}

impl Samples {
    pub fn has_finished(&self) -> bool {
        !self.has_failed && !self.rounds.is_empty()
    }

    pub fn median_ms(&self) -> f64 {
        median(&self.rounds.concat())
    }

    pub fn processes(&self) -> usize {
        if self.has_own_processes {
            self.rounds.iter().map(Vec::len).sum()
        } else {
            self.rounds.len()
        }
    }

    /// Samples are paired pass by pass, since those were taken closest together.
    pub fn against(&self, other: &Samples) -> Ratio {
        let of_round = |(own, theirs): (&Vec<f64>, &Vec<f64>)| {
            median(
                &own.iter()
                    .zip(theirs)
                    .map(|(a, b)| a / b)
                    .collect::<Vec<_>>(),
            )
        };
        Ratio::of_rounds(self.rounds.iter().zip(&other.rounds).map(of_round))
    }
}

pub fn fastest(laps: &[Samples]) -> Option<usize> {
    let finished = || (0..laps.len()).filter(|at| laps[*at].has_finished());
    let least = |key: &dyn Fn(usize) -> f64| finished().min_by(|a, b| key(*a).total_cmp(&key(*b)));
    let by_median = least(&|at| laps[at].median_ms())?;
    least(&|at| laps[at].against(&laps[by_median]).centre)
}

pub fn race(
    runner: &mut Runner,
    task: &Task,
    contenders: &[Contender],
    effort: Effort,
) -> Result<Vec<Samples>> {
    let is_function = runner.built_problem.problem.interface.signature().is_some();
    let laps = contenders.iter().map(|_| Samples {
        repeats: 1,
        has_own_processes: !is_function,
        ..Samples::default()
    });
    let mut race = Race {
        runner,
        task,
        contenders,
        laps: laps.collect(),
        rng: Rng::new(0, 0),
    };
    let (mut running, started): (Vec<usize>, _) = ((0..contenders.len()).collect(), Instant::now());
    for round in 1..=effort.most_rounds {
        race.run_round(&mut running, round == 1)?;
        if round >= FEWEST_ROUNDS {
            running = race.still_needed(&running, round, effort);
        }
        if running.is_empty() || round >= ROUNDS_FOR_TRIMMING && started.elapsed() > effort.longest
        {
            break;
        }
    }
    race.warn_of_caching();
    Ok(race.laps)
}

struct Race<'a, 'b> {
    runner: &'a mut Runner<'b>,
    task: &'a Task,
    contenders: &'a [Contender],
    laps: Vec<Samples>,
    rng: Rng,
}

impl Race<'_, '_> {
    fn run_round(&mut self, running: &mut Vec<usize>, is_first: bool) -> Result<()> {
        self.rng.shuffle(running);
        let mut samples = vec![Vec::new(); self.laps.len()];
        for &at in running.iter() {
            samples[at].extend(self.warm_up(at)?);
        }
        if is_first {
            self.choose_repeats();
        }
        let mut turn_times: Vec<Duration> = samples
            .iter()
            .map(|first| TURN_TIME * first.len() as u32)
            .collect();
        for _ in 0..MOST_PASSES {
            self.rng.shuffle(running);
            for &at in running.iter() {
                if turn_times[at] < TURN_TIME {
                    let began = Instant::now();
                    samples[at].extend(self.sample(at)?);
                    turn_times[at] += began.elapsed();
                }
            }
        }
        for &at in running.iter() {
            self.runner.restart(&self.contenders[at].program)?;
            self.laps[at].rounds.push(std::mem::take(&mut samples[at]));
        }
        running.retain(|at| !self.laps[*at].has_failed);
        Ok(())
    }

    /// Gives the first call's time if that will do as a sample.
    fn warm_up(&mut self, at: usize) -> Result<Option<f64>> {
        let repeats = std::mem::replace(&mut self.laps[at].repeats, 1);
        let first = self.sample(at)?;
        self.laps[at].cold_ms.extend(first);
        self.laps[at].repeats = repeats;
        let warms = self.contenders[at].program.has_jit() && !self.laps[at].has_own_processes;
        let mut fastest = first.unwrap_or(f64::MAX);
        // A second call is made once, in case the first left something behind for it.
        let is_long = !warms && fastest > LONG_CALL_MS && self.laps[at].warm_ms > LONG_CALL_MS;
        let began = Instant::now();
        while !is_long && let Some(time) = self.sample(at)? {
            fastest = fastest.min(time);
            if began.elapsed() > if warms { WARM_UP_WITH_JIT } else { WARM_UP } {
                break;
            }
        }
        self.laps[at].warm_ms = fastest;
        Ok(first.filter(|_| !warms && fastest > LONG_CALL_MS))
    }

    /// Programs of like speed get the same number, since it changes how warm the caches are.
    fn choose_repeats(&mut self) {
        let most = (BYTES_IN_A_SAMPLE / self.task.payload.len().max(1)).clamp(1, MOST_REPEATS);
        let mut order: Vec<&mut Samples> = self
            .laps
            .iter_mut()
            .filter(|laps| !laps.has_own_processes)
            .collect();
        order.sort_by(|a, b| a.warm_ms.total_cmp(&b.warm_ms));
        for alike in order.chunk_by_mut(|a, b| b.warm_ms < 3.0 * a.warm_ms) {
            let repeats = ((SAMPLE_MS / alike[alike.len() - 1].warm_ms) as usize).clamp(1, most);
            alike.iter_mut().for_each(|laps| laps.repeats = repeats);
        }
    }

    /// The milliseconds of one call or run. A contender that fails is out of the race.
    fn sample(&mut self, at: usize) -> Result<Option<f64>> {
        if self.laps[at].has_failed {
            return Ok(None);
        }
        let (
            built_problem,
            Contender {
                name,
                program,
                rival,
            },
        ) = (self.runner.built_problem, &self.contenders[at]);
        // It has been judged already, and a slow spell should not put it out.
        let limits = Limits {
            time: built_problem.problem.limits.time * 3,
            memory: built_problem.problem.limits.memory * 2,
            ..built_problem.problem.limits
        };
        let began = Instant::now();
        let run: Run = match built_problem.problem.interface.signature() {
            Some(signature) => self
                .runner
                .call(
                    program,
                    &[&self.task.payload],
                    self.laps[at].repeats,
                    &signature.returns,
                    &limits,
                )?
                .remove(0),
            None => self
                .runner
                .run(program, &self.task.payload, &limits, Process::Fresh)?,
        };
        self.laps[at].spent += began.elapsed();
        let is_first = self.laps[at].answer.is_none();
        let rivals_answer = rival
            .filter(|_| !is_first)
            .and_then(|rival| self.laps[rival].answer.as_ref());
        let why = match (&run.answer, &self.laps[at].answer, rivals_answer) {
            (Err(verdict @ (Verdict::Tle | Verdict::Mle)), ..) if is_first => {
                Some(("untimed", format!("it got {verdict}")))
            }
            (Err(verdict), ..) => {
                Some(("state", format!("it got {verdict} when it was run again")))
            }
            (Ok(got), Some(first), _) if !self.runner.accepts(self.task, first, got)? => Some((
                "state",
                "its answer changed when it was called again, so it keeps state between calls"
                    .into(),
            )),
            (Ok(got), _, Some(right))
                if !self.laps[at].rounds.is_empty()
                    && !self.runner.accepts(self.task, right, got)? =>
            {
                Some(("baseline", "its answer is wrong".into()))
            }
            _ => None,
        };
        if let Some((kind, why)) = why {
            built_problem.warn(Some(name), kind, format!("not timed: {why}"));
            self.laps[at].has_failed = true;
            return Ok(None);
        }
        self.laps[at].answer = self.laps[at].answer.take().or(run.answer.ok());
        Ok(Some(milliseconds(run.time).max(1e-6)))
    }

    /// Those that go on to another round: each whose place is open, with whoever it is measured against.
    fn still_needed(&self, running: &[usize], round: usize, effort: Effort) -> Vec<usize> {
        let current = self
            .contenders
            .iter()
            .filter(|contender| contender.rival.is_none())
            .count();
        let (leader, share) = (
            fastest(&self.laps[..current]),
            effort.time / self.laps.len() as u32,
        );
        let mut needed = Vec::new();
        for &at in running {
            let other = self.contenders[at]
                .rival
                .or(leader)
                .filter(|other| running.contains(other))
                .unwrap_or(at);
            let ratio = self.laps[at].against(&self.laps[other]);
            let is_plain = other == at || ratio.low > 1.5 || ratio.high < 1.0 / 1.5;
            let has_enough = round >= effort.rounds && (other == at || ratio.is_settled());
            if !(has_enough || is_plain && self.laps[at].spent > share) {
                needed.extend([at, other]);
            }
        }
        needed.sort_unstable();
        needed.dedup();
        needed
    }

    /// A function that remembers its last answer would seem to take no time at all.
    fn warn_of_caching(&mut self) {
        for (contender, laps) in self
            .contenders
            .iter()
            .zip(&mut self.laps)
            .filter(|(_, laps)| laps.has_finished())
        {
            let (cold, warm) = (median(&laps.cold_ms), laps.median_ms());
            let (least_ms, factor) = if contender.program.has_jit() {
                (100.0, 500.0)
            } else {
                (1.0, 30.0)
            };
            if cold > least_ms && cold > factor * warm {
                let message = format!(
                    "later calls are {:.0} times as fast as the first, so it keeps work between calls; the first call is what is timed",
                    cold / warm
                );
                self.runner
                    .built_problem
                    .warn(Some(&contender.name), "state", message);
                laps.rounds = laps.cold_ms.iter().map(|cold| vec![*cold]).collect();
            }
        }
    }
}
