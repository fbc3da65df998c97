//! Runs one of the problem's checkers on one answer.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::programs::{Helpers, Role, checked_answers, returned_bool};
use super::protocol::{Exchange, Opinion};
use crate::judge::runnable::{Process, RunOptions};
use crate::judge::runner::Runner;
use crate::judge::task::Task;
use crate::language::wire;
use crate::model::answer::Answer;
use crate::model::error::is_fatal;
use crate::model::interface::Interface;
use crate::model::nodes::written;
use crate::model::problem::Protocol;

/// What one checker is asked about.
pub struct Question<'a> {
    pub checker: &'a Path,
    pub protocol: Protocol,
    pub flags: &'a [String],
    pub task: &'a Task,
    pub expected: &'a Answer,
    pub got: &'a Answer,
}

impl Question<'_> {
    fn digest(&self) -> blake3::Hash {
        let flags = self.flags.join("\0");
        let parts: [&[u8]; 6] = [
            self.checker.as_os_str().as_encoded_bytes(),
            self.protocol.name().as_bytes(),
            flags.as_bytes(),
            &self.task.payload,
            &self.expected.text(),
            &self.got.text(),
        ];
        let mut hasher = blake3::Hasher::new();
        for part in parts {
            hasher.update(&part.len().to_ne_bytes()).update(part);
        }
        hasher.finalize()
    }
}

/// An error that is not fatal means that the checker failed, which says nothing of the answer.
pub fn ask(helpers: &Helpers, runner: &mut Runner, question: &Question) -> Result<Opinion> {
    let digest = question.digest();
    if let Some(opinion) = helpers.accepted.get(&digest) {
        return Ok(opinion);
    }
    let process = match question.protocol {
        Protocol::Function => Process::Fresh,
        Protocol::Testlib | Protocol::Icpc => runner.checker_process,
    };
    let opinion = match run(helpers, runner, question, process) {
        Ok(opinion) if opinion.is_right => opinion,
        Err(error) if is_fatal(&error) => return Err(error),
        // Nobody is blamed for what may be the doing of the checker's server.
        _ if process == Process::Reused => run(helpers, runner, question, Process::Fresh)?,
        other => other?,
    };
    if opinion.is_right {
        helpers.accepted.insert(digest, opinion.clone());
    }
    Ok(opinion)
}

/// A function is always called in a worker, whatever the `process`.
fn run(
    helpers: &Helpers,
    runner: &mut Runner,
    question: &Question,
    process: Process,
) -> Result<Opinion> {
    let program = helpers.program(question.checker, Role::Checker)?;
    if question.protocol == Protocol::Function {
        let call = function_arguments(&helpers.problem.interface, question)?;
        let run = runner.run(&program, &call, &helpers.options(Process::Reused))?;
        return Ok(Opinion {
            is_right: returned_bool(&run).map_err(|why| anyhow!(why))?,
            ..Opinion::default()
        });
    }
    let is_scored = helpers.problem.own_scoring().is_some();
    let exchange = Exchange::begin(runner, question.checker, question.protocol, is_scored)?;
    let input = &question.task.payload;
    let expected = question.expected.text();
    let got = question.got.text();
    let (arguments, stdin): (Vec<String>, &[u8]) = if question.protocol == Protocol::Icpc {
        (
            exchange.icpc_arguments(input, &expected, question.flags)?,
            &got,
        )
    } else {
        let files = [
            ("input", &input[..]),
            ("output", &got),
            ("answer", &expected),
        ];
        let paths = files.iter().map(|(name, bytes)| exchange.give(name, bytes));
        (paths.collect::<Result<_>>()?, b"")
    };
    let options = RunOptions {
        arguments: &arguments,
        ..helpers.options(process)
    };
    let log = runner.run(&program, stdin, &options)?.log;
    if exchange.take_next_input()?.is_some() {
        bail!("it wrote nextpass.in, but the problem has only one pass");
    }
    exchange.opinion(&log, &got)
}

fn function_arguments(interface: &Interface, question: &Question) -> Result<Vec<u8>> {
    let (Interface::Function(schema, signature), Answer::Value(expected), Answer::Value(got)) =
        (interface, question.expected, question.got)
    else {
        bail!("it can be given only values of the problem's types");
    };
    let answers = checked_answers(signature);
    let mut values = question.task.args().to_vec();
    for (param, answer) in answers.iter().zip([expected, got]) {
        values.push(written::to_data(&param.ty, answer.clone()).map_err(|why| anyhow!(why))?);
    }
    Ok(wire::arguments(
        &[&schema.params[..], &answers].concat(),
        &values,
    ))
}
