//! All that one command has found.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::audit::{AuditTotals, Hole};
use super::judging::{CaseRecord, CaseResult, RunCounts};
use super::lesson::{Explained, Work};
use super::profile::{Cause, Profile};
use super::scores::{GroupCost, SolutionScore};
use super::stress::{Counterexample, Disagreement, Reached, Slowest, StressTotals};
use super::timing::{BaselineChange, Crossover, Growth, LeftOut, Timing};
use super::warning::Warning;
use crate::problem::{Expectation, Scoring, Verdict};
use crate::results::shard::Shard;

pub const SCHEMA: u32 = 1;

/// A list is `None` where its command did not run, and is then left out of the JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub schema: u32,
    pub command: String,
    /// Under `--strict`, anything that was not checked makes the exit code 2.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Set where the shards took whole problems in turn: a digest of all the problems' names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dealt: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Since>,
    /// The processor, where there are timings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    /// What counted the instructions: `hardware` or `valgrind`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counter: Option<String>,
    pub problems: Vec<ProblemRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Vec<CaseResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<SolutionScore>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failures: Option<Vec<Counterexample>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disagreements: Option<Vec<Disagreement>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<Vec<Reached>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowest: Option<Vec<Slowest>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holes: Option<Vec<Hole>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timings: Option<Vec<Timing>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_out: Option<Vec<LeftOut>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Vec<Profile>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub causes: Option<Vec<Cause>>,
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

/// The revision that `--since` names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Since {
    pub revision: String,
    /// The commit at which this work parted from it.
    pub commit: String,
}

/// What a command ran for one problem, and under which limits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemRecord {
    pub problem: Arc<str>,
    pub title: Option<String>,
    /// Whether timings are of a call, not of a process.
    pub is_function: bool,
    pub time_limit_ms: f64,
    /// The problem states no time limit, so this one comes from its solutions' times.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_time_limit_derived: bool,
    pub memory_limit_kib: u64,
    /// In a shard: of the problem's files and the check flags, so that shards of two versions are not merged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    pub solutions: Vec<SolutionRecord>,
    /// The cases that were judged.
    pub cases: Vec<CaseRecord>,
    /// How many the problem has. An expected verdict must occur only if all were judged.
    pub case_count: usize,
    /// How many `--case` chose, before sharding.
    pub chosen_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stress: Option<StressTotals>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit: Option<AuditTotals>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<RunCounts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Arc<Scoring>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub costs: Vec<GroupCost>,
}

/// A chosen solution, and whether it could be built.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SolutionRecord {
    pub solution: Arc<str>,
    /// Its path, from the folder in which the command ran if it lies below that.
    pub file: String,
    pub expect: Expectation,
    /// A solution that is a folder or a zip starts from this file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main_file: Option<String>,
    /// CE or skipped, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unbuilt: Option<(Verdict, String)>,
    /// Of its source, so that shards of two versions are not merged.
    pub digest: String,
    #[serde(skip)]
    pub source: String,
    /// The texts of the rest of its folder and of the files that it includes, by path.
    #[serde(skip)]
    pub other_files: BTreeMap<String, String>,
    /// The solution's time limit, if its language's is not the problem's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_limit_ms: Option<f64>,
}

/// Adds rows to a list, making it present even if there are none.
pub fn append<T>(list: &mut Option<Vec<T>>, rows: impl IntoIterator<Item = T>) {
    list.get_or_insert_default().extend(rows);
}

/// The rows of a list that may be absent.
pub fn rows<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

impl ProblemRecord {
    pub fn costs_of(&self, solution: &str) -> Vec<&GroupCost> {
        self.costs
            .iter()
            .filter(|cost| *cost.solution == *solution)
            .collect()
    }
}

impl Report {
    pub fn of(command: &str) -> Report {
        Report {
            schema: SCHEMA,
            command: command.into(),
            ..Report::default()
        }
    }

    /// The share of each problem's cases or inputs. A shard that has whole problems has all of theirs.
    pub fn shard_of_each(&self) -> Option<Shard> {
        self.shard.filter(|_| self.dealt.is_none())
    }

    /// Adds what the same command found for other problems.
    pub fn absorb(&mut self, part: Report) {
        macro_rules! append_lists {
            ($($list:ident),*) => {$(
                if let Some(rows) = part.$list {
                    append(&mut self.$list, rows);
                }
            )*};
        }
        append_lists!(
            results,
            scores,
            failures,
            disagreements,
            reached,
            slowest,
            holes,
            timings
        );
        append_lists!(
            left_out, profile, causes, baseline, growth, crossovers, work
        );
        if let Some(inputs) = part.inputs {
            self.inputs = Some(inputs.saturating_add(self.inputs.unwrap_or(0)));
        }
        self.seed = part.seed.or(self.seed);
        self.machine = part.machine.or(self.machine.take());
        self.explained = part.explained.or(self.explained.take());
        self.problems.extend(part.problems);
        self.warnings.extend(part.warnings);
    }

    pub fn results_of(&self, problem: &str) -> impl Iterator<Item = &CaseResult> + Clone {
        rows(&self.results)
            .iter()
            .filter(move |row| &*row.problem == problem)
    }
}
