//! Reads a statement that lies beside finished solutions, which stand in for its starter code.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::competitive_companion::Sample;
use super::statement::LARGEST_STATEMENT;
use super::statement::contest::{self, NoContestStatement};
use super::statement::leetcode::{self, NoExample, NoFunction};
use crate::language::{Languages, read_text};
use crate::text;
use crate::workspace::cases::case_writer::scalar;
use crate::workspace::statement::{StatementFiles, UnreadSource, is_contest};

/// `None` if the file has no example, or if the sources are not the functions that it is about.
pub fn read(
    file: &Path,
    sources: &[PathBuf],
    languages: &Languages,
) -> Result<Option<StatementFiles>> {
    let mut starters = Vec::new();
    for path in sources {
        // A source that cannot be read is reported when it is built.
        if let Some(language) = languages
            .of(path)
            .filter(|one| one.recipe.functions.is_some())
            && let Ok(text) = read_text(path)
            && !language.reads_stdin(&text)
        {
            starters.push((path, language, text));
        }
    }
    if starters.is_empty() {
        return if sources.is_empty() || is_contest(sources) {
            Ok(None)
        } else {
            of_programs(file)
        };
    }
    // Types that a compiler checks are the surest.
    starters.sort_by_key(|(_, language, _)| {
        (
            !language.recipe.has_sanitizers,
            language.recipe.has_big_integers,
        )
    });
    let page = text::read(file, LARGEST_STATEMENT)?;
    let mut first_error = None;
    for (path, ..) in &starters {
        let pasted = match leetcode::read(&page, &languages.declared_in(path)?) {
            Ok(pasted) => pasted,
            Err(error) if error.is::<NoExample>() => return Ok(None),
            Err(error) if error.is::<NoFunction>() => {
                first_error.get_or_insert(error.context(UnreadSource(text::shown(path))));
                continue;
            }
            Err(error) => {
                first_error.get_or_insert(error);
                continue;
            }
        };
        // A folder of many problems' solutions may have an example in its README.
        let solving = starters
            .iter()
            .filter(|(_, language, text)| language.is_whole_program(text, Some(&pasted.entry)));
        if 2 * solving.count() >= starters.len() {
            return Ok(Some(StatementFiles {
                problem: pasted.problem,
                cases: pasted.cases,
            }));
        }
    }
    first_error.map_or(Ok(None), Err)
}

fn of_programs(file: &Path) -> Result<Option<StatementFiles>> {
    let problem = match contest::read(&text::read(file, LARGEST_STATEMENT)?) {
        Err(error) if error.is::<NoContestStatement>() => return Ok(None),
        read => read?,
    };
    ensure!(
        !problem.parsed.is_interactive(),
        "it is interactive, and needs an interactor"
    );
    let case = |(number, sample): (usize, &Sample)| {
        format!(
            "- {{ name: sample-{number}, input: {}, expected: {} }}\n",
            scalar(&sample.input),
            scalar(&sample.output)
        )
    };
    Ok(Some(StatementFiles {
        problem: problem.parsed.problem_file().text + &problem.description,
        cases: (1..).zip(&problem.parsed.tests).map(case).collect(),
    }))
}
