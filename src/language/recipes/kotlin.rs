//! Kotlin, for stdin/stdout programs on the JVM.

use super::java;
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan};

const STAGED: &str = "LadderSolution.kt";
const COMPILERS_JVM: &str =
    "-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:-PrintWarnings";

pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    job.require_stdin_program()?;
    let runtime = job.toolchain.runtime.display().to_string();
    let mut build = job.tool(&format!("-nowarn -include-runtime -d program.jar {STAGED}"));
    build.extend(job.other_sources());
    let root = job
        .toolchain
        .tool
        .ancestors()
        .nth(2)
        .unwrap_or("/".as_ref());
    let mut plan = java::on_the_jvm(runtime.clone(), "-jar {dir}/program.jar");
    plan.staged = STAGED.into();
    plan.attempts.push(BuildAttempt {
        files: job.files(&[(STAGED, &job.source.text)]),
        steps: vec![build],
        env: vec![
            ("JAVACMD".into(), runtime),
            // Conda's script finds the compiler by this.
            ("CONDA_PREFIX".into(), root.display().to_string()),
            ("JAVA_OPTS".into(), COMPILERS_JVM.into()),
        ],
        ..BuildAttempt::default()
    });
    Ok(plan)
}
