//! Times a call, less any wait for a core, or else counts its instructions.

use std::hint::black_box;
use std::io::Read;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

const COUNTER: i32 = 7;

pub enum Stopwatch {
    Timing { outer: Instant, waited: Option<Duration>, inner: Instant },
    Counting { before: u64 },
}

fn waited() -> Option<Duration> {
    let text = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    text.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}

/// valgrind writes out its count at each `getppid`, and the processor's is read from a descriptor.
fn instructions() -> u64 {
    black_box(std::os::unix::process::parent_id());
    let mut reading = [0; 24];
    let mut counter = ManuallyDrop::new(unsafe { std::fs::File::from_raw_fd(COUNTER) });
    counter.read_exact(&mut reading).unwrap();
    u64::from_ne_bytes(std::array::from_fn(|at| reading[at]))
}

impl Stopwatch {
    pub fn start(counts_waits: bool) -> Stopwatch {
        static IS_COUNTED: OnceLock<bool> = OnceLock::new();
        if *IS_COUNTED.get_or_init(|| std::env::var_os("LADDER_COUNT").is_some()) {
            return Stopwatch::Counting { before: instructions() };
        }
        let outer = Instant::now();
        let waited = counts_waits.then(waited).flatten();
        Stopwatch::Timing { outer, waited, inner: Instant::now() }
    }

    pub fn stop(self) -> Duration {
        match self {
            Stopwatch::Counting { before } => Duration::from_nanos(instructions() - before),
            Stopwatch::Timing { outer, waited: before, inner } => {
                let elapsed = inner.elapsed();
                let wait = before.and_then(|before| Some(waited()? - before));
                wait.map_or(elapsed, |wait| elapsed.min(outer.elapsed().saturating_sub(wait)))
            }
        }
    }
}
