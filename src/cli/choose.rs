//! Applies `-s`, `--case`, the limits and the check flags to the problems that were loaded.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::options::Options;
use crate::build::{OffLimits, Trust};
use crate::language::Languages;
use crate::problem::Solution;
use crate::workspace::cases::case::Case;
use crate::workspace::{IsSource, LoadedProblem, select};

/// Applies `-s`, the limits and the check flags. Problems that `-s` leaves empty are dropped.
pub fn solutions(
    options: &Options,
    mut problems: Vec<LoadedProblem>,
    is_source: IsSource,
) -> Result<Vec<LoadedProblem>> {
    // A source that stands for the problem is always chosen, and `-s` adds to it.
    let sources = problems
        .iter()
        .map(|loaded| Vec::from_iter(loaded.source.clone()));
    let mut chosen: Vec<Vec<Solution>> = sources.collect();
    for written in &options.solutions {
        for (chosen, named) in chosen.iter_mut().zip(named(written, &problems, is_source)?) {
            for solution in named {
                if !chosen.contains(&solution) {
                    chosen.push(solution);
                }
            }
        }
    }
    for (loaded, chosen) in problems.iter_mut().zip(chosen) {
        let problem = &mut loaded.problem;
        if !options.solutions.is_empty() || loaded.source.is_some() {
            let all = std::mem::replace(&mut problem.solutions, chosen);
            problem.unchosen.extend(all);
            problem
                .unchosen
                .retain(|solution| !problem.solutions.contains(solution));
        }
        problem.limits.memory = options.memory_limit.unwrap_or(problem.limits.memory);
        if let Some(time) = options.time_limit {
            problem.limits.time = time;
            problem.language_times.clear();
            problem.calibration = None;
        }
    }
    problems.retain(|loaded| options.solutions.is_empty() || !loaded.problem.solutions.is_empty());
    for loaded in &mut problems {
        options.checking.apply(loaded)?;
        loaded.pass_over_own_output();
        loaded.note_answers_for_interactor()?;
    }
    Ok(problems)
}

/// A file that a solution includes, and that could not run by itself, is no solution.
pub fn leave_out_libraries(loaded: &mut LoadedProblem, languages: &Languages) {
    let problem = &loaded.problem;
    let all = problem.solutions.iter().chain(&problem.unchosen);
    if all.clone().count() < 2 {
        return;
    }
    let off_limits = OffLimits::new(problem, languages);
    let (programs, mut libraries): (Vec<&Solution>, Vec<&Solution>) = all.partition(|solution| {
        solution.handed_in().is_some() || off_limits.is_whole_program(&solution.path)
    });
    // One that was asked for alone is judged, and its CE says what it lacks.
    libraries.retain(|library| problem.solutions != [(*library).clone()]);
    if libraries.is_empty() {
        return;
    }
    // A source that cannot be read includes nothing, and is reported when it is built.
    let included: HashSet<PathBuf> = (programs.iter().chain(&libraries))
        .filter(|solution| solution.handed_in().is_none())
        .flat_map(|solution| languages.load(&solution.path, Trust::Problem))
        .flat_map(|source| source.looked_for)
        .flat_map(|file| file.canonicalize())
        .collect();
    libraries.retain(|library| {
        let real = library.path.canonicalize();
        real.is_ok_and(|real| included.contains(&real)) && loaded.source.as_ref() != Some(library)
    });
    let libraries: Vec<Solution> = libraries.into_iter().cloned().collect();
    for solutions in [&mut loaded.problem.solutions, &mut loaded.problem.unchosen] {
        solutions.retain(|solution| !libraries.contains(solution));
    }
}

/// Each problem's solutions that one `-s` stands for. Where it names none, it names files.
fn named(
    written: &str,
    problems: &[LoadedProblem],
    is_source: IsSource,
) -> Result<Vec<Vec<Solution>>> {
    let mut named: Vec<Vec<Solution>> = problems
        .iter()
        .map(|loaded| select::named(&loaded.problem.solutions, written))
        .collect();
    let source = problems[0].source.as_ref();
    if named
        .iter()
        .flatten()
        .any(|solution| Some(solution) != source)
    {
        return Ok(named);
    }
    let mut files = select::files_matching(written, is_source)?;
    if files.is_empty() && named[0].is_empty() {
        files.push(written.into());
    }
    for file in &files {
        let owner = problems.iter().enumerate().find_map(|(at, loaded)| {
            let own = select::at_path(&loaded.problem.solutions, file);
            Some((
                at,
                own.or_else(|| select::at_path(loaded.source.as_slice(), file))?,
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
    let Some(solution) = select::outsider(written) else {
        let known = problems
            .iter()
            .flat_map(|loaded| loaded.problem.solutions.clone());
        return Err(select::unknown_solution(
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
            names.join(", ")
        );
    }
    Ok(solution)
}

/// Applies `--case`, giving each problem's cases. Problems that it leaves empty are dropped.
pub fn cases(
    problems: Vec<LoadedProblem>,
    patterns: &[String],
) -> Result<Vec<(LoadedProblem, Vec<Case>)>> {
    for pattern in patterns {
        let alone = std::slice::from_ref(pattern);
        if problems
            .iter()
            .all(|loaded| select::cases(&loaded.cases, alone).is_empty())
        {
            let all: Vec<Case> = problems
                .iter()
                .flat_map(|loaded| loaded.cases.clone())
                .collect();
            // This fails, with a suggestion of what was meant.
            select::one_case(&all, pattern)?;
        }
    }
    let with_cases = problems.into_iter().map(|loaded| {
        let cases = select::cases(&loaded.cases, patterns);
        (loaded, cases)
    });
    Ok(with_cases
        .filter(|(_, cases)| patterns.is_empty() || !cases.is_empty())
        .collect())
}
