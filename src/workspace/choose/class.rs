//! Reads the folder or archive in which a class has handed in its work. Each thing in it is one submission.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::canvas::{self, Uploads};
use crate::problem::{HandedIn, Solution, Submission};
use crate::process::fault::is_fatal;
use crate::text::{self, MIB};
use crate::workspace::find::discover::{self, IsSource, natural_key};
use crate::workspace::find::unpack::{UnpackLimits, Unpacked, gather, is_archive, unpack};
use crate::workspace::loaded::LoadedProblem;

const CLASS_LIMITS: UnpackLimits = UnpackLimits {
    files: 200_000,
    bytes: 2048 * MIB,
};
const DEEPEST: usize = 3;
const SUBMISSION_LIMITS: UnpackLimits = UnpackLimits {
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
        let named = folder.canonicalize().with_context(unreadable)?;
        let folder = match is_archive(&named) {
            true => self.keep(unpack(&named, CLASS_LIMITS)?),
            false => named.clone(),
        };
        let outputs: Vec<PathBuf> = outputs
            .iter()
            .flat_map(|path| path.canonicalize())
            .collect();
        let mut places = Vec::new();
        for entry in fs::read_dir(&folder).with_context(unreadable)? {
            let place = entry.with_context(unreadable)?.path();
            let name = text::name_of(place.file_name().unwrap_or_default());
            let is_hidden = name.starts_with("._")
                || name.starts_with('.') && !is_source(&place) && !is_archive(&place);
            if !is_hidden
                && !LITTER.contains(&name.to_lowercase().as_str())
                && !outputs.contains(&place)
            {
                places.push(place);
            }
        }
        let mut submissions = Vec::new();
        for Uploads { student, files } in canvas::take_uploads(&mut places) {
            let gathered = self.keep(gather(&student, &files)?);
            submissions.push((folder.join(student), gathered));
        }
        submissions.extend(places.into_iter().map(|place| (place.clone(), place)));
        let mut solutions = Vec::new();
        for (place, lies_at) in submissions {
            let (path, fault) = match self.open_submission(&lies_at, 0, is_source) {
                Ok(path) => (path, None),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => (lies_at, Some(format!("{error:#}"))),
            };
            let name = text::name_of(place.file_name().unwrap_or_default());
            let handed_in = HandedIn {
                shown: text::shown(&named.join(&name)),
                place,
                fault,
            };
            solutions.push(Solution {
                submission: Some(Submission {
                    handed_in: Some(handed_in),
                    ..Submission::default()
                }),
                ..Solution::new(name, path)
            });
        }
        ensure!(!solutions.is_empty(), "{}: it is empty", unreadable());
        solutions.sort_by_cached_key(|solution| natural_key(&solution.name));
        self.unused_files.retain(|file| !file.starts_with(&named));
        let problem = self.problem_mut();
        problem.unchosen = std::mem::replace(&mut problem.solutions, solutions);
        self.source = None;
        self.folders.push(folder);
        Ok(())
    }

    /// Keeps unpacked files for as long as the problem, and gives their folder.
    fn keep(&mut self, unpacked: Unpacked) -> PathBuf {
        let root = unpacked.root.clone();
        self.unpacked.push(Arc::new(unpacked));
        root
    }

    /// The file or folder that holds its program. An error says why there is none. `depth` archives are around it.
    fn open_submission(
        &mut self,
        place: &Path,
        depth: usize,
        is_source: IsSource,
    ) -> Result<PathBuf> {
        ensure!(!place.is_symlink(), "it is a link, which is not followed");
        if is_archive(place) {
            ensure!(
                depth < DEEPEST,
                "it has archives inside each other, more than {DEEPEST} deep"
            );
            let root = self.keep(unpack(place, SUBMISSION_LIMITS)?);
            return self.open_submission(&root, depth + 1, is_source);
        } else if !place.is_dir() {
            ensure!(
                place.is_file() && is_source(place),
                "it is not a source in a known language, a folder or a zip"
            );
            return Ok(place.into());
        }
        // A course's web site puts what each student has uploaded into a folder.
        let mut archives = discover::entries(place);
        archives.retain(|path| is_archive(path) && !path.is_symlink());
        let has_sources = || {
            anyhow::Ok(
                discover::files_below(place)?
                    .iter()
                    .any(|file| is_source(file)),
            )
        };
        match &archives[..] {
            [] => Ok(place.into()),
            [only] if !has_sources()? => self.open_submission(only, depth, is_source),
            // Students pack an old archive along with their work.
            _ if depth > 0 && has_sources()? => Ok(place.into()),
            [first, ..] => bail!(
                "it holds {} beside other work, so it is not clear which is meant",
                text::name_of(first.file_name().unwrap_or_default())
            ),
        }
    }
}
