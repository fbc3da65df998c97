//! Finds the real compiler or interpreter behind a name on the `PATH`.

use std::env;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use walkdir::{DirEntry, WalkDir};

use super::cache::Cache;
use super::trouble::Trouble;
use crate::language::Language;
use crate::process::{Status, shortage};

/// What version managers go by when they choose a toolchain: files in the current folder or above,
/// or at home, and variables with these prefixes.
const CHOOSING_FILES: &[&str] = &[
    "rust-toolchain",
    "rust-toolchain.toml",
    ".rustup/settings.toml",
    ".python-version",
    ".pyenv/version",
    ".node-version",
    ".tool-versions",
    "mise.toml",
];
const CHOOSING_VARIABLES: &[&str] = &["PATH", "RUSTUP_", "PYENV_", "ASDF_", "MISE_", "NODENV_"];

/// Only these parts of an installation are opened to the sandbox, since its root may be a home.
const INSTALLED_PARTS: &[&str] = &[
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "lib/jvm.cfg",
    "release",
    "build.txt",
    "etc/mono",
    "pyvenv.cfg",
];

/// A toolchain is an installed compiler or interpreter, with the folders that the sandbox must open
/// for it.
pub struct Toolchain {
    pub tool: PathBuf,
    /// This runs what the tool builds. It is the tool itself, unless the language names another.
    pub runtime: PathBuf,
    /// This changes when the tool does.
    pub identity: String,
    pub readable: Vec<PathBuf>,
}

/// The search for a tool has three ends, since one that could not be asked is not a missing one.
pub enum Lookup<T = Toolchain> {
    Found(T),
    Missing,
    /// The machine is at fault, for this reason.
    Failed(String),
}

impl Toolchain {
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
        Toolchain::around(tool, &on_path, language).map_or(Lookup::Missing, Lookup::Found)
    }

    fn around(tool: PathBuf, on_path: &Path, language: &Language) -> Option<Toolchain> {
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
        let mut readable: Vec<PathBuf> = roots
            .flat_map(|root| INSTALLED_PARTS.iter().map(|part| root.join(part)))
            .collect();
        // Distributions keep a JDK's settings in /etc, and link to them file by file.
        let linked: Vec<PathBuf> = readable
            .iter()
            .filter(|part| part.ends_with("conf"))
            .flat_map(|part| WalkDir::new(part).into_iter().flatten())
            .filter(DirEntry::path_is_symlink)
            .map(DirEntry::into_path)
            .collect();
        readable.extend(linked);
        readable.extend((language.recipe.also_reads)(&real));
        readable.extend(language.read.clone());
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

    /// Another program of the same installation, such as `java` beside `javac`.
    pub fn sibling(&self, name: &str) -> PathBuf {
        self.tool
            .canonicalize()
            .unwrap_or_default()
            .with_file_name(name)
    }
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
    let mut files: Vec<PathBuf> = folders
        .flat_map(|folder| CHOOSING_FILES.iter().map(move |file| folder.join(file)))
        .collect();
    for (root, file) in [("RUSTUP_HOME", "settings.toml"), ("PYENV_ROOT", "version")] {
        files.extend(env::var_os(root).map(|root| Path::new(&root).join(file)));
    }
    let chooses = |name: &str| {
        CHOOSING_VARIABLES
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let variables: Vec<_> = env::vars_os()
        .filter(|(name, _)| chooses(&name.to_string_lossy()))
        .collect();
    let stamps: String = files.iter().map(|file| stamp(file)).collect();
    format!("{here:?}{stamps}{variables:?}")
}

fn stamp(path: &Path) -> String {
    let stamp = |file: fs::Metadata| {
        format!(
            "{path:?} {} {}.{};",
            file.len(),
            file.mtime(),
            file.mtime_nsec()
        )
    };
    fs::metadata(path).map(stamp).unwrap_or_default()
}
