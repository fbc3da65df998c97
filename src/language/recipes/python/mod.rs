//! Python. Its build compiles the source, so a syntax error is CE, and finds the function.

mod imports;
mod reading;
mod starter;

pub use self::reading::{is_python_2, needs_cpython};
use crate::language::outline::Syntax;
use crate::language::plan::{
    BuildAttempt, BuildJob, BuildPlan, Debugger, Server, variables, words,
};
use crate::language::recipe::{Functions, Libraries, Recipe};
use crate::language::wire::description;

pub static PYTHON: Recipe = Recipe {
    name: "python",
    other_names: &["python3"],
    extensions: "py py3",
    tool: "python3",
    install: "Python 3.9 or later",
    starter_program: Some(include_str!("program.py.txt")),
    ..ANY_PYTHON
};

pub static PYPY: Recipe = Recipe {
    name: "pypy",
    extensions: "pypy",
    tool: "pypy3",
    install: "PyPy 3.9 or later",
    ..ANY_PYTHON
};

const ANY_PYTHON: Recipe = Recipe {
    has_big_integers: true,
    locate: &["-c", "import sys; print(sys.executable)"],
    plan,
    lacks: |_, message| Some(message.trim().strip_prefix(NOT_INSTALLED)?.into()),
    syntax: Some(Syntax::Python),
    empty_program: Some(""),
    functions: Some(Functions {
        starter: starter::starter,
        declared: reading::declared,
    }),
    libraries: Some(Libraries {
        variables: &["PYTHONPATH"],
        other_extension: Some("py"),
        wanted: imports::wanted,
        roots: imports::roots,
        is_program: reading::is_program,
        stdin_signs: reading::READS,
        ..Libraries::BLANK
    }),
    ..Recipe::BLANK
};

/// The build step starts its message so when a package that LeetCode supplies is missing.
const NOT_INSTALLED: &str = "not installed: ";
const TRACE_CALLS: (&str, &str) = ("ladder.py", include_str!("driver/ladder.py"));
const FUNCTION_DRIVER: [(&str, &str); 2] = [
    ("ladder_nodes.py", include_str!("driver/ladder_nodes.py")),
    ("ladder_usage.py", include_str!("driver/ladder_usage.py")),
];
const STAGED: &str = "ladder_solution.py";
/// The driver runs `site` itself, where a solution needs it.
const OPTIONS: &str = "-s -S -B -X utf8";

fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let mut files = job.files(&[
        (STAGED, &job.source.text),
        ("ladder_build.py", include_str!("driver/ladder_build.py")),
        ("ladder_shape.py", include_str!("driver/ladder_shape.py")),
        ("ladder_load.py", include_str!("driver/ladder_load.py")),
    ]);
    let build = job.tool(&format!("{OPTIONS} -W ignore ladder_build.py"));
    let driver = match job.function {
        None => include_str!("driver/ladder_program.py"),
        Some(signature) => {
            files.extend([description::file(signature)]);
            files.extend(FUNCTION_DRIVER.map(|(name, text)| (name.into(), text.into())));
            include_str!("driver/ladder_function.py")
        }
    };
    files.insert("ladder_main.py".into(), driver.into());
    let modules: Vec<&str> = job.source.included.keys().map(String::as_str).collect();
    files.insert("ladder_modules".into(), modules.join("\n"));
    // A program may have a module of its own by that name.
    let asks_for_trace =
        job.source.text.contains("from ladder import trace") && !files.contains_key(TRACE_CALLS.0);
    if job.function.is_some() || asks_for_trace {
        files.insert(TRACE_CALLS.0.into(), TRACE_CALLS.1.into());
        if !job.traced {
            files.insert("ladder_untraced".into(), String::new());
        }
    }
    // Its collector cannot be frozen, and closes no files on the way out.
    let is_pypy = job.toolchain.tool.to_string_lossy().contains("pypy");
    // So that a set's order, and with it a verdict or a generated input, is the same each time.
    let mut env = variables("PYTHONHASHSEED=0");
    env.extend(job.search_variable("PYTHONPATH"));
    if job.is_solution() && job.function.is_none() {
        env.extend(variables("LADDER_PLAIN_RECURSION=1"));
    }
    if job.is_generator {
        let draws = include_str!("driver/ladder_draws.py");
        files.insert("ladder_draws.py".into(), draws.into());
        env.extend(variables("LADDER_GENERATOR=1"));
    }
    if !job.source.added_path.is_empty() {
        env.push(("LADDER_ADDED_PATH".into(), job.source.added_path.join("\n")));
    }
    Ok(BuildPlan {
        staged: STAGED.into(),
        attempts: vec![BuildAttempt {
            files,
            steps: vec![build],
            ..BuildAttempt::default()
        }],
        run: [job.tool(OPTIONS), words("{dir}/ladder_main.py")].concat(),
        env,
        server: (job.function.is_none() && !is_pypy).then_some(Server::Forking),
        records_draws: job.is_generator,
        has_jit: is_pypy,
        debugger: Some(Debugger::Pdb),
        ..BuildPlan::default()
    })
}
