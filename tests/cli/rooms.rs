//! Holds the source to the table of rooms in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use walkdir::WalkDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each room with the number of its row, from the top.
fn rows() -> BTreeMap<String, usize> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let mut sections = page.split("\n## ");
    let section = sections.find(|one| one.starts_with("Rooms")).unwrap();
    let table = section
        .split("\n\n")
        .find(|one| one.starts_with('|'))
        .unwrap();
    let mut rows = BTreeMap::new();
    for (number, row) in table.lines().enumerate() {
        let first_cell = row.split('|').nth(1).unwrap();
        for room in first_cell.split('`').skip(1).step_by(2) {
            rows.insert(room.trim_end_matches('/').to_string(), number);
        }
    }
    rows
}

/// The room's Rust files, each with its code. A driver is no part of the harness.
fn files(room: &str) -> Vec<(PathBuf, String)> {
    let not_code = Regex::new(r#"//.*|'\\?"'|(?s:r\#".*?"\#)|(?s:"(?:[^"\\]|\\.)*")"#).unwrap();
    let walk = WalkDir::new(root().join("src").join(room)).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.file_name() != "driver") {
        let path = entry.unwrap().into_path();
        if path.extension() == Some("rs".as_ref()) {
            let text = fs::read_to_string(&path).unwrap();
            files.push((path, not_code.replace_all(&text, "").into_owned()));
        }
    }
    files
}

#[test]
fn the_table_has_every_room() {
    let entries = fs::read_dir(root().join("src")).unwrap();
    let folders = entries
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir());
    let rooms: BTreeSet<String> = folders
        .map(|folder| folder.file_name().into_string().unwrap())
        .collect();
    assert_eq!(rooms, rows().into_keys().collect());
}

#[test]
fn a_room_imports_only_from_the_rows_below_it() {
    let rows = rows();
    // Only `crate::ROOM` may lead out of a room, so that no import can hide from this test.
    let import = Regex::new(r"\bcrate::(\w+|\{)").unwrap();
    let climb = Regex::new(r"(super::)+").unwrap();
    for (room, row) in &rows {
        for (path, code) in files(room) {
            for found in import.captures_iter(&code) {
                assert!(
                    found[1] == **room || rows.get(&found[1]).is_some_and(|other| other > row),
                    "{} imports {}",
                    path.display(),
                    &found[0]
                );
            }
            let below = path.strip_prefix(root().join("src")).unwrap();
            let depth = below.components().count() - usize::from(path.ends_with("mod.rs"));
            let outside_tests = code.split("mod tests {").next().unwrap();
            for found in climb.find_iter(outside_tests) {
                let steps = found.as_str().matches("super").count();
                assert!(
                    steps < depth,
                    "{} leaves its room by `super`",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn only_process_is_unsafe_or_calls_linux() {
    let forbidden = Regex::new(r"\b(unsafe|libc::|rustix::)").unwrap();
    for room in rows().keys().filter(|room| *room != "process") {
        for (path, code) in files(room) {
            let found = forbidden.find(&code).map(|found| found.as_str());
            assert_eq!(found, None, "{}", path.display());
        }
    }
}

#[test]
fn each_path_that_the_guides_name_exists() {
    let path = Regex::new(r"`([a-z_]+/[a-z_/]*(\.[a-z]+)?)`").unwrap();
    // A guide names these from the folder that it has just named.
    let inner = ["scripts/", "styles/"];
    for guide in ["CONTRIBUTING.md", "docs/architecture.md"] {
        let text = fs::read_to_string(root().join(guide)).unwrap();
        for found in path.captures_iter(&text) {
            let name = &found[1];
            let exists = root().join("src").join(name).exists() || root().join(name).exists();
            assert!(exists || inner.contains(&name), "{guide} names {name}");
        }
    }
}
