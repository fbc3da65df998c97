//! Searches for the plainest format that every sample has.

use std::collections::BTreeMap;

use super::fit::{Count, FormatFit, GuessedLine, GuessedRow, Lines, Outline};

const MOST_ITEMS: usize = 7;
const MOST_VALUES: usize = 12;
const MOST_FIELDS: usize = 7;
const MOST_ALTERNATIVES: usize = 6;
const MOST_TRIES: usize = 30_000;

struct FormatSearch<'a> {
    samples: &'a [Vec<Vec<&'a str>>],
    outline: Option<&'a Outline>,
    has_tests: bool,
    tries_left: usize,
    best: Option<(usize, FormatFit<'a>)>,
}

pub fn best<'a>(
    samples: &'a [Vec<Vec<&'a str>>],
    outline: Option<&'a Outline>,
) -> Option<FormatFit<'a>> {
    let mut search = FormatSearch {
        samples,
        outline,
        has_tests: false,
        tries_left: 0,
        best: None,
    };
    for has_tests in [false, true] {
        if outline.is_some_and(|outline| outline.has_tests != has_tests) {
            continue;
        }
        search.has_tests = has_tests;
        search.tries_left = MOST_TRIES;
        search.extend(&mut Vec::new());
    }
    Some(search.best?.1)
}

impl<'a> FormatSearch<'a> {
    /// Tries the items as a whole format, and then with each item that could follow them.
    fn extend(&mut self, items: &mut Vec<GuessedLine>) -> Option<()> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let least_cost = items.iter().map(|item| cost_of(*item)).sum::<usize>();
        if self
            .best
            .as_ref()
            .is_some_and(|(best, _)| least_cost >= *best)
        {
            return None;
        }
        let mut next_line = None;
        for sample in self.samples {
            let mut lines = self.tests_in(sample)?.1;
            read_test(items, &mut lines)?;
            next_line = next_line.or(lines.first());
        }
        let outlined = self.outline.map(|outline| outline.lines.get(items.len()));
        if outlined.flatten().is_none()
            && let Some(fit) = self.fit(items)
        {
            let cost = least_cost + oddities(&fit);
            if self.best.as_ref().is_none_or(|(best, _)| cost < *best) {
                self.best = Some((cost, fit));
            }
        }
        for item in followers(items, next_line?.len()) {
            if outlined.is_none_or(|next| next.is_some_and(|next| next.allows(item))) {
                items.push(item);
                self.extend(items);
                items.pop();
            }
        }
        Some(())
    }

    /// How many tests the sample has, and their lines.
    fn tests_in(&self, sample: Lines<'a>) -> Option<(usize, Lines<'a>)> {
        match sample {
            _ if !self.has_tests => Some((1, sample)),
            [first, rest @ ..] if first.len() == 1 => Some((
                first[0]
                    .parse()
                    .ok()
                    .filter(|count| (1..=rest.len()).contains(count))?,
                rest,
            )),
            _ => None,
        }
    }

    fn fit(&self, items: &[GuessedLine]) -> Option<FormatFit<'a>> {
        let mut fit = FormatFit {
            has_tests: self.has_tests,
            items: items.into(),
            tests: Vec::new(),
        };
        for sample in self.samples {
            let (count, mut lines) = self.tests_in(sample)?;
            for _ in 0..count {
                fit.tests.push(read_test(items, &mut lines)?);
            }
            if !lines.is_empty() {
                return None;
            }
        }
        let is_sound = |at: usize| match items[at] {
            GuessedLine::Rows(_, GuessedRow::Alternatives) => alternatives(&fit, at).is_some(),
            _ => fit.lines_of(at).next().is_some(),
        };
        (0..items.len()).all(is_sound).then_some(fit)
    }
}

impl<'a> FormatFit<'a> {
    /// The lines of one item, in all the tests.
    pub fn lines_of(&self, item: usize) -> impl Iterator<Item = &'a [&'a str]> + Clone {
        self.tests
            .iter()
            .flat_map(move |(_, items)| items[item])
            .map(Vec::as_slice)
    }
}

/// Each first word with the length of its rows, if there are a few and each has only one.
pub fn alternatives<'a>(fit: &FormatFit<'a>, item: usize) -> Option<BTreeMap<&'a str, usize>> {
    let mut lengths = BTreeMap::new();
    for words in fit.lines_of(item) {
        let is_plain = words[0].len() <= 20
            && !words[0].contains(['"', '\\'])
            && !words[0].contains(char::is_control);
        if *lengths.entry(words[0]).or_insert(words.len()) != words.len()
            || words.len() > MOST_FIELDS
            || !is_plain
        {
            return None;
        }
    }
    (2..=MOST_ALTERNATIVES)
        .contains(&lengths.len())
        .then_some(lengths)
}

