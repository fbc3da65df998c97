//! Parses a `format`, and nests its lines by their indentation.

use super::grammar;
use super::syntax::{FormatLine, Term, Word};
use crate::input::parse::error::{NotationError, Place};

pub const DEEPEST_GROUP: usize = 3;

pub struct ParsedFormat {
    /// The `t` of `t tests:`.
    pub tests: Option<String>,
    /// The lines of one test.
    pub parts: Vec<Part>,
}

/// A line, with the lines that are indented below it.
struct Block {
    place: Place,
    line: FormatLine,
    body: Vec<Block>,
}

/// The lines of a format, with each run of alternatives taken as one.
pub enum Part {
    Words(Vec<Word>),
    Group(Option<(Place, String)>, Term, Vec<Part>),
    Choice(Place, Vec<Vec<Part>>),
}

pub fn parse(format: &[&str]) -> Result<ParsedFormat, NotationError> {
    let mut lines = Vec::new();
    for (line, text) in format.iter().enumerate() {
        let offset = text.len() - text.trim_start().len();
        lines.extend(
            grammar::format_line(line, text)?.map(|parsed| (Place { line, offset }, parsed)),
        );
    }
    let start = lines
        .first()
        .map_or(Place { line: 0, offset: 0 }, |(place, _)| *place);
    let mut lines = lines.into_iter().peekable();
    let mut top = Vec::new();
    while lines.peek().is_some() {
        top.extend(blocks(&mut lines, 0)?);
    }
    let (tests, top) = split_off_tests(top)?;
    let parts = parts(top)?;
    if count_values(&parts, false) == 0 {
        return Err(
            start.fault("expected the input's fields, a line of them for each of its lines")
        );
    }
    Ok(ParsedFormat { tests, parts })
}

/// Gives the name of the tests' number, if there is one, and the lines of one test, which need not
/// be indented.
fn split_off_tests(mut top: Vec<Block>) -> Result<(Option<String>, Vec<Block>), NotationError> {
    let is_of_tests = |block: &mut Block| matches!(block.line, FormatLine::Tests { .. });
    let first = top.extract_if(..top.len().min(1), is_of_tests).next();
    let Some(Block {
        place,
        line: FormatLine::Tests { name, inline },
        body,
    }) = first
    else {
        return Ok((None, top));
    };
    let body = body_of(place, inline, body);
    match top.first() {
        Some(after) if !body.is_empty() => Err(after.place.fault(
            "nothing can follow the tests; indent this line, or write `t` and then `t lines:`",
        )),
        Some(_) => Ok((Some(name.1), top)),
        None => Ok((Some(name.1), body)),
    }
}

fn blocks(
    lines: &mut std::iter::Peekable<impl Iterator<Item = (Place, FormatLine)>>,
    depth: usize,
) -> Result<Vec<Block>, NotationError> {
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
fn body_of(place: Place, inline: Option<Box<FormatLine>>, body: Vec<Block>) -> Vec<Block> {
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

fn parts(blocks: Vec<Block>) -> Result<Vec<Part>, NotationError> {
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

pub fn count_values(parts: &[Part], has_literals: bool) -> usize {
    let count = |part: &Part| match part {
        Part::Words(words) => words
            .iter()
            .filter(|word| has_literals || matches!(word, Word::Field { .. }))
            .count(),
        Part::Group(..) | Part::Choice(..) => 1,
    };
    parts.iter().map(count).sum()
}
