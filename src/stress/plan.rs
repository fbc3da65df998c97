//! What a stress run is asked to do, and what it gives back.

use std::time::Duration;

use crate::judge::{Judgement, SolutionId, Task};
use crate::problem::InputSource;
use crate::results::records::{Counterexample, Disagreement, Reached, Slowest, StressTotals};
use crate::results::shard::Shard;
use anyhow::Result;
use std::borrow::Cow;

/// The inputs of a stress run, and when it ends.
#[derive(Clone)]
pub struct StressPlan {
    pub seed: u64,
    /// A bound on the inputs of all the shards together.
    pub inputs: Option<u64>,
    /// A bound on the search alone, not on the builds and start-up before it or the shrinking after.
    pub time: Option<Duration>,
    pub shard: Shard,
    /// `auto` comes first if it is among them.
    pub sources: Vec<InputSource>,
    /// A failure that `expect` foresees is run under the sanitizers too, which takes a build.
    pub explains_foreseen: bool,
    /// How long each failure may be shrunk.
    pub shrinking: Duration,
    /// A solution that `expect` calls slow fails at a limit like any other.
    pub blames_foreseen_slowness: bool,
    /// These solutions take no part.
    pub left_out: Vec<SolutionId>,
    /// The inputs that have a right answer are given back, as far as memory allows.
    pub keeps_inputs: bool,
}

impl StressPlan {
    /// A search with no bound, which reports only its failures.
    pub fn new(seed: u64, sources: Vec<InputSource>) -> StressPlan {
        StressPlan {
            seed,
            inputs: None,
            time: None,
            shard: Shard::WHOLE,
            sources,
            explains_foreseen: false,
            shrinking: Duration::from_secs(15),
            blames_foreseen_slowness: false,
            left_out: Vec::new(),
            keeps_inputs: false,
        }
    }
}

/// A task whose expected answer is filled in, and how long that took to give.
#[derive(Clone)]
pub struct AnsweredTask {
    pub task: Task,
    pub time: Duration,
}

impl AnsweredTask {
    /// Gives `None` if the task has no right answer, or some solution failed on it.
    pub fn of(mut task: Task, judgement: &Judgement) -> Result<Option<AnsweredTask>> {
        let has_failure = judgement
            .rulings
            .iter()
            .any(|ruling| ruling.verdict.is_failure());
        task.expected = judgement.right_answer(&task)?.map(Cow::into_owned);
        let time = judgement.runs.all.iter().map(|run| run.log.time).sum();
        Ok((task.expected.is_some() && !has_failure).then_some(AnsweredTask { task, time }))
    }
}

/// What a stress run of one problem found.
#[derive(Default)]
pub struct Stressed {
    pub totals: StressTotals,
    pub failures: Vec<Counterexample>,
    /// The input of each of the `failures`.
    pub failing_tasks: Vec<Task>,
    /// Under `keeps_inputs`, in the order of the search.
    pub kept: Vec<AnsweredTask>,
    pub disagreements: Vec<Disagreement>,
    /// The input of each of the `disagreements`.
    pub disputed_tasks: Vec<Task>,
    pub reached: Vec<Reached>,
    pub slowest: Vec<Slowest>,
    /// Some inputs seemed to break a guarantee that the description does not state.
    pub(super) has_met_illegal_inputs: bool,
}
