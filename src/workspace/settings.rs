//! Reads the optional `ladder.yaml` files: the user's own, then one in each folder down to here.

use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use super::find::folder_kind::FolderKind;
use super::yaml::{At, Yaml, words};
use crate::language::LanguageSettings;
use crate::language::recipes::customary;
use crate::text::{self, command_line};

const FILE_NAME: &str = "ladder.yaml";
const LANGUAGE_KEYS: &[&str] = &[
    "extensions",
    "tool",
    "flags",
    "build",
    "run",
    "read",
    "libraries",
    "time_factor",
];

/// What all the files say together. A nearer file wins key by key, but adds to a list of folders.
#[derive(Default)]
pub struct Settings {
    pub languages: Vec<(String, LanguageSettings)>,
    /// A new problem's first solution is a copy of each of these files.
    pub templates: Vec<PathBuf>,
    /// The files that were not read, since they may have come with a submission.
    pub unobeyed: Vec<PathBuf>,
}

fn users_folder() -> Option<PathBuf> {
    dirs::config_dir().map(|folder| folder.join("ladder"))
}

/// Where the problem that the command line calls `name` lies.
pub fn problem_place(kind: FolderKind, name: &str, here: &Path) -> PathBuf {
    let real = match kind {
        FolderKind::Workspace { cases, .. } => return cases,
        FolderKind::Source(source) => return source,
        FolderKind::TestFile(real)
        | FolderKind::AsItLies(real)
        | FolderKind::PlainTests(real)
        | FolderKind::Package(real) => real,
    };
    // Tests that are linked into the current folder are as much its own as a copy would be.
    match Path::new(name).components().next() {
        Some(Component::Normal(first)) if here.join(first).is_symlink() => here.into(),
        _ => real,
    }
}

/// Every place where a file would count, the weakest first.
pub fn places(here: &Path, source_folder: Option<&Path>) -> Vec<PathBuf> {
    let above_source = source_folder.into_iter().flat_map(Path::ancestors);
    let nearest_first = above_source
        .take_while(|folder| !here.starts_with(folder))
        .chain(here.ancestors());
    let mut folders: Vec<PathBuf> = nearest_first
        .map(PathBuf::from)
        .chain(users_folder())
        .collect();
    folders.reverse();
    folders.iter().map(|one| one.join(FILE_NAME)).collect()
}

/// `project` is the workspace's root, or else the current folder. Besides the user's own file, only
/// one in a folder that holds the `problem` is obeyed. Whoever wrote it could change the cases too.
pub fn read(places: &[PathBuf], project: &Path, problem: Option<&Path>) -> Result<Settings> {
    let mut settings = Settings::default();
    for path in places {
        if path.symlink_metadata().is_ok() {
            let folder = path.parent().unwrap_or(path);
            let is_owners = problem.is_none_or(|problem| problem.starts_with(folder));
            if !is_owners && users_folder().as_deref() != Some(folder) {
                settings.unobeyed.push(path.clone());
                continue;
            }
            if !path.starts_with(project) {
                check_not_planted(path, project)?;
            }
            read_file(path, &mut settings)?;
        }
    }
    Ok(settings)
}

/// Settings choose the programs that run, so a stranger's file in `/tmp` must not count.
fn check_not_planted(path: &Path, project: &Path) -> Result<()> {
    const ANYONE_MAY_WRITE: u32 = 0o002;
    let folder = path.parent().unwrap_or(path).metadata()?;
    let owner = path.symlink_metadata()?.uid();
    if folder.mode() & ANYONE_MAY_WRITE != 0 && ![0, project.metadata()?.uid()].contains(&owner) {
        bail!(
            "{} is another user's, in a folder that anyone can write to; remove it, or work elsewhere",
            text::shown(path)
        );
    }
    Ok(())
}

