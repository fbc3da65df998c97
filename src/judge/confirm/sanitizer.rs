//! Runs a solution that has taken part in a failure under the sanitizers, which may explain it.

use anyhow::Result;

use crate::judge::prepared::{Judge, SolutionId};
use crate::judge::running::{Kept, Process};
use crate::judge::task::Task;

/// The sanitizers' own checks take time and memory, which must not end the run before its fault.
const SLOWDOWN: u32 = 4;
const MEMORY_GROWTH: u64 = 2;

/// The first fault that they find, as `FILE:LINE: what happened`. A solution that `has_passed_limit`
/// already would only use up the wider ones too.
pub fn first_fault(
    judge: &mut Judge,
    id: SolutionId,
    task: &Task,
    has_passed_limit: bool,
) -> Result<Option<String>> {
    let Some(runnable) = judge.built.sanitized(id)? else {
        return Ok(None);
    };
    let mut options = judge.options(id, Process::Fresh);
    options.keeps = Kept::Stderr;
    if !has_passed_limit {
        options.limits.time = options.limits.time.saturating_mul(SLOWDOWN);
        options.limits.memory = options.limits.memory.saturating_mul(MEMORY_GROWTH);
    }
    let log = judge.run_program(&runnable, task, &options)?.log;
    // A program that ends well may still print anything, but a sanitizer stops it.
    let has_been_stopped = log.exit_code != Some(0);
    Ok(runnable
        .program
        .sanitizer_finding(&log.replies)
        .filter(|_| has_been_stopped))
}
