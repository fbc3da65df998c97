//! `ladder run`.

use std::time::Duration;

use anyhow::Result;

use super::options::Options;
use super::session::Session;
use super::{compare, judge, outputs, stress};
use crate::compare::Effort;
use crate::model::records::{Conclusion, Report, rows};
use crate::model::shard::Shard;
use crate::report::console::Console;
use crate::workspace::atomic;

const STRESS_INPUTS: u64 = 800;
const STRESS_TIME: Duration = Duration::from_secs(3);
const TIMED_CASES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name, a folder of cases, or an ICPC package [default: all problems]
    problem: Option<String>,
    /// The seed of the stress test
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Report counterexamples without saving them
    #[arg(long)]
    no_save: bool,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open(options, console)?;
    let mut report = Report::of("run");
    for loaded in session.problems(args.problem.as_deref())? {
        if !session.is_ready(&mut report, &loaded, true) {
            continue;
        }
        let built_problem = session.prepare(&mut report, &loaded, &[])?;
        let mut judged = crate::judge::judge(&built_problem, &loaded.cases)?;
        judge::record(&mut report, judged.clone(), loaded.cases.len());
        judge::show(&session, &mut report, &built_problem);

        let generators = stress::generators(&loaded.problem, None)?;
        if !generators.is_empty() {
            let plan = crate::stress::StressPlan {
                seed: args.seed,
                inputs: Some(STRESS_INPUTS),
                time: Some(STRESS_TIME),
                shard: Shard::WHOLE,
                generators,
            };
            stress::stage(
                &session,
                &mut report,
                &built_problem,
                &plan,
                (!args.no_save).then_some(&loaded.regressions),
                &options.repeat(&[]),
            )?;
        }
        // A solution that stress has shown to be wrong is not ranked either.
        for failure in rows(&report.failures).iter().filter(|failure| {
            failure.problem == loaded.problem.name
                && failure.verdict == crate::model::verdict::Verdict::Wa
        }) {
            judged
                .results
                .iter_mut()
                .filter(|row| row.solution == failure.solution)
                .for_each(|row| row.verdict = failure.verdict);
        }

        let plan = crate::compare::ComparePlan {
            effort: Effort::QUICK,
            most_cases: TIMED_CASES,
            baseline: None,
            threshold: 0.0,
        };
        compare::stage(
            &session,
            &mut report,
            &built_problem,
            &loaded.cases,
            &judged,
            &plan,
        )?;
    }
    let places = session
        .workspace
        .stores()
        .into_iter()
        .chain([std::env::temp_dir().join("ladder")]);
    let usual = || {
        places
            .map(|store| store.join("report.html"))
            .find(|path| atomic::check_writable(path).is_ok())
    };
    outputs::finish(
        &report,
        &Options {
            html: options.html.clone().or_else(usual),
            ..options.clone()
        },
        console,
    )
}
