//! Decides by name which tests are a source's own, in a folder that may hold a whole contest.

use std::collections::HashSet;

use super::test_name::{self, Role, TestName, has_extension, role_of, words};

/// Any problem's tests may have these words in their names.
const COMMON_WORDS: &[&str] = &[
    "test",
    "tests",
    "testcase",
    "testcases",
    "testdata",
    "case",
    "cases",
    "sample",
    "samples",
    "example",
    "examples",
    "data",
    "secret",
    "subtask",
    "group",
    "pretests",
    "custom",
    "txt",
    "dat",
    "zip",
    "yaml",
    "yml",
    "json",
];
/// A source whose name starts like this helps with another, and is no problem of its own.
const HELPER_WORDS: &[&str] = &[
    "brute",
    "bruteforce",
    "naive",
    "slow",
    "ref",
    "reference",
    "gen",
    "generator",
    "random",
    "check",
    "checker",
    "validator",
    "stress",
    "template",
];
pub const REGRESSIONS: &str = "regressions";

/// What a test's name says of the problem that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// It is named after the source, as `a.1.in` and `a/` are for `a.cpp`.
    Own,
    /// It could be any problem's, as `1.in` and `test/` could.
    Unnamed,
    /// It has a word that may describe a test or name a problem, as `big.in` has.
    Described,
    /// It is named like another problem of the contest, as `b.1.in` is where there is no `b.cpp`.
    Doubtful,
    /// It is named after another source.
    Other,
}

/// What becomes of a test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Take,
    /// It may be the source's, so it is named in a warning.
    PassOver,
    Ignore,
}

/// A source, and the others in its folder.
pub struct Ownership {
    /// This is the source's file name without its extension.
    pub stem: String,
    own: String,
    others: HashSet<String>,
    /// These may be helpers or other problems, as `gen_big` and `random_walk` may.
    helper_like: HashSet<String>,
}

impl Ownership {
    /// The sources are given by their file names without extensions.
    pub fn new(stem: &str, siblings: impl Iterator<Item = String>) -> Ownership {
        let own = lower_words(stem).concat();
        let mut ownership = Ownership {
            stem: stem.into(),
            own,
            others: HashSet::new(),
            helper_like: HashSet::new(),
        };
        for words in siblings.map(|sibling| lower_words(&sibling)) {
            let name = words.concat();
            match words.split_first() {
                _ if name == ownership.own || is_common_name(&words) => {}
                Some((first, rest)) if HELPER_WORDS.contains(&&**first) => {
                    if !rest.iter().all(|word| is_common(word) || is_number(word)) {
                        ownership.helper_like.insert(name);
                    }
                }
                _ => drop(ownership.others.insert(name)),
            }
        }
        ownership
    }

    /// The first part of the path that names anything decides. A folder's path ends in a slash.
    pub fn claim(&self, path: &str) -> Claim {
        if let Some(saved) = path
            .strip_prefix(REGRESSIONS)
            .and_then(|rest| rest.strip_prefix('/'))
        {
            return match saved.split_once('/') {
                Some((folder, _)) if folder == self.stem => Claim::Own,
                Some(_) => Claim::Other,
                None => self.claim(saved),
            };
        }
        let mut claims = path
            .split_inclusive('/')
            .map(|part| self.claim_of_part(part, part != path));
        claims
            .find(|claim| *claim != Claim::Unnamed)
            .unwrap_or(Claim::Unnamed)
    }

