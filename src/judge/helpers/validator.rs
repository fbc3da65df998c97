//! Asks the problem's validator whether an input is legal.

use anyhow::{Result, bail};

use super::programs::{HelperRole, Helpers, returned_bool};
use crate::input::Input;
use crate::judge::running::{Calling, Process, RunLog, Runner};
use crate::language::wire;
use crate::problem::Verdict;
use crate::text;

/// What the validator says of an input. With no validator, every input is valid.
#[derive(PartialEq)]
pub enum Validity {
    Valid,
    /// One of a package's validators could not run, and no other refuses it.
    Unknown,
    /// The message names the validator, and has its reason if it gave one.
    Refused(String),
}

/// Whether the problem has a validator that is a function, and so cannot be given a text.
pub fn needs_values(helpers: &Helpers) -> Result<bool> {
    let Some(path) = &helpers.problem.validator else {
        return Ok(false);
    };
    let program = helpers.program(path, HelperRole::Validator)?;
    Ok(matches!(program.calling, Calling::Function(_)))
}

/// The input must be typed if it `needs_values`. A validator that crashes is an error.
pub fn validate(helpers: &Helpers, runner: &mut Runner, input: &Input) -> Result<Validity> {
    let Some(path) = &helpers.problem.validator else {
        return Ok(Validity::Valid);
    };
    let program = helpers.program(path, HelperRole::Validator)?;
    let reason = match (input, &program.calling) {
        (Input::Typed(tests), Calling::Function(_)) => {
            let params = helpers
                .problem
                .interface
                .schema()
                .map_or(&[][..], |schema| &schema.params);
            let calls: Vec<Vec<u8>> = tests
                .iter()
                .map(|test| wire::arguments(params, &test.args))
                .collect();
            let calls: Vec<&[u8]> = calls.iter().map(Vec::as_slice).collect();
            let runs = runner.run_many(&program, &calls, &helpers.options(Process::Reused))?;
            match runs
                .iter()
                .map(returned_bool)
                .find(|said| !matches!(said, Ok(true)))
            {
                None => return Ok(Validity::Valid),
                Some(Ok(_)) => String::new(),
                Some(Err(why)) => bail!("the validator {} failed: {why}", text::shown(path)),
            }
        }
        (Input::Text(_), _) | (_, Calling::Stdio | Calling::Files(_)) => {
            let text = helpers.problem.interface.input_text(input);
            let run = runner.run(&program, &text, &helpers.options(Process::Fresh))?;
            if matches!(run.log.exit_code, Some(0 | 42)) {
                return Ok(Validity::Valid);
            }
            let detail = run.log.detail();
            if run.answer != Err(Verdict::Re) {
                bail!(
                    "the validator {} failed: {}",
                    text::shown(path),
                    detail.message
                );
            }
            last_words(&run.log)
        }
    };
    let path = text::shown(path);
    Ok(Validity::Refused(format!(
        "the validator {path} refuses this input{reason}"
    )))
}

/// The end of a message about an input that a program has refused.
pub fn last_words(log: &RunLog) -> String {
    let detail = log.detail();
    let mut said = detail.stdout.lines().chain(detail.stderr.lines());
    match said.rfind(|line| !line.trim().is_empty()) {
        Some(line) => format!(": {line}"),
        None => format!(" ({})", detail.message),
    }
}
