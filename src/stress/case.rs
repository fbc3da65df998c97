//! Shrinks a stored case that a solution fails.

use std::time::Duration;

use anyhow::{Result, bail};

use super::catch::{Catch, Evidence, Failure};
use super::counterexample::{self, Reported, Reporter};
use super::minimize::minimize;
use crate::input::{Input, Reading};
use crate::judge::matrix::{self, Qualify};
use crate::judge::{
    BuiltProblem, Judge, Process, SolutionId, Standard, Task, inputs, read_text, rule_and_confirm,
    run_and_rule,
};
use crate::problem::Verdict;
use crate::results::findings::Remark;
use crate::results::records::{Counterexample, Origin};
use crate::workspace::cases::{Case, CaseInput};
use crate::workspace::store::regressions::Regressions;

/// `ladder shrink` has nothing else to do, so it is more patient than `stress`.
const SHRINKING_TIME: Duration = Duration::from_secs(120);

/// Shrinks `case`, which is one of `cases`, for each chosen solution that fails it.
pub fn shrink_case(
    built: &BuiltProblem,
    case: &Case,
    cases: &[Case],
    keep: Option<&Regressions>,
) -> Result<Vec<Counterexample>> {
    let mut judge = Judge::new(built, 1);
    let stored = inputs::load_case(&mut judge, case, &[])?;
    let generator_call = match case.load(&built.problem, &[])?.0 {
        CaseInput::Generated(generator_call) => Some(generator_call),
        CaseInput::Ready(_) => None,
    };
    let task = as_values(built, case, &stored, generator_call.is_some())?;
    matrix::qualify(built, cases, Qualify::Everyone)?;
    built.harness.progress.begin("shrinking", 0);
    let solutions: Vec<SolutionId> = built.runnable().collect();
    let on_case = run_and_rule(&mut judge, &stored, &solutions)?;
    if let Standard::SetAside(_) = on_case.standard {
        on_case.note_if_set_aside(built, &stored, &case.place());
        return Ok(Vec::new());
    }
    // Smaller inputs have no expected answer, so the failure must show without this one's too.
    let unaided = rule_and_confirm(&mut judge, &task, on_case.runs)?;
    unaided.note_if_set_aside(built, &task, &case.place());
    let mut failures = Vec::new();
    for (with_answer, ruling) in on_case.rulings.iter().zip(&unaided.rulings) {
        let solution = &built[ruling.solution];
        if !solution.is_chosen {
            continue;
        } else if with_answer.verdict == Verdict::Ac {
            built.note_of(
                ruling.solution,
                Remark::NothingToShrink {
                    case: case.name.clone(),
                },
            );
            continue;
        } else if !ruling.has_failed() || ruling.verdict != with_answer.verdict {
            bail!(
                "nothing can say what {} should answer on smaller inputs: it needs a reference, or another solution, that passes {}",
                solution.name,
                case.name
            );
        }
        let catch = Catch {
            evidence: Evidence::Failure(Failure::of(&unaided, &task, ruling)?),
            task: task.clone(),
            origin: Origin::Case(case.name.clone()),
            generator_call: generator_call.clone(),
            solutions: solutions.clone(),
            process: Process::Reused,
        };
        let shrunk = minimize(&mut judge, &catch, SHRINKING_TIME)?;
        let sanitizer = counterexample::sanitizer_faults(&mut judge, &shrunk)?;
        if let Reported::Failure(failure) =
            Reporter::new(built, keep).report(&catch, shrunk, sanitizer)
        {
            failures.push(*failure);
        }
    }
    Ok(failures)
}

/// The case's input without its expected answer. Unless a generator made it, only values can be shrunk.
fn as_values(built: &BuiltProblem, case: &Case, stored: &Task, is_generated: bool) -> Result<Task> {
    let input = match (read_text(&built.problem, &stored.input), &stored.input) {
        (Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _)), _) => Input::Typed(tests),
        (Some(Reading::Invalid(_, mismatch) | Reading::Unreadable(mismatch)), _) => {
            let fault = case.at_line(mismatch.line, &mismatch.message);
            bail!("{fault}; only an input that meets the constraints can be shrunk");
        }
        (Some(Reading::Ambiguous), _) => {
            bail!(
                "{} cannot be read word by word through the `stdin` template; write it as values in a YAML case",
                case.name
            );
        }
        (None, Input::Typed(_)) => stored.input.clone(),
        (None, Input::Text(_)) if is_generated => stored.input.clone(),
        (None, Input::Text(_)) => {
            bail!(
                "{} is plain text that no generator made, and shrinking works on values: {}",
                case.name,
                built.problem.how_to_describe()
            );
        }
    };
    Ok(Task {
        is_beyond_reference: stored.is_beyond_reference,
        ..Task::new(&built.problem, input)
    })
}
