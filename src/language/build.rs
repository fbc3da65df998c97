//! Carries out a recipe's plan in the sandbox, unless the cache has its result.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::cache::{Cache, Entry};
use super::plan::{self, Attempt, Job, Plan};
use super::program::Program;
use super::table::{Language, Languages};
use super::toolchain::Toolchain;
use crate::model::error::{HarnessFault, OrFault};
use crate::model::limits::{Limits, MIB};
use crate::model::source::{Signature, Source};
use crate::process::{Breach, Command, Sandbox, Slot, Streams};

const BUILD_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 2048 * MIB,
    output: 1024 * MIB,
};
const LONGEST_DIAGNOSTIC: u64 = 16 << 10;

pub struct Builder {
    pub languages: Languages,
    pub cache: Cache,
    sandbox: Sandbox,
    sanitize: bool,
    toolchains: HashMap<String, OnceLock<Option<Toolchain>>>,
    supports: Mutex<HashMap<blake3::Hash, Arc<Entry>>>,
    has_built: AtomicBool,
}

/// What to build a source as.
#[derive(Clone, Copy, Default)]
pub struct Target<'a> {
    /// `None` for a program with its own `main`.
    pub function: Option<&'a Signature>,
    pub traced: bool,
    /// `--sanitize` leaves the problem's own programs alone.
    pub is_solution: bool,
}

pub enum Built {
    Ready(Arc<Program>),
    /// With the compiler's message.
    Failed(String),
    /// With what to install.
    Skipped(String),
}

/// A finished build, or the compiler's message.
type Tried = Result<TempDir, String>;

impl Builder {
    pub fn new(languages: Languages, cache: Cache, sandbox: Sandbox, sanitize: bool) -> Builder {
        let toolchains = languages
            .all()
            .iter()
            .map(|language| (language.name.clone(), OnceLock::new()))
            .collect();
        Builder {
            languages,
            cache,
            sandbox,
            sanitize,
            toolchains,
            supports: Mutex::default(),
            has_built: false.into(),
        }
    }

    /// Where the language's compiler or interpreter is, if it is installed.
    pub fn tool(&self, language: &Language) -> Option<&Path> {
        self.toolchain(language)
            .map(|toolchain| toolchain.tool.as_path())
    }

    fn toolchain(&self, language: &Language) -> Option<&Toolchain> {
        self.toolchains[&language.name]
            .get_or_init(|| Toolchain::find(language, &self.cache))
            .as_ref()
    }

    pub fn build(&self, source: &Source, target: Target) -> Result<Built> {
        let Some(language) = self.languages.of(Path::new(&source.path)) else {
            return Ok(Built::Skipped(
                "its language is not known; add it to ladder.yaml".into(),
            ));
        };
        let Some(toolchain) = self.toolchain(language) else {
            return Ok(Built::Skipped(format!(
                "{} was not found; install {}",
                language.tool, language.install
            )));
        };
        // This is how an ICPC package tells the two Pythons apart.
        let first_line = source.text.lines().next().unwrap_or_default();
        if target.function.is_none()
            && first_line.starts_with("#!")
            && first_line.contains("python2")
        {
            return Ok(Built::Skipped(
                "its first line asks for Python 2, which is not supported".into(),
            ));
        }
        let sanitize = self.sanitize && target.is_solution;
        let job = Job {
            source,
            language,
            toolchain,
            function: target.function,
            traced: target.traced,
            sanitize,
        };
        let plan = match (language.recipe)(&job) {
            Ok(plan) => plan,
            Err(message) => return Ok(Built::Failed(message)),
        };
        let key = key(toolchain, &(&plan.attempts, &plan.support))?;
        let entry = match self.cache.get(&key) {
            Some(entry) => entry,
            None => match self.carry_out(&plan, toolchain)? {
                Ok(draft) => self.cache.commit(&key, draft)?,
                Err(message) => {
                    return Ok(Built::Failed(plan.in_users_terms(&message, &source.path)));
                }
            },
        };
        Ok(Built::Ready(Arc::new(Program {
            language: language.name.clone(),
            shown_path: source.path.clone(),
            entry,
            plan,
            tool: toolchain.tool.clone(),
            readable: toolchain.readable.clone(),
        })))
    }

