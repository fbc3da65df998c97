//! Makes inputs ready to run: loads cases, runs generators, and asks the validator.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::{Run, Runner, run};
use crate::language::wire;
use crate::model::error::{MissingToolchain, is_fatal};
use crate::model::problem::{Answer, Interface};
use crate::model::schema::Input;
use crate::model::source::Signature;
use crate::model::text;
use crate::model::types::{Kind, Type};
use crate::model::value::Value;
use crate::process::{Command, Status, Streams};
use crate::workspace::Recipe;
use crate::workspace::cases::{self, Case, CaseInput};

/// An input, and the bytes that a solution is sent for it.
#[derive(Clone)]
pub struct Task {
    pub input: Input,
    pub payload: Vec<u8>,
}

impl Task {
    pub fn new(interface: &Interface, input: Input) -> Task {
        let payload = match (interface, &input) {
            (Interface::Function(..), Input::Typed(tests)) => {
                wire::arguments(tests.iter().flat_map(|test| &test.args))
            }
            _ => interface.stdin(&input),
        };
        Task { input, payload }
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

/// Lets one of the problem's own programs read the files beside it, and start processes.
pub(super) fn as_helper(command: &mut Command, path: &Path) {
    let folder = if path.is_dir() {
        path
    } else {
        path.parent().unwrap_or(path)
    };
    command.readable.push(folder.into());
    command.cwd = Some(folder.into());
    command.may_fork = true;
}

impl Runner<'_> {
    /// The case's input, which is valid, and its expected answer. `changes` are `NAME=VALUE`.
    pub fn load(&mut self, case: &Case, changes: &[String]) -> Result<(Task, Option<Answer>)> {
        let problem = &self.built_problem.problem;
        let at_case = |error: anyhow::Error| {
            let is_told_apart = is_fatal(&error) || error.is::<MissingToolchain>();
            if is_told_apart {
                error
            } else {
                case.error(&format!("{error:#}"))
            }
        };
        let (source, expected) = case.load(problem, changes)?;
        let input = match source {
            CaseInput::Ready(input) => input,
            CaseInput::Generated(recipe) => case.change(
                self.generate(&recipe, false).map_err(at_case)?,
                &problem.interface,
                changes,
            )?,
        };
        if let Some(why) = self.validate(&input).map_err(at_case)? {
            return Err(case.error(&why));
        }
        Ok((Task::new(&problem.interface, input), expected))
    }

    /// Runs a generator program. An error names it, with its arguments.
    pub fn generate(&mut self, recipe: &Recipe, is_one_of_many: bool) -> Result<Input> {
        let (built_problem, path) = (self.built_problem, &recipe.generator.path);
        let (program, limits) = (
            built_problem.helper(path, None)?,
            built_problem.helper_limits(),
        );
        let arguments: Vec<String> = [recipe.seed]
            .iter()
            .chain(&recipe.size)
            .map(u64::to_string)
            .collect();
        let forked = match is_one_of_many {
            true => self.fork(&program, b"", &arguments.join(" "), &limits, |command| {
                as_helper(command, path)
            })?,
            false => None,
        };
        let run = match forked.filter(|run| run.answer.is_ok()) {
            Some(run) => run,
            None => {
                let (mut command, streams) = (program.command(&limits), Streams::reading(b"")?);
                as_helper(&mut command, path);
                command.argv.extend(arguments.iter().map(Into::into));
                let outcome = self.execute(&command, &streams, &limits)?;
                Run::ended(&program, &outcome, &streams, &limits, None)?
            }
        };
        let called = || {
            format!(
                "the generator {} (run with {})",
                text::shown(path),
                arguments.join(" ")
            )
        };
        match run.answer {
            Ok(Answer::Text(printed)) => {
                cases::generated_input(printed, &built_problem.problem.interface)
                    .with_context(|| format!("{} printed an invalid input", called()))
            }
            _ => bail!("{} failed: {}", called(), run.complaint()),
        }
    }

    /// Why the problem's validator refuses the input, if it does.
    pub fn validate(&mut self, input: &Input) -> Result<Option<String>> {
        let problem = &self.built_problem.problem;
        let Some(path) = &problem.validator else {
            return Ok(None);
        };
        let refused = |why: &str| {
            format!(
                "the validator {} refuses this input{why}",
                text::shown(path)
            )
        };
        let Some(schema) = problem.interface.schema() else {
            return Ok(self.validate_text(path, input)?.map(|why| refused(&why)));
        };
        let read_back = cases::as_values(input, &problem.interface);
        let Input::Typed(tests) = read_back.as_ref().unwrap_or(input) else {
            return Ok(None);
        };
        let params = schema.params.iter().map(|param| param.ty.clone()).collect();
        let calls: Vec<Vec<u8>> = tests
            .iter()
            .map(|test| wire::arguments(&test.args))
            .collect();
        let is_valid = self.ask(path, "validate", params, &calls)?;
        let is_valid =
            is_valid.map_err(|why| anyhow!("the validator {} failed: {why}", text::shown(path)))?;
        Ok((!is_valid).then(|| refused("")))
    }

    /// Whether one of the problem's own functions returns true for every call, or why it failed.
    pub(super) fn ask(
        &mut self,
        path: &Path,
        name: &str,
        params: Vec<Type>,
        calls: &[Vec<u8>],
    ) -> Result<Result<bool, String>> {
        let signature = Signature {
            name: name.into(),
            params,
            returns: Type::of(Kind::Bool),
        };
        let program = self.built_problem.helper(path, Some(&signature))?;
        let calls: Vec<&[u8]> = calls.iter().map(Vec::as_slice).collect();
        for run in self.call(
            &program,
            &calls,
            1,
            &signature.returns,
            &self.built_problem.helper_limits(),
        )? {
            match &run.answer {
                Ok(Answer::Value(Value::Bool(true))) => {}
                Ok(Answer::Value(_)) => return Ok(Ok(false)),
                Ok(other) => {
                    return Ok(Err(format!(
                        "it returned {}, not true or false",
                        other.to_json()
                    )));
                }
                Err(_) => return Ok(Err(run.complaint())),
            }
        }
        Ok(Ok(true))
    }

    fn validate_text(&mut self, path: &Path, input: &Input) -> Result<Option<String>> {
        let (program, limits) = (
            self.built_problem.helper(path, None)?,
            self.built_problem.helper_limits(),
        );
        let (mut command, streams) = (
            program.command(&limits),
            Streams::reading(&self.built_problem.problem.interface.stdin(input))?,
        );
        as_helper(&mut command, path);
        let outcome = self.execute(&command, &streams, &limits)?;
        if let Some((_, why)) =
            run::failure(&program, &outcome, b"", &limits).filter(|_| outcome.breach.is_some())
        {
            bail!("the validator {} failed: {why}", text::shown(path));
        }
        if matches!(outcome.status, Status::Exited(0 | 42)) {
            return Ok(None);
        }
        let said = program.in_users_terms(&streams.stderr.excerpt(1024)?);
        Ok(Some(
            said.trim()
                .lines()
                .last()
                .map_or(format!(" ({})", outcome.status), |line| format!(": {line}")),
        ))
    }
}
