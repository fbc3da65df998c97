//! Applies `-s`, `--case` and the limits to the problems that were loaded.

use anyhow::{Result, bail};

use super::options::Options;
use crate::model::problem::Solution;
use crate::workspace::cases::Case;
use crate::workspace::{LoadedProblem, select};

/// Applies `-s` and the limits. Problems that `-s` leaves empty are dropped.
pub fn solutions(
    options: &Options,
    mut problems: Vec<LoadedProblem>,
) -> Result<Vec<LoadedProblem>> {
    let mut chosen: Vec<Vec<Solution>> = vec![Vec::new(); problems.len()];
    for written in &options.solutions {
        let mut named: Vec<Vec<Solution>> = problems
            .iter()
            .map(|loaded| select::named(&loaded.problem.solutions, written))
            .collect();
        if named.iter().all(Vec::is_empty) {
            named[0].push(outsider(written, &problems)?);
        }
        for (chosen, mut named) in chosen.iter_mut().zip(named) {
            named.retain(|solution| !chosen.contains(solution));
            chosen.extend(named);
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
            problem.limits.time = time;
            problem.calibration = None;
        }
    }
    problems.retain(|loaded| options.solutions.is_empty() || !loaded.problem.solutions.is_empty());
    Ok(problems)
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
