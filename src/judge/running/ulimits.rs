//! Tells whether one of the shell's `ulimit`s can explain how a run ended. If one can, the run says
//! nothing about the solution.

use std::time::Duration;

use anyhow::Result;

use crate::build::Program;
use crate::process::limits::Limits;
use crate::process::{Breach, Outcome, Status, Streams, Ulimit};

const PRINTS_SEARCHED: u64 = 4096;
/// What Rust and the sanitizers print, in place of dying of the signal.
const STACK_OVERFLOW: &[&str] = &["has overflowed its stack", "sanitizer: stack-overflow"];
/// What runtimes print when they cannot reserve addresses, of which they want many times their memory.
const NO_ADDRESSES: &[&str] = &[
    "could not reserve",
    "could not allocate",
    "failed to reserve",
    "failed to allocate",
    "failed to map segment",
    "insufficient memory",
    "fatal process o",
    "runtime: out of memory",
    "unable to create native thread",
    "can't start new thread",
    "resource temporarily unavailable",
    "uv_thread_create",
    "initialization of vm",
];

/// `file_bytes` is the size of the output file that the program left, if it was to leave one.
pub fn to_blame(
    program: &Program,
    outcome: &Outcome,
    streams: &Streams,
    limits: &Limits,
    file_bytes: usize,
) -> Result<Option<Ulimit>> {
    let limits = program.process_limits(limits);
    for ulimit in Ulimit::below(&limits) {
        let can_explain = match (ulimit, outcome.breach) {
            // Some runtimes carry on when a write is refused, and exit 0.
            (Ulimit::FileSize(most), None) => {
                streams.outputs().any(|output| output.size() >= most)
                    || file_bytes as u64 >= most
                    || !outcome.succeeded() && has_said(streams, &["file too large"])?
            }
            (Ulimit::FileSize(_), Some(Breach::Output)) => true,
            // A runtime that cannot start its threads may wait for them for ever.
            (Ulimit::AddressSpace(_) | Ulimit::Data(_), Some(Breach::Wall)) => true,
            // The run has passed one of the problem's own limits.
            (_, Some(_)) => false,
            _ if outcome.succeeded() => false,
            (Ulimit::Stack(most), None) => {
                // The kernel's count of resident pages lags a little.
                let may_be_full = outcome.memory >= most / 4 * 3;
                may_be_full
                    && (outcome.status.is_bad_access() || has_said(streams, STACK_OVERFLOW)?)
            }
            (Ulimit::AddressSpace(most) | Ulimit::Data(most), None) => {
                // A growing array holds its old and its new place at once, and `malloc` fails with a
                // null pointer.
                let is_tight = most < 3 * limits.memory;
                let has_failed_to_allocate = matches!(outcome.status, Status::Signalled(_))
                    || program.ran_out_of_memory(&streams.stderr.excerpt(PRINTS_SEARCHED)?);
                is_tight && has_failed_to_allocate || has_said(streams, NO_ADDRESSES)?
            }
            (Ulimit::CpuSeconds(most), None) => {
                // The kernel enforces this one by a clock that runs up to 12% ahead.
                outcome.status.is_kill_from_outside()
                    && outcome.cpu >= Duration::from_secs(most) / 2
            }
        };
        if can_explain {
            return Ok(Some(ulimit));
        }
    }
    Ok(None)
}

/// The JVM complains on stdout.
fn has_said(streams: &Streams, signs: &[&str]) -> Result<bool> {
    let mut printed = streams.stderr.excerpt(PRINTS_SEARCHED)?;
    printed.extend(streams.stdout.excerpt(PRINTS_SEARCHED)?);
    let printed = String::from_utf8_lossy(&printed).to_ascii_lowercase();
    Ok(signs.iter().any(|sign| printed.contains(sign)))
}
