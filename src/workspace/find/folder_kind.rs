//! The kinds of folder that a problem can be, and the signs by which a package is known.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::archive::{MOST_ENTRIES, MOST_UNPACKED_GIB};
use super::settings_name::find;
use super::test_name::{file_name, has_extension};
use super::unpack::{self, UnpackLimits, Unpacked};
use crate::text;
use crate::workspace::formats::{icpc, polygon};
use crate::workspace::problem_file;
use crate::workspace::yaml::{At, Yaml};

/// Beside `data/`, any one of these marks an ICPC package.
#[rustfmt::skip]
const PACKAGE_PARTS: &[&str] = &[
    "data/sample", "data/secret", "submissions", "output_validators", "input_validators",
    "problem_statement", ".timelimit", "domjudge-problem.ini",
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
    /// A folder's sources solve the problem that its statement or its tests give.
    AsItLies(PathBuf),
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
    let beside = source.parent().filter(|folder| find(folder).is_some());
    let polygons = source
        .ancestors()
        .skip(1)
        .take(2)
        .filter(|folder| polygon::is_package(folder));
    let mut folders = beside
        .into_iter()
        .chain(submissions.and_then(Path::parent))
        .chain(polygons);
    folders.find(|folder| is_package(folder))
}

/// A folder named `data` is not enough, since plain tests are often kept in one.
pub fn is_package(folder: &Path) -> bool {
    let has_data = folder.join("data").is_dir();
    let has_part = PACKAGE_PARTS.iter().any(|part| folder.join(part).exists());
    let is_polygons = polygon::is_package(folder);
    // A file that cannot be read is reported by whichever reader the other signs choose.
    match settings_format(&folder.join("problem.yaml")) {
        Ok(SettingsFormat::Ladder) => false,
        _ if is_polygons => true,
        Ok(SettingsFormat::Package) => has_data || has_part,
        Ok(SettingsFormat::Either) | Err(_) => has_data && has_part,
    }
}

/// The files of a zip that holds a package. A zip of tests is read where it lies, and gives `None`.
pub fn unpacked_package(zip: &Path) -> Result<Option<Unpacked>> {
    const SIGNS: [&str; 4] = [
        "problem.yaml",
        "problem.xml",
        "domjudge-problem.ini",
        ".timelimit",
    ];
    if !has_extension(&text::name_of(zip), &["zip", "kpp"]) {
        return Ok(None);
    }
    let is_sign =
        |name: &String| SIGNS.contains(&file_name(name)) || name.contains("submissions/accepted/");
    if !unpack::names_in(zip)?.iter().any(is_sign) {
        return Ok(None);
    }
    let limits = UnpackLimits {
        files: MOST_ENTRIES,
        bytes: MOST_UNPACKED_GIB << 30,
    };
    Ok(Some(unpack::unpack(zip, limits)?).filter(|unpacked| is_package(&unpacked.root)))
}

/// A key that only one of the formats has decides, and ladder's win.
fn settings_format(path: &Path) -> Result<SettingsFormat> {
    let file = Yaml::read(path)?;
    let root = file.settings()?;
    let mut format = SettingsFormat::Either;
    for (key, value) in root.iter().flat_map(At::entries) {
        match (problem_file::KEYS.contains(&key), icpc::KEYS.contains(&key)) {
            (true, false) => return Ok(SettingsFormat::Ladder),
            (false, true) => format = SettingsFormat::Package,
            // Both have `limits` and `validator`, but only ladder's have a `time` or name a file.
            (true, true) => {
                let has_time = value.entries().iter().any(|(key, _)| *key == "time");
                if has_time || key == "validator" && value.file().is_ok_and(|file| file.is_file()) {
                    return Ok(SettingsFormat::Ladder);
                }
            }
            (false, false) => {}
        }
    }
    Ok(format)
}
