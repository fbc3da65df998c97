//! A built program, and the commands that run it.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::messages::Rewording;
use super::reads::CachedBuild;
use crate::language::plan::{self, ProgramServer};
use crate::language::recipes::{customary, customs};
use crate::language::{BuildPlan, Repeats, repeats, stack_for};
use crate::process::fault::OrFault;
use crate::process::limits::Limits;
use crate::process::{Command, Hidden};
use crate::text::{MIB, escape_invalid};

/// A program is a finished build. It hides from the judge how each language is started, and keeps
/// its files in the cache for as long as it lives.
pub struct Program {
    pub language: String,
    /// The multiple of the time limit that a solution in its language gets.
    pub time_factor: f64,
    pub has_big_integers: bool,
    pub wording: Rewording,
    pub build: Arc<CachedBuild>,
    pub plan: BuildPlan,
    pub tool: PathBuf,
    pub readable: Vec<PathBuf>,
    pub hidden: Option<Arc<Hidden>>,
}

impl Program {
    pub fn command(&self, limits: &Limits) -> Command {
        self.filled(&self.plan.run, limits)
    }

    fn filled(&self, words: &[String], limits: &Limits) -> Command {
        let memory = limits.memory.div_ceil(MIB).max(8);
        let numbers = customary(|customs| customs.limit_words)
            .map(|(name, work_out)| (name, work_out(memory)))
            .chain([("memory", memory), ("stack", stack_for(memory))]);
        let numbers = Vec::from_iter(
            numbers.map(|(name, number)| (name, OsString::from(number.to_string()))),
        );
        let dir = self.dir();
        let mut values: Vec<(&str, &OsStr)> =
            vec![("tool", self.tool.as_ref()), ("dir", dir.as_ref())];
        values.extend(
            numbers
                .iter()
                .map(|(name, number)| (*name, number.as_os_str())),
        );
        let env = self.plan.env.iter();
        Command {
            argv: words.iter().map(|word| plan::fill(word, &values)).collect(),
            env: env
                .map(|(name, value)| (name.clone(), plan::fill(value, &values)))
                .collect(),
            readable: [
                &self.readable[..],
                std::slice::from_ref(&self.build.entry.folder),
            ]
            .concat(),
            hidden: self.hidden.clone(),
            ..Command::default()
        }
    }

    /// The folder that holds the copy of its source.
    pub fn dir(&self) -> PathBuf {
        let mut dir = self.build.entry.folder.clone();
        dir.extend(&self.plan.dir());
        dir
    }

    /// A text that changes whenever its sources, its commands or its toolchain do.
    pub fn identity(&self) -> String {
        let key = self.build.entry.folder.file_name().unwrap_or_default();
        format!("{} {:?}", key.display(), self.plan.run)
    }

    pub fn has_server(&self) -> bool {
        self.plan.server.is_some()
    }

    /// The command that keeps it running between inputs: as a server, or as a function's worker.
    pub fn resident_command(&self, limits: &Limits) -> Command {
        match &self.plan.server {
            None => self.command(limits),
            Some(ProgramServer::Reloading(words)) => self.filled(words, limits),
            Some(ProgramServer::Forking) => {
                let mut command = self.command(limits);
                command.may_fork = true;
                command.env.push(("LADDER_SERVER".into(), "1".into()));
                command
            }
        }
    }

    pub fn records_draws(&self) -> bool {
        self.plan.records_draws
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

    pub fn is_stateless(&self) -> bool {
        self.plan.is_stateless
    }

    /// Why a count of its instructions would say little of the source, if that is so.
    pub fn why_uncountable(&self) -> Option<&'static str> {
        if self.plan.has_jit {
            Some("its runtime compiles as it runs, so a count would be mostly the compiler's")
        } else if self.plan.has_background_threads {
            Some("its runtime collects garbage on other threads, so no count would repeat")
        } else {
            None
        }
    }

    pub fn ran_out_of_memory(&self, stderr: &[u8]) -> bool {
        let stderr = String::from_utf8_lossy(stderr);
        customary(|customs| customs.out_of_memory).any(|sign| stderr.contains(sign))
    }

    /// How to mend a crash that comes of a limit in its runtime.
    pub fn advice_on_crash(&self, stderr: &[u8]) -> Option<&'static str> {
        let stderr = String::from_utf8_lossy(stderr);
        let found =
            customary(|customs| customs.crash_advice).find(|(sign, _)| stderr.contains(sign));
        found.map(|(_, advice)| advice)
    }

    /// What a program that was built with the sanitizers was stopped for, and where.
    pub fn sanitizer_finding(&self, stderr: &[u8]) -> Option<String> {
        let within = format!("{}/", self.dir().display());
        let report = escape_invalid(stderr).replace(&within, "");
        let own_place = |place: &str| self.wording.own_place(place);
        let finding =
            customs().find_map(|customs| (customs.sanitizer_finding)(&report, &own_place))?;
        Some(self.wording.of_run(&finding))
    }

    /// Puts the user's own path into a traceback.
    pub fn in_users_terms(&self, stderr: &[u8]) -> String {
        if stderr.is_empty() {
            return String::new();
        }
        let within = format!("{}/", self.dir().display());
        self.wording
            .of_run(&escape_invalid(stderr).replace(&within, ""))
    }

    /// The lines at which its source defines the function, if it does so several times.
    pub fn repeats(&self) -> Result<Option<Repeats>> {
        let path = self.dir().join(repeats::FILE);
        if !path.exists() {
            return Ok(None);
        }
        let note = std::fs::read_to_string(path).or_fault("read a build's note")?;
        Ok(Repeats::from_note(&note))
    }
}
