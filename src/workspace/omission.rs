//! What is passed over for a reason of its own, and what is passed over with nothing said.

use std::path::Path;

use crate::model::text::{counted, listed};

/// Files with these extensions are for people, or are what editors leave behind.
const UNREMARKABLE_EXTENSIONS: &[&str] = &[
    "md", "markdown", "rst", "org", "tex", "pdf", "html", "htm", "doc", "docx", "odt", "png",
    "jpg", "jpeg", "gif", "svg", "desc", "hint", "bak", "orig", "swp", "swo", "tmp",
];
/// So are files with these names, if they have no extension or are `.txt`.
const UNREMARKABLE_NAMES: &[&str] = &[
    "readme",
    "license",
    "licence",
    "copying",
    "notice",
    "notes",
    "statement",
    "editorial",
    "todo",
];

/// Files that could be taken for tests and were not. Each becomes a `passed-over` warning.
#[derive(Clone)]
pub struct Omission {
    pub message: String,
    /// These are names as messages give them. One inside a zip is no path.
    pub files: Vec<String>,
}

impl Omission {
    /// `why` follows "passed over 3 files". Gives `None` if there are no files.
    pub(super) fn of(files: Vec<String>, why: &str) -> Option<Omission> {
        let count = counted(files.len(), "file");
        (!files.is_empty()).then(|| Omission {
            message: format!("passed over {count} {why}: {}", listed(&files)),
            files,
        })
    }
}

/// Whether nobody would expect the file to be judged.
pub(super) fn is_unremarkable(file: &Path) -> bool {
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
    UNREMARKABLE_EXTENSIONS.contains(&extension)
        || extension == "txt" && UNREMARKABLE_NAMES.contains(&stem)
        || name.ends_with(['~', '#'])
        || ["thumbs.db", "desktop.ini"].contains(&name.as_str())
}
