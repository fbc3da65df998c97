//! Reads the optional `ladder.yaml` at a workspace's root.

use std::path::Path;

use anyhow::Result;

use super::yaml::{At, Yaml};
use crate::model::source::LanguageSettings;

pub fn read_languages(path: &Path) -> Result<Vec<(String, LanguageSettings)>> {
    let file = Yaml::read(path)?;
    let Some(root) = file.settings()? else {
        return Ok(Vec::new());
    };
    let fields = root.fields("`languages`", Some(&["languages"]))?;
    let read = |at: &At| {
        let languages = at.fields("languages, each with its settings", None)?;
        languages
            .entries
            .iter()
            .map(|(name, at)| Ok((name.to_string(), read_language(name, at)?)))
            .collect()
    };
    Ok(fields.read("languages", read)?.unwrap_or_default())
}

fn read_language(name: &str, at: &At) -> Result<LanguageSettings> {
    let fields = at.fields(
        "a language's settings",
        Some(&["extensions", "tool", "flags", "build", "run", "read"]),
    )?;
    let without_dots = |words: Vec<String>| {
        words
            .iter()
            .map(|word| word.trim_start_matches('.').into())
            .collect()
    };
    let settings = LanguageSettings {
        extensions: fields.read("extensions", words)?.map(without_dots),
        tool: fields
            .read("tool", |at| at.text("a compiler or interpreter"))?
            .map(String::from),
        flags: fields.read("flags", words)?,
        build: fields.read("build", words)?,
        run: fields.read("run", words)?,
        read: fields
            .read("read", |at| at.one_or_many().iter().map(At::file).collect())?
            .unwrap_or_default(),
    };
    settings.check(name).map_err(|message| at.error(message))?;
    Ok(settings)
}

/// A list of words, or a line that is split as a shell would split it. No shell ever runs it.
pub fn words(at: &At) -> Result<Vec<String>> {
    if at.is_list() {
        return at
            .items("words")?
            .map(|word| word.text("a word").map(String::from))
            .collect();
    }
    if at.is_empty() {
        return Ok(Vec::new());
    }
    let wanted = "a command line; put it in quotes if it starts with {";
    shlex::split(at.text(wanted)?).ok_or_else(|| at.error("a quote is not closed"))
}
