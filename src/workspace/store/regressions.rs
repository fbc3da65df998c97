//! Keeps counterexamples as cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::atomic;
use crate::input::{Answer, Input, Interface};
use crate::problem::{Problem, Verdict};
use crate::workspace::cases::case_writer::{case_text, scalar};
use crate::workspace::cases::found::Formats;
use crate::workspace::cases::{Case, CaseInput, case_folder};
use crate::workspace::find::listing::Listing;
use crate::workspace::find::ownership::{AUDIT, REGRESSIONS};
use crate::workspace::yaml;

/// Where a problem's counterexamples go.
#[derive(Clone)]
pub struct Regressions {
    pub folder: PathBuf,
    /// Where the cases that close an audit's holes go.
    pub audit_folder: PathBuf,
    /// Outside a workspace, text is kept as a `.in` and `.ans` pair, which any tool can use.
    pub prefers_pairs: bool,
}

/// Why an input is kept.
#[derive(Clone, Copy)]
pub enum KeptFor<'a> {
    Failure(Verdict),
    /// The input is the slowest that was found, and looks as these words say.
    Slowness(&'a str),
    /// The input was made on the lesson's page.
    Lesson,
    /// The input closes the holes that these words name.
    Guarding(&'a str),
}

/// An input that is to be kept.
pub struct Regression<'a> {
    pub solution: &'a str,
    pub reason: KeptFor<'a>,
    pub input: &'a Input,
    pub expected: Option<&'a Answer>,
    /// The solutions that gave the expected answer.
    pub answered_by: Vec<&'a str>,
}

impl Regressions {
    /// Keeps text as pairs, in a folder named `regressions` inside `parent`.
    pub fn of_pairs(parent: &Path) -> Regressions {
        Regressions {
            folder: parent.join(REGRESSIONS),
            audit_folder: parent.join(AUDIT),
            prefers_pairs: true,
        }
    }

    /// The same for one file among others in `parent`, which must not be given its counterexamples.
    pub fn of_file(parent: &Path, file: &Path) -> Regressions {
        let stem = file.file_stem().unwrap_or_default();
        Regressions {
            folder: parent.join(REGRESSIONS).join(stem),
            audit_folder: parent.join(AUDIT).join(stem),
            prefers_pairs: true,
        }
    }

    pub fn folders(&self) -> [&Path; 2] {
        [&self.folder, &self.audit_folder]
    }

    /// An audit's case needs its note, for which a pair has no place.
    pub fn for_audit(&self) -> Regressions {
        Regressions {
            folder: self.audit_folder.clone(),
            prefers_pairs: false,
            ..self.clone()
        }
    }

    /// Gives the file that holds the input, which may have been there already.
    pub fn save(&self, problem: &Problem, regression: &Regression) -> Result<PathBuf> {
        let text = problem.interface.input_text(regression.input);
        // The same input with no answer would leave the holes open.
        let needs_answer =
            matches!(regression.reason, KeptFor::Guarding(_)) && regression.expected.is_some();
        if let Some(existing) = self.find(problem, &text, needs_answer) {
            return Ok(existing);
        }
        // An answer file's line ends are made LF when it is read, but a YAML text is kept exactly.
        let has_carriage_return = regression
            .expected
            .is_some_and(|answer| answer.text().contains(&b'\r'));
        let yaml = regression.yaml(&problem.interface);
        let yaml = match problem.interface {
            Interface::Function(..) if yaml.is_none() => {
                bail!("it is larger than a case file may be")
            }
            Interface::Function(..) => yaml,
            Interface::Stdio(_) => yaml.filter(|_| !self.prefers_pairs || has_carriage_return),
        };
        let mut stem = file_stem(regression.solution);
        if let KeptFor::Slowness(_) = regression.reason {
            stem = format!("slowest-{stem}");
        }
        // A pair has no place for a note, so its name says where its answer came from.
        if let (None, Some(witness)) = (&yaml, regression.answered_by.first()) {
            stem = format!("{stem}-against-{}", file_stem(witness));
        }
        let digest = blake3::hash(&text).to_hex();
        // A file of this name that `find` passed over was edited, or another run has just made it.
        for digits in (8..=digest.len()).step_by(4) {
            let extension = if yaml.is_some() { "yaml" } else { "in" };
            let path = (self.folder).join(format!("{stem}-{}.{extension}", &digest[..digits]));
            let is_new = match &yaml {
                Some(case) => atomic::create(&path, case.as_bytes())?,
                None => save_pair(&path, &text, regression.expected)?,
            };
            if is_new {
                return Ok(path);
            }
            if let Some(existing) = self.find(problem, &text, needs_answer) {
                return Ok(existing);
            }
        }
        bail!("every name for it is taken")
    }

    /// The file that holds the input with this text.
    fn find(&self, problem: &Problem, text: &[u8], needs_answer: bool) -> Option<PathBuf> {
        let holds_it = |case: &&Case| match case.load(problem, &[]) {
            Ok((CaseInput::Ready(saved), answer)) => {
                problem.interface.input_text(&saved) == text && (answer.is_some() || !needs_answer)
            }
            Ok((CaseInput::Generated(_), _)) | Err(_) => false,
        };
        let listing = Listing::of_folder(&self.folder).ok()?;
        let formats = Formats::All(Default::default());
        let saved = case_folder::read(listing, &mut problem.clone(), formats).ok()?;
        Some(saved.cases.iter().find(holds_it)?.file().into())
    }
}

impl Regression<'_> {
    /// The text of its case file, unless it is too large for one or is not UTF-8.
    fn yaml(&self, interface: &Interface) -> Option<String> {
        let mut note = match self.reason {
            KeptFor::Failure(verdict) => format!("{} got {verdict} on this input.", self.solution),
            KeptFor::Lesson => "This input was kept from a lesson.".into(),
            KeptFor::Guarding(holes) => format!("This case guards: {holes}."),
            KeptFor::Slowness(looks) => format!(
                "This is the slowest input found for {}: {looks}.",
                self.solution
            ),
        };
        let mut answered_by = String::new();
        if let Some(first) = self.answered_by.first() {
            note += &format!(" The expected answer is from {first}.");
            let names: Vec<String> = self.answered_by.iter().map(|name| scalar(name)).collect();
            answered_by = format!("answered_by: [{}]\n", names.join(", "));
        }
        let case = case_text(interface, self.input, self.expected)?;
        let file = format!("note: {}\n{answered_by}{case}", scalar(&note));
        (file.len() as u64 <= yaml::LARGEST_FILE).then_some(file)
    }
}

/// A solution's name, reduced to what is safe in a file's name.
fn file_stem(solution: &str) -> String {
    const MOST_BYTES: usize = 80;
    let stem = Path::new(solution).file_stem().unwrap_or_default();
    let mut stem = stem.to_string_lossy().into_owned();
    stem.retain(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    stem.truncate(stem.floor_char_boundary(MOST_BYTES));
    stem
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
