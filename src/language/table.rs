//! The languages, as data. `ladder.yaml` changes rows and adds more.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::plan::words;
use super::recipe::{Libraries, Recipe};
use super::recipes;
use super::source::{LanguageSettings, Source};

/// A language is one row of the table, with the user's settings already applied.
#[derive(Clone)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// The compiler or interpreter.
    pub tool: String,
    pub flags: Vec<String>,
    /// What to install to get the tool.
    pub install: String,
    pub recipe: &'static Recipe,
    /// The search path, from which a build gets copies of what it needs. No folder has links in it.
    pub libraries: Vec<PathBuf>,
    /// These folders of the search path may be read whole, so they are used where they lie.
    pub libraries_in_place: Vec<PathBuf>,
    /// The user has opened these files and folders to the toolchain.
    pub read: Vec<PathBuf>,
    pub settings: LanguageSettings,
}

/// These are all the languages that a command knows. A file's extension chooses among them.
pub struct Languages(Vec<Language>);

/// Sources in these are reported as skipped, not overlooked.
const NOT_BUILT_IN: &[&str] = &[
    "hs", "rb", "ml", "pas", "php", "scala", "swift", "d", "zig", "lisp", "py2", "pl", "lua", "jl",
    "nim", "dart", "f90", "cob",
];

impl Language {
    pub fn of(recipe: &'static Recipe) -> Language {
        Language {
            name: recipe.name.into(),
            extensions: words(recipe.extensions),
            tool: recipe.tool.into(),
            flags: words(recipe.flags),
            install: recipe.install.into(),
            recipe,
            libraries: Vec::new(),
            libraries_in_place: Vec::new(),
            read: Vec::new(),
            settings: LanguageSettings::default(),
        }
    }

    pub fn libraries_recipe(&self) -> &'static Libraries {
        self.recipe.libraries.as_ref().unwrap_or(&Libraries::BLANK)
    }

    pub fn has_extension_of(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension == own.as_str())
    }

    /// Whether the file is a source that one in this language may include or import.
    pub fn can_include(&self, path: &Path) -> bool {
        let other = self.libraries_recipe().other_extension;
        self.has_extension_of(path)
            || other.is_some_and(|other| path.extension().is_some_and(|own| own == other))
    }

    fn apply(&mut self, settings: &LanguageSettings) {
        if let Some(extensions) = &settings.extensions {
            self.extensions = extensions.clone();
        }
        if let Some(flags) = &settings.flags {
            self.flags = flags.clone();
        }
        if let Some(tool) = &settings.tool {
            self.tool = tool.clone();
            self.install = tool.clone();
        }
        self.settings = settings.clone();
    }
}

impl Languages {
    /// An added language comes first, so it can take an extension from a built-in one.
    pub fn new(settings: &[(String, LanguageSettings)]) -> Languages {
        let mut languages = Vec::from(recipes::BUILT_IN.map(Language::of));
        for (name, settings) in settings {
            if settings.is_added() {
                languages.retain(|language| language.name != *name);
                languages.insert(0, added(name, settings));
            }
            let named = languages.iter_mut().find(|language| language.name == *name);
            named
                .into_iter()
                .for_each(|language| language.apply(settings));
        }
        let python = settings.iter().find(|(name, _)| name == "python");
        for language in &mut languages {
            // The same sources are run by both, so they need the same folders.
            if let (Some((_, python)), "pypy") = (python, language.name.as_str()) {
                language.settings.libraries.extend(python.libraries.clone());
                language.settings.read.extend(python.read.clone());
            }
            language.find_libraries();
        }
        Languages(languages)
    }

    /// Hands Python's extensions to PyPy.
    pub fn prefer_pypy(&mut self) {
        let python = self.0.iter_mut().find(|language| language.name == "python");
        let extensions = python.map(|python| std::mem::take(&mut python.extensions));
        for pypy in self.0.iter_mut().filter(|language| language.name == "pypy") {
            pypy.extensions.extend(extensions.iter().flatten().cloned());
        }
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name == name)
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn of(&self, path: &Path) -> Option<&Language> {
        let with = |path: &Path| {
            self.0
                .iter()
                .find(|language| language.has_extension_of(path))
        };
        // `a.C` is C++, so the letter case is ignored only where it names no language.
        with(path).or_else(|| with(&path.with_extension(path.extension()?.to_ascii_lowercase())))
    }

    /// A program in the language that does nothing, to measure start-up with.
    pub fn empty_program(&self, name: &str) -> Option<Source> {
        let language = self.named(name)?;
        let text = language.recipe.empty_program?;
        let extension = language.extensions.first()?;
        Some(Source {
            path: format!("empty.{extension}"),
            text: text.into(),
            ..Source::default()
        })
    }

    pub fn is_source(&self, path: &Path) -> bool {
        let is_foreign = |extension: &OsStr| {
            NOT_BUILT_IN
                .iter()
                .any(|foreign| extension.eq_ignore_ascii_case(foreign))
        };
        self.of(path).is_some() || path.extension().is_some_and(is_foreign)
    }
}

fn added(name: &str, settings: &LanguageSettings) -> Language {
    let tool = settings
        .build
        .iter()
        .chain(&settings.run)
        .flatten()
        .next()
        .cloned()
        .unwrap_or_default();
    Language {
        name: name.into(),
        install: tool.clone(),
        tool,
        ..Language::of(&recipes::ADDED)
    }
}
