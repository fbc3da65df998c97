//! Loads a program: a source file or a folder, with the files that it includes.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::access::{OffLimits, Trust, is_header};
use super::program_files::ProgramFiles;
use crate::language::recipes::{python, script};
use crate::language::{Languages, Source, Unjudgeable};
use crate::problem::{HandedIn, Solution, Submission, SubmissionRules};
use crate::process::fault::HarnessFault;
use crate::process::shortage;
use crate::text::units::MIB;
use crate::text::{self, raw_bytes};

const LARGEST_SOURCE: u64 = 16 * MIB;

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
            false => self.load(path, Trust::Problem)?,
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
        let mut files = self.program_files(&solution.path, trust)?;
        let language = submission
            .language
            .clone()
            .or_else(|| self.language_among(&files));
        self.check_allowed(&files, language.as_deref(), rules)?;
        let include = language.and_then(|name| rules.include.get(&name));
        if let Some(folder) = include.or(rules.include.get("default")) {
            let mut included = self.program_files(folder, Trust::Problem)?;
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
                let shown = [&solution.path, &handed_in.place].map(|path| text::shown(path));
                source.path = source.path.replacen(&shown[0], &shown[1], 1);
                // To a compiler this extension means C++, but a student may just have written in capitals.
                let is_cpp = [
                    "std::",
                    "namespace",
                    "class ",
                    "<iostream>",
                    "<bits/",
                    "<cstd",
                ]
                .iter()
                .any(|sign| source.text.contains(sign));
                if source.path.ends_with(".C") && !is_cpp {
                    source.language = Some("c".into());
                }
            }
            None if solution.submission.is_some() => self.adapt_to_package(&mut source, rules),
            None => {}
        }
        Ok(source)
    }

    fn check_allowed(
        &self,
        files: &ProgramFiles,
        language: Option<&str>,
        rules: &SubmissionRules,
    ) -> Result<()> {
        // One in a language that is not known is skipped for that.
        let known = language.filter(|name| self.named(name).is_some());
        if let Some(name) = known.filter(|_| !rules.languages.is_empty()) {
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
        let is_python = self
            .of(source.path.as_ref())
            .is_some_and(|one| one.name == "python");
        if rules.may_have_python_2
            && is_python
            && source.language.is_none()
            && python::is_python_2(&source.text)
        {
            source.language = Some("python2".into());
        }
    }

    pub fn read_source(&self, path: &Path) -> Result<String> {
        self.check_link(path)?;
        read(path)
    }

    /// Compilers' messages and the report show a source's text, and the harness can read more than
    /// the source's author can. So a link may not lead to an answer, or to any other kind of file.
    fn check_link(&self, path: &Path) -> Result<()> {
        if !path.is_symlink() {
            return Ok(());
        }
        let shown = text::shown(path);
        let real = path
            .canonicalize()
            .with_context(|| format!("{shown} is a link that cannot be followed"))?;
        if is_header(path) {
            ensure!(
                is_header(&real),
                "{shown} is a link to something that is not a header"
            );
        } else {
            ensure!(
                real.is_file() && self.are_in_one_language(path, &real),
                "{shown} is a link to something that is not a source file of the same language"
            );
        }
        Ok(())
    }

    fn are_in_one_language(&self, first: &Path, second: &Path) -> bool {
        match (self.of(first), self.of(second)) {
            (Some(first), Some(second)) => first.name == second.name,
            (None, None) => first.extension().is_some() && first.extension() == second.extension(),
            (Some(_), None) | (None, Some(_)) => false,
        }
    }
}

/// No byte is lost, since old files have comments and literals in every encoding.
pub fn read(path: &Path) -> Result<String> {
    let bytes = text::read_bytes(path, LARGEST_SOURCE).map_err(|error| {
        match error.downcast_ref().is_some_and(shortage::explains) {
            true => HarnessFault(format!("{error:#}")).into(),
            false => error,
        }
    })?;
    Ok(submitted_part(raw_bytes::to_text(&bytes)))
}

/// leetgo puts its own test program around the marked lines, and sends LeetCode only those.
fn submitted_part(mut text: String) -> String {
    let line_of = |mark| {
        let at = text.find(mark)?;
        let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        ["//", "#"]
            .contains(&text[start..at].trim())
            .then_some(start)
    };
    if let Some((begin, end)) = line_of("@lc code=begin").zip(line_of("@lc code=end"))
        && begin < end
    {
        text.truncate(end);
        text.replace_range(..begin, &"\n".repeat(text[..begin].matches('\n').count()));
    }
    text
}
