//! Looks after the user's files: none is passed over in silence, and no output replaces one.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::options::is_stdout;
use crate::language::Languages;
use crate::model::text;
use crate::workspace::{self, LoadedProblem, Workspace};

/// Inside a workspace's cases and solutions, only JSON and files of these kinds can be earlier results.
const RESULT_EXTENSIONS: &[&str] = &["xml", "html", "csv", "md"];

/// Refuses an output that would replace a source, the settings, or a file of any of the workspace's problems.
pub fn check_not_source(outputs: &[PathBuf]) -> Result<()> {
    for output in outputs
        .iter()
        .filter(|path| !is_stdout(path) && path.is_file())
    {
        let workspace = Workspace::find()?;
        let languages = Languages::new(&workspace.settings()?.languages);
        let real = output.canonicalize()?;
        let extension = real.extension().unwrap_or_default().to_string_lossy();
        let is_problems_own = workspace.problem_around(output).is_some()
            && match &*extension {
                "json" => workspace::is_json_of_cases(&real)?,
                other => !RESULT_EXTENSIONS.contains(&other),
            };
        let mut settings = workspace.settings_files().into_iter();
        let is_settings = settings.any(|file| identity(&file) == identity(output));
        if languages.is_source(output)
            || languages.is_source(&real)
            || is_settings
            || workspace::looks_like_case(&real)
            || is_problems_own
        {
            return refuse(output);
        }
    }
    Ok(())
}

/// Refuses an output that would replace a file that one of these problems uses.
pub fn check_not_used(outputs: &[PathBuf], problems: &[LoadedProblem]) -> Result<()> {
    for output in outputs
        .iter()
        .filter(|path| !is_stdout(path) && path.is_file())
    {
        let wanted = identity(output);
        let mut used = problems.iter().flat_map(|loaded| &loaded.used_files);
        let mut unused = problems.iter().flat_map(|loaded| &loaded.unused_files);
        // A file among the tests that is not understood may still be one, unless it is an earlier result.
        if used.any(|file| identity(file) == wanted)
            || unused.any(|file| identity(file) == wanted) && !holds_results(output)?
        {
            return refuse(output);
        }
    }
    Ok(())
}

/// Whether the file is empty, or starts as JSON, XML, HTML or one of ladder's tables does.
fn holds_results(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(8).read_to_end(&mut start)?;
    Ok(matches!(start[..], [] | [b'{' | b'<' | b'|', ..])
        || start == b"problem,"
        || start == b"submissi")
}

fn refuse(output: &Path) -> Result<()> {
    bail!(
        "will not write results over {}, which is a program, a case or a setting; name another file",
        text::shown(output)
    )
}

/// What all the names of one file have in common.
pub fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}
