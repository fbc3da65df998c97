//! Loads the problems that a command line stands for, and under `--since` only those that the change touches.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::session::{Session, row};
use crate::build::OffLimits;
use crate::import::beside_sources;
use crate::input::Interface;
use crate::language::Languages;
use crate::process::pool;
use crate::report::terminal;
use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::results::progress::Progress;
use crate::results::records::Warning;
use crate::text;
use crate::workspace::choose::{self, Choices};
use crate::workspace::history::Touched;
use crate::workspace::statement::{Readers, StatementFiles, UnusableStatement};
use crate::workspace::{LoadedProblem, Named, NoProblemThere, depends};

/// What came of one name.
enum Loading {
    Loaded(Box<LoadedProblem>),
    Untouched,
    Failed(anyhow::Error),
}

impl Session<'_> {
    pub fn problems(&mut self, written: &[String]) -> Result<Vec<LoadedProblem>> {
        let builder = self.harness.builder.clone();
        let is_source = &|path: &Path| builder.languages.is_source(path);
        let named = self
            .workspace
            .named(written, &self.options.solutions, is_source)?;
        self.has_several_problems = named.problems.len() > 1 || !named.unreadable.is_empty();
        self.is_in_tree = !named.found.is_empty();
        if self.options.submissions.is_some() && self.has_several_problems {
            bail!(
                "name the problem that the submissions are for: {}",
                text::listed(&named.problems)
            );
        }
        let mut problems = self.load_all(named)?;
        if problems.is_empty() && self.changes.is_none() {
            bail!("none of the problems could be loaded");
        }
        if let Some((folder, only)) = self.options.submissions.as_ref().zip(problems.first_mut()) {
            only.take_submissions(folder, &self.outputs, is_source)?;
        }
        let problems = self.choose_solutions(problems)?;
        Ok(problems
            .into_iter()
            .filter_map(|loaded| self.touched_part(loaded))
            .collect())
    }

    pub fn one_problem(&mut self, written: &[String]) -> Result<LoadedProblem> {
        let mut problems = self.problems(written)?;
        if problems.len() == 1 && !self.unloaded.iter().any(Warning::is_error) {
            return Ok(problems.remove(0));
        }
        let names = Vec::from_iter(problems.iter().map(|loaded| &loaded.problem.name));
        bail!("name one problem: {}", text::listed(&names))
    }

    pub fn choose_solutions(&self, problems: Vec<LoadedProblem>) -> Result<Vec<LoadedProblem>> {
        let choices = Choices {
            solutions: &self.options.solutions,
            may_match_nothing: self.changes.is_some(),
            time_limit: self.options.time_limit,
            memory_limit: self.options.memory_limit,
            check: self.options.checking.overrides()?,
        };
        choose::apply(&choices, problems, self.languages())
    }

    pub fn languages(&self) -> &Languages {
        &self.harness.builder.languages
    }

    /// One problem that cannot be loaded never stops the rest. What is left out goes into `unloaded`.
    fn load_all(&mut self, named: Named) -> Result<Vec<LoadedProblem>> {
        let Named {
            problems: names,
            found,
            mut strays,
            unreadable,
        } = named;
        self.console
            .begin("reading the problems", names.len() as u64);
        let loadings = pool::map(
            self.harness.jobs,
            names.len(),
            || (),
            |(), at| {
                self.console.advance(1);
                Ok(self.load(&names[at]))
            },
        )?;
        let (mut problems, mut errors, mut records) = (Vec::new(), Vec::new(), Vec::new());
        for (name, loading) in names.iter().zip(loadings) {
            match loading {
                Loading::Untouched => {}
                Loading::Loaded(mut loaded) => {
                    loaded.stays_clean |= found.contains(name);
                    if loaded.stays_clean && loaded.source.is_none() {
                        strays.extend(self.disown_scripts(&mut loaded));
                    }
                    let is_named_alone = names.len() == 1 && !found.contains(name);
                    let inner = self
                        .workspace
                        .inner_settings(&loaded)
                        .filter(|_| !is_named_alone);
                    match PassedOver::of(WhyPassedOver::InnerSettings, inner) {
                        Some(settings) => records.push(row(&loaded.problem.name, settings.into())),
                        None => problems.push(*loaded),
                    }
                }
                Loading::Failed(error) if error.is::<NoProblemThere>() && found.contains(name) => {
                    strays.extend(self.sources_of(name));
                }
                Loading::Failed(error)
                    if error.is::<UnusableStatement>() && found.contains(name) =>
                {
                    let why = WhyPassedOver::UnusableStatement {
                        why: error.to_string(),
                    };
                    let sources = self
                        .sources_of(name)
                        .into_iter()
                        .map(|path| text::shown(&path));
                    records.extend(
                        PassedOver::of(why, sources).map(|files| row(&".".into(), files.into())),
                    );
                }
                Loading::Failed(error) => errors.push(self.give_up_on(name, error)?),
            }
        }
        for (folder, error) in unreadable {
            errors.push(self.give_up_on(&text::shown(&folder), error)?);
        }
        records.splice(
            ..0,
            self.unclaimed(strays, &problems)
                .map(|files| row(&".".into(), files.into())),
        );
        self.console.show(|page| terminal::warnings(page, &records));
        self.unloaded = [errors, records].concat().into();
        Ok(problems)
    }

    fn load(&self, name: &str) -> Loading {
        let languages = self.languages();
        let is_source = &|path: &Path| languages.is_source(path);
        if let Some(changes) = &self.changes
            && let Some((folder, files)) = self.workspace.bare_folder(name, is_source)
            && changes.below(&folder).next().is_none()
            && !files.iter().any(|file| changes.touches(file, languages))
            && !self.have_settings_changed(&folder)
        {
            return Loading::Untouched;
        }
        let statement = &|file: &Path, sources: &[PathBuf]| self.read_statement(file, sources);
        match self.workspace.load(
            name,
            Readers {
                is_source,
                statement,
            },
        ) {
            Ok(loaded) if matches!(self.touched(&loaded), Touched::Nothing) => Loading::Untouched,
            Ok(loaded) => Loading::Loaded(loaded.into()),
            Err(error) => Loading::Failed(error),
        }
    }

    /// An edit that breaks a function's head must fail, and not make its problem vanish.
    fn read_statement(&self, file: &Path, sources: &[PathBuf]) -> Result<Option<StatementFiles>> {
        let read = beside_sources::read(file, sources, self.languages());
        let Some(changes) = self
            .changes
            .as_ref()
            .filter(|_| !matches!(read, Ok(Some(_))))
        else {
            return read;
        };
        let mut old_sources = Vec::new();
        for source in sources.iter().filter(|source| changes.has(source)) {
            old_sources.extend(changes.old_copy(source)?);
        }
        match beside_sources::read(file, &old_sources, self.languages()) {
            Ok(Some(files)) => Ok(Some(files)),
            Ok(None) | Err(_) => read,
        }
    }

    /// Beside a function's solutions, a source that has never named the function is somebody's script.
    fn disown_scripts(&self, loaded: &mut LoadedProblem) -> Vec<PathBuf> {
        let problem = loaded.problem.clone();
        if !matches!(problem.interface, Interface::Function(..)) || problem.solutions.len() < 2 {
            return Vec::new();
        }
        let off_limits = OffLimits::new(&problem, self.languages());
        let was_solution = |path: &Path| match &self.changes {
            Some(changes) if changes.has(path) => match changes.old_copy(path) {
                Ok(copy) => copy.is_some_and(|old| off_limits.is_whole_program(&old)),
                // The error comes again, and is reported, when the old self is loaded.
                Err(_) => true,
            },
            _ => false,
        };
        loaded.disown(|one| !off_limits.is_whole_program(&one.path) && !was_solution(&one.path))
    }

    /// Without `--since`, that is everything.
    fn touched(&self, loaded: &LoadedProblem) -> Touched {
        match &self.changes {
            Some(changes)
                if !loaded
                    .folders
                    .iter()
                    .any(|folder| self.have_settings_changed(folder)) =>
            {
                changes.touched(loaded, self.languages())
            }
            _ => Touched::Everything,
        }
    }

    fn have_settings_changed(&self, folder: &Path) -> bool {
        let places = self.workspace.settings_above(folder);
        self.changes
            .iter()
            .any(|changes| places.iter().any(|file| changes.has(file)))
    }

    /// The problem with only those of its chosen solutions that the change touches, if there are any.
    fn touched_part(&self, loaded: LoadedProblem) -> Option<LoadedProblem> {
        match self.touched(&loaded) {
            Touched::Everything => Some(loaded),
            Touched::Solutions(files) => Some(loaded.with_only(|one| files.contains(&one.path))),
            Touched::Nothing => None,
        }
    }

    fn sources_of(&self, name: &str) -> Vec<PathBuf> {
        self.workspace
            .sources_named(name, &|path| self.languages().is_source(path))
    }

    /// The `strays` that no problem includes or names. Under `--since`, only those near a change count.
    fn unclaimed(
        &self,
        mut strays: Vec<PathBuf>,
        problems: &[LoadedProblem],
    ) -> Option<PassedOver> {
        if let Some(changes) = &self.changes {
            let has_lost_tests = |folder: &Path| changes.has_lost_data(folder, self.languages());
            strays.retain(|source| {
                changes.has(source) || source.parent().is_some_and(has_lost_tests)
            });
        }
        if strays.is_empty() {
            return None;
        }
        strays.sort();
        let used = problems.iter().flat_map(|loaded| &loaded.used_files);
        let used = used.flat_map(|file| depends::of_file(file, self.languages()));
        let used: HashSet<PathBuf> = used.flat_map(|file| file.canonicalize()).collect();
        strays.retain(|source| !source.canonicalize().is_ok_and(|real| used.contains(&real)));
        PassedOver::of(
            WhyPassedOver::Strays,
            strays.iter().map(|source| text::shown(source)),
        )
    }
}
