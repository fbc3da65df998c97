//! Makes groups of the points that a Polygon package gives its tests.

use anyhow::Result;

use super::element::Element;
use crate::problem::{Aggregation, CaseWorth, Group, Member, Objective, Scoring};
use crate::workspace::cases::Case;

/// `cases` are the testset's tests, in their order.
pub fn read(judging: Element, testset: Element, cases: &[Case]) -> Result<Option<Scoring>> {
    let tests = testset.all("tests/test");
    let points = tests
        .iter()
        .map(Element::points)
        .collect::<Result<Vec<_>>>()?;
    let declared = testset.all("groups/group");
    let mut names: Vec<&str> = Vec::new();
    for name in tests.iter().map(|test| test.attribute("group")) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let mut groups: Vec<Group> = Vec::new();
    for name in names {
        let own = (0..tests.len()).filter(|at| tests[*at].attribute("group") == name);
        let own: Vec<(&Case, f64)> = own
            .map(|at| (&cases[at], points[at].unwrap_or(0.0)))
            .collect();
        let declaration = declared
            .iter()
            .find(|group| group.attribute("name") == name);
        let group = group(name, &own, declaration)?;
        let later = group
            .needs
            .iter()
            .find(|needed| groups.iter().all(|one| one.name != **needed));
        if let (Some(needed), Some(at)) = (later, declaration) {
            return Err(at.error(&format!(
                "it depends on {needed}, which is not an earlier group"
            )));
        }
        groups.push(group);
    }
    let mut scoring = Scoring::of(Group::adding_up(groups), None);
    scoring.are_points_percent =
        judging.attribute("treat-points-from-checker-as-percent") == "true";
    if scoring.root.max_score > Some(0.0) {
        return Ok(Some(scoring));
    }
    // Where points are turned on and no test has any, the checker gives them.
    let members = cases.iter().map(|case| Member::Case(case.name.clone()));
    let root = Group {
        members: members.collect(),
        worth: CaseWorth::Open {
            accepted: Some(0.0),
            rejected: 0.0,
        },
        ..Group::default()
    };
    Ok(points
        .iter()
        .any(Option::is_some)
        .then(|| Scoring::of(root, Some(Objective::Maximize))))
}

fn group(name: &str, tests: &[(&Case, f64)], declaration: Option<&Element>) -> Result<Group> {
    let members = tests
        .iter()
        .map(|(case, _)| Member::Case(case.name.clone()))
        .collect();
    let of_tests: f64 = tests.iter().map(|(_, points)| points).sum();
    let stated = declaration.map(Element::points).transpose()?.flatten();
    let most = Some(if of_tests > 0.0 {
        of_tests
    } else {
        stated.unwrap_or(0.0)
    });
    let is_whole =
        declaration.is_some_and(|one| one.attribute("points-policy") == "complete-group");
    let aggregation = if is_whole {
        Aggregation::Min
    } else {
        Aggregation::Sum
    };
    let mut group = Group::worth_up_to(
        if name.is_empty() { "tests" } else { name },
        members,
        aggregation,
        most,
    );
    if most == Some(0.0) {
        group.worth = CaseWorth::Nothing;
    } else if !is_whole && of_tests > 0.0 {
        let worth = |points| {
            if points > 0.0 {
                CaseWorth::UpTo(points)
            } else {
                CaseWorth::Nothing
            }
        };
        group.own_worths = tests
            .iter()
            .map(|(case, points)| (case.name.clone(), worth(*points)))
            .collect();
    }
    let dependencies = declaration
        .iter()
        .flat_map(|one| one.all("dependencies/dependency"));
    group.needs = dependencies
        .map(|one| one.attribute("group").into())
        .collect();
    Ok(group)
}
