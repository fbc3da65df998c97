//! Places in a description, and what is wrong at one.

use std::collections::BTreeSet;

use crate::text::clip;

/// A place in the description.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The lines of the format come first, and those of the constraints follow.
    pub line: usize,
    /// In bytes.
    pub offset: usize,
}

/// Why a description is refused. The caller knows the file, and so words the place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct NotationError {
    pub place: Place,
    pub message: String,
}

impl Place {
    /// The place of the signature, which is none of the lines.
    pub const SIGNATURE: Place = Place {
        line: usize::MAX,
        offset: 0,
    };

    pub(super) fn fault(self, message: impl Into<String>) -> NotationError {
        NotationError {
            place: self,
            message: message.into(),
        }
    }
}

/// The text of each line, for a message to quote.
pub struct WrittenLines(pub Vec<String>);

impl WrittenLines {
    pub fn unmeetable(&self, lines: BTreeSet<usize>, place: Place) -> NotationError {
        let quoted: Vec<String> = lines
            .iter()
            .map(|line| format!("`{}`", clip(&self.0[*line], 100)))
            .collect();
        place.fault(match quoted.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} and {last} cannot be met together", others.join(", "))
            }
            _ => format!("{} cannot be met", quoted.concat()),
        })
    }
}
