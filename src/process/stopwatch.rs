//! A clock that stands still while the harness is suspended by Ctrl-Z.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

static CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(|| {
    Mutex::new(Clock {
        counted: Duration::ZERO,
        running_since: Some(Instant::now()),
    })
});

/// A stopwatch measures time as `Instant` does, but leaves out the time for which the harness was
/// suspended. Limits and deadlines use it, so that Ctrl-Z spends none of them.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    started: Duration,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch {
            started: clock().read(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        clock().read() - self.started
    }
}

/// Holds every stopwatch still for as long as `wait` takes.
pub(super) fn hold_all(wait: impl FnOnce()) {
    clock().stop();
    wait();
    clock().running_since = Some(Instant::now());
}

struct Clock {
    /// The time that passed before the latest suspension.
    counted: Duration,
    /// `None` while the clock stands still.
    running_since: Option<Instant>,
}

impl Clock {
    fn read(&self) -> Duration {
        match self.running_since {
            Some(since) => self.counted + since.elapsed(),
            None => self.counted,
        }
    }

    fn stop(&mut self) {
        self.counted = self.read();
        self.running_since = None;
    }
}

fn clock() -> MutexGuard<'static, Clock> {
    CLOCK.lock()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopwatch_leaves_out_the_time_that_it_was_held() {
        let pause = Duration::from_millis(20);
        let whole = Instant::now();
        let stopwatch = Stopwatch::start();
        hold_all(|| std::thread::sleep(pause));
        std::thread::sleep(pause);
        let counted = stopwatch.elapsed();
        assert!(counted >= pause);
        assert!(counted + pause <= whole.elapsed());
    }
}
