//! `ladder compare`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::judge;
use crate::cli::many::Work;
use crate::cli::options::Options;
use crate::cli::overwrite;
use crate::cli::past::{self, Past};
use crate::cli::session::Session;
use crate::compare::{self, Bar, BaselinePlan, ComparePlan, Effort, OwnInputs, StoredCases};
use crate::judge::BuiltProblem;
use crate::judge::inputs::{Ruler, Spans};
use crate::judge::matrix::qualify::has_answer;
use crate::judge::matrix::{self, JudgedCase, Shortcuts};
use crate::problem::{InputSource, Problem};
use crate::process::{self, Counter};
use crate::report::console::Console;
use crate::report::files::tables;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::records::{CaseResult, Report, append};
use crate::text;
use crate::workspace::cases::Case;
use crate::workspace::store::atomic;
use crate::workspace::store::baseline::{self, Baseline};
use crate::workspace::{LoadedProblem, choose};
use anyhow::Context;
use std::collections::HashSet;
use std::time::Duration;

/// Without `--case`, this many are timed.
const USUAL_CASES: usize = 5;
const USUAL_SHAPES: usize = 2;
/// A generated input is as large as it can be while a solution takes no longer than this.
pub const BEARABLE: Duration = Duration::from_millis(150);
/// valgrind makes a run about a hundred times as long.
const BEARABLE_UNDER_VALGRIND: Duration = Duration::from_millis(15);
const USUAL_TIME_UNDER_VALGRIND: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct CompareArgs {
    /// Sources, problems' names, folders, zips of cases or globs [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Choose the cases to time [default: five, or generated inputs if the cases are small]
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    /// Time generated inputs of this size [default: the largest that the solutions can bear]
    #[arg(long, value_name = "N", conflicts_with = "cases", value_parser = clap::value_parser!(i64).range(1..))]
    size: Option<i64>,
    /// Time only this generator's inputs: auto, an adversary such as sorted, or a program with any arguments
    #[arg(
        long,
        value_name = "NAME|FILE",
        allow_hyphen_values = true,
        conflicts_with = "cases"
    )]
    generator: Option<String>,
    /// Show each solution's dearest lines, and what makes it slower than the fastest
    #[arg(long)]
    why: bool,
    /// Roughly the longest to spend on each problem [default: 60s with --count or --why, unless there is a --baseline]
    #[arg(long = "for", value_name = "TIME", value_parser = text::parse_duration)]
    time: Option<Duration>,
    /// Rank by executed instructions, which a busy machine does not change, in place of time
    #[arg(long)]
    count: bool,
    /// Keep today's sources under this name
    #[arg(long, value_name = "NAME", value_parser = baseline::check_name)]
    save_baseline: Option<String>,
    /// Race each solution against its source in this baseline, and exit 1 if it has regressed
    #[arg(long, value_name = "NAME", value_parser = baseline::check_name, conflicts_with = "since")]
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
    let mut session = Session::open(options, console, &args.problems)?;
    session.outputs.extend(args.outputs());
    session
        .named_programs
        .extend(choose::generator_files(args.generator.as_deref()));

    let problems = choose::cases(session.problems(&args.problems)?, &args.cases)?;
    for (loaded, _) in &problems {
        check_baselines(args, &session, &loaded.problem.name)?;
    }
    let counter = counter(args.count)?;
    let mut report = Report {
        counter: counter.map(|counter| counter.name().into()),
        timings: Some(Vec::new()),
        ..session.report("compare")
    };
    let (problems, cases): (Vec<_>, Vec<_>) = problems.into_iter().unzip();
    session.work_through(
        &mut report,
        &problems,
        Work::Measuring,
        |session, report, at| compare_one(args, session, report, &problems[at], &cases[at]),
    )?;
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

/// The source that `--generator` names, or the one that `--size` is for.
fn named_source(args: &CompareArgs, problem: &Problem) -> Result<InputSource> {
    let highest = Ruler::new(problem).highest_allowed();
    if let Some((size, highest)) = args
        .size
        .zip(highest)
        .filter(|(size, highest)| size > highest)
    {
        bail!(
            "--size is {size}, but no size of {} goes past {highest}",
            problem.name
        );
    }
    let sources = choose::input_sources(problem, args.generator.as_deref())?;
    let advice = || {
        format!(
            "nothing can make inputs; {}, or give --generator",
            problem.how_to_describe()
        )
    };
    sources.into_iter().next().with_context(advice)
}

