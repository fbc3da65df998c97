//! Reads a `Cargo.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use toml::{Table, Value};

use crate::language::paths;
use crate::text::{self, MIB};

pub const MANIFEST: &str = "Cargo.toml";
pub const LARGEST_MANIFEST: u64 = 8 * MIB;

/// A manifest, with what it inherits from its workspace filled in.
pub struct Manifest {
    pub folder: PathBuf,
    /// The workspace's folder, or else the package's own.
    pub root: PathBuf,
    pub table: Table,
    pub edition: String,
    /// Each is a table, and any `path` in it is absolute.
    pub dependencies: BTreeMap<String, Table>,
}

pub fn text_at<'a>(table: &'a Table, section: &str, key: &str) -> Option<&'a str> {
    table.get(section)?.get(key)?.as_str()
}

/// An error gives only the line, since the file could be a link to one that must not be quoted.
pub fn read_toml(path: &Path) -> Result<Table> {
    let written = text::read(path, LARGEST_MANIFEST)?;
    written.parse().map_err(|error: toml::de::Error| {
        let before = &written[..error.span().map_or(0, |span| span.start)];
        let line = before.matches('\n').count() + 1;
        anyhow!("{}:{line}: {}", text::shown(path), error.message())
    })
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Manifest> {
        let table = read_toml(&folder.join(MANIFEST))?;
        let workspace = folder.ancestors().find_map(|root| {
            let mut table = read_toml(&root.join(MANIFEST)).ok()?;
            Some((root, table.remove("workspace")?))
        });
        let (root, shared) = workspace.unwrap_or((folder, Table::new().into()));
        let mut dependencies = BTreeMap::new();
        let listed = table.get("dependencies").and_then(Value::as_table);
        for (name, written) in listed.into_iter().flatten() {
            let mut dependency = as_dependency(written, folder);
            if dependency.remove("workspace").is_some() {
                let inherited = shared.get("dependencies").and_then(|all| all.get(name));
                let inherited = inherited.with_context(|| {
                    format!("the workspace of {} lacks {name}", text::shown(folder))
                })?;
                for (key, value) in as_dependency(inherited, root) {
                    match (dependency.get_mut(&key), value) {
                        (Some(Value::Array(own)), Value::Array(more)) => own.extend(more),
                        (_, value) => drop(dependency.insert(key, value)),
                    }
                }
            }
            dependencies.insert(name.clone(), dependency);
        }
        let shared_edition = shared
            .get("package")
            .and_then(|all| all.get("edition")?.as_str());
        let edition = text_at(&table, "package", "edition").or(shared_edition);
        Ok(Manifest {
            folder: folder.into(),
            root: root.into(),
            edition: edition.unwrap_or("2015").into(),
            dependencies,
            table,
        })
    }

    pub fn default_features(&self) -> BTreeSet<String> {
        let mut features = BTreeSet::new();
        let mut waiting = vec!["default"];
        while let Some(name) = waiting.pop() {
            let listed = self
                .table
                .get("features")
                .and_then(|all| all.get(name)?.as_array());
            if let Some(listed) = listed
                && features.insert(name.into())
            {
                waiting.extend(listed.iter().filter_map(Value::as_str));
            }
        }
        features
    }

    pub fn package_name(&self) -> Option<&str> {
        text_at(&self.table, "package", "name")
    }

    /// The first file of the package's library, if it has one.
    pub fn library(&self) -> Option<PathBuf> {
        let path = text_at(&self.table, "lib", "path").unwrap_or("src/lib.rs");
        Some(paths::tidy(&self.folder.join(path))).filter(|file| file.is_file())
    }
}

fn as_dependency(written: &Value, folder: &Path) -> Table {
    let mut dependency = match written {
        Value::Table(table) => table.clone(),
        version => Table::from_iter([("version".into(), version.clone())]),
    };
    if let Some(Value::String(path)) = dependency.get_mut("path") {
        *path = paths::tidy(&folder.join(&*path)).display().to_string();
    }
    dependency
}
