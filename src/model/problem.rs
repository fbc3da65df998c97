//! A problem, as the layers above the workspace see it.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::expectation::{CaseSet, Expectation};
use super::generator::Generator;
use super::interactor::Interactor;
use super::interface::Interface;
use super::limits::Limits;
use super::maximum::Maxima;
use super::package::{CaseSetup, HandedIn, InputValidator, Submission, SubmissionRules};
use super::scoring::{CaseWorth, Scoring};
use super::text::clip;

/// `new` puts this in the line of `unread` for a statement that allows several answers.
pub const NEEDS_CHECKER: &str =
    "Several answers may be right: write a checker, and name it under `check`";

/// All that is known of a problem before anything is built. Its cases are kept apart, since they
/// are loaded one at a time.
#[derive(Clone, Default)]
pub struct Problem {
    pub name: Arc<str>,
    pub title: Option<String>,
    pub interface: Interface,
    /// A draft of a description is not used. This then says where it is, and what to do.
    pub unfinished: Option<String>,
    /// The statement has these rules too, but nothing enforces them.
    pub unread: Vec<String>,
    pub check: Arc<Check>,
    pub interactor: Option<Interactor>,
    /// The problem says that it is interactive. This is the error to give if it has no interactor.
    pub needs_interactor: Option<String>,
    pub scoring: Option<Arc<Scoring>>,
    /// A solution is not run on the cases that can no longer change its result.
    pub stopping: Stopping,
    /// A foreseen timeout that an earlier command has seen is not waited for again.
    pub remembers_timeouts: bool,
    pub validator: Option<PathBuf>,
    /// A package has these in place of a `validator`.
    pub input_validators: Vec<InputValidator>,
    /// This is how a generated input is run. Each stored case has its own.
    pub setup: Arc<CaseSetup>,
    pub submission_rules: SubmissionRules,
    pub limits: Limits,
    /// A package sets the limits of its own programs.
    pub helper_limits: Option<Limits>,
    /// Each of these languages has a time limit of its own.
    pub language_times: Vec<(String, Duration)>,
    /// A program reads and writes these files, in place of stdin and stdout.
    pub files: NamedFiles,
    /// The cases are stored in these files, which no solution's build may read.
    pub case_files: Arc<[PathBuf]>,
    /// A package that states no time limit has this instead.
    pub calibration: Option<Calibration>,
    /// These are the solutions that were chosen for this command.
    pub solutions: Vec<Solution>,
    /// `stress` calls the other solutions as witnesses where it has nothing else to compare with.
    pub unchosen: Vec<Solution>,
    pub reference: Option<Reference>,
    pub generators: Vec<Generator>,
    /// This is the case that `explain` shows by default.
    pub showcase: Option<String>,
}

impl Problem {
    /// The files of its generators, checkers, interactor and validators.
    pub fn helpers(&self) -> impl Iterator<Item = &PathBuf> {
        let generators = self.generators.iter().map(|generator| &generator.path);
        generators
            .chain(self.check.checkers())
            .chain(self.interactor.iter().map(|one| &one.program))
            .chain(&self.validator)
            .chain(self.input_validators.iter().map(|one| &one.path))
    }

    /// The points that the problem itself gives.
    pub fn own_scoring(&self) -> Option<&Scoring> {
        self.scoring
            .as_deref()
            .filter(|scoring| !scoring.is_implied)
    }

    /// Whether an interactor says who is right, with no right answer to go by.
    pub fn is_decided_by_interactor(&self) -> bool {
        let interactor = self.interactor.as_ref();
        interactor.is_some_and(|one| one.decides_alone(&self.check))
    }

    /// What it lacks in order to be judged, once the command line has had its say.
    pub fn lack(&self) -> Option<String> {
        let needs_scores = self
            .scoring
            .as_ref()
            .is_some_and(|one| one.root.worth == CaseWorth::FROM_CHECKER);
        let can_score = matches!(*self.check, Check::Programs { protocol, .. } if protocol != Protocol::Function);
        match &self.interactor {
            Some(_) => None,
            None if needs_scores && !can_score => Some(format!(
                "{}: `score` takes a number from a checker or an interactor that is a program, but it has none",
                self.name
            )),
            None => self.needs_interactor.clone(),
        }
    }

