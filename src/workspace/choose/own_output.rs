//! Keeps a solution from being held to what it last wrote itself. Such a test passes while the
//! solution is wrong, and fails once it has been mended.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::problem::NamedFiles;
use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::text::{self, MIB};
use crate::workspace::cases::{Case, CaseAnswer, Stored};
use crate::workspace::find::beside;
use crate::workspace::find::discover::real_place;
use crate::workspace::find::test_name::{
    Role, case_name, has_extension, is_nameless, role_of, without_txt, words,
};
use crate::workspace::loaded::LoadedProblem;

/// The solutions that would be run by hand in each folder.
type SolutionsByFolder = HashMap<PathBuf, Vec<PathBuf>>;

/// Why a case may come from a run by hand.
#[derive(Clone, Copy, PartialEq)]
enum Suspicion {
    /// Every run by hand uses these files, so other tests are the real ones.
    WorkingFiles,
    /// `a.in` and `a.out` are as often a real test as a leftover.
    NamedAfterSolution,
    /// `requirements.in` and `input format.txt` have no answer, and are not named as tests are.
    Stray,
}

impl LoadedProblem {
    /// Needs the chosen solutions, and the files that they read and write.
    pub fn pass_over_own_output(&mut self) {
        let mut solutions = SolutionsByFolder::new();
        for solution in &self.problem.solutions {
            // A source that is missing is reported when it is built.
            let real = real_place(&solution.path);
            for home in real.iter().flat_map(|real| beside::homes(real)) {
                solutions
                    .entry(home)
                    .or_default()
                    .push(solution.path.clone());
            }
        }
        let chosen = &self.problem.solutions;
        let mut quoted = Vec::new();
        if chosen.iter().all(|one| one.handed_in().is_none()) {
            quoted.extend(
                chosen
                    .iter()
                    .flat_map(|solution| quoted_names(&solution.path)),
            );
        }
        let cases: Vec<(Option<Suspicion>, Case)> = (self.cases.drain(..))
            .map(|case| {
                (
                    suspicion(&case, &solutions, &quoted, &self.problem.files),
                    case,
                )
            })
            .collect();
        let has_real_tests = (cases.iter())
            .any(|(suspicion, case)| suspicion.is_none() && case.answer == CaseAnswer::Given);
        let (mut by_hand, mut doubted) = (Vec::new(), Vec::new());
        for (suspicion, mut case) in cases {
            if suspicion == Some(Suspicion::Stray)
                || suspicion == Some(Suspicion::WorkingFiles) && has_real_tests
            {
                by_hand.extend(case.files().map(text::shown));
                continue;
            }
            if let (Some(_), Stored::Pair { answer }) = (suspicion, &mut case.stored) {
                doubted.extend(answer.take().as_deref().map(text::shown));
                case.answer = CaseAnswer::Missing;
            }
            self.cases.push(case);
        }
        for record in &mut self.passed_over {
            if record.why == WhyPassedOver::AnswerWithoutInput {
                let is_leftover =
                    |file: &mut String| is_leftover(file.as_ref(), &solutions, &self.cases);
                by_hand.extend(record.files.extract_if(.., is_leftover));
            }
        }
        self.passed_over.retain(|record| !record.files.is_empty());
        (self.passed_over).extend(PassedOver::of(WhyPassedOver::LeftByHand, by_hand));
        (self.passed_over).extend(PassedOver::of(WhyPassedOver::MayBeOwnOutput, doubted));
    }
}

