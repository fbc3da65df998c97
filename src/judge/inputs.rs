//! Makes tasks: from a stored case, from `auto`, or from a generator program. Every command gets
//! its inputs here, so each has passed the validator.

use anyhow::{Context, Result, bail};

use super::built_problem::BuiltProblem;
use super::helpers::validator::{self, Validity};
use super::helpers::{Role, generator};
use super::runner::Process;
use super::task::Task;
use super::thread::Judge;
use crate::generate::{Rng, Scale, generate};
use crate::model::error::{MissingToolchain, is_fatal};
use crate::model::interface::Interface;
use crate::model::problem::{InputSource, Problem};
use crate::model::records::WarningKind;
use crate::model::schema::Input;
use crate::model::stdin_reader::{self, Reading};
use crate::workspace::GeneratorCall;
use crate::workspace::cases::{Case, CaseAnswer, CaseInput};

/// How often `auto` draws for one input before it gives that input up.
const MOST_DRAWS: u64 = 30;
/// Large inputs are too dear to draw that often.
const MOST_WEIGHT_DRAWN: usize = 200_000;

/// One input that a source is asked for.
pub enum InputRequest<'a> {
    Auto(&'a mut Rng, Scale),
    /// A reused process is for a caller that will ask for many.
    Program(&'a GeneratorCall, Process),
}

/// What came of a request.
pub enum Made {
    /// The validator refused that many inputs before this one.
    Task {
        task: Task,
        refused: u64,
        /// For each draw that `auto` dropped, this has the rule that it could not meet.
        dropped_for: Vec<usize>,
    },
    Refused {
        refused: u64,
        why: String,
    },
    /// The constraints cannot be met at this size, though they may at another.
    Impossible(String),
}

pub fn make(judge: &mut Judge, mut request: InputRequest) -> Result<Made> {
    let built = judge.built;
    let mut refused = 0;
    let mut weight = 0;
    let mut dropped_for = Vec::new();
    loop {
        let input = match &mut request {
            InputRequest::Program(generator_call, process) => {
                generator::generate(&built.helpers, &mut judge.runner, generator_call, *process)?
            }
            InputRequest::Auto(rng, scale) => {
                let schema = built.problem.interface.schema();
                match generate(
                    schema.context("auto needs a description in problem.yaml")?,
                    rng,
                    *scale,
                ) {
                    Ok(generated) => {
                        dropped_for.extend(generated.dropped_for);
                        Input::Typed(generated.tests)
                    }
                    Err(why) => {
                        return Ok(Made::Impossible(format!(
                            "auto cannot make an input: {why}"
                        )));
                    }
                }
            }
        };
        let Validity::Refused(why) =
            validator::validate(&built.helpers, &mut judge.runner, &input)?
        else {
            let task = Task::new(&built.problem, input);
            return Ok(Made::Task {
                task,
                refused,
                dropped_for,
            });
        };
        refused += 1;
        weight += input.weight();
        // A program would only print the same input again.
        let is_program = matches!(request, InputRequest::Program(..));
        if is_program || refused == MOST_DRAWS || weight >= MOST_WEIGHT_DRAWN {
            return Ok(Made::Refused { refused, why });
        }
    }
}

/// One input from a seed, as `gen` and `scale` ask for it. `auto` takes `scale`, and a program `size`.
pub fn make_from_seed(
    judge: &mut Judge,
    source: &InputSource,
    seed: u64,
    scale: Scale,
    size: Option<u64>,
) -> Result<Made> {
    match source {
        InputSource::Auto => make(judge, InputRequest::Auto(&mut Rng::new(seed, 0), scale)),
        InputSource::Program(generator) => {
            let generator = generator.clone();
            make(
                judge,
                InputRequest::Program(
                    &GeneratorCall {
                        generator,
                        seed,
                        size,
                    },
                    Process::Fresh,
                ),
            )
        }
    }
}

/// The task for an input that was made some other way, unless the validator refuses it.
pub fn if_valid(judge: &mut Judge, input: Input) -> Result<Option<Task>> {
    let built = judge.built;
    let validity = validator::validate(&built.helpers, &mut judge.runner, &input)?;
    Ok((validity == Validity::Valid).then(|| Task::new(&built.problem, input)))
}

/// Builds the generator programs now, so that no clock counts that. A failure shows at first use.
pub fn build_generators(built: &BuiltProblem, sources: &[InputSource]) -> Result<()> {
    for source in sources {
        if let InputSource::Program(generator) = source
            && let Err(error) = built.helpers.program(&generator.path, Role::Generator)
            && is_fatal(&error)
        {
            return Err(error);
        }
    }
    Ok(())
}

/// Turns a source's error into a warning, unless the error ends the command.
pub fn warn_of_source(
    built: &BuiltProblem,
    source: &InputSource,
    error: anyhow::Error,
) -> Result<()> {
    let kind = match error.is::<MissingToolchain>() {
        _ if is_fatal(&error) => return Err(error),
        true => WarningKind::Toolchain,
        false => WarningKind::Generator,
    };
    built.warn(Some(source.name()), kind, format!("{error:#}"));
    Ok(())
}

/// `changes` are `NAME=VALUE`, and they void the case's expected answer.
pub fn load_case(judge: &mut Judge, case: &Case, changes: &[String]) -> Result<Task> {
    let problem = &judge.built.problem;
    let (input, expected) = case.load(problem, changes)?;
    let input = match input {
        CaseInput::Ready(input) => input,
        CaseInput::Generated(generator_call) => {
            let made = generator::generate(
                &judge.built.helpers,
                &mut judge.runner,
                &generator_call,
                Process::Fresh,
            );
            case.change(
                made.map_err(|error| at_case(case, error))?,
                &problem.interface,
                changes,
            )?
        }
    };
    validate_case(judge, case, &input).map_err(|error| at_case(case, error))?;
    Ok(Task {
        check: case.check.clone(),
        expected,
        is_saved: case.answer == CaseAnswer::Saved,
        ..Task::new(problem, input)
    })
}

fn validate_case(judge: &mut Judge, case: &Case, input: &Input) -> Result<()> {
    let built = judge.built;
    let needs_values = validator::needs_values(&built.helpers)?;
    let reading = needs_values.then(|| read_text(&built.problem, input));
    let values = match reading.flatten() {
        None => None,
        Some(Reading::Valid(tests) | Reading::Rewrapped(tests, _) | Reading::Invalid(tests, _)) => {
            Some(Input::Typed(tests))
        }
        Some(Reading::Unreadable(_) | Reading::Ambiguous) => {
            let message = format!(
                "it was not run on {}, whose text cannot be read through its description",
                case.name
            );
            built.warn(Some("the validator"), WarningKind::Constraints, message);
            return Ok(());
        }
    };
    match validator::validate(
        &built.helpers,
        &mut judge.runner,
        values.as_ref().unwrap_or(input),
    )? {
        Validity::Valid => Ok(()),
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

/// A text, read against the problem's description. Without both there is nothing to read.
pub fn read_text(problem: &Problem, input: &Input) -> Option<Reading> {
    match (&problem.interface, input) {
        (Interface::Stdio(Some(format)), Input::Text(text)) => {
            Some(stdin_reader::read(format, text))
        }
        (Interface::Stdio(_) | Interface::Function(..), _) => None,
    }
}

/// The nearest `SIZE` to `wanted` that the problem's main size allows.
pub fn generator_size(interface: &Interface, wanted: u64) -> u64 {
    let range = interface
        .schema()
        .and_then(|schema| Some(schema.extents()[schema.main_size()?]));
    range.map_or(wanted, |(low, high)| {
        wanted.min(high.max(0) as u64).max(low.max(0) as u64)
    })
}
