//! Tells files of cases from the other YAML and JSON that lies among tests, by their keys.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::listing::size_of_file;
use super::settings_name::is_settings;
use super::test_name::{file_name, has_extension, role_of_file};
use crate::text;
use crate::workspace::formats::cargo_compete;
use crate::workspace::yaml::{At, LARGEST_FILE, Yaml};

/// A file with one of these keys is meant as cases.
const CASE_KEYS: &[&str] = &["input", "expected", "generate", "in", "stdin"];
/// Below the top of a file only the first two count, since other tools' settings use the rest.
const INNER_CASE_KEYS: &[&str] = CASE_KEYS.split_at(2).0;

/// A file with one of these keys is meant as a `problem.yaml`. Other tools' settings use its other keys.
const SETTINGS_KEYS: &[&str] = &["check", "constraints", "limits", "signature"];

/// What a YAML or JSON file is.
pub enum YamlKind {
    /// Meant as ladder's cases, so a fault in it is an error.
    Cases(Yaml),
    CargoCompete(Yaml),
    /// Named as ladder's settings are, or with a key that only `problem.yaml` has.
    Settings,
    /// What `--json` writes, or what `new --from` reads of Competitive Companion's.
    Interchange,
    /// Another tool's.
    Foreign,
}

pub fn of(path: &Path) -> Result<YamlKind> {
    let size = size_of_file(path)?.min(LARGEST_FILE);
    let file =
        std::fs::File::open(path).with_context(|| format!("cannot read {}", text::shown(path)))?;
    let start = text::decode(file.take(size), size, &|| text::shown(path))?;
    of_start(&text::name_of(path), &start, || Yaml::read(path))
}

/// The kind of a file that starts with these bytes, and that `parse` reads.
pub fn of_start(
    name: &str,
    start: &[u8],
    parse: impl FnOnce() -> Result<Yaml>,
) -> Result<YamlKind> {
    // A file that is refused as not UTF-8 must still show its keys.
    let start = text::escape_invalid(start);
    if start.starts_with("{\n  \"schema\": 1,\n") && !start.contains("\n  \"input\"") {
        return Ok(YamlKind::Interchange);
    } else if is_settings(file_name(name)) {
        return Ok(YamlKind::Settings);
    }
    let file = match parse() {
        Ok(file) => file,
        Err(_) if has_only_foreign_keys(&start) => return Ok(YamlKind::Foreign),
        Err(error) => return Err(error),
    };
    // A list of cases whose `input` is misspelt or missing still has a case's other keys.
    let is_like_case = |item: &At| has_key(item, "output") || has_only(item, &["name", "note"]);
    let lists_cases = |root: At| root.is_list() && root.one_or_many().iter().any(is_like_case);
    Ok(if file.documents().any(|root| is_cargo_compete(&root)) {
        YamlKind::CargoCompete(file)
    } else if file.documents().any(|root| is_companions(&root)) {
        YamlKind::Interchange
    } else if file.documents().any(lists_cases)
        || file.documents().any(|root| holds_cases(&root, CASE_KEYS))
    {
        YamlKind::Cases(file)
    } else if file
        .documents()
        .any(|root| SETTINGS_KEYS.iter().any(|key| has_key(&root, key)))
    {
        YamlKind::Settings
    } else {
        YamlKind::Foreign
    })
}

/// Other judges have a type named Batch too, but with other keys.
fn is_cargo_compete(root: &At) -> bool {
    let entries = root.entries();
    let kind = entries.iter().find(|(key, _)| *key == "type");
    let kind = kind.and_then(|(_, kind)| kind.scalar());
    kind.is_some_and(|kind| cargo_compete::TYPES.contains(&kind.trim()))
        && (has_only(root, cargo_compete::KEYS) || has_key(root, "match"))
}

fn is_companions(root: &At) -> bool {
    ["url", "tests"].iter().all(|key| has_key(root, key))
}

fn has_key(map: &At, wanted: &str) -> bool {
    map.entries().iter().any(|(key, _)| *key == wanted)
}

fn has_only(map: &At, keys: &[&str]) -> bool {
    let entries = map.entries();
    !entries.is_empty() && entries.iter().all(|(key, _)| keys.contains(key))
}

fn holds_cases(at: &At, keys: &[&str]) -> bool {
    if let Some(text) = at.scalar() {
        // With no space after its colons, a case is one long text.
        return text
            .split_once(':')
            .is_some_and(|(key, _)| is_among(key, keys));
    } else if at.is_list() {
        return at.one_or_many().iter().any(|item| holds_cases(item, keys));
    }
    at.entries().iter().any(|(key, value)| {
        is_among(key, keys) && !value.scalar().is_some_and(is_files_name)
            || holds_cases(value, INNER_CASE_KEYS)
    })
}

/// Another judge's settings say where the input is, where a case gives the input itself.
fn is_files_name(value: &str) -> bool {
    value == "stdin"
        || value.contains('.')
            && !value.contains(char::is_whitespace)
            && (role_of_file(value).is_some() || has_extension(value, &["txt"]))
}

/// A file that does not parse may hold cases, unless it is blank or its keys show otherwise.
fn has_only_foreign_keys(text: &str) -> bool {
    let is_in_key = |letter: char| letter.is_alphanumeric() || letter == '_';
    let keys = Vec::from_iter(text.rsplit(':').skip(1).filter_map(|before| {
        let before = before.trim_end_matches(|letter| !is_in_key(letter));
        before.rsplit(|letter| !is_in_key(letter)).next()
    }));
    let is_foreign = |key: &&str| !is_among(key, CASE_KEYS) && *key != "name";
    text.trim().is_empty() || !keys.is_empty() && keys.iter().all(is_foreign)
}

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}
