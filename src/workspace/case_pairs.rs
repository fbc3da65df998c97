//! Makes cases of the inputs and answers that lie in files of their own, loose or in a zip.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::archive::{Archive, Entry};
use super::case_folder::{CaseFolder, Formats, Listing, is_regression, size_of_file};
use super::cases::{Case, CaseAnswer, Stored};
use super::discover::{is_built_program, name_below};
use super::omission::{Omission, is_unremarkable};
use super::ownership::{Choice, Claim, Ownership};
use super::pairing;
use super::test_name::{case_name, file_name, has_extension};
use crate::model::interface::Interface;
use crate::model::problem::Problem;
use crate::model::text;
use crate::process::interrupt;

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
    files.retain(|(name, path)| match formats {
        Formats::All(_) => !is_built_program(path),
        Formats::Package => has_extension(name, &["in", "ans", "out"]),
    });
    add_loose(&files, problem, found)?;
    for (name, path) in files
        .iter()
        .filter(|(name, _)| has_extension(name, &["zip"]))
    {
        let ownership = listing.ownership.as_ref();
        let ownership = ownership.filter(|ownership| ownership.claim(name) != Claim::Own);
        add_zipped(name, path, ownership, problem, found)?;
    }
    Ok(())
}

impl Case {
    /// A case whose input and answer are files of their own.
    pub(super) fn of_pair(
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
    found.omissions.extend(pairing.omission(&shown));
    let left = pairing
        .rivals
        .iter()
        .map(|rival| files[rival.left].1.clone());
    found.named.extend(left);
    for pair in pairing.pairs {
        interrupt::check()?;
        let (name, path) = &files[pair.input];
        let answer = pair.answer.map(|at| files[at].1.as_path());
        found.cases.push(Case {
            answer: CaseAnswer::new(answer.is_some(), is_regression(name, path)),
            ..Case::of_pair(case_name(name), path, answer, problem)?
        });
    }
    Ok(())
}

fn add_zipped(
    zip_name: &str,
    path: &Path,
    ownership: Option<&Ownership>,
    problem: &Problem,
    found: &mut CaseFolder,
) -> Result<()> {
    size_of_file(path)?;
    let (archive, mut entries) = Archive::open(path)?;
    // Its tests may need a checker, and comparing them as text would blame a right solution.
    if (entries.iter())
        .any(|entry| ["problem.yaml", "problem.xml"].contains(&file_name(&entry.name)))
    {
        let why = "with a whole problem inside, which has to be unpacked unless it is a package that is named by itself";
        found
            .omissions
            .extend(Omission::of(vec![text::shown(path)], why));
        found.named.push(path.into());
        return Ok(());
    }
    if let Some(ownership) = ownership {
        entries = own_entries(&archive, entries, ownership, found);
    }
    let archive = Arc::new(archive);
    let names: Vec<&str> = entries.iter().map(|entry| &*entry.name).collect();
    let shown = |at: usize| archive.shown(&entries[at]);
    let pairing = pairing::pair(&names, &shown)?;
    if pairing.pairs.is_empty() {
        return Ok(());
    }
    found.omissions.extend(pairing.omission(&shown));
    let mut is_used = vec![false; entries.len()];
    pairing
        .rivals
        .iter()
        .for_each(|rival| is_used[rival.left] = true);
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
    found.omissions.extend(Omission::of(
        unused.map(shown).collect(),
        "that no case uses",
    ));
    Ok(())
}

/// A contest's samples come in one zip, with a folder for each problem.
fn own_entries(
    archive: &Archive,
    entries: Vec<Entry>,
    ownership: &Ownership,
    found: &mut CaseFolder,
) -> Vec<Entry> {
    // One folder around everything is only packaging, unless it is named after a source.
    let first = entries
        .first()
        .and_then(|entry| entry.name.split_inclusive('/').next());
    let wrapper = first.filter(|folder| {
        folder.ends_with('/')
            && entries.iter().all(|entry| entry.name.starts_with(folder))
            && !ownership.names_problem(folder)
    });
    let skipped = wrapper.map_or(0, str::len);
    let names: Vec<&str> = entries.iter().map(|entry| &entry.name[skipped..]).collect();
    let choices = ownership.choose(&names, false);
    let mut own = Vec::new();
    let mut doubtful = Vec::new();
    for (entry, choice) in entries.into_iter().zip(choices) {
        match choice {
            Choice::Take => own.push(entry),
            Choice::PassOver if !is_unremarkable(entry.name.as_ref()) => {
                doubtful.push(archive.shown(&entry))
            }
            Choice::PassOver | Choice::Ignore => {}
        }
    }
    // A zip with none of the source's tests is passed over as a whole.
    if !own.is_empty() {
        found.omissions.extend(ownership.omission(doubtful));
    }
    own
}
