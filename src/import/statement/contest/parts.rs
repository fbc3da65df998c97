//! Splits a contest's statement into its story, its sections, its limits and its samples.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use super::formula;
use crate::import::competitive_companion::{ParsedProblem, Sample, Stream};
use crate::import::statement::copied::{exponents_note, sentences};
use crate::import::statement::html::{self, Markup};
use crate::import::statement::pattern::pattern;

const MOST_SENTENCES: usize = 200;
const MOST_SAMPLES: usize = 30;

#[derive(Debug, thiserror::Error)]
#[error("it is no contest's statement: that needs one section called Input, and a sample")]
pub struct NoContestStatement;

/// Each text is a sentence, as `formula::tidy` spells it.
#[derive(Default)]
pub struct Parts {
    pub problem: ParsedProblem,
    pub story: Vec<String>,
    pub constraints: Vec<String>,
    pub input: Vec<String>,
    /// The lines of each block of variables in the section on input.
    pub blocks: Vec<Vec<String>>,
    /// The lines of the story's blocks, which may be the forms of its queries.
    pub story_blocks: Vec<String>,
    pub output: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Story,
    Constraints,
    Input,
    Output,
    /// The samples have begun, so `Input` and `Output` now label those.
    Samples,
    SampleInput,
    SampleOutput,
}

/// A site's own words for a section are all that is known of it.
fn heading(line: &str, has_samples_begun: bool) -> Option<Heading> {
    let words = line
        .trim_matches(|mark: char| "#*_: \\".contains(mark) || mark.is_whitespace())
        .to_lowercase();
    let words = pattern!(r" ?(?:#?\d+)? ?(?:copy)?$| \(.*\)$").replace(&words, "");
    Some(match &*words {
        "problem statement" | "statement" | "description" | "notes" if !has_samples_begun => {
            Heading::Story
        }
        "constraints" => Heading::Constraints,
        "sample input" | "example input" => Heading::SampleInput,
        "sample output" | "example output" => Heading::SampleOutput,
        "input" if has_samples_begun => Heading::SampleInput,
        "output" if has_samples_begun => Heading::SampleOutput,
        "input"
        | "inputs"
        | "input format"
        | "input specification"
        | "input and output"
        | "interaction" => Heading::Input,
        "output" | "outputs" | "output format" | "output specification" => Heading::Output,
        "example" | "examples" | "sample" | "samples" => Heading::Samples,
        "note" | "notes" | "explanation" | "scoring" if has_samples_begun => Heading::Samples,
        _ => return None,
    })
}

/// The lines of a page as they are sorted. Paragraphs are not yet sentences.
#[derive(Default)]
struct Sorter {
    paragraphs: Vec<(Heading, String)>,
    blocks: Vec<Vec<String>>,
    story_blocks: Vec<String>,
    samples: Vec<Sample>,
    /// A table has both of a sample's labels before either text.
    labels: VecDeque<Heading>,
    has_samples_begun: bool,
    input_sections: usize,
}

