//! What the commands that run programs share: the workspace, the builder, and the chosen problems.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::options::Options;
use super::outputs;
use crate::judge::{self, BuiltProblem, Harness};
use crate::language::{Builder, Cache, Languages};
use crate::model::problem::Solution;
use crate::model::records::{Conclusion, ProblemRecord, Report, Warning};
use crate::process::{Sandbox, pool};
use crate::report::console::Console;
use crate::report::terminal::{self, Page};
use crate::workspace::cases::{self, Case};
use crate::workspace::{LoadedProblem, Workspace, select};

pub struct Session<'a> {
    pub options: &'a Options,
    pub console: &'a Console,
    pub workspace: Workspace,
    pub harness: Harness<'a>,
    /// Holds the cache where no lasting folder can be written to.
    _last_resort: Option<tempfile::TempDir>,
}

impl<'a> Session<'a> {
    pub fn open(options: &'a Options, console: &'a Console) -> Result<Session<'a>> {
        let session = Session::open_quietly(options, console)?;
        outputs::check([&options.json, &options.junit, &options.html])?;
        session.check_sandbox()?;
        Ok(session)
    }

    /// Says nothing of the sandbox.
    pub fn open_quietly(options: &'a Options, console: &'a Console) -> Result<Session<'a>> {
        let workspace = Workspace::find()?;
        let languages = Languages::new(&workspace.languages()?);
        workspace.prepare_store();
        let chosen = std::env::var_os("LADDER_CACHE").map(PathBuf::from);
        let (cache, last_resort) = match Cache::open(
            chosen
                .into_iter()
                .chain(workspace.stores())
                .map(|store| store.join("build")),
        ) {
            Ok(cache) => (cache, None),
            Err(error) => {
                let folder = tempfile::tempdir().map_err(|_| error)?;
                (Cache::open([folder.path().join("build")])?, Some(folder))
            }
        };
        let sandbox = if options.no_sandbox {
            Sandbox::OFF
        } else {
            Sandbox::detect()
        };
        let harness = Harness {
            builder: Builder::new(languages, cache, sandbox, options.sanitize),
            sandbox,
            jobs: options.jobs.map_or_else(pool::cores, usize::from),
            progress: console,
        };
        Ok(Session {
            options,
            console,
            workspace,
            harness,
            _last_resort: last_resort,
        })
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

    /// The named problem; or else the one around the current folder or the `-s` files; or else all.
    pub fn problems(&self, name: Option<&str>) -> Result<Vec<LoadedProblem>> {
        let workspace = &self.workspace;
        let of_files: Option<Vec<String>> = self
            .options
            .solutions
            .iter()
            .map(|path| workspace.problem_around(Path::new(path)))
            .collect();
        let mut names = match (name, workspace.problem_around(&workspace.here), of_files) {
            (Some(name), ..) => vec![name.into()],
            (None, Some(name), _) => vec![name],
            (None, None, Some(names)) if !names.is_empty() => names,
            _ if workspace.root.is_some() => workspace.problem_names(),
            _ if workspace.here.join("data").is_dir()
                && workspace.here.join("submissions").is_dir() =>
            {
                vec![".".into()]
            }
            _ => bail!(
                "there is no workspace here; name a folder of cases, as in `ladder judge test/ -s a.cpp`, or run `ladder init`"
            ),
        };
        names.sort();
        names.dedup();
        if names.is_empty() {
            bail!("this workspace has no problems; `ladder new NAME` starts one");
        }
        let is_source = |path: &Path| self.harness.builder.languages.is_source(path);
        self.choose_solutions(
            names
                .iter()
                .map(|name| workspace.load(name, &is_source))
                .collect::<Result<_>>()?,
        )
    }

    pub fn one_problem(&self, name: Option<&str>) -> Result<LoadedProblem> {
        match <[LoadedProblem; 1]>::try_from(self.problems(name)?) {
            Ok([only]) => Ok(only),
            Err(_) => bail!(
                "name one problem: {}",
                self.workspace.problem_names().join(", ")
            ),
        }
    }

    /// Applies `-s` and the limits. Problems that `-s` leaves empty are dropped.
    pub fn choose_solutions(&self, mut problems: Vec<LoadedProblem>) -> Result<Vec<LoadedProblem>> {
        let options = self.options;
        let mut chosen: Vec<Vec<Solution>> = vec![Vec::new(); problems.len()];
        for written in &options.solutions {
            let mut named: Vec<Vec<Solution>> = problems
                .iter()
                .map(|loaded| select::named(&loaded.problem.solutions, written))
                .collect();
            if named.iter().all(Vec::is_empty) {
                let known: Vec<Solution> = problems
                    .iter()
                    .flat_map(|loaded| loaded.problem.solutions.clone())
                    .collect();
                named[0].push(
                    select::outsider(written)
                        .ok_or_else(|| select::unknown_solution(written, &known))?,
                );
                if problems.len() > 1 {
                    bail!(
                        "name the problem that {written} solves: {}",
                        self.workspace.problem_names().join(", ")
                    );
                }
            }
            for (chosen, named) in chosen.iter_mut().zip(named) {
                let new: Vec<Solution> = named
                    .into_iter()
                    .filter(|solution| !chosen.contains(solution))
                    .collect();
                chosen.extend(new);
            }
        }
        for (LoadedProblem { problem, .. }, chosen) in problems.iter_mut().zip(chosen) {
            if !options.solutions.is_empty() {
                problem.unchosen = std::mem::replace(&mut problem.solutions, chosen);
                problem
                    .unchosen
                    .retain(|solution| !problem.solutions.contains(solution));
            }
            problem.limits.memory = options.memory_limit.unwrap_or(problem.limits.memory);
            if let Some(time) = options.time_limit {
                (problem.limits.time, problem.calibration) = (time, None);
            }
        }
        problems
            .retain(|loaded| options.solutions.is_empty() || !loaded.problem.solutions.is_empty());
        Ok(problems)
    }

    /// Applies `--case`, giving each problem's cases. Problems that it leaves empty are dropped.
    pub fn choose_cases(
        &self,
        problems: Vec<LoadedProblem>,
        patterns: &[String],
    ) -> Result<Vec<(LoadedProblem, Vec<Case>)>> {
        let is_unmatched = |pattern: &&String| {
            problems.iter().all(|loaded| {
                cases::choose(&loaded.cases, std::slice::from_ref(pattern)).is_empty()
            })
        };
        if let Some(pattern) = patterns.iter().find(is_unmatched) {
            let all: Vec<Case> = problems
                .iter()
                .flat_map(|loaded| loaded.cases.clone())
                .collect();
            cases::choose_one(&all, pattern)?;
        }
        let with_cases = problems
            .into_iter()
            .map(|loaded| (cases::choose(&loaded.cases, patterns), loaded));
        Ok(with_cases
            .filter(|(cases, _)| patterns.is_empty() || !cases.is_empty())
            .map(|(cases, loaded)| (loaded, cases))
            .collect())
    }

    /// Whether the problem has solutions, and cases if they are needed. If not, the report says so.
    pub fn is_ready(&self, report: &mut Report, loaded: &LoadedProblem, needs_cases: bool) -> bool {
        let message = match (
            loaded.problem.solutions.is_empty(),
            needs_cases && loaded.cases.is_empty(),
        ) {
            (true, _) => "it has no solutions; add a file under solutions/, or name one with -s",
            (_, true) => "it has no cases; add a YAML file, or a .in file with its .ans",
            _ => return true,
        };
        self.warn(
            report,
            vec![Warning::new(
                &loaded.problem.name,
                None,
                Warning::EMPTY,
                message.into(),
            )],
        );
        false
    }

    /// Builds the problem's solutions, and adds its record to the report.
    pub fn prepare(
        &self,
        report: &mut Report,
        loaded: &LoadedProblem,
        witnesses: &[Solution],
    ) -> Result<BuiltProblem<'_>> {
        let mut problem = loaded.problem.clone();
        judge::calibrate(&self.harness, &mut problem, &loaded.cases)?;
        let built_problem = BuiltProblem::prepare(&self.harness, problem, witnesses)?;
        report.problems.push(ProblemRecord {
            case_count: loaded.cases.len(),
            ..built_problem.record()
        });
        Ok(built_problem)
    }

    /// Draws the newest problem of the report, and then the contest's new warnings.
    pub fn show(
        &self,
        report: &mut Report,
        built_problem: &BuiltProblem,
        draw: impl FnOnce(&mut Page, &Report, &ProblemRecord),
    ) {
        if let Some(problem) = report.problems.last() {
            self.console.show(|page| draw(page, report, problem));
        }
        self.warn(report, built_problem.take_warnings());
    }

    pub fn warn(&self, report: &mut Report, warnings: Vec<Warning>) {
        self.console
            .show(|page| terminal::warnings(page, &warnings));
        report.warnings.extend(warnings);
    }

    pub fn finish(&self, report: &Report) -> Result<Conclusion> {
        outputs::finish(report, self.options, self.console)
    }
}
