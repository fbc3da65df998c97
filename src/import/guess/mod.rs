//! Guesses a `format` from samples, and writes it as a draft whose bounds are left to fill in.
//!
//! `search` finds the best `FormatFit` that all the samples have, or there is `NoGuess`. `draft` writes
//! it: the sample `3`, `5 6 7` gives the lines `n` and `a[n]`, and `? <= a[i] <= ?`.

pub mod draft;
mod fit;
mod search;
#[cfg(test)]
mod tests;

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
    let samples: Vec<Vec<Vec<&str>>> = samples.into_iter().map(lines_of_words).collect();
    let fit = search::best(&samples).ok_or(NoGuess::NoLayoutFits)?;
    Ok(draft::write(&fit))
}

fn lines_of_words(sample: &str) -> Vec<Vec<&str>> {
    let lines = sample.lines().filter(|line| !line.trim().is_empty());
    lines
        .map(|line| line.split_whitespace().collect())
        .collect()
}
