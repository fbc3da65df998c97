//! Finds cases by the patterns that `--case` and `groups` write.

use super::case::Case;
use crate::workspace::find::globs::pattern;

/// The cases that a pattern names: by the whole name, its last part, or its file or folder.
/// A pattern that is exactly one case's name stands for that case alone.
pub fn matching_cases(cases: &[Case], patterns: &[String]) -> Vec<Case> {
    let glob = |written: &String| {
        let is_exact = cases.iter().any(|case| *case.name == **written);
        (!is_exact).then(|| pattern(written.trim_end_matches('/')))
    };
    let globs: Vec<_> = patterns.iter().filter_map(glob).collect();
    let is_chosen = |case: &&Case| {
        let name = &*case.name;
        let folders = name.match_indices('/').map(|(at, _)| &name[..at]);
        let mut forms = folders.chain([name]).chain(name.rsplit('/').next());
        patterns.iter().any(|written| written == name)
            || forms.any(|form| {
                globs
                    .iter()
                    .any(|glob| glob.glob().glob() == form || glob.is_match(form))
            })
    };
    cases
        .iter()
        .filter(|case| patterns.is_empty() || is_chosen(case))
        .cloned()
        .collect()
}
