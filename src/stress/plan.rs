//! What a stress run is asked to do, and what it gives back.

use std::time::Duration;

use crate::problem::InputSource;
use crate::results::records::{Counterexample, Disagreement, Reached, Slowest, StressTotals};
use crate::results::shard::Shard;

/// The inputs of a stress run, and when it ends.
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
}

/// What a stress run of one problem found.
#[derive(Default)]
pub struct Stressed {
    pub totals: StressTotals,
    pub failures: Vec<Counterexample>,
    pub disagreements: Vec<Disagreement>,
    pub reached: Vec<Reached>,
    pub slowest: Vec<Slowest>,
    /// Some inputs seemed to break a guarantee that the description does not state.
    pub(super) has_met_illegal_inputs: bool,
}
