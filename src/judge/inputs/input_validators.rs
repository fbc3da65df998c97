//! Runs a package's input validators, on its cases and on generated inputs.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;

use crate::input::Input;
use crate::judge::helpers::HelperRole;
use crate::judge::helpers::validator::{Validity, last_words};
use crate::judge::prepared::{BuiltProblem, Judge};
use crate::judge::running::{Process, RunOptions, Runnable, working_files};
use crate::problem::{CaseSetup, InputValidator, Protocol, Verdict};
use crate::process::fault::is_fatal;
use crate::process::pool;
use crate::results::findings::{Doubt, Remark};
use crate::text;
use crate::workspace::cases::{Case, CaseInput};

/// Gives the names of the cases that are refused, each of which is a doubt. That all are valid is
/// remembered, since a package may have gigabytes of them.
pub fn invalid_cases(built: &BuiltProblem, cases: &[Case]) -> Result<BTreeSet<Arc<str>>> {
    let mut identities = Vec::new();
    for validator in built
        .problem
        .input_validators
        .iter()
        .filter(|_| !cases.is_empty())
    {
        identities.extend(program(built, validator)?.map(|one| one.program.identity()));
    }
    if identities.is_empty() {
        return Ok(BTreeSet::new());
    }
    let mut keys = Vec::new();
    for case in cases {
        keys.push((case.digest()?.to_hex(), &*case.setup));
    }
    let harness = built.harness;
    let question = format!("valid inputs {identities:?} {keys:?}");
    if harness.builder.cache.recall(&question).is_some() {
        return Ok(BTreeSet::new());
    }
    let mut first_with_key = HashMap::new();
    let firsts: Vec<usize> = (0..cases.len())
        .map(|at| *first_with_key.entry(&keys[at]).or_insert(at))
        .collect();
    harness.progress.begin(
        &format!("validating {}", built.problem.name),
        cases.len() as u64,
    );
    let validities = pool::map(
        harness.jobs,
        cases.len(),
        || Judge::new(built, harness.jobs),
        |judge, at| {
            harness.progress.advance(1);
            if firsts[at] != at {
                return Ok(Validity::Valid);
            }
            match cases[at].load(&built.problem, &[])? {
                (CaseInput::Ready(input), _) => validate(judge, &input, &cases[at].setup),
                (CaseInput::Generated(_), _) => Ok(Validity::Valid),
            }
        },
    )?;
    let refused = cases
        .iter()
        .zip(firsts)
        .filter_map(|(case, first)| match &validities[first] {
            Validity::Valid | Validity::Unknown => None,
            Validity::Refused(why) => Some((case, why)),
        });
    let refused: Vec<(&Case, &String)> = refused.collect();
    for (case, why) in &refused {
        let why = case.error(why).to_string();
        built.note(None, Doubt::InvalidCase { why });
    }
    if validities.iter().all(|one| *one == Validity::Valid) {
        harness.builder.cache.remember(&question, "yes");
    }
    Ok(refused.iter().map(|(case, _)| case.name.clone()).collect())
}

/// A validator that cannot run says nothing of the input, and gets a remark.
pub fn validate(judge: &mut Judge, input: &Input, setup: &CaseSetup) -> Result<Validity> {
    let built = judge.built;
    let mut validity = Validity::Valid;
    for validator in &built.problem.input_validators {
        let Some(program) = program(built, validator)? else {
            validity = Validity::Unknown;
            continue;
        };
        judge.runner.empty_helper_folder()?;
        let folder = judge.runner.helper_folder()?;
        if let Some(files) = &setup.files {
            working_files::copy(files, &folder)?;
        }
        if validator.path.is_dir() {
            working_files::link(&validator.path, &folder)?;
        }
        let arguments = setup.arguments_for(validator);
        let options = RunOptions {
            arguments: &arguments,
            ..built.helpers.options(Process::Fresh)
        };
        let run = judge.runner.run(
            &program,
            &built.problem.interface.input_text(input),
            &options,
        )?;
        let accepting = if validator.protocol == Protocol::Icpc {
            42
        } else {
            0
        };
        let reason = match (run.log.exit_code, &run.answer) {
            (Some(code), _) if code == accepting => continue,
            (Some(0), _) => " (exit code 0, where only 42 accepts)".into(),
            (_, Err(Verdict::Re)) if !run.log.stderr().contains("ModuleNotFoundError") => {
                last_words(&run.log)
            }
            _ => {
                note_not_run(built, validator, &run.log.complaint());
                validity = Validity::Unknown;
                continue;
            }
        };
        let path = text::shown(&validator.path);
        return Ok(Validity::Refused(format!(
            "the validator {path} refuses this input{reason}"
        )));
    }
    Ok(validity)
}

fn program(built: &BuiltProblem, validator: &InputValidator) -> Result<Option<Arc<Runnable>>> {
    match built
        .helpers
        .program(&validator.path, HelperRole::InputValidator)
    {
        Ok(program) => Ok(Some(program)),
        Err(error) if is_fatal(&error) => Err(error),
        Err(error) => {
            note_not_run(built, validator, &format!("{error:#}"));
            Ok(None)
        }
    }
}

fn note_not_run(built: &BuiltProblem, validator: &InputValidator, why: &str) {
    let name = text::name_of(validator.path.file_name().unwrap_or_default());
    built.note(Some(&name), Remark::ValidatorNotRun { why: why.into() });
}
