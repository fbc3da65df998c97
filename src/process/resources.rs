//! What the machine has to offer, and the limits that the harness inherited.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::pool;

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
    format!("{model}, {} cores", pool::cores())
}

/// The most stack, in bytes, that a solution can be given, or `None` if there is no such limit.
/// In bash, `ulimit -s N` lowers this hard limit along with the soft one.
#[allow(dead_code)]
pub fn hard_stack_limit() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}
