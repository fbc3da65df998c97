//! Groups the lines of a `format` by their indentation.

use super::syntax::{FormatLine, Term, Word};
use super::{Fault, Place};

pub(super) const DEEPEST_GROUP: usize = 3;

/// A line, with the lines that are indented below it.
pub(super) struct Block {
    pub place: Place,
    pub line: FormatLine,
    pub body: Vec<Block>,
}

/// The lines of a format, with each run of alternatives taken as one.
pub(super) enum Part {
    Words(Vec<Word>),
    Group(Option<(Place, String)>, Term, Vec<Part>),
    Choice(Place, Vec<Vec<Part>>),
}

pub(super) fn blocks(
    lines: &mut std::iter::Peekable<impl Iterator<Item = (Place, FormatLine)>>,
    depth: usize,
) -> Result<Vec<Block>, Fault> {
    let mut found: Vec<Block> = Vec::new();
    let Some(indent) = lines.peek().map(|(place, _)| place.offset) else {
        return Ok(found);
    };
    while let Some((place, line)) = lines.next_if(|(place, _)| place.offset >= indent) {
        if depth > 3 * DEEPEST_GROUP {
            return Err(place.fault("this is indented too many times"));
        }
        // A stray space before a line that nothing could hold changes nothing.
        let may_have_body = !matches!(line, FormatLine::Words(_));
        let has_body = lines
            .peek()
            .is_some_and(|(next, _)| next.offset > place.offset.max(indent));
        let body = if may_have_body && has_body {
            blocks(lines, depth + 1)?
        } else {
            Vec::new()
        };
        found.push(Block { place, line, body });
    }
    Ok(found)
}

/// What follows a colon on the same line comes first in the body.
pub(super) fn body_of(
    place: Place,
    inline: Option<Box<FormatLine>>,
    body: Vec<Block>,
) -> Vec<Block> {
    let Some(line) = inline else { return body };
    match *line {
        FormatLine::Group { .. } => vec![Block {
            place,
            line: *line,
            body,
        }],
        line => [Block {
            place,
            line,
            body: Vec::new(),
        }]
        .into_iter()
        .chain(body)
        .collect(),
    }
}

pub(super) fn parts(blocks: Vec<Block>) -> Result<Vec<Part>, Fault> {
    let mut found = Vec::new();
    for Block { place, line, body } in blocks {
        match line {
            FormatLine::Words(words) => found.push(Part::Words(words)),
            FormatLine::Group {
                name,
                count,
                inline,
            } => {
                let body = parts(body_of(place, inline, body))?;
                if body.is_empty() {
                    return Err(
                        place.fault("expected the rows' fields after the colon, or indented below")
                    );
                }
                found.push(Part::Group(name, count, body));
            }
            FormatLine::Alternatives(rows) => {
                let mut rows: Vec<Vec<Part>> = rows
                    .into_iter()
                    .map(|words| vec![Part::Words(words)])
                    .collect();
                let last = rows.len() - 1;
                rows[last].extend(parts(body)?);
                match found.last_mut() {
                    Some(Part::Choice(_, earlier)) => earlier.extend(rows),
                    _ => found.push(Part::Choice(place, rows)),
                }
            }
            FormatLine::Tests { .. } => {
                return Err(place.fault(
                    "`tests:` must be the format's first line; elsewhere, write `t lines:`",
                ));
            }
        }
    }
    Ok(found)
}

pub(super) fn count_values(parts: &[Part], has_literals: bool) -> usize {
    let count = |part: &Part| match part {
        Part::Words(words) => words
            .iter()
            .filter(|word| has_literals || matches!(word, Word::Field { .. }))
            .count(),
        Part::Group(..) | Part::Choice(..) => 1,
    };
    parts.iter().map(count).sum()
}
