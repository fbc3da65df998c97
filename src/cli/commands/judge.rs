//! `ladder judge`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::cli::many::Work;
use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::cli::{feedback, outputs, overwrite};
use crate::compare;
use crate::judge::BuiltProblem;
use crate::judge::matrix::{self, JudgedCase, Stopping};
use crate::problem::{Expectation, ROUNDING, Solution};
use crate::results::conclusion::Conclusion;
use crate::results::findings::{Doubt, Remark};
use crate::results::records::Report;
use crate::results::shard::Shard;
use crate::workspace::choose;

use crate::judge::matrix::Shortcuts;
use crate::problem::Verdict;
use crate::report::console::Console;
use crate::report::files::{gradescope, sheet};
use crate::report::{findings, terminal, write_json};
use crate::workspace::LoadedProblem;
use crate::workspace::cases::{Case, CaseAnswer};

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// Sources, problems' names, folders, zips of cases or globs [default: all problems]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Choose cases by name, last part, file or glob; may be repeated
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    pub cases: Vec<String>,
    /// Stay, and judge again whatever a saved file affects
    #[arg(long, conflicts_with = "shard")]
    pub watch: bool,
    /// Judge only the I-th of N shares of the problems or, where those are few, of the cases
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop a solution at its first failed case; in a scored problem, for the rest of that group
    #[arg(long)]
    fail_fast: bool,
    /// Write a sheet with a row for each solution: its points, its verdicts, and why it was not judged
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "shard"])]
    csv: Option<PathBuf>,
    /// Start the sheet with a byte-order mark, so that Excel reads names with accents
    #[arg(long, requires = "csv")]
    excel: bool,
    /// Write a page for each submission into DIR: its marks, its failures, and where its time went
    #[arg(long, value_name = "DIR", conflicts_with_all = ["watch", "shard"])]
    feedback: Option<PathBuf>,
    /// Write one submission's results.json for Gradescope
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "shard"])]
    gradescope: Option<PathBuf>,
}

impl JudgeArgs {
    /// The files that this command's own flags ask for.
    pub fn outputs(&self) -> impl Iterator<Item = PathBuf> {
        self.csv.iter().chain(&self.gradescope).cloned()
    }

    fn gives_marks(&self) -> bool {
        self.outputs().next().is_some() || self.feedback.is_some()
    }
}

pub fn run(args: &JudgeArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, &args.problems)?;

    session
        .outputs
        .extend(args.outputs().chain(args.feedback.clone()));
    let problems = choose::cases(session.problems(&args.problems)?, &args.cases)?;
    if args.gives_marks() && problems.len() > 1 {
        bail!("--csv, --feedback and --gradescope are about one problem; name it");
    }
    for (loaded, _) in &problems {
        let solutions = &loaded.problem.solutions;
        if args.gradescope.is_some() && solutions.len() != 1 {
            bail!(
                "--gradescope is about one submission, but there are {}; choose it with -s",
                solutions.len()
            );
        }
        if let Some(folder) = &args.feedback {
            feedback::check_places(folder, solutions, options.force)?;
        }
    }
    let report = judge_all(&session, problems, args)?;
    if let Some(path) = &args.csv {
        overwrite::write_table(path, options.force, |out| {
            out.write_all(if args.excel {
                sheet::BYTE_ORDER_MARK
            } else {
                b""
            })?;
            sheet::write(&report, out)
        })?;
    }
    if let Some(path) = &args.gradescope {
        let results = gradescope::results(&report)
            .context("nothing was judged, so there are no results for Gradescope")?;
        outputs::write(path, |out| write_json(&results, out))?;
    }
    session.finish(&report)
}

pub fn judge_all(
    session: &Session,
    problems: Vec<(LoadedProblem, Vec<Case>)>,
    args: &JudgeArgs,
) -> Result<Report> {
    let wants_marks = session.options.submissions.is_some() || args.gives_marks();
    let shortcuts = Shortcuts {
        stopping: if args.fail_fast {
            Stopping::AtFailure
        } else {
            Stopping::Never
        },
        ..Shortcuts::default()
    };
    let mut report = Report {
        shard: args.shard,
        results: Some(Vec::new()),
        ..session.report("judge")
    };
    let (problems, cases): (Vec<_>, Vec<_>) = problems.into_iter().unzip();
    session.work_through(
        &mut report,
        &problems,
        Work::Judging,
        |session, report, at| {
            let chosen = &cases[at];
            if session.is_ready(report, &problems[at], true) {
                let loaded = &match wants_marks {
                    true => problems[at].clone().with_marks(chosen),
                    false => problems[at].clone(),
                };
                let others = [
                    witnesses(session.options, loaded, chosen),
                    loaded.problem.models.clone(),
                ]
                .concat();
                let built = session.prepare(report, loaded, &others)?;
                let (own, judged) = judge_share(report, &built, chosen, &loaded.cases, shortcuts)?;
                weigh(report, &built, &own, &judged)?;
                record(report, judged, chosen.len());
                show(session, report, &built);
                if let Some(folder) = &args.feedback {
                    feedback::write_pages(session, folder, report, &built, chosen)?;
                }
            }
            Ok(())
        },
    )?;
    Ok(report)
}

