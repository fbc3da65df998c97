//! `ladder judge`.

use anyhow::Result;

use super::choose;
use super::options::Options;
use super::session::Session;
use crate::judge::BuiltProblem;
use crate::judge::matrix::{self, JudgedCase};
use crate::model::conclusion::Conclusion;
use crate::model::records::{CaseResult, Report, WarningKind, rows};
use crate::model::shard::Shard;
use crate::model::verdict::Verdict;
use crate::report::console::Console;
use crate::report::terminal;
use crate::workspace::LoadedProblem;
use crate::workspace::cases::Case;

#[derive(clap::Args)]
pub struct Args {
    /// A source file, a problem's name, a folder or zip of cases, or an ICPC package [default: all problems]
    pub problem: Option<String>,
    /// Choose cases by name, last part, file or glob; may be repeated
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    pub cases: Vec<String>,
    /// Stay, and judge again whatever a saved file affects
    #[arg(long, conflicts_with = "shard")]
    pub watch: bool,
    /// Judge only the I-th of N shares of the cases
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, args.problem.as_deref())?;
    let problems = choose::cases(session.problems(args.problem.as_deref())?, &args.cases)?;
    session.finish(&judge_all(&session, &problems, args.shard)?)
}

pub fn judge_all(
    session: &Session,
    problems: &[(LoadedProblem, Vec<Case>)],
    shard: Option<Shard>,
) -> Result<Report> {
    let mut report = Report {
        shard,
        results: Some(Vec::new()),
        ..session.report("judge")
    };
    for (loaded, chosen) in problems {
        session.work_on(&mut report, loaded, |report| {
            if session.is_ready(report, loaded, true) {
                let built = session.prepare(report, loaded, &[])?;
                let own = (0..)
                    .zip(chosen)
                    .filter(|(at, _)| shard.is_none_or(|shard| shard.has(*at)));
                let own: Vec<Case> = own.map(|(_, case)| case.clone()).collect();
                record(
                    report,
                    matrix::judge(&built, &own, &loaded.cases)?,
                    chosen.len(),
                );
                show(session, report, &built);
            }
            Ok(())
        })?;
    }
    Ok(report)
}

/// Adds the verdicts to the report's newest problem.
pub fn record(report: &mut Report, judged: Vec<JudgedCase>, chosen_count: usize) {
    let Some(problem) = report.problems.last_mut() else {
        return;
    };
    problem.chosen_count = chosen_count;
    let results = report.results.get_or_insert_default();
    results.reserve_exact(judged.iter().map(|case| case.rows.len()).sum());
    for case in judged {
        problem.cases.push(case.record);
        results.extend(case.rows);
    }
}

pub fn show(session: &Session, report: &mut Report, built: &BuiltProblem) {
    warn_of_unread(report, built);
    let options = session.options;
    session.show(report, built, |page, report, problem| {
        terminal::judge(page, report, problem, &options.repeat(&[]), options.verbose)
    });
}

/// A wrong answer may be a right one that the problem does not yet allow.
fn warn_of_unread(report: &Report, built: &BuiltProblem) {
    let problem = &built.problem;
    let is_wrong = |row: &CaseResult| {
        row.problem == problem.name && row.verdict == Verdict::Wa && !row.as_expected
    };
    if !problem.unread.is_empty() && rows(&report.results).iter().any(is_wrong) {
        let rules = problem.unread.join("\n  ");
        let message =
            format!("nothing enforces these rules, which may bear on a wrong answer:\n  {rules}");
        built.warn(None, WarningKind::Unread, message);
    }
}
