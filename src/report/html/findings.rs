//! The data of the report page.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::matrix::{self, Matrices};
use super::pool::Pool;
use super::{blame, encode};
use crate::report::culprits::{self, Culprit, ProblemTally};
use crate::report::repeat::Repeat;
use crate::report::{answers, costs, reach, scores};
use crate::results::records::{
    Counterexample, Disagreement, Excerpt, Growth, ProblemRecord, Report, rows,
};

const SOURCE_BYTES: usize = 1_000_000;
const INPUT_BYTES: usize = 2_000_000;

/// The rows of one of the report's lists that are about one problem.
macro_rules! rows_about {
    ($list:expr, $problem:expr) => {
        rows(&$list)
            .iter()
            .filter(|row| row.problem == $problem.problem)
    };
}

pub fn data(report: &Report, repeat: &Repeat) -> Value {
    let mut matrices = Matrices::of(report, repeat);
    let mut inputs = Pool::of(INPUT_BYTES);
    let mut sources = Pool::of(SOURCE_BYTES);
    let mut pooled = |text: &str| matrix::position(sources.add(encode::source(text).into()));
    // Main files go in first, so that one solution's library cannot crowd out another solution.
    for one in report.problems.iter().flat_map(|one| &one.solutions) {
        pooled(&one.source);
    }
    let culprits = culprits::of(report);
    let mut problems = Vec::new();
    for problem in &report.problems {
        let solutions = problem.solutions.iter().map(|one| {
            let others = one.other_files.iter();
            json!({
                "name": one.solution,
                "fault": blame::fault(&culprits, &problem.problem, one),
                "source": (!one.source.is_empty()).then(|| pooled(&one.source)),
                "mainFile": one.main_file,
                "otherFiles": Vec::from_iter(others.map(|(name, text)| (name, pooled(text)))),
                "cells": matrices.take_row(problem, &one.solution),
            })
        });
        let solutions: Value = solutions.collect();
        let rankings = costs::rankings(report, problem);
        let (timings, changes) = timings(report, problem);
        let counterexamples = rows_about!(report.failures, problem).map(|failure| {
            let mut shown = counterexample(failure, &mut inputs);
            shown["repeat"] = repeat.of_counterexample(report, problem, failure).into();
            shown
        });
        let counterexamples: Value = counterexamples.collect();
        let disagreements =
            rows_about!(report.disagreements, problem).map(|row| disagreement(row, &mut inputs));
        let disagreements: Value = disagreements.collect();
        problems.push(json!({
            "name": problem.problem,
            "title": problem.title,
            "isFunction": problem.is_function,
            "timeLimitMs": problem.time_limit_ms,
            "memoryLimitKib": problem.memory_limit_kib,
            "solutions": solutions,
            "cases": matrices.cases(problem),
            "scores": scores::table(report, problem),
            "stress": problem.stress,
            "reach": reach_in_words(report, problem),
            "audit": super::audit::data(report, problem),
            "slowest": Vec::from_iter(rows_about!(report.slowest, problem)),
            "counterexamples": counterexamples,
            "disagreements": disagreements,
            "inputCommand": matrix::input_command(problem, repeat),
            "measure": costs::measure(report, problem),
            "countNote": report.counter.as_ref().map(|_| costs::NOT_TIME),
            "unranked": costs::left_out(report, problem, None),
            "ranked": costs::inputs_ranked(&rankings, problem),
            "dependence": costs::dependence(&rankings),
            "timings": timings,
            "why": super::profiles::views(report, &problem.problem),
            "growthNotes": growth_notes(report, problem),
            "changes": changes,
            "growth": Value::from_iter(rows_about!(report.growth, problem).map(curve)),
            "crossovers": Vec::from_iter(rows_about!(report.crossovers, problem)),
        }));
    }
    json!({
        "problems": problems,
        "tally": ProblemTally::of(report, &culprits).map(|tally| tally.line()),
        "culprits": Value::from_iter(culprits.iter().map(culprit)),
        // As text, since a JavaScript number cannot hold every seed.
        "seed": report.seed.map(|seed| seed.to_string()),
        "baseline": rows(&report.baseline).first().map(|change| &change.baseline),
        "texts": matrices.pool.items,
        "commands": matrices.commands.items,
        "inputs": inputs.items,
        "leftOut": matrices.left_out,
        "sources": sources.items,
    })
}

fn culprit(one: &Culprit) -> Value {
    json!({ "problem": one.problem, "title": one.title(), "isAtFault": one.is_at_fault(), "what": one.what })
}

