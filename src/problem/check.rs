//! How an answer is compared with the right one.

use std::path::PathBuf;
use std::str::FromStr;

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
    /// The output may have prompts, such as `Enter a number: `, that the answer does not.
    pub allows_prompts: bool,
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
