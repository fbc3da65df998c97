//! Programs as users give them, and what is said of the languages they are in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::problem::Constants;

/// A program's text. Baselines store these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// As messages give it. Its extension names the language.
    pub path: String,
    /// This and the other files' texts hold their bytes as `raw_bytes` says.
    pub text: String,
    /// This names the language, where the extension does not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// A program that is a folder has these other files, by their paths from it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub companions: BTreeMap<String, String>,
    /// It may include or import these files, by their paths from its own folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub included: BTreeMap<String, String>,
    /// Those are looked for in these folders too, which are given in the same way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub search_path: Vec<String>,
    /// The source itself puts these folders on its search path, as `sys.path.append` does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added_path: Vec<String>,
    /// Its Cargo project turns these features on by default.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub features: BTreeSet<String>,
    /// It names these files by absolute paths, so a copy would not be found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub read_in_place: Vec<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cargo: Option<CargoProject>,
    /// It names these files of its own folder, so it finds them in its working folder too.
    #[serde(skip)]
    pub data_files: Vec<(String, PathBuf)>,
    #[serde(skip)]
    pub refused: Vec<RefusedFile>,
    /// A file that appears or changes at one of these paths may change the program.
    #[serde(skip)]
    pub looked_for: Vec<PathBuf>,
}

impl Source {
    /// Its own text, and those of the files that it includes.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.text].into_iter().chain(self.included.values())
    }

    pub fn fill_in(&mut self, constants: &Constants) {
        let others = self
            .companions
            .values_mut()
            .chain(self.included.values_mut());
        for text in others
            .chain([&mut self.text])
            .filter(|_| !constants.0.is_empty())
        {
            *text = constants.fill(text);
        }
    }

    /// Whether the two would build into the same program, wherever they lie.
    pub fn has_same_code(&self, other: &Source) -> bool {
        // The first release kept included headers among the companions.
        let files = |source: &Source| {
            let mut files = source.companions.clone();
            files.extend(source.included.clone());
            files.extend(source.cargo.iter().flat_map(|cargo| cargo.files.clone()));
            files
        };
        self.text == other.text && files(self) == files(other)
    }
}

/// A source seems to want this file, which its build may not have.
#[derive(Clone, Debug, PartialEq)]
pub struct RefusedFile {
    /// A compiler that misses the file calls it this.
    pub name: String,
    pub message: String,
}

/// The crates that a Rust source uses, as a project that builds just those.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CargoProject {
    /// The user's own project is in this folder.
    pub folder: PathBuf,
    pub edition: String,
    pub files: BTreeMap<String, String>,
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
    /// Its solutions get this multiple of a problem's time limit.
    pub time_factor: Option<f64>,
}

/// These flags of a C compiler name a folder of headers.
pub const FOLDER_FLAGS: &[&str] = &["-I", "-isystem", "-iquote", "-idirafter"];

impl LanguageSettings {
    const BUILT_IN: [&str; 6] = ["rust", "cpp", "c", "python", "java", "javascript"];
    /// Users of the first release added these themselves, so they may still be given commands.
    const REPLACEABLE: [&str; 5] = ["pypy", "typescript", "go", "kotlin", "csharp"];

    pub fn built_in_names() -> Vec<&'static str> {
        [&Self::BUILT_IN[..], &Self::REPLACEABLE].concat()
    }

    /// Whether the settings give the language's commands, so that no built-in recipe is used.
    pub fn is_added(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }

    /// Whether these settings make sense for the language of that name.
    pub fn check(&self, name: &str) -> Result<(), String> {
        let is_whole = self.run.as_ref().is_some_and(|run| !run.is_empty())
            && self.extensions.is_some()
            && self.flags.is_none()
            && self.tool.is_none();
        let needs = "needs `extensions` and `run`, and takes no `tool` or `flags`";
        let known = Self::built_in_names();
        match (known.contains(&name), self.is_added()) {
            (true, true) if Self::BUILT_IN.contains(&name) => Err(format!(
                "{name} is built in, so it takes `tool` and `flags`, not `build` or `run`"
            )),
            (true, true) if !is_whole => Err(format!("with commands of its own, {name} {needs}")),
            (false, _) if !is_whole => Err(format!(
                "{name} is not one of {}, so it {needs}",
                known.join(", ")
            )),
            (true, false)
                if Self::REPLACEABLE[1..].contains(&name) && !self.libraries.is_empty() =>
            {
                Err(format!(
                    "a {name} solution is one file, so {name} takes no `libraries`"
                ))
            }
            _ => Ok(()),
        }
    }
}
