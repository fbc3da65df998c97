//! The records of `stress` and `shrink`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::judging::Detail;
use crate::problem::{Basis, Verdict};
use crate::text::grouped;

/// An input on which a solution fails, as `stress` or `shrink` reports it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    /// `unchecked` where the input may be illegal.
    pub verdict: Verdict,
    /// Only a row that was merged from the first release's results has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    /// The input after shrinking, as a case file has it.
    pub input: serde_json::Value,
    pub expected: serde_json::Value,
    pub got: serde_json::Value,
    /// The file that holds it.
    pub saved: Option<String>,
    /// The solution that gave the expected answer.
    pub answered_by: Option<Arc<str>>,
    /// Whether `expect` permits the verdict.
    pub foreseen: bool,
    /// Whether shrinking ran to its end.
    pub minimal: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shrunk_by: Option<ShrunkBy>,
    pub origin: Origin,
    /// The input before and after shrinking.
    pub before: Excerpt,
    pub after: Excerpt,
    pub detail: Detail,
}

/// Where a failing input came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The input's number under the run's seed, from 0.
    Generated {
        generator: String,
        index: u64,
    },
    Case(Arc<str>),
    /// `stress --slowest` built it, and this says what it looks like.
    Hunted(String),
}

impl std::fmt::Display for Origin {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Origin::Generated { generator, index } => {
                write!(out, "input {} from {generator}", grouped(index + 1))
            }
            Origin::Case(case) => write!(out, "case {case}"),
            Origin::Hunted(description) => write!(out, "an input with {description}"),
        }
    }
}

/// How a failing input was made smaller.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShrunkBy {
    /// The input's values were changed, within the description.
    Values,
    /// The input's generator was given simpler random numbers.
    Draws,
    /// The generator's draws cannot be recorded, so other seeds and smaller sizes were tried.
    Search,
}

/// The start of an input, and the size of the whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    /// Clipped.
    pub text: String,
    pub bytes: usize,
}

/// An input on which no answer had a majority, so nobody is blamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disagreement {
    pub problem: Arc<str>,
    pub input: serde_json::Value,
    pub after: Excerpt,
    pub answers: Vec<AnswerGroup>,
    /// The solution that was edited, where the other answer is its old self's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<Arc<str>>,
    /// The input may be illegal, so the solutions may all be right.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_doubt: bool,
    /// What the sanitizers find in the solutions on this input, each with its file and line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sanitizer: Vec<String>,
}

/// The solutions on one side of a disagreement.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerGroup {
    pub solutions: Vec<Arc<str>>,
    pub answer: serde_json::Value,
}

/// A solution that was checked on fewer inputs than this has hardly been tested.
pub const FEW_INPUTS: u64 = 10;

/// How much a stress run tried, and how much of that it could check.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StressTotals {
    pub inputs: u64,
    /// The bound on the inputs of all the shards together.
    pub planned: Option<u64>,
    /// On this many inputs, a chosen solution was passed or failed.
    pub checked: u64,
    /// How many inputs broke a guarantee, or seemed to, so that they count against nobody.
    pub set_aside: u64,
    /// `auto` drew and dropped this many more, since it could not make them meet a rule.
    pub filtered: u64,
    /// This many more were planned, but only inputs that had been tried came up.
    pub repeats: u64,
    /// The inputs were all that the description allows.
    pub is_whole_space: bool,
    /// The chosen solutions that did not fail, but of which nothing ever confirmed an answer.
    pub unchecked_solutions: Vec<Arc<str>>,
    pub seconds: f64,
    pub generators: Vec<String>,
    pub reference: Option<Arc<str>>,
    /// An interactor said who is right, and no solution did.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_by_interactor: bool,
    pub solutions: Vec<SolutionTotals>,
}

impl StressTotals {
    /// Whether the solution took part. The first release kept no rows, and left nobody out.
    pub fn has_searched(&self, solution: &str) -> bool {
        self.solutions.is_empty() || self.solutions.iter().any(|one| *one.solution == *solution)
    }

    /// Adds another search of the problem, on other inputs or of other solutions.
    pub fn absorb(&mut self, more: StressTotals) {
        let has_confirmed = |totals: &StressTotals, name: &Arc<str>| {
            totals.solutions.iter().any(|one| one.solution == *name)
                && !totals.unchecked_solutions.contains(name)
        };
        let mut unchecked = [&self.unchecked_solutions[..], &more.unchecked_solutions].concat();
        unchecked.retain(|name| !has_confirmed(self, name) && !has_confirmed(&more, name));
        unchecked.sort();
        unchecked.dedup();
        self.unchecked_solutions = unchecked;
        self.inputs = self.inputs.saturating_add(more.inputs);
        self.checked = self.checked.saturating_add(more.checked);
        self.filtered = self.filtered.saturating_add(more.filtered);
        self.repeats = self.repeats.saturating_add(more.repeats);
        self.set_aside = self.set_aside.saturating_add(more.set_aside);
        self.is_whole_space &= more.is_whole_space;
        self.seconds = self.seconds.max(more.seconds);
        for more in more.solutions {
            let Some(own) = self
                .solutions
                .iter_mut()
                .find(|own| own.solution == more.solution)
            else {
                self.solutions.push(more);
                continue;
            };
            own.inputs = own.inputs.saturating_add(more.inputs);
            own.passed = own.passed.saturating_add(more.passed);
            for (name, most) in more.most {
                let greatest = own.most.entry(name).or_insert(most);
                *greatest = most.max(*greatest);
            }
        }
    }
}

/// How far one chosen solution came in a stress run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SolutionTotals {
    pub solution: Arc<str>,
    /// How many inputs the solution was run on. Its answer was confirmed on `passed` of them.
    pub inputs: u64,
    pub passed: u64,
    /// The greatest value of each size among the solution's inputs.
    pub most: BTreeMap<String, i64>,
}

/// How far one size of the input went in a stress run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reached {
    pub problem: Arc<str>,
    pub name: String,
    pub least: i64,
    pub most: i64,
    /// The ends of the size's own range, where the description states them.
    pub allowed_least: Option<i64>,
    pub allowed_most: Option<i64>,
    /// The size's greatest value among the inputs on which an answer was checked.
    pub most_checked: Option<i64>,
}

impl Reached {
    /// Widens the row of the same size, or else becomes one.
    pub fn add_to(self, rows: &mut Vec<Reached>) {
        let is_same =
            |known: &&mut Reached| known.problem == self.problem && known.name == self.name;
        match rows.iter_mut().find(is_same) {
            Some(known) => {
                known.least = known.least.min(self.least);
                known.most = known.most.max(self.most);
                known.most_checked = known.most_checked.max(self.most_checked);
            }
            None => rows.push(self),
        }
    }
}

/// The slowest input that `stress --slowest` found for one solution.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slowest {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    /// A run that is stopped at a limit has the time at which it was stopped.
    pub cpu_ms: f64,
    /// TLE, MLE or OLE if the input is past a limit, which ends the hunt.
    pub past_limit: Option<Verdict>,
    /// What the input looks like, in words.
    pub description: String,
    pub input: Excerpt,
    pub saved: Option<String>,
    /// The solution was timed on this many inputs, small ones included.
    pub trials: u64,
}
