//! Writes a guessed format, with a `?` for each bound and a note of what the samples have.

use std::collections::BTreeSet;

use super::fit::{Count, FormatFit, GuessedLine, GuessedRow};
use super::search;
use crate::input::plain_number;

const COUNT_NAMES: &str = "n m k q";
const VALUE_NAMES: &str = "x y z";
const LIST_NAMES: &str = "a b c d";
const FIELD_NAMES: &str = "u v w";
const TEXT_NAMES: &str = "s r p";
/// No field takes the name of an index.
const SPARE_NAMES: &str = "e f g h l o x y z a b c d p r";

/// The draft so far.
struct Writer<'a> {
    fit: &'a FormatFit<'a>,
    value_names: Vec<String>,
    taken: BTreeSet<String>,
    format: Vec<String>,
    constraints: Vec<String>,
}

pub fn write(fit: &FormatFit) -> String {
    let mut writer = Writer {
        fit,
        value_names: Vec::new(),
        taken: BTreeSet::new(),
        format: Vec::new(),
        constraints: Vec::from_iter(fit.has_tests.then(|| "1 <= t <= ?".into())),
    };
    for (at, item) in fit.items.iter().enumerate() {
        writer.item(at, *item);
    }
    let mut format = writer.format;
    if fit.has_tests {
        format.iter_mut().for_each(|line| line.insert_str(0, "  "));
        format.insert(0, "t tests:".into());
    }
    let block = |lines: Vec<String>| {
        lines
            .iter()
            .map(|line| format!("  {line}\n"))
            .collect::<String>()
    };
    format!(
        "# This was guessed from the samples. Check it against the statement, fill in each ?, and add\n\
         # the statement's other rules. Until no ? is left, inputs are taken as plain text.\n\
         format: |\n{}constraints: |\n{}",
        block(format),
        block(writer.constraints)
    )
}

/// The words of one field, each with the number of its test.
type FieldWords<'a> = Vec<(usize, &'a str)>;

impl<'a> Writer<'a> {
    fn item(&mut self, at: usize, item: GuessedLine) {
        let line = match item {
            GuessedLine::Values(count) => {
                let mut words = Vec::new();
                for column in 0..count {
                    let is_count =
                        self.value_names.len() < 2 || self.is_count(self.value_names.len());
                    let word = self.field(
                        if is_count { COUNT_NAMES } else { VALUE_NAMES },
                        self.words(at, |line| &line[column..=column]),
                        "",
                    );
                    self.value_names
                        .push(word.split(':').next().unwrap_or_default().into());
                    words.push(word);
                }
                words.join(" ")
            }
            GuessedLine::List(count) => {
                self.field(LIST_NAMES, self.words(at, |line| line), &self.count(count))
            }
            GuessedLine::Rows(count, GuessedRow::Alternatives) => {
                self.format.push(format!("{} lines:", self.count(count)));
                for (first, length) in search::alternatives(self.fit, at).unwrap_or_default() {
                    let is_number = plain_number(first).is_some();
                    let mut words = vec![if is_number {
                        first.into()
                    } else {
                        format!("\"{first}\"")
                    }];
                    for column in 1..length {
                        let own = self.words(at, |line| {
                            if line[0] == first {
                                &line[column..=column]
                            } else {
                                &[]
                            }
                        });
                        words.push(self.field(FIELD_NAMES, own, ""));
                    }
                    self.format.push(format!("  | {}", words.join(" ")));
                }
                return;
            }
            GuessedLine::Rows(count, row) => {
                format!("{} lines: {}", self.count(count), self.row(at, row))
            }
        };
        self.format.push(line);
    }

    fn row(&mut self, at: usize, row: GuessedRow) -> String {
        match row {
            GuessedRow::Fields(count) => {
                let fields = (0..count).map(|column| {
                    self.field(
                        FIELD_NAMES,
                        self.words(at, |line| &line[column..=column]),
                        "",
                    )
                });
                fields.collect::<Vec<_>>().join(" ")
            }
            GuessedRow::List(count) => {
                self.field(LIST_NAMES, self.words(at, |line| line), &self.count(count))
            }
            GuessedRow::Counted | GuessedRow::Alternatives => {
                let count = self.field("k", self.words(at, |line| &line[..1]), "");
                format!(
                    "{count} {}",
                    self.field(LIST_NAMES, self.words(at, |line| &line[1..]), &count)
                )
            }
        }
    }

