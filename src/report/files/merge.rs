//! Joins the reports of a run's shards.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};

use crate::results::records::{Origin, ProblemRecord, Report, SCHEMA, append};
use crate::workspace::natural_key;

/// Each report comes with its file's name. All the shards must be there, each once.
pub fn merge(reports: Vec<(String, Report)>) -> Result<Report> {
    check_complete(&reports)?;
    let mut merged = Report::of(&reports[0].1.command);
    for (file, report) in reports {
        merged.seed = report.seed;
        merged.since = report.since;
        merged.strict |= report.strict;
        merged.inputs = report
            .inputs
            .map(|inputs| inputs.saturating_add(merged.inputs.unwrap_or(0)));
        for problem in report.problems {
            add_problem(&mut merged, problem, &file)?;
        }
        report
            .results
            .into_iter()
            .for_each(|rows| append(&mut merged.results, rows));
        report
            .failures
            .into_iter()
            .for_each(|rows| append(&mut merged.failures, rows));
        report
            .disagreements
            .into_iter()
            .for_each(|rows| append(&mut merged.disagreements, rows));
        for row in report.reached.into_iter().flatten() {
            row.add_to(merged.reached.get_or_insert_default());
        }
        let is_new = |new: &&_| !merged.warnings.contains(*new);
        merged.warnings.extend(
            report
                .warnings
                .iter()
                .filter(is_new)
                .cloned()
                .collect::<Vec<_>>(),
        );
    }
    for problem in &mut merged.problems {
        problem
            .cases
            .sort_by_cached_key(|case| natural_key(&case.case));
        let distinct = problem
            .cases
            .iter()
            .map(|case| &case.case)
            .collect::<HashSet<_>>()
            .len();
        if distinct != problem.cases.len() || distinct != problem.chosen_count {
            bail!(
                "the shards did not judge each of {}'s cases once; were they run on the same files?",
                problem.problem
            );
        }
    }
    merged.results.iter_mut().for_each(|rows| {
        rows.sort_by_cached_key(|row| (row.problem.clone(), natural_key(&row.case)))
    });
    for at in 0..merged.problems.len() {
        merged.add_scores(at);
    }
    // Each solution keeps the failure that a single run would have met first, except that one which
    // `expect` foresees never hides one that it does not.
    for failures in merged.failures.iter_mut() {
        let index = |origin: &Origin| {
            if let Origin::Generated { index, .. } = origin {
                *index
            } else {
                0
            }
        };
        failures.sort_by_key(|row| {
            (
                row.problem.clone(),
                row.solution.clone(),
                row.foreseen,
                index(&row.origin),
            )
        });
        failures.dedup_by_key(|row| (row.problem.clone(), row.solution.clone()));
    }
    Ok(merged)
}

fn check_complete(reports: &[(String, Report)]) -> Result<()> {
    let Some((first_file, first)) = reports.first() else {
        bail!("there is nothing to merge")
    };
    let count = first.shard.map_or(1, |shard| shard.count);
    let mut files = BTreeMap::new();
    for (file, report) in reports {
        if report.schema != SCHEMA || !["judge", "stress"].contains(&report.command.as_str()) {
            bail!("{file} is not the JSON result of `ladder judge` or `ladder stress`");
        }
        if report.slowest.is_some() {
            bail!("{file} is the result of `stress --slowest`, which has no shards");
        }
        if (
            &report.command,
            report.seed,
            report.shard.map_or(1, |shard| shard.count),
        ) != (&first.command, first.seed, count)
        {
            bail!(
                "{file} and {first_file} are not shards of one run: their commands, seeds or numbers of shards differ"
            );
        }
        let commit = |report: &Report| report.since.clone().map(|since| since.commit);
        if (&report.dealt, commit(report)) != (&first.dealt, commit(first)) {
            bail!(
                "{file} and {first_file} are not shards of one run: they were given other problems, or another --since"
            );
        }
        let index = report.shard.map_or(1, |shard| shard.index);
        if let Some(other) = files.insert(index, file) {
            bail!("{file} and {other} are both shard {index}/{count}");
        }
    }
    let missing: Vec<String> = (1..=count)
        .filter(|index| !files.contains_key(index))
        .take(20)
        .map(|index| format!("{index}/{count}"))
        .collect();
    match missing.as_slice() {
        [] => Ok(()),
        [one] => bail!("shard {one} is missing"),
        many => bail!("shards {} are missing", many.join(", ")),
    }
}

fn add_problem(merged: &mut Report, problem: ProblemRecord, file: &str) -> Result<()> {
    let Some(known) = merged
        .problems
        .iter_mut()
        .find(|known| known.problem == problem.problem)
    else {
        merged.problems.push(problem);
        return Ok(());
    };
    if let Some(what) = difference(known, &problem) {
        bail!(
            "{file} ran {} with other {what} than the shards before it",
            problem.problem
        );
    }
    known.cases.extend(problem.cases);
    if let Some((totals, more)) = known.stress.as_mut().zip(problem.stress) {
        totals.absorb(more);
    }
    Ok(())
}

/// What shows that two shards are not of one run.
fn difference(a: &ProblemRecord, b: &ProblemRecord) -> Option<&'static str> {
    let sources = |problem: &ProblemRecord| -> Vec<_> {
        let solutions = problem.solutions.iter();
        solutions
            .map(|one| (one.solution.clone(), one.digest.clone()))
            .collect()
    };
    let limits = |problem: &ProblemRecord| (problem.time_limit_ms, problem.memory_limit_kib);
    let plan = |problem: &ProblemRecord| {
        let totals = problem.stress.clone();
        totals.map(|totals| (totals.planned, totals.generators, totals.reference))
    };
    [
        (sources(a) != sources(b), "solutions"),
        (limits(a) != limits(b), "limits"),
        (plan(a) != plan(b), "--inputs, generators or reference"),
        (a.digest != b.digest, "cases, settings or helper programs"),
    ]
    .into_iter()
    .find_map(|(differs, what)| differs.then_some(what))
}
