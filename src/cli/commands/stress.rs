//! `ladder stress`.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};

use super::judge;
use crate::cli::many::Work;
use crate::cli::options::{Options, SaveFlags, given_flags};
use crate::cli::outputs;
use crate::cli::past::Past;
use crate::cli::session::Session;
use crate::judge::BuiltProblem;
use crate::judge::matrix::{OldSelves, Shortcuts};
use crate::report::console::Console;
use crate::report::repeat::Repeat;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::findings::Remark;
use crate::results::records::{Report, append};
use crate::results::shard::Shard;
use crate::stress::{self, StressPlan, Stressed};
use crate::text::parse_duration;
use crate::workspace::LoadedProblem;
use crate::workspace::cases::Case;
use crate::workspace::choose::{self, generator_files, input_sources};
use crate::workspace::store::regressions::Regressions;

const USUAL_INPUTS: u64 = 20_000;
const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct StressArgs {
    /// Sources, problems' names, folders, zips of cases or globs [default: all problems; with files for -s and --generator, none is needed]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The same seed gives the same inputs [default: a new one each time, or 0 with --shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs [default: 20000, or 10 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    inputs: Option<u64>,
    /// Stop after this long
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Use only this generator: auto, an adversary such as sorted, or a program with any arguments, as in 'gen.py 10 {seed}'
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    generator: Option<String>,
    /// The solution whose answers are right
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    reference: Option<String>,
    /// Keep the reference to inputs with at most this size, as in n=8; may be repeated
    #[arg(long, value_name = "NAME=N")]
    max: Vec<String>,
    /// Hunt each solution's slowest input, and check no answers [default: 15 seconds for each]
    #[arg(long, conflicts_with = "shard")]
    slowest: bool,
    /// Try only the I-th of N shares of the problems or, where those are few, of the inputs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    saving: SaveFlags,
}

pub fn run(args: &StressArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, &args.problems)?;
    session
        .named_programs
        .extend(generator_files(args.generator.as_deref()));
    let problems = problems(&mut session, args)?;
    let seed = args
        .seed
        .or(args.shard.map(|_| 0))
        .unwrap_or_else(seed_from_clock);
    let mut report = Report {
        shard: args.shard,
        seed: Some(seed),
        inputs: Some(0),
        failures: Some(Vec::new()),
        ..session.report("stress")
    };
    let (inputs, time) = match (args.inputs, args.time) {
        (None, None) if !args.slowest => (Some(USUAL_INPUTS), Some(USUAL_TIME)),
        given => given,
    };
    let problems = choose::references(problems, args.reference.as_deref(), &args.max)?;
    let sources = problems
        .iter()
        .map(|loaded| input_sources(&loaded.problem, args.generator.as_deref()));
    let sources: Vec<_> = sources.collect::<Result<_>>()?;
    let work = if args.slowest {
        Work::Measuring
    } else {
        Work::Checking
    };
    session.work_through(&mut report, &problems, work, |session, report, at| {
        let plan = StressPlan {
            explains_foreseen: true,
            inputs,
            time,
            shard: report.shard_of_each().unwrap_or(Shard::WHOLE),
            ..StressPlan::new(seed, sources[at].clone())
        };
        stress_one(args, session, report, &problems[at], &plan)
    })?;
    outputs::finish(&report, options, &repeat_of(args, &session), console)
}

fn repeat_of(args: &StressArgs, session: &Session) -> Repeat {
    let max = (!args.max.is_empty()).then(|| args.max.join(","));
    let own = [
        ("--generator", &args.generator),
        ("--reference", &args.reference),
        ("--max", &max),
    ];
    let mut repeat = args.saving.repeat(session.options, session.is_in_tree);
    repeat.stress_flags.extend(given_flags(&own));
    repeat
}

fn seed_from_clock() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |time| u64::from(time.subsec_nanos()))
}

/// Programs that are all named by their files need no problem.
fn problems(session: &mut Session, args: &StressArgs) -> Result<Vec<LoadedProblem>> {
    let workspace = &session.workspace;
    let mut solutions = session.options.solutions.iter().map(Path::new).peekable();
    let has_only_loose_files = solutions.peek().is_some()
        && solutions.all(|path| path.is_file() && workspace.problem_around(path).is_none());
    if !args.problems.is_empty() || !has_only_loose_files {
        return session.problems(&args.problems);
    }
    match &args.generator {
        _ if workspace.root.is_none() && workspace.here.join("problem.yaml").exists() => {
            session.problems(&[".".into()])
        }
        Some(_) => session.choose_solutions(vec![LoadedProblem::improvised(&workspace.here)]),
        None if workspace.root.is_some()
            || workspace.has_tree(&|path| session.languages().is_source(path)) =>
        {
            session.problems(&[])
        }
        None => bail!(
            "nothing can make inputs; give --generator FILE, or name a folder that has a problem.yaml"
        ),
    }
}

