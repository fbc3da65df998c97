//! Tells whether a description is still as `ladder new` wrote it from a statement.

use anyhow::{Context, Result};

use crate::workspace::yaml::{At, Fields, Yaml};

/// An edit to any of these confirms the description.
const KEYS: [&str; 6] = [
    "format",
    "signature",
    "class",
    "methods",
    "constraints",
    "unread",
];

/// Spaces and line endings do not count, since an editor may change those by itself.
fn digest(fields: &Fields) -> String {
    let mut hasher = blake3::Hasher::new();
    for at in KEYS
        .iter()
        .filter_map(|key| fields.get(key))
        .flat_map(At::one_or_many)
    {
        for word in at.scalar().unwrap_or_default().split_whitespace() {
            hasher.update(word.as_bytes()).update(b" ");
        }
    }
    hasher.finalize().to_hex()[..8].into()
}

pub fn digest_of_description(text: &str) -> Result<String> {
    let file = Yaml::parse("problem.yaml".as_ref(), None, text.into())?;
    let root = file.settings()?.context("the description is empty")?;
    Ok(digest(&root.fields("a description", None)?))
}

/// The sentences that were not read, unless the description has been edited since.
pub fn read(fields: &Fields) -> Result<Option<Vec<String>>> {
    let Some(at) = fields.get("unconfirmed") else {
        return Ok(None);
    };
    let own = at.fields("`digest` and `not_read`", Some(&["digest", "not_read"]))?;
    let sentences = own.get("not_read").map(At::one_or_many).unwrap_or_default();
    let sentences = sentences
        .iter()
        .map(|at| Ok(at.text("a sentence")?.into()))
        .collect::<Result<_>>()?;
    Ok((own.require("digest")?.text("a digest")? == digest(fields)).then_some(sentences))
}
