//! `ladder run`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::{compare, judge, stress};
use crate::cli::many::Work;
use crate::cli::options::Options;
use crate::cli::outputs;
use crate::cli::past::{self, Past};
use crate::cli::session::Session;
use crate::compare::{Bar, BaselinePlan, ComparePlan, Effort};
use crate::judge::matrix;
use crate::results::conclusion::Conclusion;
use crate::results::findings::Remark;

use crate::cli::options::SaveFlags;
use crate::compare::{OwnInputs, StoredCases};
use crate::judge::matrix::Shortcuts;
use crate::problem::{InputSource, Verdict};
use crate::report::console::Console;
use crate::results::records::{Report, rows};
use crate::stress::StressPlan;
use crate::workspace::LoadedProblem;
use crate::workspace::choose::input_sources;
use crate::workspace::store::atomic;

const STRESS_INPUTS: u64 = 800;
/// Under `--since` few solutions are stressed, and the search is all that guards an edit.
const STRESS_INPUTS_OF_A_CHANGE: u64 = 20_000;
const STRESS_TIME: Duration = Duration::from_secs(3);
const TIMED_CASES: usize = 3;
const BEARABLE: Duration = Duration::from_millis(30);

#[derive(clap::Args)]
pub struct RunArgs {
    /// Sources, problems' names, folders, zips of cases or globs [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The seed of the stress test
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    saving: SaveFlags,
}

pub fn run(args: &RunArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, &args.problems)?;
    let problems = session.problems(&args.problems)?;
    let mut report = session.report("run");
    session.work_through(
        &mut report,
        &problems,
        Work::Checking,
        |session, report, at| run_one(args, session, report, &problems[at]),
    )?;
    let mut options = options.clone();
    if options.html.is_none() && !problems.is_empty() {
        let stores = session.workspace.stores().into_iter();
        let mut places = stores.map(|store| store.join("report.html"));
        options.html = places.find(|path| atomic::check_writable(path).is_ok());
    }
    outputs::finish(
        &report,
        &options,
        &args.saving.repeat(&options, session.is_in_tree),
        console,
    )
}

fn run_one(
    args: &RunArgs,
    session: &Session,
    report: &mut Report,
    loaded: &LoadedProblem,
) -> Result<()> {
    if !session.is_ready(report, loaded, true) {
        return Ok(());
    }
    let past = Past::of(session, loaded)?;
    let witnesses = judge::witnesses(session.options, loaded, &loaded.cases);
    let built = session.prepare(
        report,
        loaded,
        &[witnesses, loaded.problem.models.clone()].concat(),
    )?;
    let shortcuts = Shortcuts {
        remembers_timeouts: !session.options.strict,
        ..Shortcuts::default()
    };
    let judged = matrix::judge(&built, &loaded.cases, &loaded.cases, shortcuts)?;
    judge::weigh(report, &built, &loaded.cases, &judged)?;
    judge::record(report, judged.clone(), loaded.cases.len());
    let old = past
        .map(|past| past.meet(&built, &loaded.cases))
        .transpose()?;
    judge::show(session, report, &built);

    let plan = StressPlan {
        inputs: Some(if old.is_some() {
            STRESS_INPUTS_OF_A_CHANGE
        } else {
            STRESS_INPUTS
        }),
        time: Some(STRESS_TIME),
        ..StressPlan::new(args.seed, input_sources(&loaded.problem, None)?)
    };
    if !plan.sources.is_empty() {
        let keep = args.saving.place(session.options, loaded);
        let stressed = stress::search(&built, &loaded.cases, &plan, keep, old.as_ref())?;
        let repeat = args.saving.repeat(session.options, session.is_in_tree);
        stress::record(session, report, &built, &plan, stressed, &repeat);
    } else if old.as_ref().is_some_and(|old| !old.duels.is_empty()) {
        let advice = loaded.problem.how_to_describe().into();
        session.note(report, loaded, Remark::OldSelfUnstressed { advice });
    }

    let known_wrong = known_wrong(report, old.is_some());
    let sources = old
        .as_ref()
        .and_then(|old| past::baseline(&built, old, &known_wrong));
    // A change is raced only against its past.
    if old.is_some() && sources.is_none() {
        return Ok(());
    }
    let plan = ComparePlan {
        effort: Effort::QUICK,
        cases: StoredCases::Spread(TIMED_CASES),
        own_inputs: OwnInputs {
            source: plan
                .sources
                .first()
                .filter(|_| old.is_some())
                .cloned()
                .unwrap_or(InputSource::Auto),
            size: None,
            shapes: 1,
            bearable: if old.is_some() {
                compare::BEARABLE
            } else {
                BEARABLE
            },
        },
        asks_why: false,
        time: None,
        baseline: old
            .as_ref()
            .zip(sources.as_ref())
            .map(|(old, sources)| BaselinePlan {
                name: &old.revision,
                sources,
                is_revision: true,
                bar: Bar::Plain,
            }),
        counter: None,
        known_wrong,
    };
    compare::stage(session, report, &built, &loaded.cases, &judged, &plan)
}

/// The solutions that the stress test gives no trust. Of a change, one failure is enough to show.
fn known_wrong(report: &Report, is_change: bool) -> Vec<Arc<str>> {
    let mut failures = Vec::from_iter(rows(&report.failures));
    failures.retain(|row| is_change || [Verdict::Wa, Verdict::Unchecked].contains(&row.verdict));
    let differing = rows(&report.disagreements)
        .iter()
        .flat_map(|row| &row.solution);
    failures
        .iter()
        .map(|row| &row.solution)
        .chain(differing)
        .cloned()
        .collect()
}
