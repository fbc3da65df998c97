//! Keeps out the cases whose "answer" is only what the contestant's program last wrote.

use std::path::Path;

use super::cases::Case;
use super::loaded::LoadedProblem;
use super::omission::Omission;
use super::test_name::{Role, role_of};
use crate::model::limits::MIB;
use crate::model::text;

impl LoadedProblem {
    /// This needs the chosen solutions, and the files that they read and write. A program that is
    /// held to its own last output passes when it is wrong, and fails once it has been mended.
    pub fn pass_over_scratch_files(&mut self) {
        let mut folders: Vec<_> = (self.problem.solutions.iter())
            .filter_map(|solution| solution.path.parent()?.canonicalize().ok())
            .collect();
        folders.dedup();
        // A source that cannot be read is reported when it is built.
        let source = self.source.as_ref().map(|source| {
            let bytes = text::read_bytes(&source.path, MIB).unwrap_or_default();
            String::from_utf8_lossy(&bytes).into_owned()
        });
        let (scratch, cases): (Vec<Case>, _) = std::mem::take(&mut self.cases)
            .into_iter()
            .partition(|case| {
                case.is_loose_pair()
                    && folders.iter().any(|folder| folder == case.folder())
                    && self.is_scratch(case, source.as_deref())
            });
        self.cases = cases;
        let files = scratch.iter().flat_map(Case::files).map(text::shown);
        let why = "that a run by hand may have left, unlike any in test/ or with a .ans";
        self.omissions.extend(Omission::of(files.collect(), why));
    }

    /// `source` is the text of the file that was named as the problem, if one was.
    fn is_scratch(&self, case: &Case, source: Option<&str>) -> bool {
        let name_of = |path: &Path| text::name_of(path.file_name().unwrap_or_default());
        let files = &self.problem.files;
        let Some(answer) = case.files().nth(1) else {
            // `input.in` and `Makefile.in` are no tests, but `2.in` and `a.in` may be.
            let input = name_of(case.file());
            let is_foreign = self.source.as_ref().is_some_and(|source| {
                source.path.file_stem() != case.file().file_stem()
                    && !input.contains(|letter: char| letter.is_ascii_digit())
            });
            return is_foreign || files.input == Some(input);
        };
        let name = name_of(answer);
        let is_output = |word: &str| role_of(&word.to_lowercase()) == Some(Role::Output);
        let is_opened = source.is_some_and(|source| {
            name.split('.').any(is_output)
                && ['"', '\'']
                    .iter()
                    .any(|quote| source.contains(&format!("{quote}{name}{quote}")))
        });
        let is_nameless = name.split('.').all(|word| is_output(word) || word == "txt");
        is_nameless || is_opened || files.output == Some(name)
    }
}
