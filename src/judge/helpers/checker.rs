//! Runs one of the problem's checkers on one answer.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::programs::{Helpers, Role, checked_answers, returned_bool};
use crate::judge::runner::{Process, RunOptions, Runner};
use crate::judge::task::Task;
use crate::language::wire;
use crate::model::answer::Answer;
use crate::model::error::{OrFault, is_fatal};
use crate::model::interface::Interface;
use crate::model::nodes::written;
use crate::model::problem::Protocol;
use crate::model::text;

const LONGEST_COMMENT: u64 = 1024;
/// An uncaught exception exits with 1 or 2, which testlib's protocol would take for a wrong answer.
const CRASH_SIGNS: &[&str] = &[
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
    "\ngoroutine 1 [",
    "Unhandled Exception:",
];
const WRITING_FILES: &str = "write a checker's files";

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

/// What a checker that worked has to say.
pub struct Opinion {
    pub is_right: bool,
    pub comment: String,
}

/// An error that is not fatal means that the checker failed, which says nothing of the answer.
pub fn ask(helpers: &Helpers, runner: &mut Runner, question: &Question) -> Result<Opinion> {
    let digest = question.digest();
    if helpers.accepted.contains(&digest) {
        return Ok(Opinion {
            is_right: true,
            comment: String::new(),
        });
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
        helpers.accepted.insert(digest);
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
    let options = helpers.options(process);
    let payload = &question.task.payload;
    let expected = question.expected.text();
    let got = question.got.text();
    let mut feedback_files = Vec::new();
    let (arguments, stdin): (Vec<String>, &[u8]) = match question.protocol {
        Protocol::Function => {
            let call = function_arguments(&helpers.problem.interface, question)?;
            let run = runner.run(&program, &call, &helpers.options(Process::Reused))?;
            return Ok(Opinion {
                is_right: returned_bool(&run).map_err(|why| anyhow!(why))?,
                comment: String::new(),
            });
        }
        Protocol::Testlib => {
            let files = [
                ("input", &payload[..]),
                ("output", &got),
                ("answer", &expected),
            ];
            (
                write_files(runner.scratch(&program, &options, files.len())?, &files)?,
                b"",
            )
        }
        Protocol::Icpc => {
            let files = [("input", &payload[..]), ("answer", &expected)];
            let scratch =
                runner.scratch(&program, &options, files.len() + 1 + question.flags.len())?;
            let mut arguments = write_files(scratch, &files)?;
            // The format asks for the feedback folder's name to end in a slash.
            let feedback = scratch.join("feedback/");
            fs::create_dir(&feedback).or_fault(WRITING_FILES)?;
            // These are opened now, since the scratch folder is emptied as the checker ends.
            for name in ["judgemessage.txt", "judgeerror.txt"] {
                feedback_files.push(File::create_new(feedback.join(name)).or_fault(WRITING_FILES)?);
            }
            arguments.push(feedback.display().to_string());
            arguments.extend_from_slice(question.flags);
            (arguments, &got)
        }
    };
    let options = RunOptions {
        arguments: &arguments,
        ..options
    };
    let log = runner.run(&program, stdin, &options)?.log;
    let detail = log.detail();
    let mut feedback = Vec::new();
    for file in feedback_files {
        let read = file.take(LONGEST_COMMENT).read_to_end(&mut feedback);
        read.or_fault("read a checker's message")?;
    }
    let feedback = text::escape_invalid(&feedback);
    let said = [&feedback, &detail.stdout, &detail.stderr].map(|text| text.trim());
    let comment = Vec::from_iter(said.into_iter().filter(|text| !text.is_empty())).join("\n");
    let is_right = match (question.protocol, log.exit_code) {
        (Protocol::Testlib, Some(0)) | (Protocol::Icpc, Some(42)) => true,
        // These are a wrong answer, a presentation error, extra output and output that ends too soon.
        (Protocol::Testlib, Some(1 | 2 | 4 | 8)) if !has_crashed(&detail.stderr, question) => false,
        (Protocol::Icpc, Some(43)) => false,
        (Protocol::Icpc, Some(0)) => {
            bail!("exit code 0, where its protocol has 42 and 43\n{comment}")
        }
        _ => bail!("{}\n{comment}", detail.message),
    };
    Ok(Opinion { is_right, comment })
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

/// Gives the files' paths.
fn write_files(scratch: &Path, files: &[(&str, &[u8])]) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for (name, bytes) in files {
        let path = scratch.join(name);
        fs::write(&path, bytes).or_fault(WRITING_FILES)?;
        paths.push(path.display().to_string());
    }
    Ok(paths)
}

/// A checker may be quoting a solution that printed a stack trace. Its own trace names its own
/// file, in a line that the solution did not print.
fn has_crashed(stderr: &str, question: &Question) -> bool {
    let Some(sign) = CRASH_SIGNS.iter().find(|sign| stderr.contains(**sign)) else {
        return false;
    };
    let got = question.got.text();
    let output = String::from_utf8_lossy(&got);
    let name = text::name_of(question.checker.file_name().unwrap_or_default());
    let mut own_lines = stderr.lines().filter(|line| !output.contains(line.trim()));
    !output.contains(sign.trim()) || own_lines.any(|line| line.contains(&name))
}
