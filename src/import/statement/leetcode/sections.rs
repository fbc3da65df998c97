//! Splits a statement into its title, its prose, its examples and its constraints.

use anyhow::{Result, ensure};
use regex::Captures;

use crate::import::statement::copied::{exponents_note, sentences, with_exponents};
use crate::import::statement::pattern::pattern;

const MOST_CONSTRAINTS: usize = 60;
const MOST_EXAMPLES: usize = 30;

#[derive(Debug, thiserror::Error)]
#[error("it has no example with an `Input:` and an `Output:`")]
pub struct NoExample;

#[derive(Default)]
pub struct Sections {
    pub title: Option<String>,
    pub prose: String,
    pub examples: Vec<Example>,
    pub constraints: Vec<String>,
}

/// Each part is LeetCode's own text.
#[derive(Clone, Default)]
pub struct Example {
    pub input: String,
    pub output: String,
    pub explanation: String,
}

/// The part of the statement that a line belongs to.
#[derive(Clone, Copy, PartialEq)]
enum SectionKind {
    Prose,
    Input,
    Output,
    Explanation,
    Constraints,
    /// A follow-up asks for more than the problem does.
    Aside,
}

impl Sections {
    pub fn of(text: &str) -> Result<Sections> {
        let label = pattern!(
            r"(?i)^(?:#+\s*)?(input|output|explanation|constraints?|example\s*\d*|follow[ -]?ups?|notes?|输入|输出|解释|提示|进阶|示例\s*\d*)\s*(?:[:：]\s*|$)(.*)"
        );
        // A page goes on to solutions, or to the site's own furniture.
        let end = pattern!(
            r"^(?:#+ |Seen this question|Accepted$|Topics$|Companies$|Hint \d|Similar Questions|Related Topics)"
        );
        let mut sections = Sections::default();
        let mut part = SectionKind::Prose;
        for mut line in text.lines() {
            if let Some(found) = label.captures(line) {
                part = sections.begin(&found[1].to_lowercase(), part);
                line = found.get(2).map_or("", |rest| rest.as_str());
            } else if !sections.constraints.is_empty() && end.is_match(line) {
                break;
            } else if pattern!(r"(?i)^follow[ -]?up").is_match(line) {
                part = SectionKind::Aside;
            }
            sections.add(part, line);
        }
        sections
            .examples
            .retain(|example| !example.output.is_empty());
        ensure!(!sections.examples.is_empty(), NoExample);
        ensure!(
            sections.examples.len() <= MOST_EXAMPLES
                && sections.constraints.len() <= MOST_CONSTRAINTS,
            "a statement may have at most {MOST_EXAMPLES} examples and {MOST_CONSTRAINTS} constraints"
        );
        Ok(sections)
    }

    fn begin(&mut self, label: &str, present: SectionKind) -> SectionKind {
        match label {
            "input" | "输入" => {
                self.examples.push(Example::default());
                SectionKind::Input
            }
            "output" | "输出" if present == SectionKind::Input => SectionKind::Output,
            "constraint" | "constraints" | "提示" => SectionKind::Constraints,
            "note" | "notes"
                if matches!(present, SectionKind::Prose | SectionKind::Constraints) =>
            {
                present
            }
            _ if label.starts_with("follow") || label == "进阶" => SectionKind::Aside,
            _ => SectionKind::Explanation,
        }
    }

    fn add(&mut self, part: SectionKind, line: &str) {
        let title = pattern!(r"^(?:#+\s*(?:\d+\.\s*)?|\d+\.\s+)(\S.{0,100})$").captures(line);
        let is_first = self.title.is_none() && self.prose.is_empty();
        match (part, self.examples.last_mut()) {
            _ if line.is_empty() => {}
            (SectionKind::Prose, _) if is_first && title.is_some() => {
                self.title = title.map(|found| found[1].into())
            }
            (SectionKind::Prose, _) => self.prose += &format!("{line}\n"),
            (SectionKind::Input, Some(example)) => example.input += &format!("{line}\n"),
            (SectionKind::Output, Some(example)) if is_unfinished(&example.output) => {
                example.output += line
            }
            (SectionKind::Output | SectionKind::Explanation, Some(example)) => {
                example.explanation += &format!("{line}\n")
            }
            (SectionKind::Constraints, _) => self.constraints.push(line.into()),
            // The list of constraints may go on after an aside.
            (SectionKind::Aside, _)
                if !self.constraints.is_empty()
                    && pattern!(r"^\S+ <=? \S+ <=? \S+$").is_match(line) =>
            {
                self.constraints.push(line.into())
            }
            (SectionKind::Input | SectionKind::Output | SectionKind::Explanation, None)
            | (SectionKind::Aside, _) => {}
        }
    }

    /// The prose and the constraints, a sentence or a line at a time.
    pub fn sentences(&self) -> Vec<&str> {
        self.prose.lines().flat_map(sentences).collect()
    }

    pub fn all_text(&self) -> String {
        format!("{}{}", self.prose, self.constraints.join("\n"))
    }

    /// A browser's copy of 10⁴ is `104`. A statement that has no exponent at all is taken to be such a copy.
    pub fn restore_exponents(&mut self) -> Vec<String> {
        if self
            .all_text()
            .contains(|mark| "^⁰¹²³⁴⁵⁶⁷⁸⁹".contains(mark))
        {
            return Vec::new();
        }
        let mut changes = Vec::new();
        let mut restore = |text: &mut String| *text = with_exponents(text, &mut changes);
        self.constraints.iter_mut().for_each(&mut restore);
        let mut lines: Vec<String> = self.prose.lines().map(String::from).collect();
        let speaks_of_limit =
            |line: &&mut String| pattern!("(?i)guarantee|generated|within|error").is_match(line);
        lines.iter_mut().filter(speaks_of_limit).for_each(restore);
        self.prose = lines.join("\n") + "\n";
        exponents_note(&changes).into_iter().collect()
    }

    /// An example may write a number as its 32 bits.
    pub fn read_binary_numbers(&mut self) -> Option<String> {
        let bits = pattern!(r"(^|= ?)([01]{32})\b|( ?\([01]{32}\))");
        self.examples
            .iter()
            .any(|example| bits.is_match(&example.input))
            .then_some(())?;
        let decimal = |found: &Captures| {
            let number = found
                .get(2)
                .and_then(|bits| u32::from_str_radix(bits.as_str(), 2).ok());
            number.map_or(String::new(), |number| format!("{}{number}", &found[1]))
        };
        for example in &mut self.examples {
            for text in [&mut example.input, &mut example.output] {
                *text = bits.replace_all(text, decimal).into();
            }
        }
        Some(
            "it read each number of 32 binary digits in the examples as an unsigned integer".into(),
        )
    }
}

/// A long output may go on over several lines, until its brackets are closed.
fn is_unfinished(output: &str) -> bool {
    let code = pattern!(r#""(?:[^"\\]|\\.)*""#).replace_all(output, "");
    output.is_empty() || code.matches('[').count() > code.matches(']').count()
}
