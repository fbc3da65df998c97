//! Makes a folder for a problem that came from a judge's page. It overwrites nothing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;

use super::competitive_companion::{LARGEST_JSON, ParsedProblem};
use super::guess::{self, NoGuess};
use crate::text::{self, MIB};
use crate::workspace::problem_file;
use crate::workspace::store::atomic::{self, NewFolder};

const LONGEST_FOLDER_NAME: usize = 60;
const MOST_NAMESAKES: usize = 1000;

/// A problem's folder, once it is filled.
pub struct Imported {
    pub folder: PathBuf,
    /// Whether the problem had come before, in which case only what was missing was written.
    pub existed: bool,
    /// The copies of the user's templates.
    pub solutions: Vec<PathBuf>,
    pub cautions: Vec<String>,
    /// Whether its `problem.yaml` has a draft of the format, and if not, why.
    pub guess: Result<(), NoGuess>,
}

/// Names the folder after the problem. Another problem of the same name gets a number.
pub fn below(parent: &Path, problem: &ParsedProblem, templates: &[PathBuf]) -> Result<Imported> {
    let name = folder_name(&problem.name);
    let numbered = (2..=MOST_NAMESAKES).map(|number| format!("{name}-{number}"));
    for name in [name.clone()].into_iter().chain(numbered) {
        let folder = parent.join(name);
        if folder.symlink_metadata().is_err() {
            return into(&folder, problem, None, templates);
        } else if holds(&folder, problem) {
            return fill(folder, true, problem, None, templates);
        }
    }
    bail!("every folder's name like {name} is taken")
}

/// The folder must not exist. With no `description`, its format is guessed.
pub fn into(
    folder: &Path,
    problem: &ParsedProblem,
    description: Option<&str>,
    templates: &[PathBuf],
) -> Result<Imported> {
    whole(folder, |draft| {
        fill(draft.into(), false, problem, description, templates)
    })
}

/// Puts a description in place of the guess in a folder that was made for the same samples.
pub fn complete(folder: &Path, problem: &ParsedProblem, description: &str) -> Result<()> {
    let (file, shown) = (folder.join("problem.yaml"), text::shown(folder));
    let inputs = (1..).map(|number| folder.join(format!("test/sample-{number}.in")));
    let inputs: Vec<String> = inputs
        .take_while(|path| path.is_file())
        .map(|path| text::read(&path, LARGEST_JSON))
        .collect::<Result<_>>()?;
    let is_sample = |input: &String| {
        problem
            .tests
            .iter()
            .any(|one| one.input.split_whitespace().eq(input.split_whitespace()))
    };
    ensure!(
        inputs.iter().any(is_sample),
        "{shown} exists, and has none of this statement's samples; choose another name"
    );
    let draft =
        guess::draft(&Vec::from_iter(inputs.iter().map(String::as_str))).unwrap_or_default();
    let head = text::read(&file, MIB)?.replacen(&draft, "", 1);
    ensure!(
        !problem_file::describes_or_checks(&file, &head)?,
        "{} has a description already, and is left as it is; choose another name",
        text::shown(&file)
    );
    atomic::write(&file, |out| {
        write!(out, "{}\n{description}", head.trim_end())
    })
}

/// Copies tests into a new folder, with a draft of their format. The folder must not exist.
pub fn samples(
    folder: &Path,
    samples: &[(Bytes, Option<Vec<u8>>)],
    templates: &[PathBuf],
) -> Result<Imported> {
    whole(folder, |draft| fill_with_samples(draft, samples, templates))
}

fn whole(folder: &Path, fill: impl FnOnce(&Path) -> Result<Imported>) -> Result<Imported> {
    let new = NewFolder::at(folder)?;
    let mut imported = new.fill(fill)?;
    new.finish()?;
    for solution in &mut imported.solutions {
        *solution = folder.join(solution.strip_prefix(&imported.folder)?);
    }
    imported.folder = folder.into();
    Ok(imported)
}