impl Sorter {
    fn sort(&mut self, text: &str) {
        let mut lines = text.lines().peekable();
        let (mut section, mut goes_on) = (Heading::Story, false);
        while let Some(line) = lines.next() {
            // Codeforces names its streams in the words of its headings.
            let next = lines
                .clone()
                .take(5)
                .map(str::trim)
                .find(|next| !next.is_empty());
            let is_stream = next.is_some_and(|next| {
                pattern!(r"^(?:standard (?:in|out)put|std(?:in|out)|\w+\.txt)$").is_match(next)
            });
            let went_on = std::mem::take(&mut goes_on);
            if let Some(info) = line.trim().strip_prefix("```") {
                self.labels.extend(heading(info, true));
                let block = lines.by_ref().take_while(|line| line.trim() != "```");
                self.add_block(section, block.map(String::from).collect());
            } else if let Some(found) = heading(line, self.has_samples_begun).filter(|_| !is_stream)
            {
                // A second statement would have its sections taken for samples.
                self.input_sections += usize::from(
                    self.has_samples_begun
                        && found == Heading::Constraints
                        && self.paragraphs.iter().any(|(own, _)| *own == found),
                );
                section = found;
                self.input_sections +=
                    usize::from(found == Heading::Input && !line.contains("nteraction"));
                self.has_samples_begun |= found == Heading::Samples;
                if matches!(found, Heading::SampleInput | Heading::SampleOutput) {
                    self.labels.push_back(found);
                    self.has_samples_begun = true;
                }
            } else if line.trim().is_empty() || line.trim() == "Copy" {
            } else if !self.labels.is_empty() || section == Heading::Input && line.starts_with('>')
            {
                let is_quoted = self.labels.is_empty();
                let is_more = |next: &&str| match is_quoted {
                    true => next.starts_with('>'),
                    false => !next.trim().is_empty() && heading(next, true).is_none(),
                };
                let block = [line]
                    .into_iter()
                    .chain(std::iter::from_fn(|| lines.next_if(is_more)));
                let unquoted = |line: &str| {
                    if is_quoted {
                        line[1..].into()
                    } else {
                        line.into()
                    }
                };
                self.add_block(section, block.map(unquoted).collect());
            } else if !self.has_samples_begun || section == Heading::Constraints {
                let item = pattern!(r"^\s*(?:[-*•]|\d\.) +").find(line);
                let own = line[item.map_or(0, |bullet| bullet.end())..].trim();
                match self
                    .paragraphs
                    .last_mut()
                    .filter(|_| went_on && item.is_none())
                {
                    Some((_, paragraph)) => *paragraph += &format!(" {own}"),
                    None => self.paragraphs.push((section, own.into())),
                }
                goes_on = section != Heading::Constraints || item.is_some() || went_on;
            }
        }
    }

    fn add_block(&mut self, section: Heading, lines: Vec<String>) {
        let text = String::from_iter(lines.iter().map(|line| format!("{}\n", line.trim_end())));
        let text = text.trim_matches('\n').to_string() + "\n";
        // Some pages have all the inputs before any output.
        let unanswered = self
            .samples
            .iter_mut()
            .find(|sample| sample.output.is_empty());
        match (self.labels.pop_front(), unanswered) {
            (Some(Heading::SampleInput), _) => {
                self.has_samples_begun = true;
                self.samples.push(Sample {
                    input: text,
                    output: String::new(),
                });
            }
            (Some(_), Some(sample)) => sample.output = text,
            (None, _) if section == Heading::Input => self.blocks.push(lines),
            (None, _) if section == Heading::Story => self.story_blocks.extend(lines),
            _ => {}
        }
    }
}

