//! Verdicts, and what they rest on.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What is said of one run of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// The fault is the harness's or a checker's.
    Ie,
    #[serde(rename = "skipped")]
    Skipped,
    #[serde(rename = "unchecked")]
    Unchecked,
}

use Verdict::{Ac, Ce, Ie, Mle, Ole, Re, Skipped, Tle, Unchecked, Wa};

impl Verdict {
    pub const FAILURES: [Verdict; 6] = [Wa, Tle, Mle, Ole, Re, Ce];

    pub fn name(self) -> &'static str {
        match self {
            Ac => "AC",
            Wa => "WA",
            Tle => "TLE",
            Mle => "MLE",
            Ole => "OLE",
            Re => "RE",
            Ce => "CE",
            Ie => "IE",
            Skipped => "skipped",
            Unchecked => "unchecked",
        }
    }

    /// Whether it says that the solution was too slow or too large, which a smaller input may cure.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Tle | Mle)
    }

    /// Whether it says that the solution is at fault.
    pub fn is_failure(self) -> bool {
        Verdict::FAILURES.contains(&self)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a verdict; write AC, WA, TLE, MLE, OLE, RE or CE")]
pub struct NotAVerdict(String);

/// Reads the verdicts that `expect` may name.
impl FromStr for Verdict {
    type Err = NotAVerdict;

    fn from_str(text: &str) -> Result<Verdict, NotAVerdict> {
        let mut known = Verdict::FAILURES.into_iter().chain([Ac]);
        known
            .find(|verdict| verdict.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| NotAVerdict(text.into()))
    }
}

/// What a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The answer was compared with the case's own.
    Expected,
    /// A checker program decided, with the case's own answer or with none.
    Checker,
    /// The answer was held to the reference's.
    Reference,
    /// The answer was held to that of other solutions.
    Agreement,
    /// No answer was compared, as with a crash or an unchecked answer.
    None,
}
