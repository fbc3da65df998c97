//! A problem's solutions, and the parts that some of them play.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::expectation::{CaseSet, Expectation};
use super::maxima::Maxima;
use super::package::{HandedIn, Submission};

/// The solution whose answers are right. It gives them even when it is not chosen.
#[derive(Clone)]
pub struct Reference {
    pub solution: Solution,
    /// A package names no reference, so one is picked for it, and it may do without that one.
    pub is_named: bool,
    /// It is an earlier version of the one solution that is judged, and may be as wrong as that.
    pub is_old_self: bool,
    pub max: Maxima,
}

impl Reference {
    pub fn named(solution: Solution) -> Reference {
        Reference {
            solution,
            is_named: true,
            is_old_self: false,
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

    /// Whether it is the problem's own, and `expect` allows it no wrong answer.
    pub fn is_meant_to_be_right(&self) -> bool {
        !self.expectation.may_be_wrong() && self.handed_in().is_none()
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
