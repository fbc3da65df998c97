//! Finds the crates that a Rust source uses from the Cargo project around it, and describes them
//! as a small project of their own. Crates that the source never names are left out, since a
//! contest's manifest lists dozens.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use toml::{Table, Value};
use walkdir::WalkDir;

use crate::build::{Gate, load};
use crate::language::outline::{self, Syntax};
use crate::language::paths;
use crate::language::source::{CargoProject, RefusedFile, Source};
use crate::text;
use crate::text::units::MIB;

const MANIFEST: &str = "Cargo.toml";
const LARGEST_MANIFEST: u64 = 8 * MIB;

/// A manifest, with what it inherits from its workspace filled in.
struct Manifest {
    folder: PathBuf,
    /// This is the workspace's folder, or else its own.
    root: PathBuf,
    table: Table,
    edition: String,
    /// Each is a table, and any `path` in it is absolute.
    dependencies: BTreeMap<String, Table>,
}

pub fn gather(source: &mut Source, gate: &Gate) -> Result<()> {
    let mut folders = gate.source.ancestors().skip(1);
    let Some(folder) = folders.find(|folder| folder.join(MANIFEST).is_file()) else {
        return Ok(());
    };
    source.looked_for.push(folder.join(MANIFEST));
    let manifest = match Manifest::read(folder) {
        Ok(manifest) => manifest,
        Err(error) => {
            // A source that needs no crate must still build, so this shows only if one is missed.
            source.refused.push(RefusedFile {
                name: "import".into(),
                message: format!("{error:#}"),
            });
            return Ok(());
        }
    };
    source.features = manifest.default_features();
    let code: String = source
        .texts()
        .map(|text| outline::blank_literals(text, Syntax::Rust))
        .collect();
    let mut used = manifest.dependencies.clone();
    if let (Some(name), Some(library)) = (manifest.package_name(), manifest.library())
        && library != gate.source
    {
        let path = Value::from(folder.display().to_string());
        used.insert(name.into(), Table::from_iter([("path".into(), path)]));
    }
    used.retain(|name, dependency| is_named_in(&code, name, dependency));
    if used.is_empty() {
        return Ok(());
    }
    let mut copier = Copier {
        gate,
        source,
        files: BTreeMap::new(),
        copied: Vec::new(),
    };
    let mut top: Table = "[package]\nname = 'ladder_crates'\nversion = '0.0.0'\nedition = '2021'\n\
        [[bin]]\nname = 'ladder_crates'\npath = 'empty.rs'\n[workspace]"
        .parse()?;
    // Nothing turns a feature on here, so an optional crate that the source names is wanted.
    used.values_mut()
        .for_each(|one| drop(one.remove("optional")));
    top.insert("dependencies".into(), copier.with_copies(used, ".")?.into());
    let mut files = copier.files;
    files.insert(MANIFEST.into(), top.to_string());
    files.insert("empty.rs".into(), "fn main() {}".into());
    let lock = manifest.root.join("Cargo.lock");
    if lock.is_file() && !lock.is_symlink() {
        files.insert("Cargo.lock".into(), text::read(&lock, LARGEST_MANIFEST)?);
    }
    source.looked_for.push(lock);
    source.cargo = Some(CargoProject {
        folder: manifest.folder,
        edition: manifest.edition,
        files,
    });
    Ok(())
}

/// A crate's name in code may differ from its package's, as `ac_library` does from `ac-library-rs`.
fn is_named_in(code: &str, package: &str, dependency: &Table) -> bool {
    let package = package.replace('-', "_");
    let path = dependency.get("path").and_then(Value::as_str);
    let manifest = path.and_then(|path| Manifest::read(path.as_ref()).ok());
    let renamed = manifest
        .as_ref()
        .and_then(|one| text_at(&one.table, "lib", "name"));
    let short = package.trim_end_matches("_rs").trim_start_matches("rust_");
    [&package, short].into_iter().chain(renamed).any(|name| {
        code.match_indices(name).any(|(at, _)| {
            let (before, after) = (&code[..at], &code[at + name.len()..]);
            let follows_keyword =
                matches!(outline::words(before).next_back(), Some("use" | "crate"));
            !before.ends_with(outline::is_word_letter)
                && !after.starts_with(outline::is_word_letter)
                && (after.trim_start().starts_with("::") || follows_keyword)
        })
    })
}

