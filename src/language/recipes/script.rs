//! A package's validator that is a folder with its own `build` or `run` script.

use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan};
use crate::language::recipe::Recipe;
use crate::language::source::Source;
use crate::language::source_file::read_text;
use crate::text;

pub static SCRIPT: Recipe = Recipe {
    name: "shell script",
    tool: "sh",
    install: "a POSIX shell",
    plan,
    ..Recipe::BLANK
};

const SCRIPTS: [&str; 2] = ["build", "run"];
/// Scripts end with `chmod +x run`, which the sandbox would refuse and the harness makes needless.
const IDLE_CHMOD: (&str, &str) = ("ladder_tools/chmod", "#!/bin/sh\n");
const BUILD: &str = r#"PATH="$PWD/ladder_tools:/usr/local/bin:/usr/bin:/bin" ./build"#;
const CHECK: &str = "test -f run || { echo 'the build script left no file named run'; exit 1; }";

pub fn is_scripted(folder: &Path) -> bool {
    SCRIPTS.iter().any(|script| folder.join(script).is_file())
}

/// Only the scripts know which files matter, so all of them are taken.
pub fn load(folder: &Path) -> Result<Source> {
    let mut source = Source {
        path: text::shown(folder),
        language: Some(SCRIPT.name.into()),
        ..Source::default()
    };
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let mut text = read_text(entry.path())?;
            if text.starts_with("#!") {
                text = text.replace("\r\n", "\n");
            }
            let name = entry.path().strip_prefix(folder)?.display().to_string();
            source.companions.insert(name, text);
        }
    }
    Ok(source)
}

fn plan(job: &BuildJob) -> BuildPlan {
    let shell = |line: &str| vec!["{tool}".to_string(), "-c".into(), line.into()];
    let build = job
        .source
        .companions
        .contains_key("build")
        .then(|| shell(BUILD));
    BuildPlan {
        staged: "ladder_solution".into(),
        attempts: vec![BuildAttempt {
            files: job.files(&[IDLE_CHMOD]),
            steps: build.into_iter().chain([shell(CHECK)]).collect(),
            are_all_executable: true,
            ..BuildAttempt::default()
        }],
        // The shell also runs a script that has no `#!` line.
        run: [shell(r#"exec "$0" "$@""#), vec!["{dir}/run".into()]].concat(),
        ..BuildPlan::default()
    }
}
