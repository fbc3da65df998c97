//! Go, for stdin/stdout programs.

use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan, Debugger, variables, words};

const STAGED: &str = "ladder_solution.go";
/// These keep the build from looking for a module, a network or a C compiler.
const SELF_CONTAINED: &str =
    "GO111MODULE=off GOTOOLCHAIN=local GOPROXY=off GOENV=off CGO_ENABLED=0 GOTELEMETRY=off";

pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    job.require_stdin_program()?;
    let mut build = [words("{tool} build"), job.language.flags.clone()].concat();
    if job.is_debugged {
        build.push("-gcflags=-N -l".into());
    }
    build.extend(words(&format!("-o program ./{STAGED}")));
    build.extend(job.other_sources());
    Ok(BuildPlan {
        staged: STAGED.into(),
        attempts: vec![BuildAttempt {
            files: job.files(&[(STAGED, &job.source.text)]),
            steps: vec![build],
            env: variables(SELF_CONTAINED),
            ..BuildAttempt::default()
        }],
        run: words("{dir}/program"),
        // Otherwise the collector lets garbage grow as large as the live data, and past the limit.
        env: variables("GOMEMLIMIT={soft_memory}MiB"),
        // Go compiles its standard library at first use, and keeps that in its home.
        keeps_home: true,
        reads_unlisted_files: true,
        debugger: Some(Debugger::Gdb {
            stop: "main.main".into(),
        }),
        ..BuildPlan::default()
    })
}
