//! One row of the table of languages.

use std::path::{Path, PathBuf};

use super::lexer::{self, Syntax, Tokens};
use super::plan::{BuildJob, BuildPlan, Setup, Unbuildable, words};
use super::reading::names::same_name;
use super::recipe::{Libraries, Recipe};
use super::recipes;
use super::settings::LanguageSettings;
use super::source::Source;

/// A recipe, with the user's settings applied.
#[derive(Clone)]
pub struct Language {
    pub name: String,
    /// The compiler or interpreter.
    pub tool: String,
    /// What to install to get the tool.
    pub install: String,
    pub recipe: &'static Recipe,
    pub setup: Setup,
}

impl Language {
    pub fn of(recipe: &'static Recipe) -> Language {
        Language {
            name: recipe.name.into(),
            tool: recipe.tool.into(),
            install: recipe.install.into(),
            recipe,
            setup: Setup {
                extensions: words(recipe.extensions),
                flags: words(recipe.flags),
                ..Setup::default()
            },
        }
    }

    /// A language whose commands the settings give.
    pub(super) fn added(name: &str, settings: &LanguageSettings) -> Language {
        Language {
            name: name.into(),
            tool: settings.first_program().into(),
            install: settings.first_program().into(),
            ..Language::of(&recipes::ADDED)
        }
    }

    pub(super) fn apply(&mut self, settings: &LanguageSettings) {
        if let Some(extensions) = &settings.extensions {
            self.setup.extensions = extensions.clone();
        }
        if let Some(flags) = &settings.flags {
            self.setup.flags = flags.clone();
        }
        if let Some(tool) = &settings.tool {
            self.tool = tool.clone();
            self.install = tool.clone();
        }
        self.setup.settings = settings.clone();
    }

    /// The files and folders that the settings hand to the toolchain whole.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let settings = &self.setup.settings;
        let commands = settings.build.iter().chain(&settings.run).flatten();
        let words = commands.chain([&self.tool]).map(PathBuf::from);
        words
            .filter(|path| path.is_absolute())
            .chain(self.setup.read.clone())
            .collect()
    }

    pub fn libraries_recipe(&self) -> &'static Libraries {
        self.recipe.libraries.as_ref().unwrap_or(&Libraries::BLANK)
    }

    /// Whether the file is a source that one in this language may include or import.
    pub fn can_include(&self, path: &Path) -> bool {
        let other = self.libraries_recipe().other_extension;
        self.setup.has_extension_of(path)
            || other.is_some_and(|other| path.extension().is_some_and(|own| own == other))
    }

    pub fn plan(&self, job: &BuildJob) -> Result<BuildPlan, Unbuildable> {
        if job.function.is_some() && self.recipe.functions.is_none() {
            return Err(Unbuildable::NoDriver {
                language: self.name.clone(),
                others: recipes::names(|recipe| recipe.functions.is_some()),
            });
        }
        let plan = (self.recipe.plan)(job);
        plan.check_commands()?;
        Ok(plan)
    }

    /// A program that does nothing, to try the toolchain and to measure start-up with.
    pub fn empty_program(&self) -> Option<Source> {
        Some(Source {
            path: format!("empty.{}", self.recipe.extensions.split(' ').next()?),
            text: self.recipe.empty_program?.into(),
            language: Some(self.name.clone()),
            ..Source::default()
        })
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.recipe.syntax.unwrap_or(&Syntax::PLAIN)
    }

    /// Whether a text has anywhere to start, and so is no library. `function` is the name of the
    /// problem's function, if it has one.
    pub fn is_whole_program(&self, text: &str, function: Option<&str>) -> bool {
        match (&self.recipe.libraries, function.zip(self.recipe.syntax)) {
            (None, _) => true,
            (Some(libraries), None) => (libraries.is_program)(text),
            (Some(_), Some((name, syntax))) => {
                (lexer::code(text, syntax).words()).any(|word| same_name(word, name))
            }
        }
    }

    /// Whether a text is a program that takes its input from stdin, as far as its words show.
    pub fn reads_stdin(&self, text: &str) -> bool {
        let signs = self.libraries_recipe().stdin_signs;
        if signs.is_empty() {
            return self.is_whole_program(text, None);
        }
        let text = lexer::without_comments(text, self.syntax());
        signs.iter().any(|sign| text.contains(sign))
    }
}
