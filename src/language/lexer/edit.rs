//! Changes a text at the places of its tokens.

use std::ops::Range;

pub struct Edit {
    span: Range<usize>,
    text: String,
}

impl Edit {
    pub fn replace(span: Range<usize>, text: impl Into<String>) -> Edit {
        let text = text.into();
        Edit { span, text }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Edit {
        Edit::replace(at..at, text)
    }

    /// Puts spaces in a span of `source`, so that no later byte or line moves.
    pub fn erase(source: &str, span: Range<usize>) -> Edit {
        let bytes = source[span.clone()].bytes();
        let spaces = bytes.map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        Edit::replace(span, String::from_iter(spaces))
    }
}

/// Every span is of the original text. Insertions at one place keep their order, and an edit that
/// starts inside an earlier one is left out.
pub fn edited(source: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let mut text = String::with_capacity(source.len());
    let mut copied = 0;
    for edit in edits {
        if edit.span.start >= copied {
            text += &source[copied..edit.span.start];
            text += &edit.text;
            copied = edit.span.end;
        }
    }
    text + &source[copied..]
}
