//! How a problem's solutions are given an input, and how they give their answer.

use std::sync::Arc;

use bytes::Bytes;

use super::call::{Signature, spell_call};
use super::definition::Schema;
use super::instance::{Input, Instance};
use super::template::Template;
use super::value::Value;
use crate::text::escape_invalid;

/// Every match on this names each variant, so that a new way to run a solution does not compile
/// until it is handled everywhere.
#[derive(Clone)]
pub enum Interface {
    /// A program reads stdin and prints its answer. With no format, its input is plain text.
    Stdio(Option<StdinFormat>),
    /// A driver calls a function with the input's values, and the function returns its answer.
    Function(Schema, Arc<Signature>),
}

/// The values that a program's input is made of, and how they are written as text.
#[derive(Clone)]
pub struct StdinFormat {
    pub schema: Schema,
    pub template: Template,
}

impl Default for Interface {
    fn default() -> Interface {
        Interface::Stdio(None)
    }
}

impl Interface {
    /// The description of the input, which a plain-text problem lacks.
    pub fn schema(&self) -> Option<&Schema> {
        match self {
            Interface::Stdio(format) => format.as_ref().map(|format| &format.schema),
            Interface::Function(schema, _) => Some(schema),
        }
    }

    /// The input as a person reads it: a program's stdin, or a function's parameters or a class's
    /// calls, one a line.
    pub fn input_text(&self, input: &Input) -> Bytes {
        match (input, self) {
            (Input::Text(bytes), _) => bytes.clone(),
            (Input::Typed(tests), Interface::Stdio(format)) => {
                let format = format.as_ref().expect("only a format gives typed inputs");
                format.template.render(&format.schema, tests).into()
            }
            (Input::Typed(tests), Interface::Function(schema, signature)) => {
                if let Some(calls) = signature.calls_in(&tests[0].args) {
                    return calls_text(signature, &tests[0].args, calls).into();
                }
                let fields = tests.iter().flat_map(|test| schema.fields(test));
                let lines = fields.map(|(name, value)| format!("{name} = {value}\n"));
                lines.collect::<String>().into()
            }
        }
    }

    /// The input as a case file has it.
    pub fn input_json(&self, input: &Input) -> serde_json::Value {
        let (Input::Typed(tests), Some(schema)) = (input, self.schema()) else {
            return escape_invalid(&self.input_text(input)).into();
        };
        match tests.as_slice() {
            [only] => test_json(schema, only),
            _ => tests.iter().map(|test| test_json(schema, test)).collect(),
        }
    }
}

fn calls_text(signature: &Signature, args: &[Value], calls: &[Value]) -> String {
    let mut text = spell_call(&signature.entry, args) + "\n";
    for line in calls
        .iter()
        .filter_map(|call| signature.spell_method_call(call))
    {
        text += &line;
        text.push('\n');
    }
    text
}

fn test_json(schema: &Schema, test: &Instance) -> serde_json::Value {
    let fields = schema.fields(test).into_iter();
    fields
        .map(|(name, value)| (name, serde_json::json!(value)))
        .collect()
}
