//! Rust. A function solution becomes a module, with the code that calls it appended.

mod cargo;
mod crates;
mod entry;
mod imports;
mod nodes;
mod starter;

use std::collections::BTreeMap;

use super::cpp::FORK_SERVER;
use crate::language::entry_point;
use crate::language::literals::with_readable_comments;
use crate::language::outline::{self, Outline, Syntax};
use crate::language::plan::{
    BuildAttempt, BuildJob, BuildPlan, Debugger, Diagnosis, LINKER_FAILED, Server, words,
};
use crate::language::recipe::{Functions, Libraries, Recipe};
use crate::language::source::Source;
use crate::text;

pub static RUST: Recipe = Recipe {
    name: "rust",
    extensions: "rs",
    tool: "rustc",
    flags: "-C opt-level=3",
    install: "Rust, with rustup",
    locate: &["--print", "sysroot"],
    plan,
    lacks,
    has_sanitizers: true,
    syntax: Some(Syntax::Rust),
    empty_program: Some("fn main() {}"),
    starter_program: Some(include_str!("program.rs.txt")),
    functions: Some(Functions {
        starter: starter::starter,
        declared: entry::declared,
    }),
    libraries: Some(Libraries {
        wanted: imports::wanted,
        gather_project: cargo::gather,
        is_program: |text| entry_point::has_main(text, Syntax::Rust),
        ..Libraries::BLANK
    }),
    ..Recipe::BLANK
};

const STAGED: &str = "ladder_solution.rs";
const DRIVER: &str = "ladder_main.rs";
const OUTPUT: &str = "-A warnings --crate-name program --emit link=program,dep-info=program.d";
/// A static program starts three times as fast, but not every system can link one.
const STATIC: &str = "-C target-feature=+crt-static -C relocation-model=static";
/// The fork server is linked after the C library, so what it takes from that is asked for by name.
const FORK_SERVER_NEEDS: &str = "-Wl,-u,__fork,-u,_Fork,-u,syscall";
const FIXED_SEED: (&str, &str) = ("ladder_fixed_seed.c", include_str!("driver/fixed_seed.c"));
const FIXED_SEED_NEEDS: &str = "-Wl,-u,getenv,-u,syscall";
/// This stands for the entry where there is none, so that the source can still be checked.
const NO_ENTRY: &str = "use crate::prelude::*; pub(crate) fn ladder_entry(_: crate::Call) {}";

fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    let mut plan = BuildPlan {
        staged: STAGED.into(),
        support: job
            .source
            .cargo
            .as_ref()
            .map(|project| crates::shared_parts(job, project)),
        run: words("{dir}/program"),
        // rustc lists the sources that it reads, but not the crates that the user's flags name.
        reads_unlisted_files: job
            .language
            .flags
            .iter()
            .any(|flag| flag.starts_with("--extern") || flag.starts_with("-L")),
        is_stateless: !may_keep_state(job.source),
        ..BuildPlan::default()
    };
    let mut files = job.files(&[(STAGED, &job.source.text)]);
    let Some(signature) = job.function else {
        supply_trace_to_program(job, &mut files);
        let mut root = STAGED.to_string();
        if links_with_cc(job) && !job.is_debugged {
            files.insert(FORK_SERVER.0.into(), FORK_SERVER.1.into());
            root += &format!(
                " -C link-arg={} -C link-arg={FORK_SERVER_NEEDS}",
                FORK_SERVER.0
            );
            plan.server = Some(Server::Forking);
        }
        plan.attempts = attempts(job, &files, &root);
        plan.debugger = Some(Debugger::Gdb {
            stop: "program::main".into(),
        });
        return Ok(plan);
    };
    for (_, text) in files.iter_mut().filter(|(name, _)| name.ends_with(".rs")) {
        *text = with_readable_comments(text, Syntax::Rust);
    }
    as_module_of_driver(job, &mut files);
    files.insert(
        "ladder_node_types.rs".into(),
        nodes::definitions(job, signature),
    );
    let with_entry = |entry: &str| {
        let mut files = files.clone();
        files
            .entry(STAGED.into())
            .or_default()
            .push_str(&format!("\n{entry}"));
        attempts(job, &files, DRIVER)
    };
    match entry::find(job, signature) {
        Ok(entry::EntryPoint {
            name,
            code,
            repeats,
        }) => {
            plan.attempts = with_entry(&(code + &nodes::implementations(signature)));
            for attempt in &mut plan.attempts {
                attempt.files.extend([repeats.clone()]);
            }
            plan.debugger = Some(Debugger::Gdb {
                stop: format!("-source {} -function {name}", file_name(job)),
            });
        }
        Err(message) => {
            let guesses = entry::guesses(job, signature);
            plan.attempts = guesses
                .iter()
                .flat_map(|code| with_entry(&(code.clone() + &nodes::implementations(signature))))
                .collect();
            plan.diagnosis = Some(Diagnosis {
                source_alone: with_entry(NO_ENTRY).swap_remove(0),
                unfound: Some(message),
            });
        }
    }
    Ok(plan)
}

fn trace_calls(job: &BuildJob) -> (&'static str, &'static str) {
    let text = match job.traced {
        true => include_str!("driver/trace_on.rs"),
        false => include_str!("driver/trace_off.rs"),
    };
    ("ladder_trace.rs", text)
}

