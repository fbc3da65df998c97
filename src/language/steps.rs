//! Runs the commands of one build in the sandbox, and says how they ended.

use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::cache::Cache;
use super::plan::{self, BuildAttempt};
use super::toolchain::Toolchain;
use super::trouble::Trouble;
use crate::model::error::OrFault;
use crate::model::limits::{Limits, MIB};
use crate::process::{Breach, Command, MOST_THREADS, Outcome, Slot, Streams};

pub const BUILD_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 2048 * MIB,
    output: 1024 * MIB,
};
const LONGEST_DIAGNOSTIC: u64 = 16 << 10;

/// This says how one attempt at a build ended, before anything is put in the cache.
pub enum Compiled {
    /// The folder holds the result, and is ready for the cache.
    Finished(TempDir),
    Failed(BuildFailure),
}

/// This says why an attempt gave no program, which decides whether to try again and whom to blame.
pub enum BuildFailure {
    /// The compiler complained, in these words. Another way of building may still work.
    Rejected(String),
    /// The same, but it looks as if the machine may be at fault.
    Suspicious(Trouble, String),
    /// The watchdog stopped it. Another way of building would only take as long again.
    OverLimit(Breach),
}

impl BuildFailure {
    /// What to show the author of the source.
    pub fn into_message(self) -> String {
        let reason = match self {
            BuildFailure::Rejected(message) | BuildFailure::Suspicious(_, message) => {
                return message;
            }
            BuildFailure::OverLimit(Breach::Time | Breach::Wall) => {
                format!("it took more than {:?}", BUILD_LIMITS.time)
            }
            BuildFailure::OverLimit(Breach::Memory) => {
                format!("it used more than {} MiB", BUILD_LIMITS.memory / MIB)
            }
            BuildFailure::OverLimit(Breach::Output) => {
                format!("it wrote more than {} MiB", BUILD_LIMITS.output / MIB)
            }
            BuildFailure::OverLimit(Breach::Threads) => {
                format!("it started more than {MOST_THREADS} threads")
            }
        };
        format!("the build was stopped: {reason}")
    }
}

/// This holds what the steps of one build share: a launcher, a toolchain and the folders they see.
pub struct StepRunner<'a> {
    pub slot: Slot,
    pub cache: &'a Cache,
    pub toolchain: &'a Toolchain,
    /// The folder of the shared parts, once they have been built.
    pub support: Option<PathBuf>,
    pub home: Option<PathBuf>,
}

impl StepRunner<'_> {
    pub fn attempt(&mut self, attempt: &BuildAttempt) -> Result<Compiled> {
        let draft = self.cache.draft()?;
        for (name, text) in &attempt.files {
            let path = draft.path().join(name);
            let written = fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::write(&path, text));
            match written {
                Err(error) if is_due_to_the_name(error.kind()) => {
                    let message = format!("a build cannot have a file named {name}: {error}");
                    return Ok(Compiled::Failed(BuildFailure::Rejected(message)));
                }
                written => written.or_fault("write to the build cache")?,
            }
        }
        for step in &attempt.steps {
            let command = self.command(step, draft.path());
            let streams = Streams::reading(b"")?;
            let outcome = self.slot.run(&command, &streams, &BUILD_LIMITS)?;
            if !outcome.succeeded() {
                let printed = printed(&streams, draft.path())?;
                return Ok(Compiled::Failed(failure(&outcome, &printed)));
            }
        }
        // The sandbox does not let a linker set this. Not every language makes such a file.
        let _ = fs::set_permissions(
            draft.path().join("program"),
            fs::Permissions::from_mode(0o755),
        );
        Ok(Compiled::Finished(draft))
    }

    fn command(&self, step: &[String], folder: &Path) -> Command {
        let support = self.support.as_deref().unwrap_or(folder);
        let values: [(&str, &OsStr); 3] = [
            ("tool", self.toolchain.tool.as_ref()),
            ("dir", folder.as_ref()),
            ("support", support.as_ref()),
        ];
        let mut command = Command {
            argv: step.iter().map(|word| plan::fill(word, &values)).collect(),
            env: vec![("PATH".into(), std::env::var_os("PATH").unwrap_or_default())],
            cwd: Some(folder.into()),
            readable: self.toolchain.readable.clone(),
            writable: vec![folder.into()],
            may_fork: true,
        };
        command.readable.extend(self.support.clone());
        if let Some(home) = &self.home {
            command.env.push(("HOME".into(), home.into()));
            command.writable.push(home.clone());
        }
        command
    }
}

/// A source chooses its headers' names, which may clash with those of the build's own files.
fn is_due_to_the_name(kind: ErrorKind) -> bool {
    use ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
    matches!(
        kind,
        AlreadyExists | InvalidFilename | IsADirectory | NotADirectory
    )
}

fn printed(streams: &Streams, folder: &Path) -> Result<String> {
    let mut bytes = streams.stderr.excerpt(LONGEST_DIAGNOSTIC)?;
    bytes.extend(streams.stdout.excerpt(LONGEST_DIAGNOSTIC)?);
    Ok(String::from_utf8_lossy(&bytes).replace(&format!("{}/", folder.display()), ""))
}

fn failure(outcome: &Outcome, printed: &str) -> BuildFailure {
    if let Some(breach) = outcome.breach {
        return BuildFailure::OverLimit(breach);
    }
    let message = match printed.trim_end() {
        "" => format!("the build failed: {}", outcome.status),
        printed => printed.into(),
    };
    match Trouble::suggested_by(outcome.status, printed) {
        Some(trouble) => BuildFailure::Suspicious(trouble, message),
        None => BuildFailure::Rejected(message),
    }
}
