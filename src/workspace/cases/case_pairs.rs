//! Makes cases of the inputs and answers that lie in files of their own, loose or in a zip.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::case::{Case, CaseAnswer, Stored};
use super::found::{CaseFolder, Formats, was_saved_by_ladder};
use crate::input::Interface;
use crate::problem::Problem;
use crate::process::interrupt;
use crate::results::findings::{PassedOver, WhyPassedOver};
use crate::text;
use crate::workspace::find::archive::{Archive, Entry};
use crate::workspace::find::discover::{is_built_program, is_unremarkable, name_below};
use crate::workspace::find::listing::{Listing, size_of_file};
use crate::workspace::find::pairing;
use crate::workspace::find::test_name::{case_name, file_name, has_extension, is_yaml_or_json};
use crate::workspace::find::yaml_kind::{self, YamlKind};
use crate::workspace::yaml::{LARGEST_FILE, Yaml};

pub fn add(
    listing: &Listing,
    problem: &Problem,
    formats: Formats,
    found: &mut CaseFolder,
) -> Result<()> {
    let named = listing
        .files
        .iter()
        .map(|path| (name_below(&listing.folder, path), path));
    let mut files: Vec<(String, &PathBuf)> = named
        .filter(|(name, _)| !name.starts_with("generators/"))
        .collect();
    match problem.interface {
        Interface::Stdio(_) => {}
        Interface::Function(..) => {
            if let Some((_, path)) = files.iter().find(|(name, _)| has_extension(name, &["in"])) {
                bail!(
                    "{}: a .in file is a program's stdin, but this is a function problem",
                    text::shown(path)
                );
            }
            return Ok(());
        }
    }
    // A list that a case names, such as `words_in_use.txt`, is no test of its own.
    let lists: HashSet<&PathBuf> = found.named.iter().collect();
    files.retain(|(name, path)| match formats {
        Formats::All(_) => {
            !is_built_program(path) && !lists.contains(path) && !is_yaml_or_json(name)
        }
        Formats::Package => has_extension(name, &["in", "ans", "out"]),
    });
    add_loose(&files, problem, found)?;
    for (name, path) in files
        .iter()
        .filter(|(name, _)| has_extension(name, &["zip"]))
    {
        add_zipped(name, path, listing, problem, found)?;
    }
    Ok(())
}

impl Case {
    /// A case whose input and answer are files of their own.
    pub fn of_pair(
        name: &str,
        input: &Path,
        answer: Option<&Path>,
        problem: &Problem,
    ) -> Result<Case> {
        Ok(Case {
            name: name.into(),
            check: problem.check.clone(),
            setup: problem.setup.clone(),
            answer: CaseAnswer::new(answer.is_some(), false),
            bytes: Some(size_of_file(input)? + answer.map_or(Ok(0), size_of_file)?),
            path: input.into(),
            stored: Stored::Pair {
                answer: answer.map(PathBuf::from),
            },
        })
    }
}

fn add_loose(
    files: &[(String, &PathBuf)],
    problem: &Problem,
    found: &mut CaseFolder,
) -> Result<()> {
    let names: Vec<&str> = files.iter().map(|(name, _)| &**name).collect();
    let shown = |at: usize| text::shown(files[at].1);
    let pairing = pairing::pair(&names, &shown)?;
    found.passed_over.extend(pairing.passed_over);
    for pair in pairing.pairs {
        interrupt::check()?;
        let (name, path) = &files[pair.input];
        let answer = pair.answer.map(|at| files[at].1.as_path());
        found.cases.push(Case {
            answer: CaseAnswer::new(answer.is_some(), was_saved_by_ladder(name, path)),
            ..Case::of_pair(case_name(name), path, answer, problem)?
        });
    }
    Ok(())
}

fn add_zipped(
    zip_name: &str,
    path: &Path,
    listing: &Listing,
    problem: &Problem,
    found: &mut CaseFolder,
) -> Result<()> {
    size_of_file(path)?;
    let (archive, mut entries) = Archive::open(path)?;
    entries.retain(|entry| !listing.left_in_zips.contains(&archive.shown(entry)));
    // A package's tests may need a checker, and comparing them as text would blame a right solution.
    if entries.iter().any(|entry| needs_unpacking(&archive, entry)) {
        found
            .passed_over
            .extend(PassedOver::of(WhyPassedOver::Zipped, [text::shown(path)]));
        return Ok(());
    }
    let archive = Arc::new(archive);
    let names: Vec<&str> = entries.iter().map(|entry| &*entry.name).collect();
    let shown = |at: usize| archive.shown(&entries[at]);
    let pairing = pairing::pair(&names, &shown)?;
    found.passed_over.extend(pairing.passed_over);
    if pairing.pairs.is_empty() {
        return Ok(());
    }
    let mut is_used = vec![false; entries.len()];
    for pair in pairing.pairs {
        let mut bytes = 0;
        for at in [pair.input].into_iter().chain(pair.answer) {
            archive.check_readable(&entries[at])?;
            bytes += entries[at].size;
            is_used[at] = true;
        }
        found.cases.push(Case {
            name: format!("{zip_name}/{}", case_name(names[pair.input])).into(),
            check: problem.check.clone(),
            setup: problem.setup.clone(),
            answer: CaseAnswer::new(pair.answer.is_some(), false),
            bytes: Some(bytes),
            path: path.into(),
            stored: Stored::Zipped {
                archive: archive.clone(),
                input: entries[pair.input].clone(),
                answer: pair.answer.map(|at| entries[at].clone()),
            },
        });
    }
    let unused =
        (0..entries.len()).filter(|at| !is_used[*at] && !is_unremarkable(names[*at].as_ref()));
    found
        .passed_over
        .extend(PassedOver::of(WhyPassedOver::Unused, unused.map(shown)));
    Ok(())
}

/// Whether a file in a zip holds settings or cases. A file that is too large to tell may.
fn needs_unpacking(archive: &Archive, entry: &Entry) -> bool {
    let name = &entry.name;
    if !is_yaml_or_json(name) {
        return file_name(name) == "problem.xml";
    } else if entry.size > LARGEST_FILE {
        return true;
    }
    let kind = archive.read(entry).and_then(|bytes| {
        let parse = || Yaml::parse(name.as_ref(), None, text::escape_invalid(&bytes));
        yaml_kind::of_start(name, &bytes, parse)
    });
    !matches!(kind, Ok(YamlKind::Interchange | YamlKind::Foreign))
}
