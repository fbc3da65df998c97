//! Builds styled text. Everything passes through `inert`, so a user's escape codes never act.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::report::{inert, inert_name};
use crate::results::records::ProblemRecord;
use crate::text::counted;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();

/// Text that is being laid out for a terminal of a known width.
pub struct Page {
    pub width: usize,
    text: String,
}

/// One entry of a table, with its style.
pub type Cell = (Style, String);

impl Page {
    pub fn new(width: usize) -> Page {
        Page {
            width,
            text: String::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn put(&mut self, style: Style, text: &str) -> &mut Page {
        let _ = write!(self.text, "{style}{}{style:#}", inert_name(text));
        self
    }

    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    pub fn line(&mut self, style: Style, text: &str) {
        self.put(style, text).end_line();
    }

    /// Prose, wrapped at spaces. Later lines are indented by two more.
    pub fn paragraph(&mut self, style: Style, indent: usize, text: &str) {
        for paragraph in text.lines() {
            let mut line = " ".repeat(indent);
            for word in inert(paragraph).split_inclusive(' ') {
                if line.width() + word.trim_end().width() > self.width && !line.trim().is_empty() {
                    self.line(style, line.trim_end());
                    line = " ".repeat(indent + 2);
                }
                line.push_str(word);
            }
            self.line(style, line.trim_end());
        }
    }

    /// Lines as they are, under a label: at most `most`, and each cut to the page.
    pub fn block(&mut self, label: &str, text: &str, most: usize) {
        let lines: Vec<&str> = text.lines().collect();
        let skipped = lines.len().saturating_sub(most);
        for (at, line) in lines.iter().enumerate() {
            if (most / 2..most / 2 + skipped).contains(&at) {
                if at == most / 2 {
                    let count = lines[at..at + skipped]
                        .iter()
                        .map(|line| lines_meant(line))
                        .sum::<u64>();
                    self.labelled("", DIM, &format!("… {}", counted(count, "more line")));
                }
            } else {
                self.labelled(if at == 0 { label } else { "" }, PLAIN, line);
            }
        }
    }

    pub fn labelled(&mut self, label: &str, style: Style, line: &str) {
        const LABEL_WIDTH: usize = 11;
        // Twice the page, so that a compiler's message survives and a flood does not.
        let line = cut(&inert(line).replace('\t', "    "), 2 * self.width);
        self.put(DIM, &format!("  {label:<0$}", LABEL_WIDTH - 2))
            .line(style, &line);
    }

    /// `alignments` has `<` or `>` for each column. The widest column gives way if the page is narrow.
    pub fn table(&mut self, alignments: &str, rows: &[Vec<Cell>]) {
        let column_width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|(_, text)| inert_name(text).width())
                .max()
        };
        let mut widths: Vec<usize> = (0..alignments.len())
            .map(|column| column_width(column).unwrap_or(0))
            .collect();
        let excess = widths
            .iter()
            .filter(|width| **width > 0)
            .map(|width| width + 2)
            .sum::<usize>()
            .saturating_sub(self.width);
        if let Some(widest) = widths.iter_mut().max() {
            *widest = widest.saturating_sub(excess).max(16.min(*widest));
        }
        for row in rows {
            for (((style, text), width), alignment) in row
                .iter()
                .zip(&widths)
                .zip(alignments.chars())
                .filter(|((_, width), _)| **width > 0)
            {
                let text = shorten(&inert_name(text), *width);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                let (before, after) = if alignment == '>' {
                    (&*padding, "")
                } else {
                    ("", &*padding)
                };
                self.put(PLAIN, "  ")
                    .put(PLAIN, before)
                    .put(if text.is_empty() { PLAIN } else { *style }, &text)
                    .put(PLAIN, after);
            }
            self.end_line();
        }
    }

    /// An error or warning. It is not wrapped, so that its path and its words can be searched for.
    pub fn complaint(&mut self, label: &str, message: &str) {
        self.put(
            if label == "error" { BAD } else { NOTABLE },
            &format!("{label}: "),
        );
        for line in message.lines() {
            self.line(PLAIN, &cut(line, 1000));
        }
    }
}

/// A text that was cut before it came here has a line that stands for many.
fn lines_meant(line: &str) -> u64 {
    let count = line
        .strip_prefix("… ")
        .and_then(|rest| rest.strip_suffix(" more lines"));
    count
        .and_then(|count| count.replace(',', "").parse::<u32>().ok())
        .map_or(1, u64::from)
}

/// Cuts the end off.
pub fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        text.into()
    } else {
        format!("{}…", within(text.chars(), width - 1).collect::<String>())
    }
}

/// Cuts the middle out, since names differ at both ends.
pub fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let end: Vec<char> = within(text.chars().rev(), width / 2).collect();
    within(text.chars(), width.saturating_sub(1 + width / 2))
        .chain(['…'])
        .chain(end.into_iter().rev())
        .collect()
}

fn within(letters: impl Iterator<Item = char>, mut width: usize) -> impl Iterator<Item = char> {
    letters.take_while(move |letter| {
        width
            .checked_sub(letter.width().unwrap_or(0))
            .map(|left| width = left)
            .is_some()
    })
}

pub fn heading(page: &mut Page, command: &str, problem: &ProblemRecord, summary: &str) {
    page.paragraph(
        BOLD,
        0,
        &format!("{command} {}: {summary}", problem.problem),
    );
}