fn read_test<'a>(
    items: &[GuessedLine],
    lines: &mut Lines<'a>,
) -> Option<(Vec<&'a str>, Vec<Lines<'a>>)> {
    let mut values: Vec<&str> = Vec::new();
    let mut taken = Vec::new();
    for item in items {
        let length = |count: Count| {
            let value: i64 = values[count.value].parse().ok()?;
            usize::try_from(value.checked_mul(count.times)?.checked_add(count.plus)?).ok()
        };
        let (count, row) = match *item {
            GuessedLine::Values(count) => (1, GuessedRow::Fields(count)),
            GuessedLine::List(count) => (length(count)?.min(1), GuessedRow::List(count)),
            GuessedLine::Rows(count, row) => (length(count)?, row),
        };
        let own = lines.split_off(..count)?;
        let fits = |words: &Vec<&str>| match row {
            GuessedRow::Fields(count) => words.len() == count,
            GuessedRow::List(count) => Some(words.len()) == length(count),
            GuessedRow::Counted => words[0].parse() == Ok(words.len() - 1),
            GuessedRow::Alternatives => true,
        };
        if !own.iter().all(fits) {
            return None;
        } else if let GuessedLine::Values(_) = item {
            values.extend(&own[0]);
        }
        taken.push(own);
    }
    Some((values, taken))
}

fn count_values(items: &[GuessedLine]) -> usize {
    items
        .iter()
        .map(|item| {
            if let GuessedLine::Values(count) = item {
                *count
            } else {
                0
            }
        })
        .sum()
}

/// The items that could come next, where the next line has this many words.
fn followers(items: &[GuessedLine], width: usize) -> Vec<GuessedLine> {
    let known = count_values(items);
    let forms = [(1, 0), (1, -1), (1, 1), (2, 0)];
    let counts = forms
        .into_iter()
        .flat_map(|(times, plus)| (0..known).map(move |value| Count { value, times, plus }));
    let mut rows = vec![GuessedRow::Counted, GuessedRow::Alternatives];
    rows.extend((width <= MOST_FIELDS).then_some(GuessedRow::Fields(width)));
    rows.extend(counts.clone().take(known).map(GuessedRow::List));
    let mut followers: Vec<GuessedLine> = counts.clone().map(GuessedLine::List).collect();
    followers.extend(
        counts.flat_map(|count| rows.iter().map(move |row| GuessedLine::Rows(count, *row))),
    );
    followers.extend(
        (width <= MOST_FIELDS && known + width <= MOST_VALUES)
            .then_some(GuessedLine::Values(width)),
    );
    followers.retain(|_| items.len() < MOST_ITEMS);
    followers
}

/// Statements have some layouts far more often than others, and the rarer cost more.
fn cost_of(item: GuessedLine) -> usize {
    let of_count = |count: Count| match (count.times, count.plus) {
        (1, 0) => 0,
        (1, -1) => 2,
        _ => 6,
    };
    match item {
        GuessedLine::Values(count) => 5 + 2 * count,
        GuessedLine::List(count) => 4 + of_count(count),
        GuessedLine::Rows(count, row) => {
            let of_row = match row {
                GuessedRow::Fields(..=2) => 0,
                GuessedRow::Fields(count) => count - 1,
                GuessedRow::List(_) => 2,
                GuessedRow::Alternatives => 4,
                GuessedRow::Counted => 8,
            };
            5 + of_count(count) + of_row
        }
    }
}

/// What makes a format that fits less likely to be the one that was meant.
fn oddities(fit: &FormatFit) -> usize {
    let mut uses = vec![0; count_values(&fit.items)];
    let mut cost = if fit.has_tests { 6 } else { 0 };
    for (at, item) in fit.items.iter().enumerate() {
        match *item {
            GuessedLine::Values(_) => {}
            GuessedLine::List(count) => uses[count.value] += 1,
            GuessedLine::Rows(count, row) => {
                cost += usize::from(uses[count.value] > 0 && count.plus == 0);
                uses[count.value] += 1;
                if let GuessedRow::List(width) = row {
                    uses[width.value] += 1;
                    cost += usize::from(width.value < count.value);
                }
                if matches!(row, GuessedRow::Fields(2 | 3)) && holds_vertices(fit, at) {
                    // The number of vertices is in use, though it counts no lines.
                    uses[0] += 1;
                    cost += usize::from(count.value == 0 && count.plus == 0 && uses.len() > 1);
                }
                // Rows that start with one of a few words are alternatives, even where they are equally long.
                let starts_with_word = fit
                    .lines_of(at)
                    .all(|words| words[0].parse::<f64>().is_err() && words.len() > 1);
                if matches!(row, GuessedRow::Fields(_))
                    && starts_with_word
                    && alternatives(fit, at).is_some_and(|all| all.len() < fit.lines_of(at).count())
                {
                    cost += 8;
                }
            }
        }
    }
    // The first number is nearly always a count, and later ones often are.
    cost + uses
        .iter()
        .enumerate()
        .filter(|(_, uses)| **uses == 0)
        .map(|(at, _)| if at == 0 { 4 } else { 3 })
        .sum::<usize>()
}

fn holds_vertices(fit: &FormatFit, item: usize) -> bool {
    fit.tests.iter().all(|(values, items)| {
        let number = |word: &str| word.parse::<u64>().ok();
        let mut ends = items[item].iter().flat_map(|words| &words[..2]);
        ends.all(|end| number(end).is_some() && number(end) <= number(values[0]))
    })
}
