//! The kinds of folder that a problem can be, and the signs by which a package is known.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::problem_file;
use super::yaml::Yaml;

/// Beside `data/`, any one of these marks an ICPC package.
const PACKAGE_FILES: &[&str] = &[
    "data/sample",
    "data/secret",
    "submissions",
    "output_validators",
    "input_validators",
    "problem_statement",
    ".timelimit",
    "domjudge-problem.ini",
];

/// Each kind keeps its cases, its solutions and its settings in other places.
pub enum FolderKind {
    /// One of the workspace's problems has a folder of cases and a folder of solutions.
    Workspace {
        name: String,
        cases: PathBuf,
        solutions: PathBuf,
    },
    /// A folder of cases stands alone, and the command line names its solutions.
    PlainTests(PathBuf),
    Package(PathBuf),
    /// A zip or a YAML file holds the tests.
    TestFile(PathBuf),
    /// A source has its tests beside it.
    Source(PathBuf),
}

/// Whose format a `problem.yaml` is in. A package's file has the same name as ladder's own.
enum SettingsFormat {
    Ladder,
    Package,
    Either,
}

/// The package that has this source among its submissions, or beside its `problem.yaml`.
pub fn package_around(source: &Path) -> Option<&Path> {
    let submissions = source
        .ancestors()
        .find(|folder| folder.ends_with("submissions"));
    let beside = source
        .parent()
        .filter(|folder| problem_file::find(folder).is_some());
    let mut folders = beside.into_iter().chain(submissions.and_then(Path::parent));
    folders.find(|folder| is_package(folder))
}

/// A folder named `data` is not enough, since plain tests are often kept in one.
pub fn is_package(folder: &Path) -> bool {
    if !folder.join("data").is_dir() {
        return false;
    }
    // A file that cannot be read is reported by whichever reader the other signs choose.
    match settings_format(&folder.join("problem.yaml")) {
        Ok(SettingsFormat::Ladder) => false,
        Ok(SettingsFormat::Package) => true,
        Ok(SettingsFormat::Either) | Err(_) => {
            PACKAGE_FILES.iter().any(|file| folder.join(file).exists())
        }
    }
}

fn settings_format(path: &Path) -> Result<SettingsFormat> {
    let file = Yaml::read(path)?;
    let Some(root) = file.settings()? else {
        return Ok(SettingsFormat::Either);
    };
    let mut format = SettingsFormat::Either;
    for (key, value) in &root.fields("a map", None)?.entries {
        let is_ladders = match *key {
            // Packages in the wild have these keys too, so only their values can tell.
            "title" | "interactive" => false,
            "validator" => value.file().is_ok_and(|file| file.is_file()),
            "limits" => {
                let limits = value.fields("a map", None);
                limits.is_ok_and(|limits| limits.get("time").is_some())
            }
            _ => problem_file::KEYS.contains(key),
        };
        if is_ladders {
            return Ok(SettingsFormat::Ladder);
        }
        if [
            "name",
            "problem_format_version",
            "validation",
            "validator_flags",
        ]
        .contains(key)
        {
            format = SettingsFormat::Package;
        }
    }
    Ok(format)
}
