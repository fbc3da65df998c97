//! Reads `groups`, `score` and `secret` in `problem.yaml`. They name cases, so they are read after those.

use anyhow::Result;

use super::read_solution;
use crate::problem::{Aggregation, Group, Member, Objective, Problem, Scoring, Within};
use crate::workspace::cases::Case;
use crate::workspace::cases::matching::matching_cases;
use crate::workspace::yaml::{At, Yaml};

const KEYS: &[&str] = &["name", "cases", "points", "scoring", "needs", "within"];
const WANTED: &str = "groups, such as { small: { cases: small/*, points: 30 } }";

pub fn read(file: &Yaml, cases: &[Case], problem: &mut Problem) -> Result<()> {
    let Some(root) = file.settings()? else {
        return Ok(());
    };
    let fields = root.fields("a map", None)?;
    let secret = fields.read("secret", |at| matching(&patterns(at)?, cases))?;
    problem.secret_cases = secret.into_iter().flatten().map(|case| case.name).collect();
    let objectives = [
        ("maximize", Objective::Maximize),
        ("minimize", Objective::Minimize),
    ];
    let objective = fields.read("score", |at| at.one_of(&objectives))?;
    let root = match (fields.get("groups"), objective) {
        (None, None) => return Ok(()),
        (None, Some(_)) => Group::worth_up_to("", members(cases), Aggregation::Sum, None),
        (Some(at), Some(Objective::Minimize)) => {
            return Err(
                at.error("more points are better, so `groups` cannot go with `score: minimize`")
            );
        }
        (Some(at), _) => Group::adding_up(read_groups(at, cases, problem)?),
    };
    problem.scoring = Some(Scoring::of(root, objective).into());
    Ok(())
}

fn members(cases: &[Case]) -> Vec<Member> {
    cases
        .iter()
        .map(|case| Member::Case(case.name.clone()))
        .collect()
}

fn read_groups(at: &At, cases: &[Case], problem: &mut Problem) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    if at.is_list() {
        for item in at.items(WANTED)? {
            let name = item
                .fields("a group with its name", Some(KEYS))?
                .require("name")?
                .text("a name")?
                .to_string();
            groups.push(read_group(&name, &item, cases, &groups, problem)?);
        }
    } else {
        for (name, group) in &at.fields(WANTED, None)?.entries {
            groups.push(read_group(name, group, cases, &groups, problem)?);
        }
    }
    Ok(groups)
}

/// A group that lists no cases has those that its own name stands for.
fn read_group(
    name: &str,
    at: &At,
    cases: &[Case],
    earlier: &[Group],
    problem: &mut Problem,
) -> Result<Group> {
    if name.is_empty() || earlier.iter().any(|group| *group.name == *name) {
        return Err(at.error("each group needs a name of its own"));
    }
    if !at.is_map() {
        let own = matching(&[(name, *at)], cases)?;
        return Ok(Group::worth_up_to(
            name,
            members(&own),
            Aggregation::Min,
            Some(read_points(at)?),
        ));
    }
    let fields = at.fields("a group", Some(KEYS))?;
    let mut patterns = fields
        .get("cases")
        .map(patterns)
        .transpose()?
        .unwrap_or_default();
    if patterns.is_empty() {
        patterns.push((name, *at));
    }
    let known = [("min", Aggregation::Min), ("sum", Aggregation::Sum)];
    let aggregation = fields
        .read("scoring", |at| at.one_of(&known))?
        .unwrap_or(Aggregation::Min);
    let points = read_points(fields.require("points")?)?;
    let mut group = Group::worth_up_to(
        name,
        members(&matching(&patterns, cases)?),
        aggregation,
        Some(points),
    );
    for needed in fields.get("needs").map(At::one_or_many).unwrap_or_default() {
        let name = needed.text("a group's name")?.trim();
        if earlier.iter().all(|group| *group.name != *name) {
            return Err(needed.error(format!("{name} is not an earlier group")));
        }
        group.needs.push(name.into());
    }
    group.within = fields.read("within", |at| read_within(at, problem))?;
    if group.within.is_some() && aggregation == Aggregation::Sum {
        return Err(at.error("`within` weighs all of a group's cases as one, so it cannot go with `scoring: sum`; give each case a group"));
    }
    Ok(group)
}

/// `of` is a solution, a list of them, or a map from languages to them.
fn read_within(at: &At, problem: &mut Problem) -> Result<Within> {
    let fields = at.fields("{ times: 10, of: model.py }", Some(&["times", "of"]))?;
    let written = fields.require("times")?;
    let wanted = "a number above 0";
    let times = Some(written.read(wanted)?).filter(|times: &f64| *times > 0.0 && times.is_finite());
    let of = fields.require("of")?;
    let named = match of.is_map() {
        true => Vec::from_iter(of.entries().into_iter().map(|(_, at)| at)),
        false => of.one_or_many(),
    };
    let mut within = Within {
        times: times.ok_or_else(|| written.unwanted(wanted))?,
        of: Vec::new(),
        is_for_all_languages: of.scalar().is_some(),
    };
    for at in named {
        let model = read_solution(&at, &problem.solutions)?;
        within.of.push(model.name.clone());
        if !problem.models.contains(&model) {
            problem.models.push(model);
        }
    }
    match within.of.is_empty() {
        true => Err(of.unwanted("a solution's name")),
        false => Ok(within),
    }
}

fn patterns<'a>(at: &'a At) -> Result<Vec<(&'a str, At<'a>)>> {
    let pattern = |at: At<'a>| Ok((at.text("a case's name or a glob")?.trim(), at));
    at.one_or_many().into_iter().map(pattern).collect()
}

/// A pattern that matches nothing would give its points, or its secrets, away.
fn matching(patterns: &[(&str, At)], cases: &[Case]) -> Result<Vec<Case>> {
    for (pattern, at) in patterns {
        if matching_cases(cases, &[pattern.to_string()]).is_empty() {
            return Err(at.error(format!("{pattern} matches no case")));
        }
    }
    Ok(matching_cases(
        cases,
        &Vec::from_iter(patterns.iter().map(|(pattern, _)| pattern.to_string())),
    ))
}

fn read_points(at: &At) -> Result<f64> {
    let wanted = "a number of points, from 0";
    let points = Some(at.read(wanted)?).filter(|points| (0.0..1e15).contains(points));
    points.ok_or_else(|| at.unwanted(wanted))
}
