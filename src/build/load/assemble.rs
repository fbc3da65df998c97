//! Makes one program of the files of a folder: says what part each of them plays.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files::ProgramFiles;
use super::gate::Trust;
use super::included;
use super::start::is_unit_test;
use crate::language::recipes::{self, is_header};
use crate::language::{Language, Languages, Source, Unjudgeable, lexer, paths, read_text};
use crate::problem::Submission;
use crate::text;

impl Languages {
    pub(super) fn assemble(
        &self,
        mut files: ProgramFiles,
        submission: &Submission,
        trust: Trust,
    ) -> Result<Source> {
        let start = self.start(&files, submission)?;
        let first = files
            .remove(&start)
            .context("the first file is one of the files")?;
        let mut source = Source {
            path: text::shown(&first.path),
            text: first.text.unwrap_or_default(),
            language: submission.language.clone(),
            ..Source::default()
        };
        let texts: Vec<&str> = files
            .values()
            .flat_map(|file| file.text.as_deref())
            .chain([&*source.text])
            .collect();
        let pasted = if files.is_empty() {
            HashSet::new()
        } else {
            pasted_files(&texts)
        };
        let root = Path::new("/");
        let folder = root.join(start.parent().unwrap_or(root));
        for (name, file) in &files {
            let file_name = text::name_of(name.file_name().unwrap_or_default());
            let staged = paths::relative(&folder, &root.join(name))
                .display()
                .to_string();
            match &file.text {
                // A unit test needs a framework that is not here.
                Some(text)
                    if is_unit_test(name)
                        && !is_unit_test(&start)
                        && !is_used(name, text, &texts) => {}
                // Compiling these as well would define things twice.
                Some(text) if self.defines_main(name, text) || pasted.contains(&*file_name) => {
                    source.included.insert(staged, text.clone());
                }
                Some(text) => drop(source.companions.insert(staged, text.clone())),
                None if name.extension().is_some()
                    && (file.is_added || !is_local_test(&file_name))
                    && texts.iter().any(|one| names(one, &file_name)) =>
                {
                    source.companions.insert(staged, read_text(&file.path)?);
                    source
                        .data_files
                        .push((name.display().to_string(), file.path.clone()));
                }
                None => {}
            }
        }
        if let Some(language) = self.of(&first.path) {
            add_included(&mut source, &first.path, language, trust)?;
        }
        Ok(source)
    }
}

fn add_included(source: &mut Source, file: &Path, language: &Language, trust: Trust) -> Result<()> {
    // Commands of the user's own for a built-in language get the same files, and so fare no better.
    if let Some(recipe) = recipes::named(&language.name)
        && let Some(why) = (recipe.unsupported_layout)(source, &language.setup)
    {
        bail!(Unjudgeable(why.into()));
    }
    let own_files = source.companions.keys().chain(source.included.keys());
    let headers = own_files.map(Path::new).filter(|name| is_header(name));
    let mut header_folders: BTreeSet<String> = headers
        .filter_map(|name| Some(name.parent()?.to_str()?.into()))
        .collect();
    included::gather(source, file, language, trust)?;
    if let Some(preprocessor) = &language.libraries_recipe().preprocessor {
        header_folders.retain(|folder| folder.ends_with(preprocessor.header_folder));
        source.search_path.extend(header_folders);
    }
    Ok(())
}

/// The names of the files that any of the texts takes in whole.
fn pasted_files<'a>(texts: &[&'a str]) -> HashSet<&'a str> {
    recipes::customs()
        .flat_map(|customs| texts.iter().flat_map(|text| (customs.pasted_files)(text)))
        .collect()
}

/// Whether another text mentions a file that only its name makes a test, such as `PrimeTest`.
fn is_used(name: &Path, own_text: &str, texts: &[&str]) -> bool {
    let stem = name.file_stem().unwrap_or_default();
    let mut others = texts.iter().filter(|text| **text != own_text);
    is_unit_test(name.file_name().unwrap_or_default().as_ref())
        && others.any(|text| lexer::all_words(text).any(|word| stem == word))
}

/// Whether the text has the file's name in quotes, alone or at the end of a path.
fn names(text: &str, file_name: &str) -> bool {
    text.match_indices(file_name).any(|(at, _)| {
        text[..at].ends_with(['"', '\'', '/'])
            && text[at + file_name.len()..].starts_with(['"', '\''])
    })
}

/// Contestants read such a file if it is there, and stdin if it is not.
fn is_local_test(file_name: &str) -> bool {
    let mut words = file_name.split(|letter: char| !letter.is_alphabetic());
    words
        .any(|word| ["in", "input", "out", "output", "ans"].contains(&word.to_lowercase().as_str()))
}
