//! A problem's input: how it is described, and how one is checked, generated and shrunk.
//!
//! A description becomes a `Schema`. An `Input` is a list of `Instance`s, one for each test, and each
//! has a number for every size and a `Value` for every parameter.
//!
//! ```text
//! format:       n a[n]
//! constraints:  1 <= n <= 5;  0 <= a[i] <= 9;  sum(a) <= 20
//!
//! the schema:   a size n in 1..5; a list a of n items in 0..9; the rule sum(a) <= 20
//! an instance:  sizes [3], arguments [3, [9, 0, 4]]
//! ```
//!
//! A folder imports only from those above it in this table.
//!
//! | Folder | Its one job |
//! |---|---|
//! | `schema/` | The data: types, values, sizes and rules |
//! | `rules/` | Works out expressions and rules, on a test or on ranges |
//! | `check/` | Says whether an input meets its schema, and reads one from text |
//! | `parse/` | Reads the statement's notation into a schema |
//! | `repair/` | Changes a test until it meets its constraints |
//! | `generate/`, `shrink/` | Make inputs, and make a failing one simpler |
//!
//! To add a word such as `sorted` to the notation, start at `schema/shapes/`.

pub mod check;
mod draws;
#[cfg(test)]
pub mod examples;
pub mod generate;
pub mod parse;
mod repair;
pub mod rules;
pub mod schema;
pub mod shrink;

pub use self::check::ends::{RangeEnd, range_ends};
pub use self::check::stdin_reader::Reading;
pub use self::check::violation::Violation;
pub use self::draws::{Call, Draw, Drawing, Replay, Tape};
pub use self::generate::adversary::{
    Blueprint, Ceiling, adversary_names, generate_from, known_blueprints, named_blueprint,
    opening_blueprints, typical_blueprint,
};
pub use self::generate::edit::{EditRoom, Editor, Hints};
pub use self::generate::outcome::GenerateError;
pub use self::generate::{Rng, Scale, every_test, generate, is_a_count};

pub use self::parse::Described;
pub use self::parse::error::Place;
pub use self::parse::signature_text::{parse_constructor, parse_signature, parse_type};
pub use self::parse::subject::{Declaration, Subject};
pub use self::schema::answer::{Answer, AnswerWord};
pub use self::schema::call::{CALLS, Function, Judged, Signature, Usage};
pub use self::schema::definition::{Param, Schema, Size, Tests};
pub use self::schema::dimension::{Dimension, Quantity, dimensions, widen};
pub use self::schema::instance::{Input, Instance};
pub use self::schema::interface::{Interface, StdinFormat};
pub use self::schema::nodes::linked::{Linked, Node};
pub use self::schema::nodes::rows::{place_in, value_in};
pub use self::schema::nodes::structure::{Handover, NodeClass, Structure};
pub use self::schema::nodes::written::MOST_NEW_NODES;
pub use self::schema::shapes::alphabet::Alphabet;
pub use self::schema::shapes::order::Order;
pub use self::schema::span::{Bound, Span};
pub use self::schema::template::Template;
pub use self::schema::types::{GraphRule, Kind, Type};
pub use self::schema::value::Value;
pub use self::schema::words::{is_identifier, parse_integer, plain_number};
pub use self::shrink::draws::{Played, Player, shrink_draws};
pub use self::shrink::{OrStopped, Stopped, shrink};
