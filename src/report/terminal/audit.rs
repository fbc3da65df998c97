//! What `audit` found: for each input, the holes that it proves.

use anstyle::AnsiColor;

use super::page::{BAD, BOLD, DIM, NOTABLE, PLAIN, Page, heading};
use super::{failures, stress};
use crate::report::{holes, units};
use crate::results::records::{Hole, HoleKind, ProblemRecord, Report};
use crate::text::counted;

const SLIPS_SHOWN: usize = 2;

pub fn audit(
    page: &mut Page,
    report: &Report,
    problem: &ProblemRecord,
    is_saving: bool,
    is_verbose: bool,
) {
    let Some(totals) = &problem.audit else {
        return;
    };
    let groups = holes::by_input(report, &problem.problem);
    let (time, seed) = (
        units::time(totals.seconds * 1000.0),
        report.seed.unwrap_or_default(),
    );
    let tried = format!(
        "{} against {} in {time} (seed {seed})",
        counted(problem.case_count, "case"),
        counted(totals.inputs, "input")
    );
    heading(page, "audit", problem, &tried);
    for (style, sentences) in [(DIM, holes::effort(totals)), (NOTABLE, holes::gaps(totals))] {
        sentences
            .iter()
            .for_each(|sentence| page.paragraph(style, 2, sentence));
    }
    page.end_line();
    stress::disagreements(page, report, problem);
    for group in &groups {
        of_one_input(page, group, is_verbose);
    }
    let found: usize = groups.iter().map(|group| group.len()).sum();
    let (found, cases) = (counted(found, "hole"), counted(groups.len(), "case"));
    match groups
        .iter()
        .filter(|group| group[0].saved.is_some())
        .count()
    {
        0 if is_saving || groups.iter().all(|group| group[0].in_doubt) => {}
        0 => page.paragraph(
            PLAIN,
            0,
            &format!("{found}; --save closes them with {cases}"),
        ),
        saved => page.paragraph(
            PLAIN,
            0,
            &format!("{found}; saved {}", counted(saved, "case")),
        ),
    }
}

fn of_one_input(page: &mut Page, group: &[Hole], is_verbose: bool) {
    let mut slips = 0;
    for hole in group {
        slips += usize::from(hole.kind == HoleKind::Slip);
        if hole.kind != HoleKind::Slip || slips <= SLIPS_SHOWN || is_verbose {
            one_hole(page, hole);
        }
    }
    if slips > SLIPS_SHOWN && !is_verbose {
        page.line(
            DIM,
            &format!(
                "and {}; --verbose shows all",
                counted(slips - SLIPS_SHOWN, "more slip")
            ),
        );
    }
    failures::show_input(page, &group[0].excerpt.text);
    if let Some(answer) = &group[0].expected {
        let from = group[0]
            .answered_by
            .as_ref()
            .map(|name| format!(" from {name}"));
        page.labelled(
            "answer",
            PLAIN,
            &(answer.clone() + &from.unwrap_or_default()),
        );
    }
    if let Some(path) = &group[0].saved {
        page.put(DIM, "  saved    ").line(PLAIN, path);
    }
    page.end_line();
}

fn one_hole(page: &mut Page, hole: &Hole) {
    page.put(
        if hole.is_open() { BAD } else { NOTABLE },
        &holes::title(hole),
    )
    .line(BOLD, &format!(": {}", hole.description));
    for line in holes::diff(hole) {
        let colour = if line.starts_with('-') {
            AnsiColor::Green
        } else {
            AnsiColor::Red
        };
        page.labelled("", colour.on_default(), &line);
    }
    if let Some(got) = &hole.got {
        page.labelled("gives", PLAIN, got);
    }
}
