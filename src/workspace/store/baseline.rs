//! A baseline: the sources of a problem's solutions at one time, to race against later.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::atomic;
use crate::language::Source;
use crate::text::{self, MIB};
use crate::workspace::place::Workspace;

const SCHEMA: u32 = 1;

/// A baseline's file. It keeps sources and not times, since a machine's speed drifts.
#[derive(Serialize, Deserialize)]
pub struct Baseline {
    schema: u32,
    pub solutions: BTreeMap<String, Source>,
}

pub fn check_name(name: &str) -> Result<String> {
    let is_plain = name
        .chars()
        .all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    if is_plain && !name.is_empty() && !name.starts_with('.') {
        Ok(name.into())
    } else {
        bail!("use letters, digits, dots, dashes and underscores")
    }
}

impl Baseline {
    pub fn of(sources: impl IntoIterator<Item = (String, Source)>) -> Baseline {
        Baseline {
            schema: SCHEMA,
            solutions: sources.into_iter().collect(),
        }
    }

    /// Outside a workspace, many folders of one name share the user's cache folder.
    pub fn file(workspace: &Workspace, name: &str, problem: &str) -> PathBuf {
        let mut file = problem.replace('/', "_");
        if workspace.root.is_none() {
            file += &format!(
                "-{}",
                &blake3::hash(workspace.here.as_os_str().as_encoded_bytes()).to_hex()[..12]
            );
        }
        workspace
            .store()
            .join("baselines")
            .join(name)
            .join(file + ".json")
    }

    pub fn read(file: &Path) -> Result<Baseline> {
        let damaged = || {
            format!(
                "{} is damaged; delete it, and save the baseline again",
                text::shown(file)
            )
        };
        let baseline: Baseline =
            serde_json::from_str(&text::read(file, 1024 * MIB)?).with_context(damaged)?;
        if baseline.schema > SCHEMA {
            bail!(
                "{} was saved by a later version of ladder",
                text::shown(file)
            );
        }
        Ok(baseline)
    }

    /// Solutions that the baseline has, and `sources` does not, are kept.
    pub fn save(file: &Path, sources: impl IntoIterator<Item = (String, Source)>) -> Result<()> {
        let mut solutions = match file.exists() {
            true => Baseline::read(file)?.solutions,
            false => BTreeMap::new(),
        };
        solutions.extend(sources);
        atomic::write(file, |out| {
            Ok(serde_json::to_writer_pretty(out, &Baseline::of(solutions))?)
        })
    }
}
