//! A built program, and the commands that run it.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::cache::CacheEntry;
use super::plan::{self, BuildPlan};
use crate::model::limits::{Limits, MIB};
use crate::model::text::escape_invalid;
use crate::process::Command;

/// What runtimes print when an allocation fails.
const OUT_OF_MEMORY: &[&str] = &[
    "java.lang.OutOfMemoryError",
    "JavaScript heap out of memory",
    "std::bad_alloc",
    "\nMemoryError",
    "memory allocation of ",
];
/// The JVM refuses a larger stack.
const LARGEST_STACK_MIB: u64 = 1024;

/// A program is a finished build. It hides from the judge how each language is started, and keeps
/// its files in the cache for as long as it lives.
pub struct Program {
    pub language: String,
    pub(super) shown_path: String,
    pub(super) entry: CacheEntry,
    pub(super) plan: BuildPlan,
    pub(super) tool: PathBuf,
    pub(super) readable: Vec<PathBuf>,
}

impl Program {
    pub fn command(&self, limits: &Limits) -> Command {
        let memory = limits.memory.div_ceil(MIB).max(8);
        let stack = memory.min(LARGEST_STACK_MIB);
        // node must stop short of the real end of the stack.
        let numbers =
            [memory, stack, stack * 1000].map(|number| OsString::from(number.to_string()));
        let values: [(&str, &OsStr); 5] = [
            ("tool", self.tool.as_ref()),
            ("dir", self.entry.folder.as_ref()),
            ("memory", &numbers[0]),
            ("stack", &numbers[1]),
            ("stack_kib", &numbers[2]),
        ];
        Command {
            argv: self
                .plan
                .run
                .iter()
                .map(|word| plan::fill(word, &values))
                .collect(),
            env: self
                .plan
                .env
                .iter()
                .map(|(name, value)| (name.clone(), value.into()))
                .collect(),
            readable: self
                .readable
                .iter()
                .chain([&self.entry.folder])
                .cloned()
                .collect(),
            ..Command::default()
        }
    }

    pub fn can_fork(&self, with_arguments: bool) -> bool {
        self.plan.has_fork_server && (self.plan.forks_take_arguments || !with_arguments)
    }

    /// The command that starts it as a fork server.
    pub fn fork_server(&self, limits: &Limits) -> Command {
        let mut command = Command {
            may_fork: true,
            ..self.command(limits)
        };
        command.env.push(("LADDER_FORK_SERVER".into(), "1".into()));
        command
    }

    /// The limits on the whole process, runtime included.
    pub fn process_limits(&self, limits: &Limits) -> Limits {
        Limits {
            memory: limits.memory + self.plan.runtime_memory,
            ..*limits
        }
    }

    pub fn has_jit(&self) -> bool {
        self.plan.has_jit
    }

    pub fn ran_out_of_memory(&self, stderr: &[u8]) -> bool {
        let stderr = String::from_utf8_lossy(stderr);
        OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign))
    }

    /// Puts the user's own path into a traceback.
    pub fn in_users_terms(&self, stderr: &[u8]) -> String {
        if stderr.is_empty() {
            return String::new();
        }
        let within = format!("{}/", self.entry.folder.display());
        let message = escape_invalid(stderr).replace(&within, "");
        self.plan.in_users_terms(&message, &self.shown_path)
    }
}
