//! The processor's own count of instructions, through `perf_event_open`.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::path::Path;

use anyhow::Result;
use perf_event::Builder;
use perf_event::events::Hardware;

use super::tally::{CHOICE, InstructionCounts};
use crate::process::fault::OrFault;
use crate::process::limits::Limits;
use crate::process::{Command, Outcome, Slot, Streams};

/// Where this exists, one counter sees only the performance cores.
const EFFICIENCY_CORES: &str = "/sys/devices/cpu_atom";

/// Counts each child of the process from its `exec` on. The process itself is not counted.
fn open(pid: i32) -> io::Result<perf_event::Counter> {
    let mut builder = Builder::new().kind(Hardware::INSTRUCTIONS).observe_pid(pid);
    builder
        .exclude_kernel(true)
        .inherit(true)
        .enable_on_exec(true);
    builder.build()
}

/// Why the processor's counter cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum NoHardwareCounter {
    #[error("the processor's two kinds of core have no common counter")]
    TwoKindsOfCore,
    #[error("the processor's counter is forbidden here (see kernel.perf_event_paranoid)")]
    Forbidden,
    #[error("the kernel offers no hardware counter")]
    NotOffered,
}

pub fn check() -> Result<(), NoHardwareCounter> {
    if Path::new(EFFICIENCY_CORES).exists() {
        return Err(NoHardwareCounter::TwoKindsOfCore);
    }
    match open(std::process::id() as i32) {
        Ok(_) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            Err(NoHardwareCounter::Forbidden)
        }
        Err(_) => Err(NoHardwareCounter::NotOffered),
    }
}

pub fn run(
    slot: &mut Slot,
    command: &Command,
    streams: &Streams,
    limits: &Limits,
) -> Result<(Outcome, InstructionCounts)> {
    let mut counter = open(slot.launcher_pid()).or_fault("open the processor's counter")?;
    // SAFETY: `counter` keeps the descriptor open until it has been copied.
    let copy = unsafe { BorrowedFd::borrow_raw(counter.as_raw_fd()) }.try_clone_to_owned();
    let copy = copy.or_fault("share the processor's counter")?;
    let outcome = slot.run_on(command, streams, streams.descriptors(), Some(copy), limits)?;
    let reading = counter.read_count_and_time();
    let reading = reading.or_fault("read the processor's counter")?;
    let tally = if reading.count == 0 || reading.time_running < reading.time_enabled {
        InstructionCounts::Lost(format!(
            "the processor's counter was not on for the whole run; set {CHOICE}=valgrind"
        ))
    } else {
        InstructionCounts::Whole(reading.count)
    };
    Ok((outcome, tally))
}
