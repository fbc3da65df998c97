//! Applies `-s` and the limits, and then the other choices that depend on who is chosen.

use std::path::Path;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::by_name;
use super::check::CheckOverrides;
use super::libraries::leave_out_libraries;
use crate::language::Languages;
use crate::problem::{Member, Scoring, Solution};
use crate::text;
use crate::workspace::cases::Case;
use crate::workspace::{IsSource, LoadedProblem};

/// What any command line may say of its problems.
pub struct Choices<'a> {
    /// Each `-s`, as it was written.
    pub solutions: &'a [String],
    /// Only some of the problems were loaded, so a `-s` may be about one of the others.
    pub may_match_nothing: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub check: Option<CheckOverrides>,
}

/// The problems as the command is to judge them. Those that `-s` leaves empty are dropped.
pub fn apply(
    choices: &Choices,
    mut problems: Vec<LoadedProblem>,
    languages: &Languages,
) -> Result<Vec<LoadedProblem>> {
    let is_source = &|path: &Path| languages.is_source(path);
    // A source that stands for the problem is always chosen, and `-s` adds to it.
    let sources = problems
        .iter()
        .map(|loaded| Vec::from_iter(loaded.source.clone()));
    let mut chosen: Vec<Vec<Solution>> = sources.collect();
    for written in choices.solutions {
        let named = match choices.may_match_nothing {
            true => own_named(written, &problems),
            false => named(written, &problems, is_source)?,
        };
        for (chosen, named) in chosen.iter_mut().zip(named) {
            for solution in named {
                if !chosen.contains(&solution) {
                    chosen.push(solution);
                }
            }
        }
    }
    for (loaded, chosen) in problems.iter_mut().zip(chosen) {
        let has_chosen = !choices.solutions.is_empty() || loaded.source.is_some();
        let problem = loaded.problem_mut();
        if has_chosen {
            let all = std::mem::replace(&mut problem.solutions, chosen);
            problem.unchosen.extend(all);
            problem
                .unchosen
                .retain(|solution| !problem.solutions.contains(solution));
        }
        problem.limits.memory = choices.memory_limit.unwrap_or(problem.limits.memory);
        if let Some(time) = choices.time_limit {
            problem.limits.time = time;
            problem.language_times.clear();
            problem.calibration = None;
        }
    }
    problems.retain(|loaded| choices.solutions.is_empty() || !loaded.problem.solutions.is_empty());
    for loaded in &mut problems {
        if let Some(check) = &choices.check {
            check.apply(loaded)?;
        }
        loaded.pass_over_own_output();
        loaded.note_answers_for_interactor()?;
        leave_out_libraries(loaded, languages);
    }
    Ok(problems)
}

impl LoadedProblem {
    pub fn with_only(mut self, stays: impl Fn(&Solution) -> bool) -> LoadedProblem {
        self.problem_mut().choose_only(stays);
        self
    }

    /// Takes out the sources that prove to be no solutions, and gives their paths.
    pub fn disown(&mut self, is_stray: impl Fn(&Solution) -> bool) -> Vec<PathBuf> {
        let strays = self
            .problem_mut()
            .solutions
            .extract_if(.., |one| is_stray(one));
        let paths = Vec::from_iter(strays.map(|stray| stray.path));
        self.used_files.retain(|file| !paths.contains(file));
        paths
    }

    /// The problem with a point for each of these cases, unless it has points of its own.
    pub fn with_marks(mut self, cases: &[Case]) -> LoadedProblem {
        if self.problem.scoring.is_none() {
            let members = cases.iter().map(|case| Member::Case(case.name.clone()));
            self.problem_mut().scoring = Some(Scoring::one_point_each(members.collect()).into());
        }
        self
    }
}

fn own_named(written: &str, problems: &[LoadedProblem]) -> Vec<Vec<Solution>> {
    let named = |loaded: &LoadedProblem| by_name::named(&loaded.problem.solutions, written);
    problems.iter().map(named).collect()
}

/// Each problem's solutions that one `-s` stands for. Where it names none, it names files.
fn named(
    written: &str,
    problems: &[LoadedProblem],
    is_source: IsSource,
) -> Result<Vec<Vec<Solution>>> {
    let mut named = own_named(written, problems);
    let source = problems[0].source.as_ref();
    if named
        .iter()
        .flatten()
        .any(|solution| Some(solution) != source)
    {
        return Ok(named);
    }
    let mut files = by_name::files_matching(written, is_source)?;
    if files.is_empty() && named[0].is_empty() {
        files.push(written.into());
    }
    for file in &files {
        let owner = problems.iter().enumerate().find_map(|(at, loaded)| {
            let own = by_name::at_path(&loaded.problem.solutions, file);
            Some((
                at,
                own.or_else(|| by_name::at_path(loaded.source.as_slice(), file))?,
            ))
        });
        match owner {
            Some((at, solution)) => named[at].push(solution),
            None => named[0].push(outsider(file, problems)?),
        }
    }
    Ok(named)
}

/// A file that is no problem's own solution can be judged only if there is just one problem.
fn outsider(written: &str, problems: &[LoadedProblem]) -> Result<Solution> {
    let Some(solution) = by_name::outsider(written) else {
        let known = problems
            .iter()
            .flat_map(|loaded| loaded.problem.solutions.clone());
        return Err(by_name::unknown_solution(
            written,
            &known.collect::<Vec<_>>(),
        ));
    };
    if problems.len() > 1 {
        let names: Vec<&str> = problems
            .iter()
            .map(|loaded| &*loaded.problem.name)
            .collect();
        bail!(
            "name the problem that {written} solves: {}",
            text::listed(&names)
        );
    }
    Ok(solution)
}
