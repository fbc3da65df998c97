//! The verdict matrices, with as many of their details as there is room for.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::pool::Pool;
use crate::report::diff;
use crate::report::repeat::Repeat;
use crate::results::records::{CaseResult, Detail, ProblemRecord, Report, rows};

const DETAIL_BYTES: usize = 4_000_000;

/// Stands for the position of a text that there was no room for.
pub const LEFT_OUT: i64 = -1;

/// The page puts a case's name in place of this, so that a solution's runs can share one command.
const ANY_CASE: &str = "LADDER_ANY_CASE";

/// The cells of every problem's verdict matrix, with the details that they share.
pub struct Matrices<'a> {
    /// Details and inputs.
    pub pool: Pool,
    /// Each command is in two parts, which go around a case's name.
    pub commands: Pool,
    /// How many runs' details are not in the pool.
    pub left_out: usize,
    /// By problem, solution and case.
    cells: HashMap<[&'a str; 3], Value>,
    /// By problem and case.
    inputs: HashMap<[&'a str; 2], Option<usize>>,
}

impl<'a> Matrices<'a> {
    pub fn of(report: &'a Report, repeat: &Repeat) -> Self {
        let mut unpooled_inputs = HashMap::new();
        for problem in &report.problems {
            for case in problem.cases.iter().filter(|case| !case.input.is_empty()) {
                unpooled_inputs.insert([&*problem.problem, &*case.case], case.input.as_str());
            }
        }
        let mut matrices = Matrices {
            pool: Pool::of(DETAIL_BYTES),
            commands: Pool::of(usize::MAX),
            left_out: 0,
            cells: HashMap::new(),
            inputs: HashMap::new(),
        };
        let mut positions: HashMap<&Detail, Option<usize>> = HashMap::new();
        let mut commands = HashMap::new();
        for row in by_importance(rows(&report.results)) {
            let witnesses = row.detail.as_ref().map(|detail| &detail.witnesses);
            let command = *commands
                .entry((&row.problem, &row.solution, witnesses))
                .or_insert_with(|| {
                    matrices
                        .commands
                        .add(around_case(repeat.of_run(row, ANY_CASE)))
                });
            let mut cell = vec![
                json!(row.verdict),
                json!(u8::from(row.as_expected)),
                json!(row.cpu_ms),
                json!(row.memory_kib),
                json!(row.basis),
                json!(command),
            ];
            let case = [&*row.problem, &*row.case];
            if row.verdict.is_failure() || row.detail.is_some() {
                let input = unpooled_inputs.remove(&case);
                let pooled = input.map(|text| (case, matrices.pool.add(text.into())));
                matrices.inputs.extend(pooled);
            }
            if let Some(own) = row.detail.as_deref() {
                // Once the pool is full, a new detail is not worth its diff.
                let at = *positions.entry(own).or_insert_with(|| {
                    (matrices.left_out == 0).then(|| matrices.pool.add(detail(own)))?
                });
                matrices.left_out += usize::from(at.is_none());
                cell.push(position(at));
            }
            let key = [&*row.problem, &*row.solution, &*row.case];
            matrices.cells.insert(key, cell.into());
        }
        matrices
    }

    /// A cell for each case, which is null where the solution was not run.
    pub fn take_row(&mut self, problem: &'a ProblemRecord, solution: &'a str) -> Value {
        let cases = problem.cases.iter();
        cases
            .map(|case| self.cells.remove(&[&problem.problem, solution, &case.case]))
            .collect()
    }

    pub fn cases(&self, problem: &'a ProblemRecord) -> Value {
        let case = |name: &'a str| {
            let input = self.inputs.get(&[&problem.problem, name]);
            let word = shlex::Quoter::new().allow_nul(true).quote(name).ok();
            json!({ "name": name, "word": word, "input": input.copied().map(position) })
        };
        problem.cases.iter().map(|one| case(&one.case)).collect()
    }
}

/// The command that prints the whole input of one of the problem's cases.
pub fn input_command(problem: &ProblemRecord, repeat: &Repeat) -> Value {
    around_case(repeat.of_input(&problem.problem, ANY_CASE))
}

fn around_case(command: String) -> Value {
    json!(command.split_once(ANY_CASE))
}

pub fn position(at: Option<usize>) -> Value {
    at.map_or(LEFT_OUT.into(), Value::from)
}

/// Unexpected verdicts, then other failures, then the rest. Within each kind the solutions take
/// turns, so that one noisy solution cannot crowd out another's first failure.
fn by_importance(results: &[CaseResult]) -> Vec<&CaseResult> {
    let mut turns = HashMap::new();
    let mut ranked = Vec::new();
    for row in results {
        let kind = (row.as_expected, !row.verdict.is_failure());
        let turn = turns
            .entry((&row.problem, &row.solution, kind))
            .or_insert(0usize);
        *turn += 1;
        ranked.push(((kind, *turn), row));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, row)| row).collect()
}

/// Only the fields that have something to say.
pub fn detail(detail: &Detail) -> Value {
    let answer = if detail.has_difference() {
        let lines = diff::of_answers(&detail.expected, &detail.got).into_iter();
        let signed = lines.map(|(sign, line)| format!("{sign}{line}\n"));
        ("diff", signed.collect())
    } else {
        ("got", detail.got.clone())
    };
    let fields = [
        ("message", detail.message.clone()),
        answer,
        ("transcript", detail.transcript.clone()),
        ("drawing", detail.drawing.clone()),
        ("sanitizer", detail.sanitizer.clone()),
        ("stdout", detail.stdout.clone()),
        ("stderr", detail.stderr.clone()),
    ];
    let fields = fields.into_iter();
    fields.filter(|(_, text)| !text.is_empty()).collect()
}
