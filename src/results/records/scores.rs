//! The scores of `judge`. They are worked out from its rows, so that merged shards get them too.

use crate::results::findings::Unweighed;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// One solution's score on one problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SolutionScore {
    pub problem: Arc<str>,
    pub solution: Arc<str>,
    /// There is none if a case that bears on it was not judged, or failed where less is better.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// In an optimisation problem, this is the mean of its shares of the best score on each case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupScore>,
}

/// One solution's score on one group of cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupScore {
    pub group: Arc<str>,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
}

/// What a solution cost on the cases of a group that has `within`, beside its model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupCost {
    pub solution: Arc<str>,
    pub group: Arc<str>,
    pub of: Option<Arc<str>>,
    /// `instructions` or `ms`.
    pub unit: Option<String>,
    /// The solution's cost over the model's.
    pub ratio: Option<f64>,
    /// There is none where the same work might get another answer next time.
    pub within: Option<bool>,
    /// Why there is none. The JSON has that in `warnings`.
    #[serde(skip)]
    pub unweighed: Option<Unweighed>,
}

impl SolutionScore {
    pub fn of_group(&self, name: &str) -> Option<f64> {
        self.groups.iter().find(|one| *one.group == *name)?.score
    }
}
