//! A problem, as the layers above the workspace see it.

use std::path::PathBuf;
use std::sync::Arc;

use super::limits::Limits;
use super::schema::{Input, Schema};
use super::source::Signature;
use super::template::Template;
use super::value::Value;
use super::verdict::Expectation;

#[derive(Clone, Default)]
pub struct Problem {
    pub name: Arc<str>,
    pub title: Option<String>,
    pub interface: Interface,
    pub check: Check,
    pub validator: Option<PathBuf>,
    pub limits: Limits,
    /// For a package that states no time limit.
    pub calibration: Option<Calibration>,
    /// Those chosen for this command.
    pub solutions: Vec<Solution>,
    /// The rest, which `stress` calls as witnesses where it has nothing else to compare with.
    pub unchosen: Vec<Solution>,
    /// It answers cases even when it is not chosen.
    pub reference: Option<Solution>,
    pub generators: Vec<Generator>,
    /// The case that `explain` shows by default.
    pub showcase: Option<String>,
}

#[derive(Clone, Default)]
pub enum Interface {
    #[default]
    Text,
    Stdin(Schema, Template),
    Function(Schema, Box<Signature>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub name: Arc<str>,
    pub path: PathBuf,
    pub expectation: Expectation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    pub name: String,
    pub path: PathBuf,
}

impl Generator {
    /// With or without its extension.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.path.file_name().is_some_and(|file| file == name)
    }
}

/// The time limit is a multiple of the slowest run of these solutions.
#[derive(Clone)]
pub struct Calibration {
    pub accepted: Vec<Solution>,
    pub multiplier: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Check {
    /// Text is compared by these rules, and values by their type.
    Builtin(TextRules),
    /// Each must accept.
    Programs {
        files: Vec<PathBuf>,
        protocol: Protocol,
        flags: Vec<String>,
    },
}

impl Default for Check {
    fn default() -> Check {
        Check::Builtin(TextRules::default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Testlib,
    Icpc,
    /// `check(inputs..., expected, got) -> bool`.
    Function,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextRules {
    pub spacing: Spacing,
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Tokens,
    /// Line breaks count, but not spaces at a line's end or blank lines at the text's end.
    Lines,
    Exact,
}

/// Met by either error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub fn either(error: f64) -> Tolerance {
        Tolerance {
            absolute: error,
            relative: error,
        }
    }
}

/// What a solution gave, or should give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Text(Vec<u8>),
    Value(Value),
    /// What a function returned, where that is not of the problem's type.
    Malformed(String),
}

impl Answer {
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Answer::Text(bytes) => super::text::escape_invalid(bytes).into(),
            Answer::Value(value) => serde_json::json!(value),
            Answer::Malformed(json) => {
                serde_json::from_str(json).unwrap_or_else(|_| json.as_str().into())
            }
        }
    }
}

impl Interface {
    pub fn schema(&self) -> Option<&Schema> {
        match self {
            Interface::Text => None,
            Interface::Stdin(schema, _) | Interface::Function(schema, _) => Some(schema),
        }
    }

    pub fn signature(&self) -> Option<&Signature> {
        match self {
            Interface::Function(_, signature) => Some(signature),
            _ => None,
        }
    }

    /// What a program reads. A function reads nothing.
    pub fn stdin(&self, input: &Input) -> Vec<u8> {
        match (input, self) {
            (Input::Text(bytes), _) => bytes.clone(),
            (Input::Typed(tests), Interface::Stdin(schema, template)) => {
                template.render(schema, tests).into_bytes()
            }
            (Input::Typed(_), _) => Vec::new(),
        }
    }

    /// The input as a case file has it.
    pub fn input_json(&self, input: &Input) -> serde_json::Value {
        let (Input::Typed(tests), Some(schema)) = (input, self.schema()) else {
            return super::text::escape_invalid(&self.stdin(input)).into();
        };
        let object = |test| {
            let fields = schema.fields(test).into_iter();
            serde_json::Value::Object(
                fields
                    .map(|(name, value)| (name.into(), serde_json::json!(value)))
                    .collect(),
            )
        };
        match tests.as_slice() {
            [only] => object(only),
            _ => tests.iter().map(object).collect(),
        }
    }

    /// The input as a person reads it: a parameter a line, or a program's stdin.
    pub fn input_text(&self, input: &Input) -> String {
        match (input, self) {
            (Input::Typed(tests), Interface::Function(schema, _)) => {
                let fields = tests.iter().flat_map(|test| schema.fields(test));
                fields
                    .map(|(name, value)| format!("{name} = {value}\n"))
                    .collect()
            }
            _ => super::text::escape_invalid(&self.stdin(input)),
        }
    }
}
