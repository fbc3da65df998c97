//! Gets a batch its inputs, and passes on what they teach.
//!
//! An input may not repeat an earlier one, and may be an edit of one. So that the number of threads
//! changes nothing, a batch waits for the steps before it at those two points.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

use anyhow::Result;

use super::StressSearch;
use super::lanes::InputBatch;
use crate::judge::Judge;
use crate::process::{Stopwatch, interrupt};
use crate::stress::supply::Supplied;
use crate::stress::supply::learner::{self, Lesson};
use crate::stress::tally::Tally;

impl<'a> StressSearch<'a> {
    /// The inputs, and the time that making them took. Gives `None` if the batch ceases to be needed.
    pub(super) fn take_in(
        &self,
        judge: &mut Judge,
        batch: &InputBatch,
        indexes: &[u64],
        tally: &mut Tally,
        another_failed: &AtomicBool,
    ) -> Result<Option<(Vec<Supplied<'a>>, Duration)>> {
        let last_step = batch.steps.start + indexes.len() as u64 - 1;
        if !self.wait(batch, another_failed, || {
            self.supply.learner.is_ready_for(last_step)
        })? {
            return Ok(None);
        }
        let clock = Stopwatch::start();
        let made = self.make_batch(judge, batch, indexes, tally)?;
        let making = clock.elapsed();
        if !self.wait(batch, another_failed, || {
            self.made_through.load(Acquire) >= batch.steps.start || self.supply.seen.is_full()
        })? {
            return Ok(None);
        }
        let clock = Stopwatch::start();
        let new = self.replace_repeats(judge, batch, made, tally)?;
        self.made_through.fetch_max(last_step + 1, Release);
        Ok(Some((new, making + clock.elapsed())))
    }

    /// Waits for the threads that have earlier steps. Gives false if the batch ceases to be needed first.
    fn wait(
        &self,
        batch: &InputBatch,
        another_failed: &AtomicBool,
        is_ready: impl Fn() -> bool,
    ) -> Result<bool> {
        const PAUSE: Duration = Duration::from_micros(50);
        let clock = Stopwatch::start();
        while !is_ready() {
            interrupt::check()?;
            let first = self.plan.shard.task(batch.steps.start);
            if another_failed.load(Relaxed)
                || self.is_out_of_time()
                || !self.is_wanted(batch, first)
            {
                return Ok(false);
            }
            std::thread::sleep(PAUSE + clock.elapsed() / 16);
        }
        Ok(true)
    }

    fn make_batch(
        &self,
        judge: &mut Judge,
        batch: &InputBatch,
        indexes: &[u64],
        tally: &mut Tally,
    ) -> Result<Vec<Supplied<'a>>> {
        let mut supplied = Vec::with_capacity(indexes.len());
        for &index in indexes {
            let counts = tally.sources_for(self.is_new(batch, index));
            supplied.extend(
                self.supply
                    .make(judge, index, self.standings.largest(), counts)?,
            );
        }
        Ok(supplied)
    }

    fn replace_repeats(
        &self,
        judge: &mut Judge,
        batch: &InputBatch,
        made: Vec<Supplied<'a>>,
        tally: &mut Tally,
    ) -> Result<Vec<Supplied<'a>>> {
        let mut new = Vec::with_capacity(made.len());
        for input in made {
            let counts = tally.sources_for(self.is_new(batch, input.index));
            new.extend(
                self.supply
                    .unless_tried(judge, input, self.standings.largest(), counts)?,
            );
        }
        // A large input teaches nothing, so the other threads need not wait for its answer.
        if let [only] = &new[..]
            && only.task.input.weight() > learner::HEAVIEST_KEPT
        {
            self.supply
                .learner
                .add([(self.plan.shard.share(only.index), None)]);
        }
        Ok(new)
    }

    /// A step that this lane has given up is left to the others, which may yet run it.
    pub(super) fn learn(&self, batch: &InputBatch, supplied: Vec<Supplied>) {
        let mut supplied = supplied.into_iter().peekable();
        let mut lessons = Vec::new();
        for step in batch.steps.clone() {
            let index = self.plan.shard.task(step);
            if step >= learner::LAST_STEP || !self.is_wanted(batch, index) {
                break;
            }
            let input = supplied.next_if(|input| input.index == index);
            lessons.push((
                step,
                input.and_then(|input| Lesson::new(input.task.input, input.answer?)),
            ));
        }
        self.supply.learner.add(lessons);
    }
}
