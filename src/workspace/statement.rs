//! A statement that lies beside sources, and stands in for their `problem.yaml` and their cases.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::find::discover::{self, IsSource, name_below};
use super::find::listing::Listing;
use super::find::ownership::is_among_saved;
use super::find::test_name::{is_yaml_or_json, role_of_file};
use super::find::tree;
pub use super::find::tree::is_contest;
use super::formats::cph;
use super::problem_file;
use super::yaml::Yaml;
use crate::process::fault::is_fatal;
use crate::text;

/// In the order in which they are tried.
const FILE_NAMES: [&str; 5] = [
    "statement.md",
    "statement.html",
    "statement.txt",
    "readme_en.md",
    "readme.md",
];

/// The texts of the two files that `ladder new` would write for a statement.
pub struct StatementFiles {
    pub problem: String,
    pub cases: String,
}

/// Reads a file as the statement of these sources, or gives `None` if it is no statement of theirs.
pub type ReadStatement<'a> = &'a dyn Fn(&Path, &[PathBuf]) -> Result<Option<StatementFiles>>;

/// What the layers above the workspace know, and loading a problem needs.
#[derive(Clone, Copy)]
pub struct Readers<'a> {
    pub is_source: IsSource<'a>,
    pub statement: ReadStatement<'a>,
}

/// A folder's statement, once it has been read. Both parts have the statement's path.
pub struct Statement {
    /// Absent where `problem.yaml` has a description of its own.
    pub description: Option<Yaml>,
    pub examples: Yaml,
}

/// The sources have nothing to be judged on but this statement, which cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{statement} cannot be used: {why}")]
pub struct UnusableStatement {
    pub statement: String,
    pub why: String,
}

/// The statement is fine, but the head of the function cannot be read in a source, which is then at fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}: its function cannot be read; does it build?")]
pub struct UnreadSource(pub String);

/// The file's place among the names that a statement may have, if it has one of them.
pub fn rank(file: &Path) -> Option<usize> {
    let name = file.file_name()?;
    FILE_NAMES
        .iter()
        .position(|own| name.eq_ignore_ascii_case(own))
}

/// The files in the folder that are named as statements are.
pub fn candidates(folder: &Path) -> Vec<PathBuf> {
    let mut files = discover::entries(folder);
    files.retain(|file| rank(file).is_some() && file.is_file());
    files.sort_by_key(|file| rank(file));
    files
}

/// The folder's statement, unless its `settings` and the tests in `listing` leave it nothing to give.
pub fn read(
    folder: &Path,
    settings: Option<&Yaml>,
    listing: &Listing,
    readers: Readers,
) -> Result<Option<Statement>> {
    let names = listing.files.iter().map(|file| name_below(folder, file));
    let (mut has_stdin_tests, mut has_case_files) = (false, false);
    for name in names.filter(|name| !(readers.is_source)(name.as_ref())) {
        match is_yaml_or_json(&name) {
            true => has_case_files |= !is_among_saved(&name),
            false => has_stdin_tests |= role_of_file(&name).is_some() || cph::is_tests(&name),
        }
    }
    let is_described = settings.map_or(Ok(false), problem_file::has_description)?;
    let sources = tree::solutions_in(folder, readers.is_source);
    if is_described && (has_case_files || has_stdin_tests) {
        return Ok(None);
    }
    // Tests need no README to be judged, and a README that is misread must not change their verdicts.
    let is_wanted = |file: &PathBuf| !has_stdin_tests || rank(file) < rank("readme_en.md".as_ref());
    for file in candidates(folder).into_iter().filter(is_wanted) {
        let files = match (readers.statement)(&file, &sources) {
            Ok(Some(files)) => files,
            Ok(None) => continue,
            Err(error) if is_fatal(&error) => return Err(error),
            Err(_) if has_case_files || has_stdin_tests => continue,
            Err(error) if error.is::<UnreadSource>() => return Err(error),
            Err(error) => {
                let statement = text::shown(&file);
                let why = format!("{error:#}");
                return Err(UnusableStatement { statement, why }.into());
            }
        };
        let parse = |part: &str, text| {
            Yaml::parse(
                &file,
                Some(format!("{}, its {part}", text::shown(&file))),
                text,
            )
        };
        return Ok(Some(Statement {
            description: (!is_described)
                .then(|| parse("description", files.problem))
                .transpose()?,
            examples: parse("examples", files.cases)?,
        }));
    }
    Ok(None)
}
