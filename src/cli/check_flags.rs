//! The flags that say how answers are checked. Each has its twin in `problem.yaml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::problem::{NamedFiles, Protocol, Spacing, Tolerance};
use crate::workspace::choose::CheckOverrides;
use crate::workspace::problem_file::check_choice::CheckChoice;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Checking")]
pub struct CheckFlags {
    /// Compare outputs by words, by lines or by bytes, in place of the problem's own check
    #[arg(long, global = true, value_name = "HOW", ignore_case = true,
        value_parser = PossibleValuesParser::new(Spacing::NAMES).try_map(|name| name.parse::<Spacing>()))]
    check: Option<Spacing>,
    /// Take YES, Yes and yes for the same
    #[arg(long, global = true)]
    ignore_case: bool,
    /// Accept a number within this absolute or relative error, such as 1e-6
    #[arg(long, global = true, value_name = "X", allow_negative_numbers = true, value_parser = Tolerance::parse_error)]
    tolerance: Option<f64>,
    /// Give no tolerance where the answer is a whole number
    #[arg(long, global = true)]
    exact_integers: bool,
    /// Let a program print prompts, such as "Enter a number: ", before and between its answers
    #[arg(long, global = true)]
    prompts: bool,
    /// Let this program judge each answer; for a function problem it has a `check` function
    #[arg(long, global = true, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Let solutions talk to this program, which alone is given the input
    #[arg(long, global = true, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// How the checker or the interactor is called; cms is for a checker that prints a score [default: testlib, or icpc for an interactor that has 42 and 43 in it]
    #[arg(long, global = true, value_name = "NAME", ignore_case = true,
        value_parser = PossibleValuesParser::new(Protocol::NAMES).try_map(|name| name.parse::<Protocol>()))]
    protocol: Option<Protocol>,
    /// Programs read NAME.in and write NAME.out; or give both, as input.txt,output.txt
    #[arg(long, global = true, value_name = "NAME", value_parser = NamedFiles::parse)]
    files: Option<NamedFiles>,
}

impl CheckFlags {
    /// The flags that were given, as a command line has them.
    pub fn words(&self) -> Vec<String> {
        let valued = [
            ("--check", self.check.map(|spacing| spacing.name().into())),
            (
                "--tolerance",
                self.tolerance.map(|error| format!("{error:e}")),
            ),
            (
                "--checker",
                self.checker.as_ref().map(|path| path.display().to_string()),
            ),
            (
                "--interactor",
                self.interactor
                    .as_ref()
                    .map(|path| path.display().to_string()),
            ),
            (
                "--protocol",
                self.protocol.map(|protocol| protocol.name().into()),
            ),
            ("--files", self.files.as_ref().map(NamedFiles::as_flag)),
        ];
        let mut words = Vec::new();
        for (flag, value) in valued {
            match value {
                Some(value) if value.starts_with('-') => words.push(format!("{flag}={value}")),
                Some(value) => words.extend([flag.into(), value]),
                None => {}
            }
        }
        words.extend(self.ignore_case.then(|| "--ignore-case".into()));
        words.extend(self.exact_integers.then(|| "--exact-integers".into()));
        words.extend(self.prompts.then(|| "--prompts".into()));
        words
    }

    /// `None` if no such flag was given.
    pub fn overrides(&self) -> Result<Option<CheckOverrides>> {
        if self.words().is_empty() {
            return Ok(None);
        }
        let checker = existing("--checker", self.checker.as_deref())?;
        let interactor = existing("--interactor", self.interactor.as_deref())?;
        let is_interactors_protocol = interactor.is_some() && checker.is_none();
        Ok(Some(CheckOverrides {
            check: CheckChoice {
                spacing: self.check,
                ignores_case: self.ignore_case,
                tolerance: self.tolerance,
                exact_integers: self.exact_integers,
                allows_prompts: self.prompts,
                checker,
                protocol: if is_interactors_protocol {
                    None
                } else {
                    self.protocol
                },
            },
            interactor,
            interactor_protocol: self.protocol,
            files: self.files.clone(),
        }))
    }
}

fn existing(flag: &str, written: Option<&Path>) -> Result<Option<PathBuf>> {
    let Some(written) = written else {
        return Ok(None);
    };
    let path = written
        .metadata()
        .and_then(|_| std::path::absolute(written));
    path.map(Some)
        .with_context(|| format!("{flag} {}", written.display()))
}
