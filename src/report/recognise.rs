//! Knows the files that `ladder` writes, in any release, by how they start.

use std::io::{self, BufRead, Read};

const JSON: [&str; 3] = ["command", "problems", "toolchains"];
const JUNIT: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ladder\"";
const PAGE: [&str; 2] = ["<!doctype html>\n", "\n<title>ladder</title>\n"];
const SHEETS: [&str; 2] = [
    "submission,points,max_points,verdict,passed,cases,reason,main_file",
    "problem,case,solution,median_ms,ratio,ratio_low,ratio_high,slower,",
];
const MARKDOWN: &str = "| Problem | Case | Solution | ";

/// The kinds of result.
pub enum Written {
    Report,
    /// CSV or Markdown, which people edit.
    Table,
}

pub fn written(mut file: impl BufRead) -> io::Result<Option<Written>> {
    const LONGEST_HEAD: u64 = 1024;
    let mut head = Vec::new();
    (&mut file).take(LONGEST_HEAD).read_to_end(&mut head)?;
    let start = String::from_utf8_lossy(&head);
    let is_json = JSON
        .iter()
        .any(|key| start.starts_with(&format!("{{\n  \"schema\": 1,\n  \"{key}\": ")));
    if is_json || start.starts_with(JUNIT) || start.starts_with(PAGE[0]) && start.contains(PAGE[1])
    {
        return Ok(Some(Written::Report));
    }
    if start.starts_with(MARKDOWN) {
        // A page that only opens with the table is somebody's own.
        for line in head.chain(file).split(b'\n') {
            if !line?.starts_with(b"|") {
                return Ok(None);
            }
        }
        return Ok(Some(Written::Table));
    }
    Ok(SHEETS
        .iter()
        .any(|heading| start.starts_with(heading))
        .then_some(Written::Table))
}
