//! The report or the lesson as one HTML file that works offline.
//!
//! Rust writes the data as JSON, and the page's scripts build the elements. They never parse
//! markup, so whatever a user wrote stays text. `scripts/data.d.ts` describes the data.

mod audit;
mod blame;
mod diff;
mod encode;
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
use crate::results::records::Report;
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

const LESSON: Assets = Assets {
    style: include_str!("styles/lesson.css"),
    scripts: &[
        include_str!("scripts/lesson/comparison.js"),
        include_str!("scripts/lesson/search.js"),
        include_str!("scripts/lesson/narration.js"),
        include_str!("scripts/lesson/graph.js"),
        include_str!("scripts/lesson/layout.js"),
        include_str!("scripts/lesson/backdrop.js"),
        include_str!("scripts/lesson/labels.js"),
        include_str!("scripts/lesson/picture.js"),
        include_str!("scripts/lesson/levels.js"),
        include_str!("scripts/lesson/source.js"),
        include_str!("scripts/lesson/lane.js"),
        include_str!("scripts/lesson/timeline.js"),
        include_str!("scripts/lesson/address.js"),
        include_str!("scripts/lesson/legend.js"),
        include_str!("scripts/lesson/race.js"),
        include_str!("scripts/lesson/steps.js"),
        include_str!("scripts/lesson/main.js"),
    ],
};

pub fn write(report: &Report, repeat: &Repeat, out: &mut dyn Write) -> io::Result<()> {
    let (assets, mut data) = match (&report.explained, report.problems.first()) {
        (Some(explained), Some(problem)) => (LESSON, lesson::data(report, problem, explained)),
        _ => (REPORT, findings::data(report, repeat)),
    };
    data["frame"] = frame(report);
    let data = encode::for_script(data);
    // No text can hold the hash of itself, so nothing in the data can know the nonce.
    let nonce = blake3::hash(data.as_bytes()).to_hex();
    write!(
        out,
        include_str!("page.html"),
        nonce = nonce,
        style = [SHARED.style, assets.style].concat(),
        script = one_module(&[SHARED.scripts, assets.scripts].concat()),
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