fn reach_in_words(report: &Report, problem: &ProblemRecord) -> Value {
    let reached = reach::rows_of(report, &problem.problem);
    let solutions = problem.stress.iter().flat_map(|totals| &totals.solutions);
    json!({
        "reached": Vec::from_iter(reached.iter().map(|row| reach::span(row))),
        "variety": problem.stress.as_ref().and_then(reach::variety),
        "notReached": problem.stress.as_ref().map_or(Vec::new(), |totals| reach::not_reached(totals, &reached)),
        "notChecked": reach::not_checked(&reached),
        "solutions": Vec::from_iter(solutions.map(|one| (&one.solution, reach::of_solution(one, &reached)))),
    })
}

/// Timings and baseline changes by case. There can be 50,000, so each is a tuple, not an object.
fn timings(report: &Report, problem: &ProblemRecord) -> (Value, Value) {
    let names = problem.solutions.iter().map(|one| &one.solution);
    let positions: HashMap<_, usize> = names.zip(0..).collect();
    let ranking = |ranking: costs::CaseRanking| {
        let rows = ranking.rows.iter().enumerate().filter_map(|(place, row)| {
            Some(json!([
                positions.get(&row.solution)?,
                costs::cost(row.median_ms, row.instructions),
                [row.ratio, row.ratio_low, row.ratio_high],
                ranking.ratio(place),
                row.memory_kib,
                costs::remarks(row),
            ]))
        });
        json!({
            "case": ranking.case,
            "outcome": ranking.outcome(),
            "hasWinner": ranking.rows.len() > 1 && ranking.tied() == 1,
            "rows": Value::from_iter(rows),
            "leftOut": costs::left_out(report, problem, Some(ranking.case)),
        })
    };
    let changes = rows_about!(report.baseline, problem).filter_map(|row| {
        let tuple = json!([
            positions.get(&row.solution)?,
            costs::old_and_new(row),
            [row.ratio, row.ratio_low, row.ratio_high],
            costs::change_ratio(row),
            i8::from(row.regressed) - i8::from(row.improved),
            row.unclear,
        ]);
        Some((&*row.case, tuple))
    });
    let rankings = costs::rankings(report, problem).into_iter().map(ranking);
    (rankings.collect(), by_case(changes.collect()))
}

fn by_case(rows: Vec<(&str, Value)>) -> Value {
    let case = |rows: &[(&str, Value)]| {
        let tuples: Vec<&Value> = rows.iter().map(|(_, tuple)| tuple).collect();
        json!({ "case": rows[0].0, "rows": tuples })
    };
    rows.chunk_by(|a, b| a.0 == b.0).map(case).collect()
}

fn growth_notes(report: &Report, problem: &ProblemRecord) -> Value {
    let curves = Vec::from_iter(rows_about!(report.growth, problem));
    let families = curves.chunk_by(|a, b| a.generator == b.generator);
    families
        .map(|family| (&*family[0].generator, costs::growth_notes(family)))
        .collect()
}

fn curve(growth: &Growth) -> Value {
    let mut curve = json!(growth);
    curve["memory"] = costs::memory_growth(growth).into();
    curve
}

/// The place of an input in the pool, if its excerpt may lack some of it.
fn whole_input(input: &Value, excerpt: &Excerpt, inputs: &mut Pool) -> Value {
    if excerpt.text.len() == excerpt.bytes {
        return Value::Null;
    }
    let text = input
        .as_str()
        .map_or_else(|| input.to_string(), String::from);
    matrix::position(inputs.add(text.into()))
}

fn counterexample(failure: &Counterexample, inputs: &mut Pool) -> Value {
    json!({
        "solution": failure.solution,
        "verdict": failure.verdict,
        "isForeseen": failure.foreseen,
        "isMinimal": failure.minimal,
        "origin": failure.origin.to_string(),
        "before": failure.before,
        "after": failure.after,
        "whole": whole_input(&failure.input, &failure.after, inputs),
        "basis": failure.basis,
        "detail": matrix::detail(&failure.detail),
        "answeredBy": failure.answered_by,
        "saved": failure.saved,
    })
}

fn disagreement(disagreement: &Disagreement, inputs: &mut Pool) -> Value {
    let camps = &disagreement.answers;
    let shown = answers::told_apart(camps.iter().map(|camp| &camp.answer), 200);
    let camps = camps
        .iter()
        .zip(shown)
        .map(|(camp, answer)| json!({ "solutions": camp.solutions, "answer": answer }));
    json!({
        "input": disagreement.after.text,
        "whole": whole_input(&disagreement.input, &disagreement.after, inputs),
        "camps": Value::from_iter(camps),
    "why": answers::why_undecided(disagreement),
        "sanitizer": disagreement.sanitizer,
    })
}
