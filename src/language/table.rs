//! The languages, as data. `ladder.yaml` changes rows and adds more.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::reading::declared::Declared;
use super::row::Language;
use super::settings::LanguageSettings;
use super::source::Source;
use super::source_file::read_text;
use super::{recipes, search_path};
use crate::text;

/// All the languages that a command knows. A file's extension chooses among them.
pub struct Languages(Vec<Language>);

impl Languages {
    /// An added language comes first, so it can take an extension from a built-in one.
    pub fn new(settings: &[(String, LanguageSettings)]) -> Languages {
        let built_in = recipes::BUILT_IN.iter().copied();
        let mut languages = Languages(built_in.map(Language::of).collect());
        for (name, settings) in settings {
            if settings.is_added() {
                languages.0.retain(|language| language.name != *name);
                languages.0.insert(0, Language::added(name, settings));
            }
            if let Some(language) = languages.named_mut(name) {
                language.apply(settings);
            }
        }
        // A faster runtime runs the same sources, so it needs the same folders.
        for (name, settings) in settings {
            if let Some(faster) = languages.faster_runtime_of(name) {
                let own = &mut faster.setup.settings;
                own.libraries.extend(settings.libraries.clone());
                own.read.extend(settings.read.clone());
            }
        }
        for language in &mut languages.0 {
            let variables = language.libraries_recipe().variables;
            search_path::gather(&mut language.setup, variables);
        }
        languages
    }

    /// Hands each language's extensions to its faster runtime, if it has one.
    pub fn prefer_faster_runtimes(&mut self) {
        for recipe in recipes::BUILT_IN {
            if recipe.faster_runtime.is_some()
                && let Some(usual) = self.named_mut(recipe.name)
            {
                let extensions = std::mem::take(&mut usual.setup.extensions);
                if let Some(faster) = self.faster_runtime_of(recipe.name) {
                    faster.setup.extensions.extend(extensions);
                }
            }
        }
    }

    /// The same languages, with each folder of their search paths in another place.
    pub fn with_libraries(&self, moved: impl Fn(&Path) -> PathBuf) -> Languages {
        let mut languages = Languages(self.0.clone());
        for Language { setup, .. } in &mut languages.0 {
            for library in setup
                .libraries
                .iter_mut()
                .chain(&mut setup.settings.libraries)
            {
                *library = moved(library);
            }
        }
        languages
    }

    fn faster_runtime_of(&mut self, name: &str) -> Option<&mut Language> {
        let faster = self.named(name)?.recipe.faster_runtime.as_ref()?;
        self.named_mut(faster.name)
    }

    fn named_mut(&mut self, name: &str) -> Option<&mut Language> {
        self.0.iter_mut().find(|language| language.name == name)
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name == name)
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    /// The letter case of the extension is ignored only where it names no language.
    pub fn of(&self, path: &Path) -> Option<&Language> {
        self.exactly_of(path).or_else(|| {
            let lowered = path.extension()?.to_ascii_lowercase();
            self.exactly_of(&path.with_extension(lowered))
        })
    }

    fn exactly_of(&self, path: &Path) -> Option<&Language> {
        let mut languages = self.0.iter();
        languages.find(|language| language.setup.has_extension_of(path))
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.of(path).is_some() || recipes::is_foreign(path)
    }

    /// Whether the source is a program that takes its input from stdin, as far as its words show.
    pub fn reads_stdin(&self, source: &Source) -> bool {
        self.of(source.path.as_ref())
            .is_some_and(|language| language.reads_stdin(&source.text))
    }

    /// Whether the file has the function that a compiled program starts from.
    pub fn defines_main(&self, name: &Path, text: &str) -> bool {
        self.of(name)
            .is_some_and(|language| (language.recipe.defines_main)(text, language.syntax()))
    }

    /// The language that the source names or, if it names none, that of its extension.
    pub fn of_source(&self, source: &Source) -> Option<&Language> {
        match &source.language {
            Some(name) => self.named(name),
            None => self.of(source.path.as_ref()),
        }
    }

    /// The functions of a starter file.
    pub fn declared_in(&self, path: &Path) -> Result<Vec<Declared>> {
        let functions = self
            .of(path)
            .and_then(|language| language.recipe.functions.as_ref());
        let functions = functions.with_context(|| {
            let names = recipes::names(|recipe| recipe.functions.is_some());
            format!("{} is not a source in one of {names}", text::shown(path))
        })?;
        let text = read_text(path)?;
        let mut declared = (functions.declared)(&text);
        for one in &mut declared {
            one.mentions = text.matches(&format!("{}(", one.name)).count();
        }
        Ok(declared)
    }
}

impl LanguageSettings {
    pub fn built_in_names() -> Vec<&'static str> {
        let mut recipes = recipes::BUILT_IN.to_vec();
        recipes.sort_by_key(|recipe| recipe.is_replaceable);
        recipes.iter().map(|recipe| recipe.name).collect()
    }

    /// Whether these settings make sense for the language of that name.
    pub fn check(&self, name: &str) -> Result<(), String> {
        let is_whole = self.run.as_ref().is_some_and(|run| !run.is_empty())
            && self.extensions.is_some()
            && self.flags.is_none()
            && self.tool.is_none();
        let needs = "needs `extensions` and `run`, and takes no `tool` or `flags`";
        match (recipes::named(name), self.is_added()) {
            (Some(recipe), true) if !recipe.is_replaceable => Err(format!(
                "{name} is built in, so it takes `tool` and `flags`, not `build` or `run`"
            )),
            (Some(_), true) if !is_whole => {
                Err(format!("with commands of its own, {name} {needs}"))
            }
            (None, _) if !is_whole => Err(format!(
                "{name} is not one of {}, so it {needs}",
                Self::built_in_names().join(", ")
            )),
            (Some(recipe), false) if recipe.libraries.is_none() && !self.libraries.is_empty() => {
                Err(format!(
                    "a {name} solution is one file, so {name} takes no `libraries`"
                ))
            }
            _ => Ok(()),
        }
    }
}
