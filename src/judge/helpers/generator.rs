//! Runs a generator program.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::programs::{HelperRole, Helpers};
use crate::input::{Drawing, Input, Tape};
use crate::judge::running::{Kept, Process, RunOptions, Runnable, Runner};
use crate::language::draws;
use crate::problem::GeneratorCall;
use crate::text;
use crate::workspace::cases::generated;

/// Changed draws may send a generator into a loop, which must not use up the time for shrinking.
const LONGEST_REPLAY: Duration = Duration::from_secs(3);

/// What one run of a generator gave.
pub struct PrintedInput {
    /// An input that meets the constraints.
    pub input: Input,
    /// The generator's draws, if they were asked for and its language can record them.
    pub tape: Option<Tape>,
}

/// An error names the generator, with its arguments.
pub fn generate(
    helpers: &Helpers,
    runner: &mut Runner,
    generator_call: &GeneratorCall,
    process: Process,
    drawing: Drawing,
) -> Result<PrintedInput> {
    let program = helpers.program(&generator_call.generator.path, HelperRole::Generator)?;
    let arguments = generator_call.arguments();
    let mut options = RunOptions {
        arguments: &arguments,
        ..helpers.options(process)
    };
    let mut orders = Vec::new();
    if program.program.records_draws() {
        orders = draws::orders(drawing, generator_call.seed);
        if !matches!(drawing, Drawing::Unrecorded) {
            options.keeps = Kept::Draws;
        }
    }
    let is_replayed = matches!(drawing, Drawing::Replayed(..));
    if is_replayed {
        options.limits.time = LONGEST_REPLAY;
    }
    let mut run = runner.run(&program, &orders, &options)?;
    // A generator is not blamed for what may be its fork server's doing.
    if run.answer.is_err() && process == Process::Reused && !is_replayed {
        options.process = Process::Fresh;
        run = runner.run(&program, &orders, &options)?;
    }
    let Ok(printed) = &run.answer else {
        bail!(
            "{} failed: {}",
            describe(generator_call, &arguments),
            run.log.complaint()
        );
    };
    if printed.is_empty()
        && !is_replayed
        && never_prints(helpers, runner, &program, generator_call)?
    {
        bail!(
            "{} printed nothing; a generator must write its input to stdout, and not to a file",
            describe(generator_call, &arguments)
        );
    }
    let input =
        generated::read_input(&printed.text(), &helpers.problem.interface).with_context(|| {
            format!(
                "{} printed an invalid input",
                describe(generator_call, &arguments)
            )
        })?;
    let tape = (options.keeps == Kept::Draws).then(|| draws::read_tape(&run.log.replies));
    Ok(PrintedInput {
        input,
        tape: tape.flatten(),
    })
}

/// An empty input may be legal, so the generator gets other seeds and a size that leaves it room.
fn never_prints(
    helpers: &Helpers,
    runner: &mut Runner,
    program: &Arc<Runnable>,
    generator_call: &GeneratorCall,
) -> Result<bool> {
    const OTHER_SEEDS: u64 = 20;
    const ROOMY_SIZE: u64 = 10;
    for seed in 0..OTHER_SEEDS {
        let other = GeneratorCall {
            seed,
            size: generator_call.size.map(|size| size.max(ROOMY_SIZE)),
            ..generator_call.clone()
        };
        let options = RunOptions {
            arguments: &other.arguments(),
            ..helpers.options(Process::Fresh)
        };
        let mut orders = Vec::new();
        if program.program.records_draws() {
            orders = draws::orders(Drawing::Unrecorded, seed);
        }
        if runner
            .run(program, &orders, &options)?
            .answer
            .is_ok_and(|printed| !printed.is_empty())
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn describe(generator_call: &GeneratorCall, arguments: &[String]) -> String {
    let path = text::shown(&generator_call.generator.path);
    format!("the generator {path} (run with {})", arguments.join(" "))
}
