//! `ladder judge`.

use anyhow::Result;

use super::options::Options;
use super::session::Session;
use crate::judge::{self, BuiltProblem, Judged};
use crate::model::records::{Conclusion, Report, append};
use crate::model::shard::Shard;
use crate::report::console::Console;
use crate::report::terminal;
use crate::workspace::LoadedProblem;
use crate::workspace::cases::Case;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name, a folder of cases, or an ICPC package [default: all problems]
    pub problem: Option<String>,
    /// Choose cases by name, last part, file or glob; may be repeated
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    pub cases: Vec<String>,
    /// Stay, and judge again whatever a saved file affects
    #[arg(long, conflicts_with = "shard")]
    watch: bool,
    /// Judge only the I-th of N shares of the cases
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    if args.watch {
        return super::watch::run(args, options, console);
    }
    let session = Session::open(options, console)?;
    let problems = session.choose_cases(session.problems(args.problem.as_deref())?, &args.cases)?;
    judge_all(&session, &problems, args.shard)
}

pub fn judge_all(
    session: &Session,
    problems: &[(LoadedProblem, Vec<Case>)],
    shard: Option<Shard>,
) -> Result<Conclusion> {
    let mut report = Report {
        shard,
        results: Some(Vec::new()),
        ..Report::of("judge")
    };
    for (loaded, chosen) in problems {
        if session.is_ready(&mut report, loaded, true) {
            let built_problem = session.prepare(&mut report, loaded, &[])?;
            let own = (0..)
                .zip(chosen)
                .filter(|(at, _)| shard.is_none_or(|shard| shard.has(*at)));
            let judged = judge::judge(
                &built_problem,
                &own.map(|(_, case)| case.clone()).collect::<Vec<_>>(),
            )?;
            record(&mut report, judged, chosen.len());
            show(session, &mut report, &built_problem);
        }
    }
    session.finish(&report)
}

pub fn record(report: &mut Report, judged: Judged, chosen_count: usize) {
    if let Some(problem) = report.problems.last_mut() {
        (problem.cases, problem.chosen_count) = (judged.cases, chosen_count);
    }
    append(&mut report.results, judged.results);
}

pub fn show(session: &Session, report: &mut Report, built_problem: &BuiltProblem) {
    let options = session.options;
    session.show(report, built_problem, |page, report, problem| {
        terminal::judge(page, report, problem, &options.repeat(&[]), options.verbose)
    });
}
