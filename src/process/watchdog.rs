//! Enforces the limits by looking at a running program every few milliseconds.
//!
//! Resource limits cannot do it: `RLIMIT_CPU` kills up to 12% early, and `RLIMIT_AS` stops
//! Java, node and the sanitizers from starting.

use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec};

use super::memfile::Streams;
use super::outcome::{Breach, Outcome, Status};
use super::{interrupt, procfs};
use crate::model::error::OrFault;
use crate::model::limits::Limits;

/// Threads in all of a program's processes. The JVM starts about twenty.
pub const MOST_THREADS: u64 = 256;
/// Finding a program's children means reading all of `/proc`, so it is done less often.
const FAMILY_INTERVAL: Duration = Duration::from_millis(25);

pub struct Watchdog<'a> {
    pid: i32,
    limits: Limits,
    streams: &'a Streams,
    may_fork: bool,
    started: Instant,
    family_seen: Instant,
    /// What a resident process had used before the current call began.
    cpu_before: Duration,
    queued_before: Option<Duration>,
    replied: u64,
    resident: bool,
}

impl<'a> Watchdog<'a> {
    pub fn new(pid: i32, limits: Limits, streams: &'a Streams, may_fork: bool) -> Self {
        let now = Instant::now();
        Watchdog {
            pid,
            limits,
            streams,
            may_fork,
            started: now,
            family_seen: now,
            cpu_before: Duration::ZERO,
            queued_before: Some(Duration::ZERO),
            replied: 0,
            resident: false,
        }
    }

    /// Watches a process that has run before: the clocks start now, and again at each reply.
    pub fn resuming(mut self) -> Self {
        self.resident = true;
        self.restart_clocks();
        self
    }

    fn restart_clocks(&mut self) {
        self.started = Instant::now();
        self.cpu_before = procfs::cpu_time(self.pid).unwrap_or_default();
        self.queued_before = None;
    }

    /// Waits until `event` is readable, or a limit is passed.
    pub fn wait_for(&mut self, event: BorrowedFd) -> Result<Option<Breach>> {
        loop {
            // Each look takes the core from the program for a moment, so long runs get fewer.
            let pause = (self.started.elapsed().as_millis() / 10).clamp(1, 4) as i64;
            let pause = Timespec {
                tv_sec: 0,
                tv_nsec: pause * 1_000_000,
            };
            let polled =
                rustix::event::poll(&mut [PollFd::new(&event, PollFlags::IN)], Some(&pause));
            interrupt::check()?;
            if polled != Err(rustix::io::Errno::INTR) && polled.or_fault("wait for a program")? > 0
            {
                return Ok(None);
            }
            if let Some(breach) = self.look() {
                return Ok(Some(breach));
            }
        }
    }

    fn look(&mut self) -> Option<Breach> {
        let replied = self
            .streams
            .driver
            .as_ref()
            .map_or(0, |driver| driver.replies.size());
        if self.resident && std::mem::replace(&mut self.replied, replied) != replied {
            self.restart_clocks();
        }
        let own = procfs::stat(self.pid)?;
        let (mut memory, mut threads) = (own.resident, own.threads);
        let mut cpu = procfs::cpu_time(self.pid)?.saturating_sub(self.cpu_before);
        if self.may_fork && self.family_seen.elapsed() > FAMILY_INTERVAL {
            for child in procfs::all().filter(|stat| stat.group == self.pid && stat.pid != self.pid)
            {
                // A fork server's child shares most of its memory, and stands for the whole run.
                memory = if self.resident {
                    memory.max(child.resident)
                } else {
                    memory + child.resident
                };
                threads += child.threads;
                cpu += child.cpu;
            }
            self.family_seen = Instant::now();
        }
        passed_limit(&self.limits, self.streams, cpu, memory)
            .or((threads > MOST_THREADS).then_some(Breach::Threads))
            .or_else(|| self.has_overslept().then_some(Breach::Wall))
    }

    /// Time spent waiting for a core is the machine's doing, and does not count.
    fn has_overslept(&mut self) -> bool {
        let (elapsed, allowed) = (self.started.elapsed(), wall_limit(self.limits.time));
        if self.queued_before.is_none() && elapsed > allowed / 10 {
            self.queued_before = Some(procfs::time_queued(self.pid));
        }
        let queued =
            || procfs::time_queued(self.pid).saturating_sub(self.queued_before.unwrap_or_default());
        elapsed > allowed && elapsed > allowed + queued()
    }
}

fn wall_limit(cpu_limit: Duration) -> Duration {
    cpu_limit * 3 / 2 + Duration::from_millis(500)
}

fn passed_limit(limits: &Limits, streams: &Streams, cpu: Duration, memory: u64) -> Option<Breach> {
    // By size, since Java and node carry on and exit 0 when a write is refused.
    if streams
        .outputs()
        .any(|output| output.size() > limits.output)
    {
        Some(Breach::Output)
    } else if memory > limits.memory {
        Some(Breach::Memory)
    } else {
        (cpu > limits.time).then_some(Breach::Time)
    }
}

/// Adds a limit that was passed between two looks.
pub fn settle(mut outcome: Outcome, limits: &Limits, streams: &Streams) -> Outcome {
    let wrote_too_much = outcome.status == Status::Signalled(libc::SIGXFSZ);
    outcome.breach = (outcome.breach)
        .or_else(|| passed_limit(limits, streams, outcome.cpu, outcome.memory))
        .or(wrote_too_much.then_some(Breach::Output));
    outcome
}