    fn words(&self, item: usize, pick: impl Fn(&'a [&'a str]) -> &'a [&'a str]) -> FieldWords<'a> {
        let mut words = Vec::new();
        for (test, (_, items)) in self.fit.tests.iter().enumerate() {
            words.extend(
                items[item]
                    .iter()
                    .flat_map(|line| pick(line))
                    .map(|word| (test, *word)),
            );
        }
        words
    }

    fn is_count(&self, value: usize) -> bool {
        self.fit.items.iter().any(|item| match item {
            GuessedLine::Rows(_, GuessedRow::List(count)) if count.value == value => true,
            GuessedLine::List(count) | GuessedLine::Rows(count, _) => count.value == value,
            GuessedLine::Values(_) => false,
        })
    }

    fn count(&self, count: Count) -> String {
        let name = &self.value_names[count.value];
        match (count.times, count.plus) {
            (1, 0) => name.clone(),
            (1, plus) => format!("{name}{plus:+}"),
            (times, _) => format!("{times}*{name}"),
        }
    }

    fn name(&mut self, wished: &str) -> String {
        let names = wished
            .split(' ')
            .chain(SPARE_NAMES.split(' '))
            .map(String::from);
        let mut names = names.chain((1..).map(|number| format!("x{number}")));
        names
            .find(|name| self.taken.insert(name.clone()))
            .unwrap_or_default()
    }

    /// Gives the field as the format has it, and adds its constraints. With a `length` it is a list.
    fn field(&mut self, names: &str, words: FieldWords, length: &str) -> String {
        let texts = || words.iter().map(|(_, word)| *word);
        let as_long_as = (0..self.value_names.len()).rev().find(|value| {
            words.iter().all(|(test, word)| {
                self.fit.tests[*test].0[*value].parse() == Ok(word.chars().count())
            })
        });
        // A row of digits whose length the input gives is a string, though it reads as a number.
        let is_digits =
            as_long_as.is_some() && length.is_empty() && texts().any(|word| word.len() > 2);
        let kind = if !is_digits && texts().all(|word| plain_number(word).is_some()) {
            ""
        } else if !is_digits && texts().all(is_float) {
            ":float"
        } else if as_long_as.is_none() && texts().all(|word| word.chars().count() == 1) {
            ":char"
        } else {
            ":string"
        };
        let name = self.name(if matches!(kind, ":string" | ":char") {
            TEXT_NAMES
        } else {
            names
        });
        let (declared, each) = match length {
            "" => (format!("{name}{kind}"), name.clone()),
            _ => (format!("{name}[{length}]{kind}"), format!("{name}[i]")),
        };
        self.constraints.extend(match (kind, as_long_as) {
            (":char", _) => None,
            (":string", Some(value)) => Some(format!("len({each}) == {}", self.value_names[value])),
            (":string", None) => Some(blank_bounds(
                &format!("len({each})"),
                texts().map(length_of).collect(),
            )),
            _ => Some(blank_bounds(
                &each,
                texts()
                    .map(|word| (word.parse().unwrap_or(0.0), word.into()))
                    .collect(),
            )),
        });
        if matches!(kind, ":string" | ":char") {
            let letters: BTreeSet<char> = texts()
                .flat_map(str::chars)
                .filter(char::is_ascii_graphic)
                .collect();
            self.constraints.push(format!(
                "{name} in ?  # the samples have \"{}\"",
                String::from_iter(letters)
            ));
        }
        declared
    }
}

fn is_float(word: &str) -> bool {
    plain_number(word).is_some() || word.contains('.') && word.parse::<f64>().is_ok()
}

/// A line of bounds to fill in. Each value that was `seen` comes as a number and as it is written.
fn blank_bounds(subject: &str, mut seen: Vec<(f64, String)>) -> String {
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    match (seen.first(), seen.last()) {
        (Some((_, least)), Some((_, most))) if least != most => {
            format!("? <= {subject} <= ?  # the samples have {least} to {most}")
        }
        (Some((_, only)), _) => format!("? <= {subject} <= ?  # the samples have {only}"),
        _ => format!("? <= {subject} <= ?"),
    }
}

fn length_of(word: &str) -> (f64, String) {
    let length = word.chars().count();
    (length as f64, length.to_string())
}
