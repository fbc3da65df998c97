//! What the commands that run programs share: the workspace, the builder, and the way to the terminal.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::options::Options;
use super::{outputs, passed_over, shard_digest};
use crate::build::{Builder, Cache};
use crate::judge::inputs::samples;
use crate::judge::{BuiltProblem, Harness, matrix};
use crate::language::Languages;
use crate::problem::Solution;
use crate::process::fault::is_fatal;
use crate::process::{self, Sandbox, pool};
use crate::report::console::Console;
use crate::report::findings;
use crate::report::terminal::{self, Page};
use crate::results::conclusion::Conclusion;
use crate::results::findings::{Doubt, Finding, Note, PassedOver, WhyPassedOver};
use crate::results::records::{ProblemRecord, Report, Since, Warning};
use crate::text;
use crate::workspace::history::Changes;
use crate::workspace::{LoadedProblem, Workspace};

/// One command's view of the workspace and the machine.
#[derive(Clone)]
pub struct Session<'a> {
    pub options: &'a Options,
    pub console: &'a Console,
    pub workspace: Arc<Workspace>,
    /// What differs from the revision that `--since` names.
    pub changes: Option<Arc<Changes>>,
    pub harness: Harness<'a>,
    /// The command writes these files.
    pub outputs: Vec<PathBuf>,
    /// The command line names these programs, besides the solutions and the reference.
    pub named_programs: Vec<PathBuf>,
    /// Among several problems, one that has a bad file must not stop the others.
    pub(super) has_several_problems: bool,
    /// Some of the problems were found in a tree, and not named.
    pub is_in_tree: bool,
    /// Each `ladder.yaml` that may be a submission's.
    unobeyed: Vec<String>,
    /// Findings about what could not be loaded, or belongs to no problem. They have been printed already.
    pub unloaded: Arc<Vec<Warning>>,
    /// The cache's folder, where no lasting one can be written to.
    _last_resort: Option<Arc<process::TemporaryFolder>>,
}

