//! Points: what each case is worth, and how groups of cases add up.
//!
//! The package formats and `groups` in `problem.yaml` all become one tree of groups.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Scores that differ by less than this are taken to be equal, since they are sums of fractions.
pub const ROUNDING: f64 = 1e-6;

/// How a problem's solutions earn points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    /// An optimisation problem has no full score, so its solutions are compared with each other.
    pub objective: Option<Objective>,
    pub root: Group,
    /// A checker's points are a percentage of what the case is worth.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub are_points_percent: bool,
    /// The problem has no points of its own, and these only count the cases that pass.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_implied: bool,
}

/// Which of two scores is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Maximize,
    Minimize,
}

/// Cases and smaller groups, in the order in which they count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: Arc<str>,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    /// What each of the group's own cases is worth.
    pub worth: CaseWorth,
    /// The cases that are worth something else.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own_worths: BTreeMap<Arc<str>, CaseWorth>,
    pub max_score: Option<f64>,
    pub passing: Passing,
    /// Nothing after its first member that fails is counted.
    pub stops_at_failure: bool,
    /// Only its last member is counted, so that the samples before it are not.
    pub counts_last_only: bool,
    /// The earlier groups that must pass for this one to score anything.
    pub needs: Vec<Arc<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Within>,
}

/// A group's points are only for a solution whose cost on its cases is at most so many times a model's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Within {
    pub times: f64,
    /// The names of the models: one for all, or one for each language.
    pub of: Vec<Arc<str>>,
    /// `of` was one name, and no list of a model for each language.
    #[serde(skip)]
    pub is_for_all_languages: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Member {
    Case(Arc<str>),
    Group(Group),
}

/// How a group's score comes from those of its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// The group gets its `max_score` if every member passes, and otherwise nothing.
    PassFail,
}

/// When a group counts as passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Passing {
    #[default]
    WithAll,
    WithAny,
    Always,
}

/// What one case earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaseWorth {
    /// The case does not count, as a sample does not.
    #[default]
    Nothing,
    /// The case counts only by passing, so a checker may not give it a score.
    Passing,
    /// An accepted answer earns this, unless the checker gives it less.
    UpTo(f64),
    /// An accepted answer earns whatever the checker gives it, or else `accepted` if there is that.
    Open {
        accepted: Option<f64>,
        rejected: f64,
    },
}

/// The number that a checker or an interactor gives to an answer that it accepts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckerScore {
    Points(f64),
    /// A part of what the case is worth.
    Multiplier(f64),
}

/// What a checker has done wrong in scoring a case.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadScore {
    #[error("it gave a score, but the case's group is pass-fail")]
    InPassFailGroup,
    #[error("it gave the multiplier {0}, which is not from 0 to 1")]
    Multiplier(f64),
    #[error("it gave {points} points, but the case is worth {most}")]
    Points { points: f64, most: f64 },
    #[error("it gave a multiplier, but the case has no full score to multiply")]
    NothingToMultiply,
    #[error(
        "it accepted the answer but gave no score; write feedback/score.txt, or call testlib's quitp"
    )]
    Missing,
}

impl CaseWorth {
    pub const FROM_CHECKER: CaseWorth = CaseWorth::Open {
        accepted: None,
        rejected: 0.0,
    };

    /// What an accepted answer earns.
    pub fn of_accepted(self, given: Option<CheckerScore>) -> Result<Option<f64>, BadScore> {
        use CheckerScore::{Multiplier, Points};
        Ok(Some(match (self, given) {
            (CaseWorth::Nothing, _) | (CaseWorth::Passing, None) => return Ok(None),
            (CaseWorth::Passing, Some(_)) => return Err(BadScore::InPassFailGroup),
            (CaseWorth::UpTo(most), None) => most,
            (CaseWorth::UpTo(most), Some(Multiplier(part))) if (0.0..=1.0).contains(&part) => {
                most * part
            }
            (CaseWorth::UpTo(_), Some(Multiplier(part))) => return Err(BadScore::Multiplier(part)),
            (CaseWorth::UpTo(most), Some(Points(points))) if is_rounding_of(points, most) => most,
            (CaseWorth::UpTo(most), Some(Points(points))) => {
                if !(0.0..=most + ROUNDING).contains(&points) {
                    return Err(BadScore::Points { points, most });
                }
                points
            }
            (CaseWorth::Open { .. }, Some(Points(points))) => points,
            (CaseWorth::Open { .. }, Some(Multiplier(_))) => {
                return Err(BadScore::NothingToMultiply);
            }
            (CaseWorth::Open { accepted, .. }, None) => accepted.ok_or(BadScore::Missing)?,
        }))
    }

