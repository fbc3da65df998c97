//! What the kernel says of running processes.
//!
//! A process can end between any two questions, so a missing answer is usual here and not an error.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

/// A few kernels are built without the files that list a thread's children.
static LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

/// One reading of a process's `stat` file, which is cheap enough to take every millisecond.
pub struct ProcessStat {
    pub pid: i32,
    /// The thread to ask about the process's memory: the main one, unless that has exited.
    pub live_thread: i32,
    pub parent: i32,
    pub threads: u64,
    pub resident: u64,
    /// The bytes of all the pages that it has ever touched for the first time, freed or not.
    pub touched: u64,
    /// The CPU time of the children that it has waited for, to the clock tick.
    pub children_cpu: Duration,
    state: ThreadState,
}

/// A thread's state tells sleeping from waiting for a core. They run from least to most busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreadState {
    Exited,
    /// Sleeping, waiting or stopped.
    Asleep,
    /// Held up inside the kernel, which nearly always means by a disk.
    AwaitingDisk,
    /// Running, or ready to if a core were free.
    Runnable,
}

pub fn stat(pid: i32) -> Option<ProcessStat> {
    let main = read_stat(pid, &format!("/proc/{pid}/stat"))?;
    if main.state != ThreadState::Exited || main.threads == 1 {
        return Some(main);
    }
    // A main thread that has exited shows no memory, though the other threads still have it.
    let Some(live_thread) = threads(pid).find(|thread| *thread != pid) else {
        return Some(main);
    };
    let other = read_stat(pid, &format!("/proc/{live_thread}/stat"))?;
    Some(ProcessStat {
        live_thread,
        ..other
    })
}

fn read_stat(pid: i32, path: &str) -> Option<ProcessStat> {
    let bytes = fs::read(path).ok()?;
    // The name, in brackets, may hold anything. The fields after it are numbered from 3 in proc(5).
    let after_name = bytes.rsplit(|byte| *byte == b')').next()?;
    let fields: Vec<&str> = str::from_utf8(after_name)
        .ok()?
        .split_ascii_whitespace()
        .collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let page = rustix::param::page_size() as u64;
    let ticks = field(16)? + field(17)?;
    Some(ProcessStat {
        pid,
        live_thread: pid,
        parent: field(4)? as i32,
        threads: field(20)?,
        resident: field(24)? * page,
        touched: (field(10)? + field(12)?) * page,
        children_cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        state: match *fields.first()? {
            "R" => ThreadState::Runnable,
            "D" => ThreadState::AwaitingDisk,
            "Z" | "X" => ThreadState::Exited,
            _ => ThreadState::Asleep,
        },
    })
}

impl ProcessStat {
    /// The state of the busiest of its threads.
    pub fn busiest_thread(&self) -> ThreadState {
        let mut busiest = self.state;
        if self.threads == 1 {
            return busiest;
        }
        for thread in threads(self.pid) {
            if busiest == ThreadState::Runnable {
                break;
            }
            let path = format!("/proc/{}/task/{thread}/stat", self.pid);
            if let Some(stat) = read_stat(self.pid, &path) {
                busiest = busiest.max(stat.state);
            }
        }
        busiest
    }
}

pub fn children(pid: i32) -> Vec<i32> {
    if !*LISTS_CHILDREN {
        let all = numbered("/proc").filter_map(stat);
        let own = all.filter(|process| process.parent == pid);
        return own.map(|process| process.pid).collect();
    }
    let mut children = Vec::new();
    for thread in threads(pid) {
        if let Ok(listed) = fs::read_to_string(format!("/proc/{pid}/task/{thread}/children")) {
            children.extend(listed.split_whitespace().flat_map(str::parse::<i32>));
        }
    }
    children
}

/// CPU time to the nanosecond, over all threads, those that have ended included.
pub fn cpu_time(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: both calls only write through pointers to these locals.
    let read = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The number after `name` in a file such as `status` or `vmstat`, which has a name on each line.
pub fn number_named(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        if words.next()? == name {
            words.next()?.parse().ok()
        } else {
            None
        }
    })
}

pub fn threads(pid: i32) -> impl Iterator<Item = i32> {
    numbered(&format!("/proc/{pid}/task"))
}

fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