    fn carry_out(&self, plan: &Plan, toolchain: &Toolchain) -> Result<Tried> {
        self.has_built.store(true, Ordering::Relaxed);
        let mut site = Site {
            slot: Slot::new(self.sandbox)?,
            cache: &self.cache,
            toolchain,
            support: None,
            home: None,
        };
        site.home = plan.keeps_home.then(|| self.cache.home()).transpose()?;
        if let Some(support) = &plan.support {
            // Held while it is built, since the other threads are about to need it too.
            let mut supports = self.supports.lock().unwrap_or_else(PoisonError::into_inner);
            let key = key(toolchain, support)?;
            let entry = match supports
                .get(&key)
                .cloned()
                .or_else(|| self.cache.get(&key).map(Arc::new))
            {
                Some(entry) => entry,
                None => match site.attempt(support)? {
                    Ok(draft) => Arc::new(self.cache.commit(&key, draft)?),
                    failure => return Ok(failure),
                },
            };
            site.support = Some(entry.folder.clone());
            supports.insert(key, entry);
        }
        let mut first_message = None;
        for attempt in &plan.attempts {
            match site.attempt(attempt)? {
                Ok(draft) => return Ok(Ok(draft)),
                Err(message) if message.starts_with(OVER_LIMIT) => return Ok(Err(message)),
                Err(message) => first_message = first_message.or(Some(message)),
            }
        }
        Ok(Err(first_message.unwrap_or_default()))
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if *self.has_built.get_mut() {
            self.cache.prune();
        }
    }
}

fn key(toolchain: &Toolchain, work: &impl serde::Serialize) -> Result<blake3::Hash> {
    Ok(blake3::hash(&serde_json::to_vec(&(
        &toolchain.identity,
        work,
    ))?))
}

const OVER_LIMIT: &str = "the build was stopped: ";

/// Where the steps of one build run.
struct Site<'a> {
    slot: Slot,
    cache: &'a Cache,
    toolchain: &'a Toolchain,
    support: Option<PathBuf>,
    home: Option<PathBuf>,
}

impl Site<'_> {
    fn attempt(&mut self, attempt: &Attempt) -> Result<Tried> {
        let draft = self.cache.draft()?;
        for (name, text) in &attempt.files {
            let path = draft.path().join(name);
            let written = fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| fs::write(&path, text));
            written.or_fault("write to the build cache")?;
        }
        for step in &attempt.steps {
            if let Some(message) = self.step(step, draft.path())? {
                return Ok(Err(message));
            }
        }
        // The sandbox does not let a linker set this.
        let _ = fs::set_permissions(
            draft.path().join("program"),
            fs::Permissions::from_mode(0o755),
        );
        Ok(Ok(draft))
    }

    /// Gives the compiler's message if the step fails.
    fn step(&mut self, step: &[String], folder: &Path) -> Result<Option<String>> {
        let values: [(&str, &OsStr); 3] = [
            ("tool", self.toolchain.tool.as_ref()),
            ("dir", folder.as_ref()),
            (
                "support",
                self.support.as_deref().unwrap_or(folder).as_ref(),
            ),
        ];
        let path = ("PATH".into(), std::env::var_os("PATH").unwrap_or_default());
        let command = Command {
            argv: step.iter().map(|word| plan::fill(word, &values)).collect(),
            env: self
                .home
                .iter()
                .map(|home| ("HOME".into(), home.into()))
                .chain([path])
                .collect(),
            cwd: Some(folder.into()),
            readable: self
                .toolchain
                .readable
                .iter()
                .chain(&self.support)
                .cloned()
                .collect(),
            writable: self.home.iter().cloned().chain([folder.into()]).collect(),
            may_fork: true,
        };
        let streams = Streams::reading(b"")?;
        let outcome = self.slot.run(&command, &streams, &BUILD_LIMITS)?;
        let printed = [
            streams.stderr.excerpt(LONGEST_DIAGNOSTIC)?,
            streams.stdout.excerpt(LONGEST_DIAGNOSTIC)?,
        ]
        .concat();
        let printed =
            String::from_utf8_lossy(&printed).replace(&format!("{}/", folder.display()), "");
        let over = |what: String| Some(format!("{OVER_LIMIT}{what}"));
        Ok(match outcome.breach {
            Some(Breach::Time | Breach::Wall) => {
                over(format!("it took more than {:?}", BUILD_LIMITS.time))
            }
            Some(Breach::Memory) => over(format!(
                "it used more than {} MiB",
                BUILD_LIMITS.memory / MIB
            )),
            Some(Breach::Output | Breach::Threads) => {
                over("it wrote too much, or started too many threads".into())
            }
            None if outcome.succeeded() => None,
            None if printed.contains("No space left on device") => {
                return Err(
                    HarnessFault("cannot build: no space is left on the disk".into()).into(),
                );
            }
            None if printed.trim().is_empty() => {
                Some(format!("the build failed: {}", outcome.status))
            }
            None => Some(printed.trim_end().into()),
        })
    }
}
