//! How a run ended.

use std::time::Duration;

/// An outcome says how a run ended, and what it used. It holds facts only, since what they mean
/// depends on whether the program was a solution, a compiler or a checker.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub status: Status,
    pub cpu: Duration,
    /// Peak resident bytes, or all that it held if it was killed for holding too much.
    pub memory: u64,
    /// The limit that it passed, whether or not it had to be killed for that.
    pub breach: Option<Breach>,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.breach.is_none() && self.status == Status::Exited(0)
    }
}

/// A status says how a process ended, so that nothing above has to decode the kernel's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
}

/// A breach names the limit that a program passed. The status cannot, since every kill looks alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Time,
    /// The program was asleep or blocked for too long.
    Wall,
    Memory,
    Output,
    /// The files in its scratch folder were too large together.
    Files,
    Threads,
}

impl Status {
    /// Whether it was ended by a signal that another process or the kernel's killer sends, as
    /// opposed to one that a program's own mistake raises.
    pub fn is_kill_from_outside(self) -> bool {
        use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGXCPU};
        matches!(
            self,
            Status::Signalled(SIGKILL | SIGTERM | SIGINT | SIGHUP | SIGQUIT | SIGXCPU)
        )
    }

    /// Whether it touched memory that is not there, as it does past the end of its stack.
    pub fn is_bad_access(self) -> bool {
        matches!(self, Status::Signalled(libc::SIGSEGV | libc::SIGBUS))
    }

    pub fn from_wait(status: i32) -> Status {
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
