//! Finds out what a sleeping process waits for, from the system call that each thread is in.

use std::fs;
use std::os::unix::fs::FileTypeExt;

use libc::c_long;

use super::procfs;

const TRANSFERS: &[c_long] = &[
    libc::SYS_read,
    libc::SYS_readv,
    libc::SYS_write,
    libc::SYS_writev,
];
const SLEEPS: &[c_long] = &[libc::SYS_nanosleep, libc::SYS_clock_nanosleep];
/// Each of these waits for descriptors, and has no timeout if that argument has that value.
const POLLS: &[(c_long, usize, i32)] = &[
    (libc::SYS_epoll_pwait, 3, -1),
    (libc::SYS_ppoll, 2, 0),
    (libc::SYS_pselect6, 4, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_epoll_wait, 3, -1),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_poll, 2, -1),
];

/// What one thread waits for.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocked {
    OnPipe,
    /// The thread sleeps, and will wake by itself.
    OnClock,
    /// The thread waits for another, but not for ever. Some runtimes always have such a thread.
    WithTimeout,
}

/// The causes that are known, for all of a process's threads.
pub fn causes(pid: i32) -> impl Iterator<Item = Blocked> {
    procfs::threads(pid).filter_map(move |thread| of_thread(pid, thread))
}

fn of_thread(pid: i32, thread: i32) -> Option<Blocked> {
    let line = fs::read_to_string(format!("/proc/{pid}/task/{thread}/syscall")).ok()?;
    let words: Vec<&str> = line.split_whitespace().collect();
    let call: c_long = words.first()?.parse().ok()?;
    let argument = |at: usize| {
        let hex = words.get(at + 1)?.trim_start_matches("0x");
        Some(u64::from_str_radix(hex, 16).ok()? as i32)
    };
    if SLEEPS.contains(&call) {
        return Some(Blocked::OnClock);
    }
    if call == libc::SYS_futex {
        // The JVM's own threads have names, and its main thread does not.
        let name = |thread| fs::read(format!("/proc/{pid}/task/{thread}/comm")).ok();
        let is_timed = argument(3)? != 0 && name(thread) == name(pid);
        return is_timed.then_some(Blocked::WithTimeout);
    }
    let is_on_pipe = match POLLS.iter().find(|(poll, ..)| *poll == call) {
        // node's other threads poll for ever, whatever the program does.
        Some((_, timeout, endless)) => thread == pid && argument(*timeout)? == *endless,
        None if TRANSFERS.contains(&call) => {
            let file = fs::metadata(format!("/proc/{thread}/fd/{}", argument(0)?));
            file.ok()?.file_type().is_fifo()
        }
        None => false,
    };
    is_on_pipe.then_some(Blocked::OnPipe)
}
