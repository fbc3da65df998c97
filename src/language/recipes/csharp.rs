//! C#, for stdin/stdout programs under Mono.

use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan, variables, words};
use crate::language::recipe::Recipe;
use crate::text::units::MIB;

pub static CSHARP: Recipe = Recipe {
    name: "csharp",
    extensions: "cs",
    tool: "mcs",
    install: "Mono, with its compiler mcs",
    runtime: Some("mono"),
    also_reads: |_| Some("/etc/mono".into()),
    plan,
    empty_program: Some("class Program { static void Main() {} }"),
    ..Recipe::BLANK
};

const STAGED: &str = "LadderSolution.cs";
const COMPILE: &str =
    "-warn:0 -unsafe -debug -define:ONLINE_JUDGE -r:System.Numerics -out:program.exe";
const MONO_MEMORY: u64 = 64 * MIB;
/// Mono would otherwise open shared memory, and start a debugger when a program crashes.
const CONFINED: &str = "MONO_DISABLE_SHARED_AREA=1 MONO_DEBUG=no-gdb-backtrace";

fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let local = if job.is_debugged { "-define:LOCAL" } else { "" };
    let mut build = job.tool(&format!("{COMPILE} {local} {STAGED}"));
    build.extend(job.other_sources());
    let runtime = job.toolchain.runtime.display().to_string();
    Ok(BuildPlan {
        staged: STAGED.into(),
        attempts: vec![BuildAttempt {
            files: job.files(&[(STAGED, &job.source.text)]),
            steps: vec![build],
            env: variables(CONFINED),
            ..BuildAttempt::default()
        }],
        run: [vec![runtime], words("--debug {dir}/program.exe")].concat(),
        env: variables(CONFINED),
        runtime_memory: MONO_MEMORY,
        has_jit: true,
        reads_unlisted_files: true,
        ..BuildPlan::default()
    })
}
