//! Runs a generator program.

use anyhow::{Context, Result, bail};

use super::programs::{Helpers, Role};
use crate::judge::runner::{Process, RunOptions, Runner};
use crate::model::schema::Input;
use crate::model::text;
use crate::workspace::{GeneratorCall, generated};

/// Gives an input that meets the constraints. An error names the generator, with its arguments.
pub fn generate(
    helpers: &Helpers,
    runner: &mut Runner,
    generator_call: &GeneratorCall,
    process: Process,
) -> Result<Input> {
    let program = helpers.program(&generator_call.generator.path, Role::Generator)?;
    let numbers = [generator_call.seed].into_iter().chain(generator_call.size);
    let arguments: Vec<String> = numbers.map(|number| number.to_string()).collect();
    let mut options = RunOptions {
        arguments: &arguments,
        ..helpers.options(process)
    };
    let mut run = runner.run(&program, b"", &options)?;
    // A generator is not blamed for what may be its fork server's doing.
    if run.answer.is_err() && process == Process::Reused {
        options.process = Process::Fresh;
        run = runner.run(&program, b"", &options)?;
    }
    let Ok(printed) = &run.answer else {
        bail!(
            "{} failed: {}",
            describe(generator_call, &arguments),
            run.log.complaint()
        );
    };
    generated::read_input(&printed.text(), &helpers.problem.interface).with_context(|| {
        format!(
            "{} printed an invalid input",
            describe(generator_call, &arguments)
        )
    })
}

fn describe(generator_call: &GeneratorCall, arguments: &[String]) -> String {
    let path = text::shown(&generator_call.generator.path);
    format!("the generator {path} (run with {})", arguments.join(" "))
}
