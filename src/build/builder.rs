//! Carries out a recipe's plan in the sandbox, unless the cache has its result.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, RwLock};
use std::time::SystemTime;

use anyhow::Result;
use parking_lot::Mutex;

use super::cache::Cache;
use super::compile::{
    Attempter, Author, BuildFailure, Compiled, StepRunner, broken_toolchain, machine_fault,
};
use super::failed;
use super::lacks::{self, Lacks};
use super::load::OffLimits;
use super::lookup::{self, Lookup};
use super::messages::Rewording;
use super::program::Program;
use super::reads::{self, CachedBuild, Reads};
use crate::input::Signature;
use crate::language::recipes::{self, customary};
use crate::language::{
    BuildJob, BuildPlan, Language, Languages, SWITCH, SharedParts, Source, Toolchain, Unbuildable,
};
use crate::problem::Problem;
use crate::process::fault::{HarnessFault, OrFault};
use crate::process::{Hidden, Sandbox, Slot};

/// One builder serves all the threads of a command, so that they share toolchains and the cache.
pub struct Builder {
    pub languages: Languages,
    pub cache: Cache,
    /// The language of scripted helpers. No extension chooses it, so it is not in the table.
    script: Language,
    pub(super) sandbox: Sandbox,
    pub(super) sanitize: bool,
    toolchains: HashMap<String, OnceLock<Lookup<Installed>>>,
    supports: Mutex<HashMap<blake3::Hash, Arc<CachedBuild>>>,
    /// By each source's path, the files outside it that its compiler read, or may have.
    reads: Mutex<HashMap<String, Reads>>,
    /// What is hidden from the solutions of the latest problem, after that problem's name.
    hidden: Mutex<Option<(Arc<str>, Arc<Hidden>)>>,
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
    /// The problem that it solves. A problem's own programs have none: nothing is hidden from them,
    /// and `--sanitize` leaves them alone.
    pub solves: Option<&'a Problem>,
    /// Whether it is built with the sanitizers and for a debugger.
    pub is_debugged: bool,
    pub is_profiled: bool,
    /// Whether it is built with the sanitizers, whatever the command line says.
    pub is_sanitized: bool,
    pub is_generator: bool,
    pub prefers_faster_runtime: bool,
}

/// What became of a source. A failure of the machine is a `HarnessFault`, and none of
/// these.
pub enum Built {
    Ready(Arc<Program>),
    /// The compiler's message, where the source is at fault.
    Failed(String),
    /// What to install, since its language cannot be built here.
    Skipped(String),
}

/// A toolchain, with what this command has learnt of it.
pub(super) struct Installed {
    pub toolchain: Toolchain,
    lacks: OnceLock<Lacks>,
    /// Whether an empty program has been built, without and with the sanitizers.
    has_built_empty: [AtomicBool; 2],
    pub has_run_empty: Mutex<bool>,
}

/// Whether a build may come from the cache.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reuse {
    Cached,
    Never,
}

enum Product {
    Ready(Arc<CachedBuild>),
    /// The compiler's complaint of the source.
    Failed(String),
    /// Its complaint of an empty program, or of the harness's own parts.
    Broken(String),
}

impl Installed {
    pub fn lacks(&self, language: &Language) -> &Lacks {
        (self.lacks).get_or_init(|| Lacks::of(&self.toolchain, language.recipe.versions))
    }
}

impl Builder {
    pub fn new(languages: Languages, cache: Cache, sandbox: Sandbox, sanitize: bool) -> Builder {
        let script = Language::of(&recipes::script::SCRIPT);
        let toolchains = languages
            .all()
            .iter()
            .chain([&script])
            .map(|language| (language.name.clone(), OnceLock::new()))
            .collect();
        Builder {
            languages,
            script,
            cache,
            sandbox,
            sanitize,
            toolchains,
            supports: Mutex::default(),
            reads: Mutex::default(),
            hidden: Mutex::default(),
            machine: RwLock::default(),
            has_built: false.into(),
        }
    }

    /// The language's compiler or interpreter, if it is there, however old it is.
    pub fn toolchain(&self, language: &Language) -> Option<&Toolchain> {
        match self.look_up(language) {
            Lookup::Found(installed) => Some(&installed.toolchain),
            Lookup::Missing | Lookup::Failed(_) => None,
        }
    }

