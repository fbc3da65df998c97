//! The folders in which a language looks for libraries, and which of them a build may read in place.

use std::path::{Path, PathBuf};

use super::plan::Setup;
use super::recipes::customary;

/// Gathers the search path from the flags, `libraries` and the environment's `variables`, in that order.
pub fn gather(setup: &mut Setup, variables: &[&str]) {
    setup.read = opened_paths(setup);
    let mut folders = take_folders_from_flags(setup);
    folders.extend(setup.settings.libraries.clone());
    for value in variables.iter().filter_map(std::env::var_os) {
        // An empty entry stands for the current folder.
        folders.extend(std::env::split_paths(&value).map(|folder| Path::new(".").join(folder)));
    }
    let folders = folders.iter().flat_map(|folder| folder.canonicalize());
    (setup.libraries_in_place, setup.libraries) = folders
        .filter(|folder| folder.is_dir())
        .partition(|folder| setup.reads(folder));
}

fn opened_paths(setup: &Setup) -> Vec<PathBuf> {
    let mut read = setup.settings.read.clone();
    if setup.settings.is_added() {
        // Only the user's own commands know how such a language finds its libraries.
        read.extend(setup.settings.libraries.clone());
    }
    for (flag, file) in setup.flags.iter().zip(setup.flags.iter().skip(1)) {
        if customary(|customs| customs.file_flags).any(|own| own == flag)
            && Path::new(file).is_absolute()
        {
            read.push(file.into());
        }
    }
    read.iter().flat_map(|path| path.canonicalize()).collect()
}

/// Left among the flags, they would name folders that a build cannot read.
fn take_folders_from_flags(setup: &mut Setup) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    while let Some(at) = setup.flags.windows(2).position(|pair| {
        let folder = Path::new(&pair[1]);
        customary(|customs| customs.folder_flags).any(|flag| flag == pair[0])
            && folder.is_absolute()
            && !setup.reads(folder)
    }) {
        folders.extend(setup.flags.drain(at..at + 2).skip(1).map(PathBuf::from));
    }
    folders
}
