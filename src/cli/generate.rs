//! `ladder gen`.

use anyhow::{Context, Result, bail};

use super::options::Options;
use super::outputs;
use super::session::Session;
use crate::generate::{Rng, Scale};
use crate::judge::{BuiltProblem, Runner};
use crate::model::problem::Problem;
use crate::model::records::{Conclusion, SCHEMA};
use crate::model::schema::Input;
use crate::report::{self, console::Console};
use crate::stress::{Drawn, draw_auto};
use crate::workspace::{Recipe, case_writer, cases};

/// The size that `auto` stays under when none is given.
const USUAL_SIZE: i64 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or a folder
    problem: Option<String>,
    /// auto, a name under generators/, or a file [default: auto, or the first program]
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

pub fn run(args: &Args, options: &Options, console: &Console) -> Result<Conclusion> {
    let session = Session::open(options, console)?;
    let loaded = session.one_problem(args.problem.as_deref())?;
    let built_problem = BuiltProblem::prepare(
        &session.harness,
        Problem {
            solutions: Vec::new(),
            reference: None,
            ..loaded.problem
        },
        &[],
    )?;
    let (mut runner, interface) = (
        Runner::new(&built_problem),
        &built_problem.problem.interface,
    );
    let input = match &args.case {
        Some(name) => {
            runner
                .load(&cases::choose_one(&loaded.cases, name)?, &[])?
                .0
                .input
        }
        None => generate(args, &mut runner)?,
    };
    console.end_progress();
    if let Some(path) = &options.json {
        let record = serde_json::json!({ "schema": SCHEMA, "seed": args.seed, "input": interface.input_json(&input) });
        outputs::write(path, |out| report::write_json(&record, out))?;
    } else {
        let bytes = match interface.signature() {
            _ if args.yaml => case_writer::case_text(interface, &input, None)
                .context("it is not UTF-8 text, so it cannot be YAML")?
                .into(),
            Some(_) => format!("{}\n", interface.input_json(&input)).into(),
            None => interface.stdin(&input),
        };
        outputs::write("-".as_ref(), |out| out.write_all(&bytes))?;
    }
    Ok(Conclusion::AsExpected)
}

fn generate(args: &Args, runner: &mut Runner) -> Result<Input> {
    let problem = &runner.built_problem.problem;
    let generator = super::stress::generators(problem, args.generator.as_deref())?
        .into_iter()
        .next();
    match generator
        .context("nothing can make inputs; describe `input` in problem.yaml, or give --generator")?
    {
        Some(generator) => {
            let input = runner.generate(
                &Recipe {
                    generator,
                    seed: args.seed,
                    size: args.size.map(i64::unsigned_abs),
                },
                false,
            )?;
            runner.validate(&input)?.map_or(Ok(input), |why| bail!(why))
        }
        None => {
            let schema = problem
                .interface
                .schema()
                .context("auto needs an `input` in problem.yaml")?;
            let scale = match (args.size, schema.main_size()) {
                (Some(value), Some(size)) => Scale::Exactly { size, value },
                (size, _) => Scale::UpTo(size.unwrap_or(USUAL_SIZE)),
            };
            match draw_auto(runner, schema, &mut Rng::new(args.seed, 0), scale)? {
                Drawn::Valid(input, _) => Ok(input),
                Drawn::Refused(count) => {
                    bail!("the validator refused all {count} inputs that auto drew")
                }
                Drawn::Impossible(why) => bail!(why),
            }
        }
    }
}
