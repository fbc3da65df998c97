//! What the kernel says of running processes.

use std::time::Duration;

pub struct Stat {
    pub pid: i32,
    pub parent: i32,
    pub group: i32,
    pub threads: u64,
    pub resident: u64,
    /// To the clock tick, with that of the children it has waited for.
    pub cpu: Duration,
}

pub fn stat(pid: i32) -> Option<Stat> {
    let bytes = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The name, in brackets, may hold anything. The fields after it are numbered from 3 in proc(5).
    let after_name = bytes.rsplit(|byte| *byte == b')').next()?;
    let fields: Vec<&str> = str::from_utf8(after_name)
        .ok()?
        .split_ascii_whitespace()
        .collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
    Some(Stat {
        pid,
        parent: field(4)? as i32,
        group: field(5)? as i32,
        threads: field(20)?,
        resident: field(24)? * rustix::param::page_size() as u64,
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
    })
}

pub fn all() -> impl Iterator<Item = Stat> {
    numbered("/proc".into()).filter_map(stat)
}

/// CPU time to the nanosecond, over all threads.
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

/// The longest that any of its threads has waited for a free core.
pub fn time_queued(pid: i32) -> Duration {
    let queued = |thread: i32| {
        let text = std::fs::read_to_string(format!("/proc/{pid}/task/{thread}/schedstat")).ok()?;
        text.split(' ')
            .nth(1)?
            .parse()
            .ok()
            .map(Duration::from_nanos)
    };
    numbered(format!("/proc/{pid}/task"))
        .filter_map(queued)
        .max()
        .unwrap_or_default()
}

fn numbered(folder: String) -> impl Iterator<Item = i32> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
