//! Loads a program: a source file or a folder, with the files that it includes.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::files::ProgramFiles;
use super::gate::Trust;
use super::off_limits::OffLimits;
use crate::language::recipes::{customs, script};
use crate::language::{Languages, Source, Unjudgeable};
use crate::problem::{HandedIn, Solution, Submission, SubmissionRules, is_name_in_package};
use crate::text;

impl Languages {
    /// `path` is a source file, or a folder that holds one program. An error is the program's own
    /// fault, unless it is a `HarnessFault`.
    pub fn load(&self, path: &Path, trust: Trust) -> Result<Source> {
        let files = self.program_files(path, trust)?;
        self.assemble(files, &Submission::default(), trust)
    }

    /// Loads a generator, a validator, a checker or an interactor.
    pub fn load_helper(&self, path: &Path, rules: &SubmissionRules) -> Result<Source> {
        let mut source = match script::is_scripted(path) {
            true => script::load(path)?,
            false => {
                let files = self.files_under_rules(path, Trust::Problem, rules)?;
                self.assemble(files, &Submission::default(), Trust::Problem)?
            }
        };
        self.adapt_to_package(&mut source, rules);
        Ok(source)
    }

    /// Loads a solution as its problem would have it built.
    pub fn load_solution(
        &self,
        solution: &Solution,
        rules: &SubmissionRules,
        off_limits: &OffLimits,
    ) -> Result<Source> {
        let submission = solution.submission.clone().unwrap_or_default();
        let trust = match &submission.handed_in {
            Some(HandedIn {
                fault: Some(fault), ..
            }) => bail!(Unjudgeable(fault.clone())),
            Some(HandedIn { place, .. }) => Trust::HandedIn {
                off_limits,
                own: &solution.path,
                class: place.parent().unwrap_or(place),
            },
            None => Trust::Solution(off_limits),
        };
        let mut files = self.files_under_rules(&solution.path, trust, rules)?;
        let language = submission
            .language
            .clone()
            .or_else(|| self.language_among(&files));
        self.check_allowed(&files, language.as_deref(), rules)?;
        let include = language.and_then(|name| rules.include.get(&name));
        if let Some(folder) = include.or(rules.include.get("default")) {
            let mut included = self.files_under_rules(folder, Trust::Problem, rules)?;
            for file in included.values_mut() {
                // The problem's own files may use its constants, whoever's submission they join.
                file.text = file.text.as_ref().map(|text| rules.constants.fill(text));
                file.is_added = true;
            }
            files.extend(included);
        }
        let mut source = self.assemble(files, &submission, trust)?;

        match &submission.handed_in {
            Some(handed_in) => {
                source.path =
                    source
                        .path
                        .replacen(&text::shown(&solution.path), &handed_in.shown, 1);
                if let Some(name) = customs().find_map(|customs| (customs.handed_in_as)(&source)) {
                    source.language = Some(name.into());
                }
            }
            None if solution.submission.is_some() => self.adapt_to_package(&mut source, rules),
            None => {}
        }
        Ok(source)
    }

    fn files_under_rules(
        &self,
        path: &Path,
        trust: Trust,
        rules: &SubmissionRules,
    ) -> Result<ProgramFiles> {
        let mut files = self.program_files(path, trust)?;
        // What a student hands in is no part of the package.
        if rules.ignores_odd_names && path.is_dir() && !matches!(trust, Trust::HandedIn { .. }) {
            files.retain(|name, _| name.iter().all(is_name_in_package));
        }
        Ok(files)
    }

    fn check_allowed(
        &self,
        files: &ProgramFiles,
        language: Option<&str>,
        rules: &SubmissionRules,
    ) -> Result<()> {
        // One in a language that is not known is skipped for that.
        if let Some(name) = language
            && self.named(name).is_some()
            && !rules.languages.is_empty()
        {
            let allowed = rules.languages.join(", ");
            ensure!(
                rules.languages.iter().any(|one| one == name),
                "it is in {name}, but the problem allows only {allowed}"
            );
        }
        let bytes: usize = files
            .values()
            .flat_map(|file| &file.text)
            .map(String::len)
            .sum();
        match rules.most_code_bytes {
            Some(most) if bytes as u64 > most => bail!(
                "it has {} of code, but the problem allows only {} KiB",
                text::counted(bytes, "byte"),
                most >> 10
            ),
            _ => Ok(()),
        }
    }

    fn adapt_to_package(&self, source: &mut Source, rules: &SubmissionRules) {
        source.fill_in(&rules.constants);
        if rules.may_have_older_dialects
            && source.language.is_none()
            && let Some(language) = self.of(source.path.as_ref())
        {
            source.language = (language.recipe.older_dialect)(&source.text).map(String::from);
        }
    }
}