    /// Tests that are not named after the source are taken only where nothing shows that the
    /// folder is shared. `has_others_folder` says that another source has a folder of tests.
    pub fn choose(&self, paths: &[&str], has_others_folder: bool) -> Vec<Choice> {
        let claims: Vec<Claim> = paths.iter().map(|path| self.claim(path)).collect();
        // Saved counterexamples show nothing, or saving one would make other tests vanish.
        let inputs: Vec<Claim> = (paths.iter().zip(&claims))
            .filter(|(path, _)| is_input(path) && !path.starts_with(REGRESSIONS))
            .map(|(_, claim)| *claim)
            .collect();
        let has_own = inputs.contains(&Claim::Own);
        let is_contest = inputs.contains(&Claim::Doubtful)
            || self
                .others
                .iter()
                .any(|other| self.is_in_series(&lower_words(other)));
        let is_shared =
            has_others_folder || inputs.contains(&Claim::Other) || has_own && is_contest;
        let choice = |(path, claim): (&&str, Claim)| match claim {
            Claim::Own => Choice::Take,
            Claim::Other => Choice::Ignore,
            // A download may be any problem's, unless there is nothing else.
            Claim::Described if has_extension(path, &["zip"]) && inputs.len() > 1 => {
                Choice::PassOver
            }
            Claim::Unnamed if !is_shared => Choice::Take,
            Claim::Described if !is_shared && !has_own => Choice::Take,
            Claim::Unnamed | Claim::Described | Claim::Doubtful => Choice::PassOver,
        };
        paths.iter().zip(claims).map(choice).collect()
    }

    /// Whether the name starts with the source's, as `paint_bronze_dec15` does with `paint`.
    pub fn leads(&self, name: &str) -> bool {
        (lower_words(name).concat().strip_prefix(&self.own))
            .is_some_and(|rest| rest.starts_with('-'))
    }

    /// Whether a folder is named after a source, or as a contest names its problems.
    pub fn names_problem(&self, folder: &str) -> bool {
        matches!(self.claim(folder), Claim::Own | Claim::Other)
            || self.is_in_series(&lower_words(folder))
    }

    fn claim_of_part(&self, part: &str, is_in_folder: bool) -> Claim {
        let is_folder = part.ends_with('/');
        let words = lower_words(part);
        if test_name::is_letter_and_number(part) {
            return Claim::Unnamed;
        }
        for start in 0..words.len() {
            let rest = &words[start..];
            // In `sample-1`, the number is the test's, even beside `1.cpp`.
            if start > 0 && is_number(&rest[0]) && !self.is_in_series(rest) {
                return Claim::Unnamed;
            }
            if let Some(claim) = self.claim_by_source(rest, is_folder) {
                return claim;
            }
            // In a folder of tests, `x.in` and `e1.in` are seldom other problems' names.
            if self.is_in_series(rest) && (is_folder || !is_in_folder) {
                return Claim::Doubtful;
            } else if is_number(&rest[0]) {
                return Claim::Unnamed;
            } else if !is_common(&rest[0]) {
                return if is_folder {
                    Claim::Doubtful
                } else {
                    Claim::Described
                };
            }
        }
        Claim::Unnamed
    }

    /// The longest name of a source that the words start with decides.
    fn claim_by_source(&self, words: &[String], is_folder: bool) -> Option<Claim> {
        (1..=words.len()).rev().find_map(|length| {
            let (name, rest) = words.split_at(length);
            if is_common_name(name) || is_folder && !rest.iter().all(|word| is_common(word)) {
                return None;
            }
            let name = name.concat();
            match name.strip_prefix(&self.own) {
                Some("") => Some(Claim::Own),
                _ if self.helper_like.contains(&name) => Some(Claim::Doubtful),
                _ if !self.others.contains(&name) => None,
                // Beside `a2.cpp`, `a2.in` may still be the second test of `a.cpp`.
                Some(number)
                    if is_number(number.trim_start_matches('-')) && !is_number(&self.own) =>
                {
                    Some(Claim::Doubtful)
                }
                _ => Some(Claim::Other),
            }
        })
    }

    /// Whether the source and these words are both named as a contest names its problems: by a
    /// letter, or by a number that is too large to be a test's.
    fn is_in_series(&self, words: &[String]) -> bool {
        let is_letter = |word: &str| word.len() == 1 && word != "-" && !is_number(word);
        let is_large = |word: &str| word.len() >= 4 && is_number(word) && !word.starts_with('0');
        let own_letter = self
            .own
            .trim_end_matches(|letter: char| letter.is_ascii_digit());
        words.first().is_some_and(|first| {
            is_letter(first) && is_letter(own_letter)
                || is_large(first)
                    && test_name::words(&self.own)
                        .first()
                        .is_some_and(|own| is_large(own))
        })
    }
}