fn fill_with_samples(
    folder: &Path,
    samples: &[(Bytes, Option<Vec<u8>>)],
    templates: &[PathBuf],
) -> Result<Imported> {
    let inputs: Vec<_> = samples
        .iter()
        .map(|(input, _)| String::from_utf8_lossy(input))
        .collect();
    let draft = guess::draft(&inputs.iter().map(|input| &**input).collect::<Vec<_>>());
    let settings = draft
        .as_deref()
        .unwrap_or("# Describe the input here with `format` and `constraints`.\n");
    atomic::create(&folder.join("problem.yaml"), settings.as_bytes())?;
    for (number, (input, answer)) in (1..).zip(samples) {
        let path = folder.join(format!("test/sample-{number}.in"));
        atomic::create(&path, input)?;
        if let Some(answer) = answer {
            atomic::create(&path.with_extension("out"), answer)?;
        }
    }
    Ok(Imported {
        solutions: copy_templates(folder, templates)?,
        folder: folder.into(),
        existed: false,
        cautions: Vec::new(),
        guess: draft.map(drop),
    })
}

/// Only letters and digits are kept, so the name is no path, flag or hidden file.
fn folder_name(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let mut name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    name.truncate(name.floor_char_boundary(LONGEST_FOLDER_NAME));
    match name.trim_end_matches('-') {
        "" => "problem".into(),
        name => name.into(),
    }
}

fn holds(folder: &Path, problem: &ParsedProblem) -> bool {
    let settings = text::read(&folder.join("problem.yaml"), MIB);
    !folder.is_symlink() && settings.is_ok_and(|settings| settings.starts_with(&problem.heading()))
}

fn fill(
    folder: PathBuf,
    existed: bool,
    problem: &ParsedProblem,
    description: Option<&str>,
    templates: &[PathBuf],
) -> Result<Imported> {
    let mut settings = problem.problem_file();
    let inputs: Vec<&str> = problem.tests.iter().map(|sample| &*sample.input).collect();
    let draft = if let Some(description) = description {
        Ok(description.into())
    } else if problem.is_interactive() {
        Err(NoGuess::Interactive)
    } else {
        guess::draft(&inputs)
    };
    let guess = draft.map(|draft| settings.text += &draft);
    atomic::create(&folder.join("problem.yaml"), settings.text.as_bytes())?;
    let mut cautions = settings.cautions;
    // The names are oj's, so that it can test and submit from the same folder.
    let input_of = |number: usize| folder.join(format!("test/sample-{number}.in"));
    let stored =
        (1..=problem.tests.len()).filter_map(|number| std::fs::read(input_of(number)).ok());
    let stored: Vec<Vec<u8>> = stored.collect();
    for (number, sample) in (1..).zip(&problem.tests) {
        let input = input_of(number);
        if stored
            .iter()
            .any(|stored| stored == sample.input.as_bytes())
        {
            continue;
        }
        // An input that the user has edited must not get the old one's answer.
        if input.exists() {
            cautions.push(format!(
                "sample {number} differs from test/sample-{number}.in, which was kept; move that file away to get it"
            ));
        } else {
            atomic::create(&input.with_extension("out"), sample.output.as_bytes())?;
            atomic::create(&input, sample.input.as_bytes())?;
        }
    }
    Ok(Imported {
        solutions: copy_templates(&folder, templates)?,
        folder,
        existed,
        cautions,
        guess,
    })
}

fn copy_templates(folder: &Path, templates: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut solutions = Vec::new();
    for template in templates {
        let own_name = folder.join(template.file_name().unwrap_or_default());
        let path = match template.extension() {
            // A Java file has to be named after its class.
            Some(extension) if extension != "java" => folder.join("main").with_extension(extension),
            _ => own_name.clone(),
        };
        let path = if solutions.contains(&path) {
            own_name
        } else {
            path
        };
        let bytes = std::fs::read(template)
            .with_context(|| format!("cannot read the template {}", text::shown(template)))?;
        atomic::create(&path, &bytes)?;
        solutions.push(path);
    }
    Ok(solutions)
}
