//! `ladder stress`.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};

use crate::cli::options::{Options, SaveFlags, given_flags};
use crate::cli::outputs;
use crate::cli::session::Session;
use crate::judge::BuiltProblem;
use crate::report::console::Console;
use crate::report::repeat::Repeat;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::findings::Remark;
use crate::results::records::{Report, append};
use crate::results::shard::Shard;
use crate::stress::{self, StressPlan};
use crate::text::parse_duration;
use crate::workspace::LoadedProblem;
use crate::workspace::choose::{generator_files, input_sources};
use crate::workspace::store::regressions::Regressions;

const USUAL_INPUTS: u64 = 20_000;
const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct StressArgs {
    /// A source file, a problem's name or a folder [default: all problems; with files for -s and --generator, none is needed]
    problem: Option<String>,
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
    /// Try only the I-th of N shares of the inputs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    saving: SaveFlags,
}

pub fn run(args: &StressArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, args.problem.as_deref())?;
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
    for loaded in problems {
        let loaded = loaded.with_reference(args.reference.as_deref(), &args.max)?;
        let plan = StressPlan {
            explains_foreseen: true,
            inputs,
            time,
            shard: args.shard.unwrap_or(Shard::WHOLE),
            ..StressPlan::new(
                seed,
                input_sources(&loaded.problem, args.generator.as_deref())?,
            )
        };
        session.work_on(&mut report, &loaded, |report| {
            stress_one(args, &session, report, &loaded, &plan)
        })?;
    }
    outputs::finish(&report, options, &repeat_of(args, options), console)
}

fn repeat_of(args: &StressArgs, options: &Options) -> Repeat {
    let max = (!args.max.is_empty()).then(|| args.max.join(","));
    let own = [
        ("--generator", &args.generator),
        ("--reference", &args.reference),
        ("--max", &max),
    ];
    Repeat {
        stress_flags: given_flags(&own).collect(),
        ..args.saving.repeat(options)
    }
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
    if args.problem.is_some() || !has_only_loose_files {
        return session.problems(args.problem.as_deref());
    }
    match &args.generator {
        _ if workspace.root.is_none() && workspace.here.join("problem.yaml").exists() => {
            session.problems(Some("."))
        }
        Some(_) => session.choose_solutions(vec![LoadedProblem::improvised(&workspace.here)]),
        None if workspace.root.is_some() => session.problems(None),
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
    } else if session.is_ready(report, loaded, false) {
        let mut witnesses = loaded.problem.witnesses();
        let has_voters =
            loaded.problem.solutions.len() > 1 && session.options.submissions.is_none();
        if has_voters || args.slowest {
            witnesses.clear();
        }
        let built = session.prepare(report, loaded, &witnesses)?;
        session.show(report, &built, |page, _, problem| {
            terminal::unbuilt(page, problem)
        });
        let repeat = repeat_of(args, session.options);
        let keep = args.saving.place(session.options, loaded);
        if args.slowest {
            return hunt(session, report, &built, plan, keep, &repeat);
        }
        stage(session, report, &built, loaded, plan, keep, &repeat)?;
    }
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

pub fn stage(
    session: &Session,
    report: &mut Report,
    built: &BuiltProblem,
    loaded: &LoadedProblem,
    plan: &StressPlan,
    keep: Option<&Regressions>,
    repeat: &Repeat,
) -> Result<()> {
    let Some(stressed) = stress::stress(built, &loaded.cases, plan, keep)? else {
        session.show(report, built, |_, _, _| {});
        return Ok(());
    };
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
    Ok(())
}
