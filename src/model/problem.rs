//! A problem, as the layers above the workspace see it.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::generator::Generator;
use super::interface::Interface;
use super::limits::Limits;
use super::maximum::Maxima;
use super::text::clip;
use super::verdict::Expectation;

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
    pub validator: Option<PathBuf>,
    pub limits: Limits,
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
    /// The files of its generators, checkers and validator.
    pub fn helpers(&self) -> impl Iterator<Item = &PathBuf> {
        let generators = self.generators.iter().map(|generator| &generator.path);
        generators
            .chain(self.check.checkers())
            .chain(&self.validator)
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
        witnesses.retain(|other| self.reference.is_none() && !other.expectation.may_be_wrong());
        witnesses
    }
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
}

/// The time limit is a multiple of the slowest run of these solutions.
#[derive(Clone)]
pub struct Calibration {
    pub accepted: Vec<Solution>,
    pub multiplier: f64,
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
    /// `check(inputs..., expected, got) -> bool`.
    Function,
}

impl Protocol {
    /// A function problem's checker has no choice, so its protocol cannot be asked for.
    pub const NAMES: [&str; 2] = ["testlib", "icpc"];

    pub fn name(self) -> &'static str {
        match self {
            Protocol::Testlib => "testlib",
            Protocol::Icpc => "icpc",
            Protocol::Function => "function",
        }
    }
}

impl FromStr for Protocol {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Protocol, Self::Err> {
        let mut known = [Protocol::Testlib, Protocol::Icpc].into_iter();
        let found = known.find(|protocol| protocol.name().eq_ignore_ascii_case(name));
        found.ok_or("write testlib or icpc")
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
        }
    }
}
