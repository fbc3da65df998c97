//! Shares numbered tasks among threads, each with state of its own.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;

use super::fault::OrFault;
use super::interrupt;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on `jobs` threads, and gives the first error. `work` is told when another has failed.
pub fn spread<T: Send>(
    jobs: usize,
    work: impl Fn(&AtomicBool) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let failed = AtomicBool::new(false);
    let work = || work(&failed).inspect_err(|_| failed.store(true, Ordering::Relaxed));
    std::thread::scope(|scope| {
        let mut others = Vec::new();
        for _ in 1..jobs {
            let started = std::thread::Builder::new().spawn_scoped(scope, work);
            if started.is_err() {
                failed.store(true, Ordering::Relaxed);
            }
            others.push(started.or_fault("start a thread")?);
        }
        let own = work();
        let joined = others.into_iter().map(|other| {
            other
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        std::iter::once(own).chain(joined).collect()
    })
}

/// Gives `task(state, i)` for each `i` below `count`, in order.
pub fn map<S, T: Send>(
    jobs: usize,
    count: usize,
    new_state: impl Fn() -> S + Sync,
    task: impl Fn(&mut S, usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let shares = spread(jobs.min(count), |failed| {
        let mut state = new_state();
        let mut done = Vec::new();
        loop {
            interrupt::check()?;
            let at = next.fetch_add(1, Ordering::Relaxed);
            if at >= count || failed.load(Ordering::Relaxed) {
                return Ok(done);
            }
            done.push((at, task(&mut state, at)?));
        }
    })?;
    let mut done: Vec<(usize, T)> = shares.into_iter().flatten().collect();
    done.sort_unstable_by_key(|(at, _)| *at);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