fn compare_one(
    args: &CompareArgs,
    session: &Session,
    report: &mut Report,
    loaded: &LoadedProblem,
    cases: &[Case],
) -> Result<()> {
    let asks_for_inputs = args.size.is_some() || args.generator.is_some();
    let can_make_inputs = Ruler::new(&loaded.problem).falls_far_short(&Spans::default());
    if !session.is_ready(report, loaded, !asks_for_inputs && !can_make_inputs) {
        return Ok(());
    }
    let baseline_file = |name: &str| Baseline::file(&session.workspace, name, &loaded.problem.name);
    let saved = args
        .baseline
        .as_deref()
        .map(|name| Baseline::read(&baseline_file(name)))
        .transpose()?;
    let past = Past::of(session, loaded)?;
    let is_gate = saved.is_some() || past.is_some();
    let uses_valgrind = args.count || args.why;
    let mut plan = ComparePlan {
        // Beside counts and profiles, times need only show who is ahead.
        effort: if args.count || args.why && !is_gate {
            Effort::QUICK
        } else {
            Effort::FULL
        },
        counter: counter(args.count)?,
        cases: match (asks_for_inputs, &args.cases[..]) {
            (true, _) => StoredCases::None,
            (false, []) => StoredCases::Spread(USUAL_CASES),
            (false, _) => StoredCases::All,
        },
        own_inputs: OwnInputs {
            source: if asks_for_inputs {
                named_source(args, &loaded.problem)?
            } else {
                InputSource::Auto
            },
            size: args.size,
            shapes: match (&args.generator, uses_valgrind) {
                (Some(_), _) => 0,
                (None, true) => 1,
                (None, false) => USUAL_SHAPES,
            },
            bearable: if uses_valgrind {
                BEARABLE_UNDER_VALGRIND
            } else {
                BEARABLE
            },
        },
        asks_why: args.why,
        // A gate that ran out of time would fail for a slow machine.
        time: args
            .time
            .or((uses_valgrind && !is_gate).then_some(USUAL_TIME_UNDER_VALGRIND)),
        baseline: None,
        known_wrong: Vec::new(),
    };
    let built = session.prepare(
        report,
        loaded,
        &judge::witnesses(session.options, loaded, cases),
    )?;
    let mut judged = matrix::judge(&built, cases, &loaded.cases, Shortcuts::default())?;
    let others = judge_others(&built, loaded, cases)?;
    let is_wrong = |row: &CaseResult| {
        !row.as_expected && row.verdict.is_failure() && !row.verdict.is_over_limit()
    };
    let mut shown = judged.clone();
    shown.extend(
        others
            .iter()
            .filter(|case| case.rows.iter().any(is_wrong))
            .cloned(),
    );
    let count = shown.len();
    judge::record(report, shown, count);
    judged.extend(others);
    let old = past
        .map(|past| past.meet(&built, &loaded.cases))
        .transpose()?;
    judge::show_if_unexpected(session, report, &built);
    let sources = saved.or_else(|| past::baseline(&built, old.as_ref()?, &[]));
    let name = args.baseline.as_ref().or(session.options.since.as_ref());
    plan.baseline = name
        .zip(sources.as_ref())
        .map(|(name, sources)| BaselinePlan {
            name,
            sources,
            is_revision: old.is_some(),
            bar: Bar::Threshold(args.threshold),
        });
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

/// A solution that is wrong on a case that was not chosen must not be ranked either.
fn judge_others(
    built: &BuiltProblem,
    loaded: &LoadedProblem,
    chosen: &[Case],
) -> Result<Vec<JudgedCase>> {
    let chosen: HashSet<&str> = chosen.iter().map(|case| &*case.name).collect();
    let others = loaded
        .cases
        .iter()
        .filter(|case| !chosen.contains(&*case.name) && has_answer(built, case));
    let shortcuts = Shortcuts {
        remembers_timeouts: true,
        ..Shortcuts::default()
    };
    match &Vec::from_iter(others.cloned())[..] {
        [] => Ok(Vec::new()),
        others => matrix::judge(built, others, &loaded.cases, shortcuts),
    }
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
    if plan.asks_why {
        append(&mut report.profile, compared.profiles);
        append(&mut report.causes, compared.causes);
    }
    if let Some(problem) = report.problems.last_mut() {
        problem.runs =
            (compared.runs.checked + compared.runs.unchecked > 0).then_some(compared.runs);
    }
    if plan.baseline.is_some() {
        append(&mut report.baseline, compared.changes);
    }
    session.show(report, built, |page, report, problem| {
        match session.is_brief(report, problem) {
            true => terminal::overview::ranking(page, report, problem),
            false => terminal::compare(page, report, problem),
        }
        terminal::why(page, report, problem);
    });
    Ok(())
}