impl Parts {
    pub fn of(page: &str) -> Result<Parts> {
        let is_html = page.trim_start().starts_with('<') && !page.contains("\n```")
            || page.contains("</pre>");
        let text = if is_html {
            html::text_of(page, Markup::AsMarkdown)?
        } else {
            page.into()
        };
        let mut text = text.replace('\u{a0}', " ");
        // Some Markdown has its formulas as code.
        if !text.contains('$') && pattern!(r"`[^`\n]*\w ?(?:<=|≤|\\le)[^`\n]*`").is_match(&text) {
            text = pattern!(r"(?s)```.*?```|`([^`]+)`")
                .replace_all(&text, |found: &regex::Captures| {
                    found
                        .get(1)
                        .map_or(found[0].into(), |code| format!("${}$", code.as_str()))
                })
                .into();
        }
        let mut sorter = Sorter::default();
        sorter.sort(&text);
        sorter.samples.retain(|sample| !sample.output.is_empty());
        let is_interactive =
            pattern!(r"(?i)is an? \W*interactive\W* (?:task|problem)|problem is interactive")
                .is_match(&text);
        ensure!(
            is_interactive || sorter.input_sections == 1 && !sorter.samples.is_empty(),
            NoContestStatement
        );
        ensure!(
            sorter.samples.len() <= MOST_SAMPLES,
            "a statement may have at most {MOST_SAMPLES} samples"
        );
        let is_copy = !text.contains('$') && !text.contains("\\(");
        let is_torn = |(section, line): &(Heading, String)| {
            *section == Heading::Constraints && line.chars().count() < 3
        };
        ensure!(
            !is_copy || !sorter.paragraphs.iter().any(is_torn),
            "the copy has torn its formulas over several lines; save the page in the browser, and give that file"
        );
        let mut parts = Parts {
            problem: problem_of(&text, is_interactive),
            ..Parts::default()
        };
        parts.problem.tests = if is_interactive {
            Vec::new()
        } else {
            sorter.samples
        };
        let (mut changes, is_flattened) = (
            Vec::new(),
            is_copy && !text.contains('^') && !text.contains("<sup>"),
        );
        for (section, paragraph) in &sorter.paragraphs {
            let tidy = match is_copy {
                true => formula::restore(paragraph, is_flattened.then_some(&mut changes)),
                false => formula::tidy(paragraph),
            };
            let own = sentences(&tidy)
                .into_iter()
                .filter(|one| !one.is_empty())
                .map(String::from);
            match section {
                Heading::Constraints => parts.constraints.extend(own),
                Heading::Input => parts.input.extend(own),
                Heading::Output => parts.output.extend(own),
                _ => parts.story.extend(own),
            }
        }
        ensure!(
            [
                &parts.story,
                &parts.constraints,
                &parts.input,
                &parts.output
            ]
            .iter()
            .all(|own| own.len() <= MOST_SENTENCES),
            "a section of a statement may have at most {MOST_SENTENCES} sentences"
        );
        parts.story_blocks = tidy_block(&sorter.story_blocks);
        parts.blocks = sorter
            .blocks
            .iter()
            .map(|block| tidy_block(block))
            .collect();
        parts.notes.extend(exponents_note(&changes));
        Ok(parts)
    }

    pub fn sample_inputs(&self) -> Vec<&str> {
        self.problem
            .tests
            .iter()
            .map(|sample| &*sample.input)
            .collect()
    }
}

fn tidy_block(lines: &[String]) -> Vec<String> {
    lines
        .iter()
        .map(|line| formula::bare(&formula::tidy(line)))
        .collect()
}

/// The title, the limits and the files.
fn problem_of(text: &str, is_interactive: bool) -> ParsedProblem {
    let number = |found: &regex::Captures| found[1].parse::<f64>().ok();
    let time = pattern!(r"(?i)time limit[^\d]{0,30}([\d.]+) ?(ms|milli|s)").captures(text);
    let memory = pattern!(r"(?i)memory limit[^\d]{0,30}([\d.]+) ?(m|g)").captures(text);
    let file = |found: Option<regex::Captures>| {
        found.map(|found| Stream::File {
            name: found[1].into(),
        })
    };
    let first = text
        .lines()
        .map(|line| line.trim_matches(['#', ' ']))
        .find(|line| !line.is_empty());
    let title = first
        .filter(|line| line.len() < 80 && !line.contains('$') && heading(line, false).is_none());
    ParsedProblem {
        name: title.unwrap_or_default().into(),
        interactive: Some(is_interactive),
        time_limit: time.and_then(|found| {
            Some(number(&found)? * if found[2].len() > 1 { 1.0 } else { 1000.0 })
        }),
        memory_limit: memory.and_then(|found| {
            Some(
                number(&found)?
                    * if found[2].eq_ignore_ascii_case("g") {
                        1024.0
                    } else {
                        1.0
                    },
            )
        }),
        input: file(
            pattern!(r"(?:INPUT FORMAT \(file |\ninput\s*)(\w+\.(?:in|txt))\b").captures(text),
        ),
        output: file(
            pattern!(r"(?:OUTPUT FORMAT \(file |\noutput\s*)(\w+\.(?:out|txt))\b").captures(text),
        ),
        ..ParsedProblem::default()
    }
}
