//! Joins all that a package says of one submission into what is expected of it.

use crate::problem::Verdict::{self, Ac, Ce, Mle, Ole, Re, Tle, Wa};
use crate::problem::{CaseSet, Demand, Expectation};

/// The format counts running out of memory, or printing too much, as a crash.
pub const CRASHES: &[Verdict] = &[Re, Mle, Ole];
pub const FAILURES: &[Verdict] = &[Wa, Tle, Mle, Ole, Re];

/// One thing that is said of a submission. What is `None` is left open.
#[derive(Clone)]
pub struct ExpectationRule {
    pub cases: CaseSet,
    /// AC must be among these to be allowed.
    pub permitted: Option<Vec<Verdict>>,
    pub required: Option<Vec<Verdict>>,
    /// Whether the submission's runs set the time limit, where that is said outright.
    pub sets_time_limit: Option<bool>,
    pub demands: Vec<Demand>,
}

impl ExpectationRule {
    pub const OPEN: ExpectationRule = ExpectationRule {
        cases: CaseSet::All,
        permitted: None,
        required: None,
        sets_time_limit: None,
        demands: Vec::new(),
    };

    /// A rule that permits AC as well.
    pub fn of(permitted: &[Verdict], required: &[Verdict]) -> ExpectationRule {
        ExpectationRule {
            permitted: Some([&[Ac], permitted].concat()),
            required: (!required.is_empty()).then(|| required.to_vec()),
            ..ExpectationRule::OPEN
        }
    }

    /// A submission that may never be too slow shows how much time a solution needs.
    pub fn bounds_time_limit(&self) -> bool {
        let may_not_be_slow = self
            .permitted
            .as_ref()
            .is_some_and(|all| !all.contains(&Tle) && !all.contains(&Ce));
        self.sets_time_limit.unwrap_or(may_not_be_slow)
    }
}

pub fn join(rules: &[ExpectationRule]) -> Expectation {
    let mut expectation = Expectation::default();
    let of_all = rules.iter().filter(|rule| rule.cases == CaseSet::All);
    let lists: Vec<&Vec<Verdict>> = of_all.filter_map(|rule| rule.permitted.as_ref()).collect();
    expectation.permitted = Verdict::FAILURES.into();
    expectation.permitted.retain(|verdict| {
        lists.iter().all(|list| list.contains(verdict)) && (*verdict != Ce || !lists.is_empty())
    });
    for rule in rules {
        let is_of_all = rule.cases == CaseSet::All;
        if let Some(permitted) = rule
            .permitted
            .as_ref()
            .filter(|list| !is_of_all || !list.contains(&Ac))
        {
            expectation
                .demands
                .push(Demand::Each(rule.cases.clone(), permitted.clone()));
        }
        match &rule.required {
            Some(required) if is_of_all && expectation.required.is_empty() => {
                expectation.required = required.clone()
            }
            Some(required) => expectation
                .demands
                .push(Demand::Any(rule.cases.clone(), required.clone())),
            None => {}
        }
        expectation.demands.extend(rule.demands.iter().cloned());
    }
    expectation
}
