//! `ladder judge`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::options::Options;
use super::session::Session;
use super::{choose, outputs, own_files};
use crate::judge::BuiltProblem;
use crate::judge::matrix::{self, JudgedCase};
use crate::model::conclusion::Conclusion;
use crate::model::expectation::Expectation;
use crate::model::problem::Stopping;
use crate::model::records::{CaseResult, Report, WarningKind, rows};
use crate::model::scoring::{Member, ROUNDING, Scoring};
use crate::model::shard::Shard;
use crate::model::text::decimal;
use crate::model::verdict::Verdict;
use crate::report::console::Console;
use crate::report::{sheet, terminal};
use crate::workspace::LoadedProblem;
use crate::workspace::cases::{Case, CaseAnswer};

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
    /// Stop a solution at its first failed case; in a scored problem, for the rest of that group
    #[arg(long)]
    fail_fast: bool,
    /// Write a sheet with a row for each solution: its points, its verdicts, and why it was not judged
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "shard"])]
    csv: Option<PathBuf>,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, args.problem.as_deref())?;
    outputs::check(args.csv.as_slice())?;
    own_files::check_not_source(args.csv.as_slice())?;
    session.outputs.extend(args.csv.clone());
    let problems = choose::cases(session.problems(args.problem.as_deref())?, &args.cases)?;
    if args.csv.is_some() && problems.len() > 1 {
        bail!("--csv is the sheet of one problem; name it");
    }
    let report = judge_all(&session, &problems, args)?;
    if let Some(path) = &args.csv {
        outputs::write(path, |out| sheet::write(&report, out))?;
    }
    session.finish(&report)
}

pub fn judge_all(
    session: &Session,
    problems: &[(LoadedProblem, Vec<Case>)],
    args: &Args,
) -> Result<Report> {
    let shard = args.shard;
    let mut report = Report {
        shard,
        results: Some(Vec::new()),
        ..session.report("judge")
    };
    for (loaded, chosen) in problems {
        session.work_on(&mut report, loaded, |report| {
            if session.is_ready(report, loaded, true) {
                let loaded = &as_asked(loaded, chosen, args, session.options);
                // Students have no vote, so the problem's own solutions say what is right.
                let needs_witnesses = session.options.submissions.is_some()
                    && chosen
                        .iter()
                        .any(|case| case.answer_in(&loaded.problem) == CaseAnswer::Missing);
                let witnesses = if needs_witnesses {
                    loaded.problem.witnesses()
                } else {
                    Vec::new()
                };
                let built = session.prepare(report, loaded, &witnesses)?;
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

/// A problem with no points of its own is marked with one for each case, where marks are wanted.
fn as_asked(
    loaded: &LoadedProblem,
    chosen: &[Case],
    args: &Args,
    options: &Options,
) -> LoadedProblem {
    let mut loaded = loaded.clone();
    let problem = &mut loaded.problem;
    if args.fail_fast {
        problem.stopping = Stopping::AtFailure;
    }
    if problem.scoring.is_none() && (options.submissions.is_some() || args.csv.is_some()) {
        let cases = chosen.iter().map(|case| Member::Case(case.name.clone()));
        problem.scoring = Some(Scoring::one_point_each(cases.collect()).into());
    }
    loaded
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
    report.add_scores(report.problems.len() - 1);
}

pub fn show(session: &Session, report: &mut Report, built: &BuiltProblem) {
    warn_of_unread(report, built);
    warn_of_scores(report, built);
    warn_of_cpython(report, built);
    let options = session.options;
    session.show(report, built, |page, report, problem| {
        if session.is_brief(report, problem) {
            terminal::overview::verdicts(page, report, problem)
        } else if options.submissions.is_some() && !options.verbose && problem.solutions.len() > 1 {
            terminal::class(page, report, problem, &options.repeat())
        } else {
            terminal::judge(page, report, problem, &options.repeat(), options.verbose)
        }
    });
}

/// A solution that passes every case can still lose points, and its verdicts do not show that.
fn warn_of_scores(report: &Report, built: &BuiltProblem) {
    let problem = &built.problem;
    for solution in problem
        .solutions
        .iter()
        .filter(|one| one.handed_in().is_none())
    {
        let Some(row) = report.score_of(&problem.name, &solution.name) else {
            continue;
        };
        let Some((score, most)) = row.score.zip(row.max_score) else {
            continue;
        };
        let mut own = report
            .results_of(&problem.name)
            .filter(|row| row.solution == solution.name);
        let is_meant_to_be_full = solution.expectation == Expectation::default()
            && own.all(|row| row.verdict == Verdict::Ac);
        if score > most + ROUNDING || is_meant_to_be_full && score < most - ROUNDING {
            let message = format!(
                "it is accepted with {} points, where the full score is {}",
                decimal(score),
                decimal(most)
            );
            built.warn(Some(&solution.name), WarningKind::Score, message);
        }
    }
}

fn warn_of_cpython(report: &Report, built: &BuiltProblem) {
    let problem = &built.problem;
    let is_cpython = |name: &str| {
        let own = built.ids().find(|id| *built[*id].name == *name);
        own.and_then(|id| built[id].program())
            .is_some_and(|one| one.program.language == "python")
    };
    let mut slow = report
        .results_of(&problem.name)
        .filter(|row| row.verdict == Verdict::Tle && !row.as_expected);
    if problem.submission_rules.prefers_pypy && slow.any(|row| is_cpython(&row.solution)) {
        let message = "a package's time limit is meant for PyPy, but a solution that was too slow ran under CPython; \
            PyPy is used where it is installed, unless the solution needs a package such as numpy";
        built.warn(None, WarningKind::Machine, message.into());
    }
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