fn text_at<'a>(table: &'a Table, section: &str, key: &str) -> Option<&'a str> {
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
    fn read(folder: &Path) -> Result<Manifest> {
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

    fn default_features(&self) -> BTreeSet<String> {
        let mut features = BTreeSet::new();
        let mut waiting = vec!["default"];
        while let Some(name) = waiting.pop() {
            let listed = self
                .table
                .get("features")
                .and_then(|all| all.get(name)?.as_array());
            if let Some(listed) = listed.filter(|_| features.insert(name.into())) {
                waiting.extend(listed.iter().filter_map(Value::as_str));
            }
        }
        features
    }

    fn package_name(&self) -> Option<&str> {
        text_at(&self.table, "package", "name")
    }

    /// The first file of the package's library, if it has one.
    fn library(&self) -> Option<PathBuf> {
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

/// A copier puts the user's own crates into the small project, each in a numbered folder.
struct Copier<'a> {
    gate: &'a Gate<'a>,
    source: &'a mut Source,
    files: BTreeMap<String, String>,
    copied: Vec<PathBuf>,
}

impl Copier<'_> {
    /// The dependencies with each `path` turned to a copy. `top` is the way to the project's folder.
    fn with_copies(&mut self, dependencies: BTreeMap<String, Table>, top: &str) -> Result<Table> {
        let mut table = Table::new();
        for (name, mut dependency) in dependencies {
            if let Some(Value::String(path)) = dependency.get_mut("path") {
                *path = format!("{top}/{}", self.copy(path.as_ref())?);
            }
            table.insert(name, dependency.into());
        }
        Ok(table)
    }

    fn copy(&mut self, folder: &Path) -> Result<String> {
        let folder = &folder.canonicalize().with_context(|| {
            format!(
                "a {MANIFEST} names {}, which cannot be read",
                text::shown(folder)
            )
        })?;
        if let Some(number) = self.copied.iter().position(|one| one == folder) {
            return Ok(format!("crate{number}"));
        }
        let copy = format!("crate{}", self.copied.len());
        self.copied.push(folder.clone());
        self.source.looked_for.push(folder.join(MANIFEST));
        let manifest = Manifest::read(folder)?;
        let library = manifest.library();
        let library = library.with_context(|| format!("{} has no library", text::shown(folder)))?;
        let sources = library.parent().unwrap_or(folder);
        let walk = WalkDir::new(sources).follow_links(true).into_iter();
        let walk = walk.filter_entry(|entry| {
            !["bin", "target"]
                .iter()
                .any(|name| entry.file_name() == *name)
        });
        for file in walk.flatten().filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(sources)?.display().to_string();
            self.copy_file(file.path(), format!("{copy}/src/{name}"))?;
        }
        let mut table = manifest.table.clone();
        table.retain(|key, _| ["lib", "features"].contains(&key));
        if let Value::Table(lib) = table.entry("lib").or_insert(Table::new().into()) {
            let first_file = Path::new("src").join(library.strip_prefix(sources)?);
            lib.insert("path".into(), first_file.display().to_string().into());
        }
        let package = [
            ("name", manifest.package_name().unwrap_or("unnamed")),
            (
                "version",
                text_at(&manifest.table, "package", "version").unwrap_or("0.0.0"),
            ),
            ("edition", &manifest.edition),
        ];
        let package = Table::from_iter(package.map(|(key, value)| (key.into(), value.into())));
        table.insert("package".into(), package.into());
        let dependencies = self.with_copies(manifest.dependencies.clone(), "..")?;
        table.insert("dependencies".into(), dependencies.into());
        self.files
            .insert(format!("{copy}/{MANIFEST}"), table.to_string());
        Ok(copy)
    }

    fn copy_file(&mut self, file: &Path, copy: String) -> Result<()> {
        match self.gate.refusal(file)? {
            None => {
                self.source.looked_for.push(file.into());
                self.files.insert(copy, load::read(file)?);
            }
            Some(refusal) => self.source.refused.push(RefusedFile {
                name: text::name_of(file.file_stem().unwrap_or_default()),
                message: refusal.message(file, self.gate.language),
            }),
        }
        Ok(())
    }
}