    /// The unread rule that allows several answers, until a checker enforces it.
    pub fn rule_needing_checker(&self) -> Option<&String> {
        let mut rules = self.unread.iter();
        rules.find(|rule| rule.contains(NEEDS_CHECKER) && self.check.checkers().is_empty())
    }

    /// What to do about an input that has no description.
    pub fn how_to_describe(&self) -> &str {
        self.unfinished
            .as_deref()
            .unwrap_or("describe the input with `format` and `constraints` in problem.yaml")
    }

    /// The unchosen solutions that can say what is right, where there is no reference to say it.
    pub fn witnesses(&self) -> Vec<Solution> {
        let mut witnesses = self.unchosen.clone();
        witnesses.retain(|other| {
            self.reference.is_none()
                && !other.expectation.may_be_wrong()
                && other.handed_in().is_none()
        });
        witnesses
    }
}

/// What keeps a solution from being run on its later cases.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stopping {
    #[default]
    Never,
    AtFailure,
    /// A time limit is derived under a long one, which a solution that hangs should use up only once.
    AtTimeout,
}

/// The plain file names that some judges use. Where one is `None`, the standard stream is used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// Reads `paint`, which means `paint.in` and `paint.out`, or both names with a comma between.
    pub fn parse(written: &str) -> Result<NamedFiles, String> {
        if let Some((input, output)) = written.split_once(',') {
            let input = NamedFiles::plain_name(input)?;
            return NamedFiles::new(Some(input), Some(NamedFiles::plain_name(output)?));
        }
        let stem = NamedFiles::plain_name(written)?;
        if [".in", ".out", ".txt"]
            .iter()
            .any(|extension| stem.ends_with(extension))
        {
            return Err(format!(
                "that would mean {stem}.in and {stem}.out; leave the extension out, or give both names, as in input.txt,output.txt"
            ));
        }
        NamedFiles::new(Some(format!("{stem}.in")), Some(format!("{stem}.out")))
    }

    pub fn new(input: Option<String>, output: Option<String>) -> Result<NamedFiles, String> {
        if input == output {
            return Err("give an input and an output with different names".into());
        }
        Ok(NamedFiles { input, output })
    }

    /// These files are made in a run's own folder, so a name may not lead out of it.
    pub fn plain_name(written: &str) -> Result<String, String> {
        const LONGEST: usize = 200;
        let name = written.trim();
        let is_plain = !["", ".", ".."].contains(&name)
            && name.len() <= LONGEST
            && !name.contains(|letter: char| letter.is_control() || "/\\,".contains(letter));
        if is_plain {
            Ok(name.into())
        } else {
            Err(format!(
                "{:?} is not a plain file name, such as paint.in",
                clip(name, 40)
            ))
        }
    }

    /// The text from which `parse` gave these.
    pub fn as_flag(&self) -> String {
        let [input, output] = [&self.input, &self.output].map(|name| name.as_deref().unwrap_or(""));
        match input.strip_suffix(".in") {
            Some(stem) if NamedFiles::parse(stem).as_ref() == Ok(self) => stem.into(),
            _ => format!("{input},{output}"),
        }
    }
}

/// The solution whose answers are right. It gives them even when it is not chosen.
#[derive(Clone)]
pub struct Reference {
    pub solution: Solution,
    /// A package names no reference, so one is picked for it, and it may do without that one.
    pub is_named: bool,
    pub max: Maxima,
}

impl Reference {
    pub fn named(solution: Solution) -> Reference {
        Reference {
            solution,
            is_named: true,
            max: Maxima::default(),
        }
    }
}

/// A solution's file or folder, and the verdicts that its author expects of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub name: Arc<str>,
    pub path: PathBuf,
    pub expectation: Expectation,
    pub submission: Option<Submission>,
}

