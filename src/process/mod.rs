//! Runs programs under limits and confinement. All `unsafe` and all Linux calls live here.

mod channel;
mod confine;
pub mod interrupt;
pub mod launcher;
mod memfile;
pub mod pool;
mod procfs;
mod resident;
mod slot;
mod spawn;
mod watchdog;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub use confine::Sandbox;
pub use memfile::{MemFile, Streams};
pub use resident::Resident;
pub use slot::Slot;
pub use watchdog::MOST_THREADS;

/// A program to run, and what it may touch besides the system's libraries and its scratch folder.
#[derive(Clone, Debug, Default)]
pub struct Command {
    /// The first is the program's path.
    pub argv: Vec<OsString>,
    /// Added to a scrubbed environment; a later entry wins.
    pub env: Vec<(String, OsString)>,
    /// The scratch folder, if not given.
    pub cwd: Option<PathBuf>,
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// Compilers and a problem's own programs may start processes. Solutions may not.
    pub may_fork: bool,
}

/// How a run ended, and what it used.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub status: Status,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The limit that it passed, whether or not it had to be killed for that.
    pub breach: Option<Breach>,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.breach.is_none() && self.status == Status::Exited(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Time,
    /// Asleep or blocked for too long.
    Wall,
    Memory,
    Output,
    Threads,
}

impl Status {
    fn from_wait(status: i32) -> Status {
        if libc::WIFSIGNALED(status) {
            Status::Signalled(libc::WTERMSIG(status))
        } else {
            Status::Exited(libc::WEXITSTATUS(status))
        }
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Status::Exited(code) => write!(out, "exit code {code}"),
            Status::Signalled(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(out, "killed by {name}"),
                None => write!(out, "killed by signal {signal}"),
            },
        }
    }
}

/// Each worker costs the harness about ten descriptors, and there is one for each solution and core.
pub fn raise_descriptor_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(
        Resource::Nofile,
        Rlimit {
            current: maximum,
            maximum,
        },
    );
}

/// The processor, for the record beside timings.
pub fn machine() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let model = model.map_or(std::env::consts::ARCH, |(_, name)| name.trim());
    format!("{model}, {} cores", pool::cores())
}
