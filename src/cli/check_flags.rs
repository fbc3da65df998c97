//! The flags that say how answers are checked. Each has its twin in `problem.yaml`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::input::{Interface, Kind};
use crate::problem::{Check, NamedFiles, Protocol, Spacing, Tolerance};
use crate::workspace::LoadedProblem;
use crate::workspace::problem_file::check_choice::{CheckChoice, CheckPart};
use crate::workspace::problem_file::interactor_choice;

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
        words
    }

    /// Changes the problem's check, and that of each case, which may have one of its own.
    pub fn apply(&self, loaded: &mut LoadedProblem) -> Result<()> {
        if self.words().is_empty() {
            return Ok(());
        }
        let choice = self.choice()?;
        let problem = &mut loaded.problem;
        let name = &problem.name;
        let changed = |check: &Check| {
            let check = choice.over(check, &problem.interface);
            check
                .map(Arc::new)
                .map_err(|misfit| anyhow!("{name}: {} {}", flag(misfit.part), misfit.why))
        };
        problem.check = changed(&problem.check)?;
        for case in &mut loaded.cases {
            case.check = changed(&case.check)?;
        }
        loaded.used_files.extend(choice.checker);
        match (&mut problem.interface, &self.files) {
            (Interface::Stdio(_), Some(files)) => problem.files = files.clone(),
            (Interface::Stdio(_), None) => {}
            (Interface::Function(..), Some(_)) => {
                bail!("{name}: --files is for stdin/stdout problems, but this one has a `function`")
            }
            (Interface::Function(_, signature), None) => {
                if let Some(error) = self.tolerance {
                    if !signature.answer.any(&|part| part.kind == Kind::Float) {
                        bail!(
                            "{name}: --tolerance is for floats, but the function returns {}",
                            signature.answer
                        );
                    }
                    Arc::make_mut(signature).answer.set_tolerance(error);
                }
            }
        }
        self.apply_interactor(loaded)
    }

    fn apply_interactor(&self, loaded: &mut LoadedProblem) -> Result<()> {
        let problem = &mut loaded.problem;
        // A package's validator is both its checker and its interactor, so it is replaced as both.
        let is_replacing =
            problem.interactor.is_some() && self.interactor.is_some() && self.checker.is_none();
        if let Some(written) = &self.interactor {
            let program = existing("--interactor", written)?;
            loaded.used_files.push(program.clone());
            problem.interactor = Some(interactor_choice::choose(program, self.protocol)?);
        }
        match problem
            .interactor
            .as_ref()
            .and_then(|one| one.misfit(problem))
        {
            Some(why) if !is_replacing => bail!("{}: an interactor {why}", problem.name),
            _ => Ok(()),
        }
    }

    fn choice(&self) -> Result<CheckChoice> {
        let checker = self
            .checker
            .as_ref()
            .map(|written| existing("--checker", written));
        Ok(CheckChoice {
            spacing: self.check,
            ignores_case: self.ignore_case,
            tolerance: self.tolerance,
            exact_integers: self.exact_integers,
            checker: checker.transpose()?,
            protocol: self
                .protocol
                .filter(|_| self.checker.is_some() || self.interactor.is_none()),
        })
    }
}

fn existing(flag: &str, written: &Path) -> Result<PathBuf> {
    let path = written
        .metadata()
        .and_then(|_| std::path::absolute(written));
    path.with_context(|| format!("{flag} {}", written.display()))
}

fn flag(part: CheckPart) -> &'static str {
    match part {
        CheckPart::Spacing => "--check",
        CheckPart::IgnoreCase => "--ignore-case",
        CheckPart::Tolerance => "--tolerance",
        CheckPart::ExactIntegers => "--exact-integers",
        CheckPart::Protocol => "--protocol",
    }
}
