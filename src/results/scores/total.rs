//! Adds up one solution's results.

use std::collections::HashMap;

use crate::problem::{Aggregation, Group, Member, Objective, Passing, Scoring, Verdict};
use crate::results::records::{CaseResult, GroupCost, GroupScore};

/// What a case or a group comes to. Where it is `None`, something that bears on it was not judged.
type Earned = Option<(bool, f64)>;

const FAILED: Earned = Some((false, 0.0));

struct Adder<'a> {
    rows: HashMap<&'a str, &'a CaseResult>,
    groups: HashMap<&'a str, Earned>,
    costs: &'a [&'a GroupCost],
}

impl Scoring {
    /// The score of every group, the root first. `rows` and `costs` are one solution's.
    pub fn totals(&self, rows: &[&CaseResult], costs: &[&GroupCost]) -> Vec<GroupScore> {
        let mut adder = Adder {
            costs,
            ..Adder::of(rows)
        };
        adder.add_up(&self.root);
        let score = |group: &Group| {
            // A group that was never reached has earned nothing.
            let earned = adder.groups.get(&*group.name).copied().unwrap_or(FAILED);
            // Or a solution would gain by failing.
            let is_void =
                |has_passed: bool| self.objective == Some(Objective::Minimize) && !has_passed;
            GroupScore {
                group: group.name.clone(),
                score: earned
                    .and_then(|(has_passed, score)| (!is_void(has_passed)).then_some(score)),
                max_score: group.max_score,
            }
        };
        self.root.all().into_iter().map(score).collect()
    }

    /// Whether the root group passes. `None` if something that bears on that was not judged.
    pub fn accepts(&self, rows: &[&CaseResult]) -> Option<bool> {
        let (has_passed, _) = Adder::of(rows).add_up(&self.root)?;
        Some(has_passed)
    }
}

impl<'a> Adder<'a> {
    fn of(rows: &[&'a CaseResult]) -> Adder<'a> {
        Adder {
            rows: rows.iter().map(|row| (&*row.case, *row)).collect(),
            groups: HashMap::new(),
            costs: &[],
        }
    }

    fn add_up(&mut self, group: &'a Group) -> Earned {
        let needed = group
            .needs
            .iter()
            .map(|name| self.groups.get(&**name).copied().flatten());
        let needed: Vec<Earned> = needed.collect();
        let earned = if needed.iter().any(has_failed) {
            FAILED
        } else {
            let members = self.members(group);
            self.if_cheap_enough(group, combine(group, &members))
                .filter(|_| !needed.contains(&None))
        };
        self.groups.insert(&group.name, earned);
        earned
    }

    fn if_cheap_enough(&self, group: &Group, earned: Earned) -> Earned {
        if group.within.is_none() || earned == FAILED {
            return earned;
        }
        let cost = self.costs.iter().find(|cost| cost.group == group.name)?;
        if cost.within? { earned } else { FAILED }
    }

    fn members(&mut self, group: &'a Group) -> Vec<Earned> {
        let mut members = Vec::new();
        for member in &group.members {
            let earned = match member {
                Member::Case(name) => self.case(group, name),
                Member::Group(below) => self.add_up(below),
            };
            members.push(earned);
            if group.stops_at_failure && has_failed(&earned) {
                break;
            }
        }
        if group.counts_last_only {
            members.drain(..members.len().saturating_sub(1));
        }
        members
    }

    fn case(&self, group: &Group, name: &str) -> Earned {
        let row = self.rows.get(name)?;
        if row.verdict == Verdict::Ac {
            let points = group.worth_of(name).of_accepted(row.checker_score).ok()?;
            Some((true, points.unwrap_or(0.0)))
        } else {
            let points = group.worth_of(name).of_failed().unwrap_or(0.0);
            row.verdict.is_failure().then_some((false, points))
        }
    }
}

fn has_failed(earned: &Earned) -> bool {
    matches!(earned, Some((false, _)))
}

fn combine(group: &Group, members: &[Earned]) -> Earned {
    let Some(known) = members.iter().copied().collect::<Option<Vec<_>>>() else {
        return FAILED.filter(|_| group.is_all_or_nothing() && members.contains(&FAILED));
    };
    let (passes, scores): (Vec<bool>, Vec<f64>) = known.into_iter().unzip();
    let has_passed = match group.passing {
        Passing::WithAll => !passes.contains(&false),
        Passing::WithAny => passes.is_empty() || passes.contains(&true),
        Passing::Always => true,
    };
    let score = match group.aggregation {
        Aggregation::PassFail if has_passed => group.max_score?,
        Aggregation::PassFail => 0.0,
        other => other.of(&scores)?,
    };
    Some((has_passed, score))
}

/// 1 for the best score, falling towards 0 as a score gets worse by a factor.
pub fn share_of_best(score: f64, best: f64) -> f64 {
    if score == best {
        1.0
    } else if score * best > 0.0 {
        (score / best).min(best / score)
    } else {
        0.0
    }
}