impl<'a> Session<'a> {
    /// `problems` are what the command line names, since a source brings its own folder's settings.
    pub fn open(
        options: &'a Options,
        console: &'a Console,
        problems: &[String],
    ) -> Result<Session<'a>> {
        let session = Session::open_quietly(options, console, problems)?;
        session.check_sandbox()?;
        Ok(session)
    }

    /// Says nothing of the sandbox.
    pub fn open_quietly(
        options: &'a Options,
        console: &'a Console,
        problems: &[String],
    ) -> Result<Session<'a>> {
        let mut workspace = Workspace::find()?;
        let names_a_file = options.solutions.iter().any(|one| Path::new(one).is_file());
        workspace.has_own_solutions =
            !problems.is_empty() && (names_a_file || options.submissions.is_some());
        let mut workspace = workspace.for_problems(problems);
        // A folder that cannot be read is reported when the submissions are taken from it.
        workspace.handed_in =
            (options.submissions.as_ref()).and_then(|folder| folder.canonicalize().ok());
        let settings = workspace.settings()?;

        let mut languages = Languages::new(&settings.languages);
        if options.pypy {
            languages.prefer_faster_runtimes();
        }
        workspace.prepare_store();
        let chosen = std::env::var_os("LADDER_CACHE").map(PathBuf::from);
        let mut stores = workspace.stores();
        // Such a drive is slow, has no file modes, and cannot rename a folder that is in use.
        stores.retain(|store| !process::is_on_shared_drive(store));
        let stores = chosen.into_iter().chain(stores);
        let (cache, last_resort) = match Cache::open(stores.map(|store| store.join("build"))) {
            Ok(cache) => (cache, None),
            Err(error) => {
                let folder = process::TemporaryFolder::private().map_err(|_| error)?;
                (
                    Cache::open([folder.path().join("build")])?,
                    Some(folder.into()),
                )
            }
        };
        let sandbox = if options.no_sandbox {
            Sandbox::OFF
        } else {
            Sandbox::detect()
        };
        let harness = Harness {
            builder: Builder::new(languages, cache, sandbox, options.sanitize).into(),
            has_company: false,
            sandbox,
            jobs: options.jobs.map_or_else(pool::cores, usize::from),
            progress: console,
            machine: Default::default(),
        };
        let since = options.since.as_ref();
        let changes = since
            .map(|revision| Changes::since(revision, &workspace.here))
            .transpose()?;
        Ok(Session {
            options,
            console,
            workspace: workspace.into(),
            changes: changes.map(Arc::new),
            is_in_tree: false,
            harness,
            outputs: options.outputs(),
            named_programs: Vec::new(),
            has_several_problems: false,
            unobeyed: settings
                .unobeyed
                .iter()
                .map(|path| text::shown(path))
                .collect(),
            unloaded: Arc::default(),
            _last_resort: last_resort,
        })
    }

    /// The session of one of several problems that share the cores, each with a console of its own.
    pub(super) fn one_of(&self, at_once: usize, console: &'a Console) -> Session<'a> {
        let harness = Harness {
            jobs: self.harness.jobs / at_once,
            has_company: at_once > 1,
            progress: console,
            ..self.harness.clone()
        };
        Session {
            console,
            harness,
            ..self.clone()
        }
    }

    fn check_sandbox(&self) -> Result<()> {
        let protections = self.harness.sandbox.protections();
        let mut gaps: Vec<&str> = protections
            .iter()
            .filter(|one| !one.enforced)
            .map(|one| one.against)
            .collect();
        if Sandbox::always_reads(self.workspace.root.as_ref().unwrap_or(&self.workspace.here)) {
            gaps.push("reading this workspace, which is among the system's folders");
        }
        let message = format!(
            "the sandbox cannot stop solutions from {} here; see `ladder doctor`",
            gaps.join(", or ")
        );
        match (
            gaps.is_empty() || self.options.no_sandbox,
            self.options.require_sandbox,
        ) {
            (true, _) => {}
            (false, true) => bail!(message),
            (false, false) => self.console.complain("warning", &message),
        }
        Ok(())
    }

    /// Prints a problem's error and makes a finding of it, if there are other problems to go on with.
    pub(super) fn give_up_on(&self, problem: &str, error: anyhow::Error) -> Result<Warning> {
        if is_fatal(&error) || !self.has_several_problems {
            return Err(error);
        }
        let why = format!("{error:#}");
        self.console.complain("error", &why);
        Ok(row(&problem.into(), Doubt::BadFile { why }.into()))
    }

    /// An empty report for this command, but for the problems that could not be loaded.
    pub fn report(&self, command: &str) -> Report {
        Report {
            strict: self.options.strict,
            since: self.changes.as_ref().map(|changes| Since {
                revision: changes.revision.clone(),
                commit: changes.commit.clone(),
            }),
            warnings: self.unloaded.to_vec(),
            ..Report::of(command)
        }
    }

    /// Says which of a problem's files are passed over, and then does the command's work on it.
    pub fn work_on(
        &self,
        report: &mut Report,
        loaded: &LoadedProblem,
        work: impl FnOnce(&mut Report) -> Result<()>,
    ) -> Result<()> {
        self.warn(report, self.passed_over(loaded));
        if let Err(error) = work(report) {
            report
                .warnings
                .push(self.give_up_on(&loaded.problem.name, error)?);
        }
        if !self.unobeyed.is_empty() && report.conclusion() == Conclusion::Unexpected {
            self.note(report, loaded, Doubt::FailsWithoutSettings);
        }
        Ok(())
    }

    pub fn passed_over(&self, loaded: &LoadedProblem) -> Vec<Warning> {
        let also_used = [
            &self.outputs[..],
            &self.named_programs,
            &self.workspace.settings_files(),
        ]
        .concat();
        let mut records = passed_over::of(loaded, &self.harness.builder.languages, &also_used);
        records.extend(PassedOver::of(
            WhyPassedOver::NotOwnersSettings,
            self.unobeyed.clone(),
        ));
        records
            .into_iter()
            .map(|record| row(&loaded.problem.name, record.into()))
            .collect()
    }

    /// Whether the problem has solutions, and cases if they are needed. If not, the report says so.
    pub fn is_ready(&self, report: &mut Report, loaded: &LoadedProblem, needs_cases: bool) -> bool {
        let doubt = if loaded.problem.solutions.is_empty() {
            Doubt::NoSolutions
        } else if needs_cases && loaded.cases.is_empty() {
            Doubt::NoCases {
                is_beside_source: loaded.source.is_some(),
            }
        } else {
            return true;
        };
        self.note(report, loaded, doubt);
        false
    }

    /// Builds the problem's solutions, and adds its record to the report.
    pub fn prepare(
        &self,
        report: &mut Report,
        loaded: &LoadedProblem,
        witnesses: &[Solution],
    ) -> Result<BuiltProblem<'_>> {
        if let Some(lack) = loaded.problem.lack() {
            bail!(lack);
        }
        let problem = matrix::with_time_limit(&self.harness, &loaded.problem, &loaded.cases)?;
        let built = BuiltProblem::prepare(&self.harness, problem, witnesses)?;
        samples::check(&built, &loaded.cases)?;
        report.problems.push(ProblemRecord {
            case_count: loaded.cases.len(),
            is_time_limit_derived: loaded.problem.calibration.is_some(),
            digest: report
                .shard_of_each()
                .map(|_| {
                    shard_digest::of(self.options, &self.named_programs, loaded, &report.command)
                })
                .transpose()?,
            ..built.record()
        });
        Ok(built)
    }

    /// Draws the newest problem of the report, and then the new warnings about it.
    pub fn show(
        &self,
        report: &mut Report,
        built: &BuiltProblem,
        draw: impl FnOnce(&mut Page, &Report, &ProblemRecord),
    ) {
        if let Some(problem) = report.problems.last() {
            self.console.show(|page| draw(page, report, problem));
        }
        self.warn(report, built.take_notes().iter().map(findings::row));
    }

    /// Whether `run` is to sum up a stage in a few lines, and leave the rest to its report.
    pub fn is_brief(&self, report: &Report, problem: &ProblemRecord) -> bool {
        report.command == "run"
            && !self.options.verbose
            && terminal::overview::suits(report, problem)
    }

    pub fn note(&self, report: &mut Report, loaded: &LoadedProblem, finding: impl Into<Finding>) {
        self.warn(report, [row(&loaded.problem.name, finding.into())]);
    }

    /// A warning that an earlier stage of the command gave is not given again.
    fn warn(&self, report: &mut Report, warnings: impl IntoIterator<Item = Warning>) {
        let mut new: Vec<Warning> = warnings.into_iter().collect();
        new.retain(|warning| !report.warnings.contains(warning));
        self.console.show(|page| terminal::warnings(page, &new));
        report.warnings.extend(new);
    }

    pub fn finish(&self, report: &Report) -> Result<Conclusion> {
        outputs::finish(report, self.options, &self.options.repeat(), self.console)
    }
}

/// A finding about a problem as a whole.
pub(super) fn row(problem: &Arc<str>, finding: Finding) -> Warning {
    findings::row(&Note {
        problem: problem.clone(),
        about: None,
        finding,
    })
}
