//! Programs as users give them, and what is said of the languages they are in.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::types::Type;

/// A program's text. Baselines store these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// As messages give it. Its extension names the language.
    pub path: String,
    pub text: String,
    /// Headers and modules that it needs, by their path from its own folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub companions: BTreeMap<String, String>,
}

/// The function that a driver calls.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub name: String,
    pub params: Vec<Type>,
    pub returns: Type,
}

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
}

/// These flags of a C compiler name a folder of headers.
pub const FOLDER_FLAGS: &[&str] = &["-I", "-isystem", "-iquote", "-idirafter"];

impl LanguageSettings {
    const BUILT_IN: [&str; 6] = ["rust", "cpp", "c", "python", "java", "javascript"];

    /// Whether these settings make sense for the language of that name.
    pub fn check(&self, name: &str) -> Result<(), String> {
        let has_run = self.run.as_ref().is_some_and(|run| !run.is_empty());
        match Self::BUILT_IN.contains(&name) {
            true if self.build.is_some() || self.run.is_some() => Err(format!(
                "{name} is built in, so it takes `tool` and `flags`, not `build` or `run`"
            )),
            false
                if !has_run
                    || self.extensions.is_none()
                    || self.flags.is_some()
                    || self.tool.is_some() =>
            {
                Err(format!(
                    "{name} is not one of {}, so it needs `extensions` and `run`, and takes no `tool` or `flags`",
                    Self::BUILT_IN.join(", ")
                ))
            }
            _ => Ok(()),
        }
    }
}
