//! Holds on to a search's inputs and their right answers, for a caller that will try other programs on them.

use anyhow::Result;
use parking_lot::Mutex;

use crate::judge::Judgement;
use crate::stress::plan::AnsweredTask;
use crate::stress::supply::Supplied;

/// In values, of about 40 bytes each.
const MOST_WEIGHT: usize = 10_000_000;

/// Each input with its index, and their weight together.
#[derive(Default)]
pub struct KeptInputs(Mutex<(Vec<(u64, AnsweredTask)>, usize)>);

impl KeptInputs {
    pub fn add(&self, input: &Supplied, judgement: &Judgement) -> Result<()> {
        let Some(answered) = AnsweredTask::of(input.task.clone(), judgement)? else {
            return Ok(());
        };
        let (kept, weight) = &mut *self.0.lock();
        let own_weight = input.task.input.weight();
        if *weight + own_weight <= MOST_WEIGHT {
            *weight += own_weight;
            kept.push((input.index, answered));
        }
        Ok(())
    }

    pub fn take(&self) -> Vec<AnsweredTask> {
        let (mut kept, _) = std::mem::take(&mut *self.0.lock());
        kept.sort_by_key(|(index, _)| *index);
        kept.into_iter().map(|(_, task)| task).collect()
    }
}
