//! Finds inputs on which a solution fails, makes them small, and keeps them.

mod minimize;
mod schedule;
mod search;
mod supply;
mod tally;
mod trial;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use self::minimize::Minimized;
use self::search::{Found, Search};
pub use self::supply::{Drawn, draw_auto};
use self::trial::{Claim, Failure};
use crate::judge::vote::Truth;
use crate::judge::{BuiltProblem, Process, Ruling, Runner, Task, excerpt};
use crate::model::problem::{Answer, Generator};
use crate::model::records::{AnswerGroup, Counterexample, Disagreement, Origin, StressTotals};
use crate::model::shard::Shard;
use crate::model::text;
use crate::model::verdict::Verdict;
use crate::process::pool;
use crate::workspace::cases::{self, Case};
use crate::workspace::regressions::{Finding, Regressions};

const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// `ladder shrink` has nothing else to do.
const PATIENT_SHRINKING_TIME: Duration = Duration::from_secs(120);

pub struct StressPlan {
    pub seed: u64,
    /// Over all the shards.
    pub inputs: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Shard,
    /// `None` stands for `auto`.
    pub generators: Vec<Option<Generator>>,
}

#[derive(Default)]
pub struct Stressed {
    pub totals: StressTotals,
    pub failures: Vec<Counterexample>,
    pub disagreements: Vec<Disagreement>,
}

/// Failures that `expect` does not foresee are saved in `keep`.
pub fn stress(
    built_problem: &BuiltProblem,
    plan: &StressPlan,
    keep: Option<&Regressions>,
) -> Result<Stressed> {
    let started = Instant::now();
    let (found, mut totals) = Search::new(built_problem, plan).run()?;
    totals.seconds = started.elapsed().as_secs_f64();
    let progress = built_problem.harness.progress;
    progress.begin("shrinking", found.len() as u64);
    let shrink = |runner: &mut Runner, at: usize| {
        let minimized = minimize::minimize(runner, &found[at], SHRINKING_TIME);
        progress.advance(1);
        minimized
    };
    let minimized = pool::map(
        built_problem.harness.jobs,
        found.len(),
        || Runner::new(built_problem),
        shrink,
    )?;
    let mut stressed = Stressed {
        totals,
        ..Stressed::default()
    };
    for (found, minimized) in found.iter().zip(minimized) {
        match &found.claim {
            Claim::Fails { .. } => {
                stressed
                    .failures
                    .push(counterexample(built_problem, found, minimized, keep))
            }
            Claim::Disagree(camps) => {
                stressed
                    .disagreements
                    .push(disagreement(built_problem, camps, &minimized.task)?)
            }
        }
    }
    Ok(stressed)
}

/// Shrinks a case for each chosen solution that fails it.
pub fn shrink_case(
    built_problem: &BuiltProblem,
    case: &Case,
    keep: Option<&Regressions>,
) -> Result<Vec<Counterexample>> {
    let (mut runner, problem) = (Runner::new(built_problem), &built_problem.problem);
    let (task, expected) = runner.load(case, &[])?;
    let task = cases::as_values(&task.input, &problem.interface)
        .map_or(task, |values| Task::new(&problem.interface, values));
    if matches!(task.input, crate::model::schema::Input::Text(_)) {
        bail!(
            "{} is plain text, and shrinking works on values: describe it with `input` and `stdin` in problem.yaml",
            case.name
        );
    }
    built_problem.harness.progress.begin("shrinking", 0);
    let mut runs = Vec::new();
    for entrant in &built_problem.entrants {
        let run = |program| runner.run(program, &task.payload, &problem.limits, Process::Fresh);
        runs.push(entrant.program.as_ref().ok().map(run).transpose()?);
    }
    let answers: Vec<Option<&Answer>> = runs
        .iter()
        .map(|run| run.as_ref()?.answer.as_ref().ok())
        .collect();
    let mut panel = Vec::new();
    match (&expected, runner.truth(&task, &answers)?) {
        (Some(expected), _) => {
            for (at, answer) in answers
                .iter()
                .enumerate()
                .filter_map(|(at, answer)| Some((at, (*answer)?)))
            {
                let is_right = matches!(
                    runner.check(&problem.check, &task, Some(expected), answer)?,
                    Ruling::Right
                );
                panel.extend(is_right.then_some(at).filter(|at| {
                    built_problem
                        .reference
                        .is_none_or(|reference| reference == *at)
                }));
            }
        }
        (None, Truth::Given(givers)) => panel = givers,
        (None, _) => {}
    }
    let mut failures = Vec::new();
    for (suspect, entrant) in built_problem
        .entrants
        .iter()
        .enumerate()
        .filter(|(_, entrant)| entrant.is_chosen && entrant.program.is_ok())
    {
        let name = &entrant.solution.name;
        if let Some(got) = answers[suspect].filter(|_| panel.is_empty())
            && runner.is_sound(&task, got)?
        {
            bail!(
                "nothing can say what {name} should answer on smaller inputs: it needs a reference, or another solution, that passes {}",
                case.name
            );
        }
        match trial::failure(
            &mut runner,
            suspect,
            &panel,
            &task,
            &problem.limits,
            Process::Fresh,
        )? {
            None => built_problem.warn(
                Some(name),
                "passes",
                format!("it passes {}, so there is nothing to shrink", case.name),
            ),
            Some(failure) => {
                let claim = Claim::Fails {
                    suspect,
                    verdict: failure.verdict,
                    panel: panel.clone(),
                };
                let origin = Origin::Case(case.name.clone());
                let found = Found {
                    claim,
                    task: task.clone(),
                    failure: Some(failure),
                    origin,
                    recipe: None,
                    process: Process::Reused,
                };
                let minimized = minimize::minimize(&mut runner, &found, PATIENT_SHRINKING_TIME)?;
                failures.push(counterexample(built_problem, &found, minimized, keep));
            }
        }
    }
    Ok(failures)
}

