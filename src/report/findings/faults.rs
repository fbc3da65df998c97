//! The words for a solution's fault.

use super::phrases::{KindAndMessage, contrast, own_failed_run};
use crate::results::findings::Fault;

pub fn word(fault: &Fault) -> KindAndMessage {
    match fault {
        Fault::WrongOnUnshownCase { case } => (
            "no-vote",
            format!("it gives a wrong answer on {case}, so it has no vote"),
        ),
        Fault::Failed(run) => ("unexpected", own_failed_run(run)),
        Fault::Disagreement { place } => (
            "unexpected",
            format!("the solutions disagree on {place}; run `ladder stress`"),
        ),
        Fault::ChangedWhileTimed {
            endings,
            is_reused: false,
        } => ("unexpected", format!("not timed: {}", contrast(endings))),
        Fault::ChangedWhileTimed {
            endings,
            is_reused: true,
        } => (
            "state",
            format!(
                "not timed: {} in the same process, so it keeps state between calls",
                contrast(endings)
            ),
        ),
        Fault::DiffersFromOldSelf { case, revision } => (
            "unexpected",
            format!(
                "on {case} its answer differs from that of its version in {revision}; run `ladder stress --since {revision}`"
            ),
        ),
        Fault::RegressedPastLimit {
            verdict,
            case,
            baseline,
        } => (
            "unexpected",
            format!(
                "it has regressed: it gets {verdict} on {case}, which its version in {baseline} passes"
            ),
        ),
    }
}
