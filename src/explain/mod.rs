//! Runs solutions with their trace calls on, and counts the work of each search.

mod chain;
mod replay;

use anyhow::Result;

use crate::compare;
use crate::judge::vote::Truth;
use crate::judge::{BuiltProblem, Runner, excerpt};
use crate::language::wire;
use crate::model::limits::{Limits, MIB};
use crate::model::problem::Answer;
use crate::model::records::{Explained, Warning, Work};
use crate::model::verdict::Verdict;
use crate::process::pool;
use crate::workspace::cases::Case;

/// Tracing slows a search, and its events count as output.
const TIME_FACTOR: u32 = 5;
const TRACE_BYTES: u64 = 64 * MIB;

/// `changes` are `NAME=VALUE`, for the case's input. The rows come in the lesson's order.
pub fn explain(
    built_problem: &BuiltProblem,
    case: &Case,
    changes: &[String],
) -> Result<(Explained, Vec<Work>)> {
    let (harness, problem, mut runner) = (
        built_problem.harness,
        &built_problem.problem,
        Runner::new(built_problem),
    );
    let (task, expected) = runner.load(case, changes)?;
    let limits = Limits {
        time: problem.limits.time * TIME_FACTOR,
        output: problem.limits.output.max(TRACE_BYTES),
        ..problem.limits
    };
    harness.progress.begin(
        &format!("tracing {}", problem.name),
        built_problem.entrants.len() as u64,
    );
    let trace = |runner: &mut Runner, at: usize| {
        let entrant = &built_problem.entrants[at];
        let traced = match harness.build_solution(&entrant.source, problem, true)? {
            Err(unbuilt) => Err(unbuilt),
            Ok(program) => {
                let (run, streams) = runner.run_fresh(&program, &task.payload, &limits)?;
                match &run.answer {
                    Ok(answer) => Ok((
                        answer.clone(),
                        replay::count(wire::events(&streams.replies()?)),
                    )),
                    Err(verdict) => Err((*verdict, run.complaint())),
                }
            }
        };
        harness.progress.advance(1);
        Ok(traced)
    };
    let traced = pool::map(
        harness.jobs,
        built_problem.entrants.len(),
        || Runner::new(built_problem),
        trace,
    )?;
    let answers: Vec<Option<&Answer>> = traced
        .iter()
        .map(|traced| traced.as_ref().ok().map(|(answer, _)| answer))
        .collect();
    let right = match (expected, runner.truth(&task, &answers)?) {
        (None, Truth::Given(givers)) => answers[givers[0]].cloned(),
        (expected, _) => expected,
    };
    let (mut rows, mut finished) = (Vec::new(), Vec::new());
    for (at, traced) in traced
        .into_iter()
        .enumerate()
        .filter(|(at, _)| built_problem.entrants[*at].is_chosen)
    {
        let entrant = &built_problem.entrants[at];
        let solution = &entrant.solution;
        let warn = |verdict: Verdict, message: String| {
            built_problem.warn(
                Some(&solution.name),
                if solution.expectation.permits(verdict) {
                    "foreseen"
                } else {
                    Warning::UNEXPECTED
                },
                message,
            );
        };
        match traced {
            Err(_) if entrant.program.is_err() => {}
            Err((verdict, why)) => warn(verdict, format!("left out: it got {verdict}: {why}")),
            Ok((answer, work)) => {
                if let Some(right) = &right
                    && !runner.accepts(&task, right, &answer)?
                {
                    warn(
                        Verdict::Wa,
                        format!(
                            "its answer is wrong; the right one is {}",
                            crate::model::text::clip(&right.to_json().to_string(), 60)
                        ),
                    );
                }
                rows.push(Work {
                    problem: problem.name.clone(),
                    solution: solution.name.clone(),
                    answer: answer.to_json(),
                    header: chain::header(&entrant.source.text),
                    ..work
                });
                finished.push(at);
            }
        }
    }
    harness.progress.begin("timing", 0);
    for (row, median_ms) in
        rows.iter_mut()
            .zip(compare::median_times(&mut runner, &task, &finished)?)
    {
        row.median_ms = median_ms;
    }
    Ok((
        Explained {
            case: case.name.clone(),
            input: excerpt::of_input(&problem.interface, &task.input).text,
        },
        chain::in_order(rows),
    ))
}
