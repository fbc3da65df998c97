//! `ladder gen`.

use anyhow::{Context, Result, bail};

use crate::cli::options::Options;
use crate::cli::outputs;
use crate::cli::session::Session;
use crate::input::{Input, Interface, Scale};
use crate::judge::inputs::{self, Made};
use crate::judge::{BuiltProblem, Judge, Task};
use crate::problem::InputSource;
use crate::report;
use crate::report::console::Console;
use crate::results::conclusion::Conclusion;
use crate::results::records::SCHEMA;
use crate::text::MIB;
use crate::workspace::LARGEST_YAML;
use crate::workspace::cases::case_writer;
use crate::workspace::choose::{self, input_sources};

/// The size that `auto` stays under when none is given.
const USUAL_SIZE: i64 = 10;

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// A source file, a problem's name or a folder
    problem: Option<String>,
    /// auto, an adversary such as sorted, or a program with any arguments, as in 'gen.py 10 {seed}' [default: auto, or the first program]
    #[arg(long, value_name = "NAME|FILE", allow_hyphen_values = true)]
    generator: Option<String>,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The main size
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..))]
    size: Option<i64>,
    /// Print this case's input instead
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, conflicts_with_all = ["generator", "seed", "size"])]
    case: Option<String>,
    /// Print it as a case file, not as a function's JSON or a program's stdin
    #[arg(long)]
    yaml: bool,
}

pub fn run(args: &GenerateArgs, options: &Options, console: &Console) -> Result<Conclusion> {
    let mut session = Session::open(options, console, args.problem.as_slice())?;
    let loaded = session.one_problem(args.problem.as_slice())?;
    let built = BuiltProblem::without_solutions(&session.harness, &loaded.problem)?;
    let mut judge = Judge::new(&built, 1);
    let Task { input, payload, .. } = match &args.case {
        Some(name) => inputs::load_case(&mut judge, &choose::one_case(&loaded.cases, name)?, &[])?,
        None => generate(args, &mut judge)?,
    };
    console.end_progress();
    let interface = &built.problem.interface;
    if let Some(path) = &options.json {
        let record = serde_json::json!({ "schema": SCHEMA, "seed": args.seed, "input": interface.input_json(&input) });
        outputs::write(path, |out| report::write_json(&record, out))?;
    } else {
        let bytes = match interface {
            _ if args.yaml => readable_case(interface, &input)?.into(),
            Interface::Function(..) => format!("{}\n", interface.input_json(&input)).into(),
            Interface::Stdio(_) => payload,
        };
        outputs::write("-".as_ref(), |out| out.write_all(&bytes))?;
    }
    Ok(Conclusion::AsExpected)
}

fn readable_case(interface: &Interface, input: &Input) -> Result<String> {
    let text = case_writer::case_text(interface, input, None)
        .context("it is not UTF-8 text, so it cannot be YAML")?;
    if text.len() as u64 > LARGEST_YAML {
        bail!(
            "the case would be over the {} MiB limit for YAML; give a smaller --size, or have a case `generate:` it from a generator program",
            LARGEST_YAML / MIB
        );
    }
    Ok(text)
}

fn generate(args: &GenerateArgs, judge: &mut Judge) -> Result<Task> {
    let problem = &judge.built.problem;
    let sources = input_sources(problem, args.generator.as_deref())?;
    let source = sources.first().with_context(|| {
        format!(
            "nothing can make inputs; {}, or give --generator",
            problem.how_to_describe()
        )
    })?;
    let main_size = problem
        .interface
        .schema()
        .and_then(|schema| schema.main_size());
    let scale = match (args.size, main_size) {
        (Some(value), Some(size)) => Scale::Exactly { size, value },
        (size, _) => Scale::UpTo(size.unwrap_or(USUAL_SIZE)),
    };
    let size = args.size.map(i64::unsigned_abs);
    match (
        inputs::make_from_seed(judge, source, args.seed, scale, size)?,
        source,
    ) {
        (Made::Task(task, _), _) => Ok(task),
        (Made::Refused { refused, .. }, InputSource::Auto | InputSource::Adversary(_)) => {
            bail!(
                "the validator refused all {refused} inputs that {} drew",
                source.name()
            )
        }
        (Made::Refused { why, .. } | Made::Impossible(why), _) => bail!(why),
    }
}
