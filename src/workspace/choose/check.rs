//! Applies the flags that say how answers are checked.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use crate::input::{Interface, Kind};
use crate::problem::{Check, NamedFiles, Protocol};
use crate::workspace::LoadedProblem;
use crate::workspace::cases::CaseAnswer;
use crate::workspace::problem_file::check_choice::{CheckChoice, CheckPart};
use crate::workspace::problem_file::interactor_choice;

/// What the check flags put in the place of a problem's own settings.
pub struct CheckOverrides {
    pub check: CheckChoice,
    pub interactor: Option<PathBuf>,
    pub interactor_protocol: Option<Protocol>,
    pub files: Option<NamedFiles>,
}

impl CheckOverrides {
    /// Changes the problem's check, and that of each case, which may have one of its own.
    pub(super) fn apply(&self, loaded: &mut LoadedProblem) -> Result<()> {
        let problem = Arc::make_mut(&mut loaded.problem);
        let name = &problem.name;
        let changed = |check: &Check| {
            let check = self.check.over(check, &problem.interface);
            check
                .map(Arc::new)
                .map_err(|misfit| anyhow!("{name}: {} {}", flag(misfit.part), misfit.why))
        };
        problem.check = changed(&problem.check)?;
        for case in &mut loaded.cases {
            case.check = changed(&case.check)?;
        }
        loaded.used_files.extend(self.check.checker.clone());
        match (&mut problem.interface, &self.files) {
            (Interface::Stdio(_), Some(files)) => problem.files = files.clone(),
            (Interface::Stdio(_), None) => {}
            (Interface::Function(..), Some(_)) => {
                bail!("{name}: --files is for stdin/stdout problems, but this one has a `function`")
            }
            (Interface::Function(_, signature), None) => {
                if let Some(error) = self.check.tolerance {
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
        // A package's validator is both its checker and its interactor, so it is replaced as both.
        let is_replacing = loaded.problem.interactor.is_some()
            && self.interactor.is_some()
            && self.check.checker.is_none();
        if let Some(program) = &self.interactor {
            let interactor = interactor_choice::choose(program.clone(), self.interactor_protocol)?;
            loaded.used_files.push(program.clone());
            loaded.problem_mut().interactor = Some(interactor);
        }
        let problem = &loaded.problem;
        match problem
            .interactor
            .as_ref()
            .and_then(|one| problem.refusal_of(one))
        {
            Some(why) if !is_replacing => bail!("{}: an interactor {why}", problem.name),
            _ => Ok(()),
        }
    }
}

impl LoadedProblem {
    /// Tells the interactor whether the cases have answers. The first one speaks for them all.
    pub(super) fn note_answers_for_interactor(&mut self) -> Result<()> {
        let answered = self
            .cases
            .iter()
            .find(|case| case.answer == CaseAnswer::Given);
        let Some(case) = answered.filter(|_| self.problem.interactor.is_some()) else {
            return Ok(());
        };
        let (_, answer) = case.load(&self.problem, &[])?;
        if let Some(interactor) = &mut self.problem_mut().interactor {
            interactor.is_output_compared =
                !interactor.ignores_output && answer.is_some_and(|one| !one.is_empty());
        }
        Ok(())
    }
}

fn flag(part: CheckPart) -> &'static str {
    match part {
        CheckPart::Spacing => "--check",
        CheckPart::IgnoreCase => "--ignore-case",
        CheckPart::Tolerance => "--tolerance",
        CheckPart::ExactIntegers => "--exact-integers",
        CheckPart::Prompts => "--prompts",
        CheckPart::Protocol => "--protocol",
    }
}