/// Gives this shard's share of the `chosen` cases, and the verdicts on those.
pub fn judge_share(
    report: &Report,
    built: &BuiltProblem,
    chosen: &[Case],
    all: &[Case],
    shortcuts: Shortcuts,
) -> Result<(Vec<Case>, Vec<JudgedCase>)> {
    let shard = report.shard_of_each().unwrap_or(Shard::WHOLE);
    let own = (0..).zip(chosen).filter(|(at, _)| shard.has(*at));
    let own: Vec<Case> = own.map(|(_, case)| case.clone()).collect();
    let judged = matrix::judge(built, &own, all, shortcuts)?;
    Ok((own, judged))
}

/// Adds the costs that `within` asks for to the report's newest problem.
pub fn weigh(
    report: &mut Report,
    built: &BuiltProblem,
    cases: &[Case],
    judged: &[JudgedCase],
) -> Result<()> {
    if report.shard_of_each().is_some() && !built.problem.models.is_empty() {
        bail!(
            "`within` weighs all of a group's cases together, so {} cannot be judged in shards",
            built.problem.name
        );
    }
    if let Some(problem) = report.problems.last_mut() {
        problem.costs = compare::weigh(built, cases, judged)?;
    }
    Ok(())
}

/// For a command whose verdicts on the cases are news only if something is wrong.
pub fn show_if_unexpected(session: &Session, report: &mut Report, built: &BuiltProblem) {
    let is_unexpected = report
        .results_of(&built.problem.name)
        .any(|row| !row.as_expected)
        || report
            .problems
            .last()
            .is_some_and(|problem| !report.unmet(problem).is_empty());
    match is_unexpected {
        true => show(session, report, built),
        false => session.show(report, built, |page, _, problem| {
            terminal::unbuilt(page, problem)
        }),
    }
}

/// The solutions that vote without being chosen. Students have no vote, and a regression that was
/// saved without an answer must be voted on again. `--since` leaves out those that are unchanged.
pub fn witnesses(options: &Options, loaded: &LoadedProblem, cases: &[Case]) -> Vec<Solution> {
    let needs_them = |case: &Case| {
        case.answer_in(&loaded.problem) == CaseAnswer::Missing
            && (options.submissions.is_some()
                || options.since.is_some()
                || loaded
                    .regressions
                    .folders()
                    .iter()
                    .any(|saved| case.file().starts_with(saved)))
    };
    match cases.iter().any(needs_them) {
        true => loaded.problem.witnesses(),
        false => Vec::new(),
    }
}

/// Adds the verdicts to the report's newest problem.
pub fn record(report: &mut Report, judged: Vec<JudgedCase>, chosen_count: usize) {
    let Some(problem) = report.problems.last_mut() else {
        return;
    };
    problem.chosen_count = chosen_count;
    let results = report.results.get_or_insert_default();
    results.reserve_exact(judged.iter().map(|case| case.rows.len()).sum());
    for mut case in judged {
        if let Some(cause) = &case.set_aside {
            for row in case
                .rows
                .iter_mut()
                .filter(|row| row.verdict == Verdict::Unchecked)
            {
                row.detail.get_or_insert_default().message = findings::why_set_aside(cause);
            }
        }
        problem.cases.push(case.record);
        results.extend(case.rows);
    }
    report.add_scores(report.problems.len() - 1);
}

pub fn show(session: &Session, report: &mut Report, built: &BuiltProblem) {
    note_odd_scores(report, built);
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
fn note_odd_scores(report: &Report, built: &BuiltProblem) {
    let problem = &built.problem;
    for solution in &problem.solutions {
        let Some(row) = report.score_of(&problem.name, &solution.name) else {
            continue;
        };
        let Some((score, full)) = row.score.zip(row.max_score) else {
            continue;
        };
        let mut own = report
            .results_of(&problem.name)
            .filter(|row| row.solution == solution.name);
        let is_meant_to_be_full = solution.handed_in().is_none()
            && solution.expectation == Expectation::default()
            && problem.models.is_empty()
            && own.all(|row| row.verdict == Verdict::Ac);
        if score > full + ROUNDING {
            built.note(Some(&solution.name), Doubt::ScoreAboveFull { score, full });
        } else if is_meant_to_be_full && score < full - ROUNDING {
            built.note(Some(&solution.name), Remark::ScoreBelowFull { score, full });
        }
    }
}
