//! Finds the real compiler or interpreter behind a name on the `PATH`.

use std::env;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use walkdir::{DirEntry, WalkDir};

use super::cache::Cache;
use super::compile::Trouble;
use crate::language::recipes::customary;
use crate::language::{Language, Toolchain};
use crate::process::{Status, shortage};

/// What the version managers that serve every language go by. Each language's customs add its own.
const CHOOSING_FILES: [&str; 2] = [".tool-versions", "mise.toml"];
const CHOOSING_VARIABLES: [&str; 3] = ["PATH", "ASDF_", "MISE_"];

/// Only certain parts of an installation are opened to the sandbox, since its root may be a home.
const INSTALLED_PARTS: [&str; 5] = ["bin", "lib", "lib64", "libexec", "include"];

/// The search for a tool has three ends, since one that could not be asked is not a missing one.
pub enum Lookup<T = Toolchain> {
    Found(T),
    Missing,
    /// The machine is at fault, for this reason.
    Failed(String),
}

pub fn find(language: &Language, cache: &Cache) -> Lookup {
    let found = which::which(&language.tool).ok();
    let Some(on_path) = found.and_then(|path| std::path::absolute(path).ok()) else {
        return Lookup::Missing;
    };
    let tool = match behind_shim(&on_path, language, cache) {
        Lookup::Found(tool) => tool,
        Lookup::Missing => return Lookup::Missing,
        Lookup::Failed(cause) => return Lookup::Failed(cause),
    };
    toolchain_around(tool, &on_path, language).map_or(Lookup::Missing, Lookup::Found)
}

fn toolchain_around(tool: PathBuf, on_path: &Path, language: &Language) -> Option<Toolchain> {
    let real = tool.canonicalize().ok()?;
    let runtime = match language.recipe.runtime {
        None => tool.clone(),
        Some(name) => {
            let beside = Some(on_path.with_file_name(name)).filter(|path| path.is_file());
            beside
                .or_else(|| which::which(name).ok())?
                .canonicalize()
                .ok()?
        }
    };
    let roots = [&tool, &real, &runtime]
        .into_iter()
        .filter_map(|path| path.parent()?.parent());
    let mut readable: Vec<PathBuf> = roots.flat_map(installed_parts).collect();
    readable.extend((language.recipe.also_reads)(&real));
    readable.extend(language.setup.read.clone());
    readable.push(real.clone());
    readable.retain(|path| path.exists());
    readable.sort();
    readable.dedup();
    Some(Toolchain {
        identity: stamp(on_path) + &stamp(&real) + &stamp(&runtime),
        tool,
        runtime,
        readable,
    })
}

fn installed_parts(root: &Path) -> Vec<PathBuf> {
    let names = customary(|customs| customs.installed_parts).chain(INSTALLED_PARTS);
    let mut parts = Vec::from_iter(names.map(|name| root.join(name)));
    for folder in customary(|customs| customs.linked_parts).map(|name| root.join(name)) {
        let entries = WalkDir::new(&folder).into_iter().flatten();
        parts.extend(
            entries
                .filter(DirEntry::path_is_symlink)
                .map(DirEntry::into_path),
        );
        parts.push(folder);
    }
    parts
}

/// A shim can cost 130 ms a start, and so can asking it, so its answer is remembered.
fn behind_shim(shim: &Path, language: &Language, cache: &Cache) -> Lookup<PathBuf> {
    if language.recipe.locate.is_empty() {
        return Lookup::Found(shim.into());
    }
    let question = format!("{}{:?}{}", stamp(shim), language.recipe.locate, choices());
    if let Some(known) = cache
        .recall(&question)
        .map(PathBuf::from)
        .filter(|path| path.is_file())
    {
        return Lookup::Found(known);
    }
    let mut ask = std::process::Command::new(shim);
    let answer = match ask
        .args(language.recipe.locate)
        .stdin(Stdio::null())
        .output()
    {
        Ok(answer) => answer,
        Err(error) if shortage::explains(&error) => return Lookup::Failed(error.to_string()),
        Err(_) => return Lookup::Missing,
    };
    if !answer.status.success() {
        // A version manager that lacks the chosen version says so, and exits with a code.
        let status = Status::from_wait(answer.status.into_raw());
        return match Trouble::suggested_by(status, &String::from_utf8_lossy(&answer.stderr)) {
            None | Some(Trouble::Crashed(Status::Exited(_))) => Lookup::Missing,
            Some(trouble) => Lookup::Failed(trouble.to_string()),
        };
    }
    let printed = PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim());
    let tool = if printed.is_dir() {
        printed.join("bin").join(language.recipe.tool)
    } else {
        printed
    };
    if !tool.is_file() {
        return Lookup::Missing;
    }
    cache.remember(&question, &tool.to_string_lossy());
    Lookup::Found(tool)
}

fn choices() -> String {
    let here = env::current_dir().unwrap_or_default();
    let folders = here
        .ancestors()
        .map(Path::to_path_buf)
        .chain(env::home_dir());
    let mut files = Vec::new();
    for folder in folders {
        let names = customary(|customs| customs.choosing_files).chain(CHOOSING_FILES);
        files.extend(names.map(|name| folder.join(name)));
    }
    for (root, file) in customary(|customs| customs.choosing_homes) {
        files.extend(env::var_os(root).map(|root| Path::new(&root).join(file)));
    }
    let variables = Vec::from_iter(env::vars_os().filter(|(name, _)| {
        let mut prefixes =
            customary(|customs| customs.choosing_variables).chain(CHOOSING_VARIABLES);
        prefixes.any(|prefix| name.to_string_lossy().starts_with(prefix))
    }));
    let stamps: String = files.iter().map(|file| stamp(file)).collect();
    format!("{here:?}{stamps}{variables:?}")
}

fn stamp(path: &Path) -> String {
    let Ok(file) = fs::metadata(path) else {
        return String::new();
    };
    format!(
        "{path:?} {} {}.{};",
        file.len(),
        file.mtime(),
        file.mtime_nsec()
    )
}