    pub fn of_failed(self) -> Option<f64> {
        match self {
            CaseWorth::Nothing | CaseWorth::Passing => None,
            CaseWorth::UpTo(_) => Some(0.0),
            CaseWorth::Open { rejected, .. } => Some(rejected),
        }
    }
}

/// A checker cannot print a sixth of 100 exactly, and means all of it by 16.67 or 16.6667.
fn is_rounding_of(printed: f64, exact: f64) -> bool {
    let mut scales = (2..=9).map(|places| 10f64.powi(places));
    (printed - exact).abs() < exact / 200.0
        && scales.any(|scale| (exact * scale).round() / scale == printed)
}

impl Aggregation {
    /// Under `PassFail` the members' scores play no part, so it has no answer here.
    pub fn of(self, scores: &[f64]) -> Option<f64> {
        let all = scores.iter().copied();
        // The sum of nothing is negative zero, which would be printed with its sign.
        let sum = all.clone().sum::<f64>() + 0.0;
        match self {
            Aggregation::Sum => Some(sum),
            Aggregation::Average => Some(sum / scores.len().max(1) as f64),
            Aggregation::Min => Some(all.reduce(f64::min).unwrap_or(0.0)),
            Aggregation::Max => Some(all.reduce(f64::max).unwrap_or(0.0)),
            Aggregation::PassFail => None,
        }
    }
}

impl Group {
    /// The nameless group that adds up all the others.
    pub fn adding_up(groups: Vec<Group>) -> Group {
        Group {
            max_score: groups.iter().map(|group| group.max_score).sum(),
            members: groups.into_iter().map(Member::Group).collect(),
            ..Group::default()
        }
    }

    /// A group whose own cases earn up to `max_score` between them, or without that whatever the checker says.
    pub fn worth_up_to(
        name: &str,
        members: Vec<Member>,
        aggregation: Aggregation,
        max_score: Option<f64>,
    ) -> Group {
        let worth = match (aggregation, max_score) {
            (Aggregation::PassFail, _) => CaseWorth::Passing,
            (_, None) => CaseWorth::FROM_CHECKER,
            (Aggregation::Sum, Some(most)) => CaseWorth::UpTo(most / members.len().max(1) as f64),
            (_, Some(most)) => CaseWorth::UpTo(most),
        };
        Group {
            name: name.into(),
            members,
            aggregation,
            worth,
            max_score,
            ..Group::default()
        }
    }

    /// The group and all below it, each before its own.
    pub fn all(&self) -> Vec<&Group> {
        let below = self.members.iter().flat_map(|member| match member {
            Member::Case(_) => Vec::new(),
            Member::Group(group) => group.all(),
        });
        [self].into_iter().chain(below).collect()
    }

    pub fn worth_of(&self, case: &str) -> CaseWorth {
        self.own_worths.get(case).copied().unwrap_or(self.worth)
    }

    pub fn own_cases(&self) -> impl Iterator<Item = &Arc<str>> {
        self.members.iter().filter_map(|member| match member {
            Member::Case(name) => Some(name),
            Member::Group(_) => None,
        })
    }

    /// Whether its score is settled as soon as one of its own cases fails.
    pub fn is_settled_by_a_failure(&self) -> bool {
        self.stops_at_failure || self.is_all_or_nothing()
    }

    pub fn is_all_or_nothing(&self) -> bool {
        self.passing == Passing::WithAll
            && matches!(self.aggregation, Aggregation::Min | Aggregation::PassFail)
            && self.worth.of_failed().unwrap_or(0.0) == 0.0
    }
}

impl Scoring {
    pub fn of(root: Group, objective: Option<Objective>) -> Scoring {
        Scoring {
            objective,
            root,
            are_points_percent: false,
            is_implied: false,
        }
    }

    /// A class is marked so on a problem that has no points of its own.
    pub fn one_point_each(cases: Vec<Member>) -> Scoring {
        let most = Some(cases.len() as f64);
        Scoring {
            is_implied: true,
            ..Scoring::of(Group::worth_up_to("", cases, Aggregation::Sum, most), None)
        }
    }
}
