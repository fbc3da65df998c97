//! The clock that ends a program which sleeps or is deadlocked, and so never uses up its CPU time.
//!
//! Time spent waiting for a core is the machine's doing and must not count. The kernel records that
//! wait for each thread, but forgets it when the thread ends, and never adds it to a parent's. So
//! this clock takes samples, and counts the time at which nothing in the program wanted a core.

use std::time::Duration;

use super::procfs::ThreadState;

/// A longer gap between samples means that the harness was starved or stopped. One sample says
/// little about so long a time, and the program may have been stopped too.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A slow disk is the machine's doing too, but a program can bring about the same state on purpose.
/// So it counts, this many times more slowly.
const DISK_PATIENCE: u32 = 10;

/// How long one run would have taken so far on a machine with nothing else to do.
#[derive(Default)]
pub struct WallClock {
    counted: Duration,
    /// The CPU time that the run had used at the last sample.
    cpu: Duration,
}

impl WallClock {
    /// Counts the `gap` since the last sample. `cpu` is all that the run has used so far.
    pub fn sample(&mut self, gap: Duration, cpu: Duration, busiest: ThreadState) {
        let worked = cpu.saturating_sub(self.cpu).min(gap);
        let idled = match busiest {
            ThreadState::Runnable => Duration::ZERO,
            ThreadState::AwaitingDisk => gap.min(LONGEST_GAP) / DISK_PATIENCE,
            ThreadState::Asleep | ThreadState::Exited => gap.min(LONGEST_GAP),
        };
        self.counted += worked.max(idled);
        self.cpu = self.cpu.max(cpu);
    }

    pub fn has_run_out(&self, cpu_limit: Duration) -> bool {
        self.counted > cpu_limit * 3 / 2 + Duration::from_millis(500)
    }
}

#[cfg(test)]
mod tests {
    use super::ThreadState::{Asleep, AwaitingDisk, Runnable};
    use super::*;

    #[test]
    fn only_the_programs_own_idleness_runs_the_clock_out() {
        // Each row is the number of samples, the milliseconds between them, the CPU milliseconds
        // between them, and the state. A limit of one second allows two on the wall.
        let table = [
            ("a short sleep", 80, 25, 0, Asleep, false),
            ("a long sleep", 81, 25, 0, Asleep, true),
            ("work on a crowded core", 1000, 25, 1, Runnable, false),
            ("a stopped harness", 3, 60_000, 0, Asleep, false),
            ("a sleep under a starved harness", 21, 300, 0, Asleep, true),
            ("a slow disk", 400, 25, 0, AwaitingDisk, false),
            (
                "an endless wait in the kernel",
                801,
                25,
                0,
                AwaitingDisk,
                true,
            ),
        ];
        for (name, samples, gap, work, state, runs_out) in table {
            let mut clock = WallClock::default();
            for sample in 1..=samples {
                let cpu = Duration::from_millis(sample * work);
                clock.sample(Duration::from_millis(gap), cpu, state);
            }
            assert_eq!(
                clock.has_run_out(Duration::from_secs(1)),
                runs_out,
                "{name}"
            );
        }
    }
}
