//! Guesses a `format` from samples, and writes it as a draft whose bounds are left to fill in.
//!
//! `search` finds the best `FormatFit` that all the samples have, or there is `NoGuess`. `draft` writes
//! it: the sample `3`, `5 6 7` gives the lines `n` and `a[n]`, and `? <= a[i] <= ?`. `complete` serves
//! a statement that gives only a part of its format.

pub mod draft;
pub mod fit;
mod search;
#[cfg(test)]
mod tests;

use self::fit::{GuessedLine, Outline};

/// Only this many of the shortest samples are used, so that the search stays quick.
const MOST_SAMPLES: usize = 8;
const LONGEST_SAMPLE: usize = 32 << 10;

/// Why no format is guessed.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NoGuess {
    #[error("it is interactive")]
    Interactive,
    #[error("there is no sample to go by")]
    NoSample,
    #[error("every sample is longer than 32 KiB")]
    LongSamples,
    #[error("no usual layout fits all the samples")]
    NoLayoutFits,
}

/// The `format` and `constraints` of a `problem.yaml`, or why there is no guess.
pub fn draft(samples: &[&str]) -> Result<String, NoGuess> {
    let samples = shortest(samples)?;
    Ok(draft::write(
        &search::best(&samples, None).ok_or(NoGuess::NoLayoutFits)?,
    ))
}

/// A guessed format.
pub struct Guess {
    pub has_tests: bool,
    /// Each has the first word and the length of each of its alternatives, if it has any.
    pub lines: Vec<(GuessedLine, Vec<(String, usize)>)>,
}

/// The best format that has the outline, if there is one to have.
pub fn complete(samples: &[&str], outline: Option<&Outline>) -> Option<Guess> {
    let samples = shortest(samples).ok()?;
    let fit = search::best(&samples, outline)?;
    let with_forms = |(at, line): (usize, &GuessedLine)| {
        let forms = search::alternatives(&fit, at).into_iter().flatten();
        (
            *line,
            forms
                .map(|(first, length)| (first.into(), length))
                .collect(),
        )
    };
    Some(Guess {
        has_tests: fit.has_tests,
        lines: fit.items.iter().enumerate().map(with_forms).collect(),
    })
}

/// The words on the lines of the samples that are used.
fn shortest<'a>(samples: &[&'a str]) -> Result<Vec<Vec<Vec<&'a str>>>, NoGuess> {
    let mut samples: Vec<&str> = samples
        .iter()
        .copied()
        .filter(|sample| !sample.trim().is_empty())
        .collect();
    if samples.is_empty() {
        return Err(NoGuess::NoSample);
    }
    samples.retain(|sample| sample.len() <= LONGEST_SAMPLE);
    samples.sort_by_key(|sample| sample.len());
    samples.truncate(MOST_SAMPLES);
    if samples.is_empty() {
        return Err(NoGuess::LongSamples);
    }
    Ok(samples.into_iter().map(lines_of_words).collect())
}

fn lines_of_words(sample: &str) -> Vec<Vec<&str>> {
    let lines = sample.lines().filter(|line| !line.trim().is_empty());
    lines
        .map(|line| line.split_whitespace().collect())
        .collect()
}
