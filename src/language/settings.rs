//! What `ladder.yaml` says of one language.

use std::path::PathBuf;

/// An entry under `languages` in `ladder.yaml`. Commands and flags are split as a shell would.
#[derive(Clone, Debug, Default)]
pub struct LanguageSettings {
    pub extensions: Option<Vec<String>>,
    pub tool: Option<String>,
    pub flags: Option<Vec<String>>,
    pub build: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    /// Folders that the sandbox lets the toolchain read.
    pub read: Vec<PathBuf>,
    /// Folders in which the files that a source includes or imports are looked for.
    pub libraries: Vec<PathBuf>,
    /// The multiple of a problem's time limit that its solutions get.
    pub time_factor: Option<f64>,
}

impl LanguageSettings {
    /// Whether the settings give the language's commands, so that no built-in recipe is used.
    pub fn is_added(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }

    /// The program that the first of those commands starts.
    pub fn first_program(&self) -> &str {
        let mut words = self.build.iter().chain(&self.run).flatten();
        words.next().map_or("", String::as_str)
    }
}
