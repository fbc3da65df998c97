//! The data of the lesson page.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{diff, encode};
use crate::report::answers;
use crate::results::records::{Explained, ProblemRecord, Trace, TraceCall, Work};

/// Numbers the nodes of all the traces together, so that every search is drawn on one picture.
#[derive(Default)]
struct Nodes<'a> {
    labels: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Nodes<'a> {
    fn number(&mut self, labels: &'a [String]) -> Vec<usize> {
        let number = |label: &'a String| {
            *self.numbers.entry(label).or_insert_with(|| {
                self.labels.push(label);
                self.labels.len() - 1
            })
        };
        labels.iter().map(number).collect()
    }
}

pub fn data(problem: &ProblemRecord, explained: &Explained, all: &[Work]) -> Value {
    let source = |name: &str| {
        let solution = problem.solutions.iter().find(|one| &*one.solution == name);
        encode::source(solution.map_or("", |one| &one.source))
    };
    let mut nodes = Nodes::default();
    let mut solvers = Vec::new();
    for work in all {
        let header = &work.header;
        let is_before = |other: &&Work| Some(&other.solution) == header.follows.as_ref();
        let before = all.iter().find(is_before);
        let code = |work: &Work| encode::source(&work.header.code);
        solvers.push(json!({
            "name": work.solution,
            "idea": header.idea,
            "change": header.change,
            "isStepMissing": header.is_step_missing,
            "hasUntrueTrace": work.untrue_trace,
            "follows": header.follows,
            "diff": before.map(|before| diff::between(&code(before), &code(work))),
            "source": source(&work.solution),
            "answer": answers::whole(&work.answer),
            "verdict": work.verdict,
            "expected": work.expected.as_ref().map(answers::whole),
            "medianMs": work.median_ms,
            "trace": work.traced.then(|| trace(work, &mut nodes)),
        }));
    }
    json!({
        "problem": problem.problem,
        "title": problem.title,
        "case": explained.case,
        "input": explained.input,
        "grid": explained.grid,
        "isFunction": problem.is_function,
        "labels": nodes.labels,
        "solvers": solvers,
    })
}

fn trace<'a>(work: &'a Work, nodes: &mut Nodes<'a>) -> Value {
    let numbers = nodes.number(&work.trace.labels);
    let estimates = work
        .trace
        .estimates
        .iter()
        .map(|(node, left)| (numbers[*node], left));
    json!({
        "estimates": Vec::from_iter(estimates),
        "expanded": work.expanded,
        "candidates": work.candidates,
        "peakFrontier": work.peak_frontier,
        "events": events(&work.trace, &numbers),
        "path": nodes.number(&work.path),
        "isCutShort": work.trace.is_cut_short,
    })
}

/// Five numbers an event: its kind, its node, the node that it came from, the candidates tested
/// since the event before, and its line.
fn events(trace: &Trace, numbers: &[usize]) -> Vec<u64> {
    let mut tested = 0;
    let mut flat = Vec::new();
    for event in &trace.events {
        let (kind, node, from) = match event.call {
            TraceCall::Start { node } => (0, node, node),
            TraceCall::Expand { node } => (1, node, node),
            TraceCall::Discover { node, from } => (2, node, from),
            TraceCall::Found { node, from } => (3, node, from),
            TraceCall::Relax { node, from } => (4, node, from),
        };
        // A search's threads can report their counts out of order.
        let since = event.candidates.saturating_sub(tested);
        tested += since;
        flat.extend([kind, numbers[node] as u64, numbers[from] as u64]);
        flat.extend([since, event.line.into()]);
    }
    flat
}
