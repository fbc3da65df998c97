//! What the machine has to offer, and the limits that the harness inherited.

use bytesize::ByteSize;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::pool;
use crate::model::limits::Limits;
use crate::model::text::counted;

/// Each worker costs the harness about ten descriptors, and there is one for each solution and core.
pub fn raise_descriptor_limit() {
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
    format!("{model}, {}", counted(pool::cores(), "core"))
}

/// A sentence for each limit that solutions inherit from the user's shell, and that could end one
/// which keeps within `limits`.
pub fn low_limits(limits: &Limits) -> Vec<String> {
    // Runtimes reserve far more address space than they use, so any limit on that is too low.
    const ANY: u64 = u64::MAX;
    // The launcher raises the stack and file limits, but only as far as their hard limits. In bash,
    // `ulimit -s N` lowers the hard limit along with the soft one.
    let inherited = [
        (
            "-s",
            "the stack",
            getrlimit(Resource::Stack).maximum,
            limits.memory,
        ),
        (
            "-f",
            "output",
            getrlimit(Resource::Fsize).maximum,
            limits.output,
        ),
        ("-v", "address space", getrlimit(Resource::As).current, ANY),
        ("-d", "data", getrlimit(Resource::Data).current, ANY),
    ];
    let mut low = Vec::new();
    for (flag, what, limit, needed) in inherited {
        if let Some(bytes) = limit.filter(|bytes| *bytes < needed) {
            low.push(format!(
                "`ulimit {flag}` limits {what} to {}",
                ByteSize(bytes)
            ));
        }
    }
    // A worker's CPU time adds up over many inputs, so this limit too is always too low.
    if let Some(seconds) = getrlimit(Resource::Cpu).current {
        low.push(format!("`ulimit -t` limits CPU time to {seconds} s"));
    }
    for sentence in &mut low {
        sentence.push_str(", which can make a right solution fail; use a shell without that limit");
    }
    low
}
