//! Runs a problem's own checker.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{Ruling, excerpt};
use crate::judge::{Runner, Task, inputs, run};
use crate::language::wire;
use crate::model::error::{HarnessFault, Interrupted, MissingToolchain, OrFault};
use crate::model::problem::{Answer, Protocol};
use crate::model::records::Detail;
use crate::model::schema::Input;
use crate::model::text;
use crate::process::{Status, Streams};

const LONGEST_COMMENT: u64 = 1024;
/// An uncaught exception exits with 1, which testlib's protocol would take for a wrong answer.
const CRASH_SIGNS: &[&str] = &[
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
];

/// Whether the answer is right and the checker's comment, or why the checker failed.
type Said = Result<(bool, String), String>;

impl Runner<'_> {
    /// `answers` are the expected one and the solution's.
    pub(super) fn run_checker(
        &mut self,
        file: &Path,
        protocol: Protocol,
        flags: &[String],
        task: &Task,
        answers: [&Answer; 2],
    ) -> Result<Ruling> {
        let said = match (answers, &task.input) {
            ([Answer::Text(expected), Answer::Text(got)], _) => {
                self.check_text(file, protocol, flags, [&task.payload, expected, got])
            }
            ([Answer::Value(expected), Answer::Value(got)], Input::Typed(tests)) => {
                let signature = self.built_problem.problem.interface.signature().into_iter();
                let types = signature
                    .flat_map(|signature| signature.params.iter().chain([&signature.returns; 2]));
                let call = wire::arguments(
                    tests
                        .iter()
                        .flat_map(|test| &test.args)
                        .chain([expected, got]),
                );
                self.ask(file, "check", types.cloned().collect(), &[call])
                    .map(|said| said.map(|is_right| (is_right, String::new())))
            }
            _ => Ok(Ok((false, String::new()))),
        };
        let said = match said {
            Err(error)
                if error.is::<Interrupted>()
                    || error.is::<HarnessFault>()
                    || error.is::<MissingToolchain>() =>
            {
                return Err(error);
            }
            other => other.unwrap_or_else(|unbuilt| Err(format!("{unbuilt:#}"))),
        };
        Ok(match said {
            Ok((true, _)) => Ruling::Right,
            Ok((false, comment)) => {
                let message = if comment.is_empty() {
                    "the checker refuses this answer".into()
                } else {
                    format!("the checker says: {comment}")
                };
                Ruling::Wrong(Detail {
                    message,
                    ..excerpt::of_answers(answers[0], answers[1])
                })
            }
            Err(why) => Ruling::Broken(format!("the checker {} failed: {why}", text::shown(file))),
        })
    }

    fn check_text(
        &mut self,
        file: &Path,
        protocol: Protocol,
        flags: &[String],
        [input, expected, got]: [&[u8]; 3],
    ) -> Result<Said> {
        let (program, limits) = (
            self.built_problem.helper(file, None)?,
            self.built_problem.helper_limits(),
        );
        let scratch = self.slot()?.scratch().to_path_buf();
        let write = |name: &str, bytes: &[u8]| {
            fs::write(scratch.join(name), bytes)
                .or_fault("write a checker's files")
                .map(|()| OsString::from(scratch.join(name)))
        };
        let mut command = program.command(&limits);
        inputs::as_helper(&mut command, file);
        command.cwd = None;
        let mut feedback_files = Vec::new();
        let streams = if protocol == Protocol::Testlib {
            command.argv.extend([
                write("input", input)?,
                write("output", got)?,
                write("answer", expected)?,
            ]);
            Streams::reading(b"")?
        } else {
            // The format asks for the feedback folder's name to end in a slash.
            let feedback = scratch.join("feedback/");
            fs::create_dir(&feedback).or_fault("write a checker's files")?;
            // Opened now, since the scratch folder is emptied as the checker ends.
            for name in ["feedback/judgemessage.txt", "feedback/judgeerror.txt"] {
                let file = fs::File::open(write(name, b"")?);
                feedback_files.push(file.or_fault("write a checker's files")?);
            }
            command.argv.extend([
                write("input", input)?,
                write("answer", expected)?,
                feedback.into(),
            ]);
            command.argv.extend(flags.iter().map(OsString::from));
            Streams::reading(got)?
        };
        let outcome = self.execute(&command, &streams, &limits)?;
        let mut comment = Vec::new();
        for file in feedback_files {
            std::io::copy(
                &mut std::io::Read::take(file, LONGEST_COMMENT),
                &mut comment,
            )
            .or_fault("read a checker's message")?;
        }
        comment.extend(streams.stderr.excerpt(LONGEST_COMMENT)?);
        let comment = program.in_users_terms(&comment).trim().to_string();
        let has_crashed = CRASH_SIGNS.iter().any(|sign| comment.contains(sign));
        Ok(match (protocol, outcome.breach, outcome.status) {
            (Protocol::Testlib, None, Status::Exited(0))
            | (Protocol::Icpc, None, Status::Exited(42)) => Ok((true, comment)),
            // Wrong answer, presentation error, extra output, and output that ended too soon.
            (Protocol::Testlib, None, Status::Exited(1 | 2 | 4 | 8)) if !has_crashed => {
                Ok((false, comment))
            }
            (Protocol::Icpc, None, Status::Exited(43)) => Ok((false, comment)),
            _ => {
                let failure = run::failure(&program, &outcome, b"", &limits);
                let why = failure.map_or(
                    "exit code 0, where its protocol has 42 and 43".into(),
                    |(_, why)| why,
                );
                Err(format!("{why}\n{comment}").trim().into())
            }
        })
    }
}
