//! Reads the settings that DOMjudge keeps in files of its own.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::folders;
use super::metadata::Metadata;
use crate::text::{self, MIB, parse_duration};

pub fn apply(package: &Path, metadata: &mut Metadata) -> Result<()> {
    metadata.is_scored_as_by_domjudge = folders::has_score_tags(&package.join("submissions"))?;
    for_each_line(&package.join("domjudge-problem.ini"), |line| {
        let (key, value) = line.split_once('=').unwrap_or((line, ""));
        let value = value.trim().trim_matches(['\'', '"']);
        match key.trim() {
            _ if value.is_empty() => {}
            "timelimit" => metadata.time = Some(parse_duration(value)?),
            "special_compare_args" => metadata
                .validator_flags
                .extend(value.split_whitespace().map(String::from)),
            // DOMjudge itself puts the package's validator in their place, if there is one.
            key @ ("special_compare" | "special_run")
                if !metadata.is_custom && !["compare", "run"].contains(&value) =>
            {
                bail!(
                    "{key} is not supported: {value} is a program on a DOMjudge server; \
                     put it in output_validators/, and write `validation: custom` in problem.yaml"
                );
            }
            _ => {}
        }
        Ok(())
    })?;
    for_each_line(&package.join(".timelimit"), |line| {
        metadata.time = Some(parse_duration(line)?);
        Ok(())
    })
}

/// A file that is missing has no lines, and blank ones are passed over.
fn for_each_line(path: &Path, mut read: impl FnMut(&str) -> Result<()>) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let text = text::read(path, MIB)?;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if !line.is_empty() && !line.starts_with(['#', ';']) {
            read(line).map_err(|message| anyhow!("{}:{number}: {message}", text::shown(path)))?;
        }
    }
    Ok(())
}
