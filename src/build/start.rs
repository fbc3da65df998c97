//! Finds the file that a program of several files starts from. A wrong guess would judge the wrong
//! program, so where two are about as likely, neither is chosen.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex::Regex;

use super::access::is_header;
use super::program_files::ProgramFiles;
use crate::language::{Languages, Unjudgeable, directives, entry_point, outline};
use crate::problem::{Submission, language_name};
use crate::text;

static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b[mM]ain\s*\(").expect("valid"));
static UNIT_TEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(^|/)(tests?/|test_)|(_test|[a-z0-9]Tests?|\.test)\.\w+$").expect("valid")
});

/// One of the files that the program might start from.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    name: &'a Path,
    text: &'a str,
}

impl Languages {
    /// The name of the language that the program would be built in.
    pub fn language_among(&self, files: &ProgramFiles) -> Option<String> {
        let start = self.starts(files).into_iter().next()?;
        Some(language_name(&self.of(start.name)?.name))
    }

    pub fn start(&self, files: &ProgramFiles, submission: &Submission) -> Result<PathBuf> {
        if let Some(wanted) = submission
            .entry_point
            .as_deref()
            .filter(|_| files.len() > 1)
        {
            // The entry point of a program for the JVM is a class, which Kotlin names after its file.
            let class = wanted.rsplit('.').next().unwrap_or(wanted);
            let stems = [class, class.trim_end_matches("Kt")];
            let is_class = |name: &&PathBuf| {
                self.is_source(name)
                    && stems.iter().any(|stem| {
                        name.file_stem()
                            .is_some_and(|own| own.eq_ignore_ascii_case(stem))
                    })
            };
            let found = files
                .keys()
                .find(|name| name.ends_with(wanted))
                .or(files.keys().find(is_class));
            return found
                .cloned()
                .with_context(|| format!("it has no file for its entry point {wanted}"));
        }
        match &self.starts(files)[..] {
            [only] => Ok(only.name.into()),
            [] => bail!(Unjudgeable("it holds no source in a known language".into())),
            many => {
                let names = Vec::from_iter(many.iter().map(|one| text::name_of(one.name)));
                bail!(Unjudgeable(format!(
                    "it holds several programs ({}); rename the one to run as main",
                    text::listed(&names)
                )))
            }
        }
    }

    /// The likeliest files to start from. Each sign narrows them down, unless no file has it.
    fn starts<'a>(&self, files: &'a ProgramFiles) -> Vec<Candidate<'a>> {
        let texts = files.iter().filter_map(|(name, file)| {
            Some(Candidate {
                name,
                text: file.text.as_deref()?,
            })
        });
        let all: Vec<Candidate> = texts.collect();
        let others = |one: &Candidate<'a>| {
            let own = one.name;
            all.iter().filter(move |other| other.name != own)
        };
        let mut left = all.clone();
        left.retain(|one| !is_header(one.name) || files.len() == 1);
        // A file that the problem adds is a library, unless it is a driver.
        left.retain(|one| {
            !files[one.name].is_added
                || is_named_main(one.name)
                || self.has_main(one.name, one.text)
        });
        let may_read_input = |one: &Candidate<'a>| {
            self.of(one.name)
                .is_none_or(|language| entry_point::reads_stdin(language, one.text))
                || others(one).any(|other| imports(one.text, other.name))
        };
        narrow(&mut left, |one| {
            is_named_main(one.name) || self.is_program(one)
        });
        narrow(&mut left, |one| {
            !others(one).any(|other| imports(other.text, one.name))
        });
        narrow(&mut left, |one| !is_unit_test(one.name));
        narrow(&mut left, may_read_input);
        // An older version may lie in a folder below.
        let depth = |one: &Candidate| one.name.components().count();
        let least_depth = left.iter().map(depth).min();
        narrow(&mut left, |one| {
            is_named_main(one.name) && Some(depth(one)) == least_depth
        });
        narrow(&mut left, |one| {
            stem(one.name) == "__main__" && Some(depth(one)) == least_depth
        });
        left
    }

    /// One in a language that is not known may well be the program that is meant.
    fn is_program(&self, file: &Candidate) -> bool {
        match self.of(file.name) {
            None => true,
            Some(language)
                if language.recipe.libraries.is_none()
                    || language.libraries_recipe().has_preprocessor =>
            {
                self.has_main(file.name, file.text)
            }
            Some(language) => entry_point::is_in(language, file.text, None),
        }
    }

    /// Whether it defines the function that a compiled program starts from. One under `#if` tests a library.
    pub fn has_main(&self, name: &Path, text: &str) -> bool {
        let Some(language) = self.of(name) else {
            return false;
        };
        let code = language
            .recipe
            .syntax
            .map_or(text.into(), |syntax| outline::blank_literals(text, syntax));
        let is_unconditional = |found: regex::Match| {
            let count = |start: &str| {
                let before = directives::all(text.get(..found.start()).unwrap_or_default());
                before.filter(|one| one.word.starts_with(start)).count()
            };
            count("if") <= count("endif")
        };
        MAIN.find_iter(&code).any(is_unconditional)
    }
}

fn narrow<'a>(left: &mut Vec<Candidate<'a>>, sign: impl Fn(&Candidate<'a>) -> bool) {
    if left.len() > 1 && left.iter().any(&sign) {
        left.retain(sign);
    }
}

pub fn is_unit_test(name: &Path) -> bool {
    UNIT_TEST.is_match(&name.to_string_lossy())
}

fn is_named_main(name: &Path) -> bool {
    stem(name).trim_matches('_') == "main"
}

fn stem(name: &Path) -> String {
    name.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether the text has a line that imports the file. A module is known by its stem.
fn imports(text: &str, name: &Path) -> bool {
    let module = name.file_stem().unwrap_or_default();
    text.lines().any(|line| {
        let has = |wanted: &dyn Fn(&str) -> bool| outline::words(line).any(wanted);
        has(&|word| ["import", "require", "mod"].contains(&word)) && has(&|word| module == word)
    })
}
