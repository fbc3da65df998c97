//! Times a call, less any wait for a core.

use std::time::{Duration, Instant};

pub struct Stopwatch {
    outer: Instant,
    waited: Option<Duration>,
    inner: Instant,
}

fn waited() -> Option<Duration> {
    let text = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    text.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}

impl Stopwatch {
    pub fn start(counts_waits: bool) -> Stopwatch {
        let outer = Instant::now();
        let waited = counts_waits.then(waited).flatten();
        Stopwatch { outer, waited, inner: Instant::now() }
    }

    pub fn stop(self) -> Duration {
        let elapsed = self.inner.elapsed();
        let wait = self.waited.and_then(|before| Some(waited()? - before));
        wait.map_or(elapsed, |wait| elapsed.min(self.outer.elapsed().saturating_sub(wait)))
    }
}
