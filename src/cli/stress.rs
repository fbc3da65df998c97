//! `ladder stress`.

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};

use super::options::Options;
use super::session::Session;
use crate::judge::BuiltProblem;
use crate::model::limits::parse_duration;
use crate::model::problem::{Generator, Problem};
use crate::model::records::{Conclusion, Report, Warning, append};
use crate::model::shard::Shard;
use crate::report::console::Console;
use crate::report::terminal::{self, Repeat};
use crate::stress::{self, StressPlan};
use crate::workspace::regressions::Regressions;
use crate::workspace::{LoadedProblem, select};

const USUAL_INPUTS: u64 = 20_000;
const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or a folder [default: all problems; with files for -s and --generator, none is needed]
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
    /// Use only this generator: auto, a name under generators/, or a file
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    generator: Option<String>,
    /// The solution whose answers are right
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    reference: Option<String>,
    /// Try only the I-th of N shares of the inputs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Report counterexamples without saving them
    #[arg(long)]
    no_save: bool,
}

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open(options, console)?;
    let clock = || {
        SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| u64::from(time.subsec_nanos()))
    };
    let seed = args.seed.or(args.shard.map(|_| 0)).unwrap_or_else(clock);
    let mut report = Report {
        shard: args.shard,
        seed: Some(seed),
        inputs: Some(0),
        failures: Some(Vec::new()),
        ..Report::of("stress")
    };
    let repeat = options.repeat(&[
        ("--generator", &args.generator),
        ("--reference", &args.reference),
    ]);
    let is_bounded = args.inputs.is_some() || args.time.is_some();
    for mut loaded in problems(&session, args)? {
        let problem = &mut loaded.problem;
        if let Some(written) = &args.reference {
            problem.reference = Some(select::reference(
                &[problem.solutions.clone(), problem.unchosen.clone()].concat(),
                written,
            )?);
        }
        let plan = StressPlan {
            seed,
            inputs: if is_bounded {
                args.inputs
            } else {
                Some(USUAL_INPUTS)
            },
            time: if is_bounded {
                args.time
            } else {
                Some(USUAL_TIME)
            },
            shard: args.shard.unwrap_or(Shard::WHOLE),
            generators: generators(problem, args.generator.as_deref())?,
        };
        if plan.generators.is_empty() {
            let message =
                "nothing can make inputs; describe `input` in problem.yaml, or give --generator"
                    .into();
            session.warn(
                &mut report,
                vec![Warning::new(&problem.name, None, "no-generator", message)],
            );
        } else if session.is_ready(&mut report, &loaded, false) {
            let needs_witnesses =
                loaded.problem.reference.is_none() && loaded.problem.solutions.len() == 1;
            let built_problem = session.prepare(
                &mut report,
                &loaded,
                if needs_witnesses {
                    &loaded.problem.unchosen
                } else {
                    &[]
                },
            )?;
            session.show(&mut report, &built_problem, |page, _, problem| {
                terminal::unbuilt(page, problem)
            });
            stage(
                &session,
                &mut report,
                &built_problem,
                &plan,
                (!args.no_save).then_some(&loaded.regressions),
                &repeat,
            )?;
        }
    }
    session.finish(&report)
}

/// Programs that are all named by their files need no problem.
fn problems(session: &Session, args: &Args) -> Result<Vec<LoadedProblem>> {
    let (workspace, solutions) = (&session.workspace, &session.options.solutions);
    let is_loose_file = |path: &String| {
        Path::new(path).is_file() && workspace.problem_around(Path::new(path)).is_none()
    };
    if args.problem.is_some() || solutions.is_empty() || !solutions.iter().all(is_loose_file) {
        return session.problems(args.problem.as_deref());
    }
    match &args.generator {
        _ if workspace.root.is_none() && workspace.here.join("problem.yaml").exists() => {
            session.problems(Some("."))
        }
        Some(_) => session.choose_solutions(vec![workspace.improvise()]),
        None if workspace.root.is_some() => session.problems(None),
        None => bail!(
            "nothing can make inputs; give --generator FILE, or name a folder that has a problem.yaml"
        ),
    }
}

/// The named generator, or else `auto` (as `None`) and every program.
pub fn generators(problem: &Problem, named: Option<&str>) -> Result<Vec<Option<Generator>>> {
    let auto = problem.interface.schema().map(|_| None);
    match named {
        Some(written) => Ok(vec![select::generator(problem, written)?]),
        None => Ok(auto
            .into_iter()
            .chain(problem.generators.iter().cloned().map(Some))
            .collect()),
    }
}

pub fn stage(
    session: &Session,
    report: &mut Report,
    built_problem: &BuiltProblem,
    plan: &StressPlan,
    keep: Option<&Regressions>,
    repeat: &Repeat,
) -> Result<()> {
    let stressed = stress::stress(built_problem, plan, keep)?;
    report.seed = Some(plan.seed);
    *report.inputs.get_or_insert(0) += stressed.totals.inputs;
    append(&mut report.failures, stressed.failures);
    append(&mut report.disagreements, stressed.disagreements);
    if let Some(problem) = report.problems.last_mut() {
        problem.stress = Some(stressed.totals);
    }
    session.show(report, built_problem, |page, report, problem| {
        terminal::stress(page, report, problem, repeat, session.options.verbose)
    });
    Ok(())
}
