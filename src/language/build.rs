//! Carries out a recipe's plan in the sandbox, unless the cache has its result.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use anyhow::Result;

use super::blame::{self, Author};
use super::cache::{Cache, CacheEntry};
use super::plan::{BuildAttempt, BuildJob, BuildPlan};
use super::program::Program;
use super::recipes;
use super::steps::{BuildFailure, Compiled, StepRunner};
use super::table::{Language, Languages};
use super::toolchain::{Lookup, Toolchain};
use crate::model::error::{HarnessFault, OrFault};
use crate::model::source::{Signature, Source};
use crate::process::{Sandbox, Slot};

/// One builder serves all the threads of a command, so that they share toolchains and the cache.
pub struct Builder {
    pub languages: Languages,
    pub cache: Cache,
    sandbox: Sandbox,
    sanitize: bool,
    toolchains: HashMap<String, OnceLock<Lookup>>,
    supports: Mutex<HashMap<blake3::Hash, CacheEntry>>,
    /// Every attempt holds this for reading, so one that holds it for writing builds alone.
    machine: RwLock<()>,
    has_built: AtomicBool,
}

/// The target says what to build a source as, since one file can be a function, a traced function
/// or a whole program.
#[derive(Clone, Copy, Default)]
pub struct Target<'a> {
    /// `None` for a program with its own `main`.
    pub function: Option<&'a Signature>,
    pub traced: bool,
    /// `--sanitize` leaves the problem's own programs alone.
    pub is_solution: bool,
}

/// This says what became of a source. A failure of the machine is a `HarnessFault`, and none of
/// these.
pub enum Built {
    Ready(Arc<Program>),
    /// The source is at fault, and this is the compiler's message.
    Failed(String),
    /// Its language cannot be built here, and this says what to install.
    Skipped(String),
}

/// The parts that builds share, such as a precompiled header.
enum Support {
    Ready(PathBuf),
    /// The flags in `ladder.yaml` can make them fail.
    Failed(BuildFailure),
}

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
            machine: RwLock::default(),
            has_built: false.into(),
        }
    }

    /// Where the language's compiler or interpreter is, if it is installed.
    pub fn tool(&self, language: &Language) -> Option<&Path> {
        match self.look_up(language) {
            Lookup::Found(toolchain) => Some(&toolchain.tool),
            Lookup::Missing | Lookup::Failed(_) => None,
        }
    }

    fn look_up(&self, language: &Language) -> &Lookup {
        self.toolchains[&language.name].get_or_init(|| Toolchain::find(language, &self.cache))
    }

    pub fn build(&self, source: &Source, target: Target) -> Result<Built> {
        let Some(language) = self.languages.of(Path::new(&source.path)) else {
            return Ok(Built::Skipped(
                "its language is not known; add it to ladder.yaml".into(),
            ));
        };
        let toolchain = match self.look_up(language) {
            Lookup::Found(toolchain) => toolchain,
            Lookup::Missing => {
                let advice = format!(
                    "{} was not found; install {}",
                    language.tool, language.install
                );
                return Ok(Built::Skipped(advice));
            }
            Lookup::Failed(cause) => {
                return Err(HarnessFault(format!("cannot run {}: {cause}", language.tool)).into());
            }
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
        let job = BuildJob {
            source,
            language,
            toolchain,
            function: target.function,
            traced: target.traced,
            sanitize,
        };
        let plan = match recipes::plan(&job) {
            Ok(plan) => plan,
            Err(message) => return Ok(Built::Failed(message)),
        };
        if let Err(why) = plan.check_commands() {
            return Ok(Built::Failed(format!("{}: {why}", source.path)));
        }
        let key = key(toolchain, &(&plan.attempts, &plan.support))?;
        let entry = match self.cache.get(&key) {
            Some(entry) => entry,
            None => match self.carry_out(&plan, &job)? {
                Compiled::Finished(draft) => self.cache.commit(&key, draft)?,
                Compiled::Failed(failure) => {
                    let message = plan.in_users_terms(&failure.into_message(), &source.path);
                    return Ok(Built::Failed(message));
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

    fn carry_out(&self, plan: &BuildPlan, job: &BuildJob) -> Result<Compiled> {
        self.has_built.store(true, Ordering::Relaxed);
        let mut runner = StepRunner {
            slot: Slot::new(self.sandbox)?,
            cache: &self.cache,
            toolchain: job.toolchain,
            support: None,
            home: plan.keeps_home.then(|| self.cache.home()).transpose()?,
        };
        if let Some(support) = &plan.support {
            match self.support(&mut runner, support)? {
                Support::Ready(folder) => runner.support = Some(folder),
                Support::Failed(failure) => return Ok(Compiled::Failed(failure)),
            }
        }
        let empty_program = attempts_at_empty_program(job)?;
        let author = Author::User {
            text: &job.source.text,
            empty_program: &empty_program,
        };
        let mut first_failure = None;
        for attempt in &plan.attempts {
            match self.attempt(&mut runner, attempt, author)? {
                Compiled::Failed(
                    failure @ (BuildFailure::Rejected(_) | BuildFailure::Suspicious(..)),
                ) => first_failure = first_failure.or(Some(failure)),
                last @ (Compiled::Finished(_) | Compiled::Failed(BuildFailure::OverLimit(_))) => {
                    return Ok(last);
                }
            }
        }
        let failure = first_failure.expect("every recipe gives an attempt");
        Ok(Compiled::Failed(failure))
    }

    fn support(&self, runner: &mut StepRunner, support: &BuildAttempt) -> Result<Support> {
        // The lock is held while they are built, since other threads are about to need them too.
        let mut supports = self.supports.lock().unwrap_or_else(PoisonError::into_inner);
        let key = key(runner.toolchain, support)?;
        if let Some(entry) = supports.get(&key) {
            return Ok(Support::Ready(entry.folder.clone()));
        }
        let entry = match self.cache.get(&key) {
            Some(entry) => entry,
            None => match self.attempt(runner, support, Author::Harness)? {
                Compiled::Finished(draft) => self.cache.commit(&key, draft)?,
                Compiled::Failed(failure @ BuildFailure::OverLimit(_)) => {
                    return Err(blame::machine_fault(runner, failure));
                }
                Compiled::Failed(failure) => return Ok(Support::Failed(failure)),
            },
        };
        let folder = entry.folder.clone();
        supports.insert(key, entry);
        Ok(Support::Ready(folder))
    }

    /// A failure that this returns is not the machine's doing.
    fn attempt(
        &self,
        runner: &mut StepRunner,
        attempt: &BuildAttempt,
        author: Author,
    ) -> Result<Compiled> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let compiled = runner.attempt(attempt)?;
        drop(shared);
        match compiled {
            Compiled::Failed(failure) if blame::is_suspicious(&failure) => {
                // The other builds may be what has used up the memory or the processes.
                let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
                blame::try_again(runner, attempt, author, failure)
            }
            compiled => Ok(compiled),
        }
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

/// These use the same flags as `job`, and so the same shared parts.
fn attempts_at_empty_program(job: &BuildJob) -> Result<Vec<BuildAttempt>> {
    let source = Source {
        path: job.source.path.clone(),
        text: job.language.empty_text().unwrap_or("").into(),
        companions: Default::default(),
    };
    let empty = BuildJob {
        source: &source,
        function: None,
        traced: false,
        ..*job
    };
    let plan = recipes::plan(&empty).or_fault("plan an empty program")?;
    Ok(plan.attempts)
}
