//! Reads from a test's path which source it is named after, in a folder that may hold a contest.

use std::collections::HashSet;

use super::test_name::{
    case_name, is_letter_and_number, is_number, is_yaml_or_json, role_of, without_txt, words,
};

/// The words that name tests and no problem. Each may have an `s` at its end.
const TEST_WORDS: &[&str] = &[
    "test",
    "testcase",
    "testdata",
    "case",
    "sample",
    "example",
    "data",
    "secret",
    "subtask",
    "regression",
    AUDIT,
];
pub const REGRESSIONS: &str = "regressions";
pub const AUDIT: &str = "audit";
/// The folders in which `ladder` saves cases.
pub const SAVED_FOLDERS: [&str; 2] = [REGRESSIONS, AUDIT];
/// What stands between two words, however the name parts them.
const GAP: &str = "-";

/// Whether a path from a problem's folder is one of the `SAVED_FOLDERS`, or lies in one.
pub fn is_among_saved(path: &str) -> bool {
    path.split('/')
        .next()
        .is_some_and(|first| SAVED_FOLDERS.contains(&first))
}

/// What a test is named after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NamedAfter {
    /// `a.1.in` and `a/`, for `a.cpp`.
    ThisSource,
    /// `b.1.in`, beside `b.cpp`.
    OtherSource,
    /// `c.1.in` and `c/`, for `a.cpp`, where there is no `c.cpp` yet.
    OtherLetter,
    /// `1.in` and `test/sample-1.in`.
    Nothing,
    /// `big.in`, where there is no `big.cpp`.
    SomethingElse,
    /// `hacks/1.in`; or `a2.in`, which fits both `a.cpp` and `a2.cpp`.
    Unclear,
}

/// A source and the others in its folder, each by the words of its file's stem.
pub struct Ownership {
    pub stem: String,
    own: Vec<String>,
    sources: HashSet<Vec<String>>,
    /// All the sources solve one problem, so a test of any is a test of all.
    pub is_shared: bool,
}

impl Ownership {
    pub fn new(stem: &str, siblings: impl Iterator<Item = String>) -> Ownership {
        let own = lower_words(stem);
        let siblings = siblings.map(|sibling| lower_words(&sibling));
        Ownership {
            stem: stem.into(),
            sources: siblings.chain([own.clone()]).collect(),
            own,
            is_shared: false,
        }
    }

    /// The first part of the path that names anything decides. A folder's path ends in a slash.
    pub fn of(&self, path: &str) -> NamedAfter {
        match self.by_name(path) {
            NamedAfter::OtherSource if self.is_shared => NamedAfter::ThisSource,
            named => named,
        }
    }

    fn by_name(&self, path: &str) -> NamedAfter {
        let parts: Vec<&str> = path.split_inclusive('/').collect();
        if let [first, saved_for, ..] = parts[..]
            && is_among_saved(first)
            && let Some(stem) = saved_for.strip_suffix('/')
        {
            return match stem == self.stem {
                true => NamedAfter::ThisSource,
                false => NamedAfter::OtherSource,
            };
        }
        let mut named = parts.iter().map(|part| match part.strip_suffix('/') {
            Some(folder) => self.of_part(folder, true, true),
            // A file of cases is like a folder of them: a number in its name is not a test's.
            None if is_yaml_or_json(part) => {
                match self.of_part(case_name(without_txt(part)), false, true) {
                    NamedAfter::Unclear => NamedAfter::OtherSource,
                    named => named,
                }
            }
            None if is_letter_and_number(part) => NamedAfter::Nothing,
            // In a folder of tests, `x.in` and `e1.in` are seldom problems.
            None => self.of_part(case_name(without_txt(part)), false, parts.len() == 1),
        });
        match named.find(|named| *named != NamedAfter::Nothing) {
            // Beside a source, `1850/` is likelier to be a contest than a test.
            None if parts[0].strip_suffix('/').is_some_and(is_number) => NamedAfter::Unclear,
            named => named.unwrap_or(NamedAfter::Nothing),
        }
    }

