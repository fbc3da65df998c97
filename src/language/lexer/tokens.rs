//! Searches and splits a run of tokens.

use std::ops::Range;

use super::token::Token;

/// A *position* counts tokens from the start of the run, and may lie beyond its end. A *pattern* is
/// the texts of tokens with a space between each two, such as `use crate :: trace`.
pub trait Tokens<'a>: AsRef<[Token<'a>]> {
    /// Empty beyond the end.
    fn text_at(&self, at: usize) -> &'a str {
        self.as_ref().get(at).map_or("", |token| token.text)
    }

    /// The text of the token before a position. Empty at the start.
    fn text_before(&self, at: usize) -> &'a str {
        self.text_at(at.wrapping_sub(1))
    }

    fn word_at(&self, at: usize) -> Option<&'a str> {
        let token = self.as_ref().get(at)?;
        token.is_word().then_some(token.text)
    }

    fn words<'s>(&'s self) -> impl DoubleEndedIterator<Item = &'a str>
    where
        'a: 's,
    {
        let words = self.as_ref().iter().filter(|token| token.is_word());
        words.map(|token| token.text)
    }

    fn has_at(&self, at: usize, pattern: &str) -> bool {
        let mut parts = pattern.split(' ').zip(at..);
        parts.all(|(part, at)| self.text_at(at) == part)
    }

    /// Each position at which the pattern starts.
    fn places(&self, pattern: &str) -> impl Iterator<Item = usize> {
        let first = pattern.split(' ').next().unwrap_or_default();
        (0..self.as_ref().len())
            .filter(move |at| self.text_at(*at) == first && self.has_at(*at, pattern))
    }

    fn has(&self, pattern: &str) -> bool {
        self.places(pattern).next().is_some()
    }

    /// Whether any of its punctuation has one of the characters.
    fn has_mark(&self, marks: &str) -> bool {
        self.as_ref().iter().any(|token| token.has_mark(marks))
    }

    /// The tokens before the first punctuation that has one of the characters.
    fn until_mark(&self, marks: &str) -> &[Token<'a>] {
        let tokens = self.as_ref();
        let end = tokens.iter().position(|token| token.has_mark(marks));
        &tokens[..end.unwrap_or(tokens.len())]
    }

    fn has_same_texts(&self, other: &[Token]) -> bool {
        let own = self.as_ref();
        own.len() == other.len() && own.iter().zip(other).all(|(a, b)| a.text == b.text)
    }

    /// The bytes of the source from its first token through its last.
    fn span(&self) -> Range<usize> {
        let tokens = self.as_ref();
        tokens.first().map_or(0, |first| first.at)..tokens.last().map_or(0, Token::end)
    }

    /// The tokens' text, with one space wherever the source has anything between two of them.
    fn written(&self) -> String {
        let mut written = String::new();
        let mut end = usize::MAX;
        for token in self.as_ref() {
            if token.at > end {
                written.push(' ');
            }
            written += token.text;
            end = token.end();
        }
        written
    }

    /// The tokens of each line. A line that a backslash or a literal continues is one.
    fn lines<'s>(&'s self) -> impl Iterator<Item = &'s [Token<'a>]>
    where
        'a: 's,
    {
        self.as_ref().chunk_by(|_, next| !next.starts_line)
    }

    /// For each token, the number of braces around it. A brace is not around itself.
    fn brace_depths(&self) -> Vec<isize> {
        let mut depths = Vec::new();
        let mut depth = 0;
        for token in self.as_ref() {
            depth -= isize::from(token.text == "}");
            depths.push(depth);
            depth += isize::from(token.text == "{");
        }
        depths
    }

    /// The position of the bracket that closes the one at `open`, in constant time.
    fn closing(&self, open: usize) -> Option<usize> {
        let tokens = self.as_ref();
        let close = open + tokens.get(open)?.to_closing as usize;
        (open < close && close < tokens.len()).then_some(close)
    }

    /// The items between the bracket at `open` and the one that closes it, and the tokens after
    /// that. A comma inside further brackets, or angle brackets, does not end an item.
    fn list(&self, open: usize) -> Option<(Vec<&[Token<'a>]>, &[Token<'a>])> {
        let tokens = self.as_ref();
        let close = self.closing(open)?;
        let mut items = Vec::new();
        let mut start = open + 1;
        let mut at = start;
        let mut angles = 0;
        while at < close {
            angles = (angles + tokens[at].angles()).max(0);
            if angles == 0 && tokens[at].text == "," {
                items.push(&tokens[start..at]);
                start = at + 1;
            }
            at = self.closing(at).unwrap_or(at) + 1;
        }
        items.push(&tokens[start..close]);
        items.retain(|item| !item.is_empty());
        Some((items, &tokens[close + 1..]))
    }

    /// The position at which `<...>` starts, if the tokens before `end` close it. Otherwise `end`.
    fn start_of_generics(&self, end: usize) -> usize {
        /// In tokens. With no limit, a long row of comparisons would take quadratic time.
        const LONGEST: usize = 100;
        let mut angles = 0;
        for (at, token) in self.as_ref()[..end].iter().enumerate().rev().take(LONGEST) {
            angles += token.angles();
            if token.text == "<" && angles == 0 {
                return at;
            } else if angles >= 0 || token.is_any(&["{", "}", ";"]) {
                break;
            }
        }
        end
    }
}

impl<'a> Tokens<'a> for [Token<'a>] {}