/// `quoted` are the names that the solutions' sources have in quotes.
fn suspicion(
    case: &Case,
    solutions: &SolutionsByFolder,
    quoted: &[String],
    files: &NamedFiles,
) -> Option<Suspicion> {
    let Stored::Pair { answer } = &case.stored else {
        return None;
    };
    if let Some(answer) = answer
        && !has_extension(&name_of(answer), &["ans"])
        && solutions
            .keys()
            .any(|home| quoted.iter().any(|name| home.join(name) == *answer))
    {
        return Some(Suspicion::WorkingFiles);
    }
    let solutions = solutions.get(case.folder())?;
    let is_solutions = |stem: &str| {
        let mut stems = solutions.iter().filter_map(|source| source.file_stem());
        stems.any(|own| own.eq_ignore_ascii_case(stem))
    };
    let Some(answer) = answer.as_deref().map(name_of) else {
        let input = name_of(case.file());
        let is_numbered = input.contains(char::is_numeric);
        return match has_extension(&input, &["in"]) {
            _ if is_nameless(&input) || files.input.as_ref() == Some(&input) => {
                Some(Suspicion::WorkingFiles)
            }
            true if is_numbered || is_solutions(case_name(&input)) => None,
            _ if is_numbered => Some(Suspicion::WorkingFiles),
            _ => Some(Suspicion::Stray),
        };
    };
    if files.output.as_ref() == Some(&answer) || is_nameless(&answer) {
        return Some(Suspicion::WorkingFiles);
    }
    let stem = stem_of_output(&answer)?;
    // A template joins a task's name to ".out".
    if stem.contains(char::is_alphabetic) && quoted.iter().any(|name| name == stem) {
        return Some(Suspicion::WorkingFiles);
    }
    is_solutions(stem).then_some(Suspicion::NamedAfterSolution)
}

/// The `a` of `a.out`, `a_output.txt` and `out_a.txt`. `None` if the name does not say "output".
fn stem_of_output(name: &str) -> Option<&str> {
    let name = without_txt(name);
    let words = words(name);
    let is_output = |word: &&&str| role_of(&word.to_lowercase()) == Some(Role::Output);
    let stem = match words.last().filter(is_output) {
        Some(last) => name.strip_suffix(last),
        None => name.strip_prefix(words.first().filter(is_output)?),
    };
    Some(stem?.trim_matches(['.', '_', '-']))
}

/// What stands between quotes and could be a file's name. Comments count, since a `freopen` that has
/// been commented out still wrote its file. A source that cannot be read is reported when it is built.
fn quoted_names(source: &Path) -> Vec<String> {
    let text = text::escape_invalid(&text::read_bytes(source, MIB).unwrap_or_default());
    let pieces = text.split(['"', '\'']);
    pieces
        .filter(|piece| is_file_name(piece))
        .map(String::from)
        .collect()
}

fn is_file_name(piece: &str) -> bool {
    !piece.is_empty()
        && !piece.starts_with('/')
        && piece
            .chars()
            .all(|letter| letter.is_alphanumeric() || "._-/".contains(letter))
}

/// Whether an answer that has no input is only some output near a solution. A `.ans` file is not,
/// nor is `2.out` where `1.out` is an answer: its input may be missing or misspelt.
fn is_leftover(file: &Path, solutions: &SolutionsByFolder, cases: &[Case]) -> bool {
    let file = std::path::absolute(file).unwrap_or_default();
    let name = name_of(&file);
    let folder = file.parent().unwrap_or(&file);
    let mut answers = cases.iter().filter_map(|case| case.files().nth(1));
    let is_like_answers = answers
        .any(|answer| answer.parent() == Some(folder) && ending(&name_of(answer)) == ending(&name));
    let is_beside = solutions.contains_key(folder);
    let is_numbered = name.contains(char::is_numeric);
    // `1.my.out` is named for who printed it, where `1.out` is named for a test.
    let is_own = stem_of_output(&name).is_some_and(|stem| !stem.ends_with(char::is_numeric));
    let may_be_tests = is_like_answers && (!is_beside || is_numbered);
    let is_just_below = (folder.parent()).is_some_and(|parent| solutions.contains_key(parent));
    let is_near = is_beside || is_just_below && is_own;
    is_near && !may_be_tests && !has_extension(&name, &["ans"])
}

/// All that follows a name's first dot, in lower case.
fn ending(name: &str) -> Option<String> {
    let (_, ending) = name.split_once('.')?;
    Some(ending.to_lowercase())
}

fn name_of(path: &Path) -> String {
    text::name_of(path.file_name().unwrap_or_default())
}
