//! The languages, as data. `ladder.yaml` changes rows and adds more.

use std::path::{Path, PathBuf};

use super::plan::words;
use crate::model::source::{LanguageSettings, Source};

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
    /// Arguments that make a version manager's shim print where the real tool is.
    pub(super) locate: &'static [&'static str],
    /// The program that runs what the tool builds, if it is not installed with the tool.
    pub(super) runtime: Option<&'static str>,
    pub(super) recipe: Recipe,
    /// The search path, from which a build gets copies of what it needs. No folder has links in it.
    pub(super) libraries: Vec<PathBuf>,
    /// These folders of the search path may be read whole, so they are used where they lie.
    pub(super) libraries_in_place: Vec<PathBuf>,
    /// The user has opened these files and folders to the toolchain.
    pub(super) read: Vec<PathBuf>,
    pub(super) settings: LanguageSettings,
}

/// Names the file under `recipes/` that builds a language. With a name in place of the function,
/// the table stays plain data.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Rust,
    Cpp,
    C,
    Python,
    Java,
    JavaScript,
    Go,
    Kotlin,
    CSharp,
    /// The commands come from `ladder.yaml`.
    Added,
}

/// These are all the languages that a command knows. A file's extension chooses among them.
pub struct Languages(Vec<Language>);

/// Sources in these are reported as skipped, not overlooked.
const NOT_BUILT_IN: &[&str] = &[
    "hs", "rb", "ml", "pas", "php", "scala", "swift", "ts", "d", "zig", "lisp", "py2", "pl", "lua",
    "jl", "nim", "dart", "f90", "cob",
];

const PYTHON_PATH: &[&str] = &["-c", "import sys; print(sys.executable)"];

fn row(name: &str, extensions: &str, tool: &str, install: &str, recipe: Recipe) -> Language {
    Language {
        name: name.into(),
        extensions: words(extensions),
        tool: tool.into(),
        flags: Vec::new(),
        install: install.into(),
        locate: &[],
        runtime: None,
        recipe,
        libraries: Vec::new(),
        libraries_in_place: Vec::new(),
        read: Vec::new(),
        settings: LanguageSettings::default(),
    }
}

fn built_in() -> Vec<Language> {
    vec![
        Language {
            flags: words("-C opt-level=3"),
            locate: &["--print", "sysroot"],
            ..row("rust", "rs", "rustc", "Rust, with rustup", Recipe::Rust)
        },
        Language {
            flags: words("-O2 -std=gnu++20"),
            ..row("cpp", "cpp cc cxx c++ C", "g++", "g++", Recipe::Cpp)
        },
        Language {
            flags: words("-O2 -std=gnu17"),
            ..row("c", "c", "gcc", "gcc", Recipe::C)
        },
        Language {
            locate: PYTHON_PATH,
            ..row(
                "python",
                "py py3",
                "python3",
                "Python 3.9 or later",
                Recipe::Python,
            )
        },
        Language {
            locate: PYTHON_PATH,
            ..row("pypy", "pypy", "pypy3", "PyPy 3.9 or later", Recipe::Python)
        },
        row("java", "java", "javac", "a JDK, 11 or later", Recipe::Java),
        Language {
            locate: &["-p", "process.execPath"],
            ..row(
                "javascript",
                "js cjs mjs",
                "node",
                "Node.js 18 or later",
                Recipe::JavaScript,
            )
        },
        Language {
            locate: &["env", "GOROOT"],
            ..row("go", "go", "go", "Go 1.19 or later", Recipe::Go)
        },
        Language {
            runtime: Some("java"),
            ..row(
                "kotlin",
                "kt",
                "kotlinc",
                "Kotlin and a JDK",
                Recipe::Kotlin,
            )
        },
        Language {
            runtime: Some("mono"),
            ..row(
                "csharp",
                "cs",
                "mcs",
                "Mono, with its compiler mcs",
                Recipe::CSharp,
            )
        },
    ]
}

impl Language {
    /// The text of a program that does nothing. It is not known for a language that the user added.
    pub(super) fn empty_text(&self) -> Option<&'static str> {
        match self.recipe {
            Recipe::Rust => Some("fn main() {}"),
            Recipe::C | Recipe::Cpp => Some("int main() {}"),
            Recipe::Java => Some("class Main { public static void main(String[] args) {} }"),
            Recipe::Python | Recipe::JavaScript => Some(""),
            Recipe::Go => Some("package main\nfunc main() {}"),
            Recipe::Kotlin => Some("fun main() {}"),
            Recipe::CSharp => Some("class Program { static void Main() {} }"),
            Recipe::Added => None,
        }
    }

    pub(super) fn has_sanitizers(&self) -> bool {
        matches!(self.recipe, Recipe::C | Recipe::Cpp | Recipe::Rust)
    }

    pub(super) fn has_extension_of(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension == own.as_str())
    }

    /// Whether the file is a source that one in this language may include or import.
    pub(super) fn can_include(&self, path: &Path) -> bool {
        let related = match self.recipe {
            Recipe::Cpp => "c",
            Recipe::Python => "py",
            _ => return self.has_extension_of(path),
        };
        self.has_extension_of(path) || path.extension().is_some_and(|own| own == related)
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
        let mut languages = built_in();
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

    pub(super) fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name == name)
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn of(&self, path: &Path) -> Option<&Language> {
        self.0
            .iter()
            .find(|language| language.has_extension_of(path))
    }

    /// A program in the language that does nothing, to measure start-up with.
    pub fn empty_program(&self, name: &str) -> Option<Source> {
        let language = self.named(name)?;
        let text = language.empty_text()?;
        let extension = language.extensions.first()?;
        Some(Source {
            path: format!("empty.{extension}"),
            text: text.into(),
            ..Source::default()
        })
    }

    pub fn is_source(&self, path: &Path) -> bool {
        let is_foreign = |extension| NOT_BUILT_IN.iter().any(|foreign| extension == *foreign);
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
    row(name, "", &tool, &tool, Recipe::Added)
}
