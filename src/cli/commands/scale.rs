//! `ladder scale`.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::compare::counter;
use crate::cli::many::Work;
use crate::cli::options::Options;
use crate::cli::session::Session;
use crate::compare::{self, Sweep};
use crate::problem::{InputSource, Problem};
use crate::process;
use crate::report::console::Console;
use crate::report::terminal;
use crate::results::conclusion::Conclusion;
use crate::results::findings::Remark;
use crate::results::records::{Report, append};
use crate::text::parse_duration;
use crate::workspace::LoadedProblem;
use crate::workspace::choose::{generator_files, input_sources};

#[derive(clap::Args)]
pub struct ScaleArgs {
    /// Sources, problems' names, folders, zips of cases or globs [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Use only this generator: auto, an adversary such as sorted, or a program with any arguments, as in 'gen.py 10 {seed}'
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    generator: Option<String>,
    /// Sweep this size alone, and hold the others [default: all grow together]
    #[arg(long, value_name = "NAME")]
    size: Option<String>,
    /// Plot executed instructions in place of time
    #[arg(long)]
    count: bool,
    /// The seed that every input is made with
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Roughly how long to spend on each problem; counting instructions gets 10s at least
    #[arg(long = "for", value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    time: Duration,
}

pub fn run(args: &ScaleArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, &args.problems)?;
    session
        .named_programs
        .extend(generator_files(args.generator.as_deref()));
    let problems = session.problems(&args.problems)?;
    let mut report = Report {
        machine: Some(process::machine()),
        counter: counter(args.count)?.map(|counter| counter.name().into()),
        growth: Some(Vec::new()),
        ..session.report("scale")
    };
    let sweeps: Vec<Sweep> = problems
        .iter()
        .map(|loaded| sweep(args, &loaded.problem))
        .collect::<Result<_>>()?;
    session.work_through(
        &mut report,
        &problems,
        Work::Measuring,
        |session, report, at| scale_one(session, report, &problems[at], &sweeps[at]),
    )?;
    session.finish(&report)
}

fn scale_one(
    session: &Session,
    report: &mut Report,
    loaded: &LoadedProblem,
    sweep: &Sweep,
) -> Result<()> {
    if sweep.sources.is_empty() {
        let advice = loaded.problem.how_to_describe().into();
        session.note(
            report,
            loaded,
            Remark::NoGenerator {
                is_for_sizes: true,
                advice,
            },
        );
    } else if session.is_ready(report, loaded, false) {
        let built = session.prepare(report, loaded, &[])?;
        let swept = compare::scale(&built, &loaded.cases, sweep)?;
        append(&mut report.growth, swept.growth);
        append(&mut report.crossovers, swept.crossovers);
        if let Some(problem) = report.problems.last_mut() {
            problem.runs = Some(swept.runs);
        }
        session.show(report, &built, |page, report, problem| {
            terminal::unbuilt(page, problem);
            terminal::scale(page, report, problem);
        });
    }
    Ok(())
}

fn sweep(args: &ScaleArgs, problem: &Problem) -> Result<Sweep> {
    let schema = problem.interface.schema();
    let main_size = schema.and_then(|schema| schema.main_size());
    let named = |name: &String| {
        schema
            .and_then(|schema| schema.size_named(name))
            .with_context(|| format!("{} has no size named {name}", problem.name))
    };
    let size = args.size.as_ref().map(named).transpose()?.or(main_size);
    let mut sources = input_sources(problem, args.generator.as_deref())?;
    if sources
        .iter()
        .filter_map(InputSource::program)
        .any(|one| !one.takes_size())
    {
        bail!("the generator's arguments have no {{size}}, so its inputs would not grow");
    }
    // A program takes only the main size, and `auto` needs some size to set.
    sources.retain(|source| match source {
        InputSource::Program(_) => size == main_size,
        InputSource::Auto | InputSource::Adversary(_) => size.is_some(),
    });
    if sources.is_empty() && size != main_size {
        bail!("a generator program takes only the main size; sweep another with --generator auto");
    }
    Ok(Sweep {
        sources,
        size,
        holds_others: args.size.is_some(),
        seed: args.seed,
        time: args.time,
        counter: counter(args.count)?,
    })
}
