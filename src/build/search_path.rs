//! The folders in which a language looks for libraries, and which of them a build may read in place.

use std::path::{Path, PathBuf};

use crate::language::{FOLDER_FLAGS, Language};
use crate::process::Sandbox;

impl Language {
    /// Whether the sandbox lets the toolchain read the path where it lies.
    pub fn reads(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        Sandbox::always_reads(&path) || self.read.iter().any(|open| path.starts_with(open))
    }

    /// Gathers the search path from the flags, `libraries` and the environment, in that order.
    pub fn find_libraries(&mut self) {
        let variables = self.libraries_recipe().variables;
        let mut read = self.settings.read.clone();
        if self.settings.is_added() {
            // Only the user's own commands know how such a language finds its libraries.
            read.extend(self.settings.libraries.clone());
        }
        let forced = self.flags.windows(2).filter(|pair| pair[0] == "-include");
        read.extend(
            forced
                .map(|pair| PathBuf::from(&pair[1]))
                .filter(|file| file.is_absolute()),
        );
        self.read = read.iter().flat_map(|path| path.canonicalize()).collect();
        let mut folders = self.take_folders_from_flags();
        folders.extend(self.settings.libraries.clone());
        for value in variables.iter().filter_map(std::env::var_os) {
            // An empty entry stands for the current folder.
            folders.extend(std::env::split_paths(&value).map(|folder| Path::new(".").join(folder)));
        }
        let folders = folders.iter().flat_map(|folder| folder.canonicalize());
        (self.libraries_in_place, self.libraries) = folders
            .filter(|folder| folder.is_dir())
            .partition(|folder| self.reads(folder));
    }

    /// Flags such as `-I lib` would name folders that a build cannot read.
    fn take_folders_from_flags(&mut self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        while let Some(at) = self.flags.windows(2).position(|pair| {
            let folder = Path::new(&pair[1]);
            FOLDER_FLAGS.contains(&&*pair[0]) && folder.is_absolute() && !self.reads(folder)
        }) {
            folders.extend(self.flags.drain(at..at + 2).skip(1).map(PathBuf::from));
        }
        folders
    }
}
