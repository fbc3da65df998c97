//! Knows the files that `ladder` writes, in any release, by how they start.

use std::io::{self, BufRead, Read};

use csv::StringRecord;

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
    let start = start.trim_start_matches('\u{feff}');
    let is_for_gradescope =
        start.starts_with("{\n  \"score\": ") && start.contains(",\n  \"output\": \"");
    let is_json = JSON
        .iter()
        .any(|key| start.starts_with(&format!("{{\n  \"schema\": 1,\n  \"{key}\": ")));
    if is_json
        || is_for_gradescope
        || start.starts_with(JUNIT)
        || start.starts_with(PAGE[0]) && start.contains(PAGE[1])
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

/// Whether a sheet of marks has a cell that does not follow from the verdicts in its row.
pub fn has_edited_marks(table: &[u8]) -> bool {
    let table = table
        .strip_prefix(super::sheet::BYTE_ORDER_MARK)
        .unwrap_or(table);
    let mut sheet = csv::Reader::from_reader(table);
    let Some(headings) = sheet
        .headers()
        .ok()
        .filter(|_| table.starts_with(SHEETS[0].as_bytes()))
        .cloned()
    else {
        return false;
    };
    !sheet
        .records()
        .all(|row| row.is_ok_and(|row| adds_up(&headings, &row)))
}

fn adds_up(headings: &StringRecord, row: &StringRecord) -> bool {
    let [_, points, _, _, passed, cases, reason, _, ref rest @ ..] = Vec::from_iter(row)[..] else {
        return false;
    };
    let mut group_points = Vec::new();
    let mut verdicts = Vec::new();
    for (heading, cell) in headings.iter().skip(row.len() - rest.len()).zip(rest) {
        match heading {
            "share" => {}
            _ if heading.starts_with("group ") => group_points.push(cell.parse().unwrap_or(0.0)),
            _ => verdicts.push(*cell),
        }
    }
    let accepted = verdicts.iter().filter(|verdict| **verdict == "AC").count();
    let earned: f64 = match group_points.is_empty() {
        true => accepted as f64,
        false => group_points.iter().sum(),
    };
    let has_points_of_row = points.is_empty()
        || points
            .parse()
            .is_ok_and(|points: f64| (points - earned).abs() < 0.01);
    has_points_of_row
        && passed == accepted.to_string()
        && cases == verdicts.len().to_string()
        && (reason.is_empty() || points.is_empty() || verdicts.contains(&"CE"))
}
