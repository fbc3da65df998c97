//! Puts together what Canvas has taken apart. Its download is one flat folder of files such as
//! `name_1001_50002_main.py`: the student, their number, the upload's number, and the file's own name.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use crate::language::read_text;
use crate::text;

static UPLOAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([^_]+)_(?:LATE_|late_)?(\d{3,})_(\d{3,})_([^.].*)$").expect("valid")
});
/// Canvas numbers a file whose name the student has used before, as in `Main-2.java`.
static AGAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"-\d{1,2}(\.\w+)$").expect("valid"));

/// One student's files, each with the name that it had.
pub struct Uploads {
    pub student: String,
    pub files: Vec<(PathBuf, String)>,
}

/// Takes Canvas's files out of `places`. Two students of one name are told apart by their numbers.
pub fn take_uploads(places: &mut Vec<PathBuf>) -> Vec<Uploads> {
    let mut by_student: BTreeMap<(String, String), Vec<(PathBuf, String)>> = BTreeMap::new();
    let mut numbers = HashSet::new();
    let mut others = places.clone();
    others.retain(|place| {
        let name = text::name_of(place.file_name().unwrap_or_default());
        let Some(parts) = UPLOAD
            .captures(&name)
            .filter(|_| place.is_file() && !place.is_symlink())
        else {
            return true;
        };
        numbers.insert(parts[3].to_string());
        by_student
            .entry((parts[1].into(), parts[2].into()))
            .or_default()
            .push((place.clone(), parts[4].into()));
        false
    });
    let names = Vec::from_iter(by_student.keys().map(|(name, _)| name.clone()));
    // `lab_20240115_103045_one.py` and `cs_101_2024_two.c` only look like them.
    if names.first() == names.last() || numbers.len() + others.len() < places.len() {
        return Vec::new();
    }
    *places = others;
    let uploads = by_student.into_iter().map(|((name, number), files)| {
        let is_taken = names.iter().filter(|other| **other == name).count() > 1
            || places.iter().any(|other| other.ends_with(&name));
        Uploads {
            student: if is_taken {
                format!("{name}_{number}")
            } else {
                name
            },
            files: with_own_names(files),
        }
    });
    uploads.collect()
}

/// Files that would have one name keep Canvas's, so that neither is lost.
fn with_own_names(files: Vec<(PathBuf, String)>) -> Vec<(PathBuf, String)> {
    let texts = Vec::from_iter(files.iter().flat_map(|(file, _)| read_text(file)));
    // A name that another file includes was the student's own, number and all.
    let own_name =
        |name: &String| match texts.iter().any(|text| text.contains(&format!("{name}\""))) {
            true => name.clone(),
            false => AGAIN.replace(name, "$1").into_owned(),
        };
    let own_names = Vec::from_iter(files.iter().map(|(_, name)| own_name(name)));
    let named = files.into_iter().zip(&own_names).map(|((file, _), own)| {
        let is_alone = own_names.iter().filter(|other| *other == own).count() == 1;
        let name = if is_alone {
            own.clone()
        } else {
            text::name_of(file.file_name().unwrap_or_default())
        };
        (file, name)
    });
    named.collect()
}
