//! An input as the fields of a form, and back. No field can name a file, as a case can.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::values::{Unfit, WrittenTest};
use crate::input::check::stdin_reader;
use crate::input::{Input, Interface, Kind, Reading, Schema, Type};
use crate::text;

/// The one field of a program, whose input is its stdin.
const STDIN: &str = "input";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormField {
    pub name: String,
    pub text: String,
}

/// The rule that the fields break, and the one to show it beside.
#[derive(Serialize)]
pub struct FormFault {
    pub field: Option<String>,
    pub message: String,
}

/// How a value is typed.
#[derive(PartialEq)]
enum Spelling {
    /// The text itself.
    Text,
    /// Words with spaces, commas or line breaks between them; or JSON, if it starts with a bracket.
    Words,
    Json,
}

fn spelling(schema: &Schema, name: &str) -> Spelling {
    let is_text = |ty: &Type| matches!(ty.kind, Kind::String | Kind::Char);
    match schema.param_named(name).map(|at| &schema.params[at].ty) {
        Some(ty) if is_text(ty) => Spelling::Text,
        Some(Type {
            kind: Kind::List(item),
            ..
        }) if is_text(item) => Spelling::Words,
        _ => Spelling::Json,
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

pub fn fields_of(interface: &Interface, input: &Input) -> Vec<FormField> {
    let (Interface::Function(schema, _), Json::Object(values)) =
        (interface, interface.input_json(input))
    else {
        let text = text::escape_invalid(&interface.input_text(input));
        return vec![FormField {
            name: STDIN.into(),
            text,
        }];
    };
    let field = |(name, value): (String, Json)| {
        let words = Vec::from_iter(
            value
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Json::as_str),
        );
        let is_plain = |word: &&str| {
            !word.is_empty() && !word.contains(is_separator) && !word.starts_with('[')
        };
        let text = match (spelling(schema, &name), &value) {
            (Spelling::Text, Json::String(text)) => text.clone(),
            (Spelling::Words, _) if words.iter().all(is_plain) => words.join("\n"),
            _ => value.to_string(),
        };
        FormField { name, text }
    };
    values.into_iter().map(field).collect()
}

pub fn input_of(interface: &Interface, fields: &[FormField]) -> Result<Input, FormFault> {
    let fault = |field: Option<&str>, message: String| FormFault {
        field: field.map(String::from),
        message,
    };
    let schema = match (interface, fields) {
        (Interface::Function(schema, _), _) => schema,
        (Interface::Stdio(format), [only]) => {
            let text = text::as_stdin(only.text.clone().into_bytes());
            return match format
                .as_ref()
                .map(|format| stdin_reader::read(format, &text))
            {
                Some(Reading::Invalid(_, why) | Reading::Unreadable(why)) => Err(fault(
                    Some(STDIN),
                    format!("line {}: {}", why.line, why.message),
                )),
                _ => Ok(Input::Text(text)),
            };
        }
        (Interface::Stdio(_), _) => return Err(fault(None, "a program has one input".into())),
    };
    let mut values = serde_json::Map::new();
    for FormField { name, text } in fields {
        let value = match spelling(schema, name) {
            Spelling::Text => text.as_str().into(),
            Spelling::Words if !text.trim_start().starts_with('[') => {
                Json::from_iter(text.split(is_separator).filter(|word| !word.is_empty()))
            }
            Spelling::Words | Spelling::Json => serde_json::from_str(text)
                .map_err(|why| fault(Some(name), format!("this is not JSON: {why}")))?,
        };
        values.insert(name.clone(), value);
    }
    // A message names its field first, where nothing else tells.
    let named_in = |message: &str| {
        fields
            .iter()
            .filter_map(|one| Some((message.find(&one.name)?, &*one.name)))
            .min()
            .map(|(_, name)| name)
    };
    let test = WrittenTest::from_json(&values.into(), interface, schema)
        .map_err(|why| fault(named_in(&why.to_string()), why.to_string()))?;
    match test.resolve(schema) {
        Ok(test) => Ok(Input::Typed(vec![test])),
        Err(Unfit::Inline(violation)) => {
            let param = violation.path.first().map(|at| &*schema.params[*at].name);
            Err(fault(
                param.or(named_in(&violation.message)),
                violation.to_string(),
            ))
        }
        Err(Unfit::Elsewhere(error)) => Err(fault(None, format!("{error:#}"))),
    }
}
