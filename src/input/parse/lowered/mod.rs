//! The third stage: the `Schema`, with every bound that a type can hold moved into it.
//!
//! A value that is drawn by its type then meets most rules at once, and few are left to repair. A
//! `Lowering` only borrows the `Resolved`, so names and shapes cannot change here. `several_tests`
//! takes out the rules about all the tests, and `sizes` decides which numbers are sizes. `bounds`
//! and `certainty` work out what the rules imply, which `ranges` puts into the types. `assemble`
//! gives the schema, and `checks` refuses one that would mislead.

mod assemble;
mod bounds;
mod certainty;
mod checks;
mod frequencies;
mod graphs;
mod lowering;
mod ranges;
mod runs;
mod several_tests;
mod sizes;
mod whole_lines;

use self::lowering::Lowering;
use super::error::NotationError;
use super::resolved::{InputFrame, Resolved};
use crate::input::schema::call::Signature;
use crate::input::schema::definition::Schema;
use crate::input::schema::interface::{Interface, StdinFormat};
use crate::input::schema::rule_set::Rules;
use crate::input::schema::template::Template;

/// A finished description.
pub enum Lowered {
    Stdin(Schema, Template),
    Function(Schema, Box<Signature>),
}

impl Lowered {
    pub fn into_interface(self) -> Interface {
        match self {
            Lowered::Stdin(schema, template) => {
                Interface::Stdio(Some(StdinFormat { schema, template }))
            }
            Lowered::Function(schema, signature) => Interface::Function(schema, signature.into()),
        }
    }
}

pub fn lower(resolved: &Resolved) -> Result<Lowered, NotationError> {
    let mut lowering = Lowering::new(resolved);
    let (mut tests, mut sums) = lowering.take_tests()?;
    lowering.check_widths()?;
    lowering.keep_words_from_being_empty();
    lowering.find_sizes(&mut sums);

    let decisions = lowering.decide(&sums)?;
    for (slot, ends) in decisions.ends {
        lowering.set_range(slot, ends);
    }
    let mut rules = Rules::default();
    if let Some(tests) = &mut tests {
        rules.implied = lowering.limit_sums(tests, &sums, decisions.sums);
    }
    lowering.set_local_lengths();
    lowering.set_remainders();
    lowering.find_simple_graphs();
    lowering.sort_rules(decisions.rules, &mut rules)?;
    lowering.check_fields()?;

    let schema = lowering.schema(tests, rules)?;
    Ok(match &resolved.frame {
        InputFrame::Stdin(pieces) => {
            let template = lowering.template(pieces.clone(), &schema)?;
            Lowered::Stdin(schema, template)
        }
        InputFrame::Call(signature) => {
            let mut signature = signature.clone();
            signature.answer = lowering.finished_type(resolved.fields.answer);
            Lowered::Function(schema, signature)
        }
    })
}
