//! A language from `ladder.yaml`, whose commands name `{source}`, `{program}` and `{dir}`.

use std::path::Path;

use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan};

pub fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
    job.require_stdin_program()?;
    let extension = Path::new(&job.source.path).extension().unwrap_or_default();
    let staged = format!("ladder_solution.{}", extension.display());
    let settings = &job.language.settings;
    let command = |written: &Vec<String>| {
        let place = |word: &String| {
            word.replace("{source}", &format!("{{dir}}/{staged}"))
                .replace("{program}", "{dir}/program")
        };
        let mut command: Vec<String> = written.iter().map(place).collect();
        match command.first_mut() {
            Some(first) if *first == job.language.tool => *first = "{tool}".into(),
            Some(first) => {
                *first =
                    which::which(&first).map_or(first.clone(), |path| path.display().to_string())
            }
            None => {}
        }
        command
    };
    let steps = settings
        .build
        .iter()
        .filter(|build| !build.is_empty())
        .map(command)
        .collect();
    Ok(BuildPlan {
        attempts: vec![BuildAttempt {
            files: job.files(&[(&staged, &job.source.text)]),
            steps,
            ..BuildAttempt::default()
        }],
        run: settings.run.iter().flat_map(command).collect(),
        keeps_home: true,
        reads_unlisted_files: settings.build.is_some(),
        staged,
        ..BuildPlan::default()
    })
}
