//! Reads a problem in its statement's own notation: `format` or `signature`, and `constraints`.
//!
//! `grammar` parses each line into `syntax`. A function's `declaration` is completed from those.
//! `layout` and `signature` list the input's `fields`, and `nodes` and `calls` add what is their own.
//! `claims` sorts each constraint into `shapes`, which are set on a field, and comparisons, which
//! `resolve` turns into rules. `sizes`, `bounds` and `ranges` then move all that they can into the
//! types, and `assemble` gives the same `Schema` that the `sizes` and `input` keys do.

mod assemble;
mod blocks;
mod bounds;
mod calls;
mod certainty;
mod chains;
mod checks;
mod claims;
mod declaration;
mod description;
mod fields;
mod functions;
mod grammar;
mod indexes;
mod layout;
mod members;
mod names;
mod neighbours;
mod nodes;

mod ranges;
mod references;
mod resolve;
mod runs;
mod several_tests;
mod shapes;
mod signature;
pub mod signature_text;
mod sizes;
mod syntax;
#[cfg(test)]
mod tests;
mod whole_lines;

pub use self::declaration::Declaration;
use self::description::Description;
use super::schema::interface::{Interface, StdinFormat};

/// The format and the constraints together may have this many lines.
const MOST_LINES: usize = 300;

/// What the constraints are about.
pub enum Subject<'a> {
    /// These are the lines of a `format`.
    Stdin(&'a [&'a str]),
    Function(Box<Declaration>),
}

pub enum Described {
    Complete(Box<Interface>),
    /// A `?` stands at this place, so the description is a draft that nothing may rest on.
    Draft(Place),
}

/// A place in the description.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The lines of the format come first, and those of the constraints follow.
    pub line: usize,
    /// This counts bytes.
    pub offset: usize,
}

#[derive(Debug)]
pub struct Fault {
    pub place: Place,
    pub message: String,
}

impl Place {
    /// This stands for the signature, which is none of the lines.
    pub const SIGNATURE: Place = Place {
        line: usize::MAX,
        offset: 0,
    };

    fn fault(self, message: impl Into<String>) -> Fault {
        Fault {
            place: self,
            message: message.into(),
        }
    }
}

pub fn describe(subject: Subject, constraints: &[&str]) -> Result<Described, Fault> {
    let format = match subject {
        Subject::Stdin(format) => format,
        Subject::Function(..) => &[],
    };
    let lines = [format, constraints].concat();
    if lines.len() > MOST_LINES {
        let place = Place {
            line: MOST_LINES,
            offset: 0,
        };
        return Err(place.fault(format!("a description may have at most {MOST_LINES} lines")));
    }
    let mut description = Description::new(&lines);
    let template = match subject {
        Subject::Stdin(_) => description.read_format(format)?,
        Subject::Function(_) => Vec::new(),
    };
    let mut claims = Vec::new();
    for (line, text) in lines.iter().enumerate().skip(format.len()) {
        claims.extend(grammar::constraint(line, text)?);
    }
    if let Some(place) = claims.iter().find_map(syntax::Claim::first_blank) {
        return Ok(Described::Draft(place));
    }
    let signature = match subject {
        Subject::Stdin(_) => None,
        Subject::Function(declaration) => {
            let (params, signature) = declaration.complete(&mut claims)?;
            description.read_signature(&params, &signature);
            Some(signature)
        }
    };
    description.read_claims(claims)?;
    let schema = description.schema()?;
    Ok(Described::Complete(Box::new(match signature {
        None => Interface::Stdio(Some(StdinFormat {
            template: description.template(template, &schema)?,
            schema,
        })),
        Some(mut signature) => {
            signature.answer = description.fields.finished_type(description.answer);
            Interface::Function(schema, signature.into())
        }
    })))
}