    /// Whether sources in the language will be built, and not skipped.
    pub fn has_toolchain(&self, language: &Language) -> bool {
        matches!(self.installed(language), Ok(Ok(_)))
    }

    /// The language's toolchain, or else what to install.
    pub(super) fn installed(&self, language: &Language) -> Result<Result<&Installed, String>> {
        let (tool, recipe) = (&language.tool, language.recipe);
        let installed = match self.look_up(language) {
            Lookup::Found(installed) => installed,
            Lookup::Missing => {
                return Ok(Err(format!(
                    "{tool} was not found; install {}",
                    language.install
                )));
            }
            Lookup::Failed(cause) => {
                return Err(HarnessFault(format!("cannot run {tool}: {cause}")).into());
            }
        };
        Ok(
            match (&installed.toolchain.version, recipe.versions.oldest) {
                (Some(version), Some(oldest)) if version.is_before(oldest) => Err(format!(
                    "{} {version} is too old; install {}",
                    recipe.versions.product, recipe.install
                )),
                _ => Ok(installed),
            },
        )
    }

    /// The files that the compilers have read where they lie, by the paths of the sources.
    pub fn take_reads(&self) -> HashMap<String, Reads> {
        std::mem::take(&mut self.reads.lock())
    }

    fn look_up(&self, language: &Language) -> &Lookup<Installed> {
        self.toolchains[&language.name].get_or_init(|| match lookup::find(language, &self.cache) {
            Lookup::Found(toolchain) => Lookup::Found(Installed {
                toolchain,
                lacks: OnceLock::new(),
                has_built_empty: Default::default(),
                has_run_empty: Mutex::default(),
            }),
            Lookup::Missing => Lookup::Missing,
            Lookup::Failed(cause) => Lookup::Failed(cause),
        })
    }

    /// A source that asks for a faster runtime in its first line gets it, where it is installed. So
    /// does one whose problem prefers it, unless the user has chosen a tool.
    fn language_of(&self, source: &Source, prefers_faster: bool) -> Option<&Language> {
        let language = match &source.language {
            Some(name) if *name == self.script.name => &self.script,
            _ => self.languages.of_source(source)?,
        };
        if let Some(runtime) = &language.recipe.faster_runtime
            && (asks_for(source, runtime.name)
                || prefers_faster && suits_faster_runtime(language, source))
            && let Some(faster) = self.languages.named(runtime.name)
            && self.has_toolchain(faster)
        {
            return Some(faster);
        }
        Some(language)
    }

    /// Whether a problem that prefers a faster runtime would have run the source with it, were it installed.
    pub fn lacks_faster_runtime(&self, source: &Source) -> bool {
        let language = self.language_of(source, true);
        language.is_some_and(|language| suits_faster_runtime(language, source))
    }

    /// Whether the source's language has run-time checks that an ordinary build leaves out.
    pub fn has_sanitizers(&self, source: &Source) -> bool {
        self.language_of(source, false)
            .is_some_and(|language| language.recipe.has_sanitizers)
    }

    pub fn build(&self, source: &Source, target: Target) -> Result<Built> {
        let Some(language) = self.language_of(source, target.prefers_faster_runtime) else {
            return Ok(Built::Skipped(match &source.language {
                Some(name) => format!("its language, {name}, is not known; add it to ladder.yaml"),
                None => "its language is not known; add it to ladder.yaml".into(),
            }));
        };
        let installed = match self.installed(language)? {
            Ok(installed) => installed,
            Err(advice) => return Ok(Built::Skipped(advice)),
        };
        let mut unsupported = customary(|customs| customs.unsupported_interpreters);
        if target.function.is_none()
            && let Some((_, why)) = unsupported.find(|(name, _)| asks_for(source, name))
        {
            return Ok(Built::Skipped(why.into()));
        }
        let tracing = language.recipe.tracing.as_ref();
        let with_trace_calls = tracing.and_then(|tracing| tracing.prepare(source, target.traced));
        let hidden = target.solves.map(|problem| self.hidden_in(problem));
        let job = BuildJob {
            source: with_trace_calls.as_ref().unwrap_or(source),
            setup: &language.setup,
            toolchain: &installed.toolchain,
            function: target.function,
            traced: target.traced,
            sanitize: self.sanitize && target.solves.is_some()
                || target.is_debugged
                || target.is_sanitized,
            is_debugged: target.is_debugged,
            is_profiled: target.is_profiled,
            is_generator: target.is_generator,
            hidden: hidden.as_ref(),
        };
        self.build_job(language, installed, &job, Reuse::Cached)
    }