/// Whether a file of this name gives a case, rather than being an answer or a leftover.
pub fn is_input(path: &str) -> bool {
    has_extension(path, &["a", "zip", "yaml", "yml"])
        || TestName::read(path).is_some_and(|name| name.has(Role::Input))
}

/// Whether the name has a word such as `test`, and nothing else but numbers.
pub fn names_tests(name: &str) -> bool {
    name == REGRESSIONS || is_common_name(&lower_words(name))
}

fn is_common_name(words: &[String]) -> bool {
    words.iter().all(|word| is_common(word) || is_number(word))
        && words.iter().any(|word| word != "-" && is_common(word))
}

/// The words in lower case, with a dash for whatever parts them, so that `TwoSum` is `two_sum`.
fn lower_words(name: &str) -> Vec<String> {
    let mut lower: Vec<String> = Vec::new();
    for word in words(name.trim_end_matches('/')) {
        let is_letters = word.starts_with(char::is_alphabetic);
        if is_letters
            && lower
                .last()
                .is_some_and(|last| last.starts_with(char::is_alphabetic))
        {
            lower.push("-".into());
        }
        lower.push(if is_letters || is_number(word) {
            word.to_lowercase()
        } else {
            "-".into()
        });
    }
    lower
}

fn is_common(word: &str) -> bool {
    word == "-" || COMMON_WORDS.contains(&word) || role_of(word).is_some()
}

fn is_number(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first source is the one that is judged. A test that is passed over gets a `?`.
    fn chosen(sources: &str, tests: &str) -> String {
        let mut sources = sources.split(' ');
        let ownership = Ownership::new(sources.next().unwrap(), sources.map(String::from));
        let tests: Vec<&str> = tests.split(' ').collect();
        let choices = tests.iter().zip(ownership.choose(&tests, false));
        let kept = choices.filter_map(|(test, choice)| match choice {
            Choice::Take => Some(test.to_string()),
            Choice::PassOver => Some(format!("?{test}")),
            Choice::Ignore => None,
        });
        kept.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_lone_problem_takes_every_test() {
        for (sources, tests) in [
            (
                "main brute gen test",
                "1.in big.in gen1.in a.in b.in test/sample-1.in",
            ),
            ("a b", "I.1 01 01.a tests/subtask2/1.in regressions/a/x.in"),
            ("a brute", "a.in 1.in"),
            ("a", "in/x.in test/e1.in"),
            ("1", "1.in 2.in test/sample-2.in"),
            ("sol", "1.in 1.sol big.in"),
            ("paint", "prob1_bronze.zip"),
        ] {
            assert_eq!(chosen(sources, tests), tests);
        }
    }

    #[test]
    fn in_a_contest_only_tests_named_after_the_source_are_taken() {
        for (sources, tests, kept) in [
            (
                "a b",
                "a_input0.txt b_input0.txt 1.in",
                "a_input0.txt ?1.in",
            ),
            (
                "A B",
                "inA1.txt inB1.txt a2.in tests/b/1.in",
                "inA1.txt a2.in",
            ),
            ("a b", "b.1.in 1.in regressions/b/x.in", "?1.in"),
            ("a", "b.1.in ab.in a/1.in", "?b.1.in ?ab.in a/1.in"),
            ("a1 a a2", "a.1.in a1.1.in a2.1.in a10.in", "a1.1.in"),
            ("a a2", "a1.in a2.in", "a1.in ?a2.in"),
            ("a a_2", "a_1.in a_2.in", "a_1.in ?a_2.in"),
            ("paint random_walk", "random_walk.1.in", "?random_walk.1.in"),
            (
                "TwoSum two_sum_ii",
                "two-sum.1.in two-sum-ii.1.in",
                "two-sum.1.in",
            ),
            ("1850A", "1850A.in 1850B.in", "1850A.in ?1850B.in"),
            (
                "main",
                "tests/fence/1.in 1.in x.zip",
                "?tests/fence/1.in 1.in ?x.zip",
            ),
        ] {
            assert_eq!(chosen(sources, tests), kept, "{sources}");
        }
    }
}
