//! Builds one solution to be called as its problem says.

use std::sync::Arc;

use anyhow::Result;

use super::harness::Harness;
use super::named_files::FileCalling;
use super::runnable::{Calling, ProgramAccess, Runnable};
use crate::build::{Built, OffLimits, Target};
use crate::input::{Interface, Signature};
use crate::language::{Source, Unjudgeable};
use crate::problem::{NamedFiles, Problem, Solution, Verdict};
use crate::process::fault::is_fatal;

/// A solution's program, or the verdict that it gets for having none: CE or skipped.
#[derive(Clone)]
pub enum Build {
    Ready(Arc<Runnable>),
    Unbuilt(Verdict, String),
}

/// Why a solution is built.
#[derive(Clone, Copy, PartialEq)]
pub enum BuildFor {
    Verdicts,
    /// The solution gives answers for others, and is not judged itself.
    Answers,
    Trace,
    Debugger,
    Profile,
    /// The solution has taken part in a failure, which the sanitizers may explain.
    Sanitizers,
}

impl Build {
    /// A source that cannot be read is that solution's own CE, and no reason to stop judging others.
    pub fn load(
        harness: &Harness,
        problem: &Problem,
        off_limits: &OffLimits,
        solution: &Solution,
        purpose: BuildFor,
    ) -> Result<(Source, Build)> {
        let languages = &harness.builder.languages;
        match languages.load_solution(solution, &problem.submission_rules, off_limits) {
            Ok(source) => {
                let build = Build::of(harness, problem, &source, purpose)?;
                Ok((source, build))
            }
            Err(error) if is_fatal(&error) => Err(error),
            Err(error) => {
                let verdict = match error.is::<Unjudgeable>() {
                    true => Verdict::Skipped,
                    false => Verdict::Ce,
                };
                Ok((
                    Source::default(),
                    Build::Unbuilt(verdict, format!("{error:#}")),
                ))
            }
        }
    }

    pub fn of(
        harness: &Harness,
        problem: &Problem,
        source: &Source,
        purpose: BuildFor,
    ) -> Result<Build> {
        let (function, calling) = match &problem.interface {
            Interface::Stdio(_) if problem.files == NamedFiles::default() => (None, Calling::Stdio),
            Interface::Stdio(_) => {
                let files = FileCalling {
                    names: problem.files.clone(),
                    may_use_streams: matches!(purpose, BuildFor::Answers | BuildFor::Sanitizers),
                };
                (None, Calling::Files(files))
            }
            Interface::Function(_, signature) => {
                (Some(&**signature), Calling::Function(signature.clone()))
            }
        };
        let target = Target {
            function,
            traced: purpose == BuildFor::Trace,
            solves: Some(problem),
            is_debugged: purpose == BuildFor::Debugger,
            is_profiled: purpose == BuildFor::Profile,
            is_sanitized: purpose == BuildFor::Sanitizers,
            is_generator: false,
            prefers_faster_runtime: problem.submission_rules.prefers_faster_runtime,
        };
        let build = |target, calling, second_half| -> Result<Build> {
            Ok(Build::called(
                harness.build(source, target)?,
                problem,
                source,
                calling,
                second_half,
            ))
        };
        let Some([built_as, called_as]) = function.and_then(Signature::second_half) else {
            return build(target, calling, None);
        };
        let second_target = Target {
            function: Some(&built_as),
            ..target
        };
        match build(second_target, Calling::Function(called_as.into()), None)? {
            Build::Ready(second_half) => build(target, calling, Some(second_half)),
            unbuilt @ Build::Unbuilt(..) => Ok(unbuilt),
        }
    }

    fn called(
        built: Built,
        problem: &Problem,
        source: &Source,
        calling: Calling,
        second_half: Option<Arc<Runnable>>,
    ) -> Build {
        match built {
            Built::Ready(program) => Build::Ready(Arc::new(Runnable {
                program,
                calling,
                second_half,
                server_use: Default::default(),
                access: match problem.submission_rules.forbids_writing_files
                    && problem.files.output.is_none()
                {
                    true => ProgramAccess::ReadOnlySolution,
                    false => ProgramAccess::Solution,
                },
                // An old output file must not pass for the one that the program is to write.
                working_files: (source.data_files.iter())
                    .filter(|(name, _)| problem.files.output.as_ref() != Some(name))
                    .cloned()
                    .collect(),
            })),
            Built::Failed(message) => Build::Unbuilt(Verdict::Ce, message),
            Built::Skipped(why) => Build::Unbuilt(Verdict::Skipped, why),
        }
    }
}
