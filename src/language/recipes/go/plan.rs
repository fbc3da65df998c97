//! The files and the commands that build Go.

use super::{entry, supplied};
use crate::input::Signature;
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan, Diagnosis, variables, words};
use crate::language::recipes::cpp::native::gdb;
use crate::language::source::Source;

const STAGED: &str = "ladder_solution.go";
/// The variables that keep the build from looking for a module, a network or a C compiler.
const SELF_CONTAINED: &str =
    "GO111MODULE=off GOTOOLCHAIN=local GOPROXY=off GOENV=off CGO_ENABLED=0 GOTELEMETRY=off";
const DRIVER: [(&str, &str); 4] = [
    ("ladderdriver/json.go", include_str!("driver/json.go")),
    ("ladderdriver/nodes.go", include_str!("driver/nodes.go")),
    ("ladderdriver/serve.go", include_str!("driver/serve.go")),
    ("ladderdriver/usage.go", include_str!("driver/usage.go")),
];
/// Go has had these functions since 1.21, and solutions take them for granted.
const NEWER_BUILT_INS: &[&str] = &["undefined: min", "undefined: max"];

pub fn plan(job: &BuildJob) -> BuildPlan {
    let mut plan = BuildPlan {
        staged: STAGED.into(),
        run: words("{dir}/program"),
        // Otherwise the collector lets garbage grow as large as the live data, and past the limit.
        env: variables("GOMEMLIMIT={soft_memory}MiB"),
        // Go compiles its standard library at first use, and keeps that in its home.
        keeps_home: true,
        has_background_threads: true,
        reads_unlisted_files: true,
        debugger: Some(gdb("main.main")),
        ..BuildPlan::default()
    };
    match job.function {
        None => plan.attempts.push(attempt(job, &job.source.text, &[])),
        Some(signature) => add_driver(job, signature, &mut plan),
    }
    plan
}

fn add_driver(job: &BuildJob, signature: &Signature, plan: &mut BuildPlan) {
    let (text, inserted) = supplied::completed_source(job);
    plan.inserted.push(inserted);
    let with_main = |main: &str| {
        let mut attempt = attempt(job, &text, &[("ladder_main.go", main)]);
        attempt
            .files
            .extend(DRIVER.map(|(name, text)| (name.into(), text.into())));
        attempt
    };
    match entry::main_file(job, signature) {
        Ok(main) => {
            let older = BuildAttempt {
                only_after: NEWER_BUILT_INS,
                ..with_main(&(main.clone() + &supplied::newer_built_ins(job)))
            };
            plan.attempts = vec![with_main(&main), older];
        }
        Err(unfound) => {
            plan.diagnosis = Some(Diagnosis {
                source_alone: with_main(&format!(
                    "package main\nfunc main() {{}}\n{}",
                    supplied::newer_built_ins(job)
                )),
                unfound: Some(unfound),
            });
        }
    }
}

fn attempt(job: &BuildJob, text: &str, others: &[(&str, &str)]) -> BuildAttempt {
    // Outside a module the language would otherwise be held at version 1.21.
    let unoptimised = if job.is_debugged { " -N -l" } else { "" };
    let mut build = words("{tool} build");
    build.push(format!("-gcflags=-lang={unoptimised}"));
    build.extend(job.setup.flags.clone());
    build.extend(words(&format!("-o program ./{STAGED}")));
    build.extend(job.other_sources());
    build.extend(others.iter().map(|(name, _)| format!("./{name}")));
    BuildAttempt {
        files: job.files(&[&[(STAGED, text)], others].concat()),
        steps: vec![build],
        env: variables(SELF_CONTAINED),
        ..BuildAttempt::default()
    }
}

/// LeetCode has a newer Go than some systems do, and one library beyond the standard one.
pub fn lacks(source: &Source, message: &str) -> Option<String> {
    let mut newer_packages = ["slices", "maps", "cmp", "iter"].into_iter();
    if let Some(package) = newer_packages
        .find(|package| message.contains(&format!("cannot find package \"{package}\"")))
    {
        return Some(format!("it uses the package {package}; install a newer Go"));
    }
    if message.lines().any(is_about_newer_go) {
        return Some("it uses `clear`, or `range` over a number; install Go 1.22 or later".into());
    }
    let library = supplied::OF_GODS.iter().find(|name| {
        message.contains(&format!("undefined: {name}\n"))
            && source.text.contains(&format!("{name}."))
    })?;
    Some(format!(
        "it uses {library} from the gods library, which LeetCode supplies and ladder does not"
    ))
}

fn is_about_newer_go(line: &str) -> bool {
    line.ends_with("undefined: clear")
        || line.contains("cannot range over")
            && (line.ends_with("type int)") || line.ends_with("int constant)"))
}
