//! Kotlin, for stdin/stdout programs on the JVM.

use regex::Regex;

use super::java;
use crate::language::outline::{Syntax, blank_literals};
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan};
use crate::language::recipe::Recipe;

pub static KOTLIN: Recipe = Recipe {
    name: "kotlin",
    extensions: "kt",
    tool: "kotlinc",
    install: "Kotlin and a JDK",
    runtime: Some("java"),
    plan,
    lacks: |_, message| {
        let is_too_old = message.contains("unresolved reference: readln");
        is_too_old.then(|| "it calls readln; install Kotlin 1.6 or later".into())
    },
    empty_program: Some("fun main() {}"),
    ..Recipe::BLANK
};

const STAGED: &str = "LadderSolution.kt";
const COMPILERS_JVM: &str =
    "-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:-PrintWarnings";

fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let runtime = job.toolchain.runtime.display().to_string();
    let mut build = job.tool(&format!("-nowarn -include-runtime -d program.jar {STAGED}"));
    build.extend(job.other_sources());
    let root = job
        .toolchain
        .tool
        .ancestors()
        .nth(2)
        .unwrap_or("/".as_ref());
    let start = match class_of_static_main(&job.source.text) {
        Some(class) => format!("-cp {{dir}}/program.jar {class}"),
        None => "-jar {dir}/program.jar".into(),
    };
    let mut plan = java::on_the_jvm(runtime.clone(), &start);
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

/// Older compilers name only a top-level `main` in the jar, and not one that is marked `@JvmStatic`.
fn class_of_static_main(text: &str) -> Option<String> {
    let code = blank_literals(text, Syntax::Java);
    let main = Regex::new(r"@JvmStatic\s+(public\s+)?fun\s+main\b")
        .ok()?
        .find(&code)?;
    let before = &code[..main.start()];
    let is_outermost =
        |at: usize| before[..at].matches('{').count() == before[..at].matches('}').count();
    let declarations = Regex::new(r"\b(?:object|class)\s+(\w+)").ok()?;
    let outermost = declarations
        .captures_iter(before)
        .filter(|found| is_outermost(found.get_match().start()));
    let class = outermost.last()?[1].to_string();
    Some(
        match Regex::new(r"\bpackage\s+([\w.]+)").ok()?.captures(before) {
            Some(package) => format!("{}.{class}", &package[1]),
            None => class,
        },
    )
}