fn read_file(path: &Path, settings: &mut Settings) -> Result<()> {
    let file = Yaml::read(path)?;
    let Some(root) = file.settings()? else {
        return Ok(());
    };
    let fields = root.fields(
        "`languages` or `template`",
        Some(&["languages", "template"]),
    )?;
    if let Some(templates) = fields.read("template", files)? {
        settings.templates = templates;
    }
    let Some(languages) = fields.get("languages") else {
        return Ok(());
    };
    let folder = path.parent().unwrap_or(path);
    let languages = languages.fields("languages, each with its settings", None)?;
    for (name, at) in &languages.entries {
        let known = settings.languages.iter().position(|(own, _)| own == name);
        let farther = known.map(|place| settings.languages.remove(place).1);
        let language = read_language(at, folder, farther.unwrap_or_default())?;
        language.check(name).map_err(|message| at.error(message))?;
        settings.languages.push((name.to_string(), language));
    }
    Ok(())
}

fn read_language(at: &At, folder: &Path, farther: LanguageSettings) -> Result<LanguageSettings> {
    let fields = at.fields("a language's settings", Some(LANGUAGE_KEYS))?;
    let extensions = fields.read("extensions", |at| {
        let extensions = words(at)?.into_iter();
        Ok(extensions
            .map(|word| word.trim_start_matches('.').into())
            .collect())
    })?;
    let tool = fields.read("tool", |at| {
        Ok(program_from(folder, at.text("a compiler or interpreter")?))
    })?;
    let flags = fields.read("flags", |at| Ok(flags_from(folder, words(at)?)))?;
    let build = fields.read("build", |at| command_from(folder, at))?;
    let run = fields.read("run", |at| command_from(folder, at))?;
    let read = fields.read("read", files)?.unwrap_or_default();
    let libraries = fields.read("libraries", folders)?.unwrap_or_default();
    let time_factor = fields.read("time_factor", |at| {
        let wanted = "a number from 0.01 to 100";
        let factor = Some(at.read(wanted)?).filter(|factor| (0.01..=100.0).contains(factor));
        factor.ok_or_else(|| at.unwanted(wanted))
    })?;
    Ok(LanguageSettings {
        time_factor: time_factor.or(farther.time_factor),
        extensions: extensions.or(farther.extensions),
        tool: tool.or(farther.tool),
        flags: flags.or(farther.flags),
        build: build.or(farther.build),
        run: run.or(farther.run),
        read: [read, farther.read].concat(),
        libraries: [libraries, farther.libraries].concat(),
    })
}

fn files(at: &At) -> Result<Vec<PathBuf>> {
    at.one_or_many().iter().map(At::file).collect()
}

fn folders(at: &At) -> Result<Vec<PathBuf>> {
    let found = files(at)?;
    match found.iter().find(|path| !path.is_dir()) {
        Some(file) => Err(at.error(format!("{} is not a folder", text::shown(file)))),
        None => Ok(found),
    }
}

/// A bare name is looked for on the `PATH`, and one with a slash from the settings' folder.
fn program_from(folder: &Path, written: &str) -> String {
    let path = folder.join(written);
    match written.contains('/') && path.exists() {
        true => path.display().to_string(),
        false => written.into(),
    }
}

fn command_from(folder: &Path, at: &At) -> Result<Vec<String>> {
    let mut command = match at.scalar() {
        Some(line) => command_line::words(line).map_err(|why| at.error(why.to_string()))?,
        None => words(at)?,
    };
    if let Some(program) = command.first_mut() {
        *program = program_from(folder, program);
    }
    Ok(command)
}

/// A build runs in a folder of its own, so the paths in a C compiler's flags are made absolute.
/// Each such flag becomes two words, however it was written.
fn flags_from(folder: &Path, written: Vec<String>) -> Vec<String> {
    let mut flags = Vec::new();
    let mut written = written.into_iter();
    while let Some(word) = written.next() {
        let mut takes_path = customary(|customs| customs.folder_flags)
            .chain(customary(|customs| customs.file_flags));
        let Some(flag) = takes_path.find(|flag| word.starts_with(flag)) else {
            flags.push(word);
            continue;
        };
        let joined = Some(word[flag.len()..].to_string()).filter(|rest| !rest.is_empty());
        let Some(operand) = joined.clone().or_else(|| written.next()) else {
            flags.push(word);
            continue;
        };
        let path = text::path_from(folder, &operand);
        if path.exists() {
            flags.extend([flag.to_string(), path.display().to_string()]);
        } else {
            flags.push(word);
            flags.extend(joined.is_none().then_some(operand));
        }
    }
    flags
}