fn stress_one(
    args: &StressArgs,
    session: &Session,
    report: &mut Report,
    loaded: &LoadedProblem,
    plan: &StressPlan,
) -> Result<()> {
    let past = Past::of(session, loaded)?.filter(|_| !args.slowest);
    if plan.sources.is_empty() {
        let advice = loaded.problem.how_to_describe().into();
        session.note(
            report,
            loaded,
            Remark::NoGenerator {
                is_for_sizes: false,
                advice,
            },
        );
        return Ok(());
    } else if !session.is_ready(report, loaded, false) {
        return Ok(());
    }
    let is_alone = loaded.problem.solutions.len() == 1 || session.options.submissions.is_some();
    let needs_witnesses = is_alone && !args.slowest && past.is_none();
    let witnesses = if needs_witnesses {
        loaded.problem.witnesses()
    } else {
        Vec::new()
    };
    let built = session.prepare(report, loaded, &witnesses)?;
    // The cases decide between two versions, where they can.
    if past.is_some() {
        let (_, judged) = judge::judge_share(
            report,
            &built,
            &loaded.cases,
            &loaded.cases,
            Shortcuts::default(),
        )?;
        judge::record(report, judged, loaded.cases.len());
    }
    let old = past
        .map(|past| past.meet(&built, &loaded.cases))
        .transpose()?;
    judge::show_if_unexpected(session, report, &built);
    let repeat = repeat_of(args, session);
    let keep = args.saving.place(session.options, loaded);
    if args.slowest {
        return hunt(session, report, &built, plan, keep, &repeat);
    }
    let stressed = search(&built, &loaded.cases, plan, keep, old.as_ref())?;
    record(session, report, &built, plan, stressed, &repeat);
    Ok(())
}

fn hunt(
    session: &Session,
    report: &mut Report,
    built: &BuiltProblem,
    plan: &StressPlan,
    keep: Option<&Regressions>,
    repeat: &Repeat,
) -> Result<()> {
    let hunted = stress::hunt_slowest(built, plan, keep)?;
    *report.inputs.get_or_insert(0) += hunted.totals.inputs;
    append(&mut report.slowest, hunted.slowest);
    append(&mut report.failures, hunted.failures);
    session.show(report, built, |page, report, problem| {
        terminal::slowest(page, report, problem);
        terminal::stress(page, report, problem, repeat, session.options.verbose);
    });
    Ok(())
}

pub fn search(
    built: &BuiltProblem,
    cases: &[Case],
    plan: &StressPlan,
    keep: Option<&Regressions>,
    old: Option<&OldSelves>,
) -> Result<Option<Stressed>> {
    match old {
        Some(old) => stress::stress_change(built, cases, plan, keep, old),
        None => stress::stress(built, cases, plan, keep),
    }
}

/// Adds what a search has found to the report, and shows it.
pub fn record(
    session: &Session,
    report: &mut Report,
    built: &BuiltProblem,
    plan: &StressPlan,
    stressed: Option<Stressed>,
    repeat: &Repeat,
) {
    let Some(stressed) = stressed else {
        return session.show(report, built, |_, _, _| {});
    };
    if let Some(not_read) = &built.problem.unconfirmed
        && stressed
            .failures
            .iter()
            .any(|failure| failure.verdict.is_failure() && !failure.foreseen)
    {
        built.note(
            None,
            Remark::Unconfirmed {
                not_read: not_read.clone(),
            },
        );
    }
    report.seed = Some(plan.seed);
    *report.inputs.get_or_insert(0) += stressed.totals.inputs;
    append(&mut report.failures, stressed.failures);
    append(&mut report.disagreements, stressed.disagreements);
    append(&mut report.reached, stressed.reached);
    if let Some(problem) = report.problems.last_mut() {
        problem.stress = Some(stressed.totals);
    }
    session.show(report, built, |page, report, problem| {
        if session.is_brief(report, problem) {
            terminal::overview::counterexamples(page, report, problem)
        } else {
            terminal::stress(page, report, problem, repeat, session.options.verbose)
        }
    });
}
