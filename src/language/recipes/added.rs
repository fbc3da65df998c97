//! A language from `ladder.yaml`, whose commands name `{source}`, `{program}` and `{dir}`.

use std::path::Path;

use super::cpp;
use crate::language::imports::{ImportingFile, Wanted};
use crate::language::outline;
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan};
use crate::language::recipe::{Libraries, Recipe};

pub static ADDED: Recipe = Recipe {
    plan,
    libraries: Some(Libraries {
        wanted,
        ..Libraries::BLANK
    }),
    ..Recipe::BLANK
};

/// It may include as C does. And in many languages, `import name` means the file of that name beside this one.
fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let extension = file.name.extension().unwrap_or_default();
    let mut wanted = cpp::imports::wanted(file);
    for line in file.text.lines() {
        let mut words = outline::words(line).skip_while(|word| *word == "pub");
        if let (Some("mod" | "import" | "from"), Some(name)) = (words.next(), words.next()) {
            let path = file.own_folder().join(name).with_extension(extension);
            wanted.push(Wanted::new(name, path));
        }
    }
    wanted
}

fn plan(job: &BuildJob) -> Result<BuildPlan, String> {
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
