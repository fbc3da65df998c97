//! Keeps counterexamples as cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::case_writer::{case_text, scalar};
use super::cases::{self, CaseInput};
use super::{atomic, yaml};
use crate::model::problem::{Answer, Problem};
use crate::model::schema::Input;

/// Where a problem's counterexamples go.
#[derive(Clone)]
pub struct Regressions {
    pub folder: PathBuf,
    /// Outside a workspace, text is kept as a `.in` and `.ans` pair, which any tool can use.
    pub prefers_pairs: bool,
}

pub struct Finding<'a> {
    pub solution: &'a str,
    pub input: &'a Input,
    pub expected: Option<&'a Answer>,
    /// How it was found, and which solution gave the expected answer.
    pub note: String,
}

impl Regressions {
    /// Gives the file that holds the input, which may have been there already.
    pub fn save(&self, problem: &Problem, finding: &Finding) -> Result<PathBuf> {
        if let Some(existing) = self.find(problem, finding.input) {
            return Ok(existing);
        }
        let is_function = problem.interface.signature().is_some();
        let yaml = case_text(&problem.interface, finding.input, finding.expected)
            .map(|case| format!("note: {}\n{case}", scalar(&finding.note)))
            .filter(|case| {
                case.len() as u64 <= yaml::LARGEST_FILE && (is_function || !self.prefers_pairs)
            });
        let solution = Path::new(finding.solution)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let solution: String = solution
            .chars()
            .filter(|letter| letter.is_alphanumeric() || "_-".contains(*letter))
            .take(60)
            .collect();
        let digest = blake3::hash(problem.interface.input_text(finding.input).as_bytes()).to_hex();
        // A file of this name that `find` passed over was edited, or another run has just made it.
        for digits in (8..=digest.len()).step_by(4) {
            let path = |extension| {
                self.folder
                    .join(format!("{solution}-{}.{extension}", &digest[..digits]))
            };
            let (path, is_new) = match &yaml {
                Some(case) => (
                    path("yaml"),
                    atomic::create(&path("yaml"), case.as_bytes())?,
                ),
                None if is_function => bail!("it is larger than a case file may be"),
                None => (
                    path("in"),
                    save_pair(
                        &path("in"),
                        &problem.interface.stdin(finding.input),
                        finding.expected,
                    )?,
                ),
            };
            if let Some(saved) = is_new
                .then_some(path)
                .or_else(|| self.find(problem, finding.input))
            {
                return Ok(saved);
            }
        }
        bail!("every name for it is taken")
    }

    fn find(&self, problem: &Problem, input: &Input) -> Option<PathBuf> {
        let text = problem.interface.input_text(input);
        let holds_it = |case: &cases::Case| matches!(case.load(problem, &[]), Ok((CaseInput::Ready(saved), _)) if problem.interface.input_text(&saved) == text);
        cases::discover(&self.folder, problem, true)
            .ok()?
            .into_iter()
            .find(holds_it)
            .map(|case| case.file().into())
    }
}

/// The answer goes first, since it is the `.in` file that makes a case.
fn save_pair(path: &Path, input: &[u8], expected: Option<&Answer>) -> Result<bool> {
    if path.exists() {
        return Ok(false);
    }
    let answer = path.with_extension("ans");
    let has_right_answer = match expected {
        Some(Answer::Text(bytes)) => {
            atomic::create(&answer, bytes)?
                || std::fs::read(&answer).is_ok_and(|saved| saved == *bytes)
        }
        _ => !answer.exists(),
    };
    Ok(has_right_answer && atomic::create(path, input)?)
}
