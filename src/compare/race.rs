//! Times programs on one input, fairly: one at a time, in shuffled turns, over several processes.
//!
//! A round starts a new process for each program, warms it up, and takes short samples in turn, so
//! that a slow spell of the machine falls on all alike. The round, not the sample, is the unit of
//! evidence, since a process keeps its luck (its core, its memory layout) for life.

use std::time::Duration;

use anyhow::Result;

use super::sampler::Sampler;
use crate::generate::Rng;
use crate::judge::{BuiltProblem, Judge, Process, SolutionId, Task};
use crate::model::records::WarningKind;
use crate::process::Stopwatch;

/// Short calls are repeated inside one sample until it lasts about this long.
const SAMPLE_MS: f64 = 0.5;
/// Every repeat has its own copy of the arguments, and together they should stay in the cache.
const BYTES_IN_A_SAMPLE: usize = 16 << 10;
const MOST_REPEATS: usize = 1024;
const MOST_PASSES: usize = 15;
/// A program takes no more samples in a round once it has had this long.
const TURN_TIME: Duration = Duration::from_millis(60);
const FEWEST_ROUNDS: usize = 3;
/// From this many on, one disturbed round no longer widens the interval.
const ROUNDS_FOR_TRIMMING: usize = 5;

/// How long a race may go on.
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

/// The programs that are timed against each other on one task.
pub struct Race {
    /// Today's solutions come first, and then the old versions.
    pub samplers: Vec<Sampler>,
    /// Each pair has the places of a solution and of its old version.
    pub rematches: Vec<(usize, usize)>,
}

impl Race {
    /// The solutions must all have been built.
    pub fn of(built: &BuiltProblem, solutions: &[SolutionId]) -> Race {
        let samplers = solutions
            .iter()
            .filter_map(|id| Some(Sampler::new(built[*id].name.clone(), built[*id].program()?)));
        Race {
            samplers: samplers.collect(),
            rematches: Vec::new(),
        }
    }

    pub fn run(&mut self, judge: &mut Judge, task: &Task, effort: Effort) -> Result<()> {
        let mut rng = Rng::new(0, 0);
        let mut running: Vec<usize> = (0..self.samplers.len()).collect();
        let clock = Stopwatch::start();
        for round in 1..=effort.most_rounds {
            self.run_round(judge, task, &mut running, &mut rng)?;
            if round >= FEWEST_ROUNDS {
                running = self.still_needed(&running, round, effort);
            }
            if running.is_empty()
                || round >= ROUNDS_FOR_TRIMMING && clock.elapsed() > effort.longest
            {
                break;
            }
        }
        for sampler in &mut self.samplers {
            if let Some((kind, why)) = &sampler.failure {
                judge
                    .built
                    .warn(Some(&sampler.name), *kind, format!("not timed: {why}"));
            } else if let Some(factor) = sampler.discard_remembered() {
                let message = format!(
                    "later calls are {factor:.0} times as fast as the first, so it keeps work between calls; the first call is what is timed"
                );
                judge
                    .built
                    .warn(Some(&sampler.name), WarningKind::State, message);
            }
        }
        Ok(())
    }

    /// Today's solutions, without the old versions.
    pub fn current(&self) -> &[Sampler] {
        &self.samplers[..self.samplers.len() - self.rematches.len()]
    }

    /// The place of the fastest of today's solutions.
    pub fn fastest(&self) -> Option<usize> {
        let finished = self
            .current()
            .iter()
            .enumerate()
            .filter(|(_, own)| own.has_finished());
        let (_, by_median) = finished
            .clone()
            .min_by(|a, b| a.1.median_ms().total_cmp(&b.1.median_ms()))?;
        let ratios = finished.map(|(at, own)| (at, own.against(by_median).centre));
        Some(ratios.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    fn run_round(
        &mut self,
        judge: &mut Judge,
        task: &Task,
        running: &mut Vec<usize>,
        rng: &mut Rng,
    ) -> Result<()> {
        rng.shuffle(running);
        let mut samples = vec![Vec::new(); self.samplers.len()];
        for &at in running.iter() {
            samples[at].extend(self.samplers[at].warm_up(judge, task)?);
        }
        if self
            .samplers
            .iter()
            .all(|sampler| sampler.rounds.is_empty())
        {
            self.choose_repeats(task);
        }
        let mut turn_times: Vec<Duration> = samples
            .iter()
            .map(|first| TURN_TIME * first.len() as u32)
            .collect();
        for _ in 0..MOST_PASSES {
            rng.shuffle(running);
            for &at in running.iter() {
                if turn_times[at] < TURN_TIME {
                    let clock = Stopwatch::start();
                    samples[at].extend(self.samplers[at].sample(judge, task)?);
                    turn_times[at] += clock.elapsed();
                }
            }
        }
        for &at in running.iter() {
            judge.runner.restart(&self.samplers[at].program)?;
            self.samplers[at]
                .rounds
                .push(std::mem::take(&mut samples[at]));
        }
        running.retain(|at| self.samplers[*at].failure.is_none());
        Ok(())
    }

    /// Programs of like speed get the same number, since it changes how warm the caches are.
    fn choose_repeats(&mut self, task: &Task) {
        let most = (BYTES_IN_A_SAMPLE / task.payload.len().max(1)).clamp(1, MOST_REPEATS);
        let mut functions: Vec<&mut Sampler> = self
            .samplers
            .iter_mut()
            .filter(|one| one.process() == Process::Reused)
            .collect();
        functions.sort_by(|a, b| a.warm_ms.total_cmp(&b.warm_ms));
        for alike in functions.chunk_by_mut(|a, b| b.warm_ms < 3.0 * a.warm_ms) {
            let repeats = ((SAMPLE_MS / alike[alike.len() - 1].warm_ms) as usize).clamp(1, most);
            alike
                .iter_mut()
                .for_each(|sampler| sampler.repeats = repeats);
        }
    }

    /// Those that go on to another round: each whose place is open, with whoever it is measured against.
    fn still_needed(&self, running: &[usize], round: usize, effort: Effort) -> Vec<usize> {
        let leader = self.fastest();
        let share = effort.time / self.samplers.len().max(1) as u32;
        let mut needed = Vec::new();
        for &at in running {
            let rematch = self.rematches.iter().find(|(_, old)| *old == at);
            let rival = rematch.map(|(new, _)| *new).or(leader);
            let other = rival.filter(|other| running.contains(other)).unwrap_or(at);
            let ratio = self.samplers[at].against(&self.samplers[other]);
            let is_clear = other == at || ratio.low > 1.5 || ratio.high < 1.0 / 1.5;
            let has_enough = round >= effort.rounds && (other == at || ratio.is_settled());
            if !(has_enough || is_clear && self.samplers[at].spent > share) {
                needed.extend([at, other]);
            }
        }
        needed.sort_unstable();
        needed.dedup();
        needed
    }
}
