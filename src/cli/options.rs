//! The flags that every command takes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::check_flags::CheckFlags;
use crate::report::repeat::Repeat;
use crate::text::{parse_bytes, parse_duration};
use crate::workspace::LoadedProblem;
use crate::workspace::store::regressions::Regressions;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// Work as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// Choose solutions by name, glob or file path; may be repeated
    #[arg(
        short,
        long = "solution",
        global = true,
        value_name = "GLOB",
        allow_hyphen_values = true
    )]
    pub solutions: Vec<String>,
    /// Use a class's work as the solutions: each file, folder or archive in DIR, which may be an archive too, is one
    #[arg(long, global = true, value_name = "DIR")]
    pub submissions: Option<PathBuf>,
    /// Keep to what differs from this git revision, and hold each edited solution to its old self
    #[arg(
        long,
        global = true,
        value_name = "REV",
        conflicts_with = "submissions"
    )]
    pub since: Option<String>,
    /// How many programs run at once [default: the number of cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// CPU time for one run, such as 2s or 500ms
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Memory for one run, such as 256MiB
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_bytes)]
    pub memory_limit: Option<u64>,
    /// Write the results as JSON; - is stdout
    #[arg(long, global = true, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, global = true, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write the results as one HTML page
    #[arg(long, global = true, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Let an output flag replace a file that ladder did not write
    #[arg(long, global = true)]
    pub force: bool,
    /// Build C and C++ with the address and undefined-behaviour sanitizers, and Rust with overflow checks
    #[arg(long, global = true)]
    pub sanitize: bool,
    /// Run Python with PyPy
    #[arg(long, global = true)]
    pub pypy: bool,
    /// Run programs without confinement
    #[arg(long, global = true, conflicts_with = "require_sandbox")]
    pub no_sandbox: bool,
    /// Refuse to run programs unless the kernel can enforce all of the confinement
    #[arg(long, global = true)]
    pub require_sandbox: bool,
    /// Exit 2 if anything was unchecked, skipped or passed over
    #[arg(long, global = true)]
    pub strict: bool,
    /// Show every failure, expected ones too, and what accepted runs printed
    #[arg(short, long, global = true)]
    pub verbose: bool,
    #[command(flatten)]
    pub checking: CheckFlags,
}

/// The flags of the commands that save counterexamples.
#[derive(clap::Args, Clone, Copy)]
pub struct SaveFlags {
    /// Report counterexamples without saving them
    #[arg(long, overrides_with = "no_save")]
    pub no_save: bool,
    /// Save counterexamples under --submissions too, and in a folder that is judged as it lies
    #[arg(long, conflicts_with = "no_save")]
    save: bool,
}

impl SaveFlags {
    /// Where the problem's counterexamples go, if they are saved.
    pub fn place<'a>(
        self,
        options: &Options,
        loaded: &'a LoadedProblem,
    ) -> Option<&'a Regressions> {
        let is_trusted = options.submissions.is_none() && loaded.problem.unconfirmed.is_none();
        let saves = self.save || !self.no_save && is_trusted && !loaded.stays_clean;
        saves.then_some(&loaded.regressions)
    }

    /// A source that was found in a tree would get its counterexample saved if it were named.
    pub fn repeat(self, options: &Options, is_in_tree: bool) -> Repeat {
        Repeat {
            no_save: self.no_save || is_in_tree && !self.save,
            ..options.repeat()
        }
    }
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Each flag that has a value, followed by that value.
pub fn given_flags(flags: &[(&str, &Option<String>)]) -> impl Iterator<Item = String> {
    let given = flags.iter();
    given
        .filter_map(|(flag, value)| Some([flag.to_string(), (*value).clone()?]))
        .flatten()
}

impl Options {
    /// The files that these flags ask for, stdout included.
    pub fn outputs(&self) -> Vec<PathBuf> {
        [&self.json, &self.junit, &self.html]
            .into_iter()
            .flatten()
            .cloned()
            .collect()
    }

    pub fn repeat(&self) -> Repeat {
        let common = [
            (
                "-C",
                &self
                    .directory
                    .as_ref()
                    .map(|folder| folder.display().to_string()),
            ),
            (
                "--submissions",
                &self
                    .submissions
                    .as_ref()
                    .map(|folder| folder.display().to_string()),
            ),
            (
                "--time-limit",
                &self
                    .time_limit
                    .map(|time| format!("{}s", time.as_secs_f64())),
            ),
            (
                "--memory-limit",
                &self
                    .memory_limit
                    .map(|bytes| format!("{}KiB", bytes / 1024)),
            ),
        ];
        let switches = [
            ("--sanitize", self.sanitize),
            ("--pypy", self.pypy),
            ("--no-sandbox", self.no_sandbox),
        ];
        Repeat {
            stress_flags: given_flags(&[("--since", &self.since)]).collect(),
            no_save: false,
            flags: given_flags(&common)
                .chain(
                    switches
                        .iter()
                        .filter(|(_, is_on)| *is_on)
                        .map(|(flag, _)| flag.to_string()),
                )
                .chain(self.checking.words())
                .collect(),
        }
    }
}
