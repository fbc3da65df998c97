//! The report, the lesson or a student's feedback as one HTML file that works offline.
//!
//! Rust writes the data as JSON, and the page's scripts build the elements. They never parse
//! markup, so whatever a user wrote stays text. `scripts/data.d.ts` describes the data.

mod audit;
mod blame;
mod diff;
mod encode;
mod feedback;
mod findings;
mod lesson;
mod matrix;
mod pool;
mod profiles;

use std::io::{self, Write};

use serde_json::{Value, json};

use super::culprits;
use super::repeat::Repeat;
use super::summary::Summary;
use crate::results::records::{CaseResult, Feedback, ProblemRecord, Report, rows};
use crate::text::clip;

const LONGEST_MESSAGE: usize = 8_000;

/// A page's own files. Scripts are ES modules, each listed after those that it imports.
struct Assets {
    style: &'static str,
    scripts: &'static [&'static str],
}

const SHARED: Assets = Assets {
    style: include_str!("styles/base.css"),
    scripts: &[
        include_str!("scripts/dom.js"),
        include_str!("scripts/units.js"),
        include_str!("scripts/listing.js"),
        include_str!("scripts/heat.js"),
        include_str!("scripts/frame.js"),
    ],
};

const REPORT: Assets = Assets {
    style: include_str!("styles/report.css"),
    scripts: &[
        include_str!("scripts/report/command.js"),
        include_str!("scripts/report/failure.js"),
        include_str!("scripts/report/selection.js"),
        include_str!("scripts/report/matrix.js"),
        include_str!("scripts/report/scores.js"),
        include_str!("scripts/report/stress.js"),
        include_str!("scripts/report/audit.js"),
        include_str!("scripts/report/timings.js"),
        include_str!("scripts/report/growth.js"),
        include_str!("scripts/report/problems.js"),
        include_str!("scripts/report/main.js"),
    ],
};

/// The race, which the lesson and a student's page share.
const RACE: Assets = Assets {
    style: include_str!("styles/lesson.css"),
    scripts: &[
        include_str!("scripts/lesson/comparison.js"),
        include_str!("scripts/lesson/search.js"),
        include_str!("scripts/lesson/narration.js"),
        include_str!("scripts/lesson/graph.js"),
        include_str!("scripts/lesson/layout.js"),
        include_str!("scripts/lesson/backdrop.js"),
        include_str!("scripts/lesson/labels.js"),
        include_str!("scripts/lesson/marks.js"),
        include_str!("scripts/lesson/picture.js"),
        include_str!("scripts/lesson/levels.js"),
        include_str!("scripts/lesson/source.js"),
        include_str!("scripts/lesson/lane.js"),
        include_str!("scripts/lesson/timeline.js"),
        include_str!("scripts/lesson/address.js"),
        include_str!("scripts/lesson/legend.js"),
        include_str!("scripts/lesson/race.js"),
    ],
};

const LESSON: Assets = Assets {
    style: "",
    scripts: &[
        include_str!("scripts/lesson/steps.js"),
        include_str!("scripts/lesson/view.js"),
    ],
};

const OFFLINE: Assets = Assets {
    style: "",
    scripts: &[include_str!("scripts/lesson/main.js")],
};

const LIVE: Assets = Assets {
    style: include_str!("styles/live.css"),
    scripts: &[
        include_str!("scripts/live/grid.js"),
        include_str!("scripts/live/brush.js"),
        include_str!("scripts/live/form.js"),
        include_str!("scripts/live/main.js"),
    ],
};

const FEEDBACK: Assets = Assets {
    style: "",
    scripts: &[include_str!("scripts/feedback.js")],
};

pub fn write(report: &Report, repeat: &Repeat, out: &mut dyn Write) -> io::Result<()> {
    if let Some(mut data) = lesson_data(report) {
        data["liveCommand"] = repeat
            .command("explain", &report.problems[0].problem, &["--serve"])
            .into();
        return write_page(&[RACE, LESSON, OFFLINE], data, "'none'", out);
    }
    let mut data = findings::data(report, repeat);
    data["frame"] = frame(report);
    write_page(&[REPORT], data, "'none'", out)
}

/// `None` if the report has no lesson.
pub fn lesson_data(report: &Report) -> Option<Value> {
    let problem = report.problems.first()?;
    let mut data = lesson::data(problem, report.explained.as_ref()?, rows(&report.work));
    data["why"] = profiles::views(report, &problem.problem).into();
    data["frame"] = frame(report);
    Some(data)
}

/// The lesson with its form. Of all the pages, only this one may speak to a server.
pub fn write_live(report: &Report, mut form: Value, out: &mut dyn Write) -> io::Result<()> {
    form["lesson"] = lesson_data(report).into();
    write_page(&[RACE, LESSON, LIVE], form, "'self'", out)
}

/// `rows` are one submission's.
pub fn write_feedback(
    report: &Report,
    problem: &ProblemRecord,
    rows: &[&CaseResult],
    feedback: &Feedback,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_page(
        &[RACE, FEEDBACK],
        feedback::data(report, problem, rows, feedback),
        "'none'",
        out,
    )
}

/// `reaches` is the policy's word for whom the page may call.
fn write_page(
    own_assets: &[Assets],
    data: Value,
    reaches: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let assets = || [&SHARED].into_iter().chain(own_assets);
    let data = encode::for_script(data);
    // No text can hold the hash of itself, so nothing in the data can know the nonce.
    let nonce = blake3::hash(data.as_bytes()).to_hex();
    write!(
        out,
        include_str!("page.html"),
        nonce = nonce,
        reaches = reaches,
        style = String::from_iter(assets().map(|one| one.style)),
        script = one_module(&Vec::from_iter(
            assets().flat_map(|one| one.scripts).copied()
        )),
        data = data,
    )
}

/// Inline modules cannot import each other, so they share one scope instead.
fn one_module(scripts: &[&str]) -> String {
    let lines = scripts.iter().flat_map(|text| text.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// What both pages show above everything else.
fn frame(report: &Report) -> Value {
    let summary = Summary::of(report);
    let (initial, rest) = summary.headline.split_at(1);
    json!({
        "command": report.command,
        "shard": report.shard.map(|shard| shard.to_string()),
        "machine": report.machine,
        "tone": summary.tone,
        "conclusion": initial.to_uppercase() + rest + &blame::names(report, &culprits::of(report)),
        "hasPassed": summary.has_passed,
        "counts": summary.counts,
        "notices": notices(report),
    })
}

/// Solutions that could not run or missed their expected verdict, and warnings.
fn notices(report: &Report) -> Vec<Value> {
    let notice = |problem: &str, about: Option<&str>, label: &str, is_error: bool, text: &str| {
        json!({
            "problem": problem,
            "about": about,
            "label": label,
            "isError": is_error,
            "message": clip(text, LONGEST_MESSAGE),
        })
    };
    let mut notices = Vec::new();
    for problem in &report.problems {
        let name = &problem.problem;
        for one in &problem.solutions {
            notices.extend(one.unbuilt.iter().map(|(verdict, why)| {
                let is_error = !one.expect.permits(*verdict);
                notice(name, Some(&one.solution), verdict.name(), is_error, why)
            }));
        }
        for one in report.unmet(problem) {
            let message = format!("it is expected to {}", one.what);
            notices.push(notice(name, Some(&one.solution), "error", true, &message));
        }
    }
    notices.extend(report.warnings.iter().map(|warning| {
        let is_error = warning.is_error();
        let label = if is_error { "error" } else { "warning" };
        let about = warning.solution.as_deref();
        notice(&warning.problem, about, label, is_error, &warning.message)
    }));
    notices
}
