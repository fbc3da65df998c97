//! Descriptions for tests, and short ways to use one.
//!
//! An example is a format or a signature, then a line of `--`, and then the constraints. All of it is
//! the notation that users write.

mod arbitrary;
mod descriptions;

use super::check::stdin_reader::{self, Reading};
use super::generate::outcome::Generated;
use super::generate::{Rng, Scale, generate};
use super::parse::error::NotationError;
use super::parse::signature_text::parse_signature;
use super::parse::subject::{Declaration, Subject};
use super::parse::{Described, describe};
use super::schema::definition::Schema;
use super::schema::instance::{Input, Instance};
use super::schema::interface::Interface;
use super::schema::value::Value;

pub use self::descriptions::{GALLERY, MAZES, QUERIES, VARIED, WEIGHTED_GRAPH, WORD_LADDER};

pub fn try_describe(text: &str) -> Result<Described, NotationError> {
    let (head, constraints) = text.split_once("\n--\n").unwrap_or((text, ""));
    let constraints: Vec<&str> = constraints.lines().collect();
    match parse_signature(head) {
        Ok(function) => describe(
            Subject::Function(Declaration::of_function(function).into()),
            &constraints,
        ),
        Err(_) => describe(
            Subject::Stdin(&head.lines().collect::<Vec<_>>()),
            &constraints,
        ),
    }
}

#[track_caller]
pub fn described(text: &str) -> Interface {
    match try_describe(text) {
        Ok(Described::Complete(interface)) => *interface,
        Ok(Described::Draft(_)) => panic!("a draft: {text}"),
        Err(fault) => panic!("{fault:?} in\n{text}"),
    }
}

#[track_caller]
pub fn schema(text: &str) -> Schema {
    schema_of(&described(text)).clone()
}

/// Made-up descriptions that the notation accepts, each with its schema.
pub fn arbitrary_schemas(seed: u64) -> impl Iterator<Item = (String, Schema)> {
    let mut rng = Rng::new(seed, 0);
    let texts = std::iter::repeat_with(move || arbitrary::arbitrary_description(&mut rng));
    texts.filter_map(|text| match try_describe(&text) {
        Ok(Described::Complete(interface)) => Some((text, schema_of(&interface).clone())),
        Ok(Described::Draft(_)) | Err(_) => None,
    })
}

pub fn weight(input: &[Instance]) -> usize {
    input
        .iter()
        .flat_map(|test| &test.args)
        .map(Value::weight)
        .sum()
}

pub fn schema_of(interface: &Interface) -> &Schema {
    interface.schema().unwrap()
}

/// The inputs of a short stress run, whose level grows to 30.
pub fn stress(interface: &Interface, count: u64) -> impl Iterator<Item = Generated> {
    (0..count).map(move |stream| {
        let scale = Scale::UpTo(1 + (stream * 30 / count) as i64);
        let generated = generate(schema_of(interface), &mut Rng::new(1, stream), scale);
        generated.unwrap_or_else(|why| panic!("{why}, in stream {stream}"))
    })
}

pub fn text_of(interface: &Interface, tests: &[Instance]) -> String {
    String::from_utf8(interface.input_text(&Input::Typed(tests.into())).into()).unwrap()
}

/// Gives the line and the message if the text is not valid.
pub fn read(interface: &Interface, text: &str) -> Result<Vec<Instance>, String> {
    let Interface::Stdio(Some(format)) = interface else {
        panic!("a function has no text");
    };
    match stdin_reader::read(format, text.as_bytes()) {
        Reading::Valid(tests) => Ok(tests),
        Reading::Rewrapped(_, why) | Reading::Invalid(_, why) | Reading::Unreadable(why) => {
            Err(why.to_string())
        }
        Reading::Ambiguous => Err("ambiguous".into()),
    }
}
