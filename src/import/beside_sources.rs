//! Reads a statement that lies beside finished solutions, which stand in for its starter code.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::leetcode::{self, NoExample, NoFunction};
use crate::language::{Languages, read_text};
use crate::text;
use crate::workspace::statement::{StatementFiles, UnreadSource};

/// `None` if the file has no example, or if the sources are not the functions that it is about.
pub fn read(
    statement: &Path,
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
        return Ok(None);
    }
    // Types that a compiler checks are the surest.
    starters.sort_by_key(|(_, language, _)| {
        (
            !language.recipe.has_sanitizers,
            language.recipe.has_big_integers,
        )
    });
    let page = text::read(statement, leetcode::LARGEST_STATEMENT)?;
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