impl Solution {
    /// A solution that is expected to pass every case.
    pub fn new(name: impl Into<Arc<str>>, path: PathBuf) -> Solution {
        Solution {
            name: name.into(),
            path,
            expectation: Expectation::default(),
            submission: None,
        }
    }

    pub fn handed_in(&self) -> Option<&HandedIn> {
        self.submission.as_ref()?.handed_in.as_ref()
    }
}

/// The time limit is a multiple of the slowest of some runs, rounded up.
#[derive(Clone)]
pub struct Calibration {
    /// Each solution must be within the limit on these cases.
    pub runs: Vec<(Solution, CaseSet)>,
    pub multiplier: f64,
    pub resolution: Duration,
}

/// How an answer is compared with the right one.
#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// Text is compared by these rules, and values by their type.
    Builtin(TextRules),
    /// Each of these checkers must accept the answer.
    Programs {
        files: Vec<PathBuf>,
        protocol: Protocol,
        flags: Vec<String>,
    },
}

impl Check {
    pub fn checkers(&self) -> &[PathBuf] {
        match self {
            Check::Programs { files, .. } => files,
            Check::Builtin(_) => &[],
        }
    }

    pub fn flags(&self) -> &[String] {
        match self {
            Check::Programs { flags, .. } => flags,
            Check::Builtin(_) => &[],
        }
    }
}

impl Default for Check {
    fn default() -> Check {
        Check::Builtin(TextRules::default())
    }
}

/// How a checker is given the answers, and how it replies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Testlib,
    Icpc,
    /// The checker prints a score from 0 to 1, and exits 0.
    Cms,
    /// `check(inputs..., expected, got) -> bool`.
    Function,
}

impl Protocol {
    /// A function problem's checker has no choice, so its protocol cannot be asked for.
    pub const NAMES: [&str; 3] = ["testlib", "icpc", "cms"];

    pub fn name(self) -> &'static str {
        match self {
            Protocol::Testlib => "testlib",
            Protocol::Icpc => "icpc",
            Protocol::Cms => "cms",
            Protocol::Function => "function",
        }
    }
}

impl FromStr for Protocol {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Protocol, Self::Err> {
        let mut known = [Protocol::Testlib, Protocol::Icpc, Protocol::Cms].into_iter();
        let found = known.find(|protocol| protocol.name().eq_ignore_ascii_case(name));
        found.ok_or("write testlib, icpc or cms")
    }
}

/// The differences between two outputs that are forgiven.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextRules {
    pub spacing: Spacing,
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
    /// The tolerance does not apply where the right answer is written as a whole number.
    pub exact_integers: bool,
}

/// How much of an output's whitespace counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Tokens,
    /// Line breaks count, but not spaces at a line's end or blank lines at the text's end.
    Lines,
    Exact,
}

impl Spacing {
    pub const NAMES: [&str; 3] = ["tokens", "lines", "exact"];

    pub fn name(self) -> &'static str {
        Spacing::NAMES[self as usize]
    }
}

impl FromStr for Spacing {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Spacing, Self::Err> {
        let mut known = [Spacing::Tokens, Spacing::Lines, Spacing::Exact].into_iter();
        let found = known.find(|spacing| spacing.name().eq_ignore_ascii_case(name));
        found.ok_or("write tokens, lines or exact")
    }
}

/// A number is near enough if either its absolute or its relative error is within this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// A package's default validator makes no allowance for the rounding of its own subtraction.
    pub is_strict: bool,
}

impl Tolerance {
    pub fn parse_error(written: &str) -> Result<f64, &'static str> {
        let error = written.trim().parse().ok();
        let error = error.filter(|error| (0.0..f64::INFINITY).contains(error));
        error.ok_or("write a number from 0, such as 1e-6")
    }

    pub fn either(error: f64) -> Tolerance {
        Tolerance {
            absolute: error,
            relative: error,
            is_strict: false,
        }
    }
}
