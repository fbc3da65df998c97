//! Derives the time limit of a package that states none, as its format says.

use std::time::Duration;

use anyhow::{Result, bail};

use super::cases::{Shortcuts, judge};
use super::stopping::Stopping;
use crate::judge::prepared::BuiltProblem;
use crate::judge::running::Harness;
use crate::problem::{Calibration, CaseSet, Problem, Solution, Verdict};
use crate::process;
use crate::workspace::cases::Case;

const LONGEST: Duration = Duration::from_secs(3600);

/// The problem with a time limit: its own, or a multiple of the slowest run that must be within it,
/// rounded up.
pub fn with_time_limit(harness: &Harness, problem: &Problem, cases: &[Case]) -> Result<Problem> {
    let Some(calibration) = &problem.calibration else {
        return Ok(problem.clone());
    };
    let mut slowest_ms = None;
    let mut case_sets: Vec<&CaseSet> = Vec::new();
    for (_, set) in &calibration.runs {
        if !case_sets.contains(&set) {
            case_sets.push(set);
        }
    }
    for set in case_sets {
        let runs = calibration.runs.iter().filter(|(_, own)| own == set);
        let solutions = runs.map(|(solution, _)| solution.clone()).collect();
        let chosen = cases.iter().filter(|case| set.contains(&case.name));
        let own = slowest_run_ms(
            harness,
            problem,
            solutions,
            &Vec::from_iter(chosen.cloned()),
        )?;
        slowest_ms = own.into_iter().chain(slowest_ms).reduce(f64::max);
    }
    let Some(slowest_ms) = slowest_ms else {
        let name = &problem.name;
        bail!(
            "{name} states no time limit, and no accepted submission ran to set one; give --time-limit"
        );
    };
    let mut timed = problem.clone();
    timed.limits.time = limit(calibration, slowest_ms);
    Ok(timed)
}

fn limit(calibration: &Calibration, slowest_ms: f64) -> Duration {
    let step = calibration.resolution;
    let steps = (slowest_ms / 1000.0 * calibration.multiplier / step.as_secs_f64()).ceil();
    step.saturating_mul(steps.max(1.0) as u32).min(LONGEST)
}

/// The answer is kept for as long as the programs, the cases and the processor stay the same.
fn slowest_run_ms(
    harness: &Harness,
    problem: &Problem,
    solutions: Vec<Solution>,
    cases: &[Case],
) -> Result<Option<f64>> {
    let timed = Problem {
        solutions,
        reference: None,
        input_validators: Vec::new(),
        ..problem.clone()
    };
    let built = BuiltProblem::prepare(harness, timed, &[])?;
    let programs = built.runnable().filter_map(|id| built[id].program());
    let mut question = format!(
        "slowest run on {:?} under {:?}",
        process::machine(),
        problem.limits
    );
    question.extend(programs.map(|one| one.program.identity()));
    for case in cases {
        question += &format!("{} {:?}", case.digest()?, case.setup.arguments);
    }
    let cache = &harness.builder.cache;
    if let Some(known) = cache
        .recall(&question)
        .and_then(|answer| answer.parse().ok())
    {
        return Ok(Some(known));
    }
    let shortcuts = Shortcuts {
        stopping: Stopping::AtTimeout,
        remembers_timeouts: false,
    };
    let judged = judge(&built, cases, cases, shortcuts)?;
    let rows: Vec<_> = judged.iter().flat_map(|case| &case.rows).collect();
    let finished = rows
        .iter()
        .filter(|row| ![Verdict::Tle, Verdict::Ce, Verdict::Skipped].contains(&row.verdict));
    let slowest_ms = finished.map(|row| row.cpu_ms).reduce(f64::max);
    // An interactor that is broken today cuts runs short.
    if let Some(slowest_ms) =
        slowest_ms.filter(|_| rows.iter().all(|row| row.verdict != Verdict::Ie))
    {
        cache.remember(&question, &slowest_ms.to_string());
    }
    Ok(slowest_ms)
}