    /// A source's name counts after any words for tests, as in `sample-a-1`. The longest wins.
    fn of_part(&self, part: &str, is_folder: bool, may_be_letter: bool) -> NamedAfter {
        let words = lower_words(part);
        let start = words.iter().take_while(|word| is_test_word(word)).count();
        // A source's own name may start with such a word, as `data_center` does.
        for from in 0..=start {
            for to in (start + 1..=words.len()).rev() {
                let (name, rest) = (&words[from..to], &words[to..]);
                // In `sample-1`, the number is the test's, even beside `1.cpp`.
                let is_tests_number = from > 0 && is_number(&name.concat());
                let is_whole_name = !is_folder || rest.iter().all(|word| is_test_word(word));
                if is_whole_name && !is_tests_number && self.sources.contains(name) {
                    return match name.strip_prefix(&self.own[..]) {
                        Some([]) => NamedAfter::ThisSource,
                        Some(more) if !is_folder && are_unnamed(more) => NamedAfter::Unclear,
                        _ => NamedAfter::OtherSource,
                    };
                }
            }
        }
        match (are_unnamed(&words), is_folder) {
            (true, _) => NamedAfter::Nothing,
            _ if may_be_letter && is_lettered(&self.own) && is_lettered(&words) => {
                NamedAfter::OtherLetter
            }
            (false, true) => NamedAfter::Unclear,
            (false, false) => NamedAfter::SomethingElse,
        }
    }
}

/// The words in lower case, with a `GAP` for whatever parts them, so that `TwoSum` is `two_sum`.
fn lower_words(name: &str) -> Vec<String> {
    let is_letters = |word: &str| word.starts_with(char::is_alphabetic);
    let mut lower: Vec<String> = Vec::new();
    for word in words(name) {
        if is_letters(word) && lower.last().is_some_and(|last| is_letters(last)) {
            lower.push(GAP.into());
        }
        lower.push(match is_letters(word) || is_number(word) {
            true => word.to_lowercase(),
            false => GAP.into(),
        });
    }
    lower
}

pub fn is_contest_name(stem: &str) -> bool {
    is_lettered(&lower_words(stem))
}

/// Whether the name's one word is a letter, as a contest's problems have: `a`, `1850B`, `c2`.
/// A `t` is likelier to mean "test".
fn is_lettered(words: &[String]) -> bool {
    let mut named = words
        .iter()
        .filter(|word| !is_test_word(word) && !is_number(word));
    named
        .next()
        .is_some_and(|word| word.len() == 1 && word != "t")
        && named.next().is_none()
}

fn is_test_word(word: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    word == GAP || TEST_WORDS.contains(&singular) || role_of(word).is_some()
}

fn are_unnamed(words: &[String]) -> bool {
    (words.iter()).all(|word| is_test_word(word) || is_number(word))
}

#[cfg(test)]
mod tests {
    use super::NamedAfter::*;
    use super::*;

    #[test]
    fn a_path_is_named_after_the_longest_source_that_it_starts_with() {
        // The first source is the one that is judged.
        for (sources, paths, named) in [
            (
                "A b",
                "a.1.in inA1.txt a2.in a_tests/b.in tests/a/1.in",
                ThisSource,
            ),
            ("a b", "test/sample-a-1.in regressions/a/b.in", ThisSource),
            ("a1 a a2", "a1.1.in", ThisSource),
            ("TwoSum two_sum_ii", "two-sum.1.in", ThisSource),
            ("data_center", "data_center.1.in", ThisSource),
            ("a b", "b.1.in tests/b/a.in regressions/c/x.in", OtherSource),
            ("a a2", "a2/1.in testcases/a2.yml", OtherSource),
            ("a1 a a2", "a.1.in a2.1.in a10.in", OtherSource),
            ("TwoSum two_sum_ii", "two-sum-ii.1.in", OtherSource),
            (
                "a i test sol",
                "I.1 01 01.a 1.sol tests/subtask2/1.in.txt",
                Nothing,
            ),
            ("1 2", "test/sample-2.in", Nothing),
            ("a", "big.in ab.in in/x.txt t.yaml", SomethingElse),
            (
                "1850A",
                "1850B.in c1.in tests/b/1.in testcases/d.yml",
                OtherLetter,
            ),
            (
                "a a2",
                "a2.in hacks/1.in tests/fence/1.in a_old/1.in 1850/1.in",
                Unclear,
            ),
        ] {
            let mut sources = sources.split(' ');
            let ownership = Ownership::new(sources.next().unwrap(), sources.map(String::from));
            for path in paths.split(' ') {
                assert_eq!(ownership.of(path), named, "{path}");
            }
        }
    }
}
