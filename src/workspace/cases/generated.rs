//! Reads what a generator program printed.

use anyhow::{Context, Result, bail};
use serde_json::Value as Json;

use super::values::{Unfit, WrittenTest};
use crate::input::check::{conform, stdin_reader};
use crate::input::{Input, Interface, Reading, Schema, StdinFormat};
use crate::text;

/// Gives a valid input, or says where and why the text is not one.
pub fn read_input(printed: &[u8], interface: &Interface) -> Result<Input> {
    match interface {
        Interface::Stdio(None) => Ok(Input::Text(text::as_stdin(printed.into()))),
        Interface::Stdio(Some(format)) => match serde_json::from_slice(printed) {
            Ok(json) if has_named_values(&json) => read_json(&json, interface, &format.schema),
            Err(error) if printed.starts_with(b"{\"") => {
                Err(error).context("it is not a JSON object")
            }
            Ok(_) | Err(_) => read_text(printed, format),
        },
        Interface::Function(schema, _) => {
            let json = serde_json::from_slice(printed).context("it is not a JSON object")?;
            read_json(&json, interface, schema)
        }
    }
}

/// A string of brackets such as `[[]]` or `{}` is JSON too, but it is meant as a program's stdin.
fn has_named_values(json: &Json) -> bool {
    let first_test = json.get(0).unwrap_or(json);
    first_test
        .as_object()
        .is_some_and(|fields| !fields.is_empty())
}

fn read_text(printed: &[u8], format: &StdinFormat) -> Result<Input> {
    match stdin_reader::read(format, printed) {
        Reading::Valid(tests) | Reading::Rewrapped(tests, _) => Ok(Input::Typed(tests)),
        Reading::Invalid(_, mismatch) | Reading::Unreadable(mismatch) => Err(mismatch.into()),
        Reading::Ambiguous => bail!(
            "it cannot be read back word by word through the `stdin` template; \
             print the values as a JSON object"
        ),
    }
}

fn read_json(json: &Json, interface: &Interface, schema: &Schema) -> Result<Input> {
    let objects = match json {
        Json::Array(objects) if schema.tests.is_some() => objects.as_slice(),
        object => std::slice::from_ref(object),
    };
    let mut tests = Vec::new();
    for object in objects {
        match WrittenTest::from_json(object, interface, schema)?.resolve(schema) {
            Ok(test) => tests.push(test),
            Err(Unfit::Inline(violation)) => return Err(violation.into()),
            Err(Unfit::Elsewhere(error)) => return Err(error),
        }
    }
    conform::check_totals(schema, &tests)?;
    Ok(Input::Typed(tests))
}
