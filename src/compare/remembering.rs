//! Finds the functions that keep work between calls, whose later calls would seem to take no time.
//!
//! Every first call is slow, since its pages and caches are cold, so time alone can tell only of
//! long calls. Instructions are not affected by that, and tell at any speed.

use std::collections::HashMap;

use anyhow::Result;

use super::count;
use super::sampler::{LONG_CALL_MS, Sampler};
use crate::judge::{BuiltProblem, Judge, Process, Task};
use crate::process::Counter;
use crate::results::findings::Remark;

/// A function remembers if its first call does more than this many times the work of its second.
const MOST_EXTRA_WORK: u64 = 3;
/// A first allocation takes up to about this many instructions more than a later one. A second
/// call that is too short to allocate gets less of this allowance.
const FIRST_CALL_INSTRUCTIONS: u64 = 500;

/// What has been found so far, by each program's identity. Counting takes long, so it is kept.
#[derive(Default)]
pub struct Remembering(HashMap<String, Habit>);

#[derive(Clone, Copy)]
enum Habit {
    Remembers,
    /// The first call once took this much longer than the later ones, with no more work.
    StartsCold {
        extra_ms: f64,
    },
}

/// The times of a function's calls in one new process.
struct Calls {
    first_ms: f64,
    second_ms: f64,
    quickest_ms: f64,
}

pub fn is_suspicious(first_ms: f64, later_ms: f64) -> bool {
    first_ms > MOST_EXTRA_WORK as f64 * later_ms
}

impl Remembering {
    /// If the sampler's function keeps work, it is set to take first calls, and the user is told.
    pub fn check(
        &mut self,
        built: &BuiltProblem,
        sampler: &mut Sampler,
        task: &Task,
    ) -> Result<()> {
        let program = &sampler.program.program;
        if sampler.process() != Process::Reused || program.is_stateless() {
            return Ok(());
        }
        let identity = program.identity();
        let known = self.0.get(&identity).copied();
        let habit = find(built, sampler, task, known)?;
        self.0.extend(habit.map(|habit| (identity, habit)));
        if let Some(Habit::Remembers) = habit {
            sampler.takes_first_calls = true;
            built.note(Some(&sampler.name), Remark::Remembers);
        }
        Ok(())
    }
}

fn find(
    built: &BuiltProblem,
    sampler: &Sampler,
    task: &Task,
    known: Option<Habit>,
) -> Result<Option<Habit>> {
    let harmless_ms = match known {
        Some(Habit::Remembers) => return Ok(known),
        Some(Habit::StartsCold { extra_ms }) => 2.0 * extra_ms,
        None => 0.0,
    };
    // A function that fails here will fail in the race too, where that is reported.
    let Some(calls) = Calls::time(built, sampler, task)? else {
        return Ok(known);
    };
    let extra_ms = calls.first_ms - calls.quickest_ms;
    if !is_suspicious(calls.first_ms, calls.quickest_ms) || extra_ms < harmless_ms {
        return Ok(known);
    }
    if let (Ok(counter), None) = (Counter::find(), count::obstacle(built, &sampler.program)) {
        let counts = sampler
            .clone()
            .count(&mut Judge::new(built, 1), task, counter, 2)?;
        if let Some(&[first, second]) = counts.as_deref() {
            let allowance = FIRST_CALL_INSTRUCTIONS.min(2 * second);
            return Ok(Some(match first > MOST_EXTRA_WORK * second + allowance {
                true => Habit::Remembers,
                false => Habit::StartsCold { extra_ms },
            }));
        }
    }
    // The machine may have held up one first call, but hardly two.
    let is_plain = |calls: &Calls| calls.show_remembering(sampler.has_jit());
    let is_confirmed = is_plain(&calls)
        && Calls::time(built, sampler, task)?.is_some_and(|again| is_plain(&again));
    Ok(if is_confirmed {
        Some(Habit::Remembers)
    } else {
        known
    })
}

impl Calls {
    fn time(built: &BuiltProblem, like: &Sampler, task: &Task) -> Result<Option<Calls>> {
        let mut judge = Judge::new(built, 1);
        let mut sampler = Sampler::new(like.name.clone(), &like.program);
        let mut times = Vec::new();
        while times.len() < 2 || times.len() < 4 && times[1] < LONG_CALL_MS {
            let Some(time) = sampler.sample(&mut judge, task)? else {
                return Ok(None);
            };
            times.push(time);
        }
        Ok(Some(Calls {
            first_ms: times[0],
            second_ms: times[1],
            quickest_ms: times.iter().copied().fold(f64::MAX, f64::min),
        }))
    }

    /// Whether the first call is too long, and too much slower, for a cold start to explain.
    fn show_remembering(&self, has_jit: bool) -> bool {
        match has_jit {
            // Under a JIT later calls are far quicker in any case, but the second is hardly compiled
            // yet.
            true => self.first_ms > 1.0 && self.first_ms > 50.0 * self.second_ms,
            false => self.first_ms > 0.2 && self.first_ms > 30.0 * self.quickest_ms,
        }
    }
}
