//! Finds the deleted file that a new one was. git cannot, while the new one is untracked.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use similar::TextDiff;

use crate::language::read_text;

/// Only this many of the deleted files are read: those whose paths are most like the new one's.
const MOST_COMPARED: usize = 20;
/// As with git, a file is another's new name if they have this share of their lines in common.
const LEAST_LIKENESS: f32 = 0.5;

/// `old_place` says where a deleted file's copy is. Within one folder, even a rewrite is a new name.
pub fn old_name<'a>(
    new: &Path,
    deleted: &'a [PathBuf],
    old_place: impl Fn(&Path) -> PathBuf,
) -> Option<&'a PathBuf> {
    let text = read_text(new).ok()?;
    let lines = Vec::from_iter(text.lines());
    let mut candidates = Vec::from_iter(
        deleted
            .iter()
            .filter(|old| old.extension() == new.extension()),
    );
    candidates.sort_by_cached_key(|old| Reverse(shared_ends(old, new)));
    let likenesses = candidates
        .into_iter()
        .take(MOST_COMPARED)
        .filter_map(|old| {
            let old_text = read_text(&old_place(old)).ok()?;
            let likeness = TextDiff::from_slices(&Vec::from_iter(old_text.lines()), &lines).ratio();
            (likeness >= LEAST_LIKENESS || old.parent() == new.parent()).then_some((likeness, old))
        });
    likenesses
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, old)| old)
}

/// How many bytes two paths have in common at their starts and at their ends.
fn shared_ends(first: &Path, second: &Path) -> usize {
    let [first, second] = [first, second].map(|path| path.as_os_str().as_encoded_bytes().iter());
    let is_same = |(a, b): &(&u8, &u8)| a == b;
    let start = first
        .clone()
        .zip(second.clone())
        .take_while(is_same)
        .count();
    start + first.rev().zip(second.rev()).take_while(is_same).count()
}
