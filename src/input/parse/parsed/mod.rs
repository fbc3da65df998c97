//! The first stage: each line as syntax, before any name is looked up.
//!
//! `grammar` turns a constraint into a `Claim` about `Term`s, and a line of a format into a
//! `FormatLine`; `syntax` has those types. `format` nests the lines by their indentation.

pub mod format;
mod grammar;
pub mod syntax;

use self::format::ParsedFormat;
use self::syntax::Claim;
use super::error::{NotationError, Place, WrittenLines};
use super::subject::{Declaration, Subject};

/// The format and the constraints together may have this many lines.
const MOST_LINES: usize = 300;

pub struct Parsed {
    pub lines: WrittenLines,
    pub subject: ParsedSubject,
    /// An error here waits until the format is resolved, so that the earlier line is reported first.
    pub claims: Result<Vec<Claim>, NotationError>,
}

pub enum ParsedSubject {
    Stdin(ParsedFormat),
    Function(Box<Declaration>),
}

pub fn parse(subject: Subject, constraints: &[&str]) -> Result<Parsed, NotationError> {
    let format = match subject {
        Subject::Stdin(format) => format,
        Subject::Function(_) => &[],
    };
    let lines = [format, constraints].concat();
    if lines.len() > MOST_LINES {
        let place = Place {
            line: MOST_LINES,
            offset: 0,
        };
        return Err(place.fault(format!("a description may have at most {MOST_LINES} lines")));
    }
    let subject = match subject {
        Subject::Stdin(_) => ParsedSubject::Stdin(format::parse(format)?),
        Subject::Function(declaration) => ParsedSubject::Function(declaration),
    };
    let claims = (format.len()..)
        .zip(constraints)
        .filter_map(|(line, text)| grammar::constraint(line, text).transpose());
    Ok(Parsed {
        lines: WrittenLines(lines.iter().map(|line| line.trim().into()).collect()),
        subject,
        claims: claims.collect(),
    })
}