    fn hidden_in(&self, problem: &Problem) -> Arc<Hidden> {
        let mut latest = self.hidden.lock();
        match &*latest {
            Some((name, hidden)) if Arc::ptr_eq(name, &problem.name) => hidden.clone(),
            _ => {
                let hidden = OffLimits::new(problem, &self.languages).hidden();
                latest
                    .insert((problem.name.clone(), hidden.into()))
                    .1
                    .clone()
            }
        }
    }

    pub(super) fn build_job(
        &self,
        language: &Language,
        installed: &Installed,
        job: &BuildJob,
        reuse: Reuse,
    ) -> Result<Built> {
        let source = job.source;
        let mut plan = match language.plan(job) {
            Ok(plan) => plan,
            Err(why @ Unbuildable::NoDriver { .. }) => return Ok(Built::Skipped(why.to_string())),
            Err(why) => return Ok(Built::Failed(format!("{}: {why}", source.path))),
        };
        if job.traced {
            plan.env.push((SWITCH.into(), "1".into()));
        }
        let wording = Rewording::new(source, &plan);
        let key = key(job.toolchain, &(&plan.attempts, &plan.support))?;
        let known = match reuse {
            Reuse::Cached => self.recall(&key, &plan)?,
            Reuse::Never => None,
        };
        let product = match known {
            Some(product) => product,
            None => self.carry_out(language, installed, &plan, job, &key)?,
        };
        let read = match &product {
            Product::Ready(build) => build.reads.clone(),
            Product::Failed(_) | Product::Broken(_) => {
                reads::all_below(&job.setup.read, &self.cache)
            }
        };
        let mut reads = self.reads.lock();
        reads.entry(source.path.clone()).or_default().extend(read);
        Ok(match product {
            Product::Ready(build) => Built::Ready(Arc::new(Program {
                language: language.name.clone(),
                time_factor: job.setup.settings.time_factor.unwrap_or(1.0),
                has_big_integers: language.recipe.has_big_integers,
                wording,
                build,
                plan,
                tool: job.toolchain.tool.clone(),
                readable: [&job.toolchain.readable[..], &source.read_in_place].concat(),
                hidden: job.hidden.cloned(),
            })),
            Product::Failed(ref complaint) | Product::Broken(ref complaint) => {
                let message = wording.of_build(complaint);
                let quoting = lacks::with_named_lines(&message, &source.path, &source.text);
                match installed.lacks(language).advice(&quoting) {
                    Some(advice) if !wording.tells_of_refusal(complaint) => Built::Skipped(advice),
                    _ if matches!(product, Product::Failed(_)) => Built::Failed(message),
                    _ => return Err(broken_toolchain(&job.toolchain.tool, "build", &message)),
                }
            }
        })
    }

    fn recall(&self, key: &blake3::Hash, plan: &BuildPlan) -> Result<Option<Product>> {
        Ok(match reads::find(&self.cache, key) {
            Some(build) => Some(Product::Ready(build.into())),
            None => failed::find(&self.cache, &failed::key(key, plan)?).map(Product::Failed),
        })
    }

