//! Keeps the start and the end of what two programs say to each other.

use std::collections::VecDeque;

use crate::text::{counted, escape_invalid};

const FIRST_LINES: usize = 20;
const LAST_LINES: usize = 40;
const LONGEST_LINE: usize = 200;

/// The marks are those of the ICPC format's `.interaction` files.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Speaker {
    Solution = b'>',
    Interactor = b'<',
}

/// A transcript takes little memory however long the conversation is.
#[derive(Default)]
pub struct Transcript {
    first: Vec<Vec<u8>>,
    last: VecDeque<Vec<u8>>,
    left_out: u64,
    /// The speaker that has begun the newest line, and has not ended it.
    unfinished: Option<Speaker>,
}

impl Transcript {
    /// The text for a solution that reads all of its input and then answers.
    pub fn of_exchange(input: &[u8], output: &[u8]) -> String {
        let mut transcript = Transcript::default();
        transcript.add(Speaker::Interactor, input);
        transcript.add(Speaker::Solution, output);
        transcript.text()
    }

    pub(super) fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            if self.unfinished != Some(speaker) {
                self.begin_line(speaker);
            }
            let words = piece.strip_suffix(b"\n");
            self.unfinished = words.is_none().then_some(speaker);
            if let Some(line) = self.last.back_mut() {
                let room = (LONGEST_LINE + 1).saturating_sub(line.len());
                line.extend(words.unwrap_or(piece).iter().take(room));
            }
        }
    }

    fn begin_line(&mut self, speaker: Speaker) {
        let mut line = Vec::new();
        if self.last.len() == LAST_LINES
            && let Some(oldest) = self.last.pop_front()
        {
            if self.first.len() < FIRST_LINES {
                self.first.push(oldest);
            } else {
                self.left_out += 1;
                line = oldest;
                line.clear();
            }
        }
        line.extend([speaker as u8, b' ']);
        self.last.push_back(line);
    }

    pub fn text(&self) -> String {
        let gap =
            (self.left_out > 0).then(|| format!("… {}\n", counted(self.left_out, "more line")));
        let first = self.first.iter().map(|line| shown(line));
        let last = self.last.iter().map(|line| shown(line));
        first.chain(gap).chain(last).collect()
    }
}

fn shown(line: &[u8]) -> String {
    let ellipsis = if line.len() > LONGEST_LINE { "…" } else { "" };
    let kept = &line[..line.len().min(LONGEST_LINE)];
    format!("{}{ellipsis}\n", escape_invalid(kept))
}

#[cfg(test)]
mod tests {
    use super::Speaker::{Interactor, Solution};
    use super::*;

    #[test]
    fn pieces_are_joined_into_lines_and_the_middle_is_left_out() {
        let mut transcript = Transcript::default();
        transcript.add(Interactor, b"5\n? ");
        transcript.add(Solution, b"gue");
        transcript.add(Solution, b"ss 3\n");
        assert_eq!(transcript.text(), "< 5\n< ? \n> guess 3\n");

        transcript.add(Solution, "more\n".repeat(1000).as_bytes());
        transcript.add(Interactor, &[b'x'; 1000]);
        let text = transcript.text();
        assert!(text.starts_with("< 5\n") && text.ends_with("xxx…\n"));
        assert!(text.contains("\n… 944 more lines\n"), "{text}");
    }
}
