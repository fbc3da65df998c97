//! Finds out whether a checker passes an answer by itself, with no right answer to go by.
//!
//! A checker is always handed an expected answer. With none, it gets the solution's own, and one
//! that compares the two then accepts anything. So it is also handed several that are wrong, and
//! its word counts only if they make no difference to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::input::{Answer, Interface};
use crate::judge::check::decoys;
use crate::judge::prepared::Judge;
use crate::judge::task::Task;
use crate::problem::Check;
use crate::text;

pub fn checker_passes_alone(judge: &mut Judge, task: &Task, got: &Answer) -> Result<bool> {
    let decoys = match (&*task.check, &judge.built.problem.interface, got) {
        (Check::Builtin(_), ..) | (_, _, Answer::Huge(_) | Answer::Malformed(_)) => {
            return Ok(false);
        }
        (_, Interface::Function(..), _) => {
            decoys::around(got, &judge.built.problem.interface).to_vec()
        }
        (Check::Programs { files, .. }, Interface::Stdio(_), _) => {
            match text_decoys(&got.text(), files)? {
                Some(decoys) => decoys,
                None => return Ok(false),
            }
        }
    };
    for decoy in &decoys {
        if !judge.compare(task, decoy, got)?.is_accepted() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A checker that wants an answer as small, as large or as long as the expected one refuses one of these.
/// Gives `None` if there would be too many to try.
fn text_decoys(got: &[u8], checkers: &[PathBuf]) -> Result<Option<Vec<Answer>>> {
    const MOST_WORDS: usize = 40;
    let mut first_words = BTreeSet::from(["YES".to_string()]);
    // A bare `No` proves nothing, and only the checker's source says what the other verdict is called.
    let is_bare = got
        .trim_ascii()
        .iter()
        .filter(|byte| byte.is_ascii_whitespace())
        .count()
        < 3;
    if is_bare {
        for checker in checkers.iter() {
            first_words.extend(quoted_words(checker)?);
        }
    }
    if first_words.len() > MOST_WORDS {
        return Ok(None);
    }
    let longer = first_words
        .iter()
        .map(|word| [word.as_bytes(), b"\n", got, b"\n", got].concat());
    let alone = first_words
        .iter()
        .filter(|_| is_bare)
        .map(|word| format!("{word}\n").into_bytes());
    let others = ["", "-2000000000\n", "2000000000\n", "9000000000000000000\n"].map(Vec::from);
    let texts = others.into_iter().chain(longer).chain(alone);
    Ok(Some(texts.map(|text| Answer::Text(text.into())).collect()))
}

/// The words that stand alone between quotes in a checker's file, or in the files of its folder.
fn quoted_words(checker: &Path) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for entry in WalkDir::new(checker) {
        let path = entry?.into_path();
        if path.is_file() && !path.ends_with("testlib.h") {
            let source = std::fs::read(&path).with_context(|| text::shown(&path))?;
            let pieces = source.split(|byte| b"\"'".contains(byte));
            let is_word =
                |piece: &&[u8]| !piece.is_empty() && piece.iter().all(u8::is_ascii_alphabetic);
            words.extend(pieces.filter(is_word).map(text::escape_invalid));
        }
    }
    Ok(words)
}
