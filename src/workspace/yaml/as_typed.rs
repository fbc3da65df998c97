//! Refuses a text that YAML reads otherwise than it was typed: cut short at a `#`, or with its
//! lines joined. The parser tells of neither, so the file is looked at around the value.

use anyhow::Result;

use super::At;
use super::node::YamlNode;

impl<'a> At<'a> {
    /// Fails for an unquoted text that is followed by ` #`, which may have been meant as a part of it.
    pub fn check_not_cut(&self) -> Result<()> {
        let after = self.text_after().unwrap_or_default();
        let comment = after.lines().next().unwrap_or_default().trim_start();
        let has_comment = after.starts_with([' ', '\t']) && comment.starts_with('#');
        // No answer is numbers and then words, as `3  # the sum` would be.
        let mut words = self.scalar().unwrap_or_default().split_whitespace();
        let is_remark = comment.starts_with("# ")
            && comment.contains(char::is_alphabetic)
            && words.all(|word| word.parse::<f64>().is_ok());
        match has_comment && !is_remark {
            true => Err(self.cut()),
            false => Ok(()),
        }
    }

    /// A program's input or answer, which is the value of a key, and whose every line counts.
    pub fn lines(&self, wanted: &str) -> Result<&'a str> {
        if self.scalar().is_none() && !self.is_empty() {
            return Err(self.unwanted(wanted));
        }
        self.check_not_cut()?;
        if let Some(written) = self.text_after_key() {
            let value = after_comments(written);
            let is_plain = !value.starts_with(['|', '>', '"', '\'']);
            if is_plain && (written.starts_with('#') || self.has_comment_below())
                || self.has_lost_rows(value)
            {
                return Err(self.cut());
            } else if self.is_folded(value) {
                return Err(self.error(
                    "YAML joins the lines of this text into one; write `|` after the key, and the \
                     lines below it with no quotes",
                ));
            }
        }
        self.text(wanted)
    }

    fn cut(&self) -> anyhow::Error {
        self.error(
            "YAML takes a # in this text for the start of a comment; put the text in quotes, or on \
             its own lines, indented, after `|`",
        )
    }

    /// `written` is the file from the start of this value.
    fn is_folded(&self, written: &str) -> bool {
        match written.chars().next() {
            // A value that stands in the file letter for letter has lost nothing.
            _ if !matches!(self.node, YamlNode::Text(_, None)) => false,
            Some('|' | '*') => false,
            Some('>') => {
                let read = filled_lines(self.scalar().unwrap_or_default());
                let typed = filled_lines(written).skip(1);
                read.zip(typed).any(|(read, typed)| read != typed)
            }
            Some(quote @ ('"' | '\'')) => joins_lines(&written[1..], quote),
            _ => true,
        }
    }

    /// Whether the rows of a grid, such as `#..`, follow the text too far out to be a part of it.
    /// `written` is the file from the start of this value.
    fn has_lost_rows(&self, written: &str) -> bool {
        let own_lines = filled_lines(self.scalar().unwrap_or_default()).count();
        let typed_lines = match written.chars().next() {
            Some('|') => own_lines + 1,
            Some('>' | '"' | '\'') => return false,
            _ => own_lines,
        };
        let rows = filled_lines(written).skip(typed_lines);
        let mut rows = rows.take_while(|line| line.starts_with('#') && !line.contains(' '));
        // A line of nothing but # may be a rule between two cases.
        rows.any(|row| own_lines == 0 || row.contains('.'))
    }

    /// Whether an unquoted text is followed by a line such as a grid's `#..`, further in than its key.
    fn has_comment_below(&self) -> bool {
        let Some((after, after_key)) = self
            .text_after()
            .zip(self.key().and_then(|key| key.text_after()))
        else {
            return false;
        };
        let text = &self.file.text;
        let key_line = text[..text.len() - after_key.len()]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let key_indent = key_line.len() - key_line.trim_start_matches([' ', '-']).len();
        let next = after
            .lines()
            .find(|line| !line.trim().is_empty())
            .unwrap_or_default();
        let comment = next.trim_start();
        comment.starts_with('#') && next.len() - comment.len() > key_indent
    }

    /// The rest of the file, if this scalar stands in it letter for letter.
    fn text_after(&self) -> Option<&'a str> {
        match self.node {
            YamlNode::Text(_, Some(end)) => self.file.text.get(*end as usize..),
            _ => None,
        }
    }

    fn key(&self) -> Option<At<'a>> {
        let YamlNode::Map(nodes) = self.parent?.node else {
            return None;
        };
        let node = nodes.get(self.position.checked_sub(1)?)?;
        Some(At { node, ..*self })
    }

    /// The rest of the file from this value, or from a comment before it, past any anchor or tag.
    fn text_after_key(&self) -> Option<&'a str> {
        let mut rest = self.key()?.text_after()?.split_once(':')?.1.trim_start();
        while rest.starts_with(['&', '!']) {
            rest = rest.split_once(char::is_whitespace)?.1.trim_start();
        }
        Some(rest)
    }
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn after_comments(mut text: &str) -> &str {
    while text.starts_with('#') {
        text = text
            .split_once('\n')
            .map_or("", |parts| parts.1)
            .trim_start();
    }
    text
}

/// Whether a line break becomes a space before the closing quote. One with a `\` before it, or
/// with a blank line after it, is how programs write YAML, and reads back as it was meant.
fn joins_lines(mut rest: &str, quote: char) -> bool {
    while let Some(at) = rest.find([quote, '\\', '\n']) {
        let (mark, after) = rest[at..].split_at(1);
        rest = match (mark, quote) {
            ("\\", '"') => after.strip_prefix(|_| true).unwrap_or(after),
            ("\\", _) => after,
            ("\n", _) => {
                let next = after.trim_start();
                let has_blank_line = after[..after.len() - next.len()].contains('\n');
                if !has_blank_line && !next.starts_with(quote) {
                    return true;
                }
                next
            }
            (_, '\'') if after.starts_with('\'') => &after[1..],
            _ => return false,
        };
    }
    false
}
