//! Python. Its build compiles the source, so a syntax error is CE, and finds the function.

use crate::language::plan::{
    BuildAttempt, BuildJob, BuildPlan, Debugger, Server, variables, words,
};

const STAGED: &str = "ladder_solution.py";
/// The driver runs `site` itself, where a solution needs it.
const OPTIONS: &str = "-s -S -B -X utf8";

pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let mut files = job.files(&[
        (STAGED, &job.source.text),
        (
            "ladder_build.py",
            include_str!("../drivers/python/ladder_build.py"),
        ),
        (
            "ladder_shape.py",
            include_str!("../drivers/python/ladder_shape.py"),
        ),
        (
            "ladder_load.py",
            include_str!("../drivers/python/ladder_load.py"),
        ),
    ]);
    let mut build = job.tool(&format!("{OPTIONS} -W ignore ladder_build.py"));
    let driver = match job.function {
        None => include_str!("../drivers/python/ladder_program.py"),
        Some(signature) => {
            build.extend([signature.name.clone(), signature.params.len().to_string()]);
            files.insert(
                "ladder.py".into(),
                include_str!("../drivers/python/ladder.py").into(),
            );
            include_str!("../drivers/python/ladder_function.py")
        }
    };
    files.insert("ladder_main.py".into(), driver.into());
    let modules: Vec<&str> = job.source.included.keys().map(String::as_str).collect();
    files.insert("ladder_modules".into(), modules.join("\n"));
    if job.traced {
        files.insert("traced".into(), String::new());
    }
    // Its collector cannot be frozen, and closes no files on the way out.
    let is_pypy = job.toolchain.tool.to_string_lossy().contains("pypy");
    // So that a set's order, and with it a verdict or a generated input, is the same each time.
    let mut env = variables("PYTHONHASHSEED=0");
    env.extend(job.search_variable("PYTHONPATH"));
    if job.is_generator {
        let draws = include_str!("../drivers/python/ladder_draws.py");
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
        lifts_recursion_limit: job.function.is_none(),
        debugger: Some(Debugger::Pdb),
        ..BuildPlan::default()
    })
}
