//! A language from `ladder.yaml`, whose commands name `{source}`, `{program}` and `{dir}`.

use std::path::Path;

use super::cpp;
use crate::language::lexer::{self, Syntax, Tokens};
use crate::language::plan::{BuildAttempt, BuildJob, BuildPlan};
use crate::language::reading::imports::{ImportingFile, Wanted};
use crate::language::recipe::{Libraries, Recipe};

pub static ADDED: Recipe = Recipe {
    plan,
    defines_main: |text, _| cpp::directives::defines_main(text, &WITH_DIRECTIVES),
    libraries: Some(Libraries {
        wanted,
        ..Libraries::BLANK
    }),
    ..Recipe::BLANK
};

/// An added language's comments and literals are not known, but it may have C's preprocessor.
static WITH_DIRECTIVES: Syntax = Syntax {
    own_token: cpp::syntax::for_preprocessor,
    ..Syntax::PLAIN
};

/// The extensions of languages that must be added. Their sources are reported as skipped, not overlooked.
const NOT_BUILT_IN: &[&str] = &[
    "hs", "rb", "ml", "pas", "php", "scala", "swift", "d", "zig", "lisp", "py2", "pl", "lua", "jl",
    "nim", "dart", "f90", "cob",
];

pub fn is_foreign(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    NOT_BUILT_IN
        .iter()
        .any(|foreign| extension.eq_ignore_ascii_case(foreign))
}

/// The files that it would include as C does. And in many languages, `import name` means the file of
/// that name beside this one.
fn wanted(file: &ImportingFile) -> Vec<Wanted> {
    let extension = file.name.extension().unwrap_or_default();
    let mut wanted = cpp::imports::wanted(file);
    for line in lexer::code(file.text, &Syntax::PLAIN).lines() {
        let mut words = line.words().skip_while(|word| *word == "pub");
        if let (Some("mod" | "import" | "from"), Some(name)) = (words.next(), words.next()) {
            let path = file.own_folder().join(name).with_extension(extension);
            wanted.push(Wanted::new(name, path));
        }
    }
    wanted
}

fn plan(job: &BuildJob) -> BuildPlan {
    let extension = Path::new(&job.source.path).extension().unwrap_or_default();
    let staged = format!("ladder_solution.{}", extension.display());
    let settings = &job.setup.settings;
    let build = settings.build.iter().filter(|build| !build.is_empty());
    BuildPlan {
        attempts: vec![BuildAttempt {
            files: job.files(&[(&staged, &job.source.text)]),
            steps: build.map(|build| command(job, build, &staged)).collect(),
            ..BuildAttempt::default()
        }],
        run: command(job, settings.run.as_deref().unwrap_or_default(), &staged),
        keeps_home: true,
        reads_unlisted_files: settings.build.is_some(),
        staged,
        ..BuildPlan::default()
    }
}

/// The user's command, in a plan's terms.
fn command(job: &BuildJob, written: &[String], staged: &str) -> Vec<String> {
    let mut command = Vec::from_iter(written.iter().map(|word| {
        word.replace("{source}", &format!("{{dir}}/{staged}"))
            .replace("{program}", "{dir}/program")
    }));
    if let Some(first) = command.first_mut() {
        if first == job.setup.settings.first_program() {
            *first = "{tool}".into();
        } else if let Ok(path) = which::which(&first) {
            *first = path.display().to_string();
        }
    }
    command
}
