//! Walks through a text word by word, and keeps track of its lines.

use super::wording::clip;

/// Where a text differs from its description, and how.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Mismatch {
    pub line: usize,
    pub message: String,
}

/// How far a reader has got. It goes back to one of these to try another alternative.
#[derive(Clone)]
pub struct WordCursor<'a> {
    pub rest: &'a str,
    line: usize,
    has_word_on_line: bool,
    /// Whether the format says where its lines end.
    pub knows_lines: bool,
    /// The first line that was broken in another place than the format says.
    pub rewrapping: Option<Mismatch>,
}

impl<'a> WordCursor<'a> {
    pub fn new(text: &'a str, knows_lines: bool) -> WordCursor<'a> {
        WordCursor {
            rest: text,
            line: 1,
            has_word_on_line: false,
            knows_lines,
            rewrapping: None,
        }
    }

    /// With no more words, this is the line of the last one.
    pub fn line_of_next_word(&self) -> usize {
        let WordCursor { rest, line, .. } = *self;
        match rest.trim_ascii_start().len() {
            0 => line,
            left => {
                line + rest[..rest.len() - left]
                    .bytes()
                    .filter(|byte| *byte == b'\n')
                    .count()
            }
        }
    }

    pub fn next_word(&mut self) -> Option<&'a str> {
        let line = self.line_of_next_word();
        if line > self.line && self.has_word_on_line {
            self.note_rewrapping("this line ends sooner than the format says");
        }
        self.line = line;
        let rest = self.rest.trim_ascii_start();
        let word = rest.split_ascii_whitespace().next()?;
        self.rest = &rest[word.len()..];
        self.has_word_on_line = true;
        Some(word)
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        let mut rest = self.rest;
        if std::mem::replace(&mut self.has_word_on_line, true) {
            rest = rest.strip_prefix(' ').unwrap_or(rest);
        }
        let (line, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
        self.rest = after;
        line
    }

    pub fn end_line(&mut self) {
        let rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        match rest.strip_prefix('\n') {
            Some("") => self.rest = "",
            Some(next) => {
                self.rest = next;
                self.line += 1;
            }
            None if self.has_word_on_line && !rest.is_empty() => {
                self.note_rewrapping("this line has more values than the format says");
            }
            None => {}
        }
        self.has_word_on_line = false;
    }

    fn note_rewrapping(&mut self, message: &str) {
        if self.knows_lines && self.rewrapping.is_none() {
            self.rewrapping = Some(Mismatch {
                line: self.line,
                message: message.into(),
            });
        }
    }

    pub fn mismatch(&self, wanted: &str, found: Option<&str>) -> Mismatch {
        let message = match found {
            Some(word) => format!("expected {wanted}, but found {:?}", clip(word, 40)),
            None => format!("expected {wanted}, but the input ended"),
        };
        Mismatch {
            line: self.line,
            message,
        }
    }
}
