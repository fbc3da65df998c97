//! Keeps a solution from being held to what it last wrote itself. Such a test passes while the
//! solution is wrong, and fails once it has been mended.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::beside;
use super::cases::{Case, CaseAnswer, Stored};
use super::discover::real_place;
use super::loaded::LoadedProblem;
use super::test_name::{Role, is_nameless, role_of, without_txt, words};
use crate::model::findings::{PassedOver, WhyPassedOver};
use crate::model::limits::MIB;
use crate::model::problem::NamedFiles;
use crate::model::text;

/// The solutions that would be run by hand in each folder.
type SolutionsByFolder = HashMap<PathBuf, Vec<PathBuf>>;

/// Why a case may come from a run by hand.
#[derive(Clone, Copy, PartialEq)]
enum Suspicion {
    /// Every run by hand uses these files, so other tests are the real ones.
    WorkingFiles,
    /// `a.in` and `a.out` are as often a real test as a leftover.
    NamedAfterSolution,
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
        let cases: Vec<(Option<Suspicion>, Case)> = (self.cases.drain(..))
            .map(|case| (suspicion(&case, &solutions, &self.problem.files), case))
            .collect();
        let has_real_tests = (cases.iter())
            .any(|(suspicion, case)| suspicion.is_none() && case.answer == CaseAnswer::Given);
        let (mut by_hand, mut doubted) = (Vec::new(), Vec::new());
        for (suspicion, mut case) in cases {
            if suspicion == Some(Suspicion::WorkingFiles) && has_real_tests {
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

fn suspicion(case: &Case, solutions: &SolutionsByFolder, files: &NamedFiles) -> Option<Suspicion> {
    let Stored::Pair { answer } = &case.stored else {
        return None;
    };
    let solutions = solutions.get(case.folder())?;
    let Some(answer) = answer.as_deref().map(name_of) else {
        let input = name_of(case.file());
        let is_working_file = is_nameless(&input) || files.input == Some(input);
        return is_working_file.then_some(Suspicion::WorkingFiles);
    };
    let stem = stem_of_output(&answer);
    if files.output.as_ref() == Some(&answer)
        || is_nameless(&answer)
        || stem.is_some() && solutions.iter().any(|source| quotes(source, &answer))
    {
        return Some(Suspicion::WorkingFiles);
    }
    let stem = stem?;
    let mut stems = solutions.iter().filter_map(|source| source.file_stem());
    (stems.any(|own| own.eq_ignore_ascii_case(stem))).then_some(Suspicion::NamedAfterSolution)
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

/// Whether the source has the name in quotes. One that cannot be read is reported when it is built.
fn quotes(source: &Path, name: &str) -> bool {
    let text = text::escape_invalid(&text::read_bytes(source, MIB).unwrap_or_default());
    text.split(['"', '\'']).any(|quoted| quoted == name)
}

/// Whether an answer that has no input is only some output beside a solution. One like `2.out`
/// is not, where tests lie in the same folder: its input may be missing or misspelt.
fn is_leftover(file: &Path, solutions: &SolutionsByFolder, cases: &[Case]) -> bool {
    let (name, file) = (name_of(file), std::path::absolute(file).unwrap_or_default());
    let (Some(stem), Some(folder)) = (stem_of_output(&name), file.parent()) else {
        return false;
    };
    let may_be_tests =
        stem.contains(char::is_numeric) && cases.iter().any(|case| case.folder() == folder);
    solutions.contains_key(folder) && !may_be_tests
}

fn name_of(path: &Path) -> String {
    text::name_of(path.file_name().unwrap_or_default())
}
