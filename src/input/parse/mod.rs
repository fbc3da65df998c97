//! Reads a problem in its statement's own notation: `format` or `signature`, and `constraints`.
//!
//! `describe` takes a `Subject` and its constraints through three stages. Each is a type in a folder
//! of its own, which one function makes from the stage before.
//!
//! | Stage | What it settles | `1 <= a[i] <= n` is then |
//! |---|---|---|
//! | `Parsed` | the syntax of each line | a chain of three terms |
//! | `Resolved` | the fields, their shapes, and what each name means | rules on the items of `a` |
//! | `Lowered` | the sizes, and which rules the types can hold | the range `1..n` of their type |
//!
//! The result is the same `Schema` that the typed spelling gives, or a `NotationError` with its `Place`.

pub mod error;
mod lowered;
mod parsed;
mod resolved;
pub mod signature_text;
pub mod subject;
#[cfg(test)]
mod tests;

use self::error::{NotationError, Place};
use self::resolved::Resolution;
use self::subject::Subject;
use super::schema::interface::Interface;

pub enum Described {
    Complete(Box<Interface>),
    /// A `?` stands at this place, so the description is a draft that nothing may rest on.
    Draft(Place),
}

pub fn describe(subject: Subject, constraints: &[&str]) -> Result<Described, NotationError> {
    let parsed = parsed::parse(subject, constraints)?;
    let resolved = match resolved::resolve(parsed)? {
        Resolution::Complete(resolved) => resolved,
        Resolution::Draft(place) => return Ok(Described::Draft(place)),
    };
    let lowered = lowered::lower(&resolved)?;
    Ok(Described::Complete(Box::new(lowered.into_interface())))
}
