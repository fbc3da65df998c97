//! Guesses a `format` from samples, and writes it as a draft whose bounds are left to fill in.

pub mod draft;
mod search;

/// Only this many of the shortest samples are used, so that the search stays quick.
const MOST_SAMPLES: usize = 8;
const LONGEST_SAMPLE: usize = 32 << 10;

/// One or more lines of a guessed format.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    /// A line of this many single values.
    Values(usize),
    List(Count),
    Rows(Count, Row),
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Fields(usize),
    List(Count),
    /// The first number says how many follow.
    Counted,
    /// The first word says how many follow, being one of a few.
    Alternatives,
}

/// A length, as `times * value + plus`. The single values of a test are numbered in order.
#[derive(Clone, Copy, PartialEq)]
struct Count {
    value: usize,
    times: i64,
    plus: i64,
}

/// A format that all the samples have, and what they hold in it.
pub struct Fit<'a> {
    has_tests: bool,
    items: Vec<Item>,
    /// For each test, this has its single values, and then the lines of each item.
    tests: Vec<(Vec<&'a str>, Vec<Lines<'a>>)>,
}

/// The words of some lines.
type Lines<'a> = &'a [Vec<&'a str>];

/// The `format` and `constraints` of a `problem.yaml`, or why there is no guess.
pub fn draft(samples: &[&str]) -> Result<String, &'static str> {
    let mut samples: Vec<&str> = samples
        .iter()
        .copied()
        .filter(|sample| !sample.trim().is_empty())
        .collect();
    if samples.is_empty() {
        return Err("there is no sample to go by");
    }
    samples.retain(|sample| sample.len() <= LONGEST_SAMPLE);
    samples.sort_by_key(|sample| sample.len());
    samples.truncate(MOST_SAMPLES);
    if samples.is_empty() {
        return Err("every sample is longer than 32 KiB");
    }
    let samples: Vec<Vec<Vec<&str>>> = samples.into_iter().map(lines_of_words).collect();
    let fit = search::best(&samples).ok_or("no usual layout fits all the samples")?;
    Ok(draft::write(&fit))
}

fn lines_of_words(sample: &str) -> Vec<Vec<&str>> {
    let lines = sample.lines().filter(|line| !line.trim().is_empty());
    lines
        .map(|line| line.split_whitespace().collect())
        .collect()
}
