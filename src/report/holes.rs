//! Words what an audit found, for the terminal, the pages and JUnit alike.

use crate::results::records::{AuditTotals, Hole, HoleKind, Report, rows};
use crate::text::{counted, grouped, listed};

/// The holes of one problem, in groups that share an input.
pub fn by_input<'a>(report: &'a Report, problem: &str) -> Vec<&'a [Hole]> {
    let groups = rows(&report.holes).chunk_by(|a, b| a.problem == b.problem && a.input == b.input);
    groups
        .filter(|group| &*group[0].problem == problem)
        .collect()
}

/// Such as "slip a.py:12".
pub fn title(hole: &Hole) -> String {
    let kind = match hole.kind {
        HoleKind::Solution => "solution",
        HoleKind::Slip => "slip",
        HoleKind::Bound => "bound",
    };
    match (&hole.solution, hole.line) {
        (Some(solution), Some(line)) => format!("{kind} {solution}:{line}"),
        (Some(solution), None) => format!("{kind} {solution}"),
        (None, _) => kind.into(),
    }
}

/// A slip's lines, each after `-` or `+`, without the indent that they share.
pub fn diff(hole: &Hole) -> Vec<String> {
    let Some((before, after)) = &hole.edit else {
        return Vec::new();
    };
    let indent = &before[..before.len() - before.trim_start().len()];
    let mut lines = Vec::new();
    for (sign, text) in [('-', before), ('+', after)] {
        let own = text
            .lines()
            .filter(|line| !["", ";"].contains(&line.trim()));
        lines.extend(own.map(|line| {
            format!(
                "{sign} {}",
                line.strip_prefix(indent).unwrap_or(line).trim_end()
            )
        }));
    }
    lines
}

/// What was tried, in a few sentences.
pub fn effort(totals: &AuditTotals) -> Vec<String> {
    let slips = totals.slips;
    let mut sentences = Vec::new();
    if slips.tried() > 0 {
        let fates = [
            (slips.caught, "caught by the cases"),
            (slips.exposed, "let through"),
            (slips.unexposed, "exposed by no input"),
            (slips.unusable, "unbuilt or hanging"),
        ];
        let fates = fates.iter().filter(|(count, _)| *count > 0);
        let fates =
            Vec::from_iter(fates.map(|(count, fate)| format!("{} {fate}", grouped(*count))));
        sentences.push(format!(
            "{} of {}: {}",
            counted(slips.tried(), "slip"),
            listed(&totals.edited),
            fates.join(", ")
        ));
    }
    if !totals.caught_solutions.is_empty() {
        sentences.push(format!(
            "the cases stop {}",
            listed(&totals.caught_solutions)
        ));
    }
    sentences
}

/// What was not.
pub fn gaps(totals: &AuditTotals) -> Vec<String> {
    let mut sentences = Vec::new();
    if totals.slips.untried > 0 {
        sentences.push(format!(
            "no time was left for {}; give a longer --for, or choose one solution with -s",
            counted(totals.slips.untried, "more slip")
        ));
    } else if totals.slips.tried() == 0 && totals.inputs > 0 {
        sentences.push("no slip could be made of any right solution".into());
    }
    if totals.has_few_inputs {
        sentences.push("so few inputs may have missed holes; give a longer --for".into());
    }
    if totals.is_beyond_reference {
        sentences.push(
            "some inputs are too large for the reference, so nothing confirms their answers".into(),
        );
    }
    if !totals.unreached.is_empty() {
        sentences.push(format!(
            "no case has {}, and no answered input does either",
            totals.unreached.join(", or ")
        ));
    }
    sentences
}