    fn carry_out(
        &self,
        language: &Language,
        installed: &Installed,
        plan: &BuildPlan,
        job: &BuildJob,
        key: &blake3::Hash,
    ) -> Result<Product> {
        self.has_built.store(true, Ordering::Relaxed);
        let started = SystemTime::now();
        let runner = StepRunner {
            slot: Slot::new(self.sandbox)?,
            cache: &self.cache,
            toolchain: job.toolchain,
            support: None,
            home: plan.keeps_home.then(|| self.cache.home()).transpose()?,
            read_in_place: &job.source.read_in_place,
            hidden: job.hidden,
            read: Reads::new(),
        };
        let mut attempter = Attempter {
            runner,
            machine: &self.machine,
            has_met_trouble: false,
        };
        if let Some(parts) = &plan.support {
            let support = match self.support(&mut attempter, parts)? {
                Product::Ready(support) => support,
                failed => return Ok(failed),
            };
            attempter.runner.support = Some(support.entry.folder.clone());
            // The compiler does not list what is inside a precompiled header.
            attempter.runner.read.clone_from(&support.reads);
        }
        let empty_plan = plan_of_empty_program(language, job)?;
        let author = Author::User {
            text: &job.source.text,
            empty_program: &empty_plan.attempts,
        };
        let compiled = attempter.attempt_all(plan, author)?;
        let mut read = std::mem::take(&mut attempter.runner.read);
        if plan.reads_unlisted_files {
            read.extend(reads::all_below(&job.setup.read, &self.cache));
        }
        let complaint = match compiled {
            Compiled::Finished(draft) => {
                let build = reads::keep(&self.cache, key, draft, read, started)?;
                return Ok(Product::Ready(build.into()));
            }
            // Nothing is known of an added language: neither an empty program, nor what its builds read.
            Compiled::Failed(BuildFailure::Rejected(complaint))
                if language.recipe.empty_program.is_some() =>
            {
                complaint
            }
            Compiled::Failed(failure) => return Ok(Product::Failed(failure.into_message())),
        };
        let has_built_empty = &installed.has_built_empty[usize::from(job.sanitize)];
        if !has_built_empty.load(Ordering::Relaxed) {
            if let Compiled::Failed(failure) =
                attempter.attempt_all(&empty_plan, Author::Harness)?
            {
                return Ok(Product::Broken(failure.into_message()));
            }
            has_built_empty.store(true, Ordering::Relaxed);
        }
        if !attempter.has_met_trouble {
            failed::keep(
                &self.cache,
                &failed::key(key, plan)?,
                &complaint,
                read,
                started,
            )?;
        }
        Ok(Product::Failed(complaint))
    }

    fn support(&self, attempter: &mut Attempter, parts: &SharedParts) -> Result<Product> {
        // The lock is held while they are built, since other threads are about to need them too.
        let mut supports = self.supports.lock();
        let key = key(attempter.runner.toolchain, parts)?;
        if let Some(build) = supports.get(&key) {
            return Ok(Product::Ready(build.clone()));
        }
        let (attempt, author) = match parts {
            SharedParts::Own(attempt) => (attempt, Author::Harness),
            SharedParts::Users(attempt) => {
                let author = Author::User {
                    text: "",
                    empty_program: &[],
                };
                (attempt, author)
            }
        };
        let started = SystemTime::now();
        let build = match reads::find(&self.cache, &key) {
            Some(build) => build,
            None => match (attempter.attempt(attempt, author)?, author) {
                (Compiled::Finished(draft), _) => {
                    let read = std::mem::take(&mut attempter.runner.read);
                    reads::keep(&self.cache, &key, draft, read, started)?
                }
                (Compiled::Failed(failure @ BuildFailure::OverLimit(_)), Author::Harness) => {
                    return Err(machine_fault(&attempter.runner, failure));
                }
                (Compiled::Failed(failure), Author::Harness) => {
                    return Ok(Product::Broken(failure.into_message()));
                }
                (Compiled::Failed(failure), _) => {
                    return Ok(Product::Failed(failure.into_message()));
                }
            },
        };
        let build = Arc::new(build);
        supports.insert(key, build.clone());
        Ok(Product::Ready(build))
    }
}

/// Whether the source's `#!` line names the interpreter.
fn asks_for(source: &Source, interpreter: &str) -> bool {
    let first_line = source.text.lines().next().unwrap_or_default();
    first_line.starts_with("#!") && first_line.contains(interpreter)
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

/// A plan with the same flags as `job`, and so the same shared parts.
fn plan_of_empty_program(language: &Language, job: &BuildJob) -> Result<BuildPlan> {
    let source = Source {
        path: job.source.path.clone(),
        ..language.empty_program().unwrap_or_default()
    };
    let empty = BuildJob {
        source: &source,
        function: None,
        traced: false,
        is_generator: false,
        ..*job
    };
    language.plan(&empty).or_fault("plan an empty program")
}

fn suits_faster_runtime(language: &Language, source: &Source) -> bool {
    let mut texts = source.texts().chain(source.companions.values());
    let runtime = language.recipe.faster_runtime.as_ref();
    language.setup.settings.tool.is_none()
        && runtime.is_some_and(|runtime| texts.all(|text| (runtime.suits)(text)))
}
