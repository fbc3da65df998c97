//! Measures whether the machine is short of something. A program can print that it is, but cannot
//! forge these answers.

use std::io;
use std::path::Path;

use parking_lot::RwLock;
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};

use super::launch::spawn::MOST_OPEN_FILES;
use super::pool;
use super::watch::procfs;

/// Whether a system call failed through the machine's state, whatever it was asked to do.
pub fn explains(error: &io::Error) -> bool {
    matches!(
        Errno::from_io_error(error),
        Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE | Errno::IO)
    )
}

/// Whether there is no room for a compiler that starts a thread for each core, and a few more.
pub fn of_threads() -> bool {
    const SMALL_STACK: usize = 64 << 10;
    let gate = RwLock::new(());
    let wait = || drop(gate.read());
    std::thread::scope(|scope| {
        // The threads all wait here, so that they exist at the same time.
        let _closed = gate.write();
        (0..pool::cores() + 16).any(|_| {
            let thread = std::thread::Builder::new().stack_size(SMALL_STACK);
            thread.spawn_scoped(scope, wait).is_err()
        })
    })
}

/// Whether `ulimit -v` or `ulimit -d` lets a program have less than `bytes`.
pub fn of_address_space(bytes: u64) -> bool {
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().any(|limit| limit < bytes)
}

/// Whether `ulimit -s` keeps a program's stack smaller than `bytes`.
pub fn of_stack(bytes: u64) -> bool {
    let limit = getrlimit(Resource::Stack).maximum;
    limit.is_some_and(|limit| limit < bytes)
}

/// Whether `ulimit -n` leaves a program fewer descriptors than it is meant to have.
pub fn of_descriptors() -> bool {
    let limit = getrlimit(Resource::Nofile).maximum;
    limit.is_some_and(|limit| limit < MOST_OPEN_FILES)
}

/// Whether `ulimit -f` keeps a program's files smaller than `bytes`.
pub fn of_file_size(bytes: u64) -> bool {
    let limit = getrlimit(Resource::Fsize).maximum;
    limit.is_some_and(|limit| limit < bytes)
}

/// Whether the disk that holds `folder` has less than `bytes` free.
pub fn of_disk_space(folder: &Path, bytes: u64) -> io::Result<bool> {
    let disk = rustix::fs::statvfs(folder)?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize) < bytes)
}

/// How many processes the kernel has killed for want of memory, if it says.
pub fn out_of_memory_kills() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    procfs::number_named(&counters, "oom_kill")
}
