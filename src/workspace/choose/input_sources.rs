//! Applies `--generator`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};

use super::by_name::outsider;
use crate::input::{adversary_names, named_blueprint};
use crate::problem::{Generator, InputSource, Problem};
use crate::text::{command_line, suggest};

/// The one that `--generator` names, or else `auto` and every program.
pub fn input_sources(problem: &Problem, written: Option<&str>) -> Result<Vec<InputSource>> {
    if let Some(written) = written {
        return Ok(vec![input_source(problem, written)?]);
    }
    let auto = problem.interface.schema().map(|_| InputSource::Auto);
    let programs = problem.generators.iter().cloned().map(InputSource::Program);
    Ok(auto.into_iter().chain(programs).collect())
}

/// The files that `--generator` may mean: all that is written, or its first word.
pub fn generator_files(written: Option<&str>) -> Vec<PathBuf> {
    let first_word = written.and_then(shlex::split).into_iter().flatten().take(1);
    first_word
        .map(PathBuf::from)
        .chain(written.map(PathBuf::from))
        .collect()
}

/// The user's own generators come before the built-in ones, so that a new adversary hides none.
fn input_source(problem: &Problem, written: &str) -> Result<InputSource> {
    let has_auto = problem.interface.schema().is_some();
    if written == "auto" && has_auto && !problem.generators.iter().any(|one| one.is_called(written))
    {
        return Ok(InputSource::Auto);
    }
    if let Some(generator) = program(problem, written) {
        return Ok(InputSource::Program(generator));
    }
    let words = command_line::words(written).with_context(|| format!("--generator {written}"))?;
    let Some((name, arguments)) = words.split_first() else {
        bail!("--generator is empty");
    };
    match program(problem, name) {
        Some(generator) if arguments.is_empty() => Ok(InputSource::Program(generator)),
        Some(mut generator) => {
            generator.name = written.trim().into();
            let generator = generator.with_arguments(arguments.into());
            Ok(InputSource::Program(
                generator.map_err(|message| anyhow!("--generator: {message}"))?,
            ))
        }
        None => match built_in(problem, name)? {
            source if arguments.is_empty() => Ok(source),
            _ => bail!("{name} takes no arguments"),
        },
    }
}

fn program(problem: &Problem, name: &str) -> Option<Generator> {
    let known = problem.generators.iter().find(|one| one.is_called(name));
    known
        .cloned()
        .or_else(|| Some(Generator::new(name.into(), outsider(name)?.path)))
}

fn built_in(problem: &Problem, name: &str) -> Result<InputSource> {
    let adversary = adversary_names().find(|own| own.eq_ignore_ascii_case(name));
    let schema = problem.interface.schema();
    let applies =
        |name: &&str| schema.is_some_and(|schema| named_blueprint(schema, name, None).is_some());
    match (adversary, name.eq_ignore_ascii_case("auto")) {
        (Some(_), _) | (_, true) if schema.is_none() => {
            bail!(
                "{name} has nothing to go by in {}: {}",
                problem.name,
                problem.how_to_describe()
            )
        }
        (_, true) => Ok(InputSource::Auto),
        (Some(name), _) if applies(&name) => Ok(InputSource::Adversary(name)),
        (Some(name), _) => {
            let others = Vec::from_iter(
                ["auto"]
                    .into_iter()
                    .chain(adversary_names().filter(applies)),
            );
            bail!(
                "{name} finds nothing to shape in the input of {}; these do: {}",
                problem.name,
                others.join(", ")
            )
        }
        (None, false) => {
            let own = problem.generators.iter().map(|one| one.name.as_str());
            let mut names: Vec<&str> = schema.map(|_| "auto").into_iter().chain(own).collect();
            names.extend(adversary_names().filter(applies).collect::<Vec<_>>());
            bail!(
                "{name} is neither a generator of {} nor a file{}",
                problem.name,
                suggest(name, &names)
            )
        }
    }
}
