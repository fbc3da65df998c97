//! Reads the folder in which a class has handed in its work. Each thing in it is one submission.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::problem::{HandedIn, Solution, Submission};
use crate::process::fault::is_fatal;
use crate::text::{self, MIB};
use crate::workspace::find::discover::{self, IsSource, natural_key};
use crate::workspace::find::test_name::has_extension;
use crate::workspace::find::unpack::{UnpackLimits, unpack};
use crate::workspace::loaded::LoadedProblem;

const ZIP_LIMITS: UnpackLimits = UnpackLimits {
    files: 5_000,
    bytes: 32 * MIB,
};
/// File managers leave these in any folder that they show.
const LITTER: &[&str] = &["__macosx", "__pycache__", "thumbs.db", "desktop.ini"];

impl LoadedProblem {
    /// Makes the submissions in `folder` the problem's solutions. Its own stay as witnesses.
    /// `outputs` are the files that this command writes, which may lie in that folder.
    pub fn take_submissions(
        &mut self,
        folder: &Path,
        outputs: &[PathBuf],
        is_source: IsSource,
    ) -> Result<()> {
        let unreadable = || format!("--submissions {}", folder.display());
        let folder = folder.canonicalize().with_context(unreadable)?;
        let outputs: Vec<PathBuf> = outputs
            .iter()
            .flat_map(|path| path.canonicalize())
            .collect();
        let mut solutions = Vec::new();
        for entry in fs::read_dir(&folder).with_context(unreadable)? {
            let place = entry.with_context(unreadable)?.path();
            let name = text::name_of(place.file_name().unwrap_or_default());
            let is_hidden = name.starts_with("._")
                || name.starts_with('.') && !is_source(&place) && !is_zip(&place);
            if is_hidden
                || LITTER.contains(&name.to_lowercase().as_str())
                || outputs.contains(&place)
            {
                continue;
            }
            let (path, fault) = match self.open_submission(&place, is_source) {
                Ok(path) => (path, None),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => (place.clone(), Some(format!("{error:#}"))),
            };
            let submission = Submission {
                handed_in: Some(HandedIn { place, fault }),
                ..Submission::default()
            };
            solutions.push(Solution {
                submission: Some(submission),
                ..Solution::new(name, path)
            });
        }
        ensure!(!solutions.is_empty(), "{}: it is empty", unreadable());
        solutions.sort_by_cached_key(|solution| natural_key(&solution.name));
        self.unused_files.retain(|file| !file.starts_with(&folder));
        let problem = self.problem_mut();
        problem.unchosen = std::mem::replace(&mut problem.solutions, solutions);
        self.source = None;
        self.folders.push(folder);
        Ok(())
    }

    /// The file or folder that holds its program. An error says why there is none.
    fn open_submission(&mut self, place: &Path, is_source: IsSource) -> Result<PathBuf> {
        ensure!(!place.is_symlink(), "it is a link, which is not followed");
        let zip = if place.is_dir() {
            // A course's web site puts what each student has uploaded into a folder.
            let mut zips = discover::entries(place);
            zips.retain(|path| is_zip(path) && !path.is_symlink());
            match &zips[..] {
                [] => return Ok(place.into()),
                [zip]
                    if !discover::files_below(place)?
                        .iter()
                        .any(|file| is_source(file)) =>
                {
                    zip.clone()
                }
                [zip, ..] => bail!(
                    "it holds {} beside other work, so it is not clear which is meant",
                    text::name_of(zip.file_name().unwrap_or_default())
                ),
            }
        } else if is_zip(place) {
            place.into()
        } else {
            ensure!(
                place.is_file() && is_source(place),
                "it is not a source in a known language, a folder or a zip"
            );
            return Ok(place.into());
        };
        let unpacked = unpack(&zip, ZIP_LIMITS)?;
        let root = unpacked.root.clone();
        let inside = discover::files_below(&root)?;
        ensure!(
            !inside.iter().any(|file| is_zip(file)) || inside.iter().any(|file| is_source(file)),
            "it holds only another zip, which is not unpacked"
        );
        self.unpacked.push(Arc::new(unpacked));
        Ok(root)
    }
}

fn is_zip(path: &Path) -> bool {
    path.is_file() && has_extension(&text::name_of(path), &["zip"])
}
