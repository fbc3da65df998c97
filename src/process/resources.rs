//! What the machine has to offer, and the limits that the harness inherited.

use std::fmt;
use std::sync::LazyLock;

use bytesize::ByteSize;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::limits::Limits;
use super::pool;
use crate::text::counted;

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

/// A limit that programs inherit from the user's shell, and that the harness cannot lift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ulimit {
    Stack(u64),
    FileSize(u64),
    AddressSpace(u64),
    Data(u64),
    CpuSeconds(u64),
}

impl Ulimit {
    /// The shell's limits that could end a program which keeps within `limits`.
    pub fn below(limits: &Limits) -> impl Iterator<Item = Ulimit> {
        // Each run asks, and nothing changes them.
        static INHERITED: LazyLock<Vec<Ulimit>> = LazyLock::new(Ulimit::inherited);
        INHERITED.iter().copied().filter(|limit| match *limit {
            Ulimit::Stack(bytes) => bytes < limits.memory,
            Ulimit::FileSize(bytes) => bytes < limits.output,
            // Runtimes reserve far more than they use, and a worker's time adds up over many inputs.
            Ulimit::AddressSpace(_) | Ulimit::Data(_) | Ulimit::CpuSeconds(_) => true,
        })
    }

    /// The launcher raises the stack and file limits, but only as far as their hard limits. In bash,
    /// `ulimit -s N` lowers the hard limit along with the soft one.
    fn inherited() -> Vec<Ulimit> {
        let all = [
            getrlimit(Resource::Stack).maximum.map(Ulimit::Stack),
            getrlimit(Resource::Fsize).maximum.map(Ulimit::FileSize),
            getrlimit(Resource::As).current.map(Ulimit::AddressSpace),
            getrlimit(Resource::Data).current.map(Ulimit::Data),
            getrlimit(Resource::Cpu).current.map(Ulimit::CpuSeconds),
        ];
        all.into_iter().flatten().collect()
    }
}

impl fmt::Display for Ulimit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (flag, what, most) = match *self {
            Ulimit::Stack(bytes) => ('s', "the stack", ByteSize(bytes).to_string()),
            Ulimit::FileSize(bytes) => ('f', "output", ByteSize(bytes).to_string()),
            Ulimit::AddressSpace(bytes) => ('v', "address space", ByteSize(bytes).to_string()),
            Ulimit::Data(bytes) => ('d', "data", ByteSize(bytes).to_string()),
            Ulimit::CpuSeconds(seconds) => ('t', "CPU time", format!("{seconds} s")),
        };
        write!(
            out,
            "`ulimit -{flag}` limits {what} to {most}, which can make a right solution fail; \
             use a shell without that limit"
        )
    }
}

pub fn low_limits(limits: &Limits) -> Vec<String> {
    Ulimit::below(limits)
        .map(|limit| limit.to_string())
        .collect()
}
