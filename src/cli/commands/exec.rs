//! `ladder exec`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bytes::Bytes;

use crate::build::OffLimits;
use crate::cli::options::Options;
use crate::cli::outputs;
use crate::cli::session::Session;
use crate::input::Interface;
use crate::judge::exec::{self, Exec, Executed};
use crate::judge::{Build, BuildFor, BuiltProblem, Calling, Judge, Task, inputs};
use crate::problem::{Problem, Solution, Verdict};
use crate::process::Status;
use crate::process::limits::Limits;
use crate::report::console::Console;
use crate::report::findings;
use crate::text::listed;
use crate::workspace::cases::generated;
use crate::workspace::{LoadedProblem, choose};

/// Stand-ins for no limit: the user is watching, and may be typing the input.
const UNLIMITED_TIME: Duration = Duration::from_secs(1 << 30);
const UNLIMITED_OUTPUT: u64 = 1 << 60;
/// A shell reports a death by a signal as its number plus this.
const SIGNAL_BASE: i32 = 128;

#[derive(clap::Args)]
pub struct ExecArgs {
    /// A source file, or a problem with -s
    problem: Option<String>,
    /// Take the input from this case, and not from stdin
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    case: Option<String>,
    /// Build with -g -DLOCAL and the sanitizers, and print the command that starts a debugger
    #[arg(long)]
    debug: bool,
}

/// Gives the exit code, which is the program's own.
pub fn run(args: &ExecArgs, options: &Options, console: &Console) -> Result<u8> {
    if !options.outputs().is_empty() {
        bail!("exec gives no results to write; use judge for --json, --junit or --html");
    }
    let mut session = Session::open(options, console, args.problem.as_slice())?;
    let loaded = session.one_problem(args.problem.as_slice())?;
    let problem = &loaded.problem;
    let solution = only_solution(problem)?;
    let harness = &session.harness;
    let purpose = match args.debug {
        true => BuildFor::Debugger,
        false => BuildFor::Verdicts,
    };
    let off_limits = OffLimits::new(problem, &harness.builder.languages);
    let runnable = match Build::load(harness, problem, &off_limits, solution, purpose)?.1 {
        Build::Ready(runnable) => runnable,
        Build::Unbuilt(Verdict::Ce, why) => {
            let name = &solution.name;
            console.complain("error", &format!("{name} does not build:\n{why}"));
            return Ok(1);
        }
        Build::Unbuilt(_, why) => bail!("{} cannot run: {why}", solution.name),
    };
    let debug_folder = args.debug.then(|| debug_folder(&session, solution));
    let exec = Exec {
        runnable: &runnable,
        payload: payload(args, &session, &loaded)?,
        limits: Limits {
            time: options.time_limit.unwrap_or(UNLIMITED_TIME),
            output: UNLIMITED_OUTPUT,
            ..problem.limits
        },
        debug_folder: debug_folder.as_deref(),
    };
    console.end_progress();
    // A named file is read whole before the program starts, and that wait would look like a hang.
    let awaits_file = exec.payload.is_none() && matches!(runnable.calling, Calling::Files(_));
    if awaits_file && std::io::stdin().is_terminal() {
        eprintln!("type the input, then Ctrl-D");
    }
    let exit_code = exec
        .run(harness)
        .and_then(|executed| report(&executed, solution, console));
    // The command is shown after Ctrl-C too, since an endless loop is worth debugging.
    match exec.debug_command() {
        Some(command) => console.complain("debug", &command),
        None if args.debug => console.complain("note", "no debugger is known for its language"),
        None => {}
    }
    exit_code
}

fn only_solution(problem: &Problem) -> Result<&Solution> {
    let names: Vec<&str> = problem.solutions.iter().map(|one| &*one.name).collect();
    match &problem.solutions[..] {
        [only] => Ok(only),
        [] => bail!("name a source to run, as in `ladder exec a.cpp`"),
        _ => bail!("exec runs one solution; name one of {}", listed(&names)),
    }
}

/// A program with no `--case` gets none, and reads stdin for itself.
fn payload(args: &ExecArgs, session: &Session, loaded: &LoadedProblem) -> Result<Option<Bytes>> {
    let problem = &loaded.problem;
    let case = match (&args.case, &problem.interface, &loaded.cases[..]) {
        (Some(_), ..) if problem.interactor.is_some() || problem.needs_interactor.is_some() => {
            bail!(
                "a case is the interactor's input; `ladder judge --case` shows the conversation, and without --case you play the interactor"
            )
        }
        (Some(name), ..) => choose::one_case(&loaded.cases, name)?,
        (None, Interface::Stdio(_), _) => return Ok(None),
        (None, Interface::Function(..), _) => {
            let piped = match std::io::stdin().is_terminal() {
                true => Vec::new(),
                false => exec::read_stdin()?,
            };
            if piped.trim_ascii().is_empty() {
                let names: Vec<&str> = loaded.cases.iter().map(|case| &*case.name).collect();
                bail!(
                    "a function needs an input; pipe its JSON in, as `ladder gen` prints it, or give --case with one of: {}",
                    listed(&names)
                );
            }
            let input = generated::read_input(&piped, &problem.interface);
            let input = input.context("stdin is not an input of this problem")?;
            return Ok(Some(Task::new(problem, input).payload));
        }
    };
    let built = BuiltProblem::without_solutions(&session.harness, problem)?;
    let task = inputs::load_case(&mut Judge::new(&built, 1), &case, &[])?;
    Ok(Some(task.payload))
}

/// Each source has a folder of its own, which its next run reuses.
fn debug_folder(session: &Session, solution: &Solution) -> PathBuf {
    let path = session.workspace.here.join(&solution.path);
    let digest = blake3::hash(path.as_os_str().as_encoded_bytes()).to_hex();
    session.workspace.store().join("debug").join(&digest[..8])
}

fn report(executed: &Executed, solution: &Solution, console: &Console) -> Result<u8> {
    if let Some(answer) = &executed.answer {
        outputs::write("-".as_ref(), |out| out.write_all(answer))?;
    }
    let hint = executed.lost_file.as_deref().map(findings::lost_file);
    for (label, remark) in [("error", &executed.failure), ("note", &hint)] {
        if let Some(remark) = remark {
            console.complain(label, &format!("{}: {remark}", solution.name));
        }
    }
    Ok(match executed.status {
        Status::Exited(0) if executed.failure.is_some() => 1,
        Status::Exited(code) => code as u8,
        Status::Signalled(signal) => (SIGNAL_BASE + signal) as u8,
    })
}