/// A program is its own crate's root, so the line that imports the trace calls must declare them.
fn supply_trace_to_program(job: &BuildJob, files: &mut BTreeMap<String, String>) {
    const IMPORT: &str = "use crate::trace;";
    let text = files.entry(STAGED.into()).or_default();
    let code = format!("\n{}", outline::blank_literals(text, Syntax::Rust));
    if let Some(at) = code.find(&format!("\n{IMPORT}")) {
        let (name, calls) = trace_calls(job);
        let declaration = format!("#[path = {name:?}] mod trace;");
        text.replace_range(at..at + IMPORT.len(), &declaration);
        files.insert(name.into(), calls.into());
    }
}

/// Whatever outlives a call is reached through a `static`, which a crate's macro may hide.
fn may_keep_state(source: &Source) -> bool {
    let declares_static = source.text.replace("'static", "").contains("static");
    declares_static || source.cargo.is_some() || !source.included.is_empty()
}

/// A source is not at fault for a crate that has not been downloaded.
fn lacks(source: &Source, message: &str) -> Option<String> {
    let project = source.cargo.as_ref()?;
    let is_missing = crates::NOT_DOWNLOADED
        .iter()
        .any(|sign| message.contains(sign));
    is_missing.then(|| format!(
        "its crates are not downloaded, and a build has no network; run `cargo fetch` in {}\n{}",
        text::shown(&project.folder),
        message.lines().next().unwrap_or_default()
    ))
}

/// rustc links with the C compiler, which can then compile the fork server on the way.
fn links_with_cc(job: &BuildJob) -> bool {
    let mut flags = job.language.flags.iter();
    !flags.any(|flag| flag.contains("linker") || flag.starts_with("--target"))
}

fn file_name(job: &BuildJob) -> String {
    let name = job.source.path.rsplit('/').next().unwrap_or_default();
    format!("{name:?}")
}

fn attempts(job: &BuildJob, files: &BTreeMap<String, String>, root: &str) -> Vec<BuildAttempt> {
    let mut flags = words(OUTPUT);
    for (applies, more) in [
        (job.sanitize, "-C overflow-checks=on -C debug-assertions=on"),
        (job.is_debugged, "-g -C opt-level=0"),
        // valgrind finds the ends of a call by a function's name.
        (
            !job.is_debugged,
            if job.function.is_some() {
                "-C strip=debuginfo"
            } else {
                "-C strip=symbols"
            },
        ),
        (job.source.cargo.is_some(), crates::FLAGS),
    ] {
        flags.extend(words(more).into_iter().filter(|_| applies));
    }
    let mut files = files.clone();
    if links_with_cc(job) && !job.is_debugged {
        files.insert(FIXED_SEED.0.into(), FIXED_SEED.1.into());
        flags.extend(
            [FIXED_SEED.0, FIXED_SEED_NEEDS].map(|argument| format!("-Clink-arg={argument}")),
        );
    }
    let features = job.source.features.iter();
    flags.extend(features.map(|name| format!("--cfg=feature={name:?}")));
    if job.is_debugged {
        let maps = job.real_paths(&["{dir}", STAGED]);
        flags.extend(maps.map(|map| format!("--remap-path-prefix={map}")));
    }
    let editions = match &job.source.cargo {
        _ if job
            .language
            .flags
            .iter()
            .any(|flag| flag.starts_with("--edition")) =>
        {
            vec![String::new()]
        }
        Some(project) if job.function.is_none() => vec![format!("--edition={}", project.edition)],
        Some(_) | None => words("--edition=2021 --edition=2024"),
    };
    let mut attempts = Vec::new();
    for edition in editions {
        for (linking, only_after) in [(STATIC, &[][..]), ("", LINKER_FAILED)] {
            attempts.push(BuildAttempt {
                files: files.clone(),
                steps: vec![
                    [
                        job.tool(&format!("{edition} {linking} {root}")),
                        flags.clone(),
                    ]
                    .concat(),
                ],
                only_after,
                ..BuildAttempt::default()
            });
        }
    }
    attempts
}

/// Adds the driver's files. A file with its own `main` or modules was a crate's root, and there
/// `crate::` meant the file itself.
fn as_module_of_driver(job: &BuildJob, files: &mut BTreeMap<String, String>) {
    let outline = Outline::new(job.source, Syntax::Rust);
    let mut functions = outline.mentions().into_iter();
    let has_main = functions.any(|found| found.name == "main" && found.scopes.is_empty());
    let lacking = job.lacking_node_classes(nodes::KEYWORDS);
    let is_supplied = |rest: &str| {
        rest.starts_with("trace")
            || lacking.iter().any(|class| rest.starts_with(class.name))
            || rest.starts_with("Solution") && !outline.code.contains("struct Solution")
    };
    if has_main || !job.source.included.is_empty() {
        for (_, text) in files.iter_mut().filter(|(name, _)| name.ends_with(".rs")) {
            let code = outline::blank_literals(text, Syntax::Rust);
            for (at, prefix) in code.rmatch_indices("crate::") {
                if !is_supplied(&code[at + prefix.len()..]) {
                    text.insert_str(at + prefix.len(), "solution::");
                }
            }
        }
    }
    let driver = [
        (DRIVER, include_str!("driver/main.rs")),
        ("ladder_json.rs", include_str!("driver/json.rs")),
        ("ladder_stopwatch.rs", include_str!("driver/stopwatch.rs")),
        ("ladder_calls.rs", include_str!("driver/calls.rs")),
        ("ladder_nodes.rs", include_str!("driver/nodes.rs")),
        trace_calls(job),
    ];
    files.extend(driver.map(|(name, text)| (name.into(), text.into())));
}
