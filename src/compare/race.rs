//! Times programs on one input, fairly: one at a time, in shuffled turns, over several processes.
//!
//! A round starts a new process for each program, warms it up, and takes short samples in turn, so
//! that a slow spell of the machine falls on all alike.

use std::time::Duration;

use anyhow::Result;

use super::count;
use super::remembering::Remembering;
use super::sampler::Sampler;
use super::samples::{self, Samples};
use super::schedule::{Effort, Schedule};
use super::statistics::median;
use crate::input::Rng;
use crate::judge::{BuiltProblem, Judge, Process, SolutionId, Task};

use crate::process::{Counter, Stopwatch};

/// Short calls are repeated inside one sample until it lasts about this long.
const SAMPLE_MS: f64 = 0.5;
/// Every repeat has its own copy of the arguments, and together they should stay in the cache.
const BYTES_IN_A_SAMPLE: usize = 16 << 10;
const MOST_REPEATS: usize = 1024;
const MOST_PASSES: usize = 8;
/// A call shorter than this is made slower by what the turn before it did to the caches.
const SHORT_CALL_MS: f64 = 2.0;

/// The programs that are measured against each other on one task.
pub struct Race {
    /// Today's solutions come first, and then the old versions.
    pub samplers: Vec<Sampler>,
    /// Each pair has the places of a solution and of its old version.
    pub rematches: Vec<(usize, usize)>,
    /// With this, the programs are ranked by their instructions.
    pub counter: Option<&'static Counter>,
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
            counter: None,
        }
    }

    pub fn run(
        &mut self,
        judge: &mut Judge,
        task: &Task,
        effort: Effort,
        remembering: &mut Remembering,
    ) -> Result<()> {
        let built = judge.built;
        for sampler in &mut self.samplers {
            remembering.check(built, sampler, task)?;
        }
        let mut rng = Rng::new(0, 0);
        let rematches = self.rematches.clone();
        let mut schedule = Schedule::new(effort, self.samplers.len(), &rematches);
        let clock = Stopwatch::start();
        while !schedule.running.is_empty() {
            self.run_round(judge, task, &mut schedule.running, effort.turn, &mut rng)?;
            let times: Vec<&Samples> = self.samplers.iter().map(|one| &one.times).collect();
            schedule.end_round(&times, clock.elapsed());
        }
        if let Some(counter) = self.counter {
            count::until_sure(built, &mut self.samplers, task, counter)?;
        }
        for sampler in &self.samplers {
            if let Some(failure) = &sampler.failure {
                built.note(Some(&sampler.name), failure.clone());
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
        samples::cheapest(&Vec::from_iter(self.current().iter().map(Sampler::costs)))
    }

    fn run_round(
        &mut self,
        judge: &mut Judge,
        task: &Task,
        running: &mut [usize],
        turn: Duration,
        rng: &mut Rng,
    ) -> Result<()> {
        rng.shuffle(running);
        let mut samples = vec![Vec::new(); self.samplers.len()];
        for &at in running.iter() {
            samples[at].extend(self.samplers[at].warm_up(judge, task)?);
        }
        if !self.samplers.iter().any(Sampler::has_finished) {
            self.choose_repeats(task);
        }
        let mut turn_times: Vec<Duration> = samples
            .iter()
            .map(|first| turn * first.len() as u32)
            .collect();
        for _ in 0..MOST_PASSES {
            rng.shuffle(running);
            for &at in running.iter() {
                if turn_times[at] < turn {
                    let clock = Stopwatch::start();
                    samples[at].extend(take_turn(&mut self.samplers[at], judge, task)?);
                    turn_times[at] += clock.elapsed();
                }
            }
        }
        for &at in running.iter() {
            let sampler = &mut self.samplers[at];
            judge.runner.restart(&sampler.program)?;
            if sampler.failure.is_none() {
                sampler.times.rounds.push(median(&samples[at]));
            }
        }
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
}

/// A short call's first sample in a turn is thrown away, so that its time does not depend on its rivals.
fn take_turn(sampler: &mut Sampler, judge: &mut Judge, task: &Task) -> Result<Option<f64>> {
    if sampler.process() == Process::Reused && sampler.warm_ms < SHORT_CALL_MS {
        sampler.sample(judge, task)?;
    }
    sampler.sample(judge, task)
}
