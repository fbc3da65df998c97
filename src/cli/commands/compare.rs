//! `ladder compare`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::judge;
use crate::cli::options::Options;
use crate::cli::overwrite;
use crate::cli::session::Session;
use crate::compare::{self, BaselinePlan, ComparePlan, Effort};
use crate::judge::BuiltProblem;
use crate::judge::matrix::{self, JudgedCase, Shortcuts};
use crate::process::{self, Counter};
use crate::report::console::Console;
use crate::report::files::tables;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::records::{Report, append};
use crate::text;
use crate::workspace::cases::Case;
use crate::workspace::store::atomic;
use crate::workspace::store::baseline::{self, Baseline};
use crate::workspace::{LoadedProblem, choose};

/// Without `--case`, this many are timed.
const USUAL_CASES: usize = 5;

#[derive(clap::Args)]
pub struct CompareArgs {
    /// A problem's name, a folder of cases, or an ICPC package [default: all problems]
    problem: Option<String>,
    /// Choose the cases to time [default: five, from the smallest to the largest]
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    /// Rank by executed instructions, which a busy machine does not change, in place of time
    #[arg(long)]
    count: bool,
    /// Keep today's sources under this name
    #[arg(long, value_name = "NAME", value_parser = baseline::check_name)]
    save_baseline: Option<String>,
    /// Race each solution against its source in this baseline, and exit 1 if it has regressed
    #[arg(long, value_name = "NAME", value_parser = baseline::check_name)]
    baseline: Option<String>,
    /// The slowdown that counts as a regression
    #[arg(long, value_name = "PERCENT", default_value = "10%", value_parser = parse_percent)]
    threshold: f64,
    /// Write the table as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl CompareArgs {
    /// The files that this command's own flags ask for.
    pub fn outputs(&self) -> impl Iterator<Item = PathBuf> {
        self.markdown.iter().chain(&self.csv).cloned()
    }
}

fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = text
        .trim_end_matches('%')
        .trim()
        .parse()
        .ok()
        .filter(|percent| (0.0..f64::INFINITY).contains(percent));
    percent
        .map(|percent: f64| percent / 100.0)
        .ok_or_else(|| "write it as a percentage, such as 10%".into())
}

pub fn run(args: &CompareArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, args.problem.as_deref())?;
    session.outputs.extend(args.outputs());

    let problems = choose::cases(session.problems(args.problem.as_deref())?, &args.cases)?;
    for (loaded, _) in &problems {
        check_baselines(args, &session, &loaded.problem.name)?;
    }
    let counter = counter(args.count)?;
    let mut report = Report {
        counter: counter.map(|counter| counter.name().into()),
        timings: Some(Vec::new()),
        ..session.report("compare")
    };
    for (loaded, cases) in &problems {
        session.work_on(&mut report, loaded, |report| {
            compare_one(args, &session, report, loaded, cases)
        })?;
    }
    if let Some(path) = &args.markdown {
        overwrite::write_table(path, options.force, |out| {
            tables::write_markdown(&report, out)
        })?;
    }
    if let Some(path) = &args.csv {
        overwrite::write_table(path, options.force, |out| tables::write_csv(&report, out))?;
    }
    session.finish(&report)
}

/// What `--count` counts with, if it was given.
pub fn counter(is_asked: bool) -> Result<Option<&'static Counter>> {
    let found = is_asked.then(Counter::find).transpose();
    found.map_err(|why| anyhow!("--count cannot count here: {why}"))
}

/// Fails before the long work if a baseline could not be read or saved after it.
fn check_baselines(args: &CompareArgs, session: &Session, problem: &str) -> Result<()> {
    if let Some(name) = &args.save_baseline {
        atomic::check_writable(&Baseline::file(&session.workspace, name, problem))?;
    }
    if let Some(name) = &args.baseline {
        let file = Baseline::file(&session.workspace, name, problem);
        if !file.exists() {
            let file = text::shown(&file);
            bail!("{problem} has no baseline {name} ({file}); make it with --save-baseline {name}");
        }
    }
    Ok(())
}

fn compare_one(
    args: &CompareArgs,
    session: &Session,
    report: &mut Report,
    loaded: &LoadedProblem,
    cases: &[Case],
) -> Result<()> {
    if !session.is_ready(report, loaded, true) {
        return Ok(());
    }
    let baseline_file = |name: &str| Baseline::file(&session.workspace, name, &loaded.problem.name);
    let name = args.baseline.as_deref();
    let sources = name
        .map(|name| Baseline::read(&baseline_file(name)))
        .transpose()?;
    let plan = ComparePlan {
        // Beside counts, times are shown only so that the two can be told apart.
        effort: if args.count {
            Effort::QUICK
        } else {
            Effort::FULL
        },
        counter: counter(args.count)?,
        most_cases: if args.cases.is_empty() {
            USUAL_CASES
        } else {
            usize::MAX
        },
        baseline: name
            .zip(sources.as_ref())
            .map(|(name, sources)| BaselinePlan {
                name,
                sources,
                threshold: args.threshold,
            }),
        known_wrong: Vec::new(),
    };
    let built = session.prepare(
        report,
        loaded,
        &judge::witnesses(session.options, loaded, cases),
    )?;
    let judged = matrix::judge(&built, cases, &loaded.cases, Shortcuts::default())?;
    judge::record(report, judged.clone(), cases.len());
    let has_unmet = report
        .problems
        .last()
        .is_some_and(|problem| !report.unmet(problem).is_empty());
    if has_unmet
        || judged
            .iter()
            .flat_map(|case| &case.rows)
            .any(|row| !row.as_expected)
    {
        judge::show(session, report, &built);
    } else {
        session.show(report, &built, |page, _, problem| {
            terminal::unbuilt(page, problem)
        });
    }
    stage(session, report, &built, cases, &judged, &plan)?;
    if let Some(file) = args.save_baseline.as_deref().map(baseline_file) {
        let solutions = built
            .runnable()
            .map(|id| &built[id])
            .filter(|solution| solution.is_chosen);
        Baseline::save(
            &file,
            solutions.map(|solution| (solution.name.to_string(), solution.source.clone())),
        )?;
        let line = format!("baseline: {}", text::shown(&file));
        session
            .console
            .show(|page| page.line(terminal::PLAIN, &line));
    }
    Ok(())
}

pub fn stage(
    session: &Session,
    report: &mut Report,
    built: &BuiltProblem,
    cases: &[Case],
    judged: &[JudgedCase],
    plan: &ComparePlan,
) -> Result<()> {
    let compared = compare::compare(built, cases, judged, plan)?;
    report.machine = Some(process::machine());
    append(&mut report.timings, compared.timings);
    append(&mut report.left_out, compared.left_out);
    if plan.baseline.is_some() {
        append(&mut report.baseline, compared.changes);
    }
    session.show(report, built, |page, report, problem| {
        match session.is_brief(report, problem) {
            true => terminal::overview::ranking(page, report, problem),
            false => terminal::compare(page, report, problem),
        }
    });
    Ok(())
}
