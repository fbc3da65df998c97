//! The languages, as data. `ladder.yaml` changes rows and adds more.

use std::path::Path;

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
    pub(super) recipe: Recipe,
    /// Of a language that the user added.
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
    /// The commands come from `ladder.yaml`.
    Added,
}

/// These are all the languages that a command knows. A file's extension chooses among them.
pub struct Languages(Vec<Language>);

/// Sources in these are reported as skipped, not overlooked.
const NOT_BUILT_IN: &[&str] = &[
    "go", "kt", "cs", "hs", "rb", "ml", "pas", "php", "scala", "swift", "ts", "d", "zig", "lisp",
    "py2", "pl", "lua", "jl", "nim", "dart", "f90", "cob",
];

fn built_in() -> Vec<Language> {
    let words = |text: &str| text.split_whitespace().map(String::from).collect();
    let row = |name: &str, extensions, tool: &str, flags, install: &str, locate, recipe| Language {
        name: name.into(),
        extensions: words(extensions),
        tool: tool.into(),
        flags: words(flags),
        install: install.into(),
        locate,
        recipe,
        settings: LanguageSettings::default(),
    };
    let python_path: &[&str] = &["-c", "import sys; print(sys.executable)"];
    vec![
        row(
            "rust",
            "rs",
            "rustc",
            "-C opt-level=3",
            "Rust, with rustup",
            &["--print", "sysroot"],
            Recipe::Rust,
        ),
        row(
            "cpp",
            "cpp cc cxx c++ C",
            "g++",
            "-O2 -std=gnu++20",
            "g++",
            &[],
            Recipe::Cpp,
        ),
        row("c", "c", "gcc", "-O2 -std=gnu17", "gcc", &[], Recipe::C),
        row(
            "python",
            "py py3",
            "python3",
            "",
            "Python 3.9 or later",
            python_path,
            Recipe::Python,
        ),
        row(
            "java",
            "java",
            "javac",
            "",
            "a JDK, 11 or later",
            &[],
            Recipe::Java,
        ),
        row(
            "javascript",
            "js cjs mjs",
            "node",
            "",
            "Node.js 18 or later",
            &["-p", "process.execPath"],
            Recipe::JavaScript,
        ),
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
            Recipe::Added => None,
        }
    }
}

impl Languages {
    /// An added language comes first, so it can take an extension from a built-in one.
    pub fn new(settings: &[(String, LanguageSettings)]) -> Languages {
        let mut languages = built_in();
        for (name, settings) in settings.iter().cloned() {
            if !languages.iter().any(|language| language.name == name) {
                languages.insert(0, added(&name, &settings));
            }
            for language in languages
                .iter_mut()
                .filter(|language| language.name == name)
            {
                language.extensions = settings
                    .extensions
                    .clone()
                    .unwrap_or(language.extensions.clone());
                language.flags = settings.flags.clone().unwrap_or(language.flags.clone());
                if let Some(tool) = &settings.tool {
                    language.tool = tool.clone();
                    language.install = tool.clone();
                }
                language.settings = settings.clone();
            }
        }
        Languages(languages)
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn of(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?;
        self.0.iter().find(|language| {
            language
                .extensions
                .iter()
                .any(|own| extension == own.as_str())
        })
    }

    /// A program in the language that does nothing, to measure start-up with.
    pub fn empty_program(&self, name: &str) -> Option<Source> {
        let language = self.0.iter().find(|language| language.name == name)?;
        let text = language.empty_text()?;
        let extension = language.extensions.first()?;
        Some(Source {
            path: format!("empty.{extension}"),
            text: text.into(),
            companions: Default::default(),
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
    Language {
        name: name.into(),
        extensions: Vec::new(),
        tool: tool.clone(),
        flags: Vec::new(),
        install: tool,
        locate: &[],
        recipe: Recipe::Added,
        settings: settings.clone(),
    }
}
