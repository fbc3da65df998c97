//! Makes a task of a stored case.

use anyhow::{Result, bail};

use crate::input::{Answer, Drawing, Input, Reading};
use crate::judge::helpers::generator;
use crate::judge::helpers::validator::{self, Validity};
use crate::judge::prepared::Judge;
use crate::judge::running::Process;
use crate::judge::task::{Task, read_text};
use crate::language::MissingToolchain;
use crate::problem::Protocol;
use crate::process::fault::is_fatal;
use crate::results::findings::Remark;
use crate::workspace::cases::{Case, CaseAnswer, CaseInput};

/// `changes` are `NAME=VALUE`, and they void the case's expected answer.
pub fn load_case(judge: &mut Judge, case: &Case, changes: &[String]) -> Result<Task> {
    let problem = &judge.built.problem;
    let (input, mut expected) = case.load(problem, changes)?;
    let mut made_by = None;
    let input = match input {
        CaseInput::Ready(input) => input,
        CaseInput::Generated(generator_call) => {
            let made = generator::generate(
                &judge.built.helpers,
                &mut judge.runner,
                made_by.insert(generator_call),
                Process::Fresh,
                Drawing::Unrecorded,
            );
            case.change(
                made.map_err(|error| at_case(case, error))?.input,
                &problem.interface,
                changes,
            )?
        }
    };
    validate(judge, &case.name, &input).map_err(|error| at_case(case, error))?;
    let mut task = Task::new(problem, input);
    task.check = case.check.clone();
    task.setup = case.setup.clone();
    if let Some(interactor) = &problem.interactor {
        task.answer_file = expected
            .as_ref()
            .map(|answer| answer.text().into_owned().into());
        let has_checker = !task.check.checkers().is_empty();
        let is_compared =
            |answer: &Answer| has_checker || !interactor.ignores_output && !answer.is_empty();
        if interactor.protocol == Protocol::Icpc
            || expected.as_ref().is_some_and(|answer| !is_compared(answer))
        {
            expected = Some(Answer::Approved);
        }
    }
    task.is_saved = case.answer == CaseAnswer::Saved && task.expected.is_none();
    task.has_typed_answer = case.answer == CaseAnswer::Given && expected.is_some();
    task.expected = expected.or(task.expected);
    if let Some(generator_call) = &made_by {
        task.note_generator_size(problem, generator_call);
    }
    Ok(task)
}

/// Fails with the validator's words if it refuses the input, which is called `name`.
pub fn validate(judge: &mut Judge, name: &str, input: &Input) -> Result<()> {
    let built = judge.built;
    let needs_values = validator::needs_values(&built.helpers)?;
    let reading = needs_values.then(|| read_text(&built.problem, input));
    let values = match reading.flatten() {
        None => None,
        Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _) | Reading::Invalid(tests, _)) => {
            Some(Input::Typed(tests))
        }
        Some(Reading::Unreadable(_) | Reading::Ambiguous) => {
            built.note(None, Remark::CaseNotValidated { case: name.into() });
            return Ok(());
        }
    };
    match validator::validate(
        &built.helpers,
        &mut judge.runner,
        values.as_ref().unwrap_or(input),
    )? {
        Validity::Valid | Validity::Unknown => Ok(()),
        Validity::Refused(why) => bail!(why),
    }
}

/// Puts the case's file and line before an error, unless callers tell that error by its type.
fn at_case(case: &Case, error: anyhow::Error) -> anyhow::Error {
    if is_fatal(&error) || error.is::<MissingToolchain>() {
        return error;
    }
    case.error(&format!("{error:#}"))
}
