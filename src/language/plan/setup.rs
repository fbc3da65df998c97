//! How the user has set one language up.

use std::path::{Path, PathBuf};

use crate::language::settings::LanguageSettings;
use crate::process::Sandbox;

/// A recipe's defaults, with the user's settings applied.
#[derive(Clone, Default)]
pub struct Setup {
    pub extensions: Vec<String>,
    pub flags: Vec<String>,
    /// The search path, from which a build gets copies of what it needs. No folder has links in it.
    pub libraries: Vec<PathBuf>,
    /// The folders of the search path that may be read whole, and so are used where they lie.
    pub libraries_in_place: Vec<PathBuf>,
    /// The files and folders that the user has opened to the toolchain.
    pub read: Vec<PathBuf>,
    pub settings: LanguageSettings,
}

impl Setup {
    pub fn has_extension_of(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension == own.as_str())
    }

    /// Whether the sandbox lets the toolchain read the path where it lies.
    pub fn reads(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        Sandbox::always_reads(&path) || self.read.iter().any(|open| path.starts_with(open))
    }
}
