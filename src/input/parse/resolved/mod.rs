//! The second stage: the input's fields, with every name in the constraints bound to one of them.
//!
//! A `Resolver` first fills a `FieldTable`: from a format by `layout`, or from a function by
//! `declaration` and `signature`, to which `nodes` and `calls` add what is their own. `claims` then
//! sorts each constraint. What a type can say of a field, such as `a is sorted`, goes to `shapes`.
//! The rest are `comparisons`, whose `terms` become the expressions of a `DraftRule`. `pairs` takes
//! those that compare any two items, and `frequencies` the claims on how often values occur.

mod calls;
mod claims;
mod comparisons;
mod declaration;
pub mod drafts;
pub mod fields;
mod frequencies;
mod layout;
mod nodes;
mod pairs;
mod resolver;
mod shapes;
mod signature;
mod terms;

use self::drafts::{DraftColumn, DraftRule};
use self::fields::FieldTable;
use self::resolver::Resolver;
use super::error::{NotationError, Place, WrittenLines};
use super::parsed::syntax::Claim;
use super::parsed::{Parsed, ParsedSubject};
use crate::input::schema::algebra::expression::Access;
use crate::input::schema::call::Signature;
use crate::input::schema::frequency::Frequency;
use crate::input::schema::rule_set::Precondition;
use crate::input::schema::template::TemplatePiece;

/// What a description says, with no sizes chosen and no bound yet moved into a type.
pub struct Resolved {
    pub lines: WrittenLines,
    pub fields: FieldTable,
    pub frame: InputFrame,
    pub rules: Vec<DraftRule>,
    pub columns: Vec<DraftColumn>,
    pub frequencies: Vec<Frequency>,
    /// Each rule on pairs, with the way to its second item.
    pub pairs: Vec<(DraftRule, Access)>,
    pub preconditions: Vec<Precondition>,
    /// Each line that set a shape, with the field that it is about.
    pub shaped: Vec<(Place, usize)>,
    pub answer_must_exist: bool,
}

/// How the values of one test reach a solution.
pub enum InputFrame {
    Stdin(Vec<TemplatePiece>),
    Call(Box<Signature>),
}

pub enum Resolution {
    Complete(Box<Resolved>),
    /// The place of the first `?`.
    Draft(Place),
}

pub fn resolve(parsed: Parsed) -> Result<Resolution, NotationError> {
    let mut resolver = Resolver::new(parsed.lines);
    let (pieces, declaration) = match parsed.subject {
        ParsedSubject::Stdin(format) => (resolver.read_format(format)?, None),
        ParsedSubject::Function(declaration) => (Vec::new(), Some(declaration)),
    };
    let mut claims = parsed.claims?;
    if let Some(place) = claims.iter().find_map(Claim::first_blank) {
        return Ok(Resolution::Draft(place));
    }
    let frame = match declaration {
        None => InputFrame::Stdin(pieces),
        Some(declaration) => {
            let (params, signature) = declaration.complete(&mut claims)?;
            resolver.read_signature(&params, &signature);
            InputFrame::Call(signature.into())
        }
    };
    resolver.read_claims(claims)?;
    Ok(Resolution::Complete(Box::new(Resolved {
        lines: resolver.lines,
        fields: resolver.fields,
        frame,
        rules: resolver.rules,
        columns: resolver.columns,
        frequencies: resolver.frequencies,
        pairs: resolver.pairs,
        preconditions: resolver.preconditions,
        shaped: resolver.shaped,
        answer_must_exist: resolver.answer_must_exist,
    })))
}
