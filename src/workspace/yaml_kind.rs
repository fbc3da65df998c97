//! Tells files of cases, however mistyped, from the other YAML and JSON that lies among tests.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::cargo_compete;
use super::yaml::{At, LARGEST_FILE, Yaml, is_misspelling};
use crate::model::text;

/// Only a case has these keys.
const SURE_KEYS: &[&str] = &["expected", "generate", "answered_by"];

/// Whose a YAML file is.
pub enum YamlKind {
    /// It is meant as ladder's cases, so a fault in it is an error.
    Cases(Yaml),
    CargoCompete(Yaml),
    Foreign,
}

pub fn of(path: &Path) -> Result<YamlKind> {
    let file = match Yaml::read(path) {
        Ok(file) => file,
        Err(_) if is_broken_settings(&start_of(path)?) => return Ok(YamlKind::Foreign),
        Err(error) => return Err(error),
    };
    let stem = text::name_of(path.file_stem().unwrap_or_default()).to_lowercase();
    Ok(if file.documents().any(|root| is_cargo_compete(&root)) {
        YamlKind::CargoCompete(file)
    } else if file.documents().any(|root| holds_cases(&root)) || is_misspelling(&stem, "problem") {
        YamlKind::Cases(file)
    } else {
        YamlKind::Foreign
    })
}

/// Tells cases from the other JSON that may lie beside them, such as results or a checker's data.
pub fn is_json_of_cases(path: &Path) -> Result<bool> {
    let bytes = start_of(path)?;
    let decoded = text::decode(&bytes[..], 0, &|| text::shown(path)).ok();
    let Some(Ok(json)) = decoded.map(|text| serde_json::from_slice::<serde_json::Value>(&text))
    else {
        // Mistyped or misencoded cases must not vanish: the YAML reader takes them, or says what is wrong.
        return Ok(mentions(&bytes, &["\"input\"", "\"generate\""]));
    };
    let first = json.get(0).unwrap_or(&json).as_object();
    let keys: Vec<&str> = first.into_iter().flatten().map(|(key, _)| &**key).collect();
    let has_input = keys.iter().any(|key| ["input", "generate"].contains(key));
    Ok(has_input && (json.is_array() || !are_settings(&keys)))
}

fn start_of(path: &Path) -> Result<Vec<u8>> {
    // This is beyond the limit, so that too large a file of cases is refused, not passed over.
    const MOST_READ: u64 = 8 * LARGEST_FILE;
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MOST_READ).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", text::shown(path)))?;
    Ok(bytes)
}

/// A file that cannot be read may hold cases, so only plain signs of another judge excuse it.
fn is_broken_settings(bytes: &[u8]) -> bool {
    let case_words = ["input", "expected", "generate", "name:", "cases:"];
    mentions(bytes, &["time", "memory", "limit", "subtasks"]) && !mentions(bytes, &case_words)
}

fn mentions(bytes: &[u8], words: &[&str]) -> bool {
    // Without its NULs, a word in UTF-16 looks as it does in any other encoding.
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    words.iter().any(|word| text.contains(word))
}

fn is_cargo_compete(root: &At) -> bool {
    let entries = root.entries();
    let mut kinds = entries.iter().filter(|(key, _)| *key == "type");
    kinds.any(|(_, kind)| kind.scalar().is_some_and(|kind| cargo_compete::TYPES.contains(&kind.trim())))
        // Other judges have a type named Batch too.
        && entries.iter().all(|(key, _)| !key.contains("memory") && *key != "subtasks")
}

fn holds_cases(root: &At) -> bool {
    root.one_or_many().iter().any(|item| {
        if !item.is_map() {
            // A case whose colons were forgotten is one long text.
            return item.scalar().is_some_and(|text| text.contains("input"));
        }
        let keys = keys_of(item);
        let is_input = |key: &&str| {
            is_misspelling(&key.to_lowercase(), "input")
                || root.is_list() && ["in", "stdin"].contains(key)
        };
        // Cases may have been put under a key, as in `cases: [...]`.
        let wraps_cases = item.entries().iter().any(|(_, value)| {
            (value.one_or_many().iter()).any(|inner| keys_of(inner).contains(&"expected"))
        });
        has_sure_key(&keys)
            || keys.iter().any(is_input) && (root.is_list() || !are_settings(&keys))
            || keys.iter().all(|key| ["name", "note"].contains(key)) && !keys.is_empty()
            || wraps_cases
    })
}

fn keys_of<'a>(at: &'a At) -> Vec<&'a str> {
    at.entries().into_iter().map(|(key, _)| key).collect()
}

fn has_sure_key(keys: &[&str]) -> bool {
    let is_sure = |key: &&str| {
        SURE_KEYS
            .iter()
            .any(|sure| is_misspelling(&key.to_lowercase(), sure))
    };
    // Other judges' settings name a `generator`.
    keys.iter()
        .filter(|key| !key.starts_with("generato"))
        .any(is_sure)
}

/// Another judge's settings may name an `input` file, but they state limits and no answer.
fn are_settings(keys: &[&str]) -> bool {
    let is_limit = |key: &&str| {
        ["time", "memory"]
            .iter()
            .any(|word| key.to_lowercase().contains(word))
    };
    keys.iter().any(is_limit) && !has_sure_key(keys)
}
