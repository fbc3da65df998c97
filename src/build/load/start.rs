//! Finds the file that a program of several files starts from. A wrong guess would judge the wrong
//! program, so where two are about as likely, neither is chosen.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex::Regex;

use super::files::ProgramFiles;
use crate::language::lexer::{self, Syntax, Tokens};
use crate::language::recipes::{customary, is_header};
use crate::language::{Languages, Unjudgeable};
use crate::problem::{Submission, language_name};
use crate::text;

static UNIT_TEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(^|/)(tests?/|test_)|(_test|[a-z0-9]Tests?|\.test)\.\w+$").expect("valid")
});

/// One of the files that the program might start from.
struct PossibleStart<'a> {
    name: &'a Path,
    text: &'a str,
    /// The words of its lines that import something. Most programs are one file, and never need them.
    imported: OnceCell<HashSet<&'a str>>,
}

impl PossibleStart<'_> {
    /// A module is known by its file's stem.
    fn imports(&self, other: &PossibleStart) -> bool {
        let imported = self.imported.get_or_init(|| words_of_imports(self.text));
        let module = other.name.file_stem().and_then(|stem| stem.to_str());
        self.name != other.name && module.is_some_and(|module| imported.contains(module))
    }

    fn depth(&self) -> usize {
        self.name.components().count()
    }
}

impl Languages {
    /// The name of the language that the program would be built in.
    pub(super) fn language_among(&self, files: &ProgramFiles) -> Option<String> {
        let start = self.starts(files).into_iter().next()?;
        Some(language_name(&self.of(start)?.name))
    }

    pub(super) fn start(&self, files: &ProgramFiles, submission: &Submission) -> Result<PathBuf> {
        if let Some(wanted) = &submission.entry_point
            && files.len() > 1
        {
            let by_path = files.keys().find(|name| name.ends_with(wanted));
            let found =
                by_path.or_else(|| files.keys().find(|name| self.becomes_class(name, wanted)));
            return found
                .cloned()
                .with_context(|| format!("it has no file for its entry point {wanted}"));
        }
        match &self.starts(files)[..] {
            [only] => Ok(only.into()),
            [] => bail!(Unjudgeable("it holds no source in a known language".into())),
            many => {
                let names = Vec::from_iter(many.iter().map(text::name_of));
                bail!(Unjudgeable(format!(
                    "it holds several programs ({}); rename the one to run as main",
                    text::listed(&names)
                )))
            }
        }
    }

    /// An entry point may be a class with its package, which is named after its file.
    fn becomes_class(&self, name: &Path, entry_point: &str) -> bool {
        let class = entry_point.rsplit('.').next().unwrap_or(entry_point);
        let shortened = customary(|customs| customs.class_suffixes)
            .map(|suffix| class.trim_end_matches(suffix));
        let own = name.file_stem().unwrap_or_default();
        self.is_source(name)
            && shortened
                .chain([class])
                .any(|stem| own.eq_ignore_ascii_case(stem))
    }

    /// The likeliest files to start from. Each sign narrows them down, unless no file has it.
    fn starts<'a>(&self, files: &'a ProgramFiles) -> Vec<&'a Path> {
        let all = Vec::from_iter(files.iter().filter_map(|(name, file)| {
            Some(PossibleStart {
                name,
                text: file.text.as_deref()?,
                imported: OnceCell::new(),
            })
        }));
        let mut left = Vec::from_iter(&all);
        left.retain(|one| !is_header(one.name) || files.len() == 1);
        // A file that the problem adds is a library, unless it is a driver.
        left.retain(|one| {
            !files[one.name].is_added
                || is_named_main(one.name)
                || self.defines_main(one.name, one.text)
        });
        narrow(&mut left, |one| {
            is_named_main(one.name) || self.is_program(one)
        });
        narrow(&mut left, |one| !all.iter().any(|other| other.imports(one)));
        narrow(&mut left, |one| !is_unit_test(one.name));
        narrow(&mut left, |one| {
            self.of(one.name)
                .is_none_or(|language| language.reads_stdin(one.text))
                || all.iter().any(|other| one.imports(other))
        });
        // An older version may lie in a folder below.
        let least_depth = left.iter().map(|one| one.depth()).min();
        narrow(&mut left, |one| {
            is_named_main(one.name) && Some(one.depth()) == least_depth
        });
        narrow(&mut left, |one| {
            customary(|customs| customs.first_stems).any(|first| first == stem(one.name))
                && Some(one.depth()) == least_depth
        });
        left.into_iter().map(|one| one.name).collect()
    }

    /// One in a language that is not known may well be the program that is meant.
    fn is_program(&self, file: &PossibleStart) -> bool {
        let Some(language) = self.of(file.name) else {
            return true;
        };
        match &language.recipe.libraries {
            Some(libraries) if libraries.preprocessor.is_none() => {
                (libraries.is_program)(file.text)
            }
            _ => self.defines_main(file.name, file.text),
        }
    }
}

fn narrow<'a>(left: &mut Vec<&PossibleStart<'a>>, sign: impl Fn(&PossibleStart<'a>) -> bool) {
    if left.len() > 1 && left.iter().any(|one| sign(one)) {
        left.retain(|one| sign(one));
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

/// Literals are read as words too, since some languages name a module in one.
fn words_of_imports(text: &str) -> HashSet<&str> {
    let tokens = lexer::code(text, &Syntax::PLAIN);
    let imports = (tokens.lines())
        .filter(|line| customary(|customs| customs.import_words).any(|word| line.has(word)));
    imports
        .flat_map(|line| lexer::all_words(&text[line.span()]))
        .collect()
}
