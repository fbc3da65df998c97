//! What commands find, as plain data. The JSON output is these records, so fields are only added.

mod judging;
mod lesson;
mod timing;

use std::sync::Arc;

pub use judging::*;
pub use lesson::*;
use serde::{Deserialize, Serialize};
pub use timing::*;

use super::shard::Shard;
use super::verdict::{Expectation, Verdict};

pub const SCHEMA: u32 = 1;

/// A list is `None` where its command did not run, and is then left out of the JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub schema: u32,
    pub command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The processor, where there are timings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    pub problems: Vec<ProblemRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Vec<CaseResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failures: Option<Vec<Counterexample>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disagreements: Option<Vec<Disagreement>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timings: Option<Vec<Timing>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Vec<BaselineChange>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<Vec<Growth>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crossovers: Option<Vec<Crossover>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<Vec<Work>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explained: Option<Explained>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemRecord {
    pub problem: Arc<str>,
    pub title: Option<String>,
    /// Whether timings are of a call, not of a process.
    pub is_function: bool,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    pub solutions: Vec<SolutionRecord>,
    /// Those that were judged.
    pub cases: Vec<CaseRecord>,
    /// How many the problem has. An expected verdict must occur only if all were judged.
    pub case_count: usize,
    /// How many `--case` chose, before sharding.
    pub chosen_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stress: Option<StressTotals>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SolutionRecord {
    pub solution: Arc<str>,
    pub expect: Expectation,
    /// CE or skipped, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unbuilt: Option<(Verdict, String)>,
    /// Of its source, so that shards of two versions are not merged.
    pub digest: String,
    #[serde(skip)]
    pub source: String,
}

/// Something that weakens a result without being a failure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub problem: Arc<str>,
    /// The solution, generator or validator that it is about, if it is about one.
    pub solution: Option<Arc<str>>,
    pub kind: String,
    pub message: String,
}

/// What a report comes to, worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conclusion {
    AsExpected,
    /// One of the problem's own programs failed, or nothing was checked.
    Inconclusive,
    Unexpected,
    InternalError,
}

/// Adds rows to a list, making it present even if there are none.
pub fn append<T>(list: &mut Option<Vec<T>>, rows: impl IntoIterator<Item = T>) {
    list.get_or_insert_default().extend(rows);
}

/// The rows of a list that may be absent.
pub fn rows<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

impl Report {
    pub fn of(command: &str) -> Report {
        Report {
            schema: SCHEMA,
            command: command.into(),
            ..Report::default()
        }
    }

    pub fn results_of(&self, problem: &str) -> impl Iterator<Item = &CaseResult> + Clone {
        rows(&self.results)
            .iter()
            .filter(move |row| &*row.problem == problem)
    }

    /// The solutions that never got the verdict that `expect` requires, though every case was judged.
    pub fn unmet<'a>(&self, problem: &'a ProblemRecord) -> Vec<&'a SolutionRecord> {
        let is_unmet = |solution: &&SolutionRecord| {
            let mut own = self
                .results_of(&problem.problem)
                .filter(|row| row.solution == solution.solution);
            let excuses = |verdict| {
                solution.expect.required.contains(&verdict)
                    || matches!(verdict, Verdict::Skipped | Verdict::Ce | Verdict::Ie)
            };
            !solution.expect.required.is_empty() && !own.any(|row| excuses(row.verdict))
        };
        let is_complete = self.results.is_some()
            && problem.case_count > 0
            && problem.cases.len() == problem.case_count;
        problem
            .solutions
            .iter()
            .filter(|_| is_complete)
            .filter(is_unmet)
            .collect()
    }

    pub fn conclusion(&self) -> Conclusion {
        let (results, failures) = (rows(&self.results), rows(&self.failures));
        let mut solutions = self.problems.iter().flat_map(|problem| &problem.solutions);
        if results
            .iter()
            .map(|row| row.verdict)
            .chain(failures.iter().map(|row| row.verdict))
            .any(|verdict| verdict == Verdict::Ie)
        {
            Conclusion::InternalError
        } else if results.iter().any(|row| !row.as_expected)
            || failures.iter().any(|failure| !failure.foreseen)
            || !rows(&self.disagreements).is_empty()
            || rows(&self.baseline).iter().any(|change| change.regressed)
            || self
                .warnings
                .iter()
                .any(|warning| warning.kind == Warning::UNEXPECTED)
            || self
                .problems
                .iter()
                .any(|problem| !self.unmet(problem).is_empty())
            || solutions.any(|one| {
                one.unbuilt
                    .as_ref()
                    .is_some_and(|(verdict, _)| !one.expect.permits(*verdict))
            })
        {
            Conclusion::Unexpected
        } else if self.has_checked()
            && !self
                .warnings
                .iter()
                .any(|warning| Warning::ERRORS.contains(&warning.kind.as_str()))
        {
            Conclusion::AsExpected
        } else {
            Conclusion::Inconclusive
        }
    }

    pub fn has_checked(&self) -> bool {
        let is_checked = |row: &CaseResult| row.verdict == Verdict::Ac || row.verdict.is_failure();
        // With more shards than cases some get none, and `merge` speaks for the whole.
        let is_idle_shard = |problem: &ProblemRecord| {
            self.shard.is_some() && problem.cases.is_empty() && problem.chosen_count > 0
        };
        let was_stressed = |problem: &ProblemRecord| {
            problem
                .stress
                .as_ref()
                .is_some_and(|totals| totals.checked > 0)
        };
        rows(&self.results).iter().any(is_checked)
            || self
                .problems
                .iter()
                .any(|problem| was_stressed(problem) || is_idle_shard(problem))
            || [
                rows(&self.failures).len(),
                rows(&self.timings).len(),
                rows(&self.growth).len(),
                rows(&self.work).len(),
            ] != [0; 4]
    }
}

impl Warning {
    /// The kind for a solution that failed, against `expect`, while it was being timed or traced.
    pub const UNEXPECTED: &str = "unexpected";

    /// The kind for a generator that crashed or printed an invalid input.
    pub const GENERATOR: &str = "generator";

    /// The kind for a problem with no solutions or no cases.
    pub const EMPTY: &str = "empty";
    /// The kinds that change the exit code.
    pub const ERRORS: [&str; 3] = [Warning::UNEXPECTED, Warning::GENERATOR, Warning::EMPTY];

    pub fn new(problem: &Arc<str>, about: Option<&str>, kind: &str, message: String) -> Warning {
        Warning {
            problem: problem.clone(),
            solution: about.map(Arc::from),
            kind: kind.into(),
            message,
        }
    }
}
