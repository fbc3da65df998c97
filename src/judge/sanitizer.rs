//! Runs a solution that has taken part in a failure under the sanitizers, which may explain it.

use std::sync::{Arc, PoisonError};

use anyhow::Result;

use super::build::{Build, BuildFor};
use super::built_problem::{BuiltProblem, SolutionId};
use super::runnable::{Kept, Process, Runnable};
use super::task::Task;
use super::thread::Judge;
use crate::problem::Verdict;
use crate::process::fault::HarnessFault;
use crate::results::findings::Remark;

/// The sanitizers' own checks take time and memory, which must not end the run before its fault.
const SLOWDOWN: u32 = 4;
const MEMORY_GROWTH: u64 = 2;

pub fn applies_to(built: &BuiltProblem, id: SolutionId) -> bool {
    built.harness.builder.has_sanitizers(&built[id].source)
}

/// The first fault that they find, as `FILE:LINE: what happened`. A solution that `has_passed_limit`
/// already would only use up the wider ones too.
pub fn first_fault(
    judge: &mut Judge,
    id: SolutionId,
    task: &Task,
    has_passed_limit: bool,
) -> Result<Option<String>> {
    let Some(runnable) = sanitized(judge.built, id)? else {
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

fn sanitized(built: &BuiltProblem, id: SolutionId) -> Result<Option<Arc<Runnable>>> {
    if !applies_to(built, id) {
        return Ok(None);
    }
    let solution = &built[id];
    let mut kept = solution
        .sanitized
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    let build = match kept.take() {
        Some(build) => build,
        None => match Build::of(
            built.harness,
            &built.problem,
            &solution.source,
            BuildFor::Sanitizers,
        ) {
            // A full disk must not cost the user the counterexample that has been found.
            Err(error) if error.is::<HarnessFault>() => {
                Build::Unbuilt(Verdict::Ie, error.to_string())
            }
            build => build?,
        },
    };
    match kept.insert(build) {
        Build::Ready(runnable) => Ok(Some(runnable.clone())),
        Build::Unbuilt(_, why) => {
            built.note_of(id, Remark::NotSanitized { why: why.clone() });
            Ok(None)
        }
    }
}