fn counterexample(
    built_problem: &BuiltProblem,
    found: &Found,
    minimized: Minimized,
    keep: Option<&Regressions>,
) -> Counterexample {
    let (problem, input) = (&built_problem.problem, &minimized.task.input);
    let failure: Failure = minimized
        .failure
        .or_else(|| found.failure.clone())
        .expect("a claim of failure was confirmed by one");
    let solution = &built_problem.entrants[failure.suspect].solution;
    let answered_by = failure
        .answered_by
        .map(|at| built_problem.entrants[at].solution.name.clone());
    let foreseen = solution.expectation.permits(failure.verdict);
    // When the reference or the checker fails, the input itself may be one that should not exist.
    let is_worth_keeping = !foreseen
        && failure.verdict != Verdict::Ie
        && built_problem.reference != Some(failure.suspect);
    let saved = keep.filter(|_| is_worth_keeping).and_then(|regressions| {
        let source = answered_by
            .as_ref()
            .map(|name| format!(" The expected answer is from {name}."))
            .unwrap_or_default();
        let note = format!(
            "{} got {} on this input.{source}",
            solution.name, failure.verdict
        );
        let saved = regressions.save(
            problem,
            &Finding {
                solution: &solution.name,
                input,
                expected: failure.expected.as_ref(),
                note,
            },
        );
        saved
            .map_err(|error| {
                built_problem.warn(
                    Some(&solution.name),
                    "unsaved",
                    format!("its counterexample was not saved: {error:#}"),
                )
            })
            .ok()
    });
    Counterexample {
        problem: problem.name.clone(),
        solution: solution.name.clone(),
        verdict: failure.verdict,
        input: problem.interface.input_json(input),
        expected: failure
            .expected
            .as_ref()
            .map(Answer::to_json)
            .unwrap_or_default(),
        got: failure
            .got
            .as_ref()
            .map(Answer::to_json)
            .unwrap_or_default(),
        saved: saved.as_deref().map(text::shown),
        answered_by,
        foreseen,
        minimal: minimized.is_minimal,
        origin: found.origin.clone(),
        before: excerpt::of_input(&problem.interface, &found.task.input),
        after: excerpt::of_input(&problem.interface, input),
        detail: failure.detail,
    }
}

fn disagreement(
    built_problem: &BuiltProblem,
    camps: &[Vec<usize>],
    task: &Task,
) -> Result<Disagreement> {
    let (mut runner, problem) = (Runner::new(built_problem), &built_problem.problem);
    let mut answers: Vec<AnswerGroup> = Vec::new();
    for entrant in camps.iter().flatten() {
        let answer = trial::answer(&mut runner, *entrant, task, Process::Fresh)?
            .as_ref()
            .map(Answer::to_json)
            .unwrap_or_default();
        let name = built_problem.entrants[*entrant].solution.name.clone();
        match answers.iter_mut().find(|camp| camp.answer == answer) {
            Some(camp) => camp.solutions.push(name),
            None => answers.push(AnswerGroup {
                solutions: vec![name],
                answer,
            }),
        }
    }
    Ok(Disagreement {
        problem: problem.name.clone(),
        input: problem.interface.input_json(&task.input),
        after: excerpt::of_input(&problem.interface, &task.input),
        answers,
    })
}
