//! `ladder run`.

use std::time::Duration;

use anyhow::Result;

use super::{compare, judge, stress};
use crate::cli::options::Options;
use crate::cli::outputs;
use crate::cli::session::Session;
use crate::compare::{ComparePlan, Effort};
use crate::judge::matrix;
use crate::results::conclusion::Conclusion;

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
const STRESS_TIME: Duration = Duration::from_secs(3);
const TIMED_CASES: usize = 3;
const BEARABLE: Duration = Duration::from_millis(30);

#[derive(clap::Args)]
pub struct RunArgs {
    /// A source file, a problem's name, a folder or zip of cases, or an ICPC package [default: all problems]
    problem: Option<String>,
    /// The seed of the stress test
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    saving: SaveFlags,
}

pub fn run(args: &RunArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, args.problem.as_deref())?;
    let problems = session.problems(args.problem.as_deref())?;
    let mut report = session.report("run");
    for loaded in &problems {
        session.work_on(&mut report, loaded, |report| {
            run_one(args, &session, report, loaded)
        })?;
    }
    let mut options = options.clone();
    if options.html.is_none() {
        let stores = session.workspace.stores().into_iter();
        let mut places = stores.map(|store| store.join("report.html"));
        options.html = places.find(|path| atomic::check_writable(path).is_ok());
    }
    outputs::finish(&report, &options, &args.saving.repeat(&options), console)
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
    let built = session.prepare(
        report,
        loaded,
        &judge::witnesses(session.options, loaded, &loaded.cases),
    )?;
    let shortcuts = Shortcuts {
        remembers_timeouts: !session.options.strict,
        ..Shortcuts::default()
    };
    let judged = matrix::judge(&built, &loaded.cases, &loaded.cases, shortcuts)?;
    judge::record(report, judged.clone(), loaded.cases.len());
    judge::show(session, report, &built);

    let plan = StressPlan {
        inputs: Some(STRESS_INPUTS),
        time: Some(STRESS_TIME),
        ..StressPlan::new(args.seed, input_sources(&loaded.problem, None)?)
    };
    if !plan.sources.is_empty() {
        let repeat = args.saving.repeat(session.options);
        stress::stage(
            session,
            report,
            &built,
            loaded,
            &plan,
            args.saving.place(session.options, loaded),
            &repeat,
        )?;
    }

    let wrong = rows(&report.failures).iter().filter(|failure| {
        failure.problem == loaded.problem.name
            && [Verdict::Wa, Verdict::Unchecked].contains(&failure.verdict)
    });
    let plan = ComparePlan {
        effort: Effort::QUICK,
        cases: StoredCases::Spread(TIMED_CASES),
        own_inputs: OwnInputs {
            source: InputSource::Auto,
            size: None,
            shapes: 1,
            bearable: BEARABLE,
        },
        asks_why: false,
        time: None,
        baseline: None,
        counter: None,
        known_wrong: wrong.map(|failure| failure.solution.clone()).collect(),
    };
    compare::stage(session, report, &built, &loaded.cases, &judged, &plan)
}
